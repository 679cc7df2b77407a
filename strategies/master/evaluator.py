"""The one evaluator: who is winning, and how good each option is.

It has two networks. One sees what a seat sees, and plays. The other sees every hand, and judges
games whose cards are known or guessed: in training, at the end of a play-out, and for luck.
"""

import math
from typing import Annotated

from simulator.cards import CARD_NUMBERS
from simulator.engine import best_rival_total
from simulator.moves import Call, Phase
from simulator.native import (
    POINTER,
    Row,
    Struct,
    choose,
    entry,
    kernel,
    local,
    members,
    popcount,
    struct,
)
from simulator.native.shorts import Shorts
from simulator.play import Lineup
from simulator.rollouts.judge import CERTAIN, Judge, judge_by
from simulator.rules import MAX_PLAYERS
from simulator.state import Game, Match
from simulator.tally import WIN, win_share
from simulator.view import View, knowledge_of
from strategies.expert.features import head_of
from strategies.features import Marks
from strategies.master.calls import Rival
from strategies.master.features import TEMPERAMENT, WIN_HEAD
from strategies.master.network import (
    ONE,
    Hidden,
    Network,
    add_rows,
    decay,
    first_layer,
    output,
    second_layer,
)
from strategies.master.open_hands import describe_game
from strategies.master.options import describe_option
from strategies.master.public import next_to_act
from strategies.master.seat import describe_position
from strategies.master.sure import stop_wins

POINTS_PER_SCORE = 5
"""At the start of a match, a score that is ONE higher stands for so many points of win chance."""
_DECISIVE, _LOWEST = 50 * ONE, -1 << 60
_LEAST_STAKE, _FIRST_HORIZON, _LAST_HORIZON = 0.08, 46, 6


@struct
class Evaluator(Struct):
    seat: Annotated[Network, POINTER]
    open_hands: Annotated[Network, POINTER]
    # How each seat plays. Only training has others than 0, the master's own way.
    temperaments: Annotated[Row[int], MAX_PLAYERS]


@struct
class ByOption(Struct):
    of: Annotated[Row[int], CARD_NUMBERS]


@struct
class BySeat(Struct):
    of: Annotated[Row[int], MAX_PLAYERS]


@kernel
def _score(
    network: Network, view: View, position: Shorts, phase: int, option: int, rival: Rival
) -> int:
    marks, hidden = local(Marks), local(Hidden)
    marks.count = 0
    wins = describe_option(view, marks, phase, option, rival)
    second_layer(network, add_rows(network, marks, 0, position), hidden)
    return output(network, hidden, head_of(phase, option)) + wins * _DECISIVE


@kernel
def _score_pile(network: Network, view: View, position: Shorts, side: int, rival: Rival) -> int:
    """A pile is as good as its best card, unless other crabs have probably taken that."""
    known, best, second = knowledge_of(view), _LOWEST, _LOWEST
    for at in members(known.remembered(side)):
        card = known.table.piles[side].cards[at]
        score = _score(network, view, position, Phase.SEARCH, card, rival)
        best, second = max(best, score), max(second, min(best, score))
    doubted = popcount(known.remembered(side)) > view.height(side)
    return choose(doubted, (best + 2 * second) // 3, best)


@entry
def score_options(evaluator: Evaluator, view: View, scores: ByOption) -> int:
    """Score each of `view.options`. Only the differences mean anything."""
    network, marks, rival = evaluator.seat, local(Marks), local(Rival)
    describe_position(view, marks, rival)
    position, phase = first_layer(network, marks), knowledge_of(view).phase
    for option in view.options:
        if phase == Phase.PILE:
            scores.of[option] = _score_pile(network, view, position, option, rival)
        else:
            scores.of[option] = _score(network, view, position, phase, option, rival)
    if phase == Phase.CALL and view.can(Call.STOP) and stop_wins(view):
        scores.of[Call.STOP] += _DECISIVE
    return 0


@entry
def chance_of(network: Network, marks: Marks) -> int:
    """`win_chance`, of a position that is already described."""
    hidden = local(Hidden)
    second_layer(network, first_layer(network, marks), hidden)
    odds = output(network, hidden, WIN_HEAD)
    lesser = decay(abs(odds))
    return choose(odds < 0, lesser, ONE) * ONE // (ONE + lesser)


@entry
def win_chance(evaluator: Evaluator, view: View) -> int:
    """A seat's chance to win the match, out of ONE, from what it knows."""
    match, marks = knowledge_of(view).match, local(Marks)
    if match.phase == Phase.MATCH_OVER:
        return (match.winners >> view.seat & 1) * ONE // max(1, popcount(match.winners))
    describe_position(view, marks, local(Rival))
    return chance_of(evaluator.seat, marks)


@kernel
def stake(match: Match, chance: float) -> float:
    """How much a move matters to the seat that acts, against the same move as a match begins.

    Less if the match is lopsided, and more near its end. Scores are gaps in win chance divided by
    this, so that what the network learns at one score holds at another.
    """
    evenness = _LEAST_STAKE + (1 - _LEAST_STAKE) * 4 * chance * (1 - chance)
    return evenness * sharpness(match) / ONE


@kernel
def win_per_score(evaluator: Evaluator, view: View) -> float:
    """The win chance, as a fraction, that a gap of 1 in the options' scores stands for here."""
    chance = win_chance(evaluator, view) / ONE
    return stake(knowledge_of(view).match, chance) * POINTS_PER_SCORE / (100 * ONE)


@kernel
def describe_open_hands(evaluator: Evaluator, game: Game, marks: Marks) -> None:
    describe_game(game, marks)
    seat = next_to_act(game.match)
    for place in range(game.match.setup.players):
        marks.mark(TEMPERAMENT, place, evaluator.temperaments[seat])
        marks.only_if(evaluator.temperaments[seat])
        seat = game.match.setup.next_seat(seat)


@kernel
def sharpness(match: Match) -> int:
    """How much a point changes the odds, out of ONE: more, the nearer the match is to its end.

    It multiplies the network's outputs, so that what is learnt at one score holds at another.
    """
    needed = match.setup.target - max(match.totals[match.turn], best_rival_total(match, match.turn))
    return int(ONE * math.sqrt(_FIRST_HORIZON / (needed + _LAST_HORIZON)))


@entry
def chances_of(network: Network, game: Game, marks: Marks, chances: BySeat) -> int:
    """`open_chances`, of a game that is already described."""
    setup, seat, hidden = game.match.setup, next_to_act(game.match), local(Hidden)
    second_layer(network, first_layer(network, marks), hidden)
    most, total = _LOWEST, 0
    for place in range(setup.players):
        chances.of[seat] = output(network, hidden, place) * sharpness(game.match) // ONE
        most, seat = max(most, chances.of[seat]), setup.next_seat(seat)
    for seat in range(setup.players):
        chances.of[seat] = decay(most - chances.of[seat])
        total += chances.of[seat]
    for seat in range(setup.players):
        chances.of[seat] = chances.of[seat] * ONE // total
    return 0


@entry
def open_chances(evaluator: Evaluator, game: Game, chances: BySeat) -> int:
    """Each seat's chance to win the match, out of ONE, to someone who sees every hand."""
    if game.match.phase == Phase.MATCH_OVER:
        for seat in range(game.match.setup.players):
            chances.of[seat] = win_share(game, seat) * ONE // WIN
        return 0
    marks = local(Marks)
    describe_open_hands(evaluator, game, marks)
    return chances_of(evaluator.open_hands, game, marks, chances)


@kernel
def judged(evaluator: Evaluator, game: Game, seat: int) -> int:
    chances = local(BySeat)
    open_chances(evaluator, game, chances)
    return (chances.of[seat] * CERTAIN + ONE // 2) // ONE


@entry
def _judged(evaluator: Evaluator, game: Game, seat: int, _: Lineup) -> int:
    return judged(evaluator, game, seat)


def judge_of(evaluator: Evaluator) -> Judge:
    return judge_by(_judged, evaluator)
