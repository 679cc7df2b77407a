"""The cheat sheet's calls, in words, tables and charts."""

from itertools import groupby
from typing import TYPE_CHECKING

from reports.document import Chart
from reports.drawing import charts, palette
from reports.results.guide import SheetResult
from reports.tables import Labels, Table
from reports.wording import capital
from simulator.measurements.situations import LIKELY_BONUS, Zone, short_deck
from simulator.moves import Call
from strategies.guide.form import (
    ALWAYS,
    CLEAR_LEAD,
    GRID_COLUMNS,
    GRID_ROWS,
    NEVER,
    Grid,
    call_for,
    fewest_cards,
    grids_of,
    lead_names,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CALL_WORDS = {Call.CONTINUE: "play on", Call.STOP: "STOP", Call.LAST_CHANCE: "LAST CHANCE"}
GRID_WORDS = {
    Grid.BEHIND: f"Behind by {CLEAR_LEAD} or more",
    Grid.LEVEL: f"Within {CLEAR_LEAD - 1} points",
    Grid.AHEAD: f"Ahead by {CLEAR_LEAD} or more",
}
OPPONENT = (
    "The calls assume opponents of unknown style, who play well from here on, as seasim advise "
    "does. The cards' numbers are fitted against experts."
)


def _signed(lead: int) -> str:
    return f"{lead:+}" if lead else "0"


def _band(low: str, high: str, is_first: bool, is_last: bool, unit: str) -> str:
    return {
        (True, True): f"any {unit}",
        (True, False): f"{high} or less",
        (False, True): f"{low} or more",
        (False, False): low if low == high else f"{low} to {high}",
    }[is_first, is_last]


def bands(data: SheetResult, zone: Zone) -> dict[Call, str]:
    """The leads at which each call is made, from the lowest up."""
    stop, bet = (data.cheat_sheet.values[name] for name in lead_names(zone))
    found, leads = {}, range(ALWAYS, NEVER)
    for call, run in groupby(leads, lambda lead: Call(call_for(lead, stop, bet))):
        band = list(run)
        ends = band[0] == leads[0], band[-1] == leads[-1]
        found[call] = _band(_signed(band[0]), _signed(band[-1]), *ends, "lead")
    return found


def grids(data: SheetResult) -> dict[Grid, list[list[Call]]]:
    """By points, then by the opponent's cards."""
    return dict(
        zip(Grid, grids_of(data.cheat_sheet.values, data.rules["call_points"]), strict=True)
    )


def row_labels(data: SheetResult) -> list[str]:
    *points, most = range(data.rules["call_points"], data.rules["call_points"] + GRID_ROWS)
    return [*map(str, points), f"{most}+"]


def column_labels(data: SheetResult) -> list[str]:
    fewest = fewest_cards(data.rules["call_points"])
    inner = range(fewest + 1, fewest + GRID_COLUMNS - 1)
    return ["≤" * (fewest > 0) + str(fewest), *map(str, inner), f"{inner.stop}+"]


def rival(data: SheetResult) -> str:
    return "your opponent" if data.players == 2 else "the opponent with the most"


def lead_meaning(data: SheetResult) -> str:
    if data.players == 2:
        return "Your lead is your card points less your opponent's number of cards"
    return "Your lead is your card points less the most cards that an opponent has"


def finding(data: SheetResult) -> str:
    row, steps = 2, []
    cards = [label.strip("≤+") for label in column_labels(data)]
    for call, run in groupby(range(GRID_COLUMNS), grids(data)[Grid.LEVEL][row].__getitem__):
        at = list(run)
        band = _band(cards[at[0]], cards[at[-1]], at[0] == 0, at[-1] == GRID_COLUMNS - 1, "number")
        steps.append(f"{CALL_WORDS[call]} against {band}")
    return (
        f"With {row_labels(data)[row]} points at a level score, count the cards of {rival(data)}: "
        f"{'; '.join(steps)}."
    )


def lead_table(data: SheetResult) -> Table:
    target = data.rules["target"]
    near = max(0, target - LIKELY_BONUS)
    situations = {
        Zone.FINISH: f"Your total plus your points reaches {target} *",
        Zone.BRINK: f"An opponent has {near} or more, and a won bet leaves you under {target}",
        Zone.DANGER: f"An opponent's total plus their cards reaches {target}",
        Zone.SHORT_DECK: f"The deck has {short_deck(data.players)} cards or fewer",
    }
    rows = [
        {"situation": words} | {call.label: bands(data, zone).get(call, "never") for call in Call}
        for zone, words in situations.items()
    ]
    forbidden = " If STOP is forbidden, call LAST CHANCE." * ("pepper" in data.rules["expansions"])
    return Table(
        "sheet_calls",
        "Near the end, go by your lead",
        rows,
        [Labels("situation", "When")]
        + [Labels(c.label, capital(w)) for c, w in CALL_WORDS.items()],
        f"{lead_meaning(data)}, held and laid. Use the first row that fits. * Here it is your "
        f"total plus your points, less the highest total plus cards of an opponent.{forbidden}",
    )


def _grid_items(data: SheetResult, grid: Grid) -> list[Table | Chart]:
    words = [[CALL_WORDS[call] for call in row] for row in grids(data)[grid]]
    short = [[word.removesuffix(" CHANCE") for word in row] for row in words]
    points, cards = row_labels(data), column_labels(data)
    name, title = f"sheet_{grid.label}", f"{GRID_WORDS[grid]} in the match"

    def draw(ax: "Axes") -> None:
        charts.choice_map(
            ax,
            words,
            cards,
            points,
            colours={word: palette.CALLS[call.label] for call, word in CALL_WORDS.items()},
            xlabel=f"Cards, held and laid, of {rival(data)}",
            ylabel="Your card points",
            texts=short,
        )

    rows = [
        {"points": label, **dict(zip(cards, row, strict=True))}
        for label, row in zip(points, short, strict=True)
    ]
    return [Table(name, title, rows), Chart(name, title, draw, height=1.8)]


def grid_items(data: SheetResult) -> list[Table | Chart]:
    return [item for grid in grids(data) for item in _grid_items(data, grid)]
