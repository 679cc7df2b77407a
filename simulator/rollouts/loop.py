"""The rollout loop: every option is played on from the same state, on the same chance.

Its caller brings the games (`guessed.py`, `described.py`, `played.py`), chooses the judge, and
adds up the outcomes (`tally.py`).
"""

from typing import Annotated

from simulator.cards import CARD_NUMBERS
from simulator.engine import best_rival_total, rivals_of
from simulator.moves import Ending, Phase
from simulator.native import Code, Row, Struct, copy, entry, kernel, local, members, struct
from simulator.play import Keeping, Lineup, apply, decide, keep_memories, play_round
from simulator.rollouts.judge import CERTAIN, Judge
from simulator.rounds import deserved_events
from simulator.state import NOBODY, Game, Match
from simulator.tally import WIN, win_share


class Close(Code):
    """How the round ended, as the seat that chose sees it."""

    BET_HOLDS = 0
    BET_FAILS = 1
    STOP_AHEAD = 2  # on this round's points
    STOP_NOT_AHEAD = 3
    RIVAL_STOPS = 4
    RIVAL_BET_HOLDS = 5
    RIVAL_BET_FAILS = 6
    EMPTY_DECK = 7
    MERMAIDS = 8
    RIVAL_MERMAIDS = 9


@struct
class Outcome(Struct):
    """What one option led to, for the seat that chose it. All but `win` need a finished round."""

    win: int  # out of CERTAIN
    close: int
    points: int  # scored in this round
    margin: int  # those less the best opponent's
    rival_points: int  # the best opponent's card points
    total: int  # after the round
    rival_total: int  # the best opponent's
    decided: bool  # the match ended with this round
    starts: bool  # the next round
    # With Extra Pepper: who gets the round's event, and who keeps one that they held.
    gets: bool
    rival_gets: bool
    keeps: bool
    rival_keeps: bool

    def note_round(self, game: Game, seat: int) -> None:
        match, table = game.match, game.table
        best_scored = self.rival_points = 0
        for other in rivals_of(match, seat):
            best_scored = max(best_scored, table.scored[other])
            self.rival_points = max(self.rival_points, game.seats[other].holding.points)
        self.points, self.margin = table.scored[seat], table.scored[seat] - best_scored
        self.total, self.rival_total = match.totals[seat], best_rival_total(match, seat)
        self.close, self.decided = (
            _close_of(game, seat, self.margin),
            match.phase == Phase.MATCH_OVER,
        )
        self.starts = match.starter == seat and not self.decided
        self.gets = self.rival_gets = self.keeps = self.rival_keeps = False
        if match.setup.pepper and not self.decided:
            self.gets, self.keeps = _events_due(match, seat)
            for other in rivals_of(match, seat):
                gets, keeps = _events_due(match, other)
                self.rival_gets |= gets
                self.rival_keeps |= keeps


@struct
class Rollouts(Struct):
    judge: Judge
    goes: int  # if not 0, the judge steps in after so many, counting this one; but not for a call
    outcomes: Annotated[Row[Outcome], CARD_NUMBERS]  # by option


@kernel
def _events_due(match: Match, seat: int) -> tuple[bool, bool]:
    deserved = deserved_events(match, seat)
    return deserved >> match.event & 1 != 0, deserved & match.held[seat] != 0


@kernel
def _close_of(game: Game, seat: int, margin: int) -> int:
    table, mine = game.table, game.table.caller == seat
    if table.ending == Ending.STOP:
        return Close.STOP_AHEAD + (margin <= 0) if mine else int(Close.RIVAL_STOPS)
    if table.ending == Ending.LAST_CHANCE:
        return (Close.BET_HOLDS if mine else Close.RIVAL_BET_HOLDS) + (not table.bet_won)
    if table.ending == Ending.MERMAIDS:
        return Close.MERMAIDS + (game.match.winners != 1 << seat)
    return int(Close.EMPTY_DECK)


@kernel
def _play_goes(game: Game, lineup: Lineup, last_go: int) -> None:
    """Play until a later go begins, or the round ends. A bet is always settled."""
    match, table = game.match, game.table
    while match.phase != Phase.ROUND_OVER and match.phase < Phase.MATCH_OVER:
        if table.goes > last_go and table.caller == NOBODY:
            break
        apply(game, lineup, decide(game, lineup))


@entry
def branch(game: Game, lineup: Lineup, options: int, rollouts: Rollouts) -> int:
    """Try each of `options`, a bit for each, with `lineup.seats` playing on.

    `game` is left alone, unless a strategy faults: then it becomes that game, and this is False.
    """
    seat, trial, remembered = game.match.turn, local(Game), lineup.coin_key
    for option in members(options):
        outcome = rollouts.outcomes[option]
        copy(trial, game)
        if lineup.observed_step:
            keep_memories(trial, lineup, Keeping.SET_ASIDE)
        apply(trial, lineup, option)
        if rollouts.goes and game.match.phase != Phase.CALL:
            _play_goes(trial, lineup, game.table.goes + rollouts.goes - 1)
        elif trial.match.phase != Phase.ROUND_OVER:
            play_round(trial, lineup)
        outcome.note_round(trial, seat)
        if trial.match.phase >= Phase.MATCH_OVER:
            outcome.win = win_share(trial, seat) * (CERTAIN // WIN)
        else:
            outcome.win = rollouts.judge.chance(trial, seat, lineup)
        if trial.match.phase == Phase.FAULT:
            copy(game, trial)
            return False
        if lineup.observed_step:
            keep_memories(trial, lineup, Keeping.RESUME)
            lineup.coin_key = remembered
    return True
