"""Match equity: each seat's chance to win from the totals between two rounds, and learning it."""

from typing import Annotated

import numpy as np

from simulator.chance import Stream, derive
from simulator.events import EVENTS, NO_EVENT
from simulator.moves import Phase
from simulator.native import Row, Single, Struct, copy, entry, kernel, local, members, struct
from simulator.play import Lineup, play_round, seat_match
from simulator.rollouts.judge import CERTAIN, Judge, judge_by
from simulator.rounds import deserved_events
from simulator.rules import MAX_PLAYERS
from simulator.state import Game, Match
from simulator.tally import WIN, win_share

MOST_NEEDED = 40


@struct
class Equity(Struct):
    """A seat's chance is its share of the seats' strengths, each a product of three factors."""

    # By the points that a seat needs, and the fewest that any other does.
    standing: Annotated[Row[Row[Single]], MOST_NEEDED + 1, MOST_NEEDED + 1]
    # By how many seats start before it, and the fewest points that anyone needs.
    turn: Annotated[Row[Row[Single]], MAX_PLAYERS, MOST_NEEDED + 1]
    # By the event that it is about to hold, and the same.
    holding: Annotated[Row[Row[Single]], EVENTS + 1, MOST_NEEDED + 1]

    def needs(self, match: Match, seat: int) -> tuple[int, int]:
        """The points that a seat needs and the fewest that another does, scaled to fit."""
        setup = match.setup
        best_other, worst = 0, match.totals[seat]
        for other in range(setup.players):
            best_other = max(best_other, (other != seat) * match.totals[other])
            worst = min(worst, match.totals[other])
        scale = max(MOST_NEEDED, setup.target - worst)
        mine, theirs = setup.target - match.totals[seat], setup.target - best_other
        return -(-mine * MOST_NEEDED // scale), -(-theirs * MOST_NEEDED // scale)

    def wait(self, match: Match, seat: int) -> int:
        return (seat - match.starter) % match.setup.players

    def event_due(self, match: Match, seat: int, fewest: int) -> int:
        """What a seat will hold once the finished round's event is handed out: of two, the best."""
        best = NO_EVENT
        if match.setup.pepper and match.phase == Phase.ROUND_OVER:
            for event in members(match.events_of(seat) & deserved_events(match, seat)):
                if best == NO_EVENT or self.holding[event][fewest] > self.holding[best][fewest]:
                    best = event
        return best

    def strength(self, match: Match, seat: int) -> float:
        mine, theirs = self.needs(match, seat)
        fewest = min(mine, theirs)
        return (
            self.standing[mine][theirs]
            * self.turn[self.wait(match, seat)][fewest]
            * self.holding[self.event_due(match, seat, fewest)][fewest]
        )

    def chance(self, match: Match, seat: int) -> float:
        """A seat's chance to win a match that is not over."""
        mine, everyone = 0.0, 0.0
        for other in range(match.setup.players):
            strength = self.strength(match, other)
            mine += (other == seat) * strength
            everyone += strength
        return mine / everyone

    def learn(self, before: Match, game: Game, rate: float) -> None:
        """Move the chances `before` a round towards those after it.

        The more positions share a factor, the smaller its steps.
        """
        over = game.match.phase == Phase.MATCH_OVER
        for seat in range(before.setup.players):
            now = win_share(game, seat) / WIN if over else self.chance(game.match, seat)
            growth = rate * (now - self.chance(before, seat))
            mine, theirs = self.needs(before, seat)
            fewest = min(mine, theirs)
            self.standing[mine][theirs] *= (2 + growth) / (2 - growth)
            self.turn[self.wait(before, seat)][fewest] *= (20 + growth) / (20 - growth)
            event = self.event_due(before, seat, fewest)
            if event != NO_EVENT:
                self.holding[event][fewest] *= (4 + growth) / (4 - growth)


@entry
def _by_equity(equity: Equity, game: Game, seat: int, _: Lineup) -> int:
    return int(CERTAIN * equity.chance(game.match, seat) + 0.5)


def equity_judge(equity: Equity) -> Judge:
    """It judges only between rounds."""
    return judge_by(_by_equity, equity)


def first_guess() -> Equity:
    """A lead counts for more, the nearer the match is to its end. Nothing else counts."""
    equity = Equity()
    mine, theirs = np.indices((MOST_NEEDED + 1,) * 2)
    lead = (theirs - mine) / np.sqrt(np.minimum(mine, theirs) + 6)
    np.ctypeslib.as_array(equity.standing)[:] = 2 ** (lead / 2.5)
    np.ctypeslib.as_array(equity.turn)[:] = np.ctypeslib.as_array(equity.holding)[:] = 1
    return equity


@struct
class Fit(Struct):
    equity: Equity
    rate: float


@kernel
def _skip_to_any_score(game: Game) -> None:
    """As if a first round had left any totals, so that rare scores are learnt too."""
    match, stream = game.match, local(Stream)
    stream.state = derive(game.secrets.key, -1)
    for seat in range(match.setup.players):
        match.totals[seat] = stream.below(match.setup.target)
    match.phase = Phase.ROUND_OVER


@entry
def fit_deals(fit: Fit, game: Game, lineup: Lineup, seed: int, first: int, end: int) -> int:
    """Learn from one match on each of these deals. Every third starts at a random score."""
    before = local(Match)
    for deal in range(first, end):
        seat_match(game, lineup, seed, deal * game.match.setup.players)
        if deal % 3 == 0:
            _skip_to_any_score(game)
        while game.match.phase < Phase.MATCH_OVER:
            copy(before, game.match)
            play_round(game, lineup)
            fit.equity.learn(before, game, fit.rate)
    return 0
