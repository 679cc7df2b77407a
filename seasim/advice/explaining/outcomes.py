"""How an option's win chance comes about, and what the opponents hold, from the play-outs."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from reports.results.advice import Held, Outcome
from seasim.advice.explaining.question import Question
from seasim.advice.judging.ranking import CASES_OF, Ranking
from seasim.reading.card_words import kind_name
from seasim.running.jobs import Counts
from seasim.statistics.intervals import mean_share, proportion, ratio
from simulator.cards import KINDS, NO_KIND, Kind
from simulator.moves import Call, Phase
from simulator.native import members
from simulator.rollouts.endings import CASES, DISCARD_TAKEN, JOINED, PAIRED_KINDS, Close
from simulator.rollouts.judge import CERTAIN
from simulator.rollouts.tally import CaseSums, Explanation
from simulator.tally import BATCHES

_FIELDS = [name for name, *_ in CaseSums._fields_]
_CLOSES = {
    Close.BET_HOLDS: "you call LAST CHANCE and the bet holds",
    Close.BET_FAILS: "you call LAST CHANCE and the bet fails",
    Close.STOP_AHEAD: "you call STOP and score the most",
    Close.STOP_NOT_AHEAD: "you call STOP and {rival} scores as much or more",
    Close.RIVAL_STOPS: "{rival} calls STOP",
    Close.RIVAL_BET_HOLDS: "{rival} wins a LAST CHANCE bet",
    Close.RIVAL_BET_FAILS: "{rival} loses a LAST CHANCE bet",
    Close.EMPTY_DECK: "the deck runs out and nobody scores",
    Close.MERMAIDS: "four mermaids end the match",
}
_AFTER_A_CALL = {
    Close.BET_HOLDS: "the bet holds",
    Close.BET_FAILS: "the bet fails",
    Close.STOP_AHEAD: "you score the most",
    Close.STOP_NOT_AHEAD: "{rival} scores as much or more",
}
_IN_A_LAST_GO = {Close.RIVAL_BET_HOLDS: "the bet holds", Close.RIVAL_BET_FAILS: "the bet fails"}


def explanation_counts(explanation: Explanation, options: int) -> Counts:
    """Only the cases of `options`, a bit for each, since most of the table is empty."""
    cases, hands = (
        np.frombuffer(rows, np.int64)  # type: ignore[call-overload]
        for rows in (explanation.cases, explanation.hands)
    )
    cases = cases.reshape(-1, BATCHES, CASES, len(_FIELDS))
    hands = hands.reshape(BATCHES, 2, -1, KINDS)
    return {
        **{f"{CASES_OF}{option}": cases[option].copy() for option in members(options)},
        "hands_holding": hands[:, 0].copy(),
        "hands_cards": hands[:, 1].copy(),
    }


class Pooled(NamedTuple):
    """Some cases of an option taken together."""

    sums: Counts  # each field of `CaseSums`, by batch
    of: np.ndarray  # all the samples, by batch

    @property
    def share(self) -> float:
        return float(self.sums["samples"].sum() / self.of.sum())

    @property
    def win(self) -> float:
        return self.means("win")[0] / CERTAIN

    def means(self, *names: str) -> list[float]:
        return [float(self.sums[name].sum() / self.sums["samples"].sum()) for name in names]


def pooled(ranking: Ranking, option: int, cases: Iterable[int]) -> Pooled:
    table = ranking.counts[f"{CASES_OF}{option}"][:, list(cases)].sum(axis=1)
    return Pooled(dict(zip(_FIELDS, table.T, strict=True)), ranking.counts["samples"])


def outcomes(question: Question, ranking: Ranking, option: int) -> list[Outcome]:
    """The likeliest first. Each probability times its win chance adds up to the option's."""
    parts = {case: part for case in Close if (part := pooled(ranking, option, [case])).share}
    discards = any(case & DISCARD_TAKEN for case in parts)
    return [
        Outcome(
            case=_card_case(question, option, case, discards)
            if question.is_about_cards
            else close_words(question, option, case),
            probability=proportion(part.sums["samples"], part.of),
            win_probability=mean_share(part.sums["win"] / CERTAIN, part.sums["samples"]),
            round_points=part.means("points", "rival_scored"),
            totals=part.means("total", "rival_total"),
        )
        for case, part in sorted(parts.items(), key=lambda item: -item[1].share)
    ]


def close_words(question: Question, option: int, case: Close) -> str:
    called = question.phase == Phase.CALL and option != Call.CONTINUE
    words = _CLOSES | _AFTER_A_CALL if called else _CLOSES
    words = words | _IN_A_LAST_GO if question.is_last_go else words
    return words[case].format(rival=question.any_rival)


def joined_words(kind: int, happens: bool = True) -> str:
    """What `JOINED` means for a card of a kind."""
    if PAIRED_KINDS >> kind & 1:
        return f"you later complete {'a' if happens else 'no'} {kind_name(kind)} duo"
    card = "that card" if kind == NO_KIND else f"the {kind_name(kind)}"
    return f"{'a' if happens else 'no'} later card scores with {card}"


def _card_case(question: Question, option: int, case: int, discards: bool) -> str:
    kind = question.kind_gained(option)
    parts = [] if kind is None else [joined_words(kind, bool(case & JOINED))]
    if discards or not parts:
        verb = "takes" if case & DISCARD_TAKEN else "leaves"
        parts.append(f"{question.next_player} {verb} your discard")
    return ", and ".join(parts)


def holdings(ranking: Ranking) -> list[Held]:
    """Each opponent's hand by kind, the likeliest first, without kinds that no sample gave them."""
    samples, holding, cards = (
        ranking.counts[name] for name in ("samples", "hands_holding", "hands_cards")
    )
    rows = [
        Held(
            opponent=later + 1,
            kind=Kind(kind).label,
            probability=proportion(holding[:, later, kind], samples),
            cards=ratio(cards[:, later, kind], samples).at_least(0),
        )
        for later, kind in np.argwhere(holding.any(axis=0)).tolist()
    ]
    return sorted(rows, key=lambda row: (row.opponent, -row.probability.value))
