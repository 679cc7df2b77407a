"""A source of games: all sorts of calls that a player might describe, each as advice builds it.

Advice starts from a description, and looks for real moments near it. This starts from a real
moment, and makes up a description near it, so no round is played in vain. A description has the
totals, the player's points and colour bonus, and each opponent's number of cards.
"""

from simulator.chance import Stream, derive
from simulator.events import Event
from simulator.go import points_to_call
from simulator.inference.opponents import Opponents
from simulator.native import call, clear, copy, entry, kernel, local
from simulator.play import Lineup
from simulator.positions.description import Description
from simulator.positions.reaching import FINE, Moments, Start, find_moments
from simulator.rollouts.described import Described, make_sample
from simulator.rollouts.played import Study
from simulator.rollouts.tally import Sample
from simulator.state import NOBODY, Game, Setup
from simulator.tally import BATCHES

_TRIES = 2  # descriptions for each moment
_FAR_ONE_IN = 6  # of the rounds, which go on past several calls and stray further, for the edges
_NEAR_REACH, _FAR_REACH = 3, 9


@kernel
def _about(stream: Stream, most: int) -> int:
    """From -`most` to `most`, and likeliest 0."""
    return stream.below(most + 1) - stream.below(most + 1)


@kernel
def _draw_start(setup: Setup, stream: Stream, start: Start) -> None:
    """A first round, any totals at all, or most often totals that are near each other."""
    sort, middle = stream.below(10), stream.below(setup.target)
    clear(start)
    start.starter = stream.below(setup.players)
    for seat in range(setup.players * (sort > 0)):
        total = abs(middle + _about(stream, setup.target // 3))
        if sort < 4 or total >= setup.target:
            total = stream.below(setup.target)
        start.totals[seat] = total


@kernel
def _describe_near(real: Game, far: bool, stream: Stream, description: Description) -> bool:
    """False if the moment is too early, or that leaves too few calls or cards."""
    setup, holding, me = real.match.setup, real.seats[0].holding, description.seats[0]
    mine = real.table.shown[0].hand_size + real.table.shown[0].laid_size
    more = abs(_about(stream, 10)) if far else _about(stream, 2)
    me.points = holding.points + more
    me.colour_bonus = holding.colour_bonus + more // 5 * far
    me.colour_bonus += _about(stream, 1 + far) * stream.below(2)
    cards = mine + 2  # with the piles
    for seat in range(1, setup.players):
        shown = real.table.shown[seat]
        change = _about(stream, 1 + 4 * far)
        description.seats[seat].cards = max(0, shown.hand_size + shown.laid_size + change)
        cards += description.seats[seat].cards
    may_call = not holding.events >> Event.DIODON & 1
    may_call &= min(me.points, holding.points + 2) >= points_to_call(setup, holding.events)
    return may_call and me.colour_bonus > 0 and cards < setup.deck_size


@entry
def study_asked(
    game: Game,
    lineup: Lineup,
    opponents: Opponents,
    any_call: Description,
    study: Study,
    seed: int,
    first: int,
    end: int,
) -> int:
    """Study the calls near rounds `first` to `end` - 1. `any_call` leaves out every figure.

    Returns NOBODY, or the round in which a fault or cancelling stopped it.
    """
    source, moments, sample = local(Described), local(Moments), local(Sample)
    stream, start, description = local(Stream), local(Start), source.search.description
    clear(source.origins)
    for number in range(first, end):
        stream.state = derive(seed, number)
        far = not stream.below(_FAR_ONE_IN)
        _draw_start(game.match.setup, stream, start)
        copy(description, any_call)
        source.search.reach = FINE * (1 + stream.below(_FAR_REACH if far else _NEAR_REACH))
        if not find_moments(game, lineup, opponents, source.search, start, stream.bits(), moments):
            return number
        opponents.seat_from_here(moments.drawn, lineup)
        for at in range(moments.size):
            real, rank = moments.games[at], moments.ranks[at]
            for _ in range(_TRIES):
                if not _describe_near(real, far, stream, description):
                    continue
                moments.ranks[at] = rank + FINE * description.distance(real)
                if make_sample(source, moments, at, stream.bits(), sample):
                    copy(game, sample.game)
                    if not call(study.code, study.tally, game, lineup, number % BATCHES):
                        return number
    return NOBODY
