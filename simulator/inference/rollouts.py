"""Valuing a decision: every option is played on from the same state, on the same chance."""

from typing import Annotated

from simulator.cards import CARD_NUMBERS
from simulator.chance import derive
from simulator.engine import rivals_of
from simulator.inference.equity import Equity
from simulator.moves import PROCEED, Ending, Phase
from simulator.native import POINTER, Row, Struct, copy, entry, kernel, local, members, struct
from simulator.play import Keeping, Lineup, apply, decide, keep_memories, play_round
from simulator.state import Game
from simulator.tally import WIN, win_share

CERTAIN = 1000 * WIN
"""A sure win of the match, in the units of `Outcome.win`."""


@struct
class Outcome(Struct):
    """What one option led to, for the seat that chose it."""

    win: int
    points: int  # scored in this round
    margin: int  # those less the best opponent's
    rival_points: int  # the best opponent's card points when the round ended
    bet: bool  # this seat's LAST CHANCE was played out to a score
    bet_won: bool
    decided: bool  # the match ended with this round


@struct
class Branches(Struct):
    """The match is played out, unless `use_equity` has it judged when the round is over."""

    use_equity: bool
    equity: Annotated[Equity, POINTER]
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


@kernel
def _play_on(game: Game, lineup: Lineup) -> int:
    """Finish the match, dealing each round by who starts it and how many they have started.

    Options often leave different players to start. Dealt by round number, those would swap their
    luck for the rest of the match, which makes the gap between the options far noisier.
    """
    match, secrets, started = game.match, game.secrets, 0  # 15 bits for each seat
    while match.phase == Phase.ROUND_OVER and not lineup.cancelled:
        apply(game, lineup, PROCEED)
        if match.phase == Phase.EVENT and not apply(game, lineup, decide(game, lineup)):
            break
        started += 1 << 15 * match.starter
        key = derive(secrets.key, ~(started & 0x7FFF << 15 * match.starter))
        secrets.shuffle.state, secrets.steals.state = derive(key, 0), derive(key, 1)
        play_round(game, lineup)
    return match.phase


@entry
def branch(game: Game, lineup: Lineup, options: int, branches: Branches) -> int:
    """Try each of `options`, a bit for each, with `lineup.seats` playing on.

    `game` is left alone, unless a strategy faults: then it becomes that game, and this is False.
    """
    seat, trial, remembered = game.match.turn, local(Game), lineup.coin_key
    for option in members(options):
        outcome = branches.outcomes[option]
        copy(trial, game)
        if lineup.observed_step:
            keep_memories(trial, lineup, Keeping.SET_ASIDE)
        apply(trial, lineup, option)
        if trial.match.phase != Phase.ROUND_OVER:
            play_round(trial, lineup)
        _note_round(outcome, trial, seat)
        if branches.use_equity and trial.match.phase == Phase.ROUND_OVER:
            outcome.win = int(CERTAIN * branches.equity.chance(trial.match, seat) + 0.5)
        elif _play_on(trial, lineup) == Phase.FAULT:
            copy(game, trial)
            return False
        else:
            outcome.win = win_share(trial, seat) * (CERTAIN // WIN)
        if lineup.observed_step:
            keep_memories(trial, lineup, Keeping.RESUME)
            lineup.coin_key = remembered
    return True
