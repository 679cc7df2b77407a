"""The sections of a run on calling: what each call is worth, and how the bets went."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from reports import declarations
from reports.document import Chart, Section
from reports.drawing import charts, palette
from reports.drawing.charts import Series
from reports.results.estimate import UNKNOWN, Estimate
from reports.results.run import THIN, Bets, RunResult
from reports.run import sentences
from reports.tables import Table
from reports.wording import BANDS, whole_percent
from simulator.tally import CARDS_BINS, POINTS_BINS

_FEWEST_POSITIONS = 100  # rarer card points are saved, but not shown
_FEWEST_ROWS = 3
_MOST_POINTS_MAPPED = 6


def call_values(data: RunResult) -> tuple[Section, Section]:
    """The run's sample of declarations: for page one, and in full."""
    rows = data.declarations
    if not rows:
        return Section("", []), Section("", [])
    common = [row for row in rows if row.positions >= _FEWEST_POSITIONS]
    common = common if len(common) >= _FEWEST_ROWS else rows[:_FEWEST_ROWS]
    points = {row.least("points") for row in common}
    grid = [row for row in data.declarations_by_position if row.least("points") in points]
    section = declarations.run_section(common, grid, data.declarations_by_strategy)
    gains, best_calls = (item for item in section.items if isinstance(item, Chart))
    maps = [] if all(cell.thin for cell in grid) else [best_calls]  # never a blank one
    items = [*maps, *(item for item in section.items if not isinstance(item, Chart))]
    if len(common) < len(rows):
        items.append("Other card points came up too seldom to show; declarations.csv has them.")
    items += [
        Table("declarations", "By points", rows),
        Table("declarations-by-position", "By position", data.declarations_by_position),
        Table("declarations-by-strategy", "By caller", data.declarations_by_strategy),
    ]
    title = declarations.rule(rows, grid) or "Too few positions came up to say which call is best"
    summary = replace(gains, title=title, least_height=1.35), declarations.exceptions(rows, grid)
    return Section("What to call", summary), replace(section, items=items)


def bets(data: RunResult) -> Section:
    heading, rows = "The LAST CHANCE bets that were made", data.bets_by_points
    if not rows:
        return Section(heading, [f"{sentences.bets(data)}, so there is nothing to chart."])
    every, rows = rows, [*_solid_part(rows, "points")]
    won = [row.bets_won_per_bet for row in rows]
    series = Series("", won, palette.CALLS["last-chance"], [row.thin for row in rows])
    draw = partial(
        charts.curves,
        xs=[row.points for row in rows],
        series=[series],
        xlabel="The caller's card points",
        ylabel="Bets won",
    )
    note = (
        "Only bets that the strategies chose to make: this describes them, and is not advice. "
        f"Hollow marks rest on fewer than {THIN} bets. {BANDS}"
    )
    return Section(
        heading,
        [
            Chart("bets-by-points", sentences.bets_by_points(rows), draw, note, 1.8),
            f"{sentences.bets(data)}.",
            _bet_map(data),
            Table("bets-by-points", "Bets by points", every),
            Table("bets-by-position", "Bets by position", data.bets_by_position),
        ],
    )


def _bet_map(data: RunResult) -> Chart:
    shown = _solid_part(_solid_part(data.bets_by_position, "points"), "opponent_cards")
    cells = {(row.points, row.opponent_cards or 0): row for row in shown}
    busiest = sorted(data.bets_by_points, key=lambda row: -row.bets)[:_MOST_POINTS_MAPPED]
    points = sorted({row.points for row in busiest} & {at for at, _ in cells})
    faced = [count for at, count in cells if at in points]
    cards = range(min(faced), max(faced) + 1)
    grid = [[cells.get((at, count)) for count in cards] for at in points]
    won = [[cell.bets_won_per_bet if cell else UNKNOWN for cell in row] for row in grid]
    draw = partial(
        charts.heat_map,
        values=[[cell.value for cell in row] for row in won],
        texts=[[_with_ends(cell) for cell in row] for row in won],
        thin=[[bool(cell and cell.thin) for cell in row] for row in grid],
        columns=[_bin(count, CARDS_BINS) for count in cards],
        rows=[_bin(at, POINTS_BINS) for at in points],
        xlabel="Most cards that an opponent had at the call, held and laid",
        ylabel="The caller's points",
    )
    note = (
        "The share of bets won, above its 95% interval. "
        f"Hatched cells rest on fewer than {THIN} bets."
    )
    height = max(1.3, 0.5 + 0.3 * len(points))
    return Chart("bets-by-position", sentences.bets_by_cards(data), draw, note, height)


def _solid_part(rows: Sequence[Bets], key: str) -> Sequence[Bets]:
    """Without the thin rows at either end of `key`, unless next to nothing would be left."""
    solid = {getattr(row, key) for row in rows if not row.thin}
    return (
        [row for row in rows if min(solid) <= getattr(row, key) <= max(solid)]
        if len(solid) > 2
        else rows
    )


def _with_ends(rate: Estimate) -> str:
    if rate is UNKNOWN:
        return ""
    low, high = math.floor(100 * rate.low), math.ceil(100 * rate.high)
    return f"{whole_percent(rate.value)}\n{low}-{high}"


def _bin(value: int, bins: int) -> str:
    return f"{value}+" if value == bins - 1 else str(value)
