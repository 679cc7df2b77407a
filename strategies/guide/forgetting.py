"""Forgetting things: each function edits a scratch copy of a view, and keeps its counts in step."""

from simulator.cards import BAG_OF_KIND, CARD_AT, NO_CARD, UNIT
from simulator.kinds import KINDS
from simulator.native import Struct, clear, copy, kernel, members, struct
from simulator.state import Match, Private, Table
from simulator.view import View, knowledge_of


@struct
class Scratch(Struct):
    """A view with records of its own, which can be changed without touching the game."""

    seen: View
    match: Match
    table: Table
    me: Private

    def copy_of(self, real: View) -> View:
        copy(self.match, knowledge_of(real).match)
        copy(self.table, knowledge_of(real).table)
        copy(self.me, knowledge_of(real).me)
        view = self.seen
        copy(view, real)
        known = knowledge_of(view)
        known.match, known.table, known.me = self.match, self.table, self.me
        return view


@kernel
def _concealed(view: View) -> int:
    """A bit for each opponent whose hand LAST CHANCE has not revealed."""
    return (1 << view.players) - 1 & ~(1 << view.seat | knowledge_of(view).table.revealed)


@kernel
def forget_hands(view: View) -> None:
    """Forget what opponents were seen to take, and what they discarded or passed over."""
    table = knowledge_of(view).table
    for seat in members(_concealed(view)):
        shown = table.shown[seat]
        table.placed -= shown.known.kinds
        shown.declined = 0
        clear(shown.known)
        clear(knowledge_of(view).me.known[seat])


@kernel
def forget_laid_duos(view: View) -> None:
    """Count opponents' laid cards as so many unknown cards in their hands."""
    table, concealed, kept = knowledge_of(view).table, _concealed(view), 0
    for seat in members(concealed):
        shown = table.shown[seat]
        table.placed -= shown.laid_kinds
        shown.hand_size += shown.laid_size
        shown.laid_kinds = shown.laid_size = 0
    for number in range(table.meld_count):
        if not concealed >> table.melds[number].owner & 1:
            if kept < number:
                copy(table.melds[kept], table.melds[number])
            kept += 1
    table.meld_count = kept


@kernel
def forget_buried_cards(view: View) -> None:
    """Leave each pile its height and its top card. The others count as unseen again."""
    table, me = knowledge_of(view).table, knowledge_of(view).me
    for side in range(2):
        pile = table.piles[side]
        for at in members(pile.without(pile.gone)):
            table.placed -= UNIT[pile.cards[at]]
        table.placed += UNIT[pile.top]
        pile.cards[1] = pile.top
        pile.listed = int(pile.top != NO_CARD)
        pile.gone = me.gone[side] = 0
    me.gone_kinds = 0


@kernel
def guess_buried_cards(view: View) -> None:
    """Fill the piles, once they are forgotten, with unseen cards drawn at random."""
    table = knowledge_of(view).table
    for side in range(2):
        pile = table.piles[side]
        for at in range(1, pile.height):
            pile.cards[at] = _any_unseen(view)
            table.placed += UNIT[pile.cards[at]]
        pile.cards[pile.height], pile.listed = pile.top, pile.height


@kernel
def _any_unseen(view: View) -> int:
    coin, drawn, cards = knowledge_of(view).me.coin, 0, 0
    for kind in range(KINDS):
        cards += view.unseen(kind)
        if coin.below(cards) < view.unseen(kind):
            drawn = kind
    return CARD_AT[coin.one_of(BAG_OF_KIND[drawn])]
