"""Driving the engine through a record, checking every move and every stated result."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from seasim.reading.card_text import parse_event
from seasim.records.director import Director
from seasim.records.header import (
    MAX_ROUNDS,
    RecordError,
    read_header,
    required,
    required_list,
)
from seasim.records.notation import Move, read_card, read_move
from seasim.records.recorder import held_events, round_results, winners_of
from simulator.engine import new_game
from simulator.errors import SeasimError, quoted
from simulator.events import NO_EVENT, Event
from simulator.moves import DECISIONS, PROCEED, Phase, dictated, option_of
from simulator.native import members, popcount
from simulator.rounds import dictate_start, start_match
from simulator.rules import Rules
from simulator.state import Game


@dataclass(frozen=True)
class Replayed:
    """A record that has been checked.

    Attributes:
        rounds, moves: how many the record has.
        totals: each seat's score after the last finished round.
        winners: the winning seats; empty if the match was given up, None if it is unfinished.
    """

    rules: Rules
    players: int
    rounds: int
    moves: int
    totals: list[int]
    winners: list[int] | None

    @property
    def finished(self) -> bool:
        return bool(self.winners)


class Decision(NamedTuple):
    """A choice between several options, by `game.match.turn`, in `game.match.phase`."""

    game: Game  # a copy, just before the choice
    action: int | None  # for `step`; None for the choice that an unfinished record stops at
    round: int  # from 1
    move: int  # from 1 in each round; 0 for the event kept before the round's first move

    @property
    def option(self) -> int | None:
        """The bit of `game.match.legal` that was chosen. A play's `action` also names its cards."""
        return None if self.action is None else option_of(self.action)


class Replay:
    """One pass through a record. Subclasses look on through the `on_` methods."""

    def __init__(self, record: Any, match: int | None = None) -> None:
        self.record, self.number = record, match
        self.round = self.move = self.moves = 0
        try:
            self.header = read_header(record)
        except SeasimError as error:
            raise RecordError(str(error), match) from None
        self.game = new_game(self.header.rules, self.header.players)
        self.director = Director(self.game)

    def on_deal(self) -> None:
        """The piles have been turned up."""

    def play(self, move: Move) -> None:
        self.director.play(move)

    def on_round_end(self) -> None:
        """A round is over, and its results are right."""

    def run(self) -> Replayed:
        try:
            rounds = required_list(self.record, "rounds")
            if not 1 <= len(rounds) <= MAX_ROUNDS:
                raise SeasimError(f"'rounds' must list from 1 to {MAX_ROUNDS:,} rounds")
            setup = self.game.match.setup
            setup.max_rounds = max(setup.max_rounds, len(rounds))  # people need not give up
            for self.round, entry in enumerate(rounds, 1):
                self._play_round(entry, self.round == len(rounds) and "winners" not in self.record)
            self._check_winners(rounds[-1])
        except SeasimError as error:
            raise RecordError(
                str(error), self.number, self.round or None, self.move or None
            ) from None
        rules, players, _ = self.header
        totals = list(self.game.match.totals)[:players]
        return Replayed(rules, players, self.round, self.moves, totals, winners_of(self.game))

    def _play_round(self, entry: object, may_be_unfinished: bool) -> None:
        if not isinstance(entry, Mapping):
            raise SeasimError(f"a round is an object with 'piles' and 'moves', not {quoted(entry)}")
        self._deal(entry)
        self.on_deal()
        for self.move, text in enumerate(required_list(entry, "moves"), 1):
            try:
                self.play(read_move(text))
            except SeasimError as error:
                raise SeasimError(f"{quoted(text)}: {error}") from None
        self.moves, self.move = self.moves + self.move, 0
        self._check_results(entry, may_be_unfinished)

    def _deal(self, entry: Mapping[str, Any]) -> None:
        match, pepper = self.game.match, self.header.rules.pepper
        if match.phase == Phase.MATCH_OVER:
            raise SeasimError("the match is already over")
        if not pepper and entry.get("event") is not None:
            raise SeasimError("the round has an 'event', but 'expansions' lacks 'pepper'")
        event = parse_event(required(entry, "event")) if pepper else NO_EVENT
        if self.round == 1:
            self._start(event)
        else:
            self._turn_up(event)
        if pepper:
            self._check_held(required_list(entry, "held", self.header.players))
        self.director.deal(map(read_card, required_list(entry, "piles", 2)))

    def _start(self, event: int) -> None:
        start_match(self.game, 0, 0)
        dictate_start(self.game, self.header.first, event)

    def _turn_up(self, event: int) -> None:
        if not self.director.act(PROCEED if event == NO_EVENT else dictated(event)):
            raise SeasimError(f"the event {Event(event).label} is not in the event deck")

    def _check_held(self, names: list[Any]) -> None:
        match = self.game.match
        stated = [None if name is None else parse_event(name) for name in names]
        if match.phase == Phase.EVENT:
            kept = stated[match.turn]
            if kept is None or not self.director.act(kept):
                events = " or ".join(Event(event).label for event in members(match.legal))
                raise SeasimError(f"'held' is wrong: seat {match.turn} must keep {events}")
        labels = [None if event is None else event.label for event in stated]
        _compare("held", labels, held_events(self.game))

    def _check_results(self, entry: Mapping[str, Any], may_be_unfinished: bool) -> None:
        match = self.game.match
        over = match.phase >= Phase.ROUND_OVER
        results = round_results(self.game) if over else {}
        if not over and (not may_be_unfinished or entry.get("ending") is not None):
            raise SeasimError(f"the moves stop before the round is over, in seat {match.turn}'s go")
        complete = not may_be_unfinished or entry.get("ending") is not None
        for key in ("ending", "card_points", "totals"):
            if entry.get(key) is not None or (complete and key in results):
                if key not in results:
                    raise SeasimError(f"'{key}' is stated, but the round was not scored")
                _compare(key, required(entry, key), results[key])
        if over:
            self.on_round_end()

    def _check_winners(self, last_round: Mapping[str, Any]) -> None:
        winners = winners_of(self.game)
        if "winners" in self.record:
            stated = required_list(self.record, "winners")
            if winners is None:
                raise SeasimError("'winners' is stated, but nobody has reached the target")
            in_order = sorted(stated) if all(type(seat) is int for seat in stated) else stated
            _compare("winners", in_order, winners)
        elif winners and last_round.get("ending") is not None:
            raise SeasimError(
                f"'winners' is missing, but the match is over: it should be {winners}"
            )


def _compare(key: str, stated: object, actual: object) -> None:
    stated = list(stated) if isinstance(stated, tuple) else stated
    if stated != actual or (isinstance(stated, list) and bool in map(type, stated)):
        raise SeasimError(f"'{key}' is {quoted(stated)}, but the rules give {actual!r}")


def replay(record: Mapping[str, Any], match: int | None = None) -> Replayed:
    """Check one record, move by move. A fault raises `RecordError`.

    Args:
        record: a match in the record format, as a dict. It may be unfinished.
        match: its number, for errors to name.
    """
    return Replay(record, match).run()


def decisions(record: Mapping[str, Any], match: int | None = None) -> list[Decision]:
    """Every choice in a record, in order, once the whole record has been checked.

    If it stops at a choice, that comes last, with no action. Moves that were forced are left out.
    """
    run, found = Replay(record, match), []

    def note(action: int | None) -> None:
        if run.game.match.phase < DECISIONS and popcount(run.game.match.legal) > 1:
            found.append(Decision(Game.from_buffer_copy(run.game), action, run.round, run.move))

    run.director.watch = note
    run.run()
    run.move = len(record["rounds"][-1]["moves"]) + 1
    note(None)
    return found
