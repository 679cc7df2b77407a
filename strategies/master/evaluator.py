"""The one evaluator: who is winning, and how good each option is.

It looks in two ways. From a seat it sees what that seat does, and plays. With every hand open it
judges games whose cards are known or guessed: in training, at the end of a rollout, and for luck.
"""

import math
from typing import Annotated

from simulator.cards import CARD_NUMBERS, MERMAID_CARD
from simulator.engine import best_rival_total
from simulator.moves import Call, Phase
from simulator.native import Row, Struct, choose, entry, kernel, local, members, popcount, struct
from simulator.play import Lineup
from simulator.rollouts.judge import CERTAIN, Judge, judge_by
from simulator.rules import MAX_PLAYERS
from simulator.state import NOBODY, Game, Match
from simulator.tally import WIN, win_share
from simulator.view import View, knowledge_of
from strategies.features import Marks
from strategies.master import network
from strategies.master.calls import Rival
from strategies.master.features import FIRST_SEAT
from strategies.master.network import (
    ONE,
    TOPIC_OF,
    Evaluator,
    Hidden,
    Sums,
    Topic,
    decay,
    output_for,
)
from strategies.master.open_hands import describe_game
from strategies.master.options import describe_option
from strategies.master.public import between_rounds, next_to_act
from strategies.master.seat import describe_position
from strategies.master.sure import stop_wins

POINTS_PER_SCORE = 5
"""At the start of a match, a score that is ONE higher stands for so many points of win chance."""
_DECISIVE, _LOWEST = 50 * ONE, -1 << 60
_OFFERS_CARDS = 1 << Phase.KEEP | 1 << Phase.SEARCH | 1 << Phase.PEEK
_EARLY_GOES = 4  # each
_LEAST_STAKE, _FIRST_HORIZON, _LAST_HORIZON = 0.08, 46, 6


@struct
class ByOption(Struct):
    of: Annotated[Row[int], CARD_NUMBERS]


@struct
class BySeat(Struct):
    of: Annotated[Row[int], MAX_PLAYERS]


@entry
def _score(
    evaluator: Evaluator, view: View, position: Sums, phase: int, option: int, rival: Rival
) -> int:
    marks, sums, hidden = local(Marks), local(Sums), local(Hidden)
    marks.count = 0
    wins = describe_option(view, marks, phase, option, rival)
    evaluator.add_rows(marks, position, sums)
    head = evaluator.heads[TOPIC_OF[phase]]
    head.read(sums, hidden)
    return head.output(hidden, output_for(phase, option)) + wins * _DECISIVE


@kernel
def _score_pile(evaluator: Evaluator, view: View, position: Sums, side: int, rival: Rival) -> int:
    """A pile is as good as its best card, unless other crabs have probably taken that."""
    known, best, second = knowledge_of(view), _LOWEST, _LOWEST
    for at in members(known.remembered(side)):
        card = known.table.piles[side].cards[at]
        score = _score(evaluator, view, position, Phase.SEARCH, card, rival)
        best, second = max(best, score), max(second, min(best, score))
    doubted = popcount(known.remembered(side)) > view.height(side)
    return choose(doubted, (best + 2 * second) // 3, best)


@entry
def score_options(evaluator: Evaluator, view: View, scores: ByOption) -> int:
    """Score each of `view.options`. Only the differences mean anything."""
    marks, rival, position, phase = (
        local(Marks),
        local(Rival),
        local(Sums),
        knowledge_of(view).phase,
    )
    describe_position(view, marks, rival)
    evaluator.add_rows(marks, evaluator.nothing, position)
    for option in view.options:
        if phase == Phase.PILE:
            scores.of[option] = _score_pile(evaluator, view, position, option, rival)
        else:
            scores.of[option] = _score(evaluator, view, position, phase, option, rival)
    if phase == Phase.CALL and view.can(Call.STOP) and stop_wins(view):
        scores.of[Call.STOP] += _DECISIVE
    return 0


@entry
def chance_of(evaluator: Evaluator, marks: Marks) -> int:
    """`win_chance`, of a position that is already described."""
    sums, hidden, head = local(Sums), local(Hidden), evaluator.heads[Topic.POSITION]
    evaluator.add_rows(marks, evaluator.nothing, sums)
    head.read(sums, hidden)
    odds = head.output(hidden, network.WIN)
    lesser = decay(abs(odds))
    return choose(odds < 0, lesser, ONE) * ONE // (ONE + lesser)


@entry
def win_chance(evaluator: Evaluator, view: View) -> int:
    """A seat's chance to win the match, out of ONE, from what it knows."""
    match, marks = knowledge_of(view).match, local(Marks)
    if match.phase == Phase.MATCH_OVER:
        return (match.winners >> view.seat & 1) * ONE // max(1, popcount(match.winners))
    describe_position(view, marks, local(Rival))
    return chance_of(evaluator, marks)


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
    marks.mark(FIRST_SEAT, next_to_act(game.match))
    marks.only_if(evaluator.tells_seats_apart)


@kernel
def open_topic(game: Game) -> int:
    """Rollouts of one decision end under the same head, as a rule, so its errors cancel."""
    if between_rounds(game.match) or game.match.phase == Phase.DEAL:
        return Topic.BETWEEN_ROUNDS
    if game.table.caller != NOBODY:
        return Topic.BET
    return Topic.EARLY if game.table.goes <= _EARLY_GOES * game.match.setup.players else Topic.LATE


@kernel
def sharpness(match: Match) -> int:
    """How much a point changes the odds, out of ONE: more, the nearer the match is to its end.

    It multiplies the network's outputs, so that what is learnt at one score holds at another.
    """
    needed = match.setup.target - max(match.totals[match.turn], best_rival_total(match, match.turn))
    return int(ONE * math.sqrt(_FIRST_HORIZON / (needed + _LAST_HORIZON)))


@entry
def chances_of(evaluator: Evaluator, game: Game, marks: Marks, chances: BySeat) -> int:
    """`open_chances`, of a game that is already described."""
    setup, seat, hidden = game.match.setup, next_to_act(game.match), local(Hidden)
    sums, head = local(Sums), evaluator.heads[open_topic(game)]
    evaluator.add_rows(marks, evaluator.nothing, sums)
    head.read(sums, hidden)
    most, total = _LOWEST, 0
    for place in range(setup.players):
        chances.of[seat] = head.output(hidden, place) * sharpness(game.match) // ONE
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
    return chances_of(evaluator, game, marks, chances)


@kernel
def judged(evaluator: Evaluator, game: Game, seat: int) -> int:
    chances = local(BySeat)
    open_chances(evaluator, game, chances)
    return (chances.of[seat] * CERTAIN + ONE // 2) // ONE


@entry
def by_network_alone(evaluator: Evaluator, game: Game, seat: int, _: Lineup) -> int:
    """The judge in training."""
    return judged(evaluator, game, seat)


@kernel
def _can_have_last_mermaid(game: Game) -> bool:
    """Too rare for the network to learn well."""
    match, piles = game.match, game.table.piles
    if not game.seats[match.turn].holding.one_mermaid_short:
        return False
    if match.phase == Phase.TAKE:
        return piles[0].top == MERMAID_CARD or piles[1].top == MERMAID_CARD
    return _OFFERS_CARDS >> match.phase & match.legal >> MERMAID_CARD & 1 == 1


@entry
def _judged(evaluator: Evaluator, game: Game, seat: int, _: Lineup) -> int:
    if _can_have_last_mermaid(game):
        return CERTAIN * (seat == game.match.turn)
    return judged(evaluator, game, seat)


def judge_of(evaluator: Evaluator) -> Judge:
    return judge_by(_judged, evaluator)
