"""The details of advice: its cases, how the round may go, and what the opponents hold."""

import math
from collections.abc import Iterator
from itertools import groupby, islice
from operator import attrgetter
from typing import TYPE_CHECKING

from reports.advice import styles
from reports.document import Bullets, Part
from reports.drawing import charts, palette
from reports.moves import CALL_NAMES
from reports.results.advice import (
    AdviceResult,
    RivalPoints,
)
from reports.results.estimate import Estimate
from reports.tables import Estimates, Labels, Numbers, Table
from reports.wording import (
    Style,
    percent,
    whole_percent,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

WORTH_SHOWING = 0.005
_OFTEN_VOID = 0.005
_MOST_BANDS, _MOST_KINDS = 9, 6  # so that a terminal has room


def parts(data: AdviceResult) -> list[Part]:
    return [
        *_what_if(data),
        *_outcomes(data),
        bet(data),
        _spread(data),
        *holds(data),
        *styles.details(data),
        Bullets("Assumptions", data.assumptions),
    ]


def draw(ax: "Axes", data: AdviceResult, split: float) -> None:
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
            if row.probability.value >= WORTH_SHOWING
        ]
        if rows:
            yield Table(f"outcomes_{key}", f"If you {option.label}", rows, columns)


def holds(data: AdviceResult) -> Iterator[str]:
    for opponent, rows in groupby(data.opponent_holds, attrgetter("opponent")):
        likely = [row for row in rows if row.probability.value >= WORTH_SHOWING][:_MOST_KINDS]
        kinds = (f"{row.kind} {whole_percent(row.probability.value)}" for row in likely)
        who = "the opponent" if data.players == 2 else f"opponent {opponent}"
        yield f"Likeliest in {who}'s hand: {', '.join(kinds)}."


def bet(data: AdviceResult) -> str:
    call = data.options.get("last-chance")
    if call is None or call.bet_won is None:
        return ""
    if not call.bet_won.known:
        return "A LAST CHANCE bet would never be scored: the round would end first."
    return f"A LAST CHANCE bet holds {percent.estimate(call.bet_won)} of the time{if_scored(data)}."


def if_scored(data: AdviceResult) -> str:
    """To follow the odds of a bet, which count only the rounds that are scored."""
    call = data.options.get("last-chance")
    void = 1 - call.bet_settled.value if call and call.bet_settled else 0
    words = f" if it is scored, but an empty deck or mermaids prevent that in {percent(void)}"
    return words * (void >= _OFTEN_VOID)


def _share(row: RivalPoints, key: str) -> float:
    figure: Estimate = getattr(row, key)
    return figure.value if figure.known else 0


def _likely_rows(data: AdviceResult) -> list[RivalPoints]:
    rows = data.opponent_points
    shares = [max(_share(row, "probability"), _share(row, "after_last_go")) for row in rows]
    likely = [at for at, share in enumerate(shares) if share >= WORTH_SHOWING]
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
