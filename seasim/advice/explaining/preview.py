"""What an option leads to within the go, up to the first thing that the player cannot foresee."""

from dataclasses import dataclass, field
from typing import NamedTuple

from reports.moves import Deed
from seasim.advice.explaining.question import card_gained
from seasim.records.options import deed_of
from seasim.running.jobs import set_table
from simulator.cards import NO_CARD
from simulator.engine import step
from simulator.inference.belief import uniform
from simulator.moves import DECISIONS, Call, Ending, Phase, Place, Play, option_of
from simulator.native import members
from simulator.play import decide
from simulator.rollouts.guessed import guess_anew
from simulator.state import Game
from simulator.stepping import rules_of
from strategies.catalog import resolve

_SHOWS_A_HAND = (Phase.SWAP, Phase.GIVE)
_CRABS = 1 << Play.CRABS
_PLAIN_GAIN = 5  # from which a card is the one to name, though the master might mix


class Step(NamedTuple):
    phase: Phase
    option: int
    deed: Deed
    card: int  # that it gets, or NO_CARD
    gain: int  # in card points


@dataclass
class Preview:
    """The master makes the later choices."""

    game: Game  # where it ends
    seat: int
    steps: list[Step] = field(default_factory=list)

    @property
    def card(self) -> int:
        """The first that it gets."""
        return next((step.card for step in self.steps if step.card != NO_CARD), NO_CARD)

    @property
    def points(self) -> int:
        return int(self.game.seats[self.seat].holding.points)

    @property
    def tops(self) -> set[int]:
        return {pile.top for pile in self.game.table.piles} - {NO_CARD}

    @property
    def is_settled(self) -> bool:
        """Whether nothing more can come of the go."""
        return self.game.match.turn != self.seat or self.game.match.phase >= Phase.ROUND_OVER

    @property
    def ends_the_round(self) -> bool:
        return bool(self.game.match.phase >= Phase.ROUND_OVER)

    @property
    def wins(self) -> bool:
        """The match, by mermaids."""
        return bool(
            self.game.table.ending == Ending.MERMAIDS and self.game.match.winners == 1 << self.seat
        )

    @property
    def later(self) -> list[Step]:
        """The deeds after the option that a player would have to plan."""
        return [step for step in self.steps[1:] if _is_a_deed(step)]


def _is_a_deed(step: Step) -> bool:
    idle = {Phase.LAY: Play.NOTHING, Phase.CALL: Call.CONTINUE}
    return step.card != NO_CARD or step.option != idle.get(step.phase, step.option)


def _most_gained_from(game: Game, side: int) -> int:
    pile, holding = game.table.piles[side], game.seats[game.match.turn].holding
    there = pile.without(game.secrets.gone[side])
    return int(max((holding.gain(pile.cards[at]) for at in members(there)), default=0))


def preview(real: Game, option: int, discard: Place | None) -> Preview:
    """It plays in a guess at the game, so that no hidden card can show."""
    game, setup, goes = Game(), real.match.setup, real.table.goes
    guess_anew(real, uniform(), 0, game)
    _, lineup = set_table([resolve("master")] * setup.players, rules_of(setup))
    found, holding = Preview(game, real.match.turn), game.seats[real.match.turn].holding
    while True:
        phase, points = Phase(game.match.phase), holding.points
        deed, card = deed_of(game, option), card_gained(game, option)
        step(game, option)
        found.steps.append(Step(phase, option, deed, card, holding.points - points))
        if game.match.phase >= DECISIONS or game.table.goes != goes:
            return found
        if game.match.phase in _SHOWS_A_HAND:
            return found
        richest = max(members(game.match.legal), key=holding.gain)
        fetched, side = max((_most_gained_from(game, side), side) for side in range(2))
        if discard is not None and len(found.steps) == 1:
            option = discard
        elif game.match.phase == Phase.ANGELFISH:
            option = max(range(2), key=lambda side: holding.gain(game.table.piles[side].top))
        elif game.match.phase == Phase.LAY and game.match.legal & _CRABS and fetched >= _PLAIN_GAIN:
            option = Play.CRABS
        elif game.match.phase == Phase.PILE and fetched >= _PLAIN_GAIN:
            option = side
        elif game.match.phase == Phase.SEARCH and holding.gain(richest) >= _PLAIN_GAIN:
            option = richest
        else:
            option = option_of(decide(game, lineup))
