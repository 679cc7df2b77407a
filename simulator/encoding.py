"""A view as a vector of small counts, for learning. It reads nothing but the view."""

from typing import Annotated

from simulator.cards import CARD_NUMBERS, COLOUR_OF, KIND_OF, NO_CARD, copies_in
from simulator.events import EVENTS
from simulator.kinds import COLOURS, KINDS
from simulator.moves import DECISIONS, Phase, Play
from simulator.native import Row, Single, Struct, clear, entry, kernel, members, struct
from simulator.rules import MAX_PLAYERS
from simulator.view import View, knowledge_of

_DUOS = 18  # all that the standard game can have
_EFFECTS = int(Play.SHIELD)
_CARD_CHOICES = sum(1 << phase for phase in (Phase.KEEP, Phase.SEARCH, Phase.PEEK, Phase.SWAP))


@struct
class PileInput(Struct):
    height: Single
    gain: Single
    top_kind: Annotated[Row[Single], KINDS]
    top_colour: Annotated[Row[Single], COLOURS]
    kinds: Annotated[Row[Single], KINDS]


@struct
class PlayerInput(Struct):
    total: Single
    hand_size: Single
    unknown_cards: Single
    known_points: Single
    called: Single
    protected: Single
    stinging: Single
    victim: Single
    laid: Annotated[Row[Single], KINDS]
    known: Annotated[Row[Single], KINDS]
    events: Annotated[Row[Single], EVENTS]


@struct
class Input(Struct):
    """docs/python.md describes the fields. Changing them outdates every trained agent."""

    decision: Annotated[Row[Single], DECISIONS]
    seat: Annotated[Row[Single], MAX_PLAYERS]
    effect: Annotated[Row[Single], _EFFECTS]
    points: Single
    colour_bonus: Single
    points_to_call: Single
    target: Single
    deck_size: Single
    hand: Annotated[Row[Single], CARD_NUMBERS]
    colours: Annotated[Row[Single], COLOURS]
    unseen: Annotated[Row[Single], KINDS]
    gains: Annotated[Row[Single], CARD_NUMBERS]
    at_stake: Annotated[Row[Single], KINDS]
    duos: Annotated[Row[Row[Single]], _DUOS, 3]
    piles: Annotated[Row[PileInput], 2]
    players: Annotated[Row[PlayerInput], MAX_PLAYERS]  # last, so that empty seats can be cut off


@kernel
def _encode_decision(view: View, out: Input) -> None:
    phase = knowledge_of(view).phase
    out.decision[phase] = 1
    if _CARD_CHOICES >> phase & 1:
        for card in view.options:
            out.gains[card] = 0 if card == NO_CARD else view.gain(card)
    if phase == Phase.DISCARD or phase == Phase.GIVE:
        out.at_stake[KIND_OF[view.wanted if phase == Phase.GIVE else view.drawn(0)]] = 1
    if phase == Phase.SWAP or phase == Phase.GIVE:
        out.players[(view.victim - view.seat) % view.players].victim = 1
    if phase == Phase.ROB:
        for duo in members(knowledge_of(view).legal & (1 << _DUOS) - 1):
            out.duos[duo][0] = (view.duo_owner(duo) - view.seat) % view.players
            out.duos[duo][1] = KIND_OF[view.duo_card(duo, 0)] + 1
            out.duos[duo][2] = KIND_OF[view.duo_card(duo, 1)] + 1


@kernel
def _encode_pile(view: View, side: int, out: PileInput) -> None:
    top, known = view.top(side), knowledge_of(view)
    if top != NO_CARD:
        out.height, out.gain = view.height(side), view.gain(top)
        out.top_kind[KIND_OF[top]] = out.top_colour[COLOUR_OF[top]] = 1
        for at in members(known.remembered(side)):
            out.kinds[KIND_OF[known.table.piles[side].cards[at]]] += 1


@kernel
def _encode_player(view: View, seat: int, out: PlayerInput) -> None:
    known = knowledge_of(view)
    out.total, out.hand_size = view.total(seat), view.hand_size(seat)
    out.unknown_cards, out.known_points = view.unknown_cards(seat), view.known_points(seat)
    out.called, out.protected = int(view.caller == seat), int(view.protected(seat))
    out.stinging = int(known.table.stinger == seat)
    for kind in range(KINDS):
        out.laid[kind], out.known[kind] = view.laid(seat, kind), view.known(seat, kind)
    for event in members(known.match.events_of(seat)):
        out.events[event] = 1


@entry
def encode(view: View, out: Input) -> int:
    known = knowledge_of(view)
    clear(out)
    if known.legal:
        _encode_decision(view, out)
    out.seat[view.seat] = 1
    if view.effect < _EFFECTS:
        out.effect[view.effect] = 1
    out.points, out.colour_bonus = view.points, view.colour_bonus
    out.points_to_call, out.target, out.deck_size = view.points_to_call, view.target, view.deck_size
    for card in view.hand:
        out.hand[card] = copies_in(known.holding.hand, card)
    for colour in range(COLOURS):
        out.colours[colour] = view.colour_count(colour)
    for kind in range(KINDS):
        out.unseen[kind] = view.unseen(kind)
    for side in range(2):
        _encode_pile(view, side, out.piles[side])
    for later in range(view.players):
        _encode_player(view, (view.seat + later) % view.players, out.players[later])
    return 0
