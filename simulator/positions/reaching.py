"""Playing rounds to find the real positions that are nearest to a described one.

The match score is settled first, and as many positions are taken at one score as at any other.
So what is said of the round cannot move a score that was left out.
"""

from typing import Annotated

from simulator.chance import Stream, derive
from simulator.events import ALL_EVENTS
from simulator.inference.belief import Beliefs
from simulator.inference.opponents import Opponents, seat_styles
from simulator.moves import PROCEED, Call, Phase
from simulator.native import Row, Struct, clear, copy, entry, kernel, local, struct
from simulator.play import Lineup, apply, decide, play_round
from simulator.positions.description import ANY, Sketch
from simulator.rounds import deserved_events, start_match, wait
from simulator.rules import MAX_PLAYERS
from simulator.state import Game, Match

MODELS = 8
"""The most positions that are taken at one score."""

# So many are wanted: if fewer fit exactly, the next nearest make up the number. A score that was
# left out is most of the noise, so then it pays to have more scores and less at each.
_AT_A_GIVEN_SCORE, _AT_A_DRAWN_SCORE = 4, 2
_MOST_ROUNDS_EACH, _MOST_MATCHES = 8, 16
_OWN_CALL, _RIVAL_CALL = 1, 3  # the distance that comes of holding one back
_FAR = 1000
_MODELLED_AS_ASKED = sum(1 << phase for phase in (Phase.TAKE, Phase.KEEP, Phase.DISCARD))


@struct
class Score(Struct):
    totals: Annotated[Row[int], MAX_PLAYERS]


@struct
class Model(Struct):
    rank: int  # its distance, then 32 random bits
    game: Game

    @property
    def distance(self) -> int:
        return self.rank >> 32


@struct
class Models(Struct):
    """The nearest positions so far."""

    wanted: int
    rounds: int  # played to find them
    size: int
    order: Annotated[Row[int], MODELS]  # the nearest first
    kept: Annotated[Row[Model], MODELS]

    def nth(self, place: int) -> Model:
        return self.kept[self.order[place]]

    @property
    def reach(self) -> int:
        """No position beyond this distance can be of use any more."""
        return self.nth(self.wanted - 1).distance if self.size >= self.wanted else _FAR

    @property
    def usable(self) -> int:
        usable = min(self.size, self.wanted)
        while usable < self.size and self.nth(usable).distance == self.reach:
            usable += 1
        return usable

    def offer(self, game: Game, rank: int) -> None:
        if self.size < MODELS:
            self.order[self.size] = self.size
            self.size += 1
        elif rank >= self.nth(MODELS - 1).rank:
            return
        place, free = self.size - 1, self.order[self.size - 1]
        while place and self.nth(place - 1).rank > rank:
            self.order[place] = self.order[place - 1]
            place -= 1
        self.order[place], self.kept[free].rank = free, rank
        copy(self.kept[free].game, game)


@kernel
def _allows_events(sketch: Sketch, match: Match, turned: int) -> bool:
    """Whether the held events could be held, with the totals of `match` moved round the table."""
    players, allowed = match.setup.players, True
    for seat in range(players):
        allowed &= not sketch.seats[seat].held & ~deserved_events(match, (seat + turned) % players)
    return allowed


@entry
def draw_score(game: Game, lineup: Lineup, sketch: Sketch, key: int, turn: int, to: Score) -> int:
    """The sketch's score, or one from the start of a random round of a match.

    Each `turn` moves it one seat round the table, so that nobody is ahead on average.
    Returns False if no score allows the held events, and after a fault.
    """
    match, players, seen, stream = game.match, game.match.setup.players, 0, local(Stream)
    stream.state = key
    for seat in range(players):
        to.totals[seat] = sketch.seats[seat].total
    for number in range(_MOST_MATCHES * (not sketch.has_score)):
        start_match(game, derive(key, number), ~derive(key, number))
        while match.phase < Phase.MATCH_OVER and not lineup.cancelled:
            turned = turn
            while turned < turn + players and not _allows_events(sketch, match, turned):
                turned += 1
            if turned < turn + players:
                seen += 1
                for seat in range(players * (not stream.below(seen))):
                    to.totals[seat] = match.totals[(seat + turned) % players]
            play_round(game, lineup)
        if seen or match.phase == Phase.FAULT:
            return match.phase != Phase.FAULT
    return sketch.has_score


@kernel
def _set_events(game: Game, sketch: Sketch, stream: Stream) -> None:
    """Just before the deal, replace the events that the sketch rules out."""
    match, held = game.match, 0
    for seat in range(match.setup.players):
        if sketch.has_events:
            match.held[seat] = sketch.seats[seat].held
        elif sketch.is_open(seat) or sketch.has_cards:
            match.held[seat] &= sketch.events
        held |= match.held[seat]
    match.event = stream.one_of(sketch.events & ~held)
    match.event_deck = ALL_EVENTS & ~(held | 1 << match.event)
    match.event_discards = 0
    for seat in range(match.setup.players):
        game.seats[seat].holding.begin(match.events_of(seat), match.setup.white_counts)


@entry
def start_round(game: Game, lineup: Lineup, sketch: Sketch, score: Score, key: int) -> int:
    """Get a round ready to deal, or for the choice of an event that comes before it."""
    match, scored, stream = game.match, 0, local(Stream)
    stream.state = derive(key, -1)
    start_match(game, key, ~key)
    match.starter = stream.below(match.setup.players) if sketch.starter == ANY else sketch.starter
    for seat in range(match.setup.players):
        match.totals[seat] = score.totals[seat]
        scored |= score.totals[seat]
    if match.setup.pepper:
        if scored:  # hand out an earlier round's event, as this score would
            match.phase = Phase.ROUND_OVER
            apply(game, lineup, PROCEED)
        _set_events(game, sketch, stream)
    if sketch.phase == Phase.EVENT:
        match.turn = 0
        wait(match, Phase.EVENT, sketch.options)
    return 0


@entry
def _watch(game: Game, lineup: Lineup, sketch: Sketch, key: int, models: Models) -> int:
    """Play a round, holding back any call that the sketch does not have. False after a fault.

    So the round can get as late as a description may be, though each such call makes it less like.
    """
    match, table, strain, moment = game.match, game.table, 0, 0
    phase = sketch.phase if _MODELLED_AS_ASKED >> sketch.phase & 1 else int(Phase.CALL)
    while match.phase != Phase.ROUND_OVER and match.phase != Phase.MATCH_OVER:
        if match.turn == 0 and match.phase == phase and not table.stung:
            if strain + max(0, sketch.deck_size - table.deck_size) // 2 > models.reach:
                break
            moment += 1
            distance = strain + sketch.distance(game)
            models.offer(game, distance << 32 | derive(key, moment) & 0xFFFFFFFF)
        action = decide(game, lineup)
        if match.phase == Phase.CALL and 0 < action < 3 and match.legal >> action & 1:
            if match.turn == sketch.caller:
                strain += action != Call.LAST_CHANCE
                action = int(Call.LAST_CHANCE)
            else:
                strain += _RIVAL_CALL if match.turn else _OWN_CALL
                action = int(Call.CONTINUE)
            if strain > models.reach:
                break
        if not apply(game, lineup, action):
            return False
    return True


@entry
def find_models(
    game: Game,
    lineup: Lineup,
    opponents: Opponents,
    sketch: Sketch,
    score: Score,
    key: int,
    models: Models,
) -> int:
    """Play rounds at one score until enough positions fit. False after a fault or cancelling.

    Each round has its own styles, so those that lead to such a position more often count more.
    """
    clear(models)
    models.wanted = _AT_A_GIVEN_SCORE if sketch.has_score else _AT_A_DRAWN_SCORE
    while models.rounds < _MOST_ROUNDS_EACH * models.wanted and models.reach:
        round_key = derive(key, models.rounds)
        models.rounds += 1
        seat_styles(opponents, lineup, game.match.setup.players, round_key, True, local(Beliefs))
        start_round(game, lineup, sketch, score, round_key)
        if sketch.phase == Phase.EVENT:
            models.offer(game, 0)
        elif not _watch(game, lineup, sketch, ~round_key, models) or lineup.cancelled:
            return False
    return True
