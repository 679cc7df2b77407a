"""Advice in words, tables and a chart."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, groupby, islice
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from reports.advice import styles
from reports.declarations import CALL_NAMES
from reports.document import Chart, Column, Document, Section, Table
from reports.drawing import charts, palette
from reports.results.advice import AdviceResult, AsDescribed, Place, RivalPoints, Worth
from reports.results.estimate import Estimate
from reports.wording import Style, counted, percent, tenths, whole_percent
from simulator.errors import listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_points = Style(1, 100)  # percentage points
_SPREAD_HEIGHT = 2.1  # inches
_LIKELY = 0.8
_OFTEN_VOID = 0.005
_WORTH_SHOWING = 0.005
_MOST_COLUMNS, _MOST_BANDS, _MOST_KINDS = 14, 10, 6  # so that a terminal has room


def document(data: AdviceResult) -> Document:
    parts = details(data)
    findings = [data.verdict, *(part for part in parts if isinstance(part, str))]
    tables = [part for part in parts if not isinstance(part, str)]
    return Document.of(data, "Advice", findings, [Section("The options", [chart(data), *tables])])


def answer(data: AdviceResult) -> str:
    """The advice in one sentence."""
    best, second, *_ = data.options.values()
    deed, chance = _capital(best.label), best.win_probability.value
    if chance == 1:
        proof = "whatever the hidden cards are" if best.certain else "in every sample"
        return f"{deed}: it wins the match {proof} (100%)."
    if not chance:
        return f"{deed}, though no option won the match in any sample."
    if data.too_close:
        close = [best.label, *(data.options[key].label for key in data.too_close)]
        choices = close if len(close) <= 3 else [*close[:2], f"one of {len(close) - 2} more"]
        return (
            f"{_capital(listed(choices, 'or'))}: these are too close to separate, and win the "
            f"match about {percent(chance)} of the time."
        )
    return (
        f"{deed}: you then win the match {percent(chance)} of the time, against "
        f"{percent(second.win_probability.value)} if you {second.label}."
    )


def details(data: AdviceResult) -> list[Table | str]:
    """What follows the answer, in order."""
    parts = [
        _caution(data),
        " ".join(data.why),
        data.flip.sentence if data.flip else "",
        _options(data),
        _chosen(data),
        *_outcomes(data),
        _bet(data),
        _spread(data),
        *_holds(data),
        *_what_if(data),
        *styles.details(data),
    ]
    return [part for part in parts if part]


def assumptions(data: AdviceResult) -> list[str]:
    judge = "master's evaluator" if data.judge == "evaluator" else "experts' equity table"
    rest = f"The {judge} judged the rest, as between equals; the intervals leave out its error"
    end = "match" if data.played_out else f"round. {rest}"
    played = (
        f"Each option was played {counted(data.samples, 'time')}, on the same chance, to the "
        f"end of the {end}."
    )
    return [
        f"{_capital(data.rules_text)}.",
        styles.who_plays_on([strategy.name for strategy in data.strategies]),
        *(_about_record(data.recorded.record) if data.recorded else ()),
        *(_about_position(data.described, data.rules) if data.described else ()),
        played,
    ]


def chart(data: AdviceResult) -> Chart:
    height = 0.4 * len(data.options) + 0.5
    note = " ".join(filter(None, [_bet(data), *data.assumptions, "Lines are 95% intervals."]))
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


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _rival(data: AdviceResult) -> str:
    return "The opponent" if data.players == 2 else "The best opponent"


def _caution(data: AdviceResult) -> str:
    if not (data.described and data.described.rough):
        return ""
    return (
        "This answer is rough: play hardly ever comes near such a position, so it was built from "
        "quite different ones. The intervals leave that doubt out."
    )


def _all_options(data: AdviceResult) -> list[Worth]:
    """The best first, with a row for each pile that a discard may go on."""
    rows = [row for o in data.options.values() for row in (o.discards or {"": o}).values()]
    return sorted(rows, key=lambda row: row.loss.value)


def _options(data: AdviceResult) -> Table:
    rows = [{**option.to_json(), "label": _capital(option.label)} for option in _all_options(data)]
    rows[0] |= {"loss": None, "loss_ci95": None}
    columns = [
        Column("label", "Option"),
        Column("win_probability", "Win the match", percent, "ci95"),
        Column("loss", "Loss against the best", _points),
        Column("round_points", "Round points", tenths),
    ]
    return Table("options", "Your options", rows, columns, "A loss is in percentage points.")


def _outcomes(data: AdviceResult) -> Iterator[Table]:
    """Of the two best options."""
    score, heading = (
        ("round_points", "Round")
        if data.described and data.described.assumed_score
        else ("totals", "Totals")
    )
    columns = [
        Column("case", "Then"),
        Column("probability", "Chance", whole_percent),
        Column("score", f"{heading}, on average"),
        Column("win_probability", "Win the match", whole_percent, "ci95"),
    ]
    for key, option in islice(data.options.items(), 2):
        rows = [
            {**row.to_json(), "score": "{:.0f} to {:.0f}".format(*getattr(row, score))}
            for row in option.outcomes
            if row.probability.value >= _WORTH_SHOWING
        ]
        if rows:
            yield Table(f"outcomes_{key}", f"If you {option.label}", rows, columns)


def _holds(data: AdviceResult) -> Iterator[str]:
    for opponent, rows in groupby(data.opponent_holds, attrgetter("opponent")):
        kinds = (
            f"{r.kind} {whole_percent(r.probability.value)}" for r in islice(rows, _MOST_KINDS)
        )
        who = "the opponent" if data.players == 2 else f"opponent {opponent}"
        yield f"Likeliest in {who}'s hand: {', '.join(kinds)}."


def _chosen(data: AdviceResult) -> str:
    key = data.recorded.record.chosen if data.recorded else None
    if key is None:
        return ""
    option = data.options[key]
    verdict = f"which costs {_points.estimate(option.loss)} percentage points"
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


def _middle(data: AdviceResult, key: str) -> str:
    """As "3 to 7 (85%)": the central range that has at least `_LIKELY` of the chance."""
    rows = data.opponent_points
    running = list(accumulate(_share(row, key) for row in rows))
    low, high = (
        next(at for at, share in enumerate(running) if share >= bound)
        for bound in ((1 - _LIKELY) / 2, (1 + _LIKELY) / 2)
    )
    ends = " to ".join(dict.fromkeys(str(rows[at].points) for at in (low, high)))
    return f"{ends} ({whole_percent(running[high] - running[low] + _share(rows[low], key))} likely)"


def _spread(data: AdviceResult) -> Table:
    rows = _likely_rows(data)
    moments = {"probability": "Now"}
    if "last-chance" in data.options:
        moments["after_last_go"] = "After a last go"
    width = 1 if len(rows) <= _MOST_COLUMNS else math.ceil(len(rows) / _MOST_BANDS)
    bands = [rows[at : at + width] for at in range(0, len(rows), width)]
    named = {"-".join(dict.fromkeys(str(b[at].points) for at in (0, -1))): b for b in bands}
    columns = [Column(name, name, whole_percent) for name in named]
    lines = [
        {
            "when": when,
            **{name: sum(_share(row, key) for row in band) for name, band in named.items()},
        }
        for key, when in moments.items()
    ]
    ranges = [f"{_middle(data, key)} {when.lower()}" for key, when in moments.items()]
    title = f"{_rival(data)}'s card points: {', '.join(ranges)}"
    return Table("opponent_points", title, lines, [Column("when", "Points"), *columns])


def _what_if(data: AdviceResult) -> Iterator[Table | str]:
    rows = [row for row in data.what_if if not row.thin]
    if len(rows) < 2:
        return
    shown = [
        {**row.to_json(), "call": CALL_NAMES[row.best] + "?" * bool(row.too_close)} for row in rows
    ]
    columns = [
        Column("case", "If"),
        Column("call", "Best"),
        Column("lead", "Its lead", _points),
        Column("bet_won", "Bet holds", percent),
    ]
    note = "A lead is over the next option, in percentage points; ? is too close to separate."
    yield Table("what_if", "What would change it", shown, columns, note)
    changes = [row for row in rows if row.best != data.best and not row.too_close]
    better = [
        f"{name} if {listed(cases, 'or')}"
        for call, name in CALL_NAMES.items()
        if (cases := [row.case for row in changes if row.best == call])
    ]
    yield f"Prefer {'; '.join(better)}." if better else "None of these clearly changes the answer."


def _about_record(place: Place) -> Iterator[str]:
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
