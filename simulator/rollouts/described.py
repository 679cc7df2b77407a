"""Weighing the options of a described position, over the ways in which it arises.

A real position that fits the description exactly is used as it is, so its hidden cards are a true
sample. Otherwise it is rebuilt to fit, and the hidden cards are guessed.
"""

from typing import Annotated

from simulator.cards import CARD_NUMBERS
from simulator.chance import derive
from simulator.engine import best_rival_total
from simulator.inference.belief import Beliefs, about_all
from simulator.inference.opponents import GROUPS, seat_styles, unseat_styles
from simulator.measurements.declarations import Cell
from simulator.moves import Call, Phase
from simulator.native import POINTER, Code, Row, Struct, copy, entry, kernel, local, members, struct
from simulator.play import Lineup, Policy, apply
from simulator.positions.description import Sketch
from simulator.positions.reaching import Model, Models, Score, draw_score, find_models
from simulator.positions.rebuild import Posed, rebuild
from simulator.rollouts.guessed import Rollouts, guess_by_seat
from simulator.rollouts.loop import branch
from simulator.rounds import seed_round
from simulator.rules import MAX_PLAYERS, MAX_TARGET
from simulator.state import NOBODY, Game
from simulator.tally import BATCHES, CARDS_BINS

SAMPLES_PER_MODEL = 4  # of those wanted; finding one costs far more than playing on from it
MAX_DISTANCE = 63
CLEAR_LEAD, NEAR_THE_END = 8, 10


class Standing(Code):
    """The match score, in the cases that call for different calls. The first that applies."""

    STOP_ENDS_IT = 0
    RIVAL_IS_NEAR = 1
    AHEAD = 2
    LEVEL = 3
    BEHIND = 4


STANDINGS = len(Standing)


@struct
class Sources(Struct):
    """Where the samples came from."""

    rounds: int  # played to find them
    models: int  # the real positions that were used
    rebuilt: int  # of the samples
    distances: Annotated[Row[int], MAX_DISTANCE + 1]  # samples, by that of their model
    totals: Annotated[Row[int], MAX_PLAYERS]  # added up over the samples
    leads: Annotated[Row[int], 2 * MAX_TARGET]  # samples, by the lead in the match plus MAX_TARGET


@struct
class Against(Struct):
    """The samples in which unknown opponents had one group of styles."""

    samples: int
    bets: int  # of a LAST CHANCE called now
    bets_won: int
    win: Annotated[Row[int], CARD_NUMBERS]  # by option


@struct
class Harvest(Struct):
    sketch: Sketch
    rollouts: Rollouts
    sources: Sources
    stand_in: Annotated[Policy, POINTER]  # a quick player, for what led up to the position
    replaced: int  # a bit for each seat that it plays
    latest: Posed
    example: Posed  # the latest that became a sample
    beliefs: Beliefs  # about the latest sample's opponents
    by_style: Annotated[Row[Row[Against]], BATCHES, GROUPS]
    # For a call: by `Standing`, and then by the most cards that an opponent has.
    cases: Annotated[Row[Row[Cell]], BATCHES, STANDINGS + CARDS_BINS]


@kernel
def _standing(game: Game) -> int:
    match = game.match
    mine, rival = match.totals[0], best_rival_total(match, 0)
    if mine + game.seats[0].holding.points >= match.setup.target:
        return int(Standing.STOP_ENDS_IT)
    if rival + NEAR_THE_END >= match.setup.target:
        return int(Standing.RIVAL_IS_NEAR)
    return Standing.LEVEL - (mine - rival >= CLEAR_LEAD) + (rival - mine >= CLEAR_LEAD)


@kernel
def _note_sample(harvest: Harvest, game: Game, distance: int, batch: int) -> None:
    match, sources, branches = game.match, harvest.sources, harvest.rollouts.branches
    harvest.rollouts.note_rivals(batch, game)
    copy(harvest.example, harvest.latest)
    sources.distances[min(distance, MAX_DISTANCE)] += 1
    sources.leads[match.totals[0] - best_rival_total(match, 0) + MAX_TARGET] += 1
    for seat in range(match.setup.players):
        sources.totals[seat] += match.totals[seat]
    if match.phase == Phase.CALL:
        cards = min(game.table.most_rival_cards(0), CARDS_BINS - 1)
        harvest.cases[batch][_standing(game)].add(branches)
        harvest.cases[batch][STANDINGS + cards].add(branches)


@kernel
def _is_as_described(sketch: Sketch, model: Model) -> bool:
    if model.distance or sketch.has_cards or model.game.match.phase != sketch.phase:
        return False
    return model.game.match.legal == sketch.options


@entry
def _make_sample(harvest: Harvest, model: Model, key: int, sample: Game) -> int:
    """Make `sample` a whole game in the described position. False if no way is found."""
    sketch, posed = harvest.sketch, harvest.latest
    if _is_as_described(sketch, model):
        copy(posed.game, model.game)
        for option in members(sketch.options):
            posed.actions[option] = option
        copy(sample, model.game)
        sample.secrets.key, sample.secrets.coin_key = key, ~key
        seed_round(sample)
        return True
    if not rebuild(sketch, model.game, ~key, posed):
        return False
    guess_by_seat(posed.game, harvest.beliefs, key, sample)
    for seat in range(sample.match.setup.players):
        if sample.seats[seat].holding.has_winning_mermaids:
            return False
    harvest.sources.rebuilt += 1
    return True


@entry
def _play_options(
    game: Game, lineup: Lineup, harvest: Harvest, sample: Game, batch: int, against: Against
) -> int:
    """False after a fault, which is then in `game`."""
    sketch, branches = harvest.sketch, harvest.rollouts.branches
    branches.explains, branches.follows_kept = True, sketch.with_discard
    for option in members(sketch.options):
        action = harvest.latest.actions[option]
        copy(game, sample)
        if sketch.with_discard:
            apply(game, lineup, action)
            branches.kept, action = action, option & 1
        if not branch(game, lineup, 1 << action, branches):
            return False
        harvest.rollouts.add(batch, option, branches.outcomes[action])
        against.win[option] += branches.outcomes[action].win
    against.samples += 1
    if sketch.phase == Phase.CALL and sketch.options >> Call.LAST_CHANCE & 1:
        against.bets += branches.outcomes[Call.LAST_CHANCE].bet
        against.bets_won += branches.outcomes[Call.LAST_CHANCE].bet_won
    return True


@entry
def harvest_deals(
    game: Game, lineup: Lineup, harvest: Harvest, seed: int, first: int, end: int
) -> int:
    """Sample deals `first` to `end` - 1. Each is a match score and a few positions at it.

    Returns NOBODY, or the deal in which a fault or cancelling stopped it.
    """
    sketch, score, models, sample = harvest.sketch, local(Score), local(Models), local(Game)
    opponents, beliefs = harvest.rollouts.opponents, harvest.beliefs
    about_all(harvest.rollouts.belief, beliefs)
    for deal in range(first, end):
        # Within a batch, each score is tried from every seat in turn. The first seat is drawn by
        # lot, or a sample that ends before the last would favour the stronger strategy's totals.
        key, batch, players = derive(seed, deal), deal % BATCHES, game.match.setup.players
        tried = deal // BATCHES % players
        score_key = derive(~seed, deal - tried * BATCHES)
        turn = (tried + (derive(score_key, -1) & 0xFFFFFFFF)) % players
        unseat_styles(lineup, players)
        for seat in members(harvest.replaced):
            lineup.seats[seat].policy = harvest.stand_in
        if not draw_score(game, lineup, sketch, score_key, turn, score):
            if game.match.phase == Phase.FAULT or lineup.cancelled:
                return deal
            continue
        if not find_models(game, lineup, opponents, sketch, score, key, models):
            return deal
        unseat_styles(lineup, players)
        harvest.sources.rounds += models.rounds
        harvest.sources.models += models.usable
        for number in range(SAMPLES_PER_MODEL * models.wanted * (models.size > 0)):
            model = models.nth(number % models.usable)
            group = seat_styles(opponents, lineup, players, model.game.secrets.key, True, beliefs)
            against = harvest.by_style[batch][max(0, group)]
            if _make_sample(harvest, model, derive(~key, number), sample):
                if not _play_options(game, lineup, harvest, sample, batch, against):
                    return deal
                _note_sample(harvest, sample, model.distance, batch)
    return NOBODY
