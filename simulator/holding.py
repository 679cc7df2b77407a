"""One player's cards, held and laid, with their points always up to date."""

from simulator import scoring
from simulator.cards import (
    COLOUR_OF,
    KIND_OF,
    NO_CARD,
    UNIT,
    Colour,
    Kind,
    count,
)
from simulator.events import Event
from simulator.native import Lookup, Row, Struct, bit_length, choose, popcount, struct
from simulator.scoring import COLLECTIONS, STARFISH_POINTS, Source

_LEVEL_BITS = 5
_LEVEL_ONES = sum(1 << _LEVEL_BITS * level for level in range(11))
_LEVEL_TOPS = _LEVEL_ONES << _LEVEL_BITS - 1
_LEVELS_IN_BITS = Lookup(-(-bits // _LEVEL_BITS) for bits in range(65))

_ALWAYS_SPECIAL = 1 << Kind.STARFISH | 1 << Kind.SEAHORSE
_SWIMMING = 1 << Kind.SWIMMER | 1 << Kind.SHARK | 1 << Kind.JELLYFISH
_PAIRING = _SWIMMING | 1 << Kind.CRAB | 1 << Kind.LOBSTER | 1 << Kind.BOAT | 1 << Kind.FISH


@struct
class Holding(Struct):
    """Mermaids score the largest colour groups, which `levels` gives without sorting.

    Picture each colour as a stack of cards. `colours` holds the stacks' heights, four bits each,
    and `levels` how many stacks reach each height, five bits each:

        level 2   D             levels = 3, 2, 1
        level 1   D  Y          the second largest group is 2: two levels have 2 stacks or more
        level 0   D  Y  W       a card scores for m mermaids if its level has fewer than m stacks
    """

    hand: int  # a bag
    hand_kinds: int
    kinds: int  # held and laid
    colours: int
    levels: int
    points: int
    mermaids: int  # how many score: none in a tornado
    melds: int  # laid duos and trios
    special: int  # a bit for each kind whose gain the table cannot give just now
    events: int  # a bit for each event that applies to this player
    white_counts: bool

    def begin(self, events: int, white_counts: int) -> None:
        """Prepare a cleared holding for a round."""
        self.events = events
        self.white_counts = bool(white_counts)
        self.special = self._special_kinds()

    def colour_count(self, colour: int) -> int:
        return self.colours >> 4 * colour & 15

    @property
    def colour_bonus(self) -> int:
        return _LEVELS_IN_BITS[bit_length(self.levels)]

    def gain(self, card: int) -> int:
        """The card points that `card` would add."""
        if self.special >> KIND_OF[card] & 1:
            return self._special_gain(card)
        return self._plain_gain(card)

    def add(self, card: int) -> None:
        if self.special >> KIND_OF[card] & 1:
            self.count_card(card, 1)
            self.count_in_hand(card, 1)
            self.rescore()
            return
        self.points += self._plain_gain(card)
        self.mermaids += KIND_OF[card] == Kind.MERMAID
        self.levels += 1 << self._next_level(card)
        self.colours += 1 << 4 * COLOUR_OF[card]
        self.kinds += UNIT[card]
        self.count_in_hand(card, 1)

    def remove(self, card: int) -> None:
        """Lose a card from the hand."""
        self.count_card(card, -1)
        self.count_in_hand(card, -1)
        self.rescore()

    def count_in_hand(self, card: int, change: int) -> None:
        self.hand += change << card
        self.hand_kinds += change * UNIT[card]

    def count_card(self, card: int, change: int) -> None:
        """Own one more or one fewer of `card`. The points wait for `rescore`."""
        self.kinds += change * UNIT[card]
        if self._has_colour(card):
            self.levels += change << self._next_level(card) - _LEVEL_BITS * (change < 0)
            self.colours += change << 4 * COLOUR_OF[card]

    def add_meld(self, first: int, second: int, starfish: int) -> None:
        """Own a duo or trio that is already laid. The points wait for `rescore`."""
        self.melds += 1
        self.count_card(first, 1)
        self.count_card(second, 1)
        if starfish != NO_CARD:
            self.count_card(starfish, 1)

    def rescore(self) -> None:
        self.mermaids = self._scoring_mermaids(self.kinds)
        self.special = self._special_kinds()
        self.points = self._score(self.kinds, self.hand_kinds, self.levels)

    def add_sources(self, points: Row[int]) -> None:
        """Add the card points to `points`, each under its `Source`."""
        kinds, events = self.kinds, self.events
        points[Source.DUOS] += self.melds + scoring.duos(self.hand_kinds)
        points[Source.SHELLS] += scoring.collection_points(kinds, Kind.SHELL, events)
        points[Source.OCTOPUSES] += scoring.collection_points(kinds, Kind.OCTOPUS, events)
        points[Source.PENGUINS] += scoring.collection_points(kinds, Kind.PENGUIN, events)
        points[Source.SAILORS] += scoring.collection_points(kinds, Kind.SAILOR, events)
        points[Source.MULTIPLIERS] += scoring.multiplier_points(kinds)
        points[Source.MERMAIDS] += self._largest_groups(self.levels, self.mermaids)
        if count(kinds, Kind.STARFISH) | count(kinds, Kind.SEAHORSE):
            points[Source.STARFISH] += self._starfish_points(kinds, self.hand_kinds)
            points[Source.SEAHORSE] += scoring.seahorse_points(kinds, events)

    def _score(self, kinds: int, hand_kinds: int, levels: int) -> int:
        return (
            self.melds
            + scoring.duos(hand_kinds)
            + scoring.set_and_multiplier_points(kinds, self.events)
            + scoring.seahorse_points(kinds, self.events)
            + self._starfish_points(kinds, hand_kinds)
            + self._largest_groups(levels, self._scoring_mermaids(kinds))
        )

    def _plain_gain(self, card: int) -> int:
        kind, level = KIND_OF[card], self._next_level(card)
        grows_a_group = (self.levels >> level & 31) < self.mermaids
        new_group = self._group_size(self.levels + (1 << level), self.mermaids + 1)
        gain = scoring.plain_gain(self.kinds, kind) + (grows_a_group & (card != NO_CARD))
        return gain + choose(kind == Kind.MERMAID, new_group, 0)

    def _special_gain(self, card: int) -> int:
        levels = self.levels + (self._has_colour(card) << self._next_level(card))
        kinds, hand_kinds = self.kinds + UNIT[card], self.hand_kinds + UNIT[card]
        return self._score(kinds, hand_kinds, levels) - self.points

    def _special_kinds(self) -> int:
        events = self.events
        odd_mermaids = events >> Event.TORNADO & 1 | (not self.white_counts)
        return (
            _ALWAYS_SPECIAL
            | (events >> Event.KRAKEN & 1) << Kind.OCTOPUS
            | (events >> Event.SHELL_DANCE & 1) << Kind.SHELL
            | odd_mermaids << Kind.MERMAID
            | (events >> Event.WATER_RODEO & 1) * _SWIMMING
            | (count(self.hand_kinds, Kind.STARFISH) > 0) * _PAIRING
            | count(self.kinds, Kind.SEAHORSE) * COLLECTIONS
        )

    def _starfish_points(self, kinds: int, hand_kinds: int) -> int:
        held = count(hand_kinds, Kind.STARFISH)
        laid = count(kinds, Kind.STARFISH) - held
        return STARFISH_POINTS * (laid + min(held, scoring.duos(hand_kinds)))

    def _scoring_mermaids(self, kinds: int) -> int:
        return choose(self.events >> Event.TORNADO & 1, 0, count(kinds, Kind.MERMAID))

    def _has_colour(self, card: int) -> int:
        return (self.white_counts != 0) | (COLOUR_OF[card] != Colour.WHITE)

    def _next_level(self, card: int) -> int:
        """The bit of `levels` that counts the level on which `card` would land."""
        return _LEVEL_BITS * self.colour_count(COLOUR_OF[card])

    def _group_size(self, levels: int, rank: int) -> int:
        """The size of the `rank`-th largest colour group: the levels with that many stacks."""
        return popcount(levels + (16 - rank) * _LEVEL_ONES & _LEVEL_TOPS)

    def _largest_groups(self, levels: int, groups: int) -> int:
        return (
            (groups > 0) * self._group_size(levels, 1)
            + (groups > 1) * self._group_size(levels, 2)
            + (groups > 2) * self._group_size(levels, 3)
            + (groups > 3) * self._group_size(levels, 4)
        )
