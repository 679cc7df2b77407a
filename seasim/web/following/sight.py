"""What the user has really seen of a round.

The engine takes a seat to see all that it could. Once the user has missed something, part of that
is invented, and this keeps the two apart.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from seasim.records.notation import MEANINGS, MISSED, Move
from seasim.web.following.entries import ME
from seasim.web.table import known_hand
from simulator.cards import BASE_DECK, FULL_DECK, KIND_OF, NAMES, NO_CARD
from simulator.events import Event
from simulator.go import under
from simulator.kinds import Kind
from simulator.moves import Phase, Place, Play
from simulator.observations import Verb
from simulator.state import Game

SIDES = (Place.LEFT, Place.RIGHT)


class Sight:
    """It watches the moves of a round being played on `game`.

    Attributes:
        whole: nothing has been missed.
        hands: the cards that each seat surely holds.
        laid: the cards of each of the table's melds, as they were entered.
        may_follow: the events that may give the mover another card, for all that the user knows.
    """

    def __init__(self, game: Game) -> None:
        self.game, self.whole = game, True
        self.hands = [Counter[int]() for _ in range(game.match.setup.players)]
        self.laid: list[tuple[int, ...]] = []
        self.may_follow: list[Event] = []
        self._known = self.hands.copy()  # by the engine's account
        self._unseen = (set[int](), set[int]())  # places in each pile's list

    def pile(self, side: int) -> list[int]:
        """From the top down, with MISSED for unseen cards. Crabs may have taken some of these."""
        pile, unseen = self.game.table.piles[side], self._unseen[side]
        gone = pile.gone | self.game.seats[ME].gone[side]
        places = (at for at in range(pile.listed, 0, -1) if at in unseen or not gone >> at & 1)
        return [MISSED if at in unseen else pile.cards[at] for at in places]

    def top_is_unseen(self, side: int) -> bool:
        return self.pile(side)[:1] == [MISSED]

    def melds_of(self, seat: int) -> list[tuple[int, ...]]:
        melds = self.game.table.melds
        return [cards for at, cards in enumerate(self.laid) if melds[at].owner == seat]

    def unknown_cards(self, seat: int) -> int:
        return self.game.table.shown[seat].hand_size - self.hands[seat].total()

    def knows_melds(self, seat: int) -> bool:
        return all(card in NAMES for cards in self.melds_of(seat) for card in cards)

    def knows_cards(self, seat: int) -> bool:
        return not self.unknown_cards(seat) and self.knows_melds(seat)

    def maybe_in_deck(self) -> Counter[int]:
        """The cards that the user has not seen this round."""
        held = sum(self.hands, Counter(card for cards in self.laid for card in cards))
        piles = Counter(card for side in SIDES for card in self.pile(side))
        return every_card(self.game) - held - (piles - (self._maybe_taken() & held))

    def maybe_in_hand(self, seat: int) -> Counter[int]:
        others = self.maybe_in_deck() + self._maybe_taken()
        return self.hands[seat] + (others if self.unknown_cards(seat) else Counter())

    def _maybe_taken(self) -> Counter[int]:
        """The cards that crabs may have taken from the piles in secret."""
        piles = ((self.pile(side), self.game.table.piles[side].height) for side in SIDES)
        return named(card for pile, height in piles if len(pile) > height for card in pile[1:])

    @contextmanager
    def watching(self, move: Move) -> Iterator[None]:
        """Around the playing of a move, which is given here as it was entered."""
        game, table, phase = self.game, self.game.table, self.game.match.phase
        before, revealed = self._known, table.revealed
        dolphins = phase == Phase.TOP and table.effect == Play.NOTHING and not table.stung
        doubtful = move.verb in (Verb.TAKE, Verb.SEARCH) and self._leaves_doubt(move)
        yield
        if move.verb != Verb.END or table.revealed != revealed:
            self._known = [Counter(known_hand(game, seat, ME)) for seat in range(len(before))]
        self._note_piles(move, doubtful)
        if move.verb in (Verb.DUO, Verb.TRIO):
            self.laid.append(move.cards)
        looks = table.revealed != revealed or (move.verb, move.seat) == (Verb.SWAP, ME)
        overlooks = looks and not move.shown and self._known != before
        vague = any(code > NO_CARD for code in (*move.cards, *move.shown))
        self.whole &= not (overlooks or vague or any(self._unseen))
        if self.whole:
            self.hands = self._known.copy()
        else:
            self._note_hands(move, before)
        self.may_follow = []
        if phase == Phase.TAKE or dolphins:
            if move.cards[1:] == (MISSED,) and table.deck_size and under(game, Event.DOLPHINS):
                self.may_follow.append(Event.DOLPHINS)
            tops = all(pile.height for pile in table.piles) and any(map(self.top_is_unseen, SIDES))
            if tops and under(game, Event.ANGELFISH):
                self.may_follow.append(Event.ANGELFISH)

    def _leaves_doubt(self, move: Move) -> bool:
        """Whether the pile's list cannot say what this move leaves on top."""
        pile = self.pile(move.place)
        lacks_some = len(pile) > self.game.table.piles[move.place].height
        if move.verb == Verb.TAKE:
            return lacks_some
        return lacks_some or MISSED in pile or move.cards[0] not in NAMES

    def _note_piles(self, move: Move, doubtful: bool) -> None:
        piles = self.game.table.piles
        put = {Verb.DEAL: move.cards, Verb.DRAW: move.cards[1:]}.get(move.verb, ())
        for side, card in enumerate(put, move.place):
            if card not in NAMES:
                self._unseen[side].add(piles[side].listed)
        if move.verb in (Verb.TAKE, Verb.SEARCH):
            pile, unseen = piles[move.place], self._unseen[move.place]
            places = set(range(1, pile.listed + 1))
            unseen &= places
            looked = (move.verb, move.seat) == (Verb.SEARCH, ME)
            if not pile.height or (looked and len(move.shown) == pile.height):
                unseen.clear()
            elif move.shown:
                unseen.discard(pile.listed)
            elif doubtful:
                unseen |= places

    def _note_hands(self, move: Move, before: list[Counter[int]]) -> None:
        if move.shown and move.verb not in (Verb.TAKE, Verb.SEARCH):
            self.hands[move.place if move.verb == Verb.SWAP else move.seat] = named(move.shown)
        givers = {Verb.STEAL: [move.place], Verb.SWAP: [move.seat, move.place]}.get(move.verb, [])
        if move.verb in (Verb.DUO, Verb.TRIO, Verb.SHIELD):
            givers = [move.seat] * len(move.cards)
        for seat, code in zip(givers, move.cards, strict=False):
            shell = move.verb == Verb.SHIELD
            self.hands[seat] = self.hands[seat] - Counter(
                card for card in MEANINGS[code] if not shell or KIND_OF[card] == Kind.SHELL
            )
        arrivals = named(move.cards[: 1 if move.verb in (Verb.DRAW, Verb.PEEK) else None])
        for seat, known in enumerate(self._known):
            self.hands[seat] = (self.hands[seat] + ((known - before[seat]) & arrivals)) & known


def named(codes: Iterable[int]) -> Counter[int]:
    return Counter(code for code in codes if code in NAMES)


def every_card(game: Game) -> Counter[int]:
    return Counter(FULL_DECK if game.match.setup.salt else BASE_DECK)
