"""Advice in words, tables and a chart."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, groupby, islice
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from reports.advice import styles
from reports.advice.reasons import NO_CAUSE
from reports.document import Bullets, Chart, Document, Part, Section
from reports.drawing import charts, palette
from reports.moves import CALL_DEEDS, CALL_NAMES
from reports.results.advice import (
    CARDS,
    EXTREME_CARDS,
    AdviceResult,
    AsDescribed,
    RecordPlace,
    RivalPoints,
    Worth,
)
from reports.results.estimate import Estimate
from reports.tables import Estimates, Labels, Numbers, Table
from reports.wording import (
    WHISKERS,
    Style,
    capital,
    counted,
    percent,
    percent_loss,
    tenths,
    whole_percent,
)
from simulator.errors import listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SCREEN_LINES = 30  # at 80 columns
_FRAME_LINES = 8  # headings, the space around the table and the list, and the last line
_LABEL_WIDTH = 40  # at least, in the table of options
_SPREAD_HEIGHT = 2.1  # inches
_OFTEN_VOID = 0.005
_WORTH_SHOWING = 0.005
_MOST_BANDS, _MOST_KINDS, _MOST_CHANGES = 9, 6, 3  # so that a terminal has room


def document(data: AdviceResult, details: bool = False) -> Document:
    """Its summary fits one screen, unless the `details` are asked for."""
    parts = _details(data)
    tables = [part for part in parts if isinstance(part, Table)]
    findings = [data.verdict, *_grounds(data), *_changes(data).sentences, _assumed(data)]
    sections = [
        Section("The options", [chart(data), *tables, *_holds(data), *styles.details(data)]),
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
    _, cells = percent.column([option.win_probability for option in data.options.values()])
    first, next_best, *_ = (cell.partition(" (")[0] for cell in cells)  # as the table has them
    if data.too_close:
        close = [best.label, *(data.options[key].label for key in data.too_close)]
        choices = close if len(close) <= 3 else [*close[:2], f"one of {len(close) - 2} more"]
        either = ", or ".join(choices) if "," in "".join(choices) else listed(choices, "or")
        return (
            f"{capital(either)}: these are too close to separate, and win the match about "
            f"{first.removeprefix('about ').removeprefix('under ')} of the time."
        )
    return (
        f"{deed}: you then win the match {first} of the time, against "
        f"{next_best} if you {second.label}."
    )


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


def _details(data: AdviceResult) -> list[Part]:
    return [
        *_grounds(data),
        _options(_all_options(data)),
        _changes(data),
        *_what_if(data),
        *_outcomes(data),
        _bet(data),
        _spread(data),
        *_holds(data),
        *styles.details(data),
        Bullets("Assumptions", data.assumptions),
    ]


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
    clear = [row for row in others if not row.too_close and row.lead.value >= _WORTH_SHOWING]
    in_bands = {row.best for row in clear if row.factor == CARDS}
    for row in clear:
        if row.factor != EXTREME_CARDS or row.best not in in_bands:  # a band says more
            cases.setdefault(CALL_DEEDS[row.best], []).append(f"if {row.case}")
    for label, rivals in styles.better_against(across).items():
        cases.setdefault(label, []).append(f"against {rivals}")
    found = [data.flip.sentence] if data.flip else []
    found += [f"{capital(deed)} {', or '.join(ifs)}." for deed, ifs in cases.items()]
    settled = {CARDS if row.factor == EXTREME_CARDS else row.factor for row in clear}
    close = [f"if {row.case}" for row in others if row.too_close and row.factor not in settled]
    if close:
        found.append(f"It is a close call {', or '.join(close[:2])}.")
    if not found and (data.changes_tried or rows):
        found = ["Nothing that was tried gives a clearly different answer."]
    return Bullets("What would change it", found[:_MOST_CHANGES])


def _assumed(data: AdviceResult) -> str:
    me, *others = (strategy.name for strategy in data.strategies)
    score = ", at a typical score" if data.described and data.described.assumed_score else ""
    if all(other == me or (other, me) == (styles.UNKNOWN, "master") for other in others):
        return f"The win chances are between {data.players} equally strong players{score}."
    rivals = listed(dict.fromkeys(others))
    return f"The win chances are for {me} against {rivals}, not equals{score}."


def assumptions(data: AdviceResult) -> list[str]:
    judge = "master's evaluator" if data.judge == "evaluator" else "experts' equity table"
    rest = f"The {judge} judged the rest, as between equals; the intervals leave out its error"
    end = "match" if data.played_out else f"round. {rest}"
    played = (
        f"Each option was played {counted(data.samples, 'time')}, on the same chance, to the "
        f"end of the {end}."
    )
    return [
        f"{capital(data.rules_text)}.",
        styles.who_plays_on([strategy.name for strategy in data.strategies]),
        *(_about_record(data.recorded.record) if data.recorded else ()),
        *(_about_position(data.described, data.rules) if data.described else ()),
        played,
    ]


def chart(data: AdviceResult) -> Chart:
    height = 0.4 * len(data.options) + 0.5
    note = " ".join(filter(None, [_bet(data), _assumed(data), WHISKERS]))
    draw = partial(_draw, data=data, split=_SPREAD_HEIGHT / (height + _SPREAD_HEIGHT))
    return Chart("advice", data.verdict, draw, note, height + _SPREAD_HEIGHT)


def _draw(ax: "Axes", data: AdviceResult, split: float) -> None:
    ax.set_axis_off()
    above = ax.inset_axes((0.2, split + 0.2 * split, 0.56, 1 - 1.2 * split))
    options = data.options
    charts.bars(
        above,
        [option.label for option in options.values()],
        [option.win_probability for option in options.values()],
        xlabel="Chance to win the match",
        colours=[palette.CALLS.get(key, palette.NEUTRAL) for key in options],
    )
    above.set_xlim(0, 1)
    below = ax.inset_axes((0.06, 0.18 * split, 0.92, 0.7 * split))
    rows = _likely_rows(data)
    series = [charts.Series("now", [row.probability for row in rows])]
    if "last-chance" in options:
        after = [row.after_last_go for row in rows]
        series.append(charts.Series("after a last go", after, palette.CALLS["last-chance"]))
    labels = [str(row.points) for row in rows]
    charts.grouped_bars(
        below, labels, series, xlabel=f"{_rival(data)}'s card points", ylabel="Chance"
    )
    below.legend(frameon=False)


def _rival(data: AdviceResult) -> str:
    return "The opponent" if data.players == 2 else "The best opponent"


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


def _outcomes(data: AdviceResult) -> Iterator[Table]:
    """Of the two best options."""
    score, heading = (
        ("round_points", "Round")
        if data.described and data.described.assumed_score
        else ("totals", "Totals")
    )
    columns = [
        Labels("case", "Then"),
        Numbers("probability", "How often", whole_percent),
        Labels("score", f"{heading}, you/them"),
        Estimates("win_probability", "Win chance", whole_percent),
    ]
    for key, option in islice(data.options.items(), 2):
        rows = [
            {**row.to_json(), "score": "{:.0f}/{:.0f}".format(*getattr(row, score))}
            for row in option.outcomes
            if row.probability.value >= _WORTH_SHOWING
        ]
        if rows:
            yield Table(f"outcomes_{key}", f"If you {option.label}", rows, columns)


def _holds(data: AdviceResult) -> Iterator[str]:
    for opponent, rows in groupby(data.opponent_holds, attrgetter("opponent")):
        likely = [row for row in rows if row.probability.value >= _WORTH_SHOWING][:_MOST_KINDS]
        kinds = (f"{row.kind} {whole_percent(row.probability.value)}" for row in likely)
        who = "the opponent" if data.players == 2 else f"opponent {opponent}"
        yield f"Likeliest in {who}'s hand: {', '.join(kinds)}."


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


def _bet(data: AdviceResult) -> str:
    bet = data.options.get("last-chance")
    if bet is None or bet.bet_won is None or bet.bet_settled is None:
        return ""
    if not bet.bet_won.known:
        return "A LAST CHANCE bet would never be scored: the round would end first."
    won = f"A LAST CHANCE bet holds {percent.estimate(bet.bet_won)} of the time"
    if bet.bet_settled.value > 1 - _OFTEN_VOID:
        return f"{won}."
    void = percent(1 - bet.bet_settled.value)
    return f"{won} if it is scored, but an empty deck or mermaids prevent that in {void}."


def _share(row: RivalPoints, key: str) -> float:
    figure: Estimate = getattr(row, key)
    return figure.value if figure.known else 0


def _likely_rows(data: AdviceResult) -> list[RivalPoints]:
    rows = data.opponent_points
    shares = [max(_share(row, "probability"), _share(row, "after_last_go")) for row in rows]
    likely = [at for at, share in enumerate(shares) if share >= _WORTH_SHOWING]
    return rows[likely[0] : likely[-1] + 1]


def _spread(data: AdviceResult) -> Table:
    rows = _likely_rows(data)
    moments = {"probability": "Now"}
    if "last-chance" in data.options:
        moments["after_last_go"] = "After a last go"
    width = math.ceil(len(rows) / _MOST_BANDS)
    bands = [rows[at : at + width] for at in range(0, len(rows), width)]
    named = {"-".join(dict.fromkeys(str(b[at].points) for at in (0, -1))): b for b in bands}
    lines = [
        {
            "when": when,
            **{name: sum(_share(row, key) for row in band) for name, band in named.items()},
        }
        for key, when in moments.items()
    ]
    columns = [Numbers(name, name, whole_percent) for name in named]
    title = f"{_rival(data)}'s card points"
    return Table("opponent_points", title, lines, [Labels("when", ""), *columns])


def _what_if(data: AdviceResult) -> Iterator[Table]:
    shown = [
        {**row.to_json(), "call": CALL_NAMES[row.best] + "?" * bool(row.too_close)}
        for row in data.what_if
        if not row.thin
    ]
    columns = [
        Labels("case", "If"),
        Labels("call", "Best"),
        Estimates("lead", "Its lead", Style(1, 100)),
        Numbers("bet_won", "Bet holds", whole_percent),
    ]
    note = "A lead is over the next option, in percentage points. ? marks a close call."
    if len(shown) > 1:
        yield Table("what_if", "Case by case", shown, columns, note)


def _about_record(place: RecordPlace) -> Iterator[str]:
    points = "" if place.points is None else f", with {counted(place.points, 'card point')}"
    yield (
        f"This is move {place.move} of round {place.round}. You are seat {place.seat}"
        f"{points}; the totals by seat are {listed(map(str, place.totals))}."
    )
    if place.views > 1:
        yield (
            "You saw more than the record says, such as a colour or a revealed hand, so the "
            f"figures are averaged over {place.views} ways to fill that in. "
            "The intervals allow for not knowing which it was."
        )
    yield "Cards that this seat could not see are guessed from how those strategies play."


def _about_position(data: AsDescribed, rules: dict[str, Any]) -> Iterator[str]:
    position, found = data.position, data.found
    given = [
        f"{key.replace('_', ' ')} {_words(value)}"
        for key, value in position.items()
        if key not in ("players", "decision")
    ]
    if given:
        yield f"Given: {'; '.join(given)}."
    if score := data.assumed_score:
        low, high = score.lead
        yield (
            "No totals were given, so they were drawn from random rounds of simulated matches, "
            f"whatever this round is like: on average {_words([round(t) for t in score.totals])}"
            f", with your lead mostly from {low:+} to {high:+}."
        )
    if found.rebuilt:
        source = f"the {counted(found.positions, 'nearest position')} in simulated rounds"
        yield f"Hidden cards are guessed from how those strategies play; the rest is from {source}."
    else:
        source = f"{counted(found.positions, 'such position')} in simulated rounds"
        yield f"Whatever else was left out, hidden cards included, is as it was in {source}."
    if found.slack:
        yield (
            f"Most of those were within {counted(found.slack, 'card')} of your description, "
            "and were then changed to fit it."
        )
    if data.assumed_event:
        yield f"The round's event is taken to be the {data.assumed_event}, which makes it legal."
    if "pepper" in rules["expansions"]:
        named = data.assumed_event or any("event" in key for key in position)
        yield (
            "Nobody holds any other event."
            if named
            else "Events are sampled, but leave you these options."
        )


def _words(value: object) -> str:
    if isinstance(value, list):
        return " / ".join("?" if item is None else str(item) for item in value)
    return str(value)
