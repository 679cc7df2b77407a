"""The cheat sheet's calls, in words, tables and charts."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, TypeVar

from reports.document import Chart
from reports.drawing import charts, palette
from reports.moves import CALL_WORDS
from reports.results.guide import SheetResult
from reports.tables import Labels, Table
from reports.wording import capital
from simulator.measurements.situations import LIKELY_BONUS, Zone, short_deck
from simulator.moves import Call
from strategies.guide.form import (
    ALWAYS,
    CLEAR_LEAD,
    FAR_BEHIND,
    FINISH_ROWS,
    GRID_COLUMNS,
    GRID_ROWS,
    JUST_SHORT,
    LETTERS,
    NEVER,
    Finish,
    Grid,
    call_for,
    fewest_cards,
    grids_of,
    lead_names,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Cell = TypeVar("Cell")
_IN_A_CELL = CALL_WORDS | {Call.LAST_CHANCE: "LAST"}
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
        numbers = _band(_signed(band[0]), _signed(band[-1]), *ends, "lead")
        found[call] = "always" if all(ends) else f"lead: {numbers}"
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


def _runs(data: SheetResult, row: Sequence[Cell]) -> Iterator[tuple[Cell, str]]:
    """Each stretch of a row that has one call, with its numbers of cards."""
    cards = [str(fewest_cards(data.rules["call_points"]) + at) for at in range(GRID_COLUMNS)]
    for call, run in groupby(range(GRID_COLUMNS), row.__getitem__):
        first, last = min(at := list(run)), max(at)
        yield call, _band(cards[first], cards[last], first == 0, last == len(row) - 1, "number")


def _by_cards(data: SheetResult, finish: Finish) -> dict[Call, str]:
    runs, found = list(_runs(data, data.cheat_sheet.values[FINISH_ROWS[finish]])), {}
    for call, letter in LETTERS.items():
        if numbers := [band for each, band in runs if each == letter]:
            found[call] = "always" if len(runs) == 1 else f"cards: {', '.join(numbers)}"
    return found


def finding(data: SheetResult) -> str:
    row = 2
    runs = _runs(data, grids(data)[Grid.LEVEL][row])
    steps = [f"{CALL_WORDS[call]} against {band}" for call, band in runs]
    return (
        f"With {row_labels(data)[row]} points at a level score, count the cards of {rival(data)}: "
        f"{'; '.join(steps)}."
    )


def lead_table(data: SheetResult) -> Table:
    target = data.rules["target"]
    near = max(0, target - LIKELY_BONUS)
    deck, reaches = short_deck(data.players), f"Your points take you to {target}"
    situations: list[tuple[Finish | Zone, str]] = [
        (
            Finish.POINTS_REACH,
            f"{reaches}, and you trail by {FAR_BEHIND - 1} at most",
        ),
        (Zone.FINISH, f"{reaches} *"),
        (Finish.BET_REACHES, f"A won bet takes you to {target}"),
        (Zone.BRINK, f"An opponent has {near} or more, and a won bet leaves you short"),
        (
            Finish.BET_FALLS_SHORT,
            f"You are not ahead, a won bet leaves you up to {JUST_SHORT} short, "
            f"and the deck has over {deck} cards",
        ),
        (Zone.DANGER, f"An opponent's total plus their cards reaches {target}"),
        (Zone.SHORT_DECK, f"The deck has {deck} cards or fewer"),
    ]
    rows = [
        {"situation": words} | {call.label: calls.get(call, "never") for call in Call}
        for case, words in situations
        if (calls := bands(data, case) if isinstance(case, Zone) else _by_cards(data, case))
    ]
    forbidden = " If STOP is forbidden, call LAST CHANCE." * ("pepper" in data.rules["expansions"])
    return Table(
        "sheet_calls",
        "Near the end, use the first row that fits",
        rows,
        [Labels("situation", "When")]
        + [Labels(c.label, capital(w)) for c, w in CALL_WORDS.items()],
        f"Cards are those of {rival(data)}, held and laid. Your lead is your card points less "
        "those cards. * Here it is your total plus your points, less the highest total plus "
        f"cards of an opponent.{forbidden}",
    )


def _grid_items(data: SheetResult, grid: Grid) -> list[Table | Chart]:
    words = [[CALL_WORDS[call] for call in row] for row in grids(data)[grid]]
    short = [[_IN_A_CELL[call] for call in row] for row in grids(data)[grid]]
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
