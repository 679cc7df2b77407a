"""What a cheat sheet is fitted to: calls, and its close choices, each played out every way."""

from typing import Annotated

from simulator.cards import NO_CARD
from simulator.measurements.choices import LEAD_BINS, MOST_LEAD, Edge
from simulator.measurements.sheet import CELLS, TERMS, add_worth, cell_of, crab_term, pile_term
from simulator.measurements.situations import ZONES, Zone, lead_of, zone_of
from simulator.moves import EVERY_CALL, Call, Phase, Place, Play
from simulator.native import Row, Struct, clear, entry, kernel, local, struct
from simulator.play import Lineup, view_of
from simulator.rollouts.loop import Rollouts, branch
from simulator.state import Game
from simulator.tally import BATCHES
from simulator.view import View, knowledge_of
from strategies.guide.cheat_sheet import Numbers, best_remembered

SPOTS = CELLS + ZONES * LEAD_BINS
"""Where a call is counted: in a cell of the grids, or outside them by zone and lead."""
_ONLY_CRABS = 1 << Play.NOTHING | 1 << Play.CRABS
_MOST_TERMS = 16


@struct
class Trials(Struct):
    tried: Rollouts
    numbers: Numbers
    closer_than: float  # the gap in worth under which a choice of cards is tried
    strategies: int  # how many of the line-up, from the first, have their decisions tried
    stops: Annotated[Row[Row[Edge]], BATCHES, SPOTS]  # over playing on
    bets: Annotated[Row[Row[Edge]], BATCHES, SPOTS]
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
def _count_choice(trials: Trials, choice: _Choice, tried: Rollouts) -> None:
    gain = tried.outcomes[choice.first].win - tried.outcomes[choice.second].win
    for at in range(choice.size):
        term, times = choice.terms[at], choice.times[at]
        trials.gains[term] += times * gain
        for other in range(choice.size):
            trials.products[term][choice.terms[other]] += times * choice.times[other]


@kernel
def _count_call(trials: Trials, batch: int, view: View, tried: Rollouts) -> None:
    zone, lead = zone_of(view), MOST_LEAD + max(-MOST_LEAD, min(lead_of(view), MOST_LEAD))
    spot = cell_of(view) if zone == Zone.USUAL else CELLS + zone * LEAD_BINS + lead
    playing_on = tried.outcomes[Call.CONTINUE].win
    trials.stops[batch][spot].add(tried.outcomes[Call.STOP].win - playing_on)
    trials.bets[batch][spot].add(tried.outcomes[Call.LAST_CHANCE].win - playing_on)


@entry
def try_sheet(trials: Trials, game: Game, lineup: Lineup, batch: int) -> int:
    """A `Study` of calls and close choices."""
    match, view, choice, tried = (
        game.match,
        view_of(game, local(View)),
        local(_Choice),
        trials.tried,
    )
    if lineup.seats[match.turn].strategy >= trials.strategies:
        return True
    if match.phase == Phase.CALL and match.legal == EVERY_CALL:
        if not branch(game, lineup, EVERY_CALL, tried):
            return False
        _count_call(trials, batch, view, tried)
    elif (
        trials.closer_than > 0
        and _describe(choice, trials.numbers, view)
        and abs(choice.gap(trials.numbers)) < trials.closer_than
    ):
        if not branch(game, lineup, 1 << choice.first | 1 << choice.second, tried):
            return False
        _count_choice(trials, choice, tried)
    return True
