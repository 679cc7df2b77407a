"""Advice: the answer, its reasons and its options, on one screen."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

from reports.advice import details as detailed
from reports.advice import styles
from reports.advice.reasons import NO_CAUSE
from reports.document import Bullets, Chart, Document, Part, Section
from reports.moves import CALL_DEEDS, CALL_WORDS
from reports.results.advice import (
    CARDS,
    EXTREME_CARDS,
    AdviceResult,
    WhatIf,
    Worth,
)
from reports.results.estimate import Estimate
from reports.tables import Estimates, Labels, Numbers, Table
from reports.wording import (
    WHISKERS,
    capital,
    counted,
    percent,
    percent_loss,
    tenths,
)
from simulator.errors import listed

SCREEN_LINES = 30  # at 80 columns
_FRAME_LINES = 8  # headings, the space around the table and the list, and the last line
_LABEL_WIDTH = 40  # at least, in the table of options
_SPREAD_HEIGHT = 2.1  # inches
_MOST_CHANGES = 3
_CLOSE_CALL = 0.03  # the most that the leading option may be ahead
_LONGEST_HEADLINE = 30


def document(data: AdviceResult, details: bool = False) -> Document:
    """Its summary fits one screen, unless the `details` are asked for."""
    parts = [*_grounds(data), _options(_all_options(data)), _changes(data), *detailed.parts(data)]
    tables = [part for part in parts if isinstance(part, Table)]
    findings = [data.verdict, *_grounds(data), *_changes(data).sentences, _assumed(data)]
    sections = [
        Section(
            "The options", [chart(data), *tables, *detailed.holds(data), *styles.details(data)]
        ),
        Section("Assumptions", [" ".join(data.assumptions)]),
    ]
    return Document.of(data, "Advice", findings, sections, parts if details else _summary(data))


def answer(data: AdviceResult) -> str:
    """The advice in one sentence."""
    best, second, *_ = data.options.values()
    deed, chance = capital(best.label), best.win_probability.value
    if chance == 1:
        proof = "whatever the hidden cards are" if best.certain else "in every sample"
        return f"{deed}: it wins the match {proof} (100%)."
    if not chance:
        return f"{deed}, though no option won the match in any sample."
    chances = [option.win_probability for option in data.options.values()]
    # With the digits that the table has.
    _, (first, next_best, *_) = percent.column(chances, bool(data.too_close), brackets=False)
    if data.too_close:
        close = [best.label, *(data.options[key].label for key in data.too_close)]
        choices = close if len(close) <= 3 else [*close[:2], f"one of {len(close) - 2} more"]
        either = ", or ".join(choices) if "," in "".join(choices) else listed(choices, "or")
        return (
            f"{capital(either)}: these are too close to separate, and win the match {first} of "
            "the time."
        )
    return (
        f"{deed}: you then win the match {first} of the time, against "
        f"{next_best} if you {second.label}."
    )


def headline(data: AdviceResult) -> str:
    """The answer in a few words, for the page."""
    briefs = [option.brief for option in data.options.values()]
    names = {
        key: option.brief if option.brief and briefs.count(option.brief) == 1 else option.label
        for key, option in data.options.items()
    }
    if not data.too_close:
        return capital(names[data.best])
    names |= {call.label: words for call, words in CALL_WORDS.items()}
    either = f"{names[data.best]} or {names[data.too_close[0]]}"
    fits = len(data.too_close) == 1 and len(either) <= _LONGEST_HEADLINE
    return capital(either) if fits else "A close choice"


def hint(data: AdviceResult) -> str:
    """The answer without its figures."""
    if data.too_close:
        return f"The best {len(data.too_close) + 1} options are too close to separate."
    return f"It is best to {data.options[data.best].label}."


def _summary(data: AdviceResult) -> list[Part]:
    """With as many options as the rest leaves room for."""
    before, changes, assumed = _grounds(data), _changes(data), _assumed(data)
    room = SCREEN_LINES - _FRAME_LINES - sum(_lines(text, 78) for text in changes.sentences)
    room -= sum(_lines(text) + 1 for text in (data.verdict, *before, assumed) if text)
    options = list(data.options.values())
    needs = accumulate(_lines(option.label, _LABEL_WIDTH) for option in options)
    shown = max(2, sum(need <= room for need in needs))
    more = f"And {counted(len(options) - shown, 'worse option')}." * (shown < len(options))
    return [*before, replace(_options(options[:shown]), title="", note=more), changes, assumed]


def _grounds(data: AdviceResult) -> list[str]:
    why = [] if data.why == [NO_CAUSE] and data.too_close else data.why  # the answer says so
    return [_caution(data), " ".join(why), _chosen(data)]


def _lines(text: str, width: int = 80) -> int:
    return len(textwrap.wrap(text, width, break_on_hyphens=False))


def _changes(data: AdviceResult) -> Bullets:
    rows = [row for row in data.what_if if not row.thin]
    across = data.described.across_styles if data.described else None
    cases: dict[str, list[str]] = {}
    others = [row for row in rows if row.best != data.best]
    beaten = [row for row in others if data.best not in row.too_close]
    clear = [row for row in beaten if row.too_close or row.lead.value >= detailed.WORTH_SHOWING]
    in_bands = {row.best for row in clear if row.factor == CARDS}
    for row in clear:
        if row.factor != EXTREME_CARDS or row.best not in in_bands:  # a band says more
            cases.setdefault(CALL_DEEDS[row.best], []).append(f"if {row.case}")
    for label, rivals in styles.better_against(across).items():
        cases.setdefault(label, []).append(f"against {rivals}")
    found = [data.flip.sentence] if data.flip else []
    found += [f"{capital(deed)} {', or '.join(ifs)}." for deed, ifs in cases.items()]
    told, close = {_topic(row) for row in clear}, []
    for row in others:  # a wide interval shows only that the samples were few
        if row not in beaten and row.lead.high < _CLOSE_CALL and _topic(row) not in told:
            told.add(_topic(row))
            close.append(f"if {row.case}")
    if close:
        found.append(f"It is a close call {', or '.join(close[:2])}.")
    if not found and (data.changes_tried or rows):
        found = ["Nothing that was tried gives a clearly different answer."]
    return Bullets("What would change it", found[:_MOST_CHANGES])


def _topic(row: WhatIf) -> str:
    return CARDS if row.factor == EXTREME_CARDS else row.factor


def _assumed(data: AdviceResult) -> str:
    me, *others = (strategy.name for strategy in data.strategies)
    score = ", at a typical score" if data.described and data.described.assumed_score else ""
    if all(other == me or (other, me) == (styles.UNKNOWN, "master") for other in others):
        return f"The win chances are between {data.players} equally strong players{score}."
    rivals = listed(dict.fromkeys(others))
    return f"The win chances are for {me} against {rivals}, not equals{score}."


def chart(data: AdviceResult) -> Chart:
    height = 0.4 * len(data.options) + 0.5
    note = " ".join(filter(None, [detailed.bet(data), _assumed(data), WHISKERS]))
    draw = partial(detailed.draw, data=data, split=_SPREAD_HEIGHT / (height + _SPREAD_HEIGHT))
    return Chart("advice", data.verdict, draw, note, height + _SPREAD_HEIGHT)


def _caution(data: AdviceResult) -> str:
    if not (data.described and data.described.rough):
        return ""
    return (
        "This answer is rough, more than its intervals show: play hardly ever comes near such a "
        "position."
    )


def _all_options(data: AdviceResult) -> list[Worth]:
    """The best first, with a row for each pile that a discard may go on."""
    rows = [row for o in data.options.values() for row in (o.discards or {"": o}).values()]
    return sorted(rows, key=lambda row: row.loss.value)


def _as_subtracted(best: Worth, option: Worth) -> Estimate:
    """Its loss, rounded so that it is the difference of the win chances as they are shown."""
    loss = option.loss
    first, second = (percent.rounded(o.win_probability.value, loss.margin) for o in (best, option))
    return Estimate(first - second, min(loss.low, first - second), max(loss.high, first - second))


def _options(options: Sequence[Worth]) -> Table:
    rows = [{**option.to_json(), "label": capital(option.label)} for option in options]
    for row, option in zip(rows, options, strict=True):
        row |= _as_subtracted(options[0], option).fields("loss")
    rows[0] |= {"loss": None, "loss_ci95": None}
    columns = [
        Labels("label", "Option"),
        Estimates("win_probability", "Win chance", percent),
        Estimates("loss", "Behind by", percent_loss),
        Numbers("round_points", "Round points", tenths),
    ]
    return Table("options", "Your options", rows, columns)


def _chosen(data: AdviceResult) -> str:
    key = data.recorded.record.chosen if data.recorded else None
    if key is None:
        return ""
    option = data.options[key]
    loss = _as_subtracted(data.options[data.best], option)
    verdict = f"which costs {percent_loss.estimate(loss)} percentage points"
    if key == data.best or key in data.too_close:
        verdict = "which is the best" if key == data.best else "which may well be as good"
    return f"In the record, the player chose to {option.label}, {verdict}."
