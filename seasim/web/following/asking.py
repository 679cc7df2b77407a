"""Questions, and going through them with the answers given so far."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from reports.moves import DUO_WORDS
from seasim.records.notation import MISSED, NAME_OF, kind_of
from seasim.records.options import card_words, option_key, question
from seasim.web.following.entries import ME, possessive
from seasim.web.following.moment import Moment
from seasim.web.table import options_seen
from simulator.cards import CARD_NAMED, CARD_NUMBERS, KIND_OF, NAMES
from simulator.events import Event
from simulator.kinds import Kind
from simulator.moves import PLAY_KINDS, Phase, Play
from simulator.native import members
from simulator.state import Game

Option = dict[str, Any]  # as `options_seen` gives them
_MOST_BUTTONS = 4
_RODEO = (Play.SWIMMERS, Play.SHARKS)


def option(key: object, label: str, *cards: int) -> Option:
    return {"key": str(key), "label": label, "cards": [shown_as(card) for card in cards]}


def card_option(key: object, card: int) -> Option:
    return option(key, "", card) | {"description": card_words(card)}


def shown_as(code: int) -> str:
    return "?" if code == MISSED else NAME_OF[code]


DID_NOT_SEE = option(NAME_OF[MISSED], "I didn't see it")


@dataclass(frozen=True)
class Prompt:
    """Its answer is the key of one of the `options` or `others`, or the name of one of `cards`."""

    id: str
    text: str
    game: Game  # to show beside it
    options: Sequence[Option] = ()
    cards: Sequence[int] = ()  # to tap on the whole deck
    others: Sequence[Option] = ()  # ways out of it
    sides: Sequence[str] = ()  # for the discard that comes next, so that one tap can give both
    picked: Sequence[int] = ()  # so far, of several
    sort: Literal["fact", "number", "choice"] = "fact"  # a choice is the user's own, with advice

    @property
    def keys(self) -> list[str]:
        buttons = [option["key"] for option in (*self.options, *self.others)]
        return buttons + [NAMES[card] for card in self.cards]


class Unanswered(Exception):
    def __init__(self, question: Prompt) -> None:
        self.question = question


class Interview:
    """The questions for one entry. It raises `Unanswered` at the first that `given` leaves open."""

    def __init__(self, moment: Moment, given: Mapping[str, str]) -> None:
        self.moment, self.names, self.sight, self.given = moment, moment.names, moment.sight, given
        self.game = Game.from_buffer_copy(moment.game)
        self.seat = self.game.match.turn
        self.name = self.names[self.seat]
        self.answers: dict[str, str] = {}

    def ask(self, topic: str, text: str, always: bool = False, **parts: Any) -> str:
        """A question with only one answer is not put, unless it is `always`."""
        asked = Prompt(f"{self.seat} {topic}", text, self.game, **parts)
        if len(asked.options) == 1 and not always:
            return asked.keys[0]
        if self.given.get(asked.id) not in asked.keys:
            raise Unanswered(asked)
        self.answers[asked.id] = self.given[asked.id]
        return self.answers[asked.id]

    def pick(self, topic: str, text: str, labels: Mapping[Any, str], always: bool = False) -> str:
        return self.ask(topic, text, always, options=[option(*pair) for pair in labels.items()])

    def player(self, topic: str, text: str) -> int:
        return int(self.pick(topic, text, dict(enumerate(self.names))))

    def number(self, topic: str, text: str, most: int) -> int:
        return int(self.ask(topic, text, options=numbers(most), sort="number"))

    def choice(self, theirs: str = "", sides: Sequence[str] = ()) -> int:
        """One of the engine's options. Ask `theirs` only where an opponent's are public."""
        game, mine = self.game, self.seat == ME
        key = self.ask(
            Phase(game.match.phase).label,
            question(game) if mine else theirs,
            options=self.options(),
            sides=sides,
            sort="choice" if mine else "fact",
        )
        return next(o for o in members(game.match.legal) if option_key(game, o) == key)

    def options(self) -> list[Option]:
        """The engine's, without any card that the user has not seen."""
        found = options_seen(self.game, self.names)
        for one in found:
            place, _, meld = one["key"].partition("-")
            if place in ("left", "right") and self.sight.top_is_unseen(place == "right"):
                one["description"] = one["label"]
            elif place == "duo":
                cards = self.sight.laid[int(meld)]
                one["cards"] = list(map(shown_as, cards))
                one["description"] = f"the {card_words(*cards)} {one['label']}"
        return found

    def card(self, topic: str, text: str, among: Iterable[int], picked: Sequence[int] = ()) -> int:
        """MISSED if the user did not see it."""
        cards = sorted(set(among))
        few = [card_option(NAMES[card], card) for card in cards]
        answers = {"cards": cards} if len(cards) > _MOST_BUTTONS else {"options": few}
        key = self.ask(topic, text, False, **answers, picked=picked, others=[DID_NOT_SEE])
        return CARD_NAMED.get(key, MISSED)

    def cards(
        self, topic: str, text: str, among: Counter[int], count: int, known: Sequence[int] = ()
    ) -> tuple[int, ...]:
        """`count` of them, after those `known`. Once one is missed, so are the rest."""
        picked = tuple(known)
        for number in range(count):
            to_go = f" ({count - number} to go)" if count > 1 else ""
            card = self.card(f"{topic} {number}", text + to_go, among - Counter(picked), picked)
            if card == MISSED:
                return picked + (MISSED,) * (count - number)
            picked += (card,)
        return picked

    def hand(self, seat: int) -> tuple[int, ...]:
        """One that has been turned face up."""
        sight, whose = self.sight, possessive(seat, self.names)
        known = sorted(sight.hands[seat].elements())
        text = f"Tap the {'other ' * bool(known)}cards in {whose} hand"
        among, count = sight.maybe_in_hand(seat), sight.unknown_cards(seat)
        return self.cards(f"hand {seat}", text, among, count, known)

    def duos_for(self, seat: int) -> list[Play]:
        rodeo = self.game.match.events_of(seat) >> Event.WATER_RODEO & 1
        kinds = {KIND_OF[card] for card in self.game.match.setup.deck.cards}
        plays = (play for play in DUO_WORDS if kinds >= set(PLAY_KINDS[play]))
        return [play for play in plays if rodeo or play not in _RODEO]

    def duo(self, topic: str, name: str, among: Counter[int], plays: Sequence[Play]) -> list[int]:
        """Its two cards, of which at least the kinds are known."""
        cards: list[int] = []
        for number, which in enumerate(("a card", "the other card")):
            kinds = {kind for play in plays for kind in _still_needed(play, cards)}
            fitting = [card for card in among - Counter(cards) if KIND_OF[card] in kinds]
            card = self.card(f"{topic} {number}", f"Tap {which} that {name} laid", fitting, cards)
            if card == MISSED:
                duos = {play.label: DUO_WORDS[play] for play in plays}
                key = self.pick(f"{topic} duo", f"Which duo did {name} lay?", duos)
                play = next(play for play in plays if play.label == key)
                return cards + [CARD_NUMBERS + kind for kind in _still_needed(play, cards)]
            cards.append(card)
            plays = [play for play in plays if KIND_OF[card] in PLAY_KINDS[play]]
        return cards

    def one_of_kind(self, topic: str, name: str, among: Iterable[int], kind: Kind) -> int:
        fitting = [card for card in among if KIND_OF[card] == kind]
        card = self.card(topic, f"Tap the {kind.label} that {name} laid", fitting)
        return CARD_NUMBERS + kind if card == MISSED else card


def numbers(most: int) -> list[Option]:
    return [option(number, str(number)) for number in range(most + 1)]


def _still_needed(play: Play, cards: Sequence[int]) -> list[int]:
    return list((Counter(PLAY_KINDS[play]) - Counter(map(kind_of, cards))).elements())
