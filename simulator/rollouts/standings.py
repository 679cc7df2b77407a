"""The chance to win from the standings between two rounds, and the sums from which it is fitted.

It is a multinomial logit. A seat's score adds weights from three tables, each interpolated between
knots in the points needed. Only + - * / are used, so that every machine counts the same.
"""

from typing import Annotated

from simulator.chance import derive
from simulator.engine import best_rival_total
from simulator.events import EVENTS
from simulator.moves import Phase
from simulator.native import Row, Single, Struct, copy, entry, kernel, local, members, struct
from simulator.play import Lineup, play_round, seat_match
from simulator.rollouts.judge import CERTAIN, Judge, judge_by
from simulator.rounds import deserved_events
from simulator.rules import MAX_PLAYERS, MAX_TARGET
from simulator.state import NOBODY, Game, Match
from simulator.tally import BATCHES, WIN, win_share

MOST_KNOTS = 20
# The tables lie end to end. The first two are also by the fewest points that anyone needs.
BY_TURN = 0  # by how many seats start before it
BY_EVENT = BY_TURN + MAX_PLAYERS * MOST_KNOTS  # by each event that it may hold
BY_NEEDS = BY_EVENT + EVENTS * MOST_KNOTS  # by strategy, its needs, and the fewest of another
WEIGHTS = BY_NEEDS + 600
UNIT = 2**20
"""One, in the sums."""
_MOST_TERMS = 10 * MAX_PLAYERS


@struct
class WinTable(Struct):
    knots: int
    places: Annotated[Row[Single], MAX_TARGET + 1]  # among the knots, by the points needed
    weights: Annotated[Row[Single], WEIGHTS]


@struct
class Forecast(Struct):
    """The terms of every seat's score, and the chances that they give."""

    terms: int
    seats: Annotated[Row[int], _MOST_TERMS]
    indices: Annotated[Row[int], _MOST_TERMS]
    amounts: Annotated[Row[float], _MOST_TERMS]
    chances: Annotated[Row[float], MAX_PLAYERS]

    def read(self, match: Match, lineup: Lineup, model: WinTable) -> None:
        self.terms, players, target, total = 0, match.setup.players, match.setup.target, 0.0
        for seat in range(players):
            mine = model.places[target - match.totals[seat]]
            theirs = model.places[target - best_rival_total(match, seat)]
            fewest, wait = min(mine, theirs), (seat - match.starter) % players
            score = self.add(model, seat, BY_TURN + wait * MOST_KNOTS, fewest, 1.0)
            strategy = lineup.seats[seat].strategy
            if players > 2 or strategy == 0:  # with two, one table says it all
                row = BY_NEEDS + (strategy * model.knots + int(mine)) * model.knots
                score += self.add(model, seat, row, theirs, 1 + int(mine) - mine)
                score += self.add(model, seat, row + model.knots, theirs, mine - int(mine))
            if match.setup.pepper:
                for event in members(match.events_of(seat) & deserved_events(match, seat)):
                    score += self.add(model, seat, BY_EVENT + event * MOST_KNOTS, fewest, 1.0)
            self.chances[seat] = _exp(score)
            total += self.chances[seat]
        for seat in range(players):
            self.chances[seat] /= total

    def add(self, model: WinTable, seat: int, row: int, place: float, amount: float) -> float:
        """Share `amount` between two knots of a row, and return what that adds to the score."""
        at, index, upper = self.terms, row + int(place), amount * (place - int(place))
        self.terms += 2
        self.seats[at] = self.seats[at + 1] = seat
        self.indices[at], self.indices[at + 1] = index, index + 1
        self.amounts[at], self.amounts[at + 1] = amount - upper, upper
        return (amount - upper) * model.weights[index] + upper * model.weights[index + 1]

    def slope(self, seat: int, term: int) -> float:
        """How a seat's chance grows with the weight of a term."""
        other = self.seats[term]
        return self.chances[seat] * ((other == seat) - self.chances[other]) * self.amounts[term]


@kernel
def _exp(score: float) -> float:
    """Near enough, since the weights are fitted to this very curve."""
    small = score / 32
    power = 1 + small * (1 + small / 2)
    for _ in range(5):
        power *= power
    return power


@struct
class Scores(Struct):
    """How a model fares. If it is right, a round changes no chance on average.

    That is far less noisy than asking who won in the end.
    """

    model: WinTable
    standings: int
    unfinished: int
    changes: Annotated[Row[Row[int]], BATCHES, WEIGHTS]  # in the chances, by each term before
    slopes: Annotated[Row[Row[int]], WEIGHTS, WEIGHTS]  # how they fall as each weight grows
    last: Forecast  # of the match that is being played
    judged: Forecast  # where the latest rollout ended

    def add(self, game: Game, lineup: Lineup, batch: int) -> None:
        """Count a round that has just ended."""
        last, now = self.last, local(Forecast)
        if game.match.phase == Phase.ROUND_OVER:
            self.standings += 1
            now.read(game.match, lineup, self.model)
        else:
            self.unfinished += not game.match.winners
            now.terms = 0
            for seat in range(game.match.setup.players):
                now.chances[seat] = win_share(game, seat) / WIN
        for term in range(last.terms):
            seat, index, amount = last.seats[term], last.indices[term], UNIT * last.amounts[term]
            self.changes[batch][index] += int(amount * (now.chances[seat] - last.chances[seat]))
            for other in range(last.terms):
                self.slopes[index][last.indices[other]] += int(amount * last.slope(seat, other))
            for other in range(now.terms):
                self.slopes[index][now.indices[other]] -= int(amount * now.slope(seat, other))
        copy(last, now)


@entry
def _by_table(scores: Scores, game: Game, seat: int, lineup: Lineup) -> int:
    scores.judged.read(game.match, lineup, scores.model)
    return int(CERTAIN * scores.judged.chances[seat] + 0.5)


def table_judge(scores: Scores) -> Judge:
    """It judges only between rounds."""
    return judge_by(_by_table, scores)


@kernel
def one_match_of(deal: int, game: Game, seed: int) -> int:
    """The number of the match that stands for a deal, whose rotations are much alike."""
    players = game.match.setup.players
    return deal * players + derive(seed, ~deal) % players


@entry
def score_matches(
    game: Game, lineup: Lineup, scores: Scores, seed: int, first: int, end: int
) -> int:
    """Play deals `first` to `end` - 1, and count their rounds in `scores`.

    Returns NOBODY, or the number of the match in which a fault or cancelling stopped it.
    """
    for deal in range(first, end):
        number = one_match_of(deal, game, seed)
        seat_match(game, lineup, seed, number)
        while game.match.phase != Phase.MATCH_OVER:
            if play_round(game, lineup) == Phase.FAULT or lineup.cancelled:
                return number
            scores.add(game, lineup, deal % BATCHES)
    return NOBODY
