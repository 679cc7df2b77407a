"""Counting what happens in matches. Every count is an integer, so tallies merge exactly."""

from typing import Annotated

from simulator.events import EVENTS
from simulator.moves import ENDINGS, Ending, Phase
from simulator.native import Row, Struct, clear, entry, kernel, local, members, popcount, struct
from simulator.play import Lineup, play_round, seat_match
from simulator.rules import MAX_PLAYERS
from simulator.scoring import SOURCES, Source
from simulator.state import NOBODY, Game

WIN = 12
"""One win, in units that two, three or four players can share."""

BATCHES = 32
"""Deal `d` is counted in batch `d % BATCHES`. The spread between batches gives the intervals."""

# The last bin of each histogram also counts everything beyond it.
GOES_BINS, ROUNDS_BINS, SCORE_BINS, POINTS_BINS, CARDS_BINS = 64, 32, 72, 32, 16


@struct
class Batch(Struct):
    """Rows of MAX_PLAYERS are by strategy, in line-up order, unless the name says seat."""

    matches: int
    unfinished: int
    rounds: int
    goes: int
    wins: Annotated[Row[int], MAX_PLAYERS]  # in WIN units
    seat_wins: Annotated[Row[int], MAX_PLAYERS]
    mermaid_wins: Annotated[Row[int], MAX_PLAYERS]
    endings: Annotated[Row[int], ENDINGS]
    stops: Annotated[Row[int], MAX_PLAYERS]
    last_chances: Annotated[Row[int], MAX_PLAYERS]  # called
    bets: Annotated[Row[int], MAX_PLAYERS]  # called and played out to a score
    bets_won: Annotated[Row[int], MAX_PLAYERS]
    sources: Annotated[Row[Row[int]], MAX_PLAYERS, SOURCES]  # points that were scored
    round_goes: Annotated[Row[int], GOES_BINS]
    match_rounds: Annotated[Row[int], ROUNDS_BINS]
    round_points: Annotated[Row[Row[int]], MAX_PLAYERS, POINTS_BINS]
    final_scores: Annotated[Row[Row[int]], MAX_PLAYERS, SCORE_BINS]
    # By the caller's card points, and the most cards that an opponent had at the call.
    bets_by_position: Annotated[Row[Row[int]], POINTS_BINS, CARDS_BINS]
    bets_won_by_position: Annotated[Row[Row[int]], POINTS_BINS, CARDS_BINS]
    # By the round's event.
    event_goes: Annotated[Row[int], EVENTS]
    event_bets_won: Annotated[Row[int], EVENTS]
    event_endings: Annotated[Row[Row[int]], EVENTS, ENDINGS]
    event_points: Annotated[Row[Row[int]], EVENTS, MAX_PLAYERS]


@struct
class Tally(Struct):
    batches: Annotated[Row[Batch], BATCHES]
    # Summed over deals: the product of two strategies' wins in it, for exact variances.
    win_products: Annotated[Row[Row[int]], MAX_PLAYERS, MAX_PLAYERS]


@struct
class Wins(Struct):
    of: Annotated[Row[int], MAX_PLAYERS]


@kernel
def count_round(batch: Batch, game: Game, lineup: Lineup) -> None:
    table = game.table
    batch.rounds += 1
    batch.goes += table.goes
    batch.round_goes[min(table.goes, GOES_BINS - 1)] += 1
    batch.endings[table.ending] += 1
    if table.caller != NOBODY:
        _count_call(batch, game, lineup.seats[table.caller].strategy)
    for seat in range(game.match.setup.players):
        strategy, scored = lineup.seats[seat].strategy, table.scored[seat]
        holding, sources = game.seats[seat].holding, batch.sources[strategy]
        batch.round_points[strategy][min(scored, POINTS_BINS - 1)] += 1
        bet = table.ending == Ending.LAST_CHANCE
        if table.ending == Ending.STOP or (bet and (seat == table.caller) == table.bet_won):
            holding.add_sources(sources)
            scored -= holding.points
        sources[Source.COLOUR_BONUS] += scored
    if game.match.setup.pepper:
        _count_event(batch, game, lineup)


@kernel
def _count_call(batch: Batch, game: Game, strategy: int) -> None:
    table = game.table
    stopped = table.ending == Ending.STOP
    batch.stops[strategy] += stopped
    batch.last_chances[strategy] += not stopped
    if table.ending == Ending.LAST_CHANCE:
        batch.bets[strategy] += 1
        batch.bets_won[strategy] += table.bet_won
        points = min(game.seats[table.caller].holding.points, POINTS_BINS - 1)
        cards = min(table.cards_faced, CARDS_BINS - 1)
        batch.bets_by_position[points][cards] += 1
        batch.bets_won_by_position[points][cards] += table.bet_won


@kernel
def _count_event(batch: Batch, game: Game, lineup: Lineup) -> None:
    table, event = game.table, game.match.event
    batch.event_goes[event] += table.goes
    batch.event_bets_won[event] += table.bet_won
    batch.event_endings[event][table.ending] += 1
    for seat in range(game.match.setup.players):
        batch.event_points[event][lineup.seats[seat].strategy] += table.scored[seat]


@kernel
def win_share(game: Game, seat: int) -> int:
    """A seat's part of a finished match, in WIN units."""
    winners = game.match.winners
    return WIN // popcount(winners) if winners >> seat & 1 else 0


@kernel
def count_match(batch: Batch, game: Game, lineup: Lineup, deal_wins: Wins) -> None:
    match = game.match
    batch.matches += 1
    batch.unfinished += not match.winners
    batch.match_rounds[min(match.round + 1, ROUNDS_BINS - 1)] += 1
    for seat in range(match.setup.players):
        batch.final_scores[lineup.seats[seat].strategy][
            min(match.totals[seat], SCORE_BINS - 1)
        ] += 1
    for seat in members(match.winners):
        strategy, share = lineup.seats[seat].strategy, win_share(game, seat)
        batch.wins[strategy] += share
        batch.seat_wins[seat] += share
        batch.mermaid_wins[strategy] += game.table.ending == Ending.MERMAIDS
        deal_wins.of[strategy] += share


@kernel
def count_deal(tally: Tally, players: int, deal_wins: Wins) -> None:
    for one in range(players):
        for other in range(players):
            tally.win_products[one][other] += deal_wins.of[one] * deal_wins.of[other]
    clear(deal_wins)


@kernel
def play_match(batch: Batch, game: Game, lineup: Lineup) -> bool:
    """Play a match and count its rounds. False if a fault or cancelling stopped it."""
    while game.match.phase != Phase.MATCH_OVER:
        if play_round(game, lineup) == Phase.FAULT or lineup.cancelled:
            return False
        count_round(batch, game, lineup)
    return True


@entry
def play_deals(game: Game, lineup: Lineup, tally: Tally, seed: int, first: int, end: int) -> int:
    """Play and count deals `first` to `end` - 1, each in every rotation.

    Returns NOBODY, or the number of the match in which a fault or cancelling stopped it.
    """
    players, deal_wins = game.match.setup.players, local(Wins)
    clear(deal_wins)
    for start in range(first, min(first + BATCHES, end)):  # a batch at a time, to stay in cache
        batch = tally.batches[start % BATCHES]
        for deal in range(start, end, BATCHES):
            for number in range(deal * players, (deal + 1) * players):
                seat_match(game, lineup, seed, number)
                if not play_match(batch, game, lineup):
                    return number
                count_match(batch, game, lineup, deal_wins)
            count_deal(tally, players, deal_wins)
    return NOBODY
