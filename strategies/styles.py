"""Models of people: the heuristic with human failings, and some styles with plain names.

They are not fitted to anyone's games.
"""

from simulator.moves import Call, Play
from simulator.view import View
from strategies.contract import any_option
from strategies.heuristic import Heuristic
from strategies.parameters import parameter


class _Remembering(Heuristic):
    """A class of its own, so that the call that a `Person` inherits has this memory too."""

    forgetful = parameter(False, "whether it forgets the cards that were taken and covered")

    def likely_points(self, view: View, seat: int) -> float:
        if self.forgetful:
            return 0.8 * view.card_count(seat)
        return view.known_points(seat) + self.hidden_card * view.unknown_cards(seat)


class Person(_Remembering):
    """The heuristic, with slips, a poor memory and habits of calling."""

    slips = parameter(0.0, "how often it picks a card or a pile without thinking", 0, 1)
    hoards = parameter(0.0, "how often it leaves a duo in its hand for a go", 0, 1)
    impulse = parameter(0.0, "how often it calls from `call_at` points, whatever others hold", 0, 1)
    daring = parameter(0.5, "how often such a call is LAST CHANCE", 0, 1)
    dithers = parameter(0.0, "how often it plays on when it meant to call", 0, 1)

    def take(self, view: View) -> int:
        return any_option(view) if view.random() < self.slips else view.inherited()

    keep = search = peek = take

    def discard(self, view: View) -> int:
        careless = self.forgetful or view.random() < self.slips
        return any_option(view) if careless else view.inherited()

    pile = discard

    def lay(self, view: View) -> int:
        waits = not view.last_chance and view.random() < self.hoards
        return int(Play.NOTHING) if waits else view.inherited()

    def call(self, view: View) -> int:
        call = view.inherited()
        if call == Call.STOP and view.total(view.seat) + view.points >= view.target:
            return call
        if view.points >= self.call_at and view.random() < self.impulse:
            bets = view.random() < self.daring or not view.can(Call.STOP)
            call = Call.STOP + bets
        return int(Call.CONTINUE) if view.random() < self.dithers else call


class Beginner(Person):
    """New to the game: often careless with cards, forgets what was taken, and calls at once."""

    slips = 0.35
    forgetful = True
    denial = 0.0
    impulse = 1.0
    daring = 0.3


class Gambler(Person):
    """Loves LAST CHANCE, and pays little heed to the others' cards."""

    slips = 0.1
    denial = 0.1
    impulse = 0.9
    daring = 1.0


class Collector(Person):
    """Builds sets of shells, octopuses, penguins and sailors, and is in no hurry to call."""

    slips = 0.05
    shell = 1.5
    octopus = 2.5
    penguin = 1.5
    sailor = 2.0
    call_at = 9


class Patient(Person):
    """Plays its cards soundly, but waits for a big hand before it calls."""

    slips = 0.05
    call_at = 12


class Regular(Person):
    """Has played a lot: sound cards and sound calls, with a slip now and then."""

    slips = 0.04
    dithers = 0.05
