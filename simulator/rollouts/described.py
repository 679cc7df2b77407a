"""A source of games: the ways in which a described position arises.

A real position that fits the description is used as it is, so its hidden cards are a true sample.
Any other is rebuilt to fit, and the hidden cards are guessed. If the totals were left out, they are
then replaced by those of any round, from each seat in turn: so nobody leads on average, and what
is said of the round does not move the score.
"""

from typing import Annotated

from simulator.chance import derive
from simulator.engine import best_rival_total
from simulator.inference.opponents import Opponents
from simulator.native import Row, Struct, copy, entry, kernel, local, members, struct
from simulator.play import Lineup
from simulator.positions.description import Description
from simulator.positions.reaching import (
    FINE,
    Moments,
    Search,
    Starts,
    find_moments,
    find_starts,
    give_totals,
)
from simulator.positions.rebuild import Posed, rebuild
from simulator.rollouts.guessed import guess_by_seat
from simulator.rollouts.tally import Sample, Weighing, weigh_sample
from simulator.rounds import seed_round
from simulator.rules import MAX_PLAYERS, MAX_TARGET
from simulator.state import NOBODY, Game
from simulator.tally import BATCHES

MAX_DISTANCE = 63


@struct
class Origins(Struct):
    """Where the samples came from."""

    rounds: int  # played to find them
    positions: int  # the real ones that were used
    rebuilt: int  # of the samples
    exchanges: int  # of cards, tried in rebuilding them
    distances: Annotated[Row[int], MAX_DISTANCE + 1]  # samples, by that of their real position
    totals: Annotated[Row[int], MAX_PLAYERS]  # added up over the samples
    leads: Annotated[Row[int], 2 * MAX_TARGET]  # samples, by the lead in the match plus MAX_TARGET

    def note(self, game: Game, distance: int) -> None:
        match = game.match
        self.distances[min(distance, MAX_DISTANCE)] += 1
        self.leads[match.totals[0] - best_rival_total(match, 0) + MAX_TARGET] += 1
        for seat in range(match.setup.players):
            self.totals[seat] += match.totals[seat]


@struct
class Described(Struct):
    search: Search
    rounds_each: int  # played from each start
    samples_each: int  # for each real position; with none, positions are only counted by distance
    origins: Origins
    examples: Annotated[Row[Sample], BATCHES]  # one from each of the first deals


@kernel
def _is_as_described(description: Description, real: Game, rank: int) -> bool:
    if rank >= FINE or description.has_cards or real.match.phase != description.phase:
        return False
    return real.match.legal == description.options


@entry
def make_sample(source: Described, moments: Moments, at: int, key: int, sample: Sample) -> int:
    """Make `sample` a whole game in the described position. False if no way is found."""
    description, real, posed = source.search.description, moments.games[at], local(Posed)
    sample.group, sample.options = moments.drawn.group, description.options
    sample.with_discard = description.with_discard
    if _is_as_described(description, real, moments.ranks[at]):
        for option in members(description.options):
            sample.actions[option] = option
        copy(sample.game, real)
        sample.game.secrets.key, sample.game.secrets.coin_key = key, ~key
        seed_round(sample.game)
        for seat in range(real.match.setup.players):
            sample.game.seats[seat].coin.state = derive(~key, seat)
        return True
    posed.exchanges = 0
    built = rebuild(description, real, ~key, posed)
    source.origins.exchanges += posed.exchanges
    if not built:
        return False
    for option in members(description.options):
        sample.actions[option] = posed.actions[option]
    guess_by_seat(posed.game, moments.drawn.beliefs, key, sample.game)
    for seat in range(real.match.setup.players):
        if sample.game.seats[seat].holding.has_winning_mermaids:
            return False
    source.origins.rebuilt += 1
    return True


@kernel
def _weigh_moments(
    game: Game,
    lineup: Lineup,
    weighing: Weighing,
    source: Described,
    starts: Starts,
    moments: Moments,
    key: int,
    deal: int,
) -> bool:
    sample, players = local(Sample), game.match.setup.players
    for at in range(moments.size):
        distance = moments.ranks[at] // FINE
        source.origins.positions += 1
        source.origins.distances[min(distance, MAX_DISTANCE)] += not source.samples_each
        for number in range(source.samples_each):
            own = derive(key, at)
            if not make_sample(source, moments, at, derive(own, number), sample):
                continue
            if not source.search.description.has_score:
                start = starts.of[derive(~own, number // players) % starts.size]
                give_totals(sample.game.match, start, number % players)
            if not weigh_sample(weighing, sample, deal % BATCHES, game, lineup):
                return False
            source.origins.note(sample.game, distance)
            if deal < BATCHES:
                copy(source.examples[deal], sample)
    return True


@entry
def weigh_described(
    game: Game,
    lineup: Lineup,
    opponents: Opponents,
    weighing: Weighing,
    source: Described,
    seed: int,
    first: int,
    end: int,
) -> int:
    """Sample deals `first` to `end` - 1. Each is the rounds of a match, played a few times over.

    Returns NOBODY, or the deal in which a fault or cancelling stopped it.
    """
    starts, moments = local(Starts), local(Moments)
    for deal in range(first, end):
        opponents.unseat(lineup)
        if not find_starts(game, lineup, source.search.description, derive(~seed, deal), starts):
            return deal
        for number in range(source.rounds_each * starts.size):
            key, start = derive(derive(seed, deal), number), starts.of[number % starts.size]
            source.origins.rounds += 1
            if not find_moments(game, lineup, opponents, source.search, start, key, moments):
                return deal
            opponents.seat_from_here(moments.drawn, lineup)
            if not _weigh_moments(game, lineup, weighing, source, starts, moments, ~key, deal):
                return deal
    return NOBODY
