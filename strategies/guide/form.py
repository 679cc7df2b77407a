"""The form of the cheat sheet: what its numbers and grids are called, and where each applies."""

from collections.abc import Mapping
from typing import Any, Protocol

from simulator.cards import COLOUR_OF, KIND_OF
from simulator.kinds import Kind
from simulator.measurements.situations import (
    LATE_CARDS,
    SETS,
    Zone,
    completes_duo,
    short_deck,
    zone_of,
)
from simulator.moves import Call
from simulator.native import Code, Lookup, choose, kernel
from simulator.rules import STANDARD_CALL_POINTS
from simulator.view import View, knowledge_of

MOST_BONUS = 20
STEP = 0.25  # of the numbers, which are printed as whole steps
MOST_CARDS = 6
DUOS = {
    Kind.CRAB: "crab_duo",
    Kind.BOAT: "boat_duo",
    Kind.FISH: "fish_duo",
    Kind.SWIMMER: "swimmer_duo",
    Kind.SHARK: "swimmer_duo",
    Kind.JELLYFISH: "swimmer_duo",
    Kind.LOBSTER: "crab_duo",
}
MORE = {kind: f"{kind.label}_more" for kind in (*SETS, Kind.MERMAID)}
BONUSES = {
    **{kind.label: f"one {kind.label} on its own" for kind in Kind},
    **{name: f"a card that completes a {name.replace('_', ' ')}" for name in DUOS.values()},
    **{name: f"another {kind.label}" for kind, name in MORE.items()},
}
"""The rows of the table of bonuses. Each has one for late in a round, and one for before that."""
PILE_WORTHS = ["pile_worth", *(f"pile_worth_{cards}" for cards in range(1, MOST_CARDS + 1))]
CRAB_WORTHS = {cards: f"crab_worth_{cards}" for cards in range(2, MOST_CARDS + 1)}

NUMBERS = {
    **{
        name: f"with up to {LATE_CARDS - 1} cards, the bonus of {card}"
        for name, card in BONUSES.items()
    },
    **{f"{name}_late": f"late in a round, the bonus of {card}" for name, card in BONUSES.items()},
    **{f"{name}_last": f"in a last go, the bonus of {BONUSES[name]}" for name in DUOS.values()},
    "colour": "what each card of the same colour adds",
    "reach": "the bonus of a card that brings the points to call",
    "deny": "the bonus of a card that the next player would score with",
    "deny_swimmer": "the same, if it would give them a duo with a swimmer",
    **{
        name: f"with {cards} card{'s' * (cards != 1)}, the worth from which it takes a pile's card"
        for cards, name in enumerate(PILE_WORTHS)
    },
    "pile_worth_last": "in a last go, the worth from which it takes a pile's card",
    **{
        name: f"with {cards} cards, the worth from which it lays crabs for a card"
        for cards, name in CRAB_WORTHS.items()
    },
}
"""Each number's name and meaning. Its term is its place here; `GAIN`, always 1, is last."""
GAIN = len(NUMBERS)
TERMS = GAIN + 1
_TERM = {name: term for term, name in enumerate(NUMBERS)}

_LATE = len(BONUSES)
_PARTNERED = Lookup(_TERM[(DUOS | MORE).get(kind, kind.label)] for kind in Kind)
_LAST = Lookup(_TERM[f"{DUOS.get(kind, DUOS[Kind.CRAB])}_last"] for kind in Kind)
_DENY = Lookup(
    _TERM["deny_swimmer" if DUOS.get(kind) == "swimmer_duo" else "deny"] for kind in Kind
)
_COLLECTED = sum(1 << kind for kind in MORE)
_COLOUR, _REACH = _TERM["colour"], _TERM["reach"]
_PILE, _LAST_PILE = _TERM["pile_worth"], _TERM["pile_worth_last"]
_CRABS = _TERM[CRAB_WORTHS[2]] - 2


class Terms(Protocol):
    def add(self, term: int, times: int) -> None: ...


@kernel
def add_worth(terms: Terms, view: View, card: int, sign: int) -> None:
    """Add up what a card is worth, or with a `sign` of -1 take that away."""
    kind, gain, duo = KIND_OF[card], view.gain(card), completes_duo(view, card)
    terms.add(GAIN, sign * gain)
    if view.last_chance:
        terms.add(_LAST[kind], sign * duo)
    else:
        partnered = duo | _COLLECTED >> kind & (view.count(kind) > 0)
        late = view.card_count(view.seat) >= LATE_CARDS
        terms.add(choose(partnered, _PARTNERED[kind], kind) + late * _LATE, sign)
        terms.add(_DENY[kind], sign * (view.known_gain(view.next_seat, card) > 0))
        terms.add(_REACH, sign * (0 < view.points_to_call - view.points <= gain))
    terms.add(_COLOUR, sign * view.colour_count(COLOUR_OF[card]))


@kernel
def pile_term(view: View) -> int:
    """The term of the worth from which a pile's card is taken."""
    return _LAST_PILE if view.last_chance else _PILE + min(view.card_count(view.seat), MOST_CARDS)


@kernel
def crab_term(view: View) -> int:
    """The term of the worth from which a player who holds two crabs lays them."""
    return _CRABS + min(view.card_count(view.seat), MOST_CARDS)


class Grid(Code):
    """Which grid of calls applies, by a player's total against the best opponent's."""

    BEHIND = 0
    LEVEL = 1
    AHEAD = 2


class Finish(Code):
    """How near the target a call would take a player. Each has one row, for any points."""

    POINTS_REACH = 0  # unless the player is `FAR_BEHIND`
    BET_REACHES = 1
    BET_FALLS_SHORT = 2  # by up to `JUST_SHORT`; unless ahead, a few more cards are worth it


CLEAR_LEAD, FAR_BEHIND, JUST_SHORT = 6, 3, 3
GRID_ROWS, GRID_COLUMNS = 6, 10
_FINISH_ROW = len(Grid) * GRID_ROWS
CELLS = (_FINISH_ROW + len(Finish)) * GRID_COLUMNS
NO_CELL = -1
_CARDS_BELOW_CALL = 4  # where the columns begin
ROWS = [f"{grid.label}_{STANDARD_CALL_POINTS + row}" for grid in Grid for row in range(GRID_ROWS)]
"""Each is a letter for each column, and is named for its points under the standard rules."""
FINISH_ROWS = [finish.name.lower() for finish in Finish]
BY_LEAD = "-"  # in a finish's row, the rest of the sheet applies
NO_FINISH_ROWS = dict.fromkeys(FINISH_ROWS, BY_LEAD * GRID_COLUMNS)
LETTERS = {Call.CONTINUE: "p", Call.STOP: "s", Call.LAST_CHANCE: "l"}
ALWAYS, NEVER = -999, 999  # as the lead from which to make a call


def lead_names(zone: Zone) -> tuple[str, str]:
    """The parameters that hold a zone's leads for STOP and for LAST CHANCE."""
    return f"{zone.name.lower()}_stop", f"{zone.name.lower()}_bet"


@kernel
def call_for(lead: int, stop_lead: int, bet_lead: int) -> int:
    """The call whose lead has been reached. If both have, the one that needs the higher."""
    if lead >= stop_lead and (stop_lead > bet_lead or lead < bet_lead):
        return Call.STOP
    return Call.LAST_CHANCE if lead >= bet_lead else Call.CONTINUE


def grids_of(values: Mapping[str, Any], call_points: int) -> list[list[list[Call]]]:
    """A sheet's calls, by grid, points and the opponent's cards."""
    calls = {letter: call for call, letter in LETTERS.items()}
    stop, bet = (values[name] for name in lead_names(Zone.USUAL))

    def call(grid: int, row: int, column: int) -> Call:
        lead = call_points + row - fewest_cards(call_points) - column
        letter = values[ROWS[grid * GRID_ROWS + row]][column]
        return calls.get(letter, Call(call_for(lead, stop, bet)))

    rows, columns = range(GRID_ROWS), range(GRID_COLUMNS)
    return [[[call(grid, row, column) for column in columns] for row in rows] for grid in Grid]


@kernel
def fewest_cards(call_points: int) -> int:
    """The opponent's cards in the first column."""
    return max(0, call_points - _CARDS_BELOW_CALL)


@kernel
def _ahead(view: View) -> int:
    rival_total = 0
    for seat in view.opponents:
        rival_total = max(rival_total, view.total(seat))
    return view.total(view.seat) - rival_total


@kernel
def _cell_in(row: int, view: View) -> int:
    known = knowledge_of(view)
    column = known.table.most_rival_cards(view.seat) - fewest_cards(known.match.setup.call_points)
    return row * GRID_COLUMNS + max(0, min(column, GRID_COLUMNS - 1))


@kernel
def cell_of(view: View) -> int:
    """A call's place in the grids. Their edges also hold all that is beyond them."""
    ahead, least = _ahead(view), knowledge_of(view).match.setup.call_points
    grid = (ahead > -CLEAR_LEAD) + (ahead >= CLEAR_LEAD)
    return _cell_in(grid * GRID_ROWS + max(0, min(view.points - least, GRID_ROWS - 1)), view)


@kernel
def finish_cell_of(view: View) -> int:
    """A call's place in the rows of the finishes, or `NO_CELL`."""
    short = view.target - view.total(view.seat) - view.points - view.colour_bonus
    zone, finish = zone_of(view), int(Finish.BET_FALLS_SHORT)
    if zone == Zone.FINISH:
        fits, finish = _ahead(view) > -FAR_BEHIND, int(Finish.POINTS_REACH)
    elif short <= 0:
        fits, finish = True, int(Finish.BET_REACHES)
    else:
        fits = short <= JUST_SHORT and view.deck_size > short_deck(view.players)
        fits &= _ahead(view) <= 0
    return _cell_in(_FINISH_ROW + finish, view) if fits and zone != Zone.BRINK else NO_CELL


_FIRST_FORM = {*(kind.label for kind in Kind), *DUOS.values(), "pile_worth"}


def upgraded(given: Mapping[str, Any]) -> dict[str, Any]:
    """An earlier release's sheet in today's form, which plays as it did. Else what is given."""
    if not {"usual_stop", "usual_bet", "pile_worth"} <= given.keys():
        return dict(given)
    # The brink was part of the danger zone, and the finishes had no rows.
    danger = {n.replace("danger", "brink"): given[n] for n in lead_names(Zone.DANGER) if n in given}
    given = {**danger, **NO_FINISH_ROWS, **given}
    # The first form had one bonus a card, and no grids.
    later = {*NUMBERS, *ROWS} - _FIRST_FORM
    if later & given.keys():
        return dict(given)
    numbers = {}
    for name in NUMBERS:
        first = name.removesuffix("_late").removesuffix("_last").removesuffix("_more")
        numbers[name] = given.get(first, 0.0)
    numbers |= dict.fromkeys(PILE_WORTHS, given["pile_worth"])
    numbers |= dict.fromkeys(CRAB_WORTHS.values(), -float(MOST_BONUS))
    return numbers | dict.fromkeys(ROWS, BY_LEAD * GRID_COLUMNS) | dict(given)
