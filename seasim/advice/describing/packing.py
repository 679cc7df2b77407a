"""A checked `Position`, as compiled code reads it."""

from collections.abc import Iterable

from seasim.advice.describing.checks import possible_events
from seasim.advice.describing.choices import NamedOption, choices_of
from seasim.advice.describing.position import SIDES, Position, could_be
from seasim.reading.card_text import Face
from seasim.reading.laid import group_played
from seasim.records.options import PLACE_PHASES
from simulator.cards import BAG_OF_KIND, CARD_NUMBERS
from simulator.moves import Phase, Place
from simulator.positions.description import (
    ANY,
    EVERY_CARD,
    DescribedPile,
    DescribedSeat,
    Description,
    Run,
    Slot,
    SlottedMeld,
    Spot,
)
from simulator.variant import MAX_CARDS


def packed(position: Position) -> Description:
    choices = choices_of(position)
    description = Description(
        phase=position.decision,
        options=_bits(choice.option for choice in choices),
        slot_of=(ANY,) * CARD_NUMBERS,
        with_discard=choices[0].discard is not None,
        deck_size=_or_any(position.deck),
        events=_bits(possible_events(position)),
        starter=_or_any(position.starter),
        caller=_or_any(position.caller),
        stinger=_or_any(position.stinger),
        effect=position.effect,
        side=position.pile or 0,
        victim=position.victim or 0,
        has_score=position.score is not None,
        has_events=position.has_events,
        has_cards=position.has_cards,
    )
    description.drawn = _add(description, Spot.ASIDE, map(_accepts, position.drawn))
    for side in SIDES:
        description.piles[side] = _described_pile(description, position, side)
    for place in range(len(position.seats)):
        description.seats[place] = _described_seat(description, position, place)
    _point_at_cards(description, position, choices)
    if position.decision == Phase.TAKE:
        description.least_deck = description.options >> Place.DECK
    return description


def _or_any(number: int | None) -> int:
    return ANY if number is None else number


def _bits(numbers: Iterable[int | None]) -> int:
    return sum(1 << number for number in numbers if number is not None)


def _accepts(face: Face | None) -> int:
    return 0 if face is None else BAG_OF_KIND[face.kind] if face.card is None else 1 << face.card


def _add(description: Description, spot: int, cards: Iterable[int]) -> Run:
    """A slot for each of `cards`, which are what the slots accept."""
    first = description.size
    for accepts in cards:
        description.slots[description.size] = Slot(spot, accepts)
        description.size += 1
    return Run(first, description.size - first)


def _described_pile(description: Description, position: Position, side: Place) -> DescribedPile:
    pile, decision = position.piles[side], position.decision
    cards, depth = list(map(_accepts, pile.named)), int(pile.top is None)
    if decision == Phase.ANGELFISH and depth:  # so that its colour can be made to match
        cards, depth = [EVERY_CARD, *cards], 0
    used = description.with_discard or (
        decision in PLACE_PHASES and description.options >> side & 1
    )
    most = 0 if pile.is_empty else pile.size or MAX_CARDS
    if decision == Phase.SEARCH and side == position.pile:
        most = pile.least
    least = max(pile.least, used and not pile.is_empty)
    return DescribedPile(least, most, _add(description, Spot.PILE + side, cards), depth)


def _described_seat(description: Description, position: Position, place: int) -> DescribedSeat:
    player, decision = position.seats[place], position.decision
    duos, shield = group_played(player.played or (), position.events_of(player))
    for play, *faces in duos:
        slots = _add(description, Spot.LAID + place, map(_accepts, faces))
        description.melds[description.meld_count] = SlottedMeld(place, play, slots.first)
        description.meld_count += 1
    needs_a_card = decision == Phase.SWAP and not place
    needs_a_card |= decision == Phase.VICTIM and description.options >> place & 1 == 1
    return DescribedSeat(
        total=position.score[place] if position.score else 0,
        held=_bits([player.event, None if place else position.new_event]),
        points=_or_any(player.points),
        colour_bonus=_or_any(None if place else position.colour_bonus),
        cards=_or_any(player.cards),
        hand_size=_or_any(player.held),
        laid_size=_or_any(player.laid),
        least_hand=max(len(player.hand or ()), needs_a_card),
        hand=_add(description, Spot.HAND + place, map(_accepts, player.hand or ())),
        knows_more=player.hand is None,
        lays_more=player.hand is None or not position.is_shown(place),
        shield=_add(description, Spot.ASIDE, [_accepts(shield)] if shield else []),
    )


def _point_at_cards(
    description: Description, position: Position, choices: list[NamedOption]
) -> None:
    runs = {
        Phase.SEARCH: description.piles[description.side].cards,
        Phase.SWAP: description.seats[description.victim].hand,
        Phase.GIVE: description.seats[0].hand,
    }
    for choice in choices:
        if choice.card is not None:
            first = runs.get(position.decision, description.drawn).first
            description.slot_of[choice.option] = first + choice.card
    for wanted in position.wanted:
        hand = position.seats[description.victim].hand or ()
        at = max(range(len(hand)), key=lambda at: (hand[at] == wanted, could_be(hand[at], wanted)))
        description.wanted = description.seats[description.victim].hand.first + at
