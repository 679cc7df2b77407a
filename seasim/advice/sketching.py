"""A checked `Position`, as compiled code reads it."""

from collections.abc import Iterable

from seasim.advice.checks import hand_size, laid_size
from seasim.advice.position import Player, Position
from seasim.reading.card_text import Face
from seasim.reading.laid import group_played
from simulator.cards import KIND_SHIFT, NO_CARD, NO_KIND
from simulator.errors import SeasimError
from simulator.events import Event
from simulator.go import BOTH_PILES, possible_plays
from simulator.holding import Holding
from simulator.moves import EVERY_CALL, Call, Phase, Place, Play
from simulator.positions.sketch import ANY, Named, Run, Sketch, SketchedSeat


def sketch_of(position: Position) -> Sketch:
    sketch = Sketch(
        phase=position.decision,
        legal=_legal(position),
        points=_or_any(position.points),
        colour_bonus=_or_any(position.colour_bonus),
        deck_size=_or_any(position.deck),
        event=_or_any(position.event),
        has_score=position.score is not None,
        has_events=position.has_events,
        has_cards=position.has_cards,
    )
    sketch.drawn = _add(sketch, position.drawn)
    for side, top in enumerate(position.tops):
        sketch.tops[side] = _add(sketch, top)
    for place, player in enumerate(position.seats):
        sketch.seats[place] = _sketched_seat(sketch, position, player, not place)
        sketch.seats[place].total = position.score[place] if position.score else 0
    return sketch


def _or_any(number: int | None) -> int:
    return ANY if number is None else number


def _add(sketch: Sketch, faces: Iterable[Face | None] | None) -> Run:
    first = sketch.size
    for face in faces or ():
        card = NO_CARD if face is None or face.card is None else face.card
        sketch.named[sketch.size] = Named(face.kind if face else NO_KIND, card)
        sketch.size += 1
    return Run(first, ANY if faces is None else sketch.size - first)


def _sketched_seat(sketch: Sketch, position: Position, player: Player, mine: bool) -> SketchedSeat:
    duos, shield = group_played(player.played or (), position.events_of(player))
    laid, held = laid_size(player), hand_size(player)
    if mine and player.hand is not None:
        held = len(player.hand)
    on_table = [face for duo in duos for face in (duo.first, duo.second, duo.starfish)]
    return SketchedSeat(
        held=0 if player.event is None else 1 << player.event,
        cards=_or_any(player.cards if held is None or laid is None else held + laid),
        hand_size=_or_any(held),
        laid_size=_or_any(laid),
        hand=_add(sketch, player.hand),
        laid=_add(sketch, None if player.played is None else on_table),
        shield=_add(sketch, [shield] if shield else []),
        plays=tuple(duo.play for duo in duos),
    )


def _legal(position: Position) -> int:
    """The options that the position must offer, a bit for each."""
    me, events = position.me, position.events_of(position.me)
    if position.decision == Phase.CALL:
        return EVERY_CALL ^ (Event.DIODON in events) << Call.STOP
    if position.decision == Phase.TAKE:
        piles = sum((top != ()) << side for side, top in enumerate(position.tops))
        return piles | (position.deck != 0) << Place.DECK
    if position.decision != Phase.LAY:
        return BOTH_PILES if position.decision == Phase.DISCARD else ANY
    holding = Holding(
        hand_kinds=sum(1 << KIND_SHIFT[face.kind] for face in me.hand or ()),
        events=sum(1 << event for event in events),
    )
    plays = possible_plays(holding, group_played(me.played or (), events).shield is not None)
    if not plays:
        raise SeasimError("your hand has no duo to lay, so there is nothing to decide")
    return plays | 1 << Play.NOTHING
