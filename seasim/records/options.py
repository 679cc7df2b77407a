"""The options of a position: a short stable key for each, and what it does.

Both use only what the acting seat can see.
"""

from collections.abc import Iterable, Sequence

from reports.moves import Deed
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

Names = Sequence[str] | None
"""What to call each seat; by default `seat 0` and so on."""


def card_words(*cards: int) -> str:
    """`yellow crab and mermaid`, for cards or for the codes of kinds."""
    return listed("unseen card" if card == MISSED else _face(card).words() for card in cards)


def _face(code: int) -> Face:
    return Face.of(code) if code in NAMES else Face(Kind(kind_of(code)))


def seat_name(seat: int, names: Names) -> str:
    return names[seat] if names and seat < len(names) else f"seat {seat}"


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


def deed_of(game: Game, action: int, names: Names = None) -> Deed:
    """What a legal action does."""
    phase, option, table = Phase(game.match.phase), option_of(action), game.table
    if phase in (Phase.LAY, Phase.CALL, Phase.EVENT):
        return Deed(phase, option)
    if phase == Phase.VICTIM:
        return Deed(phase, table.effect, who=seat_name(option, names))
    if phase == Phase.ROB:
        meld = table.melds[option]
        one, other = _named(meld.first), _named(meld.second)
        return Deed(phase, card=one, other=other, who=seat_name(meld.owner, names))
    if phase not in PLACE_PHASES:
        return Deed(phase, card=_named(option))
    if option == Place.DECK:
        return Deed(phase, place=Place.DECK.label, is_bare=table.deck_size == 1)
    top, place = _named(table.piles[option].top), Place(option).label
    if phase == Phase.DISCARD:
        discarded = _named(game.seats[game.match.turn].offered[0])
        return Deed(phase, card=discarded, other=top, place=place)
    return Deed(phase, card="" if phase == Phase.PILE else top, place=place)


def _named(card: int) -> str:
    return "" if card == NO_CARD else card_words(card)
