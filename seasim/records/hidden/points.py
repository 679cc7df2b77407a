"""A player's card points and colour bonus as variables, tabulated from the engine's scoring."""

from collections import Counter
from functools import lru_cache
from itertools import product

from seasim.records.hidden.unknowns import Amount, Bag, Unknowns, grouped, total
from simulator import scoring
from simulator.cards import COLOUR_OF, FULL_DECK, KIND_COPIES, KIND_OF
from simulator.events import Event
from simulator.kinds import FAMILIES, KIND_SHIFT, Colour, Kind
from simulator.native import switched, until_switched

_MOST = 99
_COLOUR_SIZES = switched(lambda: [sum(COLOUR_OF[c] == one for c in FULL_DECK) for one in Colour])
_APART = (Kind.STARFISH, Kind.SEAHORSE, Kind.MERMAID)


class SeatModel:
    """One seat's cards at the point of the round that has been reached."""

    def __init__(self, model: Unknowns, events: int, white_counts: bool) -> None:
        self.model, self.events, self.white_counts = model, events, white_counts
        self.hand: Bag = {}
        self.laid: Bag = {}
        self.laid_kinds: Counter[int] = Counter()
        self.melds = 0
        self._points: Amount = None
        self._bonus: Amount = None

    def under(self, event: Event) -> bool:
        return bool(self.events >> event & 1)

    def gain(self, cards: Bag) -> None:
        self.hand, self._points, self._bonus = total([self.hand, cards]), None, None

    def lose(self, cards: Bag) -> None:
        self.gain({card: -amount for card, amount in cards.items()})
        for card in cards:
            self.model.add(self.hand[card] >= 0)

    def lay(self, cards: Bag, kinds: list[int], change: int = 1) -> None:
        """Count a duo or trio on the table; with a `change` of -1, no longer."""
        self.laid = total([self.laid, {card: change * n for card, n in cards.items()}])
        self.laid_kinds.update({kind: change * n for kind, n in Counter(kinds).items()})
        self.melds, self._points, self._bonus = (
            self.melds + change * scoring.WORTH[kinds[0]],
            None,
            None,
        )

    def colour_bonus(self) -> Amount:
        if self._bonus is None:  # proving two such variables equal can take the solver minutes
            self._bonus = self.model.greatest(_MOST, 0, *self._colours().values())
        return self._bonus

    def points(self) -> Amount:
        if self._points is None:
            self._points = self._count_points()
        return self._points

    def _count_points(self) -> Amount:
        model, held = self.model, grouped(self.hand, KIND_OF)
        starfish, seahorse, mermaids = (held.get(kind, 0) for kind in _APART)
        families = [self._family(family, held) for family in FAMILIES if family[0] not in _APART]
        duos, sets, seahorse_gains = zip(*families, strict=True)
        starfish = self.laid_kinds[Kind.STARFISH] + model.least(_MOST, starfish, sum(duos))
        points = self.melds + sum(sets) + scoring.WORTH[Kind.STARFISH] * starfish
        if Kind.SEAHORSE in held:
            points += model.least(_MOST, _MOST * seahorse, model.greatest(_MOST, *seahorse_gains))
        if Kind.MERMAID in held and not self.under(Event.TORNADO):
            points += self._largest_groups(mermaids)
        return points

    def _colours(self) -> Bag:
        sizes = grouped(total([self.hand, self.laid]), COLOUR_OF)
        return {c: n for c, n in sizes.items() if self.white_counts or c != Colour.WHITE}

    def _largest_groups(self, groups: Amount) -> Amount:
        """Level by level, as `Holding` counts: each level scores once for each group, at most."""
        levels = total(
            {level: self.model.whether(size > level, size <= level)}
            for colour, size in self._colours().items()
            for level in range(_COLOUR_SIZES[colour])
        )
        return sum(self.model.least(_MOST, groups, reached) for reached in levels.values())

    def _family(self, family: tuple[Kind, ...], held: Bag) -> tuple[Amount, ...]:
        """A family's unlaid duos, its points but for laid duos, and the seahorse's gain."""
        counts = [held.get(kind, 0) for kind in family]
        known = tuple(count if isinstance(count, int) else None for count in counts)
        rows = _table(family, known, tuple(self.laid_kinds[kind] for kind in family), self.events)
        if len(rows) == 1:
            return rows[0][len(family) :]
        columns = [self.model.number(max(column)) for column in zip(*rows, strict=True)]
        if not rows:
            self.model.add(False)
            return 0, 0, 0
        self.model.add_allowed_assignments(columns, rows)
        for column, count in zip(columns, counts, strict=False):
            self.model.add(column == count)
        return tuple(columns[len(family) :])


@until_switched
@lru_cache(maxsize=4096)
def _table(
    family: tuple[Kind, ...], known: tuple[int | None, ...], laid: tuple[int, ...], events: int
) -> list[tuple[int, ...]]:
    def kinds_word(counts: tuple[int, ...]) -> int:
        return sum(n << KIND_SHIFT[kind] for kind, n in zip(family, counts, strict=True))

    rows = []
    for held in product(
        *(range(KIND_COPIES[k] - n + 1) for k, n in zip(family, laid, strict=True))
    ):
        if min(laid) >= 0 and all(sure in (None, n) for sure, n in zip(known, held, strict=True)):
            kinds = kinds_word(held) + kinds_word(laid)
            sets = scoring.set_and_multiplier_points(kinds, events)
            sets += scoring.duo_points(kinds_word(held))
            gain = scoring.seahorse_points(scoring.with_one_more(kinds, Kind.SEAHORSE), events)
            rows.append((*held, scoring.duos(kinds_word(held)), sets, gain))
    return rows
