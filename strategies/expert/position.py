"""What the expert notices about a position, whatever the options in it."""

from simulator import scoring
from simulator.cards import KIND_OF, MERMAID_CARD, NO_CARD
from simulator.kinds import NO_KIND, Kind, count
from simulator.moves import Phase
from simulator.native import Lookup, choose, kernel, members
from simulator.rules import MAX_PLAYERS, STANDARD_CALL_POINTS
from simulator.view import View, knowledge_of
from strategies.expert.features import (
    BURIED,
    DECK,
    DISCARD_HAND,
    DISCARDED,
    EVENT,
    HAND_AT_RISK,
    HOLDING,
    LEAD,
    NEEDS,
    OPPONENT,
    OPPONENT_NEEDS,
    PHASE,
    POINTS_AND_BONUS,
    POINTS_AND_CARDS,
    RIVAL_TABLE,
    RIVAL_THREATS,
    SHORT_OF_TARGET,
    STANDING,
    STUNG,
    TO_BEAT,
    TOP,
)
from strategies.features import Inputs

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


@kernel
def shifted_points(view: View) -> int:
    """Card points, shifted so that 7 is enough to call whatever the rules."""
    return max(0, view.points - view.points_to_call + STANDARD_CALL_POINTS)


@kernel
def shown_points(view: View, seat: int) -> int:
    """Roughly `view.known_points`, at a fraction of the cost."""
    known = knowledge_of(view)
    kinds = known.rival_kinds(seat)
    points = scoring.plain_points(kinds)
    points += 2 * (count(kinds, Kind.MERMAID) + count(kinds, Kind.STARFISH))
    return choose(known.table.revealed >> seat & 1, known.table.shown[seat].revealed_points, points)


@kernel
def wanted(view: View, card: int) -> int:
    """How much the next player is known to want a card, from 0 up."""
    kinds = knowledge_of(view).rival_kinds(view.next_seat)
    mermaids = count(kinds, Kind.MERMAID)
    return choose(card == MERMAID_CARD, mermaids, scoring.card_gain(kinds, card))


@kernel
def companions(view: View, kind: int) -> int:
    holding = knowledge_of(view).holding
    kinds = choose(_COUNTED_BY_MULTIPLIER >> kind & 1, holding.kinds, holding.hand_kinds)
    return count(kinds, _COMPANION[kind])


@kernel
def best_in_pile(view: View, side: int) -> int:
    known, best, most = knowledge_of(view), NO_CARD, -1
    for at in members(known.remembered(side)):
        card = known.table.piles[side].cards[at]
        kind = KIND_OF[card]
        gain = 2 * scoring.card_gain(known.holding.kinds, card) + 4 * (kind == Kind.MERMAID)
        gain += kind >= Kind.OCTOPUS
        best, most = choose(gain > most, card, best), max(gain, most)
    return best


@kernel
def _mark_kind(view: View, inputs: Inputs, unseen: int, kind: int) -> None:
    plentiful = kind <= Kind.FISH
    supply = count(unseen, kind) + plentiful >> plentiful
    inputs.mark(HOLDING, kind, view.in_hand(kind), companions(view, kind), supply)


@kernel
def _mark_multiplier(view: View, inputs: Inputs, unseen: int, kind: int) -> None:
    inputs.mark(HOLDING, kind, companions(view, kind), view.in_hand(kind), count(unseen, kind))


@kernel
def _describe_holding(view: View, inputs: Inputs) -> None:
    unseen = knowledge_of(view).unseen_kinds
    # Written out, so that each kind's place in the packed words is a constant.
    _mark_kind(view, inputs, unseen, Kind.CRAB)
    _mark_kind(view, inputs, unseen, Kind.BOAT)
    _mark_kind(view, inputs, unseen, Kind.FISH)
    _mark_kind(view, inputs, unseen, Kind.SWIMMER)
    _mark_kind(view, inputs, unseen, Kind.SHARK)
    _mark_kind(view, inputs, unseen, Kind.SHELL)
    _mark_kind(view, inputs, unseen, Kind.OCTOPUS)
    _mark_kind(view, inputs, unseen, Kind.PENGUIN)
    _mark_kind(view, inputs, unseen, Kind.SAILOR)
    _mark_kind(view, inputs, unseen, Kind.MERMAID)
    _mark_multiplier(view, inputs, unseen, Kind.LIGHTHOUSE)
    _mark_multiplier(view, inputs, unseen, Kind.SHOAL)
    _mark_multiplier(view, inputs, unseen, Kind.COLONY)
    _mark_multiplier(view, inputs, unseen, Kind.CAPTAIN)
    if knowledge_of(view).match.setup.salt:
        _mark_kind(view, inputs, unseen, Kind.JELLYFISH)
        _mark_kind(view, inputs, unseen, Kind.STARFISH)
        _mark_kind(view, inputs, unseen, Kind.SEAHORSE)
        _mark_multiplier(view, inputs, unseen, Kind.LOBSTER)
        _mark_multiplier(view, inputs, unseen, Kind.BASKET)
        inputs.mark(STUNG, knowledge_of(view).table.stinger == view.seat, view.last_chance)
    inputs.mark(POINTS_AND_BONUS, shifted_points(view), view.colour_bonus)
    inputs.mark(POINTS_AND_CARDS, shifted_points(view), view.card_count(view.seat))
    inputs.mark(HAND_AT_RISK, view.hand_size(view.seat), view.protected(view.seat))
    if view.in_hand(Kind.CRAB):
        best = 0
        for side in range(2):
            best = max(best, view.gain(best_in_pile(view, side)))
        inputs.mark(BURIED, view.in_hand(Kind.CRAB) - 1, best)


@kernel
def describe_position(view: View, inputs: Inputs, phase: int) -> tuple[int, int, int]:
    """Returns the strongest opponent's known points and unknown cards, and the best other total."""
    table, seat = knowledge_of(view).table, view.seat
    inputs.mark(PHASE, phase, view.last_chance)
    for event in members(knowledge_of(view).holding.events):
        inputs.mark(EVENT, event, event == knowledge_of(view).match.event)
    if phase == Phase.DISCARD:  # a frequent decision on which little else bears
        card = knowledge_of(view).me.offered[0]
        inputs.mark(DISCARDED, KIND_OF[card], wanted(view, card))
        inputs.mark(
            DISCARD_HAND,
            view.in_hand(Kind.BOAT),
            view.in_hand(Kind.CRAB),
            shifted_points(view) >= 7,
        )
        return 0, 0, 0
    _describe_holding(view, inputs)
    inputs.mark(DECK, table.deck_size >> 2)
    for side in range(2):
        inputs.mark(TOP, KIND_OF[table.piles[side].top], wanted(view, table.piles[side].top))
    rival, shown, unknown, best_total = seat, -1, 0, 0
    for place in range(MAX_PLAYERS - 1):  # a fixed count, so that it is unrolled
        if place == view.players - 1:
            break
        seat = knowledge_of(view).match.setup.next_seat(seat)
        points, hidden, total = (
            shown_points(view, seat),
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
    inputs.mark(
        STANDING, match_standing(view, shown, unknown, best_total), nearness(view, best_total)
    )
    if view.last_chance:
        to_beat = table.shown[table.caller].revealed_points - view.points
        inputs.mark(TO_BEAT, max(0, to_beat + 2), view.colour_bonus)
    return shown, unknown, best_total


@kernel
def _describe_rival(view: View, inputs: Inputs, seat: int) -> None:
    shown = knowledge_of(view).table.shown[seat]
    held = knowledge_of(view).rival_kinds(seat) - shown.laid_kinds
    thieves = count(held, Kind.SWIMMER) + count(held, Kind.SHARK)
    tempo = count(held, Kind.CRAB) + count(held, Kind.BOAT) + count(held, Kind.FISH)
    sets = count(held, Kind.OCTOPUS) + count(held, Kind.SAILOR)
    inputs.mark(RIVAL_THREATS, thieves, tempo, sets, count(held, Kind.SHELL))
    inputs.mark(RIVAL_TABLE, shown.laid_size >> 1, count(held, Kind.MERMAID), view.protected(seat))


@kernel
def match_standing(view: View, shown: int, unknown: int, best_total: int) -> int:
    """The lead in the match if the round stopped now, from 0 to 30: finer where it is close."""
    lead = view.total(view.seat) + view.points - best_total - shown - (3 * unknown >> 2)
    near = max(-8, min(lead, 8))
    return max(0, 15 + near + (lead - near) // 3)


@kernel
def nearness(view: View, best_total: int) -> int:
    """0 if stopping now would end the match, 1 if it well might, and 2 otherwise."""
    ends = view.total(view.seat) + view.points >= view.target
    return (not ends) * (1 + (view.target - best_total > 7))
