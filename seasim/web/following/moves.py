"""The questions that make one move."""

from collections import Counter
from collections.abc import Sequence

from seasim.records.notation import SIDES, Move, write_move
from seasim.web.following.asking import Interview, card_option
from seasim.web.following.entries import ME, Entry
from seasim.web.following.moment import maybe_in_deck, maybe_in_hand, unknown_cards
from seasim.web.table import known_hand, remembered
from simulator.cards import KIND_OF, MERMAID_CARD, NO_CARD, Kind
from simulator.engine import step
from simulator.events import Event
from simulator.go import points_to_call, under
from simulator.moves import PLAY_KINDS, Call, Phase, Place, Play
from simulator.observations import Verb
from simulator.state import NOBODY

_MOST_POINTS_A_CARD = 4
_RODEO = (Play.SWIMMERS, Play.SHARKS)


def passing(seat: int) -> dict[str, str]:
    """The answers that end a go with nothing more."""
    return {f"{seat} lay": Play.NOTHING.label, f"{seat} call": Call.CONTINUE.label}


class MoveInterview(Interview):
    def entry(self) -> Entry:
        move = {
            Phase.TAKE: self._take,
            Phase.ANGELFISH: self._take,
            Phase.TOP: self._top,
            Phase.PILE: self._search,
            Phase.LOBSTER: self._peek,
            Phase.VICTIM: self._swap if self.game.table.effect == Play.SWIMMERS else self._steal,
            Phase.ROB: self._rob,
        }.get(Phase(self.game.match.phase), self._mine if self.seat == ME else self._theirs)()
        if move is None:
            return Entry(seat=self.seat, mermaids=True, answers=self.answers)
        implied = passing(self.seat) if move.verb >= Verb.END else {}
        return Entry(seat=self.seat, move=write_move(move), answers=implied | self.answers)

    def _move(self, verb: Verb, *cards: int, place: int = 0, shown: Sequence[int] = ()) -> Move:
        return Move(self.seat, verb, place, cards, tuple(shown))

    # Cards from the deck and the piles

    def _take(self) -> Move:
        angelfish = " for the angelfish" * (self.game.match.phase == Phase.ANGELFISH)
        place = self.choice(f"What did {self.name} take{angelfish}?")
        if place == Place.DECK:
            return self._draw()
        top, *rest = remembered(self.game, place, ME)
        return self._move(Verb.TAKE, top, place=place, shown=self._new_top(place, rest))

    def _draw(self) -> Move:
        table = self.game.table
        if table.deck_size == 1:
            return self._move(Verb.DRAW, *self._from_deck("that you drew", 1))
        empty = [side for side in (Place.LEFT, Place.RIGHT) if not table.piles[side].height]
        sides = empty or [Place.LEFT, Place.RIGHT]
        if self.seat != ME:
            card = self.card("discarded", f"Tap {self.name}'s discard", maybe_in_deck(self.game))
            piles = [
                {"key": side.label, "place": side.label, "label": f"{side.label} pile", "cards": []}
                for side in sides
            ]
            side = self.ask("side", "On which pile?", options=piles, picked=[card])
            return self._move(Verb.DRAW, NO_CARD, card, place=SIDES.index(side))
        drawn = self._from_deck("that you drew", 2)
        self.game = self.moment.during(self._move(Verb.DRAW, *drawn, place=sides[0]), Phase.KEEP)
        step(self.game, kept := self.choice())
        return self._move(Verb.DRAW, kept, sum(drawn) - kept, place=self.choice())

    def _from_deck(self, which: str, count: int) -> tuple[int, ...]:
        if self.seat != ME:
            return (NO_CARD,) * count
        text = f"Tap the card{'s' * (count > 1)} {which}"
        return self.cards("deck", text, maybe_in_deck(self.game), count)

    def _top(self) -> Move:
        return self._move(Verb.TOP, *self._from_deck("from the deck", self.game.table.owed))

    def _peek(self) -> Move:
        cards = list(self._from_deck("that the lobster shows", self.game.table.owed))
        if self.seat == ME:
            self.game = self.moment.during(self._move(Verb.PEEK, *cards), Phase.PEEK)
            cards.insert(0, cards.pop(cards.index(self.choice())))
        return self._move(Verb.PEEK, *cards)

    def _search(self) -> Move:
        side = self.choice(f"Which pile did {self.name} search?")
        pile = remembered(self.game, side, ME)
        if self.seat != ME:
            return self._move(Verb.SEARCH, NO_CARD, place=side, shown=self._new_top(side, pile))
        missing = len(pile) - self.game.table.piles[side].height
        for number in range(missing):
            buttons = [card_option(at, card) for at, card in enumerate(pile) if at]
            text = "Crabs have been here before. Which card is not in the pile?"
            del pile[int(self.ask(f"missing {number}", text, options=buttons))]

        def taking(card: int) -> Move:
            rest = pile[: pile.index(card)] + pile[pile.index(card) + 1 :]
            return self._move(Verb.SEARCH, card, place=side, shown=rest if missing else ())

        self.game = self.moment.during(taking(pile[0]), Phase.SEARCH)
        return taking(self.choice())

    def _new_top(self, side: int, listed: list[int]) -> list[int]:
        """After a pile has lost a card, if crabs may have taken the first of those `listed`."""
        height = self.game.table.piles[side].height - 1
        missing = len(listed) - height
        if not height or not missing:
            return []
        text = f"Which card is now on top of the {SIDES[side]} pile?"
        return [self.card("top", text, listed[: missing + 1])]

    # Against another player

    def _steal(self) -> Move:
        victim, card = self.choice(f"From whom did {self.name} steal?"), NO_CARD
        if ME in (self.seat, victim):
            card = self.card("stolen", "Tap the stolen card", maybe_in_hand(self.game, victim))
        return self._move(Verb.STEAL, card, place=victim)

    def _swap(self) -> Move:
        victim = self.choice(f"Whose hand did {self.name} look at?")
        look = self._move(Verb.SWAP, place=victim)
        if self.seat == ME:
            look = look._replace(shown=self.hand(victim))
            self.game = self.moment.during(look, Phase.SWAP)
            step(self.game, taken := self.choice())
            return look if taken == NO_CARD else look._replace(cards=(self.choice(), taken))
        swaps = {"yes": "swapped a card"} if self.game.table.shown[self.seat].hand_size else {}
        if self.pick("swaps", f"Did {self.name} swap?", swaps | {"no": "only looked"}) == "no":
            return look
        if victim != ME:
            return look._replace(cards=(NO_CARD, NO_CARD))
        taken = self.card("taken", "Tap the card that you lost", maybe_in_hand(self.game, ME))
        given = self.card("given", "Tap the card that you got", maybe_in_hand(self.game, self.seat))
        return look._replace(cards=(given, taken))

    def _rob(self) -> Move:
        meld = self.game.table.melds[self.choice(f"Which duo did {self.name} take?")]
        return self._move(Verb.ROB, meld.first, meld.second, place=meld.owner)

    # Laying, and ending the go

    def _mine(self) -> Move:
        if self.game.match.phase == Phase.LAY:
            play = self.choice()
            if play == Play.SHIELD:
                return self._move(Verb.SHIELD, self._laid([Kind.SHELL], []))
            if play != Play.NOTHING:
                return self._duo([Play(play & ~Play.TRIO)], trio=play >= Play.TRIO)
            step(self.game, play)
        return self._move(Verb(Verb.END + self.choice()))

    def _theirs(self) -> Move | None:
        """None is a win by mermaids."""
        deed = self.pick("call", f"Did {self.name} do any more?", self._deeds())
        if deed in ("duo", "trio"):
            rodeo = under(self.game, Event.WATER_RODEO)
            duos = [play for play in PLAY_KINDS if play not in (Play.NOTHING, Play.SHIELD)]
            return self._duo([play for play in duos if rodeo or play not in _RODEO], deed == "trio")
        if deed in ("shield", "mermaids"):
            return self._move(Verb.SHIELD, NO_CARD) if deed == "shield" else None
        call = next(call for call in Call if call.label == deed)
        table, setup = self.game.table, self.game.match.setup
        caller = self.seat if call == Call.LAST_CHANCE else table.caller
        goes_on = table.deck_size or setup.bet_survives_empty_deck
        reveals = goes_on and caller not in (NOBODY, setup.next_seat(self.seat))
        return self._move(Verb(Verb.END + call), shown=self.hand(self.seat) if reveals else ())

    def _deeds(self) -> dict[str, str]:
        """All that an opponent might do next, for all that the user knows."""
        game, table, shown = self.game, self.game.table, self.game.table.shown[self.seat]
        hand, free = maybe_in_hand(game, self.seat), not table.stung
        kinds = {KIND_OF[card] for card in hand}
        needed = points_to_call(game.match.setup, game.match.events_of(self.seat))
        most = _MOST_POINTS_A_CARD * (shown.hand_size + shown.laid_size)
        calls = free and table.caller == NOBODY and most >= needed
        reef = under(game, Event.CORAL_REEF) and not table.shielded >> self.seat & 1
        held = known_hand(game, self.seat, ME).count(MERMAID_CARD) + unknown_cards(game, self.seat)
        mermaids = min(hand[MERMAID_CARD], held) + under(game, Event.MERMAID_DANCE)
        deeds = [
            ("continue", "nothing more", True),
            ("duo", "laid a duo", free and shown.hand_size >= 2),
            ("trio", "laid a trio", free and shown.hand_size >= 3 and Kind.STARFISH in kinds),
            ("shield", "laid a shield", free and reef and Kind.SHELL in kinds),
            ("stop", "STOP", calls and not under(game, Event.DIODON)),
            ("last-chance", "LAST CHANCE", calls),
            ("mermaids", "won by mermaids", mermaids >= 4),
        ]
        return {key: label for key, label, possible in deeds if possible}

    def _duo(self, plays: Sequence[Play], trio: bool) -> Move:
        pairs = [pair for play in plays for pair in (PLAY_KINDS[play], PLAY_KINDS[play][::-1])]
        hand = known_hand(self.game, ME, ME)
        fitting = [card for card in hand if KIND_OF[card] in pairs[0]]
        if self.seat == ME and len(fitting) == 2:
            cards = fitting
        else:
            cards = [self._laid([first for first, _ in pairs], [])]
            cards += [self._laid([b for a, b in pairs if a == KIND_OF[cards[0]]], cards)]
        if trio:
            return self._move(Verb.TRIO, *cards, self._laid([Kind.STARFISH], cards))
        return self._move(Verb.DUO, *cards)

    def _laid(self, kinds: Sequence[int], picked: list[int]) -> int:
        hand = maybe_in_hand(self.game, self.seat) - Counter(picked)
        which = ("a", "the other", "the starfish")[len(picked)] + " card" * (len(picked) < 2)
        text = f"Tap {which} that {self.name} laid"
        among = [card for card in hand if KIND_OF[card] in kinds]
        return self.card(f"laid {len(picked)}", text, among, picked)
