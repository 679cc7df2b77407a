"""Collections of cards whose counts are a solver's variables, or plain numbers where known."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from simulator.errors import SeasimError, Unavailable

try:
    from ortools.sat.python import cp_model
except ImportError as error:
    raise Unavailable(
        "a game with unseen cards needs the ortools package, which has no build for Python 3.15 or "
        "for Windows on ARM; use Python 3.11 to 3.14 (on Windows, for x64), and pip install ortools"
    ) from error

Amount = Any  # an int, or a linear expression of variables
Bag = dict[int, Amount]  # how many of each card

# Plain search finds a deal soonest, and the linear relaxation proves soonest that there is none.
# Most problems are so small that simplifying them first takes longer than solving them.
# Each attempt has its level of relaxation, whether it simplifies, and its repeatable seconds.
Attempts = Sequence[tuple[int, bool, float]]
BRIEFLY: Attempts = ((0, False, 0.05), (1, False, 0.25))
PATIENTLY: Attempts = (*BRIEFLY, (1, True, 1.0))
AT_LENGTH: Attempts = ((1, True, 2.0), (1, False, 2.0))
_THOROUGHLY: Attempts = ((0, False, 0.05), (1, False, 20.0))


def total(bags: Iterable[Mapping[int, Amount]]) -> Bag:
    found: Bag = {}
    for bag in bags:
        for key, amount in bag.items():
            found[key] = found.get(key, 0) + amount
    return found


def grouped(bag: Bag, group_of: Sequence[int]) -> Bag:
    """The counts by kind, or by colour."""
    return total({group_of[card]: amount} for card, amount in bag.items())


class Unknowns(cp_model.CpModel):
    """A model whose search starts from a random deal, so that each seed finds other cards."""

    def __init__(self, seed: int) -> None:
        super().__init__()
        self._chance, self._solver = random.Random(seed), cp_model.CpSolver()

    def cards(self, among: Mapping[int, int], number: int = 1) -> Bag:
        """`number` cards out of `among`, which says how many of each there are."""
        if len(among) == 1:
            return dict.fromkeys(among, number)
        dealt = list(Counter(among).elements())
        self._chance.shuffle(dealt)
        bag = {card: self.number(min(among[card], number)) for card in dict.fromkeys(dealt)}
        for card, amount in bag.items():
            self.add_hint(amount, dealt[:number].count(card))
        self.add(sum(bag.values()) == number)
        return bag

    def number(self, most: int) -> Amount:
        return self.new_int_var(0, most, "")

    def whether(self, constraint: Any, opposite: Any) -> Amount:
        """1 if a constraint holds, and 0 if its opposite does."""
        if isinstance(constraint, bool):
            return int(constraint)
        holds = self.new_bool_var("")
        self.add(constraint).only_enforce_if(holds)
        self.add(opposite).only_enforce_if(~holds)
        return holds

    def least(self, most: int, *amounts: Amount) -> Amount:
        if all(isinstance(amount, int) for amount in amounts):
            return min(amounts)
        self.add_min_equality(found := self.number(most), amounts)
        return found

    def greatest(self, most: int, *amounts: Amount) -> Amount:
        if all(isinstance(amount, int) for amount in amounts):
            return max(amounts)
        self.add_max_equality(found := self.number(most), amounts)
        return found

    def require_any(self, constraints: Iterable[Any]) -> None:
        choices = [(self.new_bool_var(""), each) for each in constraints if each is not False]
        for chosen, constraint in choices:
            self.add(constraint).only_enforce_if(chosen)
        self.add_bool_or([chosen for chosen, _ in choices])

    def solve(self) -> bool:
        solved = self.attempt(_THOROUGHLY)
        if solved is None:
            raise SeasimError("the round leaves too much open to be checked; name more cards")
        return solved

    def attempt(self, attempts: Attempts) -> bool | None:
        """Whether there is a solution, or None if time ran out."""
        settings = self._solver.parameters
        settings.num_workers, settings.catch_sigint_signal = 1, False
        settings.use_sat_inprocessing, settings.cp_model_probing_level = False, 0
        for level, simplifies, seconds in attempts:
            settings.linearization_level, settings.max_deterministic_time = level, seconds
            settings.cp_model_presolve, settings.symmetry_level = simplifies, 2 * simplifies
            status = self._solver.solve(self)
            if status != cp_model.UNKNOWN:
                return status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
        return None

    def value(self, amount: Amount) -> int:
        return amount if isinstance(amount, int) else self._solver.value(amount)

    def found(self, bag: Bag) -> list[int]:
        """The cards of a bag in the solution, in a random order."""
        cards = [card for card, amount in bag.items() for _ in range(self.value(amount))]
        self._chance.shuffle(cards)
        return cards


class Stack:
    """A pile from the bottom up, or a player's laid duos. It may be unknown which have left."""

    def __init__(self, model: Unknowns) -> None:
        self.model, self.height = model, 0
        self.items: list[Bag] = []
        self.present: list[Amount] = []

    def copy(self) -> "Stack":
        twin = Stack(self.model)
        twin.height, twin.items, twin.present = self.height, self.items[:], self.present[:]
        return twin

    def put(self, item: Bag) -> None:
        self.items.append(item)
        self.present.append(1)
        self.height += 1

    def cards(self, top: bool) -> set[int]:
        """Those that it may hold, or that may be on top."""
        return {card for at in self._places(top) for card in self.items[at]}

    def take(self, item: Bag, top: bool = False, upper: bool = False) -> None:
        """Remove `item`: from the `top`, or as the `upper` of two alike, or from anywhere."""
        model, items, present = self.model, self.items, self.present
        places = [at for at in self._places(top) if items[at].keys() & item.keys()]
        picks = model.cards(dict.fromkeys(places, 1))
        for at, picked in picks.items():
            model.add(picked <= present[at])
            for card, amount in items[at].items():
                model.add(item.get(card, 0) >= amount - 2 * (1 - picked))
            for above in range(at + 1, len(items)):
                if top:
                    model.add(picked + present[above] <= 1)
                for card in items[above].keys() & items[at].keys() if upper else ():
                    model.add(picked + present[above] + items[above][card] + items[at][card] <= 3)
        for at, picked in picks.items():
            present[at] = present[at] - picked
        if len(places) == 1:
            del items[places[0]], present[places[0]]
        self.height -= 1

    def _places(self, top: bool) -> range:
        sure = [at for at, there in enumerate(self.present) if isinstance(there, int)]
        return range(sure[-1] if top and sure else 0, len(self.items))
