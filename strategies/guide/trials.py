"""What a cheat sheet is fitted to: calls, and its close choices, each played out every way."""

from typing import Annotated

from simulator.cards import NO_CARD
from simulator.measurements.choices import LEAD_BINS, lead_bin
from simulator.measurements.situations import ZONES, Zone, zone_of
from simulator.moves import EVERY_CALL, Call, Phase, Place, Play
from simulator.native import Row, Struct, clear, entry, kernel, local, members, struct
from simulator.play import Lineup, view_of
from simulator.rollouts.loop import Rollouts, branch
from simulator.state import Game
from simulator.view import View, knowledge_of
from strategies.guide.cheat_sheet import Numbers, best_remembered
from strategies.guide.form import (
    CELLS,
    NO_CELL,
    TERMS,
    add_worth,
    cell_of,
    crab_term,
    finish_cell_of,
    pile_term,
)

_ONLY_CRABS = 1 << Play.NOTHING | 1 << Play.CRABS
_MOST_TERMS = 16
_SPOTS = CELLS + ZONES * LEAD_BINS


@struct
class Calls(Struct):
    """By spot: a cell of the grids or the finishes, or after those a zone and a lead."""

    cases: Annotated[Row[int], _SPOTS]
    wins: Annotated[Row[Row[int]], _SPOTS, len(Call)]

    def add(self, view: View, tried: Rollouts) -> None:
        zone = zone_of(view)
        spot = cell_of(view) if zone == Zone.USUAL else CELLS + zone * LEAD_BINS + lead_bin(view)
        if finish_cell_of(view) != NO_CELL:
            spot = finish_cell_of(view)
        self.cases[spot] += 1
        for call in members(EVERY_CALL):
            self.wins[spot][call] += tried.outcomes[call].win


@struct
class AdviceTrials(Struct):
    tried: Rollouts
    calls: Calls


@entry
def try_as_advice(trials: AdviceTrials, game: Game, lineup: Lineup, batch: int) -> int:
    """A `Study` of games that stand at a call."""
    if not branch(game, lineup, EVERY_CALL, trials.tried):
        return False
    trials.calls.add(view_of(game, local(View)), trials.tried)
    return True


@struct
class SheetTrials(Struct):
    tried: Rollouts
    numbers: Numbers
    closer_than: float  # the gap in worth under which a choice of cards is tried
    calls: Calls
    # Normal equations for what one option gains over another, by the terms in which they differ.
    products: Annotated[Row[Row[int]], TERMS, TERMS]
    gains: Annotated[Row[int], TERMS]


@struct
class _Choice(Struct):
    """Two options, and the terms by which the sheet prefers the first."""

    first: int
    second: int
    size: int
    terms: Annotated[Row[int], _MOST_TERMS]
    times: Annotated[Row[int], _MOST_TERMS]

    def add(self, term: int, times: int) -> None:
        self.terms[self.size], self.times[self.size] = term, times
        self.size += times != 0

    def gap(self, numbers: Numbers) -> float:
        gap = 0.0
        for at in range(self.size):
            gap += self.times[at] * numbers.of[self.terms[at]]
        return gap


@kernel
def _describe_take(choice: _Choice, numbers: Numbers, view: View) -> None:
    """The better pile against the next best place."""
    left, right = view.top(Place.LEFT), view.top(Place.RIGHT)
    if left == NO_CARD or right == NO_CARD:
        choice.first, piles_compete = int(left == NO_CARD), False
    else:
        on_left, on_right = numbers.worth(view, left), numbers.worth(view, right)
        choice.first = int(on_right > on_left)
        piles_compete = min(on_left, on_right) >= numbers.of[pile_term(view)]
    add_worth(choice, view, view.top(choice.first), 1)
    if piles_compete:
        choice.second = 1 - choice.first
        add_worth(choice, view, view.top(choice.second), -1)
    else:
        choice.second = Place.DECK
        choice.add(pile_term(view), -1)


@kernel
def _describe(choice: _Choice, numbers: Numbers, view: View) -> bool:
    """Fill in the choice that is open, if it is one that the numbers decide."""
    phase = knowledge_of(view).phase
    clear(choice)
    if phase == Phase.TAKE and view.can(Place.DECK):
        _describe_take(choice, numbers, view)
    elif phase == Phase.KEEP:
        choice.first, choice.second = view.drawn(0), view.drawn(1)
        add_worth(choice, view, choice.first, 1)
        add_worth(choice, view, choice.second, -1)
    elif phase == Phase.LAY and knowledge_of(view).legal == _ONLY_CRABS and not view.last_chance:
        choice.first, choice.second, card = Play.CRABS, Play.NOTHING, best_remembered(numbers, view)
        if card != NO_CARD:
            add_worth(choice, view, card, 1)
            choice.add(crab_term(view), -1)
    return choice.size > 0


@kernel
def _count_choice(trials: SheetTrials, choice: _Choice) -> None:
    gain = trials.tried.outcomes[choice.first].win - trials.tried.outcomes[choice.second].win
    for at in range(choice.size):
        term, times = choice.terms[at], choice.times[at]
        trials.gains[term] += times * gain
        for other in range(choice.size):
            trials.products[term][choice.terms[other]] += times * choice.times[other]


@entry
def try_sheet(trials: SheetTrials, game: Game, lineup: Lineup, batch: int) -> int:
    """A `Study` of the calls and close choices of the line-up's first strategy."""
    match, view, choice = game.match, view_of(game, local(View)), local(_Choice)
    numbers = trials.numbers
    if lineup.seats[match.turn].strategy:
        return True
    if match.phase == Phase.CALL and match.legal == EVERY_CALL:
        if not branch(game, lineup, EVERY_CALL, trials.tried):
            return False
        trials.calls.add(view, trials.tried)
    elif _describe(choice, numbers, view) and abs(choice.gap(numbers)) < trials.closer_than:
        if not branch(game, lineup, 1 << choice.first | 1 << choice.second, trials.tried):
            return False
        _count_choice(trials, choice)
    return True
