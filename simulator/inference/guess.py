"""Filling in what a seat cannot see, to get a whole game that agrees with all that it knows."""

from typing import Annotated

from simulator.cards import (
    BAG_OF_KIND,
    CARD_NUMBERS,
    KIND_OF,
    MERMAID_CARD,
    NO_CARD,
    UNIT,
    copies_in,
    distinct,
)
from simulator.chance import Stream
from simulator.effects import choose_victim
from simulator.engine import best_rival_total
from simulator.go import begin_lay, points_to_call
from simulator.holding import Holding
from simulator.inference.belief import Belief, Beliefs, Clues, about_all, pick_factor
from simulator.kinds import Kind
from simulator.moves import Phase
from simulator.native import (
    Byte,
    Row,
    Struct,
    clear,
    copy,
    entry,
    kernel,
    local,
    lowest_bit,
    members,
    popcount,
    struct,
)
from simulator.rounds import seed_round
from simulator.rules import MAX_PLAYERS
from simulator.state import SEVERAL, Game
from simulator.tracking import count_gone, look_through
from simulator.variant import MAX_CARDS
from simulator.view import View, knowledge_of

_PROPOSALS_PER_CARD = 6


@struct
class _Pool(Struct):
    """The cards that the seat cannot place."""

    copies: Annotated[Row[Byte], CARD_NUMBERS]  # below zero: a pile lists one that must be gone
    owed: Annotated[Row[int], MAX_PLAYERS]  # the hand cards still to find for each seat
    size: int
    cards: Annotated[Row[Byte], MAX_CARDS]

    def remove_bag(self, bag: int) -> None:
        for card in members(distinct(bag)):
            self.copies[card] -= copies_in(bag, card)

    def present(self, cards: int) -> int:
        """Those of `cards`, a bit for each, that the pool has."""
        for card in members(cards):
            cards ^= (self.copies[card] <= 0) << card
        return cards

    def list_cards(self) -> None:
        self.size = 0
        for card in range(NO_CARD):
            for _ in range(self.copies[card]):
                self.cards[self.size] = card
                self.size += 1


@kernel
def clues_about(view: View, seat: int, clues: Clues) -> Clues:
    clues.kinds = knowledge_of(view).known_kinds(seat)
    clues.declined = knowledge_of(view).table.shown[seat].declined
    clues.unknown = view.unknown_cards(seat)
    match = knowledge_of(view).match
    clues.points_to_call = points_to_call(match.setup, match.events_of(seat))
    clues.lead = match.totals[seat] - best_rival_total(match, seat)
    clues.event = lowest_bit(match.held[seat]) if match.held[seat] else match.event
    return clues


@kernel
def _gather(view: View, pool: _Pool) -> None:
    known = knowledge_of(view)
    table, me, setup = known.table, known.me, known.match.setup
    clear(pool)
    for at in range(setup.deck_size):
        pool.copies[setup.deck.cards[at]] += 1
    pool.remove_bag(me.holding.hand)
    pool.copies[MERMAID_CARD] -= view.count(Kind.MERMAID) & 4  # a bag cannot count the fourth
    pool.copies[me.shield] -= 1
    for at in range(me.offered_count):
        pool.copies[me.offered[at]] -= 1
    for number in range(table.meld_count):
        meld = table.melds[number]
        pool.copies[meld.first] -= 1
        pool.copies[meld.second] -= 1
        pool.copies[meld.starfish] -= 1
    for seat in view.opponents:
        pool.remove_bag(known.rival_hand(seat))
        pool.owed[seat] = view.unknown_cards(seat)
    for side in range(2):
        for at in members(known.remembered(side)):
            pool.copies[table.piles[side].cards[at]] -= 1


@kernel
def _guess_picks(
    view: View, belief: Belief, stream: Stream, game: Game, pool: _Pool, side: int
) -> None:
    """Decide which of a pile's remembered cards other players' crabs took."""
    pile, remembered = game.table.piles[side], knowledge_of(view).remembered(side)
    gone = pile.gone | knowledge_of(view).me.gone[side]
    for _ in range(popcount(remembered) - pile.height):
        pick, weights = 0, 0.0
        for at in members(remembered & ~gone & ~(1 << pile.listed)):
            card = pile.cards[at]
            weight = 1e12 if pool.copies[card] < 0 else belief.factors[pick_factor(KIND_OF[card])]
            weights += weight
            if stream.fraction() * weights <= weight:
                pick = at
        gone |= 1 << pick
        card = pile.cards[pick]
        pool.copies[card] += 1
        holders = 0
        for seat in view.opponents:
            holders |= (pool.owed[seat] > 0 and pile.searcher in (SEVERAL, seat)) << seat
        if holders and pool.copies[card] > 0:
            holder = stream.one_of(holders)
            pool.copies[card] -= 1
            pool.owed[holder] -= 1
            game.seats[holder].holding.add(card)
        else:
            pile.searcher = SEVERAL
    game.secrets.gone[side] = gone
    if pile.searcher != SEVERAL:
        game.seats[pile.searcher].gone[side] = gone


@kernel
def _weight(belief: Belief, clues: Clues, holding: Holding, one: int, other: int) -> float:
    """The factors of a hand's weight that trading one kind for another can change."""
    if holding.has_winning_mermaids:
        return 0.0  # the match would be over
    factors = belief.factors
    kinds = factors[clues.kind_factor(holding, one)] * factors[clues.kind_factor(holding, other)]
    points = factors[clues.points_factor(holding)] * factors[clues.standing_factor(holding)]
    points *= factors[clues.event_factor(holding)]
    return kinds * points * factors[clues.duos_factor(holding)]


@kernel
def _guess_hand(
    belief: Belief, stream: Stream, clues: Clues, holding: Holding, pool: _Pool, owed: int
) -> None:
    """Deal `owed` cards at random, then trade them with the pool by the Metropolis rule."""
    cards, trial = pool.cards, local(Holding)
    for _ in range(owed):
        at = stream.below(pool.size)
        pool.size -= 1
        cards[at], cards[pool.size] = cards[pool.size], cards[at]
        holding.add(cards[pool.size])
    for proposal in range(_PROPOSALS_PER_CARD * owed * (pool.size > 0)):
        held, offered = pool.size + proposal % owed, stream.below(pool.size)
        old, new = cards[held], cards[offered]
        copy(trial, holding)
        trial.remove(old)
        trial.add(new)
        before = _weight(belief, clues, holding, KIND_OF[old], KIND_OF[new])
        if stream.fraction() * before < _weight(belief, clues, trial, KIND_OF[old], KIND_OF[new]):
            copy(holding, trial)
            cards[held], cards[offered] = new, old


@entry
def _ask_again(game: Game, pool: _Pool) -> int:
    """Another seat is to act: give it the cards in view and the options that fit its guess."""
    match, table = game.match, game.table
    phase, mover, offered = match.phase, game.seats[match.turn], 0
    if phase == Phase.KEEP or phase == Phase.DISCARD or phase == Phase.PEEK:
        mover.offered_count = 1 if phase == Phase.DISCARD else table.owed
        for at in range(mover.offered_count):
            card = pool.cards[table.deck_size + at]
            mover.offered[at] = game.secrets.deck.cards[table.deck_size + at] = card
            mover.aside_kinds += UNIT[card]
            offered |= 1 << card
    if phase == Phase.DISCARD:
        mover.offered[1] = lowest_bit(mover.holding.hand)
    elif phase == Phase.KEEP or phase == Phase.PEEK:
        match.legal = offered
    elif phase == Phase.SEARCH:
        match.legal = look_through(game, table.side, match.turn)
    elif phase == Phase.SWAP or phase == Phase.GIVE:
        choose_victim(game, table.victim)
    elif (phase == Phase.LAY or phase == Phase.CALL) and not table.stung:
        begin_lay(game)
    return 0


@entry
def guess(view: View, belief: Belief, stream: Stream, game: Game) -> int:
    """Make `game` one that a seat could be in, with a fresh future, from its `view` alone."""
    return guess_each(view, about_all(belief, local(Beliefs)), stream, game)


@entry
def guess_each(view: View, beliefs: Beliefs, stream: Stream, game: Game) -> int:
    """`guess`, where the opponents play in different ways."""
    known = knowledge_of(view)
    copy(game.match, known.match)
    copy(game.table, known.table)
    copy(game.seats[view.seat], known.me)
    secrets, pool = game.secrets, local(_Pool)
    secrets.key, secrets.coin_key = stream.bits(), stream.bits()
    seed_round(game)
    _gather(view, pool)
    for seat in view.opponents:
        clear(game.seats[seat])
        known.fill_known(game.seats[seat].holding, seat)
    for side in range(2):
        searcher = game.table.piles[side].searcher
        belief = beliefs.seats[view.next_seat if searcher < 0 else searcher].belief
        _guess_picks(view, belief, stream, game, pool, side)
    for seat in view.opponents:
        private = game.seats[seat]
        private.shield = NO_CARD
        if game.table.shielded >> seat & 1:
            shell = stream.one_of(pool.present(BAG_OF_KIND[Kind.SHELL]))
            private.shield = min(shell, NO_CARD)  # the guessed picks may have left none
            private.aside_kinds = UNIT[private.shield]
            pool.copies[private.shield] -= 1
        count_gone(game, seat)
    pool.list_cards()
    for seat in view.opponents:
        clues, belief = clues_about(view, seat, local(Clues)), beliefs.seats[seat].belief
        _guess_hand(belief, stream, clues, game.seats[seat].holding, pool, pool.owed[seat])
    for seat in range(view.players):
        game.seats[seat].coin.state = stream.bits()
    for at in range(view.deck_size):
        secrets.deck.cards[at] = pool.cards[at]
    for at in range(known.me.offered_count):
        secrets.deck.cards[view.deck_size + at] = known.me.offered[at]
    if view.seat != game.match.turn:
        _ask_again(game, pool)
    return 0
