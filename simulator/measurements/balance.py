"""What a designer asks of a game: how its fortunes swing, and what its cards are worth in points.

Nothing here is fitted to any rules, so it holds under all of them.
"""

from typing import Annotated

from simulator.cards import KIND_OF
from simulator.kinds import KINDS
from simulator.measurements.choices import Edge
from simulator.moves import Ending, Phase
from simulator.native import Row, Struct, clear, entry, kernel, local, members, struct
from simulator.play import Lineup, play_round, seat_match
from simulator.rollouts.loop import Close, Outcome, Rollouts, branch
from simulator.state import NOBODY, Game, Match
from simulator.tally import BATCHES, Tally, Wins, count_match, count_round, win_share


@struct
class Swings(Struct):
    stops_won: int  # the caller scored most in the round
    trailers: int  # players in last place when somebody first had half the target
    comebacks: int  # their wins, in WIN units


@struct
class Watch(Struct):
    tally: Tally
    swings: Annotated[Row[Swings], BATCHES]


@kernel
def _trailers(match: Match) -> int:
    """A bit for each seat in last place, once a leader is half-way."""
    least = most = match.totals[0]
    for seat in range(match.setup.players):
        least, most = min(least, match.totals[seat]), max(most, match.totals[seat])
    seats = 0
    for seat in range(match.setup.players):
        seats |= (match.totals[seat] == least) << seat
    return seats if least < most and 2 * most >= match.setup.target else 0


@entry
def watch_matches(game: Game, lineup: Lineup, watch: Watch, seed: int, first: int, end: int) -> int:
    """Play deals `first` to `end` - 1 once each. Returns NOBODY, or the deal that was stopped."""
    match, table, outcome, wins = game.match, game.table, local(Outcome), local(Wins)
    clear(wins)
    for deal in range(first, end):
        batch, swings = watch.tally.batches[deal % BATCHES], watch.swings[deal % BATCHES]
        trailers = 0
        seat_match(game, lineup, seed, deal)
        while match.phase != Phase.MATCH_OVER:
            trailers = trailers or _trailers(match)
            if play_round(game, lineup) == Phase.FAULT or lineup.cancelled:
                return deal
            count_round(batch, game, lineup)
            if table.ending == Ending.STOP:
                outcome.note_round(game, table.caller)
                swings.stops_won += outcome.close == Close.STOP_AHEAD
        count_match(batch, game, lineup, wins)
        for seat in members(trailers):
            swings.trailers += 1
            swings.comebacks += win_share(game, seat)
    return NOBODY


@struct
class Keeps(Struct):
    tried: Rollouts
    gains: Annotated[Row[Row[Edge]], BATCHES, KINDS]  # in points, over a card of another kind


@entry
def unjudged(keeps: Keeps, game: Game, seat: int, lineup: Lineup) -> int:
    """A judge for rollouts of which only the points count."""
    return 0


@kernel
def _lead(outcome: Outcome, target: int) -> int:
    """Over the best opponent, in the round. Mermaids score what their holder still needed."""
    if outcome.close == Close.MERMAIDS:
        return max(0, target - outcome.total)
    if outcome.close == Close.RIVAL_MERMAIDS:
        return min(0, outcome.rival_total - target)
    return outcome.margin


@entry
def force_keep(keeps: Keeps, game: Game, lineup: Lineup, batch: int) -> int:
    """A `Study` that keeps each of two drawn cards in turn."""
    match, offered = game.match, game.seats[game.match.turn].offered
    if match.phase != Phase.KEEP or KIND_OF[offered[0]] == KIND_OF[offered[1]]:
        return True
    if not branch(game, lineup, match.legal, keeps.tried):
        return False
    outcomes, target = keeps.tried.outcomes, match.setup.target
    gain = _lead(outcomes[offered[0]], target) - _lead(outcomes[offered[1]], target)
    keeps.gains[batch][KIND_OF[offered[0]]].add(gain)
    keeps.gains[batch][KIND_OF[offered[1]]].add(-gain)
    return True
