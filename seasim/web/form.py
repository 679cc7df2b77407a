"""The advice form, which the page draws: a field for each key of a position, and for each rule."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from seasim.advice.keys import DESCRIBABLE, KEYS
from simulator.events import Event
from simulator.rules import STANDARD_CALL_POINTS


@dataclass(frozen=True)
class Field:
    label: str  # of one for each seat, after the player's name
    control: Literal["number", "text", "menu", "cards", "card"]
    group: Literal["question", "cards", "table", "more", "rules"]
    param: str | None = None  # its name in the page's address, if that is not the key
    blank: str = "unknown"  # what it means to leave it out
    none: str | None = None  # how to say that there are no such cards
    choices: Sequence[tuple[object, str]] = ()
    expansion: str | None = None  # which it needs
    decisions: Sequence[str] = ()  # the only ones that it applies to


def _named(labels: Iterable[str]) -> list[tuple[object, str]]:
    return [(label, label.replace("-", " ").capitalize()) for label in labels]


def _event(label: str, param: str | None = None, blank: str = "none") -> Field:
    events = _named(event.label for event in Event)
    return Field(label, "menu", "table", param, blank, choices=events, expansion="pepper")


_QUESTIONS = {
    "take": "Take a pile, or draw?",
    "keep": "Which card to keep?",
    "discard": "Where to discard?",
    "lay": "What to lay?",
}
_DECISIONS = [
    (key, _QUESTIONS.get(str(key), words))
    for key, words in _named(phase.label for phase in DESCRIBABLE)
    if key != "call"
]
_POSITION = {
    "decision": Field(
        "My question", "menu", "question", blank="Call, or play on?", choices=_DECISIONS
    ),
    "points": Field("My points", "number", "question", blank="or tap cards"),
    "hand": Field("My hand", "cards", "cards", none="No cards"),
    "played": Field("My duos", "cards", "cards", none="Laid nothing"),
    "drawn": Field("Just drawn", "cards", "cards", decisions=("keep", "discard")),
    "left": Field("Left pile", "card", "cards", none="It is empty"),
    "right": Field("Right pile", "card", "cards", none="It is empty"),
    "opponent_played": Field("duos", "cards", "cards", "laid", none="Laid nothing"),
    "opponent_known": Field("hand", "cards", "cards", "known", none="None known"),
    "score": Field("total", "number", "table", "total"),
    "opponent_hand_size": Field("cards in hand", "number", "table", "cards"),
    "deck": Field("Cards in the deck", "number", "table"),
    "event": _event("This round's event", blank="unknown"),
    "held_event": _event("The event that I hold", "held"),
    "opponent_event": _event("event held", "holds"),
    "opponent_cards": Field("cards, held and laid", "number", "more", "all"),
    "colour_bonus": Field("My colour bonus", "number", "more"),
}
RULES = {
    "target": Field("The total that wins", "number", "rules", blank="as usual"),
    "call_points": Field("Points to call", "number", "rules", blank=str(STANDARD_CALL_POINTS)),
    "edition": Field(
        "If the deck runs out in a bet",
        "menu",
        "rules",
        blank="nobody scores",
        choices=[("bga", "it is scored (BGA)")],
    ),
    "white_is_colour": Field(
        "White", "menu", "rules", blank="is a colour", choices=[(False, "is not a colour")]
    ),
    "tie_break": Field(
        "Tied totals go to",
        "menu",
        "rules",
        blank="last round's best",
        choices=[("last-player", "who went last")],
    ),
}


def fields(strategies: Sequence[str], me: str, opponent: str) -> list[dict[str, Any]]:
    """A key that has no field above is typed as it would be on the command line."""
    typed = {
        key: Field(key.removeprefix("opponent_").replace("_", " "), "text", "more")
        for key in KEYS
        if key not in (*_POSITION, "players")
    }
    menu = [(name, name) for name in strategies]
    players = {
        "me": Field(
            "I play on like", "menu", "more", blank=me, choices=[m for m in menu if m[0] != me]
        ),
        "opponent": Field("Opponents play like", "menu", "more", blank=opponent, choices=menu),
    }
    return [
        asdict(field) | {"key": key, "param": field.param or key, "each": each(key)}
        for key, field in (_POSITION | typed | players | RULES).items()
    ]


def each(key: str) -> str | None:
    """Whom a key has a value for, if it has several."""
    return "player" if key == "score" else "opponent" if key.startswith("opponent_") else None
