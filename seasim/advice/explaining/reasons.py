"""Why one option beats another. Advice, hints and review all ask `why`.

The gap is split into parts, and the largest leads, as the card or rule behind it if the player can
see one, and otherwise as what the rollouts counted.
"""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from reports.advice.reasons import in_words
from reports.moves import UNNAMED, Deed
from reports.results.reasons import Cause, Reason
from seasim.advice.explaining.facts import Comparison, of_events
from seasim.advice.explaining.parts import Found, Gap, Part
from seasim.advice.explaining.preview import preview
from seasim.advice.explaining.question import Question
from seasim.advice.judging.ranking import Ranking
from seasim.records.alternatives import agreed
from simulator.moves import Phase

MOST_REASONS = 3
_EXAMPLES = 8  # in which a fact must hold
_PLAIN = 0.9  # card points, from which a fact matters whatever was measured
_NOTABLE = 0.3  # of the largest part, from which another is worth a sentence
_LIKELY = 0.25  # the chance of a hidden card that is worth a warning
_ASIDES = ("unseen", "sizes", "known")  # values that a sentence can do without


def why(question: Question, ranking: Ranking, better: int, worse: int) -> list[str]:
    """`ranking` is of `question`, and has both options."""
    return in_words(reasons(question, ranking, better, worse), question.seats)


def reasons(question: Question, ranking: Ranking, better: int, worse: int) -> list[Reason]:
    seen, seen_against = _seen(question, ranking, better, worse)
    parts, against = (
        Gap(question, ranking, *pair).measured() for pair in ((better, worse), (worse, better))
    )
    largest = max((part.weight for part in (*parts, *against)), default=0)
    parts, against = (
        [p for p in each if p.weight >= _NOTABLE * largest] for each in (parts, against)
    )
    good, bad = (question.names[option].deed for option in (better, worse))
    if good.brief != bad.brief:
        good, bad = good.brief, bad.brief
    told = [Reason(f.cause, good, bad, f.values) for f in _in_order(parts, seen)]
    costs = [Reason(f.cause, bad, good, f.values, True) for f in _in_order(against, seen_against)]
    if any(reason.cause == Cause.LAST_MERMAID for reason in told):
        return [reason for reason in told if reason.cause in (Cause.LAST_MERMAID, Cause.PLAN)]
    if any("holds" in reason.values and reason.cause != Cause.LIKELY_GIFT for reason in told):
        costs = [
            r._replace(cause=Cause.FAILED_BET) if r.cause == Cause.BET_FAILS else r for r in costs
        ]
    if not told:
        slight = [Reason(f.cause, good, bad, f.values) for f in seen[:1]]
        told = [Reason(Cause.CLOSE, good, bad, {}), *slight]
    return [*told[: MOST_REASONS - bool(costs)], *costs[:1]]


def _in_order(parts: list[Found], seen: list[Found]) -> list[Found]:
    """For each part the facts behind it, or else its figures. Plain facts come in any case."""
    ordered = [fact for fact in seen if Part.MERMAIDS in fact.parts]
    for part in parts:
        behind = [fact for fact in seen if fact.parts & part.parts]
        plain = [fact for fact in behind if fact.weight >= _PLAIN]
        ordered += plain[:2] or [*behind[:1], part]
    ordered += [fact for fact in seen if fact.weight >= _PLAIN]
    return [fact for at, fact in enumerate(ordered) if fact not in ordered[:at]]


def _seen(question: Question, ranking: Ranking, better: int, worse: int) -> list[list[Found]]:
    """The facts for each option that hold in every example, so none rests on an invented card."""
    if question.phase == Phase.EVENT:
        options = question.examples[0].options
        return [list(of_events(options[better], options[worse])), []]
    sides: list[list[list[Found]]] = [[], []]
    for game, options, _ in question.examples[:_EXAMPLES]:
        one, other = (preview(game, options[o], question.names[o].discard) for o in (better, worse))
        for side, pair in zip(sides, ((one, other), (other, one)), strict=True):
            comparison = Comparison(game, *pair, question.knows_own_cards, question.knows_bet)
            side.append(list(comparison.facts()))
    return [_usable(_common(side), question, ranking) for side in sides]


def _common(examples: list[list[Found]]) -> Iterable[Found]:
    first, *others = examples
    for fact in first:
        values = fact.values
        for facts in others:
            merged = (_merged(values, f.values) for f in facts if f.cause == fact.cause)
            values = next(filter(_is_known, merged), {"": None})
            if not _is_known(values):
                break
        else:
            yield fact._replace(values=values)


def _merged(one: dict[str, Any], other: dict[str, Any]) -> Any:
    """Of two plans, the steps that they begin with alike, as long as those gain anything."""
    both = agreed([one, other])
    both |= {key: 0 for key in _ASIDES if key in both and not _is_known(both[key])}
    if "steps" in both:
        steps = list(takewhile(_is_known, both["steps"]))
        whole = len(steps) == len(one["steps"])
        both = {"steps": steps if whole or any(gain for _, gain in steps) else None}
    return both


def _is_known(value: object) -> bool:
    if isinstance(value, dict | list | Deed):
        return all(map(_is_known, value.values() if isinstance(value, dict) else value))
    return value not in (None, UNNAMED)


def _usable(facts: Iterable[Found], question: Question, ranking: Ranking) -> list[Found]:
    """The weightiest first. A risk gets its figure from the guesses at the next player's hand."""
    usable = []
    for fact in facts:
        if fact.cause == Cause.LIKELY_GIFT:
            holding = ranking.counts["hands_holding"][:, 0, fact.values["partners"]].sum(axis=0)
            holds = float(holding.max(initial=0) / ranking.samples)
            if holds >= _LIKELY:
                usable.append(fact._replace(weight=holds, values=fact.values | {"holds": holds}))
        elif question.knows_score or fact.cause != Cause.MATCH_LEADER:
            usable.append(fact)
    return sorted(usable, key=lambda fact: -fact.weight)
