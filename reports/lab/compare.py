"""The report of a sequential comparison: its verdict, and how the evidence grew."""

from dataclasses import replace
from typing import TYPE_CHECKING

from reports.document import Bullets, Chart, Document, Section
from reports.drawing import charts, palette
from reports.results.estimate import Estimate
from reports.results.lab import EQUAL, FIRST, UNDECIDED, CompareResult
from reports.tables import Estimates, Labels, Table
from reports.wording import counted, percent, whole

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def document(data: CompareResult) -> Document:
    first, second = (row.name for row in data.strategies)
    seats = (
        f"Each played half the matches alone against {data.players - 1} of the other, "
        "so equals would win 50% each."
    )
    shares = Table(
        "strategies",
        "Share of the wins",
        data.strategies,
        [Labels("name", "Strategy"), Estimates("win_rate", "Win rate", percent)],
        note=seats if data.players > 2 else "",
    )
    looks = [
        {"games": look.games, "win_rate": look.win_rate, "low": low, "high": high}
        for look in data.looks
        for low, high in [look.interval]
    ]
    unfinished = f"{counted(data.unfinished, 'match')} never finished, and counted half each."
    findings = [_verdict(data), _caveat(data), unfinished if data.unfinished else ""]
    return Document.of(
        data,
        f"{first} against {second}",
        findings,
        [Section("The test", [shares, _evidence(data), Table("looks", "Looks", looks)])],
        [replace(shares, title=""), Bullets("", findings[1:])],
        [
            ("Margin", f"50% ± {percent.tick(data.margin)}"),
            ("Limit", counted(data.most_games, "match")),
        ],
        games=data.games,
        strategies=data.strategies,
    )


def _verdict(data: CompareResult) -> str:
    first, second = data.strategies
    games, both = counted(data.games, "match"), f"{first.name} and {second.name}"
    if data.outcome == EQUAL:
        band = f"{percent.tick(0.5 - data.margin)} and {percent.tick(0.5 + data.margin)}"
        return f"{both} are equally strong: each wins between {band}. That took {games}."
    if data.outcome == UNDECIDED:
        return f"Undecided: {games} did not separate {both}, or prove them equal."
    winner, loser = (first, second) if data.outcome == FIRST else (second, first)
    return f"{winner.name} is stronger than {loser.name}. That took {games}."


def _caveat(data: CompareResult) -> str:
    if data.outcome == UNDECIDED:
        return "" if data.partial else "Allow more matches with --games, or a wider --margin."
    risk = f"The chance that this test gives a wrong verdict is at most {percent.tick(data.alpha)}."
    if data.outcome == EQUAL:
        return risk
    return f"{risk} Stopping early tends to flatter the winner; the run command measures the gap."


def _evidence(data: CompareResult) -> Chart:
    name, looks = data.strategies[0].name, data.looks
    games = [float(look.games) for look in looks]
    rates = [Estimate(look.win_rate, *look.interval) for look in looks]

    def draw(ax: "Axes") -> None:
        from matplotlib.ticker import LogLocator, NullLocator

        margin, last = data.margin, rates[-1]
        ax.axhspan(0.5 - margin, 0.5 + margin, color=palette.FAINT, label="equally strong")
        series = charts.Series(name, rates, palette.STRATEGIES[0])
        charts.curves(ax, games, [series], xlabel="Matches", ylabel="Win rate", reference=0.5)
        ax.vlines(games[-1], last.low, last.high, color=palette.INK, linewidth=1.2)
        # The first intervals are so wide that they would hide the one that decides.
        reach = 3 * max(0.5 - last.low, last.high - 0.5, margin)
        ax.set_ylim(max(0, 0.5 - reach), min(1, 0.5 + reach))
        ax.set_xscale("log")
        wide = games[-1] > 1000 * games[0]
        ax.xaxis.set_major_locator(LogLocator(subs=(1,) if wide else (1, 2, 5)))
        ax.xaxis.set_minor_locator(NullLocator())
        ax.xaxis.set_major_formatter(whole.tick)

    confidence = percent.tick(1 - data.alpha)
    note = (
        f"The band holds the true win rate at every look at once, with {confidence} "
        "confidence. The test stops when the band leaves 50%, or fits inside the grey strip."
    )
    return Chart("evidence", _verdict(data), draw, note, height=3)
