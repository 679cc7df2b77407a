"""Questions, and going through them with the answers given so far."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from seasim.records.options import card_words, option_key, question
from seasim.web.following.entries import ME
from seasim.web.following.moment import Moment, maybe_in_hand, unknown_cards
from seasim.web.table import known_hand, options_seen
from simulator.cards import CARD_NAMED, NAMES
from simulator.moves import Phase
from simulator.native import members
from simulator.state import Game

Option = dict[str, Any]  # as `options_seen` gives them
_MOST_BUTTONS = 4


@dataclass(frozen=True)
class Question:
    """Its answer is the key of one of the `options`, or the name of one of the `cards`."""

    id: str
    text: str
    game: Game  # to show beside it
    options: Sequence[Option] = ()
    cards: Sequence[int] = ()  # to tap on the whole deck
    picked: Sequence[int] = ()  # so far, of several
    sort: Literal["fact", "number", "choice"] = "fact"  # a choice is the user's own, with advice

    @property
    def keys(self) -> list[str]:
        return [option["key"] for option in self.options] + [NAMES[card] for card in self.cards]


class Unanswered(Exception):
    def __init__(self, question: Question, answers: dict[str, str]) -> None:
        self.question, self.answers = question, answers


def option(key: object, label: str, *cards: int) -> Option:
    return {"key": str(key), "label": label, "cards": [NAMES[card] for card in cards]}


def card_option(key: object, card: int) -> Option:
    return option(key, "", card) | {"description": card_words(card)}


class Interview:
    """The questions for one entry. It raises `Unanswered` at the first that `given` leaves open."""

    def __init__(self, moment: Moment, given: Mapping[str, str]) -> None:
        self.moment, self.names, self._given = moment, moment.names, given
        self.game = Game.from_buffer_copy(moment.game)
        self.seat = self.game.match.turn
        self.name = self.names[self.seat]
        self.answers: dict[str, str] = {}

    def ask(self, topic: str, text: str, always: bool = False, **parts: Any) -> str:
        """A question with only one answer is not put, unless it is `always`."""
        asked = Question(f"{self.seat} {topic}", text, self.game, **parts)
        if len(asked.keys) == 1 and not always:
            return asked.keys[0]
        if self._given.get(asked.id) not in asked.keys:
            raise Unanswered(asked, self.answers)
        self.answers[asked.id] = self._given[asked.id]
        return self.answers[asked.id]

    def pick(self, topic: str, text: str, labels: Mapping[Any, str], always: bool = False) -> str:
        return self.ask(topic, text, always, options=[option(*pair) for pair in labels.items()])

    def choice(self, theirs: str = "") -> int:
        """One of the engine's options. Ask `theirs` only where an opponent's are public."""
        game, mine = self.game, self.seat == ME
        key = self.ask(
            Phase(game.match.phase).label,
            question(game) if mine else theirs,
            options=options_seen(game, self.names),
            sort="choice" if mine else "fact",
        )
        return next(o for o in members(game.match.legal) if option_key(game, o) == key)

    def card(self, topic: str, text: str, among: Iterable[int], picked: Sequence[int] = ()) -> int:
        cards = sorted(set(among))
        if not cards:
            raise Unanswered(Question(f"{self.seat} {topic}", text, self.game), self.answers)
        if len(cards) > _MOST_BUTTONS:
            return CARD_NAMED[self.ask(topic, text, cards=cards, picked=picked)]
        buttons = [card_option(NAMES[card], card) for card in cards]
        return CARD_NAMED[self.ask(topic, text, options=buttons, picked=picked)]

    def cards(
        self, topic: str, text: str, among: Counter[int], count: int, known: Sequence[int] = ()
    ) -> tuple[int, ...]:
        """`count` of them, after those `known`."""
        picked = tuple(known)
        for number in range(count):
            to_go = f" ({count - number} to go)" if count > 1 else ""
            picked += (
                self.card(f"{topic} {number}", text + to_go, among - Counter(picked), picked),
            )
        return picked

    def hand(self, seat: int) -> tuple[int, ...]:
        """An opponent's, which has been turned face up."""
        game, known = self.game, known_hand(self.game, seat, ME)
        text = f"Tap the {'other ' * bool(known)}cards in {self.names[seat]}'s hand"
        among = maybe_in_hand(game, seat)
        return self.cards(f"hand {seat}", text, among, unknown_cards(game, seat), known)
