"""Training a network by self-play.

At a decision, the network's choice and one challenger are both played to the end of the round on
the same chance, and judged by match equity. The difference of their scores is moved towards the
difference of their results. Close decisions are studied most, since only there can it change
anything. The equity table learns alongside, from each round's effect on it.
"""

import math
from typing import Annotated

from simulator.chance import Stream
from simulator.engine import step
from simulator.moves import DECISIONS, Phase
from simulator.native import (
    POINTER,
    Row,
    Struct,
    copy,
    entry,
    kernel,
    lanes,
    local,
    lowest_bit,
    struct,
)
from simulator.play import Lineup, decide, seat_match, view_of
from simulator.rollouts.equity import Equity
from simulator.rollouts.judge import CERTAIN
from simulator.rollouts.loop import Rollouts, branch
from simulator.state import Game, Match
from simulator.view import View, knowledge_of
from strategies.expert.features import CELLS, head_of
from strategies.expert.network import SCORE_PER_WIN, Network, Scores, score_options
from strategies.expert.options import describe_option
from strategies.expert.position import describe_position
from strategies.features import cell

_MOST_MARKS = 64
_CLOSE = 0.15  # a challenger this far behind in score is studied half as often as an equal one
_DISCARDS_STUDIED = 0.3  # they are nearly all close, and matter least
_EXPLORATION = 0.04
_MOST_BOOST = 30.0
_HEAD_RATE = 0.05
_EQUITY_RATE = 200.0


@struct
class Trainer(Struct):
    network: Annotated[Network, POINTER]
    rate: float
    partners: int  # a bit for each of the line-up that is a sparring partner, not the network
    lessons: int
    stream: Stream
    equity: Annotated[Equity, POINTER]
    rollouts: Rollouts  # judged by that
    uses: Annotated[Row[int], CELLS]


@struct
class _Marks(Struct):
    count: int
    cells: Annotated[Row[int], _MOST_MARKS]

    def mark(self, feature: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> None:
        self.cells[self.count] = cell(feature, a, b, c, d)
        self.count += 1

    def total(self, network: Network) -> lanes.Lanes:
        total = lanes.spread(0.0)
        for at in range(self.count):
            total += lanes.load(network.rows[self.cells[at]])
        return total


@kernel
def _move(row: Row[float], direction: lanes.Lanes, distance: float) -> None:
    lanes.store(row, lanes.load(row) + direction * lanes.spread(distance))


@kernel
def _move_rows(trainer: Trainer, marks: _Marks, direction: lanes.Lanes) -> None:
    """Rarely marked cells take longer steps, so that they are learnt in the same time."""
    for at in range(marks.count):
        marked = marks.cells[at]
        trainer.uses[marked] += 1
        boost = min(_MOST_BOOST, math.sqrt(trainer.lessons / trainer.uses[marked]))
        _move(trainer.network.rows[marked], direction, trainer.rate * boost)


@kernel
def _learn(trainer: Trainer, view: View, chosen: int, challenger: int, error: float) -> None:
    """One step of gradient descent that widens the gap between two options' scores by `error`."""
    network, position, option_marks = trainer.network, local(_Marks), local(_Marks)
    phase = knowledge_of(view).phase
    trainer.lessons += 1
    position.count = 0
    rival = describe_position(view, position, phase)
    shared, shared_direction = position.total(network), lanes.spread(0.0)
    for option, pull in ((chosen, error), (challenger, -error)):
        option_marks.count = 0
        describe_option(view, option_marks, phase, option, rival)
        hidden, head = shared + option_marks.total(network), network.heads[head_of(phase, option)]
        direction = lanes.where_positive(hidden, lanes.load(head)) * lanes.spread(pull)
        _move(head, lanes.where_positive(hidden, hidden), _HEAD_RATE * trainer.rate * pull)
        _move_rows(trainer, option_marks, direction)
        shared_direction += direction
    _move_rows(trainer, position, shared_direction)


@kernel
def _study(trainer: Trainer, game: Game, lineup: Lineup) -> int:
    """Perhaps learn from a decision. Returns the action to go on with."""
    view, scores, stream = view_of(game, local(View)), local(Scores), trainer.stream
    score_options(trainer.network, view, scores)
    chosen = lowest_bit(game.match.legal)
    for option in view.options:
        if scores.of[option] > scores.of[chosen]:
            chosen = option
    challenger, interest = chosen, 0.0
    for option in view.options:
        weight = (option != chosen) / (1 + ((scores.of[chosen] - scores.of[option]) / _CLOSE) ** 2)
        interest += weight
        if stream.fraction() * interest < weight:
            challenger = option
    if game.match.phase == Phase.DISCARD:
        interest *= _DISCARDS_STUDIED
    if stream.fraction() >= interest:
        return chosen
    branch(game, lineup, 1 << chosen | 1 << challenger, trainer.rollouts)
    outcomes = trainer.rollouts.outcomes
    gap = (outcomes[chosen].win - outcomes[challenger].win) * SCORE_PER_WIN / CERTAIN
    _learn(trainer, view, chosen, challenger, gap - scores.of[chosen] + scores.of[challenger])
    return challenger if stream.fraction() < _EXPLORATION else chosen


@entry
def train(trainer: Trainer, game: Game, lineup: Lineup, seed: int, first: int, end: int) -> int:
    """Learn from one match on each of these deals."""
    match, before = game.match, local(Match)
    for deal in range(first, end):
        seat_match(game, lineup, seed, deal * match.setup.players)
        while match.phase != Phase.MATCH_OVER:
            if match.phase == Phase.DEAL:
                copy(before, match)
            open_choice = match.phase < DECISIONS and match.legal & match.legal - 1
            learning = not trainer.partners >> lineup.seats[match.turn].strategy & 1
            action = (
                _study(trainer, game, lineup) if open_choice and learning else decide(game, lineup)
            )
            step(game, action)
            scored = match.phase == Phase.ROUND_OVER or match.phase == Phase.MATCH_OVER
            if scored and not trainer.partners:
                trainer.equity.learn(before, game, _EQUITY_RATE * trainer.rate)
    return 0
