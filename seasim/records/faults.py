"""Why the engine refused a move, in words. Nothing here decides what is legal."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from seasim.reading.card_words import kind_name
from seasim.records.notation import NAME_OF, SIDES, Move
from seasim.records.options import Names, seat_name
from simulator.cards import KIND_OF, copies_in
from simulator.events import Event
from simulator.go import points_to_call, under
from simulator.kinds import SALT_KINDS, Kind
from simulator.moves import Phase, Play
from simulator.observations import Verb
from simulator.state import NOBODY, Game

_STUNG = "a player stung by a jellyfish only takes the top deck card, and neither lays nor calls"
_AWAITED = {
    Phase.ANGELFISH: "the pile tops share a colour, so the angelfish makes the player take one",
    Phase.PILE: "the crabs must first search a pile ('search SIDE CARD')",
    Phase.LOBSTER: "the lobster must first look at the deck ('peek KEPT OTHER...')",
    Phase.ROB: "the two sharks must first take a laid duo ('rob VICTIM CARD CARD')",
}
_NEEDS = {
    Verb.TOP: "only fish, the dolphins or a sting give deck cards unseen, while the deck lasts",
    Verb.SEARCH: "a search follows a duo of crabs, and needs a pile with cards in it",
    Verb.PEEK: "a peek follows a duo of crab and lobster, and needs cards in the deck",
    Verb.STEAL: "a steal follows a duo of swimmer and shark",
    Verb.SWAP: "a swap follows a duo of two swimmers, in the water rodeo",
    Verb.ROB: "a robbery follows a duo of two sharks, in the water rodeo",
}
AGAINST = {Verb.STEAL: Play.SWIMMER_SHARK, Verb.SWAP: Play.SWIMMERS, Verb.ROB: Play.SHARKS}
"""The moves that act against another player, and the duo that each follows."""


def needs_salt(name: str) -> str:
    return f"{name} is an Extra Salt card, and this match is played without 'salt'"


@dataclass
class Faults:
    game: Game
    names: Names = None
    written: Mapping[int, int] = field(default_factory=dict)  # the record's codes of invented cards

    def seat(self, seat: int) -> str:
        return seat_name(seat, self.names)

    def card(self, card: int) -> str:
        return NAME_OF[self.written.get(card, card)]

    def out_of_place(self, move: Move) -> str:
        """For a move of a sort that the game is not waiting for."""
        phase, table = Phase(self.game.match.phase), self.game.table
        if phase == Phase.MATCH_OVER or phase == Phase.ROUND_OVER:
            return f"the {'match' if self.game.match.winners else 'round'} is already over"
        if move.seat != self.game.match.turn:
            return f"it is {self.seat(self.game.match.turn)}'s go, not {self.seat(move.seat)}'s"
        if table.stung:
            return _STUNG
        if phase == Phase.TAKE:
            return "a card must first be taken, from a pile or the deck"
        if phase == Phase.TOP:
            giver = "dolphins" if table.effect == Play.NOTHING else "fish"
            return f"the {giver} must first take the top of the deck ('top CARD')"
        if phase == Phase.VICTIM and table.effect == Play.SWIMMERS:
            return "the two swimmers must first look at a hand ('swap VICTIM')"
        if phase == Phase.VICTIM:
            return "the swimmer and shark must first steal a card ('steal VICTIM CARD')"
        if phase in _AWAITED:
            return _AWAITED[phase]
        if AGAINST.get(move.verb) == table.effect:
            return self.safe(move) or "each duo has its effect only once"
        return _NEEDS.get(move.verb, "the player has already taken a card in this go")

    def bad_victim(self, move: Move) -> str:
        return self.safe(move) or f"{self.seat(move.place)} has not laid that duo (trios are safe)"

    def safe(self, move: Move) -> str | None:
        """Why a seat cannot be acted against, if it cannot."""
        victim, table = move.place, self.game.table
        if victim == move.seat or victim >= self.game.match.setup.players:
            return f"{self.seat(victim)} is not an opponent"
        if table.revealed >> victim & 1:
            return f"{self.seat(victim)} is protected: LAST CHANCE has revealed that hand"
        if table.shielded >> victim & 1:
            return f"{self.seat(victim)} is protected by the coral reef's shield"
        if move.verb != Verb.ROB and not table.shown[victim].hand_size:
            return f"{self.seat(victim)} has no cards in hand"
        return None

    def bad_lay(self, move: Move, play: int | None) -> str:
        if self.game.table.stung:
            return _STUNG
        hand = self.game.seats[move.seat].holding.hand
        for card, wanted in Counter(move.cards).items():
            if copies_in(hand, card) < wanted:
                return self.lacks(move.seat, card) + (" twice" if wanted > 1 else "")
        if move.verb == Verb.SHIELD:
            if not under(self.game, Event.CORAL_REEF):
                return "only the coral reef lets a shell be laid as a shield"
            if self.game.table.shielded >> move.seat & 1:
                return "the coral reef allows one shield a round"
            return "a shield must be a shell"
        if play is None:
            return f"{self.card(move.cards[0])} and {self.card(move.cards[1])} are not a duo"
        if move.verb == Verb.TRIO and KIND_OF[move.cards[2]] != Kind.STARFISH:
            return "the third card of a trio must be a starfish"
        return f"two {kind_name(KIND_OF[move.cards[0]], 2)} are a duo only in the water rodeo"

    def bad_call(self) -> str:
        match, table = self.game.match, self.game.table
        holding = self.game.seats[match.turn].holding
        needed = points_to_call(match.setup, holding.events)
        if table.stung:
            return _STUNG
        if table.caller != NOBODY:
            return f"a round has only one call, and {self.seat(table.caller)} has made it"
        if holding.points < needed:
            chest = " under the treasure chest" if needed > match.setup.call_points else ""
            return f"a call needs {needed} card points{chest}, and the player has {holding.points}"
        return "the diodon forbids STOP"

    def wrong_top(self, side: int) -> str:
        pile = self.game.table.piles[side]
        if not pile.height:
            return f"the {SIDES[side]} pile is empty"
        top = self.card(pile.top)
        return f"only the top of a pile can be taken, and on the {SIDES[side]} that is {top}"

    def not_in_deck(self, card: int) -> str:
        if KIND_OF[card] in SALT_KINDS and not self.game.match.setup.salt:
            return needs_salt(self.card(card))
        return f"{self.card(card)} is no longer in the deck"

    def lacks(self, seat: int, card: int) -> str:
        return f"{self.seat(seat)} does not hold {self.card(card)}"
