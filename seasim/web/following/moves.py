"""The questions that make one move."""

from collections import Counter
from collections.abc import Sequence

from reports.moves import DUO_WORDS
from seasim.records.notation import MISSED, SIDES, Move, write_move
from seasim.web.following.asking import DID_NOT_SEE, Interview, Option, card_option, option
from seasim.web.following.entries import ME, BookEntry
from seasim.web.following.sight import named
from simulator.cards import KIND_OF, MERMAID_CARD, NO_CARD
from simulator.engine import step
from simulator.events import Event
from simulator.go import points_to_call, under
from simulator.kinds import Kind
from simulator.moves import PLAY_KINDS, Call, Phase, Place, Play
from simulator.observations import Verb
from simulator.state import NOBODY

_MOST_POINTS_A_CARD = 4


def passing(seat: int) -> dict[str, str]:
    """The answers that end a go with nothing more."""
    return {f"{seat} lay": Play.NOTHING.label, f"{seat} call": Call.CONTINUE.label}


class MoveInterview(Interview):
    def entry(self) -> BookEntry:
        sure = self.seat == ME and self.sight.knows_cards(ME) and not self.sight.may_follow
        move = {
            Phase.TAKE: self._take,
            Phase.ANGELFISH: self._angelfish,
            Phase.TOP: self._top,
            Phase.PILE: self._search,
            Phase.LOBSTER: self._peek,
            Phase.VICTIM: self._swap if self.game.table.effect == Play.SWIMMERS else self._steal,
            Phase.ROB: self._rob,
        }.get(Phase(self.game.match.phase), self._my_deed if sure else self._any_deed)()
        if move is None:
            return BookEntry(seat=self.seat, mermaids=True, answers=self.answers)
        return BookEntry(seat=self.seat, move=write_move(move), answers=self.answers)

    def _move(self, verb: Verb, *cards: int, place: int = 0, shown: Sequence[int] = ()) -> Move:
        return Move(self.seat, verb, place, cards, tuple(shown))

    # Cards from the deck and the piles

    def _take(self) -> Move:
        if self.seat == ME:
            place = self.choice()
            return self._my_draw() if place == Place.DECK else self._take_from(place)
        # One tap says both that they drew and where the discard went.
        options = [o | {"label": f"took {o['key']}"} for o in self.options() if o["key"] != "deck"]
        if self.game.table.deck_size == 1:
            options.append(option("deck", "drew the last card"))
        elif self.game.table.deck_size:
            options += [option(f"deck-{s}", f"drew, discarded {s}") for s in self._for_discard()]
        key = self.ask("take", f"What did {self.name} do?", options=options)
        if key in SIDES:
            return self._take_from(SIDES.index(key))
        if key == "deck":
            return self._move(Verb.DRAW, NO_CARD)
        card = self.card("discarded", f"Tap {self.name}'s discard", self.sight.maybe_in_deck())
        return self._move(Verb.DRAW, NO_CARD, card, place=SIDES.index(key.removeprefix("deck-")))

    def _for_discard(self) -> Sequence[str]:
        piles = zip(SIDES, self.game.table.piles, strict=True)
        return [side for side, pile in piles if not pile.height] or SIDES

    def _side(self, topic: str, text: str, sides: Sequence[str] = SIDES) -> int:
        options = [option(side, f"{side} pile") | {"place": side} for side in sides]
        return SIDES.index(self.ask(topic, text, options=options))

    def _angelfish(self) -> Move:
        text = f"What did {self.name} take for the angelfish?"
        certain = self.game.match.phase == Phase.ANGELFISH
        return self._take_from(self.choice(text) if certain else self._side("angelfish", text))

    def _take_from(self, side: int) -> Move:
        top, *rest = self.sight.pile(side)
        if top != MISSED:
            return self._move(Verb.TAKE, top, place=side, shown=self._new_top(side, rest))
        card = self.card("taken", f"Tap the card that {self.name} took", self._unseen())
        return self._move(Verb.TAKE, card, place=side, shown=self._new_top(side, rest, [card]))

    def _new_top(self, side: int, listed: list[int], taken: Sequence[int] = ()) -> list[int]:
        """After a pile has lost a card, unless the first of those `listed` must be on top."""
        height = self.game.table.piles[side].height - 1
        possible = listed[: len(listed) - height + 1]
        if not height or (len(possible) == 1 and MISSED not in possible):
            return []
        unseen = self._unseen() - Counter(taken) if MISSED in possible else Counter()
        text = f"Which card is now on top of the {SIDES[side]} pile?"
        return list(named([self.card("top", text, named(possible) + unseen)]))

    def _unseen(self) -> Counter[int]:
        return self.sight.maybe_in_deck()

    def _my_draw(self) -> Move:
        drawn = self._from_deck("that you drew", min(2, self.game.table.deck_size))
        if len(drawn) == 1:
            return self._move(Verb.DRAW, *drawn)
        sides = self._for_discard()
        if MISSED in drawn:
            kept = self._kept(drawn)
            side = self._side("discard", "Which pile got the other card?", sides)
        else:
            any_draw = self._move(Verb.DRAW, *drawn, place=SIDES.index(sides[0]))
            self.game = self.moment.during(any_draw, Phase.KEEP)
            step(self.game, kept := self.choice(sides=sides if sides[1:] else ()))
            side = self.choice()
        return self._move(Verb.DRAW, kept, sum(drawn) - kept, place=side)

    def _kept(self, cards: Sequence[int]) -> int:
        """Without advice, since some of them were missed."""
        options = [card_option(card, card) for card in dict.fromkeys(cards)]
        return int(self.ask("kept", "Which card did you keep?", options=options))

    def _from_deck(self, which: str, count: int) -> tuple[int, ...]:
        if self.seat != ME:
            return (NO_CARD,) * count
        return self.cards("deck", f"Tap the card{'s' * (count > 1)} {which}", self._unseen(), count)

    def _top(self, count: int = 0) -> Move:
        cards = self._from_deck("from the deck", count or self.game.table.owed)
        return self._move(Verb.TOP, *cards)

    def _peek(self) -> Move:
        cards = list(self._from_deck("that the lobster shows", self.game.table.owed))
        if self.seat == ME:
            if MISSED not in cards:
                self.game = self.moment.during(self._move(Verb.PEEK, *cards), Phase.PEEK)
            kept = self._kept(cards) if MISSED in cards else self.choice()
            cards.insert(0, cards.pop(cards.index(kept)))
        return self._move(Verb.PEEK, *cards)

    def _search(self) -> Move:
        side = self.choice(f"Which pile did {self.name} search?")
        listed = self.sight.pile(side)
        if self.seat != ME:
            return self._move(Verb.SEARCH, NO_CARD, place=side, shown=self._new_top(side, listed))
        among = named(listed) + (self._unseen() if MISSED in listed else Counter())
        pile = self._looked_through(listed, self.game.table.piles[side].height, among)
        if MISSED in pile:
            card = self.card("search", "Tap the card that you took", among)
            return self._move(Verb.SEARCH, card, place=side)

        def taking(card: int) -> Move:
            rest = pile[: pile.index(card)] + pile[pile.index(card) + 1 :]
            return self._move(Verb.SEARCH, card, place=side, shown=rest if pile != listed else ())

        self.game = self.moment.during(taking(pile[0]), Phase.SEARCH)
        return taking(self.choice())

    def _looked_through(self, listed: list[int], height: int, among: Counter[int]) -> list[int]:
        """What a pile really holds, from the top down."""
        if MISSED in listed:
            known = listed[: listed.index(MISSED) if len(listed) == height else listed[0] != MISSED]
            text = "Tap the pile's cards, downwards"
            return list(self.cards("pile", text, among, height - len(known), known))
        pile = listed.copy()
        for number in range(len(listed) - height):
            buttons = [card_option(at, card) for at, card in enumerate(pile) if at]
            text = "Crabs have been here before. Which card is not in the pile?"
            key = self.ask(f"missing {number}", text, options=buttons, others=[DID_NOT_SEE])
            if key == DID_NOT_SEE["key"]:
                return [MISSED]
            del pile[int(key)]
        return pile

    # Against another player

    def _steal(self) -> Move:
        victim, card = self.choice(f"From whom did {self.name} steal?"), NO_CARD
        if ME in (self.seat, victim):
            card = self.card("stolen", "Tap the stolen card", self.sight.maybe_in_hand(victim))
        return self._move(Verb.STEAL, card, place=victim)

    def _swap(self) -> Move:
        victim = self.choice(f"Whose hand did {self.name} look at?")
        look = self._move(Verb.SWAP, place=victim)
        theirs, own = map(self.sight.maybe_in_hand, (victim, self.seat))
        if self.seat == ME:
            look = look._replace(shown=self.hand(victim))
            if MISSED not in look.shown and not self.sight.unknown_cards(ME):
                self.game = self.moment.during(look, Phase.SWAP)
                step(self.game, taken := self.choice())
                return look if taken == NO_CARD else look._replace(cards=(self.choice(), taken))
        swaps = {"yes": "swapped a card"} if self.game.table.shown[self.seat].hand_size else {}
        if self.pick("swaps", f"Did {self.name} swap?", swaps | {"no": "only looked"}) == "no":
            return look
        if ME not in (victim, self.seat):
            return look._replace(cards=(NO_CARD, NO_CARD))
        taken = self.card("taken", f"Tap the card that {self.name} took", theirs)
        given = self.card("given", f"Tap the card that {self.name} gave for it", own)
        return look._replace(cards=(given, taken))

    def _rob(self) -> Move:
        number = self.choice(f"Which duo did {self.name} take?")
        owner = self.game.table.melds[number].owner
        return self._move(Verb.ROB, *self.sight.laid[number], place=owner)

    # Laying, and ending the go

    def _my_deed(self) -> Move:
        """The engine knows the user's options."""
        if self.game.match.phase == Phase.LAY:
            play = self.choice()
            if play == Play.SHIELD:
                return self._shield()
            if play != Play.NOTHING:
                return self._duo([Play(play & ~Play.TRIO)], trio=play >= Play.TRIO)
            step(self.game, play)
        return self._move(Verb(Verb.END + self.choice()))

    def _any_deed(self) -> Move | None:
        """For a hand that is not known. None is a win by mermaids."""
        text, sort = f"Did {self.name} do any more?", "choice" if self.seat == ME else "fact"
        deed = self.ask("call", text, options=self._deeds(), sort=sort)
        if deed in ("duo", "trio"):
            return self._duo(self.duos_for(self.seat), deed == "trio")
        if pair := self._known_duos().get(deed):
            return self._move(Verb.DUO, *self._held(pair))
        if deed == Event.DOLPHINS.label:
            return self._top(1)
        if deed == Event.ANGELFISH.label:
            return self._angelfish()
        if deed in ("shield", "mermaids"):
            return self._shield() if deed == "shield" else None
        call = next(call for call in Call if call.label == deed)
        table, setup = self.game.table, self.game.match.setup
        caller = self.seat if call == Call.LAST_CHANCE else table.caller
        # A shown hand is worth its taps only while the user still has a go to be advised on.
        advised = ME < caller <= self.seat and (table.deck_size or setup.bet_survives_empty_deck)
        return self._move(Verb(Verb.END + call), shown=self.hand(self.seat) if advised else ())

    def _deeds(self) -> list[Option]:
        """All that a player might do next, for all that the user knows."""
        game, table, shown = self.game, self.game.table, self.game.table.shown[self.seat]
        hand, free = self.sight.maybe_in_hand(self.seat), not table.stung
        kinds = {KIND_OF[card] for card in hand}
        needed = points_to_call(game.match.setup, game.match.events_of(self.seat))
        most = _MOST_POINTS_A_CARD * (shown.hand_size + shown.laid_size)
        calls = free and table.caller == NOBODY and most >= needed
        reef = under(game, Event.CORAL_REEF) and not table.shielded >> self.seat & 1
        held = self.sight.hands[self.seat][MERMAID_CARD] + self.sight.unknown_cards(self.seat)
        mermaids = min(hand[MERMAID_CARD], held) + under(game, Event.MERMAID_DANCE)
        known = {key: f"laid {DUO_WORDS[play]}" for key, play in self._known_duos().items()}
        deeds = [
            ("continue", "nothing more", True),
            *((e.label, f"got a card for the {e.label}", True) for e in self.sight.may_follow),
            *((key, label, free) for key, label in known.items()),
            ("duo", f"laid {'another' if known else 'a'} duo", free and shown.hand_size >= 2),
            ("trio", "laid a trio", free and shown.hand_size >= 3 and Kind.STARFISH in kinds),
            ("shield", "laid a shield", free and reef and Kind.SHELL in kinds),
            ("stop", "STOP", calls and not under(game, Event.DIODON)),
            ("last-chance", "LAST CHANCE", calls),
            ("mermaids", "won by mermaids", mermaids >= 4),
        ]
        pairs = {key: self._held(play) for key, play in self._known_duos().items()}
        return [option(key, label, *pairs.get(key, ())) for key, label, can in deeds if can]

    def _held(self, play: Play) -> list[int]:
        hand = sorted(self.sight.hands[self.seat].elements())
        return [card for card in hand if KIND_OF[card] in PLAY_KINDS[play]]

    def _known_duos(self) -> dict[str, Play]:
        """The likely ones: the player is known to hold just their two cards."""
        return {
            play.label: play
            for play in self.duos_for(self.seat)
            if sorted(KIND_OF[card] for card in self._held(play)) == sorted(PLAY_KINDS[play])
        }

    def _duo(self, plays: Sequence[Play], trio: bool) -> Move:
        hand, cards = self.sight.maybe_in_hand(self.seat), self._held(plays[0])
        if len(plays) > 1 or len(cards) > 2:
            cards = self.duo("laid", self.name, hand, plays)
        if trio:
            starfish = self.one_of_kind("laid 2", self.name, hand, Kind.STARFISH)
            return self._move(Verb.TRIO, *cards, starfish)
        return self._move(Verb.DUO, *cards)

    def _shield(self) -> Move:
        if self.seat != ME:
            return self._move(Verb.SHIELD, NO_CARD)
        shell = self.one_of_kind("laid 0", self.name, self.sight.maybe_in_hand(ME), Kind.SHELL)
        return self._move(Verb.SHIELD, shell)
