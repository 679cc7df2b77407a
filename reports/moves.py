"""What duos, calls and a decision's options are called."""

from typing import NamedTuple

from simulator.events import Event
from simulator.moves import Call, Phase, Place, Play

DUO_WORDS = {
    Play.FISH: "two fish",
    Play.CRABS: "two crabs",
    Play.SWIMMER_SHARK: "swimmer and shark",
    Play.BOATS: "two boats",
    Play.SWIMMER_JELLYFISH: "swimmer and jellyfish",
    Play.CRAB_LOBSTER: "crab and lobster",
    Play.SWIMMERS: "two swimmers",
    Play.SHARKS: "two sharks",
}
CALL_NAMES = {"stop": "STOP", "last-chance": "LAST CHANCE", "continue": "playing on"}
CALL_DEEDS = {"stop": "call STOP", "last-chance": "call LAST CHANCE", "continue": "play on"}
CALL_WORDS = {Call.CONTINUE: "play on", Call.STOP: "STOP", Call.LAST_CHANCE: "LAST CHANCE"}
CARD_VERBS = {
    Phase.KEEP: "keep",
    Phase.PEEK: "keep",
    Phase.SEARCH: "take",
    Phase.SWAP: "swap",
    Phase.GIVE: "give",
}
UNNAMED = "?"
"""In place of a card of which not even the kind is known."""


class Deed(NamedTuple):
    """An option, as data. As text it is a phrase, such as `take the crab from the left pile`."""

    phase: Phase
    option: int = 0  # the play, call or event; against an opponent, the duo that was laid
    card: str = ""  # that it gets or parts with, such as `yellow crab`
    other: str = ""  # the card that it covers, discards, or robs as well
    place: str = ""  # left, right or deck; for the discard of a keep, none is either pile
    is_bare: bool = False  # the place is an empty pile, or a deck of one card
    who: str = ""  # the opponent

    @property
    def brief(self) -> "Deed":
        """Without what becomes of other cards, or which pile a card is from."""
        if self.phase == Phase.ROB or self.place == Place.DECK.label:
            return self
        needs_place = self.phase in (Phase.DISCARD, Phase.PILE)
        return self._replace(other="", place=self.place if needs_place else "")

    def __str__(self) -> str:
        return " ".join(self.words())

    def words(self) -> tuple[str, str]:
        """The verb, and the rest."""
        card, other = ("unknown card" if n == UNNAMED else n for n in (self.card, self.other))
        pile = f"the {'empty ' * self.is_bare}{self.place} pile" if self.place else "either pile"
        match self.phase:
            case Phase.TAKE if self.place == Place.DECK.label:
                return "draw", "the last deck card" if self.is_bare else "from the deck"
            case Phase.TAKE | Phase.ANGELFISH:
                return "take", f"the {card}" + f" from {pile}" * bool(self.place)
            case Phase.PILE:
                return "search", pile
            case Phase.DISCARD:
                return "discard", f"the {card} on {pile}" + f", covering the {other}" * bool(other)
            case Phase.LAY:
                return "lay", _laid(self.option)
            case Phase.CALL if self.option == Call.CONTINUE:
                return "play", "on"
            case Phase.CALL:
                return "call", CALL_WORDS[Call(self.option)]
            case Phase.EVENT:
                return "keep", f"the {Event(self.option).words} event"
            case Phase.VICTIM if self.option == Play.SWIMMERS:
                return "look", f"at the hand of {self.who}"
            case Phase.VICTIM:
                return "steal", f"from {self.who}"
            case Phase.ROB:
                return "take", f"the {card} and {other}" + f" from {self.who}" * bool(self.who)
            case Phase.SWAP:
                return "swap", f"for the {card}" if card else "nothing"
        discarding = f" and discard the {other} on {pile}" * bool(other)
        return CARD_VERBS[self.phase], f"the {card}{discarding}"


def _laid(play: int) -> str:
    if play in (Play.NOTHING, Play.SHIELD):
        return "a shell as a shield" if play else "nothing"
    return DUO_WORDS[Play(play & ~Play.TRIO)] + " with a starfish" * bool(play & Play.TRIO)
