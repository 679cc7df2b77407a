"""What the expert notices: about a position, and about each option in it.

A feature is a small table. `inputs.mark(FEATURE, a, b)` switches on its cell (a, b), and a value
outside a table counts as its last. Any change here needs the networks trained again.
"""

from math import prod
from typing import Protocol

from simulator import scoring
from simulator.cards import (
    BAG_OF_KIND,
    COLOUR_OF,
    COLOURS,
    KIND_OF,
    KINDS,
    MERMAID_CARD,
    NO_CARD,
    NO_KIND,
    Kind,
    count,
    distinct,
)
from simulator.events import EVENTS, Event
from simulator.moves import DECISIONS, Phase, Place, Play
from simulator.native import Lookup, choose, kernel, members
from simulator.rules import MAX_PLAYERS, STANDARD_CALL_POINTS
from simulator.view import View


class Inputs(Protocol):
    def mark(self, feature: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> None: ...


_sizes: list[int] = []


def _table(a: int = 1, b: int = 1, c: int = 1, d: int = 1) -> int:
    """A new feature: its first cell and its shape, packed in one constant."""
    _sizes.append(prod((a, b, c, d)))
    return sum(_sizes[:-1]) << 32 | a << 24 | b << 16 | c << 8 | d


@kernel
def _fold(cell: int, value: int, size: int) -> int:
    return cell * size + choose((value >= 0) & (value < size), value, size - 1)


@kernel
def cell(feature: int, a: int, b: int, c: int, d: int) -> int:
    at = _fold(_fold(0, a, feature >> 24 & 255), b, feature >> 16 & 255)
    return (feature >> 32) + _fold(_fold(at, c, feature >> 8 & 255), d, feature & 255)


_ANY_KIND, _PLAYS = KINDS + 1, Play.TRIO + Play.SHIELD
_COMPANIONS = {
    Kind.CRAB: Kind.BASKET,
    Kind.BOAT: Kind.LIGHTHOUSE,
    Kind.FISH: Kind.SHOAL,
    Kind.SWIMMER: Kind.SHARK,
    Kind.PENGUIN: Kind.COLONY,
    Kind.SAILOR: Kind.CAPTAIN,
}
_COMPANIONS |= {second: first for first, second in _COMPANIONS.items()}
_COMPANIONS |= {Kind.JELLYFISH: Kind.SWIMMER, Kind.LOBSTER: Kind.CRAB}
_COMPANIONS |= {Kind.SHELL: Kind.SEAHORSE, Kind.OCTOPUS: Kind.SEAHORSE}
_COMPANION = Lookup([*(_COMPANIONS.get(kind, NO_KIND) for kind in Kind), NO_KIND])
_COUNTED_BY_MULTIPLIER = 1 << Kind.LIGHTHOUSE | 1 << Kind.SHOAL | 1 << Kind.BASKET
_GETS_A_CARD = sum(
    1 << Phase[name] for name in ("TAKE", "KEEP", "PILE", "SEARCH", "PEEK", "SWAP", "ANGELFISH")
)

PHASE = _table(DECISIONS, 2)
HOLDING = _table(KINDS, 4, 2, 5)
POINTS_AND_BONUS = _table(16, 7)
POINTS_AND_CARDS = _table(12, 12)
HAND_AT_RISK = _table(9, 2)
DECK = _table(14)
BURIED = _table(2, 6)
TOP = _table(_ANY_KIND, 4)
OPPONENT = _table(MAX_PLAYERS - 1, 10, 9)
OPPONENT_NEEDS = _table(MAX_PLAYERS - 1, 20)
LEAD = _table(16, 9)
RIVAL_THREATS = _table(3, 3, 3, 3)
RIVAL_TABLE = _table(5, 3, 2)
TO_BEAT = _table(10, 6)
NEEDS = _table(14, 14)
SHORT_OF_TARGET = _table(16, 2)
STANDING = _table(31, 3)
EVENT = _table(EVENTS, 2)
STUNG = _table(2, 2)

CARD = _table(_ANY_KIND, 4, 3, 4)
CARD_GAIN = _table(8, 12, 2)
CARD_COLOUR = _table(COLOURS + 1, 4)
CARD_GROUP = _table(6, 3, 2)
CARD_DENIED = _table(_ANY_KIND, 4, 2)
CARD_STAGE = _table(_ANY_KIND, 6)
CARD_EVENT = _table(_ANY_KIND, EVENTS)
LEFT_OPEN = _table(_ANY_KIND, 4, 2)
LEFT_FOR_ME = _table(_ANY_KIND, 4)
OTHER_TOP = _table(_ANY_KIND, 4)
DRAW = _table(12, 2)
DISCARDED = _table(_ANY_KIND, 4)
DISCARD_HAND = _table(3, 3, 2)
COVERED = _table(_ANY_KIND, 4, 2)
COVERED_FOR_ME = _table(_ANY_KIND, 4)
COVERED_HEIGHT = _table(6, 3)
TOPS_MATCH = _table(2, 2)
PLAY = _table(_PLAYS, 12, 2)
PLAY_TARGET = _table(_PLAYS, 7)
CALL_LEAD = _table(3, 16, 9)
CALL_POINTS = _table(3, 8, 6)
CALL_SHORT = _table(3, 14, 8)
CALL_STANDING = _table(3, 31, 3)
PILE = _table(10)
VICTIM_HAND = _table(9, 9)
VICTIM_KNOWN = _table(8, 4)
VICTIM_STANDING = _table(9, MAX_PLAYERS)
GIVEN = _table(_ANY_KIND, 5, 3)
ROBBED = _table(_ANY_KIND, 5)
KEPT_EVENT = _table(EVENTS)
CELLS = sum(_sizes)

_FIRST_CALL_HEAD, _DRAW_HEAD = DECISIONS, DECISIONS + 3
HEADS = _DRAW_HEAD + 1


@kernel
def head_of(phase: int, option: int) -> int:
    """Which output weighs an option. Each call has its own, and so has drawing."""
    drawing = (phase == Phase.TAKE) & (option == Place.DECK)
    return choose(
        phase == Phase.CALL, _FIRST_CALL_HEAD + option, choose(drawing, _DRAW_HEAD, phase)
    )


@kernel
def _points(view: View) -> int:
    """Card points, shifted so that 7 is enough to call whatever the rules."""
    return max(0, view.points - view.points_to_call + STANDARD_CALL_POINTS)


@kernel
def _shown_points(view: View, seat: int) -> int:
    """Roughly `view.known_points`, at a fraction of the cost."""
    kinds = view._rival_kinds(seat)
    points = scoring.duos(kinds) + scoring.set_and_multiplier_points(kinds, 0)
    points += 2 * (count(kinds, Kind.MERMAID) + count(kinds, Kind.STARFISH))
    return choose(view._table.revealed >> seat & 1, view._table.shown[seat].revealed_points, points)


@kernel
def _wanted(view: View, card: int) -> int:
    """How much the next player is known to want a card, from 0 up."""
    kinds = view._rival_kinds(view.next_seat)
    mermaids = count(kinds, Kind.MERMAID)
    return choose(card == MERMAID_CARD, mermaids, scoring.plain_gain(kinds, KIND_OF[card]))


@kernel
def _declined(view: View, kind: int) -> int:
    return view._table.shown[view.next_seat].declined & BAG_OF_KIND[kind] != 0


@kernel
def _companions(view: View, kind: int) -> int:
    holding = view._me.holding
    kinds = choose(_COUNTED_BY_MULTIPLIER >> kind & 1, holding.kinds, holding.hand_kinds)
    return count(kinds, _COMPANION[kind])


@kernel
def _best_in_pile(view: View, side: int) -> int:
    best, most = NO_CARD, -1
    for at in members(view._remembered(side)):
        card = view._table.piles[side].cards[at]
        kind = KIND_OF[card]
        gain = 2 * scoring.plain_gain(view._me.holding.kinds, kind) + 4 * (kind == Kind.MERMAID)
        gain += kind >= Kind.OCTOPUS
        best, most = choose(gain > most, card, best), max(gain, most)
    return best


@kernel
def _mark_kind(view: View, inputs: Inputs, kind: int) -> None:
    plentiful = kind <= Kind.FISH
    unseen = view.unseen(kind) + plentiful >> plentiful
    inputs.mark(HOLDING, kind, view.in_hand(kind), _companions(view, kind), unseen)


@kernel
def _mark_multiplier(view: View, inputs: Inputs, kind: int) -> None:
    inputs.mark(HOLDING, kind, _companions(view, kind), view.in_hand(kind), view.unseen(kind))


@kernel
def _describe_holding(view: View, inputs: Inputs) -> None:
    # Written out, so that each kind's place in the packed words is a constant.
    _mark_kind(view, inputs, Kind.CRAB)
    _mark_kind(view, inputs, Kind.BOAT)
    _mark_kind(view, inputs, Kind.FISH)
    _mark_kind(view, inputs, Kind.SWIMMER)
    _mark_kind(view, inputs, Kind.SHARK)
    _mark_kind(view, inputs, Kind.SHELL)
    _mark_kind(view, inputs, Kind.OCTOPUS)
    _mark_kind(view, inputs, Kind.PENGUIN)
    _mark_kind(view, inputs, Kind.SAILOR)
    _mark_kind(view, inputs, Kind.MERMAID)
    _mark_multiplier(view, inputs, Kind.LIGHTHOUSE)
    _mark_multiplier(view, inputs, Kind.SHOAL)
    _mark_multiplier(view, inputs, Kind.COLONY)
    _mark_multiplier(view, inputs, Kind.CAPTAIN)
    if view._match.setup.salt:
        _mark_kind(view, inputs, Kind.JELLYFISH)
        _mark_kind(view, inputs, Kind.STARFISH)
        _mark_kind(view, inputs, Kind.SEAHORSE)
        _mark_multiplier(view, inputs, Kind.LOBSTER)
        _mark_multiplier(view, inputs, Kind.BASKET)
        inputs.mark(STUNG, view._table.stinger == view.seat, view.last_chance)
    inputs.mark(POINTS_AND_BONUS, _points(view), view.colour_bonus)
    inputs.mark(POINTS_AND_CARDS, _points(view), view.card_count(view.seat))
    inputs.mark(HAND_AT_RISK, view.hand_size(view.seat), view.protected(view.seat))
    if view.in_hand(Kind.CRAB):
        best = 0
        for side in range(2):
            best = max(best, view.gain(_best_in_pile(view, side)))
        inputs.mark(BURIED, view.in_hand(Kind.CRAB) - 1, best)


@kernel
def describe_position(view: View, inputs: Inputs, phase: int) -> tuple[int, int, int]:
    """Returns the strongest opponent's known points and unknown cards, and the best other total."""
    table, seat = view._table, view.seat
    inputs.mark(PHASE, phase, view.last_chance)
    for event in members(view._me.holding.events):
        inputs.mark(EVENT, event, event == view._match.event)
    if phase == Phase.DISCARD:  # a frequent decision on which little else bears
        card = view._me.offered[0]
        inputs.mark(DISCARDED, KIND_OF[card], _wanted(view, card))
        inputs.mark(
            DISCARD_HAND, view.in_hand(Kind.BOAT), view.in_hand(Kind.CRAB), _points(view) >= 7
        )
        return 0, 0, 0
    _describe_holding(view, inputs)
    inputs.mark(DECK, table.deck_size >> 2)
    for side in range(2):
        inputs.mark(TOP, KIND_OF[table.piles[side].top], _wanted(view, table.piles[side].top))
    rival, shown, unknown, best_total = seat, -1, 0, 0
    for place in range(view.players - 1):
        seat = view._match.setup.next_seat(seat)
        points, hidden, total = (
            _shown_points(view, seat),
            view.unknown_cards(seat),
            view.total(seat),
        )
        inputs.mark(OPPONENT, place, points, hidden)
        inputs.mark(OPPONENT_NEEDS, place, max(0, view.target - total - points - hidden + 3))
        if points + hidden > shown + unknown:
            rival, shown, unknown = seat, points, hidden
        best_total = max(best_total, total)
    _describe_rival(view, inputs, rival)
    need = view.target - view.total(view.seat)
    inputs.mark(LEAD, max(0, view.points - shown + 4), unknown)
    inputs.mark(NEEDS, need // 3, (view.target - best_total) // 3)
    inputs.mark(
        SHORT_OF_TARGET, max(0, need - view.points + 1), need <= view.points + view.colour_bonus
    )
    inputs.mark(STANDING, _standing(view, shown, unknown, best_total), _nearness(view, best_total))
    if view.last_chance:
        to_beat = table.shown[table.caller].revealed_points - view.points
        inputs.mark(TO_BEAT, max(0, to_beat + 2), view.colour_bonus)
    return shown, unknown, best_total


@kernel
def _describe_rival(view: View, inputs: Inputs, seat: int) -> None:
    shown = view._table.shown[seat]
    held = view._rival_kinds(seat) - shown.laid_kinds
    thieves = count(held, Kind.SWIMMER) + count(held, Kind.SHARK)
    tempo = count(held, Kind.CRAB) + count(held, Kind.BOAT) + count(held, Kind.FISH)
    sets = count(held, Kind.OCTOPUS) + count(held, Kind.SAILOR)
    inputs.mark(RIVAL_THREATS, thieves, tempo, sets, count(held, Kind.SHELL))
    inputs.mark(RIVAL_TABLE, shown.laid_size >> 1, count(held, Kind.MERMAID), view.protected(seat))


@kernel
def _standing(view: View, shown: int, unknown: int, best_total: int) -> int:
    """The lead in the match if the round stopped now, from 0 to 30: finer where it is close."""
    lead = view.total(view.seat) + view.points - best_total - shown - (3 * unknown >> 2)
    near = max(-8, min(lead, 8))
    return max(0, 15 + near + (lead - near) // 3)


@kernel
def _nearness(view: View, best_total: int) -> int:
    """0 if stopping now would end the match, 1 if it well might, and 2 otherwise."""
    ends = view.total(view.seat) + view.points >= view.target
    return (not ends) * (1 + (view.target - best_total > 7))


@kernel
def _describe_card(view: View, inputs: Inputs, card: int) -> None:
    holding, kind = view._me.holding, KIND_OF[card]
    same_colour = holding.colour_count(COLOUR_OF[card])
    inputs.mark(CARD, kind, view.in_hand(kind), _companions(view, kind), view.unseen(kind))
    inputs.mark(CARD_GAIN, holding.gain(card), _points(view), view.last_chance)
    inputs.mark(CARD_COLOUR, COLOUR_OF[card], same_colour)
    inputs.mark(CARD_GROUP, same_colour, holding.mermaids, same_colour == holding.colour_bonus)
    inputs.mark(CARD_DENIED, kind, _wanted(view, card), _declined(view, kind))
    inputs.mark(
        CARD_STAGE, kind, choose(view.last_chance, 0, 1 + (view.card_count(view.seat) >> 1))
    )
    for event in members(holding.events):
        inputs.mark(CARD_EVENT, kind, event)


@kernel
def _describe_left_open(view: View, inputs: Inputs, card: int) -> None:
    """A card that an option leaves on top of a pile."""
    kind = KIND_OF[card]
    inputs.mark(LEFT_OPEN, kind, _wanted(view, card), _declined(view, kind))
    inputs.mark(LEFT_FOR_ME, kind, scoring.plain_gain(view._me.holding.kinds, kind))


@kernel
def _describe_discard(view: View, inputs: Inputs, side: int) -> None:
    pile, other = view._table.piles[side], view._table.piles[side ^ 1].top
    kind = KIND_OF[pile.top]
    inputs.mark(COVERED, kind, _wanted(view, pile.top), _declined(view, kind))
    inputs.mark(COVERED_FOR_ME, kind, view.gain(pile.top))
    inputs.mark(COVERED_HEIGHT, pile.height - 1, view.in_hand(Kind.CRAB))
    _describe_left_open(view, inputs, other)
    if view._match.setup.pepper:
        matching = COLOUR_OF[other] == COLOUR_OF[view._me.offered[0]]
        inputs.mark(TOPS_MATCH, matching, view.under(Event.ANGELFISH))


@kernel
def _describe_play(view: View, inputs: Inputs, play: int) -> None:
    inputs.mark(PLAY, play, _points(view), view.last_chance)
    duo, target = play & ~Play.TRIO, 0
    if duo == Play.BOATS:
        target = max(view.gain(view.top(Place.LEFT)), view.gain(view.top(Place.RIGHT)))
    elif duo == Play.CRABS:
        target = view.height(Place.LEFT) + view.height(Place.RIGHT) >> 1
    elif duo == Play.SHIELD:
        target = view.count(Kind.SHELL)
    elif duo != Play.NOTHING:
        for seat in view.opponents:
            target = max(target, view.hand_size(seat) * (not view.protected(seat)))
    inputs.mark(PLAY_TARGET, play, target)


@kernel
def _describe_call(view: View, inputs: Inputs, call: int, rival: tuple[int, int, int]) -> None:
    shown, unknown, best_total = rival
    short = max(0, view.target - view.total(view.seat) - view.points)
    inputs.mark(CALL_LEAD, call, max(0, view.points - shown + 4), unknown)
    inputs.mark(CALL_POINTS, call, _points(view) - STANDARD_CALL_POINTS, view.colour_bonus - 1)
    inputs.mark(CALL_SHORT, call, short, max(0, (view.target - best_total - shown) >> 1))
    standing = _standing(view, shown, unknown, best_total)
    inputs.mark(CALL_STANDING, call, standing, _nearness(view, best_total))


@kernel
def _describe_victim(view: View, inputs: Inputs, seat: int) -> None:
    gains = 0
    for card in members(distinct(view._table.shown[seat].known.bag + view._me.known[seat].bag)):
        gains += view.gain(card)
    inputs.mark(VICTIM_HAND, view.hand_size(seat), _shown_points(view, seat))
    inputs.mark(VICTIM_KNOWN, 2 * gains // max(1, view.hand_size(seat)), view.unknown_cards(seat))
    lead = max(0, (view.total(seat) - view.total(view.seat)) // 4 + 4)
    inputs.mark(VICTIM_STANDING, lead, (seat - view.seat) % view.players)


@kernel
def _card_offered(view: View, inputs: Inputs, phase: int, option: int) -> int:
    """The card that an option gets, with what else it does to the piles marked."""
    piles = view._table.piles
    if phase == Phase.TAKE or phase == Phase.ANGELFISH:
        pile, other = piles[option], piles[option ^ 1].top
        _describe_left_open(view, inputs, pile.cards[pile.listed - 1])
        inputs.mark(OTHER_TOP, KIND_OF[other], _wanted(view, other))
        return pile.top
    if phase == Phase.KEEP:
        _describe_left_open(view, inputs, view._me.offered[0] + view._me.offered[1] - option)
    elif phase == Phase.PILE:
        inputs.mark(PILE, piles[option].height)
        return _best_in_pile(view, option)
    return option


@kernel
def describe_option(
    view: View, inputs: Inputs, phase: int, option: int, rival: tuple[int, int, int]
) -> None:
    """`rival` is what `describe_position` returned."""
    if phase == Phase.TAKE and option == Place.DECK:
        inputs.mark(DRAW, _points(view), view.last_chance)
    elif _GETS_A_CARD >> phase & 1:
        _describe_card(view, inputs, _card_offered(view, inputs, phase, option))
    elif phase == Phase.DISCARD:
        _describe_discard(view, inputs, option)
    elif phase == Phase.LAY:
        _describe_play(view, inputs, option)
    elif phase == Phase.CALL:
        _describe_call(view, inputs, option, rival)
    elif phase == Phase.EVENT:
        inputs.mark(KEPT_EVENT, option)
    elif phase == Phase.GIVE:
        inputs.mark(GIVEN, KIND_OF[option], view.loss(option), view.known_gain(view.victim, option))
    else:
        if phase == Phase.ROB:
            card = view.duo_card(option, 0)
            inputs.mark(
                ROBBED, KIND_OF[card], view.gain(card) + view.gain(view.duo_card(option, 1))
            )
        _describe_victim(view, inputs, view.duo_owner(option) if phase == Phase.ROB else option)
