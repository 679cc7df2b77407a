"""The options of a described position, where cards may be unknown or lack their colours."""

from collections.abc import Iterator
from typing import NamedTuple

from reports.moves import Deed
from seasim.advice.describing.keys import Faces
from seasim.advice.describing.position import SIDES, Position
from seasim.reading.laid import group_played
from seasim.records.options import PLACE_PHASES, option_key
from simulator.cards import NO_CARD
from simulator.errors import SeasimError
from simulator.events import Event
from simulator.go import possible_plays
from simulator.holding import Holding
from simulator.kinds import KIND_SHIFT
from simulator.moves import Call, Phase, Place, Play
from simulator.native import members
from simulator.state import Game

_NO_CHOICE = {
    Phase.TAKE: "there is no second place to take from",
    Phase.DISCARD: "an empty pile must get the discard",
    Phase.LAY: "your hand has no duo to lay",
    Phase.PILE: "an empty pile cannot be searched",
}
_NEEDS = {
    Phase.ANGELFISH: "the angelfish needs a card on each pile",
    Phase.VICTIM: "a victim decision needs two opponents who hold cards and are not protected",
    Phase.ROB: "for a rob decision, name two or more duos that unprotected opponents have laid",
    Phase.EVENT: "for an event decision, name your held event and your new event",
    Phase.SEARCH: "for a search decision, name the pile's top card and those under it",
    Phase.SWAP: "for a swap decision, name the opponent's hand as their known cards",
    Phase.GIVE: "for a give decision, name your hand, with two or more cards",
}


class NothingToDecide(SeasimError):
    """The position is possible, but has only one option. The argument is the reason."""

    def __str__(self) -> str:
        return f"{self.args[0]}, so there is nothing to decide"


class NamedOption(NamedTuple):
    option: int  # the action, unless it picks a card
    key: str  # the same for both piles of a `discard`
    deed: Deed
    card: int | None = None  # its place in `offered`
    discard: Place | None = None  # where the other drawn card goes, if that is part of the choice

    @property
    def label(self) -> str:
        return str(self.deed)


def choices_of(position: Position) -> list[NamedOption]:
    """Two or more choices, or else the reason why there are none."""
    decision = position.decision
    find = {
        **dict.fromkeys(PLACE_PHASES, _places),
        Phase.KEEP: _keeps,
        Phase.LAY: _plays,
        Phase.CALL: _calls,
        Phase.EVENT: _events,
        Phase.VICTIM: _victims,
        Phase.ROB: _duos,
    }
    choices = list(find.get(decision, _cards)(position))
    if len({choice.key for choice in choices}) > 1:
        return choices
    if decision in _NO_CHOICE:
        raise NothingToDecide(_NO_CHOICE[decision])
    cards = offered(position)
    if len(cards) < 2:
        raise SeasimError(_NEEDS[decision])
    if any(face.card is None for face in cards):
        colours = "both colours" if len(cards) == 2 else "their colours"
        raise SeasimError(f"the cards to choose from differ only in colour, so give {colours}")
    raise NothingToDecide("the cards to choose from are the same")


def offered(position: Position) -> Faces:
    """The cards that the decision is among."""
    decision = position.decision
    if decision == Phase.SEARCH:
        if position.pile is None and any(pile.under for pile in position.piles):
            raise SeasimError("say which pile the crabs search: 'pile' is left or right")
        pile = position.piles[position.pile or 0]
        return pile.named if pile.top else ()
    if decision in (Phase.SWAP, Phase.GIVE) and position.victim is None:
        raise SeasimError("name the victim: an opponent who has no shield and no shown hand")
    if decision == Phase.SWAP:
        if position.me.hand == ():
            raise NothingToDecide("you have no card to give")
        return position.seats[position.victim or 0].hand or ()
    if decision == Phase.GIVE:
        if not position.wanted:
            raise SeasimError("for a give decision, name the card that you get as 'wanted'")
        return position.me.hand or ()
    return position.drawn if decision in (Phase.KEEP, Phase.PEEK) else ()


def _plain(phase: Phase, options: Iterator[int]) -> Iterator[NamedOption]:
    """Options whose names do not depend on the position."""
    game = Game()
    game.match.phase = phase
    return (NamedOption(o, option_key(game, o), Deed(phase, o)) for o in options)


def _calls(position: Position) -> Iterator[NamedOption]:
    banned = Event.DIODON in position.events_of(position.me)
    return _plain(Phase.CALL, (call for call in Call if not (banned and call == Call.STOP)))


def _events(position: Position) -> Iterator[NamedOption]:
    return _plain(
        Phase.EVENT, (e for e in (position.me.event, position.new_event) if e is not None)
    )


def _plays(position: Position) -> Iterator[NamedOption]:
    me = position.me
    if me.hand is None:
        raise SeasimError("for a lay decision, name the cards of your hand")
    holding = Holding(
        hand_kinds=sum(1 << KIND_SHIFT[face.kind] for face in me.hand),
        events=sum(1 << event for event in position.events_of(me)),
    )
    return _plain(Phase.LAY, members(possible_plays(holding, me.shields) | 1 << Play.NOTHING))


def _places(position: Position) -> Iterator[NamedOption]:
    """A place of which nothing is said has cards, as long as there are any left for it."""
    decision, spare = position.decision, position.unplaced
    drawn = "".join(face.words() for face in position.drawn)
    if decision == Phase.DISCARD and all(pile.is_empty for pile in position.piles):
        yield from (
            NamedOption(s, s.label, Deed(decision, card=drawn, place=s.label)) for s in SIDES
        )
    if decision == Phase.TAKE and (position.deck or (position.deck is None and spare > 0)):
        spare -= position.deck is None
        yield NamedOption(Place.DECK, Place.DECK.label, Deed(decision, place=Place.DECK.label))
    for side, pile in zip(SIDES, position.piles, strict=True):
        if pile.is_empty or not (pile.least or spare > 0):
            continue
        spare -= not pile.least
        top = "".join(face.words() for face in pile.top or ()) or "top card"
        card, other = (drawn, top) if decision == Phase.DISCARD else (top, "")
        yield NamedOption(
            side, side.label, Deed(decision, card=card, other=other, place=side.label)
        )


def _cards(position: Position) -> Iterator[NamedOption]:
    cards = offered(position)
    for face in dict.fromkeys(cards):
        at = cards.index(face)
        yield NamedOption(at, face.label, Deed(position.decision, card=face.words()), at)
    if position.decision == Phase.SWAP:
        yield NamedOption(NO_CARD, "nothing", Deed(Phase.SWAP))


def _keeps(position: Position) -> Iterator[NamedOption]:
    """With each pile for the other card, if anything tells the piles apart."""
    empty = [side for side in SIDES if position.piles[side].is_empty]
    unnamed = sum(not pile.least for pile in position.piles)
    told_apart = not empty and any(pile.named for pile in position.piles)
    for choice in _cards(position):
        both = choice.deed._replace(other=position.drawn[1 - choice.option].words())
        if told_apart and unnamed <= position.unplaced:
            for side in SIDES:
                deed = both._replace(place=side.label)
                yield NamedOption(2 * choice.option + side, choice.key, deed, choice.card, side)
        elif len(empty) == 1:
            yield choice._replace(deed=both._replace(place=empty[0].label, is_bare=True))
        else:
            yield choice


def _victims(position: Position) -> Iterator[NamedOption]:
    spare = position.unplaced
    for place, player in enumerate(position.seats[1:], 1):
        counted = player.hand or player.held is not None or player.cards is not None
        if position.is_protected(place) or 0 in (player.held, player.cards):
            continue
        if counted or spare > 0:
            spare -= not counted
            deed = Deed(Phase.VICTIM, position.effect, who=position.name_of(place))
            yield NamedOption(place, f"seat-{place}", deed)


def _duos(position: Position) -> Iterator[NamedOption]:
    """Duos are numbered round the table from the advised player, as the description has them."""
    laid = [
        (place, duo)
        for place, player in enumerate(position.seats)
        for duo in group_played(player.played or (), position.events_of(player)).duos
    ]
    for number, (place, duo) in enumerate(laid):
        if place and not position.is_protected(place) and not duo.starfish:
            one, other, who = duo.first.words(), duo.second.words(), position.name_of(place)
            deed = Deed(Phase.ROB, card=one, other=other, who=who)
            yield NamedOption(number, f"duo-{number}", deed)
