"""One player's cards, held and laid, with their points always up to date."""

from simulator import scoring
from simulator.cards import BAG_OF_KIND, COLOUR_OF, KIND_OF, MERMAID_CARD, NO_CARD, UNIT
from simulator.events import Event
from simulator.kinds import COLOURS, SETS, Colour, Kind, count, fields_of
from simulator.native import (
    Byte,
    Lookup,
    Row,
    Struct,
    Switched,
    bit_length,
    choose,
    kernel,
    popcount,
    rare,
    struct,
)
from simulator.scoring import GAIN_SHIFT, MERMAID_GAIN_SHIFT, WORTH, Source

_FIELD = 5  # the bits for each count in `colours` and `levels`
_ONES = sum(1 << _FIELD * colour for colour in range(COLOURS))
_TOP_BITS = _ONES << _FIELD - 1
_COLOUR_SHIFT = Switched(lambda: (_FIELD * colour for colour in COLOUR_OF), Byte)
_FIELDS_IN_BITS = Lookup(-(-bits // _FIELD) for bits in range(65))


def _cards(*kinds: int) -> int:
    return sum(BAG_OF_KIND[kind] for kind in kinds)


_SWIMMERS = Kind.SWIMMER, Kind.SHARK, Kind.JELLYFISH
_ALWAYS_SPECIAL = Switched(lambda: [_cards(*scoring.unpacked_kinds())])
_SWIMMING = Switched(lambda: [_cards(*_SWIMMERS)])
_PAIRING = Switched(lambda: [_cards(*_SWIMMERS, Kind.CRAB, Kind.BOAT, Kind.FISH)])
_COLLECTIONS = Switched(lambda: [_cards(*SETS)])
_WHITE = Switched(
    lambda: [sum(1 << c for c in range(MERMAID_CARD) if COLOUR_OF[c] == Colour.WHITE)]
)
_WILD_KINDS = fields_of(Kind.STARFISH, Kind.SEAHORSE)


@kernel
def _at_least(counts: int, least: int) -> int:
    """The top bit of each field of `counts` that is `least` or more."""
    return counts + (16 - least) * _ONES & _TOP_BITS


@struct
class Holding(Struct):
    """What every card would add is kept ready, so that valuing one takes a few instructions.

    Mermaids score the largest colour groups, which `levels` gives without sorting. Picture each
    colour as a stack of cards. `colours` holds the stacks' heights, and `levels` how many stacks
    reach each height:

        level 2   D             levels = 3, 2, 1
        level 1   D  Y          The second largest group has 2 cards,
        level 0   D  Y  W       because 2 levels have at least two stacks.
    """

    hand: int  # a bag
    hand_kinds: int
    kinds: int  # held and laid
    colours: int
    levels: int
    points: int
    gains: int  # four bits for each kind: see scoring.GAIN_SHIFT
    boosted: int  # laid out like `colours`: 1 if another card of it would score for a mermaid
    special: int  # a bit for each card whose gain must be worked out in full
    mermaids: int  # how many score: none in a tornado
    melds: int  # the points of the laid duos, those in trios included
    events: int  # a bit for each event that applies to this player
    white_counts: bool

    def begin(self, events: int, white_counts: int) -> None:
        """Prepare a cleared holding for a round."""
        self.events = events
        self.white_counts = bool(white_counts)
        self.gains = scoring.FIRST_GAINS[0] + (1 << MERMAID_GAIN_SHIFT)
        self.special = self._special_cards()

    def colour_count(self, colour: int) -> int:
        return self.colours >> _FIELD * colour & 31

    def scores_for_a_mermaid(self, colour: int) -> int:
        """Whether another card of it would."""
        return self.boosted >> _FIELD * colour & 1

    @property
    def colour_bonus(self) -> int:
        return _FIELDS_IN_BITS[bit_length(self.levels)]

    @property
    def has_winning_mermaids(self) -> bool:
        return count(self.kinds, Kind.MERMAID) + (self.events >> Event.MERMAID_DANCE & 1) >= 4

    @property
    def one_mermaid_short(self) -> bool:
        return count(self.kinds, Kind.MERMAID) + (self.events >> Event.MERMAID_DANCE & 1) == 3

    def gain(self, card: int) -> int:
        """The card points that `card` would add."""
        if self.special >> card & 1:
            return self._special_gain(card)
        return self._ready_gain(card)

    def add(self, card: int) -> None:
        self.count_in_hand(card, 1)
        if self.special >> card & 1:
            self.count_card(card, 1)
            self.rescore()
            return
        self.points += self._ready_gain(card)
        self.mermaids += card == MERMAID_CARD
        self._count_kind(card, 1)
        self._count_colour(card, 1)
        self._ready_mermaid_gains()

    def remove(self, card: int) -> None:
        """Lose a card from the hand."""
        self.count_card(card, -1)
        self.count_in_hand(card, -1)
        if self.special >> card & 1:
            self.rescore()
            return
        self.mermaids -= card == MERMAID_CARD
        self._ready_mermaid_gains()
        self.points -= self._ready_gain(card)

    def count_in_hand(self, card: int, change: int) -> None:
        self.hand += change << card
        self.hand_kinds += change * UNIT[card]

    def count_card(self, card: int, change: int) -> None:
        """Own one more or one fewer of `card`. The points wait for `rescore`."""
        self._count_kind(card, change)
        if self._has_colour(card):
            self._count_colour(card, change)

    def add_meld(self, first: int, second: int, starfish: int) -> None:
        """Own a duo or trio that is already laid. The points wait for `rescore`."""
        self.melds += WORTH[KIND_OF[first]]
        self.count_card(first, 1)
        self.count_card(second, 1)
        if starfish != NO_CARD:
            self.count_card(starfish, 1)

    @rare
    def rescore(self) -> None:
        self.mermaids = self._scoring_mermaids(self.kinds)
        self.special = self._special_cards()
        self._ready_mermaid_gains()
        self.points = self._score(self.kinds, self.hand_kinds, self.levels)

    def add_sources(self, points: Row[int]) -> None:
        """Add the card points to `points`, each under its `Source`."""
        kinds, events = self.kinds, self.events
        points[Source.DUOS] += self.melds + scoring.duo_points(self.hand_kinds)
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
            + scoring.duo_points(hand_kinds)
            + scoring.set_and_multiplier_points(kinds, self.events)
            + scoring.seahorse_points(kinds, self.events)
            + self._starfish_points(kinds, hand_kinds)
            + self._largest_groups(levels, self._scoring_mermaids(kinds))
        )

    def _count_kind(self, card: int, change: int) -> None:
        fewer = self.kinds - (change < 0) * UNIT[card]
        self.gains += change * scoring.change_in_gains(fewer, card)
        self.kinds += change * UNIT[card]

    def _count_colour(self, card: int, change: int) -> None:
        self.levels += change << self._next_level(card) - _FIELD * (change < 0)
        self.colours += change << _COLOUR_SHIFT[card]

    def _ready_gain(self, card: int) -> int:
        return (self.gains >> GAIN_SHIFT[card] & 15) + (self.boosted >> _COLOUR_SHIFT[card] & 1)

    def _ready_mermaid_gains(self) -> None:
        """A card boosts a colour as large as the last scoring one; a mermaid adds the next."""
        last_scoring = self._group_size(self.levels, self.mermaids)
        self.boosted = _at_least(self.colours, last_scoring) >> _FIELD - 1
        levels = self.levels + (1 << self._next_level(MERMAID_CARD))
        next_group = self._group_size(levels, self.mermaids + 1)
        self.gains = self.gains & ~(15 << MERMAID_GAIN_SHIFT) | next_group << MERMAID_GAIN_SHIFT

    @rare
    def _special_gain(self, card: int) -> int:
        levels = self.levels + (self._has_colour(card) << self._next_level(card))
        kinds, hand_kinds = self.kinds + UNIT[card], self.hand_kinds + UNIT[card]
        return self._score(kinds, hand_kinds, levels) - self.points

    def _special_cards(self) -> int:
        events = self.events
        if not events | self.kinds & _WILD_KINDS and self.white_counts:
            return _ALWAYS_SPECIAL[0]
        odd_mermaids = events >> Event.TORNADO & 1 | (not self.white_counts)
        return (
            _ALWAYS_SPECIAL[0]
            | (events >> Event.KRAKEN & 1) * BAG_OF_KIND[Kind.OCTOPUS]
            | (events >> Event.SHELL_DANCE & 1) * BAG_OF_KIND[Kind.SHELL]
            | odd_mermaids << MERMAID_CARD
            | (not self.white_counts) * _WHITE[0]
            | (events >> Event.WATER_RODEO & 1) * _SWIMMING[0]
            | (count(self.hand_kinds, Kind.STARFISH) > 0) * _PAIRING[0]
            | count(self.kinds, Kind.SEAHORSE) * _COLLECTIONS[0]
        )

    def _starfish_points(self, kinds: int, hand_kinds: int) -> int:
        held = count(hand_kinds, Kind.STARFISH)
        laid = count(kinds, Kind.STARFISH) - held
        return WORTH[Kind.STARFISH] * (laid + min(held, scoring.duos(hand_kinds)))

    def _scoring_mermaids(self, kinds: int) -> int:
        return choose(self.events >> Event.TORNADO & 1, 0, count(kinds, Kind.MERMAID))

    def _has_colour(self, card: int) -> int:
        return (self.white_counts != 0) | (COLOUR_OF[card] != Colour.WHITE)

    def _next_level(self, card: int) -> int:
        """The bit of `levels` that counts the level on which `card` would land."""
        return _FIELD * (self.colours >> _COLOUR_SHIFT[card] & 31)

    def _group_size(self, levels: int, rank: int) -> int:
        """The size of the `rank`-th largest colour group: the levels with that many stacks."""
        return popcount(_at_least(levels, rank))

    def _largest_groups(self, levels: int, groups: int) -> int:
        return (
            (groups > 0) * self._group_size(levels, 1)
            + (groups > 1) * self._group_size(levels, 2)
            + (groups > 2) * self._group_size(levels, 3)
            + (groups > 3) * self._group_size(levels, 4)
        )
