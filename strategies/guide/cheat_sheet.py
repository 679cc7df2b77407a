"""The cheat sheets, as strategies. Their parameters are what is printed on them."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from simulator.cards import NO_CARD
from simulator.measurements.situations import ZONES, Zone, lead_of, zone_of
from simulator.moves import Call, Place, Play
from simulator.native import POINTER, Row, Struct, choose, kernel, local, lowest_bit, struct
from simulator.rules import STANDARD_CALL_POINTS, Rules
from simulator.view import View, colour_of, kind_of, knowledge_of
from strategies.guide.form import (
    ALWAYS,
    BY_LEAD,
    CELLS,
    FINISH_ROWS,
    GRID_COLUMNS,
    LETTERS,
    MOST_BONUS,
    NEVER,
    NO_CELL,
    NO_FINISH_ROWS,
    NUMBERS,
    ROWS,
    TERMS,
    add_worth,
    call_for,
    cell_of,
    crab_term,
    fewest_cards,
    finish_cell_of,
    lead_names,
    pile_term,
)
from strategies.parameters import Letters, Parameter
from strategies.valuing import Valuer

SHIPPED = Path(__file__).with_name("sheets")
"""The base game's sheets, which scripts/fit_sheets.py writes."""

_TIE_BREAK = 0.01
_TRIOS = -1 << Play.TRIO
_NO_CALL = -1
_FINISHES = "it is not far behind and its points reach", "a bet reaches", "a bet just misses"
_WHEN = {
    Zone.FINISH: "if its points reach the target",
    Zone.BRINK: "if an opponent's colour bonus would end the match",
    Zone.DANGER: "if an opponent is near the target",
    Zone.SHORT_DECK: "if the deck is nearly out",
    Zone.USUAL: "where a grid has a dash",
}


def shipped(players: int) -> dict[str, Any]:
    """Every parameter of the base game's sheet. Extra Salt's cards have no bonus."""
    saved = json.loads((SHIPPED / f"{players}.json").read_text(encoding="utf-8"))
    return {**dict.fromkeys(NUMBERS, 0.0), **NO_FINISH_ROWS, **saved["cheat_sheet"]["parameters"]}


@struct
class Numbers(Struct):
    of: Annotated[Row[float], TERMS]

    @classmethod
    def named(cls, values: Any) -> "Numbers":
        return cls((*(values[name] for name in NUMBERS), 1.0))

    def worth(self, view: View, card: int) -> float:
        """The points that a card adds, plus its bonuses."""
        worth = local(_Sum)
        worth.numbers, worth.total = self, 0.0
        add_worth(worth, view, card, 1)
        return worth.total + _TIE_BREAK * view.colour_count(colour_of(card))


@struct
class _Sum(Struct):
    numbers: Annotated[Numbers, POINTER]
    total: float

    def add(self, term: int, times: int) -> None:
        self.total += times * self.numbers.of[term]


class CheatSheet(Valuer):
    """Plays exactly what the full cheat sheet for two players says."""

    _numbers: Numbers
    _calls: Annotated[Row[int], CELLS]
    stop_leads: Annotated[Row[int], ZONES]
    bet_leads: Annotated[Row[int], ZONES]

    @classmethod
    def prepare(cls, settings: Any, rules: Rules, players: int) -> None:
        rules.refuse_variant("a cheat sheet", "play master or balanced instead")
        settings._numbers = Numbers.named({name: getattr(settings, name) for name in NUMBERS})
        calls = {letter: call for call, letter in LETTERS.items()}
        cells = "".join(_ROW.spelt(getattr(settings, name)) for name in ROWS + FINISH_ROWS)
        settings._calls[:] = [calls.get(letter, _NO_CALL) for letter in cells]
        for zone in Zone:
            stop, bet = lead_names(zone)
            settings.stop_leads[zone] = getattr(settings, stop)
            settings.bet_leads[zone] = getattr(settings, bet)

    def worth(self, view: View, card: int) -> float:
        """The points that a card adds, plus its bonuses."""
        return self._numbers.worth(view, card) if card != NO_CARD else 0.0

    def top_worth(self, view: View, pile: int) -> float:
        return choose(view.top(pile) == NO_CARD, float(ALWAYS), self.worth(view, view.top(pile)))

    def take(self, view: View) -> int:
        left, right = self.top_worth(view, Place.LEFT), self.top_worth(view, Place.RIGHT)
        from_pile = (max(left, right) >= self._numbers.of[pile_term(view)]) | (view.deck_size == 0)
        return choose(from_pile, right > left, Place.DECK)

    def keep(self, view: View) -> int:
        return self.best_card(view)

    def discard(self, view: View) -> int:
        """Cover the card with the higher first bonus plus known points for the next player."""
        left, right, bonuses = view.top(Place.LEFT), view.top(Place.RIGHT), self._numbers.of
        lure = view.known_gain(view.next_seat, right) + bonuses[kind_of(right)]
        return lure > view.known_gain(view.next_seat, left) + bonuses[kind_of(left)]

    def lay(self, view: View) -> int:
        """Trios first, then duos in `Play` order, and never the shield. Crabs may wait."""
        plays = knowledge_of(view).legal & ~(1 << Play.NOTHING | 1 << Play.SHIELD)
        if view.can(Play.CRABS) and not view.last_chance:
            card = best_remembered(self._numbers, view)
            worth = -float(MOST_BONUS) if card == NO_CARD else self._numbers.worth(view, card)
            if worth < self._numbers.of[crab_term(view)]:
                plays ^= 1 << Play.CRABS
        return lowest_bit(plays & _TRIOS or plays or 1 << Play.NOTHING)

    def call(self, view: View) -> int:
        zone, finish = zone_of(view), finish_cell_of(view)
        call = _NO_CALL if finish == NO_CELL else self._calls[finish]
        if call == _NO_CALL and zone == Zone.USUAL:
            call = self._calls[cell_of(view)]
        if call == _NO_CALL:
            call = call_for(lead_of(view), self.stop_leads[zone], self.bet_leads[zone])
        return call if view.can(call) else Call.LAST_CHANCE

    def swap(self, view: View) -> int:
        return NO_CARD

    def angelfish(self, view: View) -> int:
        return self.top_worth(view, Place.RIGHT) > self.top_worth(view, Place.LEFT)


@kernel
def best_remembered(numbers: Numbers, view: View) -> int:
    """The card in either pile that is worth most, or `NO_CARD`."""
    best, most = NO_CARD, float(ALWAYS)
    for pile in range(2):
        for card in view.pile(pile):
            worth = numbers.worth(view, card)
            best, most = choose(worth > most, card, best), max(worth, most)
    return best


_ROW = Letters(BY_LEAD * GRID_COLUMNS, "", letters="".join([*LETTERS.values(), BY_LEAD]))
_KEY = (
    f", from {fewest_cards(STANDARD_CALL_POINTS)} up: p is play on, l is LAST CHANCE and s is STOP"
)


def _declare(values: dict[str, Any]) -> dict[str, Parameter]:
    found: dict[str, Parameter] = {}
    for name in ROWS:
        grid, points = name.split("_")
        meaning = f"{grid} with {points} points, its call by the opponent's cards"
        meaning += _KEY * (name == ROWS[0])
        found[name] = replace(_ROW, default=values[name], meaning=meaning)
    for name, when in zip(FINISH_ROWS, _FINISHES, strict=True):
        meaning = f"if {when} the target, its call by the opponent's cards"
        found[name] = replace(_ROW, default=values[name], meaning=meaning)
    for zone, when in _WHEN.items():
        for name, call in zip(lead_names(zone), ("calls STOP", "bets"), strict=True):
            meaning, step = f"the lead from which it {call}, {when}", zone != Zone.USUAL or None
            found[name] = Parameter(values[name], meaning, ALWAYS, NEVER, step and 1)
    for name, meaning in NUMBERS.items():
        found[name] = Parameter(float(values[name]), meaning, -MOST_BONUS, 2 * MOST_BONUS, 0.5)
    return found


class CheatSheet3(CheatSheet):
    """Plays exactly what the full cheat sheet for three players says."""


class CheatSheet4(CheatSheet):
    """Plays exactly what the full cheat sheet for four players says."""


for _players, _sheet in enumerate((CheatSheet, CheatSheet3, CheatSheet4), 2):
    for _name, _parameter in _declare(shipped(_players)).items():
        setattr(_sheet, _name, _parameter)
