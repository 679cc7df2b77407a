"""For Python that steps a match: moving from choice to choice, and views that stay as they were."""

from functools import lru_cache
from typing import Any

from simulator.cards import MERMAID_CARD, unpack
from simulator.chance import derive
from simulator.engine import step
from simulator.errors import SeasimError
from simulator.holding import Holding
from simulator.kinds import Kind, count
from simulator.moves import Phase
from simulator.native import (
    copy,
    entry,
    kernel,
    lowest_bit,
    popcount,
    struct,
    until_switched,
    with_own_cards,
)
from simulator.python_view import PythonView
from simulator.rules import Rules
from simulator.state import Game, Setup
from simulator.variant import CardSet, variant_in_force
from simulator.view import View, knowledge_of


@kernel
def is_forced(game: Game) -> bool:
    """Whether the next step is chance's, or the only legal one."""
    return game.match.phase < Phase.MATCH_OVER and popcount(game.match.legal) == 1


@entry
def advance(game: Game, action: int) -> int:
    """`step`, and go on to the next choice between several options."""
    if not step(game, action):
        return False
    while is_forced(game):
        step(game, lowest_bit(game.match.legal))
    return True


@struct
class Snapshot(PythonView):
    """A view with its own copy of what it shows."""

    _known: Game  # the other seats and the secrets are blank

    @property
    def _cards(self) -> CardSet:
        return rules_behind(self).cards

    # These read the tables, which another game may have switched since.
    hand = property(with_own_cards(vars(PythonView)["hand"].fget))
    gain = with_own_cards(View.gain)
    loss = with_own_cards(View.loss)
    unseen = with_own_cards(View.unseen)
    unknown_cards = with_own_cards(View.unknown_cards)
    known_gain = with_own_cards(View.known_gain)
    known_points = with_own_cards(View.known_points)

    def inherited(self) -> int:
        raise SeasimError("only a strategy's own view inherits; use game.ask(STRATEGY)")

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (bytes(self._known), self.seat, rules_behind(self))


@entry
def take_snapshot(game: Game, seat: int, number: int, view: Snapshot) -> int:
    """Each `number` gives other random numbers, and leaves the seat's own alone."""
    known = view._known
    copy(known.match, game.match)
    copy(known.table, game.table)
    copy(known.seats[seat], game.seats[seat])
    coin = known.seats[seat].coin
    coin.state = derive(coin.state, number)
    knowledge_of(view).follow(known, seat)
    return 0


def _restored(known: bytes, seat: int, rules: Rules) -> Snapshot:
    view = Snapshot(_known=Game.from_buffer_copy(known), _rules=rules)
    knowledge_of(view).follow(view._known, seat)
    return view


def rules_of(setup: Setup) -> Rules:
    """The inverse of `make_setup`, for a match whose cards are in force."""
    return Rules(
        expansions=["salt"] * setup.salt + ["pepper"] * setup.pepper,
        edition="bga" if setup.bet_survives_empty_deck else "rulebook",
        target=None if setup.target == Rules().target_for(setup.players) else setup.target,
        call_points=setup.call_points,
        white_is_colour=bool(setup.white_counts),
        tie_break="last-player" if setup.last_player_wins_ties else "last-round",
        variant=variant_in_force(bool(setup.salt)),
    )


def rules_behind(view: View) -> Rules:
    """A snapshot keeps its own. Any other view is of the match that this thread is playing."""
    return vars(view).get("_rules") or _rules_of(bytes(knowledge_of(view).match.setup))


@until_switched
@lru_cache(maxsize=64)
def _rules_of(setup: bytes) -> Rules:
    return rules_of(Setup.from_buffer_copy(setup))


def hand_of(holding: Holding) -> list[int]:
    """With four mermaids too, which a bag cannot count."""
    return unpack(holding.hand) + [MERMAID_CARD] * (count(holding.hand_kinds, Kind.MERMAID) & 4)
