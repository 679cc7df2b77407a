"""The advice form, which the page draws: a field for each key of a position, and for each rule."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, NamedTuple

from seasim.advice.describing.keys import DESCRIBABLE, ME
from seasim.advice.judging.assumptions import DEFAULT_OPPONENT, DEFAULT_STRATEGY
from simulator.events import Event
from simulator.rules import MAX_PLAYERS, STANDARD_CALL_POINTS
from strategies.catalog import STYLES


class MenuItem(NamedTuple):
    value: object
    words: str
    heading: str | None = None  # in the menu
    expansion: str | None = None  # which is on while it is chosen


@dataclass(frozen=True)
class Field:
    label: str  # of one for each seat, after the player's name
    control: Literal["number", "menu", "seat", "cards", "card"]
    group: Literal["question", "cards", "table", "more", "rules"]
    param: str | None = None  # its name in the page's address, if that is not the key
    blank: str = "unknown"  # what it means to leave it out
    ask: str | None = None  # which cards to tap
    none: str | None = None  # how to say that there are no such cards
    choices: Sequence[MenuItem] = ()
    # It applies only with this expansion, to these decisions, and once this other entry is made.
    expansion: str | None = None
    decisions: Sequence[str] = ()
    after: str | None = None


def _named(labels: Iterable[str], heading: str | None = None) -> list[MenuItem]:
    return [MenuItem(label, label.replace("-", " ").capitalize(), heading) for label in labels]


def _event(label: str, param: str | None = None, blank: str = "none") -> Field:
    events = _named(event.label for event in Event)
    return Field(label, "menu", "table", param, blank, choices=events, expansion="pepper")


def _pile(side: str) -> dict[str, Field]:
    top, under = "Tap its top card", "Tap what is under it, downwards"
    return {
        side: Field(f"{side.title()} pile", "card", "cards", ask=top, none="It is empty"),
        f"{side}_under": Field(f"Under the {side}", "cards", "cards", ask=under, after=side),
    }


LAST_GO = "last-go"
"""The one question that is no decision of the engine's: what to take, or once drawn, to keep."""
_DUO, _SALT, _PEPPER = ("After a duo", None), ("Extra Salt", "salt"), ("Extra Pepper", "pepper")
_QUESTIONS = [
    MenuItem("take", "Take a pile, or draw?"),
    MenuItem("keep", "Which card to keep?"),
    MenuItem("discard", "Where to discard?"),
    MenuItem("lay", "What to lay?"),
    MenuItem(LAST_GO, "My last go in a bet"),
    MenuItem("pile", "Crabs: which pile?", *_DUO),
    MenuItem("search", "Crabs: which card?", *_DUO),
    MenuItem("victim", "Which opponent?", *_DUO),
    MenuItem("peek", "Lobster: which card?", *_SALT),
    MenuItem("swap", "Swap: take which?", *_PEPPER),
    MenuItem("give", "Swap: give which?", *_PEPPER),
    MenuItem("rob", "Sharks: which duo?", *_PEPPER),
    MenuItem("angelfish", "Angelfish: which?", *_PEPPER),
    MenuItem("event", "Keep which event?", *_PEPPER),
]
_IN_A_ROUND = [LAST_GO, *(phase.label for phase in DESCRIBABLE if phase.label != "event")]
_OPPONENTS = [MenuItem(seat, f"Opponent {seat}") for seat in range(1, MAX_PLAYERS)]
_SEATS = [MenuItem(ME, "Me"), *_OPPONENTS]

_OF_THE_ROUND = {
    "points": Field("My points", "number", "question", blank="or tap cards"),
    "pile": Field(
        "The pile", "menu", "question", choices=_named(["left", "right"]), decisions=["search"]
    ),
    "duo": Field(
        "My duo",
        "menu",
        "question",
        blank="Swimmer and shark",
        choices=[MenuItem("swimmers", "Two swimmers")],
        expansion="pepper",
        decisions=["victim"],
    ),
    "victim": Field(
        "Swap with", "seat", "question", choices=_OPPONENTS, decisions=["swap", "give"]
    ),
    "hand": Field("My hand", "cards", "cards", ask="Tap your hand", none="No cards"),
    "played": Field("My duos", "cards", "cards", ask="Tap what you laid", none="Laid nothing"),
    "drawn": Field(
        "Just drawn",
        "cards",
        "cards",
        ask="Tap what you drew",
        decisions=["keep", "discard", "peek", LAST_GO],
    ),
    "wanted": Field("I get", "card", "cards", ask="Tap the card that you get", decisions=["give"]),
    **_pile("left"),
    **_pile("right"),
    "opponent_played": Field(
        "duos", "cards", "cards", "laid", ask="Tap what they laid", none="Laid nothing"
    ),
    "opponent_known": Field(
        "hand", "cards", "cards", "known", ask="Tap what they hold", none="None known"
    ),
    "caller": Field(
        "LAST CHANCE by",
        "seat",
        "question",
        blank="nobody",
        choices=_OPPONENTS,
        decisions=[name for name in _IN_A_ROUND if name != "call"],
    ),
    "opponent_points": Field("points", "number", "question", "shown", after="caller"),
    "opponent_hand_size": Field("cards in hand", "number", "table", "cards"),
    "deck": Field("Cards in the deck", "number", "table"),
    "opponent_cards": Field("cards, held and laid", "number", "more", "all"),
    "colour_bonus": Field("My colour bonus", "number", "more"),
    "left_size": Field("Cards in the left pile", "number", "more"),
    "right_size": Field("Cards in the right pile", "number", "more"),
    "stinger": Field(
        "A jellyfish was laid by", "seat", "more", blank="nobody", choices=_SEATS, expansion="salt"
    ),
}
_POSITION = {
    "decision": Field(
        "My question", "menu", "question", blank="Call, or play on?", choices=_QUESTIONS
    ),
    "score": Field("total", "number", "table", "total"),
    **{key: replace(f, decisions=f.decisions or _IN_A_ROUND) for key, f in _OF_THE_ROUND.items()},
    "event": _event("This round's event", blank="unknown"),
    "held_event": _event("The event that I hold", "held"),
    "new_event": replace(_event("My new event"), decisions=["event"]),
    "opponent_event": _event("event held", "holds"),
    "starter": Field("The round was begun by", "seat", "more", choices=_SEATS),
}
RULES = {
    "target": Field("The total that wins", "number", "rules", blank="as usual"),
    "call_points": Field("Points to call", "number", "rules", blank=str(STANDARD_CALL_POINTS)),
    "edition": Field(
        "If the deck runs out in a bet",
        "menu",
        "rules",
        blank="nobody scores",
        choices=[MenuItem("bga", "it is scored (BGA)")],
    ),
    "white_is_colour": Field(
        "White", "menu", "rules", blank="is a colour", choices=[MenuItem(False, "is not a colour")]
    ),
    "tie_break": Field(
        "Tied totals go to",
        "menu",
        "rules",
        blank="last round's best",
        choices=[MenuItem("last-player", "who went last")],
    ),
}


def fields(strategies: Sequence[str]) -> list[dict[str, Any]]:
    """`strategies` are those that may be assumed."""
    styles = [*STYLES, "expert", "master"]
    others = (name for name in strategies if name not in styles)
    menu = [*_named(styles), *_named(others, "Simple strategies")]
    mine = [choice for choice in menu if choice.value != DEFAULT_STRATEGY]
    players = {
        "opponent": Field("style", "menu", "table", blank=DEFAULT_OPPONENT, choices=menu),
        "me": Field("I play on like", "menu", "more", blank=DEFAULT_STRATEGY, choices=mine),
    }
    return [
        asdict(field) | {"key": key, "param": field.param or key, "each": each(key)}
        for key, field in (_POSITION | players | RULES).items()
    ]


def each(key: str) -> str | None:
    """Whom a key has a value for, if it has several."""
    return "player" if key == "score" else "opponent" if key.startswith("opponent") else None
