"""The form of the cheat sheet: what its numbers and grids are called, and where each applies."""

from collections.abc import Mapping
from typing import Any, Protocol

from simulator.cards import COLOUR_OF, KIND_OF, Kind
from simulator.measurements.situations import SETS, completes_duo
from simulator.moves import Call
from simulator.native import Code, Lookup, choose, kernel
from simulator.rules import STANDARD_CALL_POINTS
from simulator.view import View, knowledge_of

MOST_BONUS = 20
LATE_CARDS, MOST_CARDS = 4, 6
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
"""The rows of the table of bonuses. Each has one for early in a round, and one for late."""
PILE_WORTHS = ["pile_worth", *(f"pile_worth_{cards}" for cards in range(1, MOST_CARDS + 1))]
CRAB_WORTHS = {cards: f"crab_worth_{cards}" for cards in range(2, MOST_CARDS + 1)}

NUMBERS = {
    **{name: f"the early bonus of {card}" for name, card in BONUSES.items()},
    **{f"{name}_late": f"the late bonus of {card}" for name, card in BONUSES.items()},
    **{f"{name}_last": f"in a last go, the bonus of {BONUSES[name]}" for name in DUOS.values()},
    "colour": "what each card of the same colour adds",
    "reach": "the bonus of a card that brings the points to call",
    "deny": "the bonus of a card that the next player would score with",
    "deny_swimmer": "the same, if it would give them a duo with a swimmer",
    **{
        name: f"with {cards} cards, the worth from which it takes a pile's card"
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


class Standing(Code):
    """A player's total against the best opponent's. Each has a grid of calls."""

    BEHIND = 0
    LEVEL = 1
    AHEAD = 2


CLEAR_LEAD = 6
GRID_ROWS, GRID_COLUMNS = 6, 10
CELLS = len(Standing) * GRID_ROWS * GRID_COLUMNS
_CARDS_BELOW_CALL = 4  # where the columns begin
ROWS = [
    f"{standing.label}_{STANDARD_CALL_POINTS + row}"
    for standing in Standing
    for row in range(GRID_ROWS)
]
"""Each is a letter for each column, and is named for its points under the standard rules."""
BY_LEAD = "-"
LETTERS = {Call.CONTINUE: "p", Call.STOP: "s", Call.LAST_CHANCE: "l"}


@kernel
def fewest_cards(call_points: int) -> int:
    """The opponent's cards in the first column."""
    return max(0, call_points - _CARDS_BELOW_CALL)


@kernel
def cell_of(view: View) -> int:
    """A call's place in the grids. Their edges also hold all that is beyond them."""
    known, rival_total = knowledge_of(view), 0
    for seat in view.opponents:
        rival_total = max(rival_total, view.total(seat))
    ahead, least = view.total(view.seat) - rival_total, known.match.setup.call_points
    standing = (ahead > -CLEAR_LEAD) + (ahead >= CLEAR_LEAD)
    row = max(0, min(view.points - least, GRID_ROWS - 1))
    column = known.table.most_rival_cards(view.seat) - fewest_cards(least)
    return (standing * GRID_ROWS + row) * GRID_COLUMNS + max(0, min(column, GRID_COLUMNS - 1))


_FIRST_FORM = {*(kind.label for kind in Kind), *DUOS.values(), "pile_worth"}


def upgraded(given: Mapping[str, Any]) -> dict[str, Any]:
    """A sheet of 0.1.0, which had one bonus a card and no grids, in today's form.

    It plays as it did. Anything but such a sheet is left as it is.
    """
    later = {*NUMBERS, *ROWS} - _FIRST_FORM
    if not {"usual_stop", "usual_bet", "pile_worth"} <= given.keys() or later & given.keys():
        return dict(given)
    numbers = {}
    for name in NUMBERS:
        first = name.removesuffix("_late").removesuffix("_last").removesuffix("_more")
        numbers[name] = given.get(first, 0.0)
    numbers |= dict.fromkeys(PILE_WORTHS, given["pile_worth"])
    numbers |= dict.fromkeys(CRAB_WORTHS.values(), -float(MOST_BONUS))
    return numbers | dict.fromkeys(ROWS, BY_LEAD * GRID_COLUMNS) | dict(given)
