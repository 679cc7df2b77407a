"""Valuing a decision: every option is played on from the same state, on the same chance."""

from typing import Annotated

from simulator.cards import CARD_NUMBERS, NO_CARD, UNIT
from simulator.chance import derive
from simulator.engine import best_rival_total, rivals_of
from simulator.inference.opponents import unseat_styles
from simulator.moves import PROCEED, Ending, Phase
from simulator.native import POINTER, Row, Struct, copy, entry, kernel, local, members, struct
from simulator.play import Keeping, Lineup, apply, decide, keep_memories, play_round
from simulator.rollouts import endings as cases
from simulator.rollouts.equity import Equity
from simulator.rollouts.judge import CERTAIN, Judge
from simulator.rollouts.luck import round_with_luck
from simulator.state import NOBODY, Game, Match
from simulator.tally import WIN, win_share


@struct
class Outcome(Struct):
    """What one option led to, for the seat that chose it."""

    win: int  # out of CERTAIN
    points: int  # scored in this round
    margin: int  # those less the best opponent's
    rival_points: int  # the best opponent's card points when the round ended
    bet: bool  # this seat's LAST CHANCE was played out to a score
    bet_won: bool
    decided: bool  # the match ended with this round
    total: int  # after the round
    rival_total: int  # the best opponent's
    case: int  # see cases.py; only if `Branches.explains`


@struct
class Branches(Struct):
    """How options are played on, and what they led to. All zeros plays the match out plainly."""

    use_equity: bool  # `equity` judges the match when the round is over
    equity: Annotated[Equity, POINTER]
    use_judge: bool  # `judge` does
    judge: Judge
    goes: int  # if not 0, `judge` steps in after so many goes, counting this one
    luck_outcomes: int  # if not 0, later rounds' luck is taken out, as `judge` measures it
    stand_ins: bool  # whether `lineup.seats` play this round only, and `strategies` the rest
    explains: bool
    follows_kept: bool  # a discard's case is also about the card just `kept`
    kept: int
    round_only: bool  # a match that goes on is left in `reached`, for the caller to judge
    reached: Match
    outcomes: Annotated[Row[Outcome], CARD_NUMBERS]  # by option


@kernel
def _note_round(outcome: Outcome, game: Game, seat: int) -> None:
    table = game.table
    best_scored = outcome.rival_points = 0
    for other in rivals_of(game.match, seat):
        best_scored = max(best_scored, table.scored[other])
        outcome.rival_points = max(outcome.rival_points, game.seats[other].holding.points)
    outcome.points, outcome.margin = table.scored[seat], table.scored[seat] - best_scored
    outcome.bet = table.ending == Ending.LAST_CHANCE and table.caller == seat
    outcome.bet_won = outcome.bet & table.bet_won
    outcome.decided = game.match.phase == Phase.MATCH_OVER
    outcome.total, outcome.rival_total = game.match.totals[seat], best_rival_total(game.match, seat)


@kernel
def _is_in_round(game: Game) -> bool:
    return game.match.phase != Phase.ROUND_OVER and game.match.phase < Phase.MATCH_OVER


@kernel
def _play_goes(game: Game, lineup: Lineup, last_go: int) -> None:
    """Play until a later go begins, or the round ends. A bet is always settled."""
    while _is_in_round(game) and (game.table.goes <= last_go or game.table.caller != NOBODY):
        apply(game, lineup, decide(game, lineup))


@entry
def _follow_card(game: Game, lineup: Lineup, option: int, branches: Branches) -> int:
    """Play an option that gets or leaves a card, and the rest of the round. Returns its case."""
    match, piles, seat = game.match, game.table.piles, game.match.turn
    card, holding = cases.card_gained(game, option), game.seats[seat].holding
    before = cases.family_points(holding.kinds + UNIT[card], card)
    if branches.follows_kept:
        card, before = branches.kept, cases.family_points(holding.kinds, branches.kept)
    side, discard, case = 0, NOBODY, 0
    while _is_in_round(game):
        if match.turn != seat:
            taken = match.phase == Phase.TAKE and option == side and piles[side].top == discard
            case = cases.DISCARD_TAKEN * taken
            apply(game, lineup, option)
            break
        left, right = piles[0].height, piles[1].height
        apply(game, lineup, option)
        if piles[0].height > left or piles[1].height > right:
            side = int(piles[1].height > right)
            discard = piles[side].top
        option = decide(game, lineup) if _is_in_round(game) else PROCEED
    if _is_in_round(game):
        play_round(game, lineup)
    joined = card != NO_CARD and cases.family_points(holding.kinds, card) > before
    return case | cases.JOINED * joined


@entry
def _play_on(game: Game, lineup: Lineup, branches: Branches, seat: int) -> int:
    """Finish the match, dealing each round by who starts it and how many they have started.

    Options often leave different players to start. Dealt by round number, those would swap their
    luck for the rest of the match, which makes the gap between the options far noisier.
    """
    match, secrets, started, luck = game.match, game.secrets, 0, 0  # `started`: 15 bits a seat
    seated = local(Lineup)
    for other in range(match.setup.players * branches.stand_ins):
        seated.seats[other].policy = lineup.seats[other].policy
    unseat_styles(lineup, match.setup.players * branches.stand_ins)
    while match.phase == Phase.ROUND_OVER and not lineup.cancelled:
        apply(game, lineup, PROCEED)
        if match.phase == Phase.EVENT and not apply(game, lineup, decide(game, lineup)):
            break
        started += 1 << 15 * match.starter
        key = derive(secrets.key, ~(started & 0x7FFF << 15 * match.starter))
        secrets.shuffle.state, secrets.steals.state = derive(key, 0), derive(key, 1)
        if branches.luck_outcomes:
            luck += round_with_luck(game, lineup, branches.judge, seat, branches.luck_outcomes)
        else:
            play_round(game, lineup)
    for other in range(match.setup.players * branches.stand_ins):
        lineup.seats[other].policy = seated.seats[other].policy
    return win_share(game, seat) * (CERTAIN // WIN) - luck


@entry
def branch(game: Game, lineup: Lineup, options: int, branches: Branches) -> int:
    """Try each of `options`, a bit for each, with `lineup.seats` playing on.

    `game` is left alone, unless a strategy faults: then it becomes that game, and this is False.
    """
    seat, trial, remembered = game.match.turn, local(Game), lineup.coin_key
    for option in members(options):
        outcome, case = branches.outcomes[option], NOBODY
        copy(trial, game)
        if lineup.observed_step:
            keep_memories(trial, lineup, Keeping.SET_ASIDE)
        if branches.explains and cases.is_about_cards(game):
            case = _follow_card(trial, lineup, option, branches)
        else:
            apply(trial, lineup, option)
            if branches.goes and game.match.phase != Phase.CALL:
                _play_goes(trial, lineup, game.table.goes + branches.goes - 1)
            elif trial.match.phase != Phase.ROUND_OVER:
                play_round(trial, lineup)
        _note_round(outcome, trial, seat)
        outcome.case = cases.close_of(trial, seat, outcome.margin) if case == NOBODY else case
        if branches.round_only and trial.match.phase == Phase.ROUND_OVER:
            copy(branches.reached, trial.match)
        elif branches.use_equity and trial.match.phase == Phase.ROUND_OVER:
            outcome.win = int(CERTAIN * branches.equity.chance(trial.match, seat) + 0.5)
        elif branches.use_judge and trial.match.phase < Phase.MATCH_OVER:
            outcome.win = branches.judge.chance(trial, seat)
        else:
            outcome.win = _play_on(trial, lineup, branches, seat)
        if trial.match.phase == Phase.FAULT:
            copy(game, trial)
            return False
        if lineup.observed_step:
            keep_memories(trial, lineup, Keeping.RESUME)
            lineup.coin_key = remembered
    return True
