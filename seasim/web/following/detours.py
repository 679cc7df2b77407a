"""The questions for a user who has lost track: only the scores, or what lies on the table."""

from collections import Counter

from seasim.records.notation import MISSED, NAME_OF, SIDES, Move, write_move
from seasim.web.following.entries import ME, BookEntry, Record, possessive
from seasim.web.following.rounds import DealInterview
from seasim.web.following.sight import every_card
from simulator.cards import CARD_NUMBERS, NO_CARD
from simulator.events import Event
from simulator.kinds import Kind
from simulator.observations import Verb

DETOUR = "detour"
"""Among the answers: "skip", "table", or "join", which is the totals and then the table."""
_MOST_SCORED, _MOST_TOTAL = 47, 199
_MOST_IN_HAND, _MOST_IN_PILE, _MOST_DUOS = 23, 23, 11
_UNSEEN_PILES = {"piles": [NAME_OF[MISSED]] * 2}


class SkipInterview(DealInterview):
    def entry(self) -> BookEntry:
        self.seat, match, joins = 0, self.game.match, self.given[DETOUR] == "join"
        text = "What is {} total before this round?" if joins else "What did {} score this round?"
        most = min(match.setup.target - 1, _MOST_TOTAL) if joins else _MOST_SCORED
        names = [possessive(seat, self.names) if joins else n for seat, n in enumerate(self.names)]
        scores = [self.number(f"score {s}", text.format(n), most) for s, n in enumerate(names)]
        deal = _UNSEEN_PILES if self.moment.between_rounds else {}
        answers = self.answers | {DETOUR: self.given[DETOUR]}
        return BookEntry(seat=match.starter, deal=deal, scores=scores, answers=answers)


class TableInterview(DealInterview):
    def entry(self) -> BookEntry:
        self.seat, deal = 0, Record()
        if self.moment.between_rounds:
            deal = _UNSEEN_PILES | self.begin("Who began this round?")
        self._left = every_card(self.game)
        turn = self.player("turn", "Whose go is about to begin?")
        hands, laid = [], list[str]()
        for seat in range(len(self.names)):
            hands.append([NAME_OF[card] for card in self._hand(seat)])
            laid += map(write_move, self._laid(seat))
        piles = [[NAME_OF[card] for card in self._pile(side)] for side in SIDES]
        table = {"turn": turn, "hands": hands, "laid": laid, "piles": piles}
        answers = self.answers | {DETOUR: "table"}
        return BookEntry(seat=self.game.match.starter, deal=deal, table=table, answers=answers)

    def _hand(self, seat: int) -> tuple[int, ...]:
        text = f"How many cards are in {possessive(seat, self.names)} hand?"
        size = self.number(f"holds {seat}", text, _MOST_IN_HAND)
        if seat != ME:
            return (NO_CARD,) * size
        hand = self.cards("mine", "Tap the cards in your hand", self._left, size)
        self._left -= Counter(hand)
        return hand

    def _laid(self, seat: int) -> list[Move]:
        name, match, moves = self.names[seat], self.game.match, []
        yes_or_no = {"no": "no", "yes": "yes"}
        for at in range(self.number(f"duos {seat}", f"How many duos did {name} lay?", _MOST_DUOS)):
            topic = f"meld {seat} {at}"
            cards = self.duo(topic, name, self._left, self.duos_for(seat))
            if match.setup.salt and self.pick(topic, "With a starfish?", yes_or_no) == "yes":
                cards.append(self.one_of_kind(f"{topic} 2", name, self._left, Kind.STARFISH))
            self._left -= Counter(cards)
            moves.append(Move(seat, Verb.TRIO if cards[2:] else Verb.DUO, 0, tuple(cards)))
        reef = match.events_of(seat) >> Event.CORAL_REEF & 1
        if reef and self.pick(f"shield {seat}", f"Did {name} lay a shield?", yes_or_no) == "yes":
            moves.append(Move(seat, Verb.SHIELD, 0, (CARD_NUMBERS + Kind.SHELL,)))
        return moves

    def _pile(self, side: str) -> list[int]:
        """From the bottom up."""
        text = f"How many cards are in the {side} pile?"
        if not (height := self.number(f"height {side}", text, _MOST_IN_PILE)):
            return []
        top = self.card(f"top {side}", f"Tap the top card of the {side} pile", self._left)
        self._left -= Counter([top])
        return [MISSED] * (height - 1) + [top]
