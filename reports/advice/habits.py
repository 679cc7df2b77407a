"""The sort of choice that an error was. Those that are worded alike count as one habit."""

from collections.abc import Sequence

from reports.moves import CALL_DEEDS, CALL_NAMES, DUO_WORDS
from simulator.cards import KIND_OF, NO_CARD
from simulator.kinds import Kind
from simulator.moves import Call, Phase, Place, Play

_CLASSES = {
    "a duo card": "CRAB BOAT FISH SWIMMER SHARK JELLYFISH LOBSTER STARFISH",
    "a collector card": "SHELL OCTOPUS PENGUIN SAILOR SEAHORSE",
    "a multiplier": "LIGHTHOUSE SHOAL COLONY CAPTAIN BASKET",
    "a mermaid": "MERMAID",
}
_CLASS_OF = {int(Kind[kind]): words for words, kinds in _CLASSES.items() for kind in kinds.split()}
_PICKS = {Phase.KEEP: "you keep", Phase.SEARCH: "your crabs take", Phase.PEEK: "your lobster keeps"}
_OTHERS = {
    Phase.PILE: "your crabs search the worse pile",
    Phase.VICTIM: "you choose the wrong opponent",
    Phase.SWAP: "you ask for the wrong card in a swap",
    Phase.GIVE: "you give the wrong card in a swap",
    Phase.ROB: "your sharks take the wrong duo",
    Phase.EVENT: "you keep the worse event",
}


def in_words(phase: Phase, played: int, better: int, tops: Sequence[int]) -> str:
    """Of two options, given the piles' top cards."""
    if phase == Phase.CALL:
        deed = "STOP" if played == Call.STOP else CALL_DEEDS[Call(played).label]
        return f"you {deed} when {CALL_NAMES[Call(better).label]} is better"
    if phase == Phase.LAY:
        return _of_laying(played, better)
    if phase in _OTHERS:
        return _OTHERS[phase]
    if phase in _PICKS:
        return f"{_PICKS[phase]} {_instead(played, better)}"
    top, other = (NO_CARD if p == Place.DECK else tops[p] for p in (played, better))
    if phase == Phase.DISCARD:
        empty = NO_CARD in (top, other)
        return "you discard on the worse pile" if empty else f"you cover {_covering(top, other)}"
    if played == Place.DECK:
        return f"you draw from the deck when taking {_class(other)} from a pile is better"
    if better == Place.DECK:
        return f"you take {_class(top)} from a pile when drawing is better"
    return f"you take from a pile {_instead(top, other)}"


def _class(card: int) -> str:
    return _CLASS_OF[KIND_OF[card]]


def _other(played: int, better: int) -> str:
    return "another" if _class(played) == _class(better) else _class(better)


def _instead(played: int, better: int) -> str:
    return f"{_class(played)} when {_other(played, better)} is better"


def _covering(played: int, better: int) -> str:
    return f"{_class(played)} with your discard when covering {_other(played, better)} is better"


def _of_laying(played: int, better: int) -> str:
    def words(play: int) -> str:
        return "a trio" if play & Play.TRIO else DUO_WORDS.get(Play(play), "a shield")

    if played == Play.NOTHING:
        return f"you lay nothing when laying {words(better)} is better"
    if better == Play.NOTHING:
        return f"you lay {words(played)} when waiting is better"
    return f"you lay {words(played)} when laying {words(better)} first is better"
