"""The strategy contract: one method for each choice that the rules give a player."""

from typing import Any

from simulator.native import kernel
from simulator.rules import Rules
from simulator.view import View, knowledge_of


@kernel
def any_option(view: View) -> int:
    """A legal answer, each as likely as the next."""
    known = knowledge_of(view)
    return known.me.coin.one_of(known.legal)


class Strategy:
    """Makes every choice at random.

    Each method is given the `View` from its seat, and returns one of `view.options`. It is called
    only when there are several. Methods are compiled, and `self` holds just the parameters and the
    declared `memory`. `class Mine(Balanced, compiled=False)` is ordinary Python instead, with a
    fresh instance for each seat and match. A class of either kind that remembers may also define
    `observe(self, view, move)`, which is called with what its seat saw of each move.
    """

    def __init_subclass__(cls, compiled: bool | None = None, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if compiled is not None:
            cls.__compiled__ = bool(compiled)  # type: ignore[attr-defined]

    def take(self, view: View) -> int:
        """Where to take from: `Place.LEFT`, `Place.RIGHT` or `Place.DECK`."""
        return any_option(view)

    def keep(self, view: View) -> int:
        """Which card to keep: `view.drawn(0)` or `view.drawn(1)`."""
        return any_option(view)

    def discard(self, view: View) -> int:
        """The pile to cover with `view.drawn(0)`: `Place.LEFT` or `Place.RIGHT`."""
        return any_option(view)

    def lay(self, view: View) -> int:
        """The next `Play`, or `Play.NOTHING` to stop laying."""
        return any_option(view)

    def call(self, view: View) -> int:
        """`Call.STOP`, `Call.LAST_CHANCE` or `Call.CONTINUE`."""
        return any_option(view)

    def pile(self, view: View) -> int:
        """The pile for crabs to search: `Place.LEFT` or `Place.RIGHT`."""
        return any_option(view)

    def search(self, view: View) -> int:
        """The card to take from the searched pile."""
        return any_option(view)

    def victim(self, view: View) -> int:
        """The seat to steal from, or whose hand two swimmers look at (see `view.effect`)."""
        return any_option(view)

    def peek(self, view: View) -> int:
        """The card to keep of those that the lobster shows."""
        return any_option(view)

    def swap(self, view: View) -> int:
        """The card to take from the hand that two swimmers see, or `NO_CARD` not to swap."""
        return any_option(view)

    def give(self, view: View) -> int:
        """The card to give for `view.wanted`."""
        return any_option(view)

    def rob(self, view: View) -> int:
        """The laid duo for two sharks to take (see `view.duo_owner` and `view.duo_card`)."""
        return any_option(view)

    def angelfish(self, view: View) -> int:
        """The pile whose top card the angelfish gives: `Place.LEFT` or `Place.RIGHT`."""
        return any_option(view)

    def event(self, view: View) -> int:
        """Which of two `Event`s to keep."""
        return any_option(view)

    @classmethod
    def prepare(cls, settings: Any, rules: Rules, players: int) -> None:
        """For built-in strategies: fill the annotated fields of `self` from its parameters."""
