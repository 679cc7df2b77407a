"""A judged decision in words: its habit, its reasons and the table, as far as the record says."""

from collections.abc import Sequence
from typing import Any

from reports.results.review import Player, Position
from seasim.advice.explaining import reasons
from seasim.advice.explaining.question import Question
from seasim.advice.reviewing.judge import Judged
from seasim.records.alternatives import agreed
from seasim.records.options import DUO_WORDS, card_words
from simulator.cards import KIND_OF, NO_CARD, unpack
from simulator.events import Event
from simulator.kinds import Kind
from simulator.moves import Call, Phase, Place, Play
from simulator.native import members
from simulator.state import Game

_CLASSES = {
    "a duo card": "CRAB BOAT FISH SWIMMER SHARK JELLYFISH LOBSTER STARFISH",
    "a collector card": "SHELL OCTOPUS PENGUIN SAILOR SEAHORSE",
    "a multiplier": "LIGHTHOUSE SHOAL COLONY CAPTAIN BASKET",
    "a mermaid": "MERMAID",
}
_CLASS_OF = {int(Kind[kind]): words for words, kinds in _CLASSES.items() for kind in kinds.split()}
_CALLS = {
    Call.CONTINUE: ("play on", "playing on"),
    Call.STOP: ("STOP", "STOP"),
    Call.LAST_CHANCE: ("call LAST CHANCE", "LAST CHANCE"),
}
_PICKS = {Phase.KEEP: "you keep", Phase.SEARCH: "your crabs take", Phase.PEEK: "your lobster keeps"}
_OTHERS = {
    Phase.PILE: "your crabs search the worse pile",
    Phase.VICTIM: "you choose the wrong opponent",
    Phase.SWAP: "you ask for the wrong card in a swap",
    Phase.GIVE: "you give the wrong card in a swap",
    Phase.ROB: "your sharks take the wrong duo",
    Phase.EVENT: "you keep the worse event",
}


def habit(judged: Judged) -> str | None:
    """The sort of choice that it was, so that like ones can be counted together."""
    sorts = {_habit(game, its[judged.played], its[judged.rival]) for game, its, _ in judged.views}
    return sorts.pop() if len(sorts) == 1 else None


def _habit(game: Game, played: int, better: int) -> str:
    phase = Phase(game.match.phase)
    if phase == Phase.CALL:
        return f"you {_CALLS[Call(played)][0]} when {_CALLS[Call(better)][1]} is better"
    if phase == Phase.LAY:
        return _of_laying(played, better)
    if phase in _OTHERS:
        return _OTHERS[phase]
    if phase in _PICKS:
        return f"{_PICKS[phase]} {_instead(played, better)}"
    top, other = (NO_CARD if p == Place.DECK else game.table.piles[p].top for p in (played, better))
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


def why(judged: Judged, names: Sequence[str]) -> list[str]:
    question = Question.of_views(judged.views, names)
    return reasons.why(question, judged.ranking, judged.rival, judged.played)


def position(judged: Judged, names: Sequence[str]) -> Position:
    return Position.from_json(agreed([_position(view.game, names) for view in judged.views]))


def _position(game: Game, names: Sequence[str]) -> dict[str, Any]:
    table, turn, count = game.table, game.match.turn, game.match.setup.players
    tops = [None if pile.top == NO_CARD else card_words(pile.top) for pile in table.piles]
    players = [_player(game, (turn + later) % count, names) for later in range(count)]
    return Position(deck_size=table.deck_size, tops=tops, players=players).to_json()


def _player(game: Game, seat: int, names: Sequence[str]) -> Player:
    match, table, shown = game.match, game.table, game.table.shown[seat]
    holding, face_up = game.seats[seat].holding, seat == match.turn or table.revealed >> seat & 1
    known = holding.hand if face_up else shown.known.bag + game.seats[match.turn].known[seat].bag
    melds = [table.melds[number] for number in range(table.meld_count)]
    laid = [card for m in melds if m.owner == seat for card in (m.first, m.second, m.starfish)]
    return Player(
        name=names[seat],
        total=match.totals[seat],
        points=holding.points if face_up else None,
        hand_size=shown.hand_size,
        hand=[card_words(card) for card in unpack(known)],
        laid=[card_words(card) for card in laid if card != NO_CARD],
        events=[Event(event).label for event in members(match.events_of(seat))],
        betting=table.caller == seat,
    )
