"""The one evaluator: who is winning, and how good each option is.

It has two networks. One sees what a seat sees, and plays. The other sees every hand, and judges
games whose cards are known or guessed: in training, at the end of a play-out, and for luck.
"""

from typing import Annotated

from simulator.cards import CARD_NUMBERS
from simulator.moves import Phase
from simulator.native import POINTER, Row, Struct, choose, entry, kernel, local, popcount, struct
from simulator.rules import MAX_PLAYERS
from simulator.state import Game
from simulator.tally import WIN, win_share
from simulator.view import View, knowledge_of
from strategies.expert.features import head_of
from strategies.features import Marks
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
from strategies.master.public import next_to_act
from strategies.master.seat import Rival, describe_option, describe_position

POINTS_PER_SCORE = 5
"""In an even match, a score that is ONE higher stands for so many points of win chance."""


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


@entry
def score_options(evaluator: Evaluator, view: View, scores: ByOption) -> int:
    """Score each of `view.options`. Only the differences mean anything."""
    network, marks, rival, hidden = evaluator.seat, local(Marks), local(Rival), local(Hidden)
    describe_position(view, marks, rival)
    position = first_layer(network, marks)
    for option in view.options:
        marks.count = 0
        describe_option(view, marks, option, rival)
        second_layer(network, add_rows(network, marks, 0, position), hidden)
        scores.of[option] = output(network, hidden, head_of(knowledge_of(view).phase, option))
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
def describe_open_hands(evaluator: Evaluator, game: Game, marks: Marks) -> None:
    describe_game(game, marks)
    seat = next_to_act(game.match)
    for place in range(game.match.setup.players):
        marks.mark(TEMPERAMENT, place, evaluator.temperaments[seat])
        marks.only_if(evaluator.temperaments[seat])
        seat = game.match.setup.next_seat(seat)


@entry
def chances_of(network: Network, game: Game, marks: Marks, chances: BySeat) -> int:
    """`open_chances`, of a game that is already described."""
    setup, seat, hidden = game.match.setup, next_to_act(game.match), local(Hidden)
    second_layer(network, first_layer(network, marks), hidden)
    most, total = -1 << 60, 0
    for place in range(setup.players):
        chances.of[seat] = output(network, hidden, place)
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
