"""Finding a described position in simulated matches, and weighing its options wherever it arises.

A position that fits the description exactly is used as it is, so its hidden cards are a true
sample. Otherwise it is rebuilt around the described cards, and the hidden ones are guessed.
"""

from typing import Annotated

from simulator.chance import derive
from simulator.engine import best_rival_total
from simulator.events import ALL_EVENTS
from simulator.inference.rollouts import branch
from simulator.inference.weighing import Rollouts, guess_anew
from simulator.measurements.declarations import Cell
from simulator.moves import PROCEED, Phase
from simulator.native import Code, Row, Struct, copy, entry, kernel, local, members, struct
from simulator.play import Lineup, apply, decide
from simulator.positions.rebuild import rebuild
from simulator.positions.sketch import ANY, Sketch
from simulator.rounds import deserved_events, seed_round, start_match
from simulator.state import NOBODY, Game
from simulator.tally import BATCHES, CARDS_BINS

MAX_SLACK = 80
CLEAR_LEAD, NEAR_THE_END = 8, 10
_ROUNDS_AT_A_SCORE = 6  # so that a deal takes about as long as when it is a whole match


class Standing(Code):
    """The match score, in the cases that call for different calls. The first that applies."""

    STOP_ENDS_IT = 0
    RIVAL_IS_NEAR = 1
    AHEAD = 2
    LEVEL = 3
    BEHIND = 4


STANDINGS = len(Standing)


@struct
class Harvest(Struct):
    sketch: Sketch
    seats: int  # a bit for each seat whose positions count
    slack: int  # the greatest `Sketch.distance` that will do
    repeats: int  # samples from each position; none if they are only being counted
    found: Annotated[Row[int], MAX_SLACK + 1]  # by distance
    rollouts: Rollouts
    # For a call: by `Standing`, and then by the most cards that an opponent has.
    cases: Annotated[Row[Row[Cell]], BATCHES, STANDINGS + CARDS_BINS]


@kernel
def _standing(game: Game) -> int:
    match = game.match
    mine, rival = match.totals[match.turn], best_rival_total(match, match.turn)
    if mine + game.seats[match.turn].holding.points >= match.setup.target:
        return int(Standing.STOP_ENDS_IT)
    if rival + NEAR_THE_END >= match.setup.target:
        return int(Standing.RIVAL_IS_NEAR)
    return Standing.LEVEL - (mine - rival >= CLEAR_LEAD) + (rival - mine >= CLEAR_LEAD)


@kernel
def _record(harvest: Harvest, game: Game, batch: int) -> None:
    """Count a branched sample. In KEEP, the options are numbered as the cards were drawn."""
    match, branches, sampled = (
        game.match,
        harvest.rollouts.branches,
        harvest.rollouts.batches[batch],
    )
    sampled.note_rivals(game, branches)
    if match.phase == Phase.KEEP:
        for at in range(2):
            sampled.options[at].add(branches.outcomes[game.seats[match.turn].offered[at]])
        return
    for option in members(match.legal):
        sampled.options[option].add(branches.outcomes[option])
    if match.phase == Phase.CALL:
        cards = min(game.table.most_rival_cards(match.turn), CARDS_BINS - 1)
        harvest.cases[batch][_standing(game)].add(branches)
        harvest.cases[batch][STANDINGS + cards].add(branches)


@kernel
def _could_serve(sketch: Sketch, game: Game) -> bool:
    """Whether this is the sketch's kind of moment. A lay is modelled on the end of a go."""
    table, phase = game.table, Phase.CALL if sketch.phase == Phase.LAY else sketch.phase
    if game.match.phase != phase or table.caller != NOBODY or table.stung:
        return False
    if sketch.seats[0].hand.size != ANY:
        return True
    return sketch.fits_holding(game) and (sketch.has_cards or sketch.fits_decision(game))


@entry
def _sample(game: Game, lineup: Lineup, harvest: Harvest, key: int, batch: int) -> int:
    """Weigh the options here, if the position is near enough. False after a fault."""
    sketch, built, sample = harvest.sketch, local(Game), local(Game)
    distance = sketch.distance(game)
    if distance > harvest.slack:
        return True
    as_it_is = not (distance or sketch.has_cards)
    for repeat in range(max(1, harvest.repeats)):
        future = derive(key, repeat)
        if not (as_it_is or rebuild(sketch, game, ~future, built)):
            continue
        harvest.found[distance] += repeat == 0
        if not harvest.repeats:
            break
        if as_it_is:
            copy(sample, game)
            sample.secrets.key, sample.secrets.coin_key = future, ~future
            seed_round(sample)
        else:
            guess_anew(built, harvest.rollouts.belief, future, sample)
        if not branch(sample, lineup, sample.match.legal, harvest.rollouts.branches):
            copy(game, sample)
            return False
        _record(harvest, sample, batch)
    return True


@kernel
def _set_events(game: Game, sketch: Sketch) -> bool:
    """Just before the deal, give the round the sketch's events, if the totals allow them."""
    match, held = game.match, 0
    for seat in range(match.setup.players):
        held |= sketch.seats[seat].held
        if sketch.seats[seat].held & ~deserved_events(match, seat):
            return False
    event = match.event if sketch.event == ANY else sketch.event
    if held >> event & 1:
        return False
    match.event = event
    match.event_deck &= ~(held | 1 << event)
    match.event_discards = ALL_EVENTS & ~(match.event_deck | held | 1 << event)
    for seat in range(match.setup.players):
        match.held[seat] = sketch.seats[seat].held
        game.seats[seat].holding.begin(match.events_of(seat), match.setup.white_counts)
    return True


@kernel
def _start(game: Game, lineup: Lineup, sketch: Sketch, key: int) -> None:
    """Start a match with anyone to begin, at the sketch's score if it has one."""
    match, scored = game.match, 0
    start_match(game, key, ~key)
    match.starter = derive(key, -1) % match.setup.players
    for seat in range(match.setup.players * sketch.has_score):
        match.totals[seat] = sketch.seats[seat].total
        scored |= match.totals[seat]
    if scored and match.setup.pepper:  # hand out an earlier round's event, as this score would
        match.phase = Phase.ROUND_OVER
        apply(game, lineup, PROCEED)


@kernel
def _watch(game: Game, lineup: Lineup, harvest: Harvest, key: int, batch: int) -> bool:
    """Play a match, or a round if the score is given. False after a fault or cancelling."""
    match, sketch, seats, moment = game.match, harvest.sketch, harvest.seats, 0
    _start(game, lineup, sketch, key)
    while match.phase != Phase.MATCH_OVER:
        if match.phase == Phase.ROUND_OVER and sketch.has_score:
            break
        if match.phase == Phase.DEAL and sketch.has_events:
            seats = harvest.seats * _set_events(game, sketch)
        if seats >> match.turn & 1 and _could_serve(sketch, game):
            moment += 1
            if not _sample(game, lineup, harvest, derive(~key, ~moment), batch):
                return False
        if not apply(game, lineup, decide(game, lineup)) or lineup.cancelled:
            return False
    return True


@entry
def harvest_deals(
    game: Game, lineup: Lineup, harvest: Harvest, seed: int, first: int, end: int
) -> int:
    """Look through deals `first` to `end` - 1, with the advised player in seat 0.

    Returns NOBODY, or the deal in which a fault or cancelling stopped it.
    """
    for deal in range(first, end):
        for part in range(_ROUNDS_AT_A_SCORE if harvest.sketch.has_score else 1):
            if not _watch(game, lineup, harvest, derive(derive(seed, deal), part), deal % BATCHES):
                return deal
    return NOBODY
