"""Choosing where the cards are in a described position, as like a real one as can be.

Only what the advised player can see is arranged. A hidden hand is just a number of cards.
"""

from typing import Annotated

from simulator.cards import (
    BAG_OF_KIND,
    CARD_NUMBERS,
    COLOUR_OF,
    KIND_OF,
    NO_CARD,
    UNIT,
    bag_size,
    copies_in,
    distinct,
)
from simulator.chance import Stream
from simulator.go import possible_plays
from simulator.holding import Holding
from simulator.kinds import Kind
from simulator.moves import FIRST_KIND, SECOND_KIND, Phase, Play
from simulator.native import Byte, Row, Struct, clear, copy, entry, kernel, local, members, struct
from simulator.positions.description import (
    ANY,
    EVERY_CARD,
    MAX_SLOTS,
    Description,
    Slot,
    SlottedMeld,
    Spot,
)
from simulator.rules import MAX_PLAYERS
from simulator.scoring import WORTH
from simulator.state import Game, Match
from simulator.variant import MAX_MELDS

PILES, DECK = MAX_PLAYERS, MAX_PLAYERS + 2
"""Where these are in `Arrangement.sizes`, after the hands."""

_HEAPS = DECK + 1
_HANDS, _PILES = (1 << PILES) - 1, 3 << PILES
_DUOS = (1 << Play.SHIELD) - 1
_ATTEMPTS, _SWAPS = 60, 400
_MATCH_OVER = 9  # the misfit of winning mermaids


@struct
class Arrangement(Struct):
    stream: Stream
    exchanges: int  # how many were tried
    spare: Annotated[Row[Byte], CARD_NUMBERS]  # the copies of each card that are in no slot
    size: int
    slots: Annotated[Row[Slot], MAX_SLOTS]  # those of the description come first
    meld_count: int
    melds: Annotated[Row[SlottedMeld], MAX_MELDS]
    laid: Annotated[Row[int], MAX_PLAYERS]
    sizes: Annotated[Row[int], _HEAPS]

    def take_one_of(self, cards: int) -> int:
        """Any spare one of `cards`, a bit for each, or NO_CARD."""
        chosen, seen = NO_CARD, 0
        for card in members(cards):
            seen += self.spare[card]
            if self.spare[card] and self.stream.below(seen) < self.spare[card]:
                chosen = card
        self.spare[chosen] -= chosen != NO_CARD
        return chosen

    def take_like(self, card: int) -> int:
        """That card, or else one of its kind, or else NO_CARD."""
        return self.take_one_of(1 << card if self.spare[card] else BAG_OF_KIND[KIND_OF[card]])

    def add(self, spot: int, accepts: int, like: int) -> Slot:
        """Fill a new slot. It stays empty if it accepts no spare card."""
        slot = self.slots[self.size]
        self.size += 1
        slot.spot, slot.accepts, slot.public = spot, accepts, False
        slot.card = self.take_like(like) if accepts >> like & 1 else NO_CARD
        if slot.card == NO_CARD:
            slot.card = self.take_one_of(accepts)
        return slot

    def fill(self, holding: Holding, match: Match, seat: int) -> Holding:
        clear(holding)
        holding.begin(match.events_of(seat), match.setup.white_counts)
        for number in range(self.meld_count):
            meld = self.melds[number]
            holding.melds += (meld.owner == seat) * WORTH[FIRST_KIND[meld.play]]
        for at in range(self.size):
            spot, card = self.slots[at].spot, self.slots[at].card
            if (spot == Spot.HAND + seat or spot == Spot.LAID + seat) and card != NO_CARD:
                holding.count_card(card, 1)
                holding.count_in_hand(card, int(spot == Spot.HAND + seat))
        holding.rescore()
        return holding


@struct
class _Changes(Struct):
    """How many more cards than the real one's each seat gets, as failed attempts have suggested."""

    hand: Annotated[Row[int], MAX_PLAYERS]
    laid: Annotated[Row[int], MAX_PLAYERS]


@struct
class _Limits(Struct):
    least: Annotated[Row[int], _HEAPS]
    most: Annotated[Row[int], _HEAPS]

    def movable(self, cards: Arrangement, step: int) -> int:
        """A bit for each heap whose size may change by `step`."""
        heaps = 0
        for heap in range(_HEAPS):
            heaps |= (self.least[heap] <= cards.sizes[heap] + step <= self.most[heap]) << heap
        return heaps


@entry
def _place_named(description: Description, real: Game, cards: Arrangement) -> int:
    setup, shown = real.match.setup, real.table.shown[0]
    for card in range(CARD_NUMBERS):
        cards.spare[card] = 0
    for at in range(setup.deck_size):
        cards.spare[setup.deck.cards[at]] += 1
    cards.size, cards.meld_count = description.size, description.meld_count
    for at in range(description.size):
        copy(cards.slots[at], description.slots[at])
        cards.slots[at].card = NO_CARD
        cards.slots[at].public = cards.stream.below(shown.hand_size) < bag_size(shown.known.bag)
    for vagueness in range(3):  # a card, a kind, anything
        for at in range(description.size):
            accepts = description.slots[at].accepts
            if (accepts & accepts - 1 != 0) + (accepts == EVERY_CARD) == vagueness:
                cards.slots[at].card = cards.take_one_of(accepts)
    for seat in range(MAX_PLAYERS):
        cards.laid[seat] = 0
    for number in range(description.meld_count):
        meld = description.melds[number]
        copy(cards.melds[number], meld)
        cards.laid[meld.owner] += 2 + (description.slots[meld.first + 2].accepts != 0)
    return 0


@kernel
def _spare_plays(cards: Arrangement, events: int) -> int:
    """A bit for each duo and trio that the spare cards allow."""
    spare = local(Holding)
    spare.hand_kinds, spare.events = 0, events
    for card in range(NO_CARD):
        spare.hand_kinds += cards.spare[card] * UNIT[card]
    return possible_plays(spare, 1)


@entry
def _lay_duos(
    description: Description, real: Game, cards: Arrangement, seat: int, change: int
) -> int:
    """The real duos, then any others. False if a given number of laid cards cannot be had."""
    player, table, wanted = description.seats[seat], real.table, description.seats[seat].laid_size
    if wanted == ANY:
        wanted = max(cards.laid[seat], player.lays_more * table.shown[seat].laid_size) + change
        if player.cards != ANY:
            wanted = min(wanted, player.cards - player.least_hand)
    for number in range(table.meld_count + MAX_MELDS):
        room, meld = wanted - cards.laid[seat], table.melds[min(number, MAX_MELDS - 1)]
        copies = number < table.meld_count
        if room < 2 or cards.meld_count == MAX_MELDS:
            break
        if copies and meld.owner != seat:
            continue
        plays = _spare_plays(cards, real.match.events_of(seat))
        trio = plays >> Play.TRIO != 0 and (room & 1 == 1 or (copies and meld.starfish != NO_CARD))
        trio = trio and room != 2
        plays &= 1 << meld.play if copies else _DUOS
        if plays:
            play, new, spot = cards.stream.one_of(plays), cards.meld_count, Spot.LAID + seat
            cards.melds[new].owner, cards.melds[new].play = seat, play
            cards.melds[new].first = cards.size
            cards.add(spot, BAG_OF_KIND[FIRST_KIND[play]], meld.first if copies else NO_CARD)
            cards.add(spot, BAG_OF_KIND[SECOND_KIND[play]], meld.second if copies else NO_CARD)
            cards.add(spot, BAG_OF_KIND[Kind.STARFISH] * trio, NO_CARD)
            cards.meld_count += 1
            cards.laid[seat] += 2 + trio
    return player.laid_size == ANY or cards.laid[seat] == player.laid_size


@kernel
def _set_limits(
    description: Description, real: Game, changes: _Changes, cards: Arrangement, limits: _Limits
) -> None:
    """Each heap starts with the real one's size, as far as the description allows."""
    table, setup = real.table, real.match.setup
    clear(limits)
    for seat in range(setup.players):
        player, exact = description.seats[seat], description.seats[seat].hand_size
        cards.sizes[seat] = max(player.least_hand, table.shown[seat].hand_size + changes.hand[seat])
        if exact == ANY and player.cards != ANY:
            exact = player.cards - cards.laid[seat]
        elif exact == ANY and changes.hand[seat]:
            exact = cards.sizes[seat]
        limits.least[seat] = max(exact, player.least_hand)
        limits.most[seat] = setup.deck_size if exact == ANY else limits.least[seat]
    for side in range(2):
        cards.sizes[PILES + side] = table.piles[side].height
        limits.least[PILES + side] = description.piles[side].least
        limits.most[PILES + side] = description.piles[side].most
    cards.sizes[DECK] = table.deck_size
    limits.least[DECK] = (
        description.least_deck if description.deck_size == ANY else description.deck_size
    )
    limits.most[DECK] = setup.deck_size if description.deck_size == ANY else description.deck_size
    for heap in range(_HEAPS):
        cards.sizes[heap] = max(limits.least[heap], min(cards.sizes[heap], limits.most[heap]))


@entry
def _share_out(description: Description, real: Game, changes: _Changes, cards: Arrangement) -> int:
    """Settle the sizes. Returns 0, or whether the players need more cards (1) or fewer (-1)."""
    limits, sizes, total = local(_Limits), cards.sizes, real.match.setup.deck_size
    _set_limits(description, real, changes, cards, limits)
    missing = total - description.drawn.size
    for seat in range(real.match.setup.players):
        missing -= cards.laid[seat] + description.seats[seat].shield.size
    for heap in range(_HEAPS):
        missing -= sizes[heap]
    step = 1 if missing > 0 else -1
    for _ in range(abs(missing)):
        heaps = limits.movable(cards, step)
        if not heaps:
            return step
        sizes[DECK if heaps >> DECK else cards.stream.one_of(heaps)] += step
    # Every discard but the first two came with a card that a player still has.
    while 2 * (sizes[PILES] + sizes[PILES + 1]) + sizes[DECK] > total + 2:
        piles, smaller = limits.movable(cards, -1) & _PILES, limits.movable(cards, -1) & 1 << DECK
        larger = limits.movable(cards, 1) & (_HANDS | (piles != 0) << DECK)
        if not (larger and piles | smaller):
            return 1
        sizes[cards.stream.one_of(piles if piles else smaller)] -= 1
        sizes[cards.stream.one_of(larger)] += 1
    return 0


@entry
def _fill_hand(description: Description, real: Game, cards: Arrangement, seat: int) -> int:
    """Add what the real position shows of a hand. An open one is then filled up at random."""
    player, public, spot = (
        description.seats[seat],
        real.table.shown[seat].known.bag,
        Spot.HAND + seat,
    )
    room, is_open = cards.sizes[seat] - player.hand.size, description.is_open(seat)
    seen = (public + real.seats[0].known[seat].bag) * player.knows_more
    if is_open:
        seen = real.seats[seat].holding.hand
    left = bag_size(seen)
    for card in members(distinct(seen)):
        for nth in range(copies_in(seen, card)):
            if cards.stream.below(left) < room:
                slot = cards.add(spot, EVERY_CARD if is_open else BAG_OF_KIND[KIND_OF[card]], card)
                slot.public = nth < copies_in(public, card)
                room -= 1
            left -= 1
    for _ in range(room * is_open):
        cards.add(spot, EVERY_CARD, NO_CARD)
    return 0


@entry
def _misfit(description: Description, real: Game, cards: Arrangement) -> int:
    """How far the open hands are from their points, and the angelfish's cards from one colour."""
    match, misfit = real.match, 0
    for seat in range(match.setup.players):
        if description.is_open(seat):
            holding = cards.fill(local(Holding), match, seat)
            misfit += abs(description.points_short(match, seat, holding))
            misfit += abs(description.bonus_short(seat, holding))
            misfit += _MATCH_OVER * holding.has_winning_mermaids
    if description.phase == Phase.ANGELFISH:
        left, right = description.piles[0].cards.first, description.piles[1].cards.first
        misfit += COLOUR_OF[cards.slots[left].card] != COLOUR_OF[cards.slots[right].card]
    return misfit


@kernel
def _exchange(cards: Arrangement, slot: Slot, other: int, card: int) -> None:
    """Put `card` in `slot`. It comes from the slot numbered `other`, or if ANY it is spare."""
    if other == ANY:
        cards.spare[card] -= 1
        cards.spare[slot.card] += 1
    else:
        cards.slots[other].card = slot.card
    slot.card = card


@entry
def _climb(description: Description, real: Game, cards: Arrangement) -> int:
    """Exchange cards, as long as that does no harm, until they fit. False if they never do."""
    misfit = _misfit(description, real, cards)
    for _ in range(_SWAPS * (cards.size > 0)):
        if not misfit:
            break
        cards.exchanges += 1
        slot = cards.slots[cards.stream.below(cards.size)]
        old, new, other = slot.card, cards.stream.one_of(slot.accepts), ANY
        if old == NO_CARD or old == new:
            continue
        for at in range(cards.size * (not cards.spare[new])):
            if cards.slots[at].card == new and cards.slots[at].accepts >> old & 1:
                other = at
        if cards.spare[new] or other != ANY:
            _exchange(cards, slot, other, new)
            then = _misfit(description, real, cards)
            if then > misfit:
                _exchange(cards, slot, other, old)
            misfit = min(misfit, then)
    return misfit == 0


@kernel
def _resize_for_points(
    description: Description, real: Game, cards: Arrangement, changes: _Changes
) -> None:
    for seat in range(real.match.setup.players):
        if description.is_open(seat):
            holding = cards.fill(local(Holding), real.match, seat)
            short = description.points_short(real.match, seat, holding)
            short += description.bonus_short(seat, holding)
            step = (short + 2) // 3 if short > 0 else short // 3
            if description.seats[seat].hand_size == ANY:
                changes.hand[seat] += step
            if description.seats[seat].hand_size != ANY or step < 0:
                _change_laid(real, changes, seat, 2 * step)


@kernel
def _change_laid(real: Game, changes: _Changes, seat: int, step: int) -> None:
    changes.laid[seat] = max(changes.laid[seat] + step, -real.table.shown[seat].laid_size)


@entry
def arrange(description: Description, real: Game, key: int, cards: Arrangement) -> int:
    """Make `cards` fit the description, as like `real` as they can be. False if no way is found."""
    changes, players = local(_Changes), real.match.setup.players
    clear(changes)
    clear(cards)
    cards.stream.state = key
    for _ in range(_ATTEMPTS):
        _place_named(description, real, cards)
        first, laid = cards.stream.below(players), 1
        for turn in range(first, first + players):
            laid &= _lay_duos(
                description, real, cards, turn % players, changes.laid[turn % players]
            )
        if not laid:
            changes.laid[first] -= 1  # another seat may have taken the cards
            continue
        step = _share_out(description, real, changes, cards)
        if step:
            _change_laid(real, changes, first, step)
            changes.hand[first] += step * (step * changes.hand[first] < 0)
            continue
        for seat in range(players):
            _fill_hand(description, real, cards, seat)
        if _climb(description, real, cards):
            return True
        _resize_for_points(description, real, cards, changes)
    return False
