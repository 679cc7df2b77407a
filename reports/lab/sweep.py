"""The report of a sweep: a curve for one parameter, and a heat map for two."""

import math
from typing import TYPE_CHECKING

from reports.document import Bullets, Chart, Document, Part, Section
from reports.drawing import charts, palette
from reports.lab import fresh_check
from reports.lab.fresh_check import setting
from reports.results.lab import Axis, Point, SweepResult
from reports.tables import Estimates, Labels, Row, Table
from reports.wording import Style, counted, percent, percent_loss
from simulator.errors import listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_ROWS, _BEST_ROWS = 16, 8
_MOST_NAMED = 5
_MOST_WRITTEN = 16  # cells along a side of a heat map that have room for their figures


def document(data: SweepResult) -> Document:
    names = [parameter.name for parameter in data.parameters]
    chart = _curve(data) if len(names) == 1 else _map(data)
    tables = _tables(data)
    sections = [Section("The sweep", [chart, *tables])]
    findings = [_ties(data), _edge(data)]
    total = data.games_per_point * len(data.points)
    if data.check is None:
        verdict = fresh_check.unchecked(data.best_strategy)
    elif all(data.best[row.name] == row.start for row in data.parameters):
        verdict = f"Nothing tried did better than {data.strategy} as it is."
    else:
        verdict = fresh_check.verdict(data, data.check, _label(data.best))
        fresh = [fresh_check.rates(data, data.check), fresh_check.setbacks(data.check)]
        findings = [*fresh, *findings, f"To play the best, name the strategy {data.best_strategy}"]
        sections.append(fresh_check.section(data.check, "Best", verdict))
        total += 2 * data.check.games
    facts = [
        ("Strategy", data.strategy),
        ("Opponents", ", ".join(row.name for row in data.opponents)),
    ]
    title = f"Sweep of {listed(names)} for {data.strategy}"
    summary: list[Part] = [tables[0], Bullets("", findings)]
    return Document.of(data, title, [verdict, *findings], sections, summary, facts, games=total)


def _label(settings: Row) -> str:
    return ", ".join(f"{name}={setting(value)}" for name, value in settings.items())


def _ranked(data: SweepResult) -> list[Point]:
    return sorted(data.points, key=lambda point: (-point.win_rate.value, not _is_best(data, point)))


def _is_best(data: SweepResult, point: Point) -> bool:
    return point.settings == data.best


def _spread(data: SweepResult) -> str:
    best, *_, worst = _ranked(data)
    if best.win_rate.value == worst.win_rate.value:
        return f"Every setting won {percent(best.win_rate)} in the sweep."
    return (
        f"In the sweep, {_label(best.settings)} won most, {percent(best.win_rate)}, "
        f"and {_label(worst.settings)} least, {percent(worst.win_rate)}."
    )


def _ties(data: SweepResult) -> str:
    others = _ranked(data)[1:]
    close = [point for point in others if not point.surely_worse]
    if not close:
        return "Every other setting is surely worse."
    if len(close) == len(others):
        return (
            "No setting is surely worse, given how many were tried; more --games may separate them."
        )
    if len(close) > _MOST_NAMED or len(data.parameters) > 1:
        named = counted(len(close), "other setting")
    else:
        named = listed(_label(point.settings) for point in close)
    return f"Given how many were tried, the best cannot be separated from {named}."


def _edge(data: SweepResult) -> str:
    ends = [
        row.name
        for row in data.parameters
        if _is_numeric(row) and len(row.values) > 2
        if data.best[row.name] in (row.values[0], row.values[-1])
    ]
    matters = any(point.surely_worse for point in data.points)
    return f"The best is at an end of the range of {listed(ends)}." if ends and matters else ""


def _is_numeric(parameter: Axis) -> bool:
    return not isinstance(parameter.start, bool | str)


def _method(data: SweepResult) -> str:
    games = counted(data.games_per_point, "match")
    return f"Each setting played the same {games} against {fresh_check.rivals(data)}."


def _tables(data: SweepResult) -> list[Table]:
    names, points = list(data.best), data.points
    columns = [
        *(Labels(name, name) for name in names),
        Estimates("win_rate", "Win rate", percent),
        Estimates("behind_best", "Behind the best", percent_loss),
    ]
    if len(points) <= _MOST_ROWS:
        return [Table("points", "Win rate by setting", points, columns, _method(data))]
    title = f"The best {_BEST_ROWS} of {len(points):,} settings"
    return [
        Table("best_points", title, _ranked(data)[:_BEST_ROWS], columns, _method(data)),
        Table("points", "Win rate by setting", points),
    ]


def _curve(data: SweepResult) -> Chart:
    (parameter,) = data.parameters
    name, values = parameter.name, parameter.values
    rates = [point.win_rate for point in data.points]
    even = 1 / data.players

    def draw_bars(ax: "Axes") -> None:
        labels = [f"{name}={setting(value)}" for value in values]
        charts.bars(ax, labels, rates, xlabel="Win rate", colours=fresh_check.FOUND, reference=even)

    def draw_curve(ax: "Axes") -> None:
        series = charts.Series(data.strategy, rates, fresh_check.FOUND)
        charts.curves(ax, values, [series], xlabel=name, ylabel="Win rate")
        best = values.index(data.best[name])
        ax.plot(values[best], rates[best].value, "*", color=palette.INK, ms=11, label="best")
        if values[0] <= parameter.start <= values[-1]:
            ax.axvline(parameter.start, color=palette.MUTED, ls=":", lw=1, label="as it is")
        if ax.get_ylim()[0] < even < ax.get_ylim()[1]:
            ax.axhline(even, color=palette.MUTED, ls="--", lw=0.9, label="an even share")

    if _is_numeric(parameter):
        return Chart("sweep", _spread(data), draw_curve, _method(data), height=3)
    return Chart("sweep", _spread(data), draw_bars, _method(data), 0.7 + 0.35 * len(values))


def _map(data: SweepResult) -> Chart:
    across, up = data.parameters
    height = len(up.values)
    grid = [data.points[at::height] for at in reversed(range(height))]
    written = max(height, len(across.values)) <= _MOST_WRITTEN

    def text(point: Point) -> str:
        mark = "★" if _is_best(data, point) else "" if point.surely_worse else "•"
        return mark + Style(1, 100)(point.win_rate.value) if written else mark.strip("★")

    def labels(values: list[object]) -> list[str]:
        stride = math.ceil(len(values) / _MOST_WRITTEN)
        return ["" if at % stride else setting(value) for at, value in enumerate(values)]

    def draw(ax: "Axes") -> None:
        charts.heat_map(
            ax,
            [[point.win_rate.value for point in row] for row in grid],
            labels(across.values),
            labels(up.values)[::-1],
            xlabel=across.name,
            ylabel=up.name,
            texts=[[text(point) for point in row] for row in grid],
        )
        if not written:
            column, row = (axis.values.index(data.best[axis.name]) for axis in (across, up))
            ax.plot(column, height - 1 - row, "*", color=palette.PAPER, mec=palette.INK, ms=12)

    best, *_, worst = (percent(point.win_rate) for point in _ranked(data))
    note = f"Win rate, from {worst} (palest) to {best} (darkest). ★ The best. • Not surely worse. "
    note += _method(data)
    margins = [point.win_rate.margin for point in data.points]
    if max(margins) > 0:
        note += f" No interval is wider than ±{100 * max(margins):.1f} points."
    return Chart("sweep", _spread(data), draw, note, min(5, 1 + 0.35 * height))
