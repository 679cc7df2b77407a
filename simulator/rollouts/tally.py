"""Integer sums of outcomes, by option and by bin. Intervals come from their batches."""

from typing import Annotated

from simulator.cards import CARD_NUMBERS
from simulator.engine import best_rival_total, rivals_of
from simulator.inference.opponents import GROUPS
from simulator.kinds import KINDS, count
from simulator.moves import EVERY_CALL, Call, Phase
from simulator.native import Code, Row, Struct, copy, entry, kernel, members, struct
from simulator.play import Lineup, apply
from simulator.rollouts.loop import Close, Outcome, Rollouts, branch
from simulator.rules import MAX_PLAYERS
from simulator.state import Game
from simulator.tally import BATCHES, CARDS_BINS, POINTS_BINS

CLEAR_LEAD, NEAR_THE_END = 8, 10


class ScoreCase(Code):
    """The match score, in the cases that call for different calls. The first that applies."""

    STOP_ENDS_IT_AHEAD = 0
    STOP_ENDS_IT_BEHIND = 1
    RIVAL_IS_NEAR = 2
    AHEAD = 3
    LEVEL = 4
    BEHIND = 5


SCORE_CASES = len(ScoreCase)


@struct
class Sums(Struct):
    """`Outcome`s, added up."""

    win: int
    points: int
    margin: int
    bets: int  # of this seat, that were played out to a score
    bets_won: int
    decided: int

    def add(self, outcome: Outcome) -> None:
        self.win += outcome.win
        self.points += outcome.points
        self.margin += outcome.margin
        self.bets += outcome.close <= Close.BET_FAILS
        self.bets_won += outcome.close == Close.BET_HOLDS
        self.decided += outcome.decided


@struct
class CallBin(Struct):
    samples: int
    options: Annotated[Row[Sums], len(Call)]

    def add(self, rollouts: Rollouts) -> None:
        self.samples += 1
        for call in members(EVERY_CALL):
            self.options[call].add(rollouts.outcomes[call])


@struct
class CloseBin(Struct):
    """An option's outcomes in which the round closed in one way."""

    samples: int
    win: int
    points: int
    rival_scored: int
    total: int
    rival_total: int
    starts: int
    gets: int
    rival_gets: int
    keeps: int
    rival_keeps: int
    decided: int
    decided_win: int  # the part of `win` that comes from those

    def add(self, outcome: Outcome) -> None:
        self.samples += 1
        self.win += outcome.win
        self.points += outcome.points
        self.rival_scored += outcome.points - outcome.margin
        self.total += outcome.total
        self.rival_total += outcome.rival_total
        self.starts += outcome.starts
        self.gets += outcome.gets
        self.rival_gets += outcome.rival_gets
        self.keeps += outcome.keeps
        self.rival_keeps += outcome.rival_keeps
        self.decided += outcome.decided
        self.decided_win += outcome.decided * outcome.win


@struct
class StyleBin(Struct):
    """The samples in which unknown opponents held what one group of styles would."""

    samples: int
    bets: int  # of a LAST CHANCE called now
    bets_won: int
    win: Annotated[Row[int], CARD_NUMBERS]  # by option


@struct
class SampleBatch(Struct):
    samples: int
    # Of the opponent who has the most:
    rival_cards: Annotated[Row[int], CARDS_BINS]
    rival_points: Annotated[Row[int], POINTS_BINS]
    rival_points_after_bet: Annotated[Row[int], POINTS_BINS]
    # For each opponent in turn order, by kind:
    hands_holding: Annotated[Row[Row[int]], MAX_PLAYERS - 1, KINDS]  # samples with one or more
    hands_cards: Annotated[Row[Row[int]], MAX_PLAYERS - 1, KINDS]
    options: Annotated[Row[Sums], CARD_NUMBERS]

    def note_rivals(self, game: Game) -> None:
        match, most = game.match, 0
        for other in rivals_of(match, match.turn):
            holding, later = (
                game.seats[other].holding,
                (other - match.turn - 1) % match.setup.players,
            )
            most = max(most, holding.points)
            for kind in range(KINDS):
                self.hands_holding[later][kind] += count(holding.hand_kinds, kind) > 0
                self.hands_cards[later][kind] += count(holding.hand_kinds, kind)
        self.samples += 1
        self.rival_cards[min(game.table.most_rival_cards(match.turn), CARDS_BINS - 1)] += 1
        self.rival_points[min(most, POINTS_BINS - 1)] += 1


@struct
class Sample(Struct):
    """A whole game that stands at the decision."""

    game: Game
    group: int  # of the unknown opponents' styles
    options: int  # a bit for each
    actions: Annotated[Row[int], CARD_NUMBERS]  # what each option is in this game
    with_discard: bool  # an option's lowest bit is then the pile for the card that is not kept


@struct
class Weighing(Struct):
    """The tally of one decision, for advice, hints and review."""

    rollouts: Rollouts
    batches: Annotated[Row[SampleBatch], BATCHES]
    closes: Annotated[Row[Row[Row[CloseBin]]], CARD_NUMBERS, BATCHES, len(Close)]  # by option first
    styles: Annotated[Row[Row[StyleBin]], BATCHES, GROUPS]
    # For a call: by `ScoreCase`, and then by the most cards that an opponent has.
    cases: Annotated[Row[Row[CallBin]], BATCHES, SCORE_CASES + CARDS_BINS]


@kernel
def _score_case(game: Game) -> int:
    match, seat = game.match, game.match.turn
    mine, rival = match.totals[seat], best_rival_total(match, seat)
    if mine + game.seats[seat].holding.points >= match.setup.target and mine != rival:
        return ScoreCase.STOP_ENDS_IT_AHEAD + (mine < rival)
    if rival >= match.setup.target - NEAR_THE_END > mine:
        return int(ScoreCase.RIVAL_IS_NEAR)
    return ScoreCase.LEVEL - (mine - rival >= CLEAR_LEAD) + (rival - mine >= CLEAR_LEAD)


@kernel
def _note_call(weighing: Weighing, sample: Sample, batch: int) -> None:
    game, rollouts, style = sample.game, weighing.rollouts, weighing.styles[batch][sample.group]
    cards = min(game.table.most_rival_cards(game.match.turn), CARDS_BINS - 1)
    weighing.cases[batch][_score_case(game)].add(rollouts)
    weighing.cases[batch][SCORE_CASES + cards].add(rollouts)
    if sample.options >> Call.LAST_CHANCE & 1:
        bet = rollouts.outcomes[Call.LAST_CHANCE]
        weighing.batches[batch].rival_points_after_bet[min(bet.rival_points, POINTS_BINS - 1)] += 1
        style.bets += bet.close <= Close.BET_FAILS
        style.bets_won += bet.close == Close.BET_HOLDS


@entry
def weigh_sample(weighing: Weighing, sample: Sample, batch: int, game: Game, lineup: Lineup) -> int:
    """Play and count every option. False after a fault, which is then in `game`, or cancelling."""
    style = weighing.styles[batch][sample.group]
    for option in members(sample.options):
        action = sample.actions[option]
        copy(game, sample.game)
        if sample.with_discard:
            apply(game, lineup, action)
            action = option & 1
        if not branch(game, lineup, 1 << action, weighing.rollouts):
            return False
        outcome = weighing.rollouts.outcomes[action]
        weighing.batches[batch].options[option].add(outcome)
        weighing.closes[option][batch][outcome.close].add(outcome)
        style.win[option] += outcome.win
    style.samples += 1
    weighing.batches[batch].note_rivals(sample.game)
    if sample.game.match.phase == Phase.CALL:
        _note_call(weighing, sample, batch)
    return not lineup.cancelled
