"""Playing rounds, and picking out the moments in them that are like a described position.

Every moment within a fixed `reach` of the description counts once, however many rounds it took to
find. With a reach of 0 these are exactly the positions that real play meets, given the facts.
"""

from typing import Annotated

from simulator.chance import Stream, derive
from simulator.events import ALL_EVENTS
from simulator.inference.opponents import Drawn, Opponents
from simulator.moves import PROCEED, Call, Phase
from simulator.native import Row, Struct, copy, entry, kernel, local, struct
from simulator.play import Lineup, apply, decide, play_round
from simulator.positions.description import ANY, Description
from simulator.rounds import deserved_events, start_match, wait
from simulator.rules import MAX_PLAYERS
from simulator.state import Game, Match

MOST_MOMENTS = 16  # of one round
FINE = 1 << 16
"""A moment's *rank* is its distance times this, and a random part that breaks ties."""
_MOST_STARTS, _STARTS_AT_A_GIVEN_SCORE = 32, 5
_OWN_CALL, _RIVAL_CALL = 1, 3  # the distance that comes of holding one back
_REACHED_AS_ASKED = sum(1 << phase for phase in (Phase.TAKE, Phase.KEEP, Phase.DISCARD))


@struct
class Start(Struct):
    """How a round begins."""

    starter: int
    totals: Annotated[Row[int], MAX_PLAYERS]
    held: Annotated[Row[int], MAX_PLAYERS]


@struct
class Starts(Struct):
    size: int
    of: Annotated[Row[Start], _MOST_STARTS]


@struct
class Moments(Struct):
    """Those of one round, and who played it."""

    drawn: Drawn
    size: int
    ranks: Annotated[Row[int], MOST_MOMENTS]
    games: Annotated[Row[Game], MOST_MOMENTS]

    def offer(self, game: Game, rank: int, reach: int) -> None:
        if rank < reach and self.size < MOST_MOMENTS:
            self.ranks[self.size] = rank
            copy(self.games[self.size], game)
            self.size += 1


@struct
class Search(Struct):
    description: Description
    reach: int  # the ranks below this count


@kernel
def give_totals(match: Match, start: Start, turn: int) -> bool:
    """Give out the totals, moved `turn` seats round the table, or further to suit held events.

    If no way suits them, nothing changes, and this is False.
    """
    players, trial = match.setup.players, local(Match)
    copy(trial, match)
    for turned in range(turn, turn + players):
        undeserved = 0
        for seat in range(players):
            trial.totals[seat] = start.totals[(seat + turned) % players]
        for seat in range(players):
            undeserved |= trial.held[seat] & ~deserved_events(trial, seat)
        if not undeserved:
            copy(match, trial)
            return True
    return False


@entry
def find_starts(game: Game, lineup: Lineup, description: Description, key: int, to: Starts) -> int:
    """The rounds of one match, or as many at the described score. False after a fault."""
    match, players, stream = game.match, game.match.setup.players, local(Stream)
    stream.state, to.size = key, 0
    for _ in range(_STARTS_AT_A_GIVEN_SCORE * description.has_score):
        start, to.size = to.of[to.size], to.size + 1
        start.starter = stream.below(players)
        for seat in range(players):
            start.totals[seat], start.held[seat] = description.seats[seat].total, 0
    if description.has_score:
        return True
    start_match(game, derive(key, 0), derive(key, 1))
    match.starter = match.turn = stream.below(players)
    seen = 0
    while match.phase < Phase.MATCH_OVER and not lineup.cancelled:
        if match.phase == Phase.ROUND_OVER or match.phase == Phase.EVENT:
            apply(game, lineup, decide(game, lineup))
            continue
        seen += 1
        at, to.size = to.size, min(seen, _MOST_STARTS)
        if seen > _MOST_STARTS:  # a very long match gives a fair sample of its rounds
            at = stream.below(seen)
        if at < _MOST_STARTS:
            to.of[at].starter = match.starter
            for seat in range(players):
                to.of[at].totals[seat], to.of[at].held[seat] = match.totals[seat], match.held[seat]
        play_round(game, lineup)
    return match.phase == Phase.MATCH_OVER


@kernel
def _set_events(game: Game, description: Description, stream: Stream) -> None:
    """Just before the deal, replace the events that the description rules out."""
    match, held = game.match, 0
    for seat in range(match.setup.players):
        if description.has_events:
            match.held[seat] = description.seats[seat].held
        elif description.is_open(seat) or description.has_cards:
            match.held[seat] &= description.events
        held |= match.held[seat]
    match.event = stream.one_of(description.events & ~held)
    match.event_deck = ALL_EVENTS & ~(held | 1 << match.event)
    match.event_discards = 0
    for seat in range(match.setup.players):
        game.seats[seat].holding.begin(match.events_of(seat), match.setup.white_counts)


@entry
def start_round(
    game: Game, lineup: Lineup, description: Description, start: Start, key: int
) -> int:
    """Get a round ready to deal, or for the choice of an event. False if the score forbids it."""
    match, scored, stream = game.match, 0, local(Stream)
    stream.state = derive(key, -1)
    start_match(game, key, ~key)
    match.starter = start.starter if description.starter == ANY else description.starter
    for seat in range(match.setup.players):
        match.totals[seat], match.held[seat] = start.totals[seat], start.held[seat]
        scored |= start.totals[seat]
    if match.setup.pepper:
        if scored and description.has_score:  # hand out an earlier round's event, as it would
            match.phase = Phase.ROUND_OVER
            apply(game, lineup, PROCEED)
        _set_events(game, description, stream)
    if description.phase == Phase.EVENT:
        match.turn = 0
        wait(match, Phase.EVENT, description.options)
    return description.has_score or give_totals(match, start, 0)


@entry
def _watch(game: Game, lineup: Lineup, search: Search, key: int, moments: Moments) -> int:
    """Play a round. False after a fault.

    A call that the description does not have is held back, if the reach allows it. So the round
    can get as late as a description may be, though each such call makes it less like.
    """
    match, table, description = game.match, game.table, search.description
    phase = description.phase if _REACHED_AS_ASKED >> description.phase & 1 else int(Phase.CALL)
    strain, seen = 0, 0
    while match.phase != Phase.ROUND_OVER and match.phase != Phase.MATCH_OVER:
        if match.turn == 0 and match.phase == phase and not table.stung:
            seen += 1
            distance = strain + description.distance(game)
            moments.offer(game, distance * FINE + derive(key, seen) % FINE, search.reach)
            if (strain + description.overshoot(game)) * FINE >= search.reach:
                break
        action = decide(game, lineup)
        if match.phase == Phase.CALL and 0 < action < 3 and match.legal >> action & 1:
            if match.turn == description.caller:
                strain += action != Call.LAST_CHANCE
                action = int(Call.LAST_CHANCE)
            else:
                strain += _RIVAL_CALL if match.turn else _OWN_CALL
                action = int(Call.CONTINUE)
            if strain * FINE >= search.reach:
                break
        if not apply(game, lineup, action):
            return False
    return True


@entry
def find_moments(
    game: Game,
    lineup: Lineup,
    opponents: Opponents,
    search: Search,
    start: Start,
    key: int,
    moments: Moments,
) -> int:
    """Play one round, in styles of its own. False after a fault or cancelling."""
    moments.size = 0
    opponents.draw(key, True, moments.drawn)
    if not start_round(game, lineup, search.description, start, key):
        return not lineup.cancelled
    if search.description.phase == Phase.EVENT:
        moments.offer(game, 0, search.reach)
        return not lineup.cancelled
    opponents.seat_so_far(moments.drawn, lineup)
    return _watch(game, lineup, search, ~key, moments) and not lineup.cancelled
