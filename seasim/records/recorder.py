"""Writing a record while a game is played, by strategies at full speed or a step at a time.

`_note_round` makes a word for each move or field of a round, and Python only joins their texts,
which it seldom has to make twice. A move packs its verb, seat, place and cards. A field is
negative: its `_Field`, and then `_VALUE_BITS` for each of its values.
"""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any

from seasim.records.header import Header
from seasim.records.notation import Move, write_move
from simulator.cards import NAMES
from simulator.events import EVENTS, Event
from simulator.moves import Ending, Phase
from simulator.native import (
    Code,
    Row,
    Struct,
    entry,
    kernel,
    lowest_bit,
    members,
    struct,
    until_switched,
)
from simulator.observations import MAX_MOVES, Log, Observation, Verb, logged_step
from simulator.play import Lineup, is_between_rounds, logged_round
from simulator.rules import Rules
from simulator.state import Game

_VALUE_BITS = 12
_NUMBERS = range(1 << _VALUE_BITS)
_EVENTS = [*(event.label for event in Event), None]


class _Field(Code):
    ROUND = 1
    EVENT = 2
    HELD = 3
    PILES = 4
    ENDING = 5
    CARD_POINTS = 6
    TOTALS = 7
    ROUND_END = 8
    WINNERS = 9
    UNFINISHED = 10


# Each field's text, and what its values stand for.
_FORMS: dict[int, tuple[str, Sequence[object] | Mapping[int, object]]] = {
    _Field.ROUND: ("{", ()),
    _Field.EVENT: ('"event":%s,', _EVENTS),
    _Field.HELD: ('"held":[%s],', _EVENTS),
    _Field.PILES: ('"piles":[%s],"moves":[', NAMES),
    _Field.ENDING: ('],"ending":%s', [ending.label for ending in Ending]),
    _Field.CARD_POINTS: (',"card_points":[%s]', _NUMBERS),
    _Field.TOTALS: (',"totals":[%s]', _NUMBERS),
    _Field.ROUND_END: ("},", ()),
    _Field.WINNERS: ('],"winners":[%s]', _NUMBERS),
    _Field.UNFINISHED: ("]},", ()),
}
_ROOM_FOR_A_ROUND = MAX_MOVES + len(_Field)
_WORDS = 4 * _ROOM_FOR_A_ROUND


@struct
class Transcript(Struct):
    """Scratch space, for one thread."""

    log: Log
    count: int
    words: Annotated[Row[int], _WORDS]

    def append(self, word: int) -> None:
        self.words[self.count] = word
        self.count += 1

    def begin(self, field: int) -> None:
        self.append(-field)

    def add(self, value: int) -> None:
        """Give the latest field another value."""
        self.words[self.count - 1] = (self.words[self.count - 1] << _VALUE_BITS) - value


class Recorder:
    """Follows a match that is played through `step`.

    Attributes:
        moves: all so far, with every card.
        ended: the state at the end of each round.
    """

    def __init__(self, game: Game, rules: Rules) -> None:
        self.game, self.moves, self.ended = game, list[Observation](), list[Game]()
        self._header = Header(rules, game.match.setup.players, game.match.starter)
        self._transcript, self._rounds = Transcript(), ""

    def step(self, action: int) -> bool:
        """The engine's `step`, for every action, the phases with no choice included."""
        game, log = self.game, self._transcript.log
        known = 0 if game.match.phase == Phase.DEAL else log.count
        if not logged_step(game, log, action):
            return False
        self.moves += (
            Observation.from_buffer_copy(log.moves[at]) for at in range(known, log.count)
        )
        if is_between_rounds(game):
            self.ended.append(Game.from_buffer_copy(game))
            self._rounds += self._latest_round()
        return True

    def record(self) -> dict[str, Any]:
        """The match so far, up to its last whole move."""
        played = _closed(self._rounds + self._latest_round(), self.game)
        return self._header.to_dict() | dict(json.loads(f"{{{played}}}"))

    def _latest_round(self) -> str:
        self._transcript.count = 0
        _note_round(self._transcript, self.game)
        return _joined(self._transcript)


def rounds_and_winners(game: Game, lineup: Lineup, transcript: Transcript) -> str:
    """Play a match that has just been started, and return the last keys of its record, in JSON.

    The match is unfinished if a strategy faults or the line-up is cancelled.
    """
    text = ""
    while game.match.phase < Phase.MATCH_OVER and not lineup.cancelled:
        _transcribe(game, lineup, transcript)
        text += _joined(transcript)
    return _closed(text, game)


def _joined(transcript: Transcript) -> str:
    words: Any = transcript.words
    return "".join(map(_text, words[: transcript.count]))


def _closed(rounds: str, game: Game) -> str:
    end = "" if game.match.phase == Phase.MATCH_OVER else "]"
    return f'"rounds":[{rounds}{end}'.replace(",]", "]")  # each move and round ends in a comma


@until_switched
@lru_cache(maxsize=1 << 16)
def _text(word: int) -> str:
    if word >= 0:
        cards = tuple((word >> at & 63) - 1 for at in range(8, word.bit_length(), 6))
        return f'"{write_move(Move(word >> 4 & 3, Verb(word & 15), word >> 6 & 3, cards))}",'
    field, values = -word, list[int]()
    while field >> _VALUE_BITS:
        field, value = divmod(field, 1 << _VALUE_BITS)
        values.insert(0, value)
    form, meanings = _FORMS[field]
    listed = json.dumps([meanings[value] for value in values], separators=(",", ":"))
    return form.replace("%s", listed[1:-1])


@kernel
def _note_round(transcript: Transcript, game: Game) -> None:
    """The round in the log, if there is one. A round that is over leaves the log."""
    match, log, players = game.match, transcript.log, game.match.setup.players
    if not log.count:
        return
    transcript.begin(_Field.ROUND)
    if match.setup.pepper:
        transcript.begin(_Field.EVENT)
        transcript.add(match.event)
        transcript.begin(_Field.HELD)
        for seat in range(players):
            transcript.add(min(lowest_bit(match.held[seat]), EVENTS))
    for number in range(log.count):
        move = log.moves[number]
        if move.verb == Verb.DEAL:
            transcript.begin(_Field.PILES)
            for side in range(2):
                transcript.add(move.card(side))
        elif move.verb <= Verb.LAST_CHANCE:
            word = move.verb | move.seat << 4 | move.place << 6
            for at in range(move.count):
                word |= move.card(at) + 1 << 8 + 6 * at
            transcript.append(word)
    if not is_between_rounds(game):
        transcript.begin(_Field.UNFINISHED)
        return
    log.count = 0
    transcript.begin(_Field.ENDING)
    transcript.add(game.table.ending)
    if game.table.ending != Ending.MERMAIDS:
        transcript.begin(_Field.CARD_POINTS)
        for seat in range(players):
            transcript.add(game.seats[seat].holding.points)
        transcript.begin(_Field.TOTALS)
        for seat in range(players):
            transcript.add(match.totals[seat])
    transcript.begin(_Field.ROUND_END)
    if match.phase == Phase.MATCH_OVER:
        transcript.begin(_Field.WINNERS)
        for seat in members(match.winners):
            transcript.add(seat)


@entry
def _transcribe(game: Game, lineup: Lineup, transcript: Transcript) -> int:
    """Play as many of the match's rounds as fit, and return how many words they made."""
    transcript.count = 0
    while game.match.phase < Phase.MATCH_OVER and transcript.count + _ROOM_FOR_A_ROUND <= _WORDS:
        logged_round(game, lineup, transcript.log)
        _note_round(transcript, game)
        if lineup.cancelled:
            break
    return transcript.count
