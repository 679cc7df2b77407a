"""What the samples of a decision say beyond each option's worth: how it comes about."""

from typing import Annotated

from simulator.cards import CARD_NUMBERS, KINDS, count
from simulator.native import Row, Struct, struct
from simulator.rollouts.endings import CASES
from simulator.rollouts.loop import Outcome
from simulator.rules import MAX_PLAYERS
from simulator.state import Game
from simulator.tally import BATCHES


@struct
class CaseSums(Struct):
    """The `Outcome`s of one case, added up."""

    samples: int
    win: int
    points: int
    rival_scored: int
    total: int
    rival_total: int


@struct
class Hands(Struct):
    """For each opponent in turn order, by kind."""

    holding: Annotated[Row[Row[int]], MAX_PLAYERS - 1, KINDS]  # samples with one or more
    cards: Annotated[Row[Row[int]], MAX_PLAYERS - 1, KINDS]


@struct
class Explanation(Struct):
    cases: Annotated[Row[Row[Row[CaseSums]]], CARD_NUMBERS, BATCHES, CASES]  # by option first
    hands: Annotated[Row[Hands], BATCHES]

    def add(self, batch: int, option: int, outcome: Outcome) -> None:
        sums = self.cases[option][batch][outcome.case]
        sums.samples += 1
        sums.win += outcome.win
        sums.points += outcome.points
        sums.rival_scored += outcome.points - outcome.margin
        sums.total += outcome.total
        sums.rival_total += outcome.rival_total

    def note_hands(self, batch: int, game: Game) -> None:
        hands, players = self.hands[batch], game.match.setup.players
        for later in range(players - 1):
            kinds = game.seats[(game.match.turn + 1 + later) % players].holding.hand_kinds
            for kind in range(KINDS):
                hands.holding[later][kind] += count(kinds, kind) > 0
                hands.cards[later][kind] += count(kinds, kind)
