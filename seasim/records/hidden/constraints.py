"""What a round's moves and results say about its cards."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property

from seasim.records.hidden.points import SeatModel
from seasim.records.hidden.unknowns import Amount, Bag, Stack, Unknowns, grouped, total
from seasim.records.notation import MEANINGS, MISSED, Move, kind_of, seen_by
from simulator.cards import BASE_DECK, COLOUR_OF, FULL_DECK, KIND_OF, MERMAID_CARD, NO_CARD
from simulator.events import Event
from simulator.go import points_to_call
from simulator.kinds import Colour, Kind
from simulator.observations import Verb
from simulator.rules import MAX_PLAYERS
from simulator.scoring import COLLECTIONS
from simulator.state import Match

_MERMAIDS_TO_WIN = 4
_FROM_DECK = (Verb.DEAL, Verb.DRAW, Verb.TOP, Verb.PEEK)
_DOLPHIN_BAIT = COLLECTIONS | 1 << Kind.SEAHORSE


class Constraints:
    """The model of some first moves of a round, of which the very first is the deal.

    `visible` holds the unknown amounts that the viewer could see, if a `viewer` is given.
    """

    def __init__(self, match: Match, moves: Sequence[Move], seed: int, viewer: int | None) -> None:
        self.model, self.setup = Unknowns(seed), match.setup
        self.moves, self.viewer, self._totals = moves, viewer, match.totals
        seats = range(MAX_PLAYERS)
        self.players = [
            SeatModel(self.model, match.events_of(s), self.setup.white_counts) for s in seats
        ]
        self.piles = [Stack(self.model), Stack(self.model)]
        self.duos = [Stack(self.model) for _ in seats]
        self.deck = Counter(FULL_DECK if self.setup.salt else BASE_DECK)
        self.spare = self.deck - Counter(card for move in moves for card in _drawn(move))
        self.drawn: list[Bag] = []
        self.visible: dict[Hashable, Amount] = {}
        self.caller: int | None = None
        self._angelfish: int | None = None  # the seat that has just taken a card under it
        self._dolphins: Bag = {}  # a missed card that has just been discarded under them
        # Unseen deck cards are interchangeable until their hand next matters, so they wait here.
        self._owed: list[list[tuple[int, int]]] = [[] for _ in seats]
        self._places: list[tuple[list[tuple[int, int]], Bag]] = []  # by move and position
        for self._number, move in enumerate(moves):
            last = self._number == len(moves) - 1
            # Only a steal or a swap can take a mermaid away, so none is missed in between.
            self.expect(move, last or move.verb in (Verb.STEAL, Verb.SWAP))
            self._play(move)
        self._settle()
        self._within_deck()

    def expect(self, move: Move | None, no_winner: bool = True) -> None:
        """Require that play goes on with this sort of move, and not for mermaids or angelfish."""
        if no_winner:
            self._settle()
            for seat in range(self.setup.players):
                self.model.add(self._missing_mermaids(seat) > 0)
        if self._dolphins:
            bait = (n for card, n in self._dolphins.items() if _DOLPHIN_BAIT >> KIND_OF[card] & 1)
            self.model.add(sum(bait) == int(move is not None and move.verb == Verb.TOP))
        if self._angelfish is not None and not (move and move.verb == Verb.TOP):
            taking = move is not None and (move.seat, move.verb) == (self._angelfish, Verb.TAKE)
            self._require_matching_tops(taking)

    def require_mermaids(self, seats: Iterable[int]) -> None:
        self.model.require_any(self._missing_mermaids(seat) <= 0 for seat in seats)

    def require_hand(self, seat: int, written: Iterable[int]) -> None:
        self._settle(seat)
        hand = self.players[seat].hand
        stated = total(self._card(code, hand) for code in written)
        for card in hand.keys() | stated.keys():
            self.model.add(hand.get(card, 0) == stated.get(card, 0))

    @property
    def totals(self) -> list[Amount]:
        return [self._totals[seat] + score for seat, score in enumerate(self.scores)]

    @cached_property
    def scores(self) -> list[Amount]:
        """What each seat scores, if the round ends with these moves."""
        points = [player.points() for player in self.players[: self.setup.players]]
        model, caller, stopped = self.model, self.caller, self.moves[-1].verb == Verb.STOP
        if stopped:
            return list(points)
        emptied = sum(len(_drawn(move)) for move in self.moves) == self.deck.total()
        if caller is None or caller >= len(points):
            return [0] * len(points)
        if emptied and not self.setup.bet_survives_empty_deck:
            return [0] * len(points)
        most = model.greatest(999, *points)
        won = model.whether(points[caller] >= most, points[caller] < most)
        scores = []
        for seat, player in enumerate(self.players[: len(points)]):
            keeps, bonus = (won, 1) if seat == caller else (1 - won, won)
            scores.append(
                model.least(999, points[seat], 999 * keeps)
                + model.least(999, player.colour_bonus(), 999 * bonus)
            )
        return scores

    def solution(self) -> list[Move]:
        """The moves with every card, once the model is solved."""
        cards = [list(move.cards) for move in self.moves]
        for places, bag in self._places:
            for (number, at), card in zip(places, self.model.found(bag), strict=True):
                cards[number][at] = card
        return [Move(*move[:3], tuple(its)) for move, its in zip(self.moves, cards, strict=True)]

    def _play(self, move: Move) -> None:
        verb, player, was_due = move.verb, self.players[move.seat], self._angelfish
        self._dolphins = {}
        if verb in _FROM_DECK:
            self._draw(move)
        elif verb in (Verb.TAKE, Verb.SEARCH):
            self._take(move)
        elif verb in (Verb.DUO, Verb.TRIO, Verb.SHIELD, Verb.ROB):
            self._lay(move)
        elif verb in (Verb.STEAL, Verb.SWAP):
            self._exchange(move)
        else:
            self._end(move)
        took = verb == Verb.TAKE and was_due is None
        drew = verb == Verb.DRAW and len(move.cards) == 2
        due = took or drew or (verb == Verb.TOP and was_due is not None)  # after the dolphins
        self._angelfish = move.seat if due and player.under(Event.ANGELFISH) else None

    def _draw(self, move: Move) -> None:
        player, kept = self.players[move.seat], len(_drawn(move))
        if move.verb == Verb.PEEK:
            self._settle()
        returned: list[Bag] = []
        for at, code in enumerate(move.cards):
            if code == NO_CARD and move.verb != Verb.PEEK and move.seat != self.viewer:
                self._owed[move.seat].append((self._number, at))
                continue
            card = self._named(move, at, self.spare if at < kept else self.deck)
            (self.drawn if at < kept else returned).append(card)
            if move.verb == Verb.DEAL:
                self.piles[move.place + at].put(card)
            elif move.verb == Verb.DRAW and at:
                self.piles[move.place].put(card)
                self._dolphins = card if code == MISSED and player.under(Event.DOLPHINS) else {}
            elif at < kept:
                player.gain(card)
        if returned:
            self._within_deck(returned)

    def _take(self, move: Move) -> None:
        pile, top = self.piles[move.place], move.verb == Verb.TAKE
        if not top and move.seat == self.viewer:
            self._see("pile", dict(enumerate(pile.present)))
        card = self._named(move, 0, pile.cards(top))
        pile.take(card, top, upper=not top)
        self.players[move.seat].gain(card)
        rest = pile.copy()
        for code in move.shown:
            rest.take(self._card(code, rest.cards(top=True)), top=True)
        if self.viewer is not None and pile.height > 0:
            self._see_cards("top", self._top(pile))

    def _lay(self, move: Move) -> None:
        player, robbing = self.players[move.seat], move.verb == Verb.ROB
        self._settle(move.seat)
        among = self.duos[move.place].cards(top=False) if robbing else set(player.hand)
        if move.verb == Verb.SHIELD:
            among = {card for card in among if KIND_OF[card] == Kind.SHELL}
        cards = total(self._named(move, at, among) for at in range(len(move.cards)))
        kinds = [kind_of(code) for code in move.cards]
        if robbing:
            self.duos[move.place].take(cards)
            self.players[move.place].lay(cards, kinds, -1)
        else:
            player.lose(cards)
        if move.verb != Verb.SHIELD:
            player.lay(cards, kinds)
        if robbing or move.verb == Verb.DUO:
            self.duos[move.seat].put(cards)

    def _exchange(self, move: Move) -> None:
        mover, victim = self.players[move.seat], self.players[move.place]
        if move.verb == Verb.SWAP and move.seat == self.viewer:
            self._see_cards("hand", victim.hand)
        if move.shown:
            self.require_hand(move.place, move.shown)
        ways = [(mover, victim), (victim, mover)][2 - len(move.cards) :]
        cards = [self._named(move, at, giver.hand) for at, (giver, _) in enumerate(ways)]
        for card, (giver, _) in zip(cards, ways, strict=True):
            giver.lose(card)
        for card, (_, taker) in zip(cards, ways, strict=True):
            taker.gain(card)

    def _end(self, move: Move) -> None:
        player = self.players[move.seat]
        if move.verb != Verb.END:
            self.caller = move.seat
            self._settle(move.seat)
            self.model.add(player.points() >= points_to_call(self.setup, player.events))
        over = move.verb == Verb.STOP or self.setup.next_seat(move.seat) == self.caller
        if self.caller is not None and self.viewer is not None and not over:
            self._settle(move.seat)
            self._see_cards("hand", player.hand)
        if move.shown:
            self.require_hand(move.seat, move.shown)

    def _settle(self, *seats: int) -> None:
        """Give these seats, or all, the unseen deck cards that they are owed."""
        for seat in seats or range(MAX_PLAYERS):
            if places := self._owed[seat]:
                cards = self.model.cards(self.spare, len(places))
                self.players[seat].gain(cards)
                self.drawn.append(cards)
                self._places.append((places, cards))
                self._owed[seat] = []

    def _within_deck(self, looked_at: Sequence[Bag] = ()) -> None:
        for card, amount in total([*self.drawn, *looked_at]).items():
            self.model.add(amount <= self.deck[card])

    def _card(self, code: int, among: Iterable[int]) -> Bag:
        meant = MEANINGS[code]
        if len(meant) == 1:
            return dict.fromkeys(meant, 1)
        return self.model.cards({card: self.deck[card] for card in meant.intersection(among)})

    def _named(self, move: Move, at: int, among: Iterable[int]) -> Bag:
        """One of a move's cards, which is one of `among`."""
        card = self._card(move.cards[at], among)
        if move.cards[at] not in card:
            self._places.append(([(self._number, at)], card))
            if self.viewer is not None and self._saw(move, at):
                self._see_cards(at, card)
        return card

    def _saw(self, move: Move, at: int) -> bool:
        named = move._replace(cards=(MERMAID_CARD,) * len(move.cards))
        return seen_by(named, self.viewer or 0).cards[at] != NO_CARD

    def _top(self, pile: Stack) -> Bag:
        card = self._card(NO_CARD, pile.cards(top=True))
        pile.copy().take(card, top=True)
        return card

    def _require_matching_tops(self, matching: bool) -> None:
        if min(pile.height for pile in self.piles) <= 0:
            self.model.add(not matching)
            return
        left, right = (grouped(self._top(pile), COLOUR_OF) for pile in self.piles)
        colours = left.keys() & right.keys()
        if not self.setup.white_counts:
            colours.discard(Colour.WHITE)
        if matching:
            self.model.require_any(left[colour] + right[colour] == 2 for colour in colours)
        else:
            for colour in colours:
                self.model.add(left[colour] + right[colour] <= 1)

    def _missing_mermaids(self, seat: int) -> Amount:
        player = self.players[seat]
        needed = _MERMAIDS_TO_WIN - player.under(Event.MERMAID_DANCE)
        return needed - player.hand.get(MERMAID_CARD, 0)

    def _see_cards(self, what: Hashable, cards: Bag) -> None:
        self._see(what, cards)
        self._see((what, "kinds"), grouped(cards, KIND_OF))

    def _see(self, what: Hashable, amounts: Bag) -> None:
        for key, amount in amounts.items():
            if not isinstance(amount, int):
                self.visible[self._number, what, key] = amount


def _drawn(move: Move) -> tuple[int, ...]:
    """The cards that a move takes out of the deck for good."""
    if move.verb not in _FROM_DECK:
        return ()
    return move.cards[:1] if move.verb == Verb.PEEK else move.cards
