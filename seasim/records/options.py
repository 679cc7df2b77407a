"""The options of a position: a short stable key for each, and what it means in plain words.

Both use only what the acting seat can see.
"""

from collections.abc import Iterable, Sequence

from reports.moves import CALL_DEEDS, DUO_WORDS
from seasim.reading.card_text import Face
from seasim.records.notation import MISSED, kind_of
from simulator.cards import NAMES, NO_CARD
from simulator.errors import listed
from simulator.events import Event
from simulator.kinds import Kind
from simulator.moves import Call, Phase, Place, Play, option_of
from simulator.native import members
from simulator.state import Game

_QUESTIONS = {
    Phase.TAKE: "Take a pile's top card, or draw from the deck?",
    Phase.KEEP: "Which card do you keep?",
    Phase.DISCARD: "Which pile gets the other card?",
    Phase.LAY: "What do you lay?",
    Phase.CALL: "End the round, or play on?",
    Phase.PILE: "Which pile do the crabs search?",
    Phase.SEARCH: "Which card do you take from the pile?",
    Phase.VICTIM: "Which opponent?",
    Phase.PEEK: "Which of the lobster's cards do you keep?",
    Phase.SWAP: "Which of their cards do you want?",
    Phase.GIVE: "Which card do you give for it?",
    Phase.ROB: "Which laid duo do the sharks take?",
    Phase.ANGELFISH: "Which top card does the angelfish give you?",
    Phase.EVENT: "Which event do you keep?",
}
PLACE_PHASES = (Phase.TAKE, Phase.DISCARD, Phase.PILE, Phase.ANGELFISH)
CARD_DEEDS = {
    Phase.KEEP: "keep",
    Phase.PEEK: "keep",
    Phase.SEARCH: "take",
    Phase.SWAP: "swap for",
    Phase.GIVE: "give",
}

Names = Sequence[str] | None
"""What to call each seat; by default `seat 0` and so on."""


def card_words(*cards: int) -> str:
    """`yellow crab and mermaid`, for cards or for the codes of kinds."""
    return listed("unseen card" if card == MISSED else _face(card).words() for card in cards)


def _face(code: int) -> Face:
    return Face.of(code) if code in NAMES else Face(Kind(kind_of(code)))


def seat_name(seat: int, names: Names) -> str:
    return names[seat] if names else f"seat {seat}"


def options(game: Game) -> Iterable[int]:
    return members(game.match.legal)


def question(game: Game) -> str:
    """The choice that the acting seat faces."""
    return _QUESTIONS[Phase(game.match.phase)]


def option_key(game: Game, action: int) -> str:
    """`stop`, `left`, `crab:yellow`, `crabs`, `crabs-trio`, `nothing`, `seat-1`, `duo-0`..."""
    phase, option = game.match.phase, option_of(action)
    if phase in PLACE_PHASES:
        return Place(option).label
    if phase == Phase.LAY:
        return Play(option & ~Play.TRIO).label + ("-trio" if option & Play.TRIO else "")
    if phase == Phase.CALL:
        return Call(option).label
    if phase == Phase.EVENT:
        return Event(option).label
    if phase in (Phase.VICTIM, Phase.ROB):
        return f"{'seat' if phase == Phase.VICTIM else 'duo'}-{option}"
    return "nothing" if option == NO_CARD else NAMES[option]


def describe_option(game: Game, action: int, names: Names = None) -> str:
    """A legal action as a phrase, such as `take the yellow crab from the left pile`."""
    phase, option, table = game.match.phase, option_of(action), game.table
    if phase in PLACE_PHASES:
        return _describe_place(game, Place(option))
    if phase == Phase.LAY:
        return _describe_play(option)
    if phase == Phase.CALL:
        return CALL_DEEDS[Call(option).label]
    if phase == Phase.EVENT:
        return f"keep the {Event(option).label} event"
    if phase == Phase.VICTIM:
        deed = "look at the hand of" if table.effect == Play.SWIMMERS else "steal from"
        return f"{deed} {seat_name(option, names)}"
    if phase == Phase.ROB:
        meld = table.melds[option]
        return f"take the {card_words(meld.first, meld.second)} from {seat_name(meld.owner, names)}"
    if option == NO_CARD:
        return "swap nothing"
    return f"{CARD_DEEDS[Phase(phase)]} the {card_words(option)}"


def _describe_place(game: Game, place: Place) -> str:
    if place == Place.DECK:
        return "draw from the deck" if game.table.deck_size > 1 else "draw the last deck card"
    top, pile = game.table.piles[place].top, f"the {place.label} pile"
    if game.match.phase == Phase.PILE:
        return f"search {pile}"
    if game.match.phase == Phase.DISCARD:
        covered = "" if top == NO_CARD else f", covering the {card_words(top)}"
        return (
            f"discard the {card_words(game.seats[game.match.turn].offered[0])} on {pile}{covered}"
        )
    return f"take the {card_words(top)} from {pile}"


def _describe_play(play: int) -> str:
    if play == Play.NOTHING:
        return "lay nothing"
    if play == Play.SHIELD:
        return "lay a shell as a shield"
    trio = " with a starfish" if play & Play.TRIO else ""
    return f"lay {DUO_WORDS[Play(play & ~Play.TRIO)]}{trio}"
