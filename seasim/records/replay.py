"""Driving the engine through a record, checking every move and every stated result."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from seasim.reading.card_text import parse_event
from seasim.records.director import Director
from seasim.records.gaps import is_skipped, skip_to_end, take_up
from seasim.records.header import (
    MAX_ROUNDS,
    ONE_SEAT_FORMAT,
    RecordError,
    names_of,
    read_header,
    required,
    required_list,
)
from seasim.records.notation import NAME_OF, Move, Sourced, SourcedRound, is_exact, read_move
from seasim.records.open_round import OpenRound
from seasim.records.options import seat_name
from seasim.records.results import held_events, round_results, winners_of
from seasim.records.written import WrittenRound, ending_of, read_deal, read_round
from simulator.cards import NAMES, NO_CARD
from simulator.chance import derive
from simulator.engine import new_game
from simulator.errors import SeasimError, Unavailable, as_whole, listed, quoted, whole_number
from simulator.events import NO_EVENT, Event
from simulator.moves import DECISIONS, PROCEED, Ending, Phase, dictated, option_of
from simulator.native import members, popcount, with_own_cards
from simulator.rounds import dictate_start, start_match
from simulator.rules import Rules
from simulator.state import Game
from strategies.unknown.conduct import Seen, notice


@dataclass(frozen=True)
class Replayed:
    """A record that has been checked.

    Attributes:
        rounds, moves: how many the record has.
        totals: each seat's score after the last finished round.
        winners: the winning seats; empty if the match was given up, None if it is unfinished.
        viewer: the seat whose knowledge a one-seat record holds.
        conceded: the seat that conceded the match, if any did.
    """

    rules: Rules
    players: int
    rounds: int
    moves: int
    totals: list[int]
    winners: list[int] | None
    viewer: int | None = None
    conceded: int | None = None

    @property
    def finished(self) -> bool:
        return bool(self.winners)


class Decision(NamedTuple):
    """A choice between several options, by `game.match.turn`, in `game.match.phase`."""

    game: Game  # a copy, just before the choice
    action: int | None  # for `step`; None for the choice that an unfinished record stops at
    round: int  # from 1
    move: int  # from 1 in each round; 0 for the event kept before the round's first move
    open: OpenRound | None = None  # if some of `game`'s cards are invented: see alternatives.py
    seen: Seen | None = None  # how everyone has played until then

    @property
    def option(self) -> int | None:
        """The bit of `game.match.legal` that was chosen. A play's `action` also names its cards."""
        return None if self.action is None else option_of(self.action)


class Replay:
    """One pass through a record. Subclasses look on through the `on_` methods.

    Where a record leaves cards open, the game is played with invented ones that fit it, which
    depend on `seed`.

    Attributes:
        open: the latest round, if its record leaves cards open.
        awaits_totals: the record stops at a round's end, and does not settle its scores.
        skipped: the latest round has only its scores, after any first moves.
    """

    def __init__(self, record: Any, match: int | None = None, seed: int = 0) -> None:
        self.record, self.number, self.seed = record, match, seed
        self.open: OpenRound | None = None
        self.awaits_totals = self.skipped = False
        self.endings: list[str] = []
        self.round = self.move = self.moves = 0
        self._reading = ""  # the key of the round that is being played
        try:
            self.header = read_header(record)
        except SeasimError as error:
            raise RecordError(str(error), match) from None
        self._cards = self.header.rules.cards
        self.game = new_game(self.header.rules, self.header.players)
        self.director, named = Director(self.game), names_of(record, self.header.players)
        self.names = tuple(seat_name(seat, named) for seat in range(self.header.players))
        self.director.faults.names = self.names

    def on_deal(self) -> None:
        """The piles have been turned up."""

    def play(self, move: Move) -> None:
        self.director.play(move)

    def on_round_end(self) -> None:
        """A round is over, and its results are right."""

    def on_skip(self) -> None:
        """Instead of that, the rest of a round has been skipped."""

    @with_own_cards
    def run(self) -> Replayed:
        try:
            rounds = required_list(self.record, "rounds")
            if not 1 <= len(rounds) <= MAX_ROUNDS:
                raise SeasimError(f"'rounds' must list from 1 to {MAX_ROUNDS:,} rounds")
            setup = self.game.match.setup
            setup.max_rounds = max(setup.max_rounds, len(rounds))  # people need not give up
            for self.round, entry in enumerate(rounds, 1):
                self._play_round(entry, self.round == len(rounds))
            winners = self._check_winners(rounds[-1])
        except Unavailable:
            raise
        except SeasimError as error:
            reason = self._with_source(str(error))
            raise RecordError(reason, self.number, self.round or None, self.move or None) from None
        rules, players, _, _, viewer, conceded = self.header
        return Replayed(
            rules, players, self.round, self.moves, self._totals(), winners, viewer, conceded
        )

    def _totals(self) -> list[int]:
        totals, scored = self.game.match.totals, self.game.table.scored
        return [totals[s] - scored[s] * self.awaits_totals for s in range(self.header.players)]

    def _with_source(self, text: str) -> str:
        """With the line of notes for the key that the text starts with, or that is being read."""
        entry = self.record["rounds"][self.round - 1] if self.round else None
        if self.move or not isinstance(entry, SourcedRound):
            return text
        key = re.match(r"'(\w+)'", text)
        source = entry.sources.get(key[1] if key else self._reading)
        return f"{source}: {text}" if source else text

    def _play_round(self, entry: object, last: bool) -> None:
        if not isinstance(entry, Mapping):
            raise SeasimError(f"a round is an object with 'piles' and 'moves', not {quoted(entry)}")
        written, self.open = None, None
        self._reading = "piles" if self.game.match.phase == Phase.MATCH_OVER else "event"
        self._begin(entry)
        self._reading = "piles"
        played_out = not last or ("winners" in self.record and self.header.conceded is None)
        played_out &= not self.skipped
        if self.header.format == ONE_SEAT_FORMAT:
            winners = self.record["winners"] if last and played_out else None
            written = read_round(entry, self.header, winners)
            if written.needs_search:
                self.open = OpenRound(self.game, written, derive(self.seed, self.round), self.names)
        self.director.deal(self._whole(read_deal(entry)).cards)
        self.on_deal()
        self._reading = "totals" if "totals" in entry else "card_points"
        for self.move, text in enumerate(required_list(entry, "moves"), 1):
            try:
                self.play(self._whole(read_move(text)))
            except SeasimError as error:
                source = text.source if isinstance(text, Sourced) else quoted(text)
                raise SeasimError(f"{source}: {error}") from None
        self.moves, self.move = self.moves + self.move, 0
        if self.skipped:
            skip_to_end(self.game, entry)
            self.open = None
            self.on_skip()
            return
        if written:
            self._check_stated(entry, written, played_out)
        else:
            self._check_results(entry, not played_out)
        if self.game.match.phase >= Phase.ROUND_OVER:
            self.endings.append(Ending(self.game.table.ending).label)
            self.on_round_end()

    def _whole(self, move: Move) -> Move:
        self.director.faults.written = self.open.as_written(self.move) if self.open else {}
        if self.open and (self.header.viewer is not None or NO_CARD not in move.cards):
            return self.open.whole(self.move, self.game)
        if is_exact(move):
            return move
        fix = """say whose record it is, with "format": 2 and "viewer": SEAT, or in notes 'Me:'"""
        if NO_CARD in move.cards:
            raise SeasimError(f"only a one-seat record may have '?': {fix}")
        lack = next((NAME_OF[code] for code in move.cards if code not in NAMES), None)
        need = f"'{lack}' needs its colour, as in 'crab:yellow'" if lack else "leave out 'showing'"
        raise SeasimError(f'{need}, or give the record "format": 2')

    def _begin(self, entry: Mapping[str, Any]) -> None:
        """Go on to the deal."""
        match, pepper = self.game.match, self.header.rules.pepper
        if match.phase == Phase.MATCH_OVER:
            raise SeasimError("the match is already over")
        if not pepper and entry.get("event") is not None:
            raise SeasimError("the round has an 'event', but 'expansions' lacks 'pepper'")
        after_gap = self.skipped
        self.skipped = self.header.format == ONE_SEAT_FORMAT and is_skipped(entry)
        unknown = self.skipped and entry.get("event") is None and not entry.get("moves")
        pepper &= not unknown
        event = parse_event(required(entry, "event")) if pepper else NO_EVENT
        if self.round == 1:
            self._start(event)
        elif after_gap or unknown:
            self._take_up(entry, event)
        else:
            self._turn_up(event)
        if pepper:
            self._check_held(required_list(entry, "held", self.header.players))

    def _start(self, event: int) -> None:
        start_match(self.game, 0, 0)
        dictate_start(self.game, self.header.first, event)

    def _take_up(self, entry: Mapping[str, Any], event: int) -> None:
        players = self.header.players
        first = whole_number("'first'", required(entry, "first"), 0, players - 1)
        names = [None] * players if event == NO_EVENT else required_list(entry, "held", players)
        held = [NO_EVENT if name is None else parse_event(name) for name in names]
        take_up(self.game, first, event, held, self.names)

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
                raise SeasimError(f"'held' is wrong: {self.names[match.turn]} must keep {events}")
        labels = [None if event is None else event.label for event in stated]
        _compare("held", labels, held_events(self.game))

    def _check_results(self, entry: Mapping[str, Any], may_be_unfinished: bool) -> None:
        match = self.game.match
        over = match.phase >= Phase.ROUND_OVER
        results = round_results(self.game) if over else {}
        if not over and (not may_be_unfinished or entry.get("ending") is not None):
            raise self._stops_early()
        complete = not may_be_unfinished or entry.get("ending") is not None
        for key in ("ending", "card_points", "totals"):
            if entry.get(key) is not None or (complete and key in results):
                if key not in results:
                    raise SeasimError(f"'{key}' is stated, but the round was not scored")
                _compare(key, required(entry, key), results[key])

    def _check_stated(self, entry: Mapping[str, Any], written: WrittenRound, ends: bool) -> None:
        """Format 2 may leave out any result, as long as the totals follow from the rest."""
        game, seats = self.game, range(self.header.players)
        over, fault = game.match.phase >= Phase.ROUND_OVER, self.open and self.open.search.fault
        if not over and (ends or written.totals or ending_of(entry) is not None):
            raise SeasimError(fault) if fault and written.mermaids else self._stops_early()
        if over and ending_of(entry) is not None:
            _compare("ending", ending_of(entry), Ending(game.table.ending).label)
        if fault:
            raise SeasimError(fault)
        points = [game.seats[seat].holding.points for seat in seats]
        if any(n not in (None, points[seat]) for seat, n in enumerate(written.card_points)):
            _compare("card_points", written.card_points, points)
        if written.totals:
            _compare("totals", written.totals, self._totals())
        elif self.open and over and game.table.ending in (Ending.STOP, Ending.LAST_CHANCE):
            scores = [game.table.scored[seat] for seat in seats]
            self.awaits_totals = not self.open.search.scores_are_certain(scores)
            if self.awaits_totals and ends:
                raise SeasimError("the cards that it names do not settle the scores; add 'totals'")

    def _check_winners(self, last_round: Mapping[str, Any]) -> list[int] | None:
        winners = None if self.awaits_totals else winners_of(self.game)
        stated = required_list(self.record, "winners") if "winners" in self.record else None
        if stated is not None and None not in (seats := list(map(as_whole, stated))):
            stated = sorted(seat or 0 for seat in seats)
        if self.header.conceded is not None:
            if winners is not None:
                raise SeasimError("'conceded' is stated, but the match was played to its end")
            winners = self._winners_by_concession(stated)
        if stated is not None:
            if winners is None:
                raise SeasimError("'winners' is stated, but nobody has reached the target")
            if isinstance(last_round, SourcedRound) and stated != winners:
                won = listed(self.names[seat] for seat in winners) or "nobody"
                raise SeasimError(f"'winners' is wrong: by the rules {won} won")
            _compare("winners", stated, winners)
        elif winners and last_round.get("ending") is not None and self._needs_winners:
            raise SeasimError(
                f"'winners' is missing, but the match is over: it should be {winners}"
            )
        return winners

    @property
    def _needs_winners(self) -> bool:
        return self.header.format != ONE_SEAT_FORMAT and self.header.conceded is None

    def _winners_by_concession(self, stated: list[Any] | None) -> list[int]:
        """The rules do not say, so any of the others may be named. By default, their leaders."""
        others = dict(enumerate(self._totals()))
        del others[self.header.conceded or 0]
        named = [seat for seat in others if seat in (stated or ())]
        return named or [seat for seat in others if others[seat] == max(others.values())]

    def _stops_early(self) -> SeasimError:
        mover = self.names[self.game.match.turn]
        return SeasimError(f"the moves stop before the round is over, in {mover}'s go")


def _compare(key: str, stated: object, actual: object) -> None:
    if isinstance(stated, list | tuple):
        stated = [each if as_whole(each) is None else as_whole(each) for each in stated]
    if stated != actual or (isinstance(stated, list) and bool in map(type, stated)):
        raise SeasimError(f"'{key}' is {quoted(stated)}, but the rules give {actual!r}")


def replay(record: Mapping[str, Any], match: int | None = None) -> Replayed:
    """Check one record, move by move. A fault raises `RecordError`.

    Args:
        record: a match in the record format, as a dict. It may be unfinished.
        match: its number, for errors to name.
    """
    return Replay(record, match).run()


class _Watching(Replay):
    """It keeps everyone's conduct."""

    def __init__(self, record: Any, match: int | None = None) -> None:
        super().__init__(record, match)
        self.seen = Seen()
        self.director.watch = self.notice

    def notice(self, action: int) -> None:
        notice(self.game, action, self.seen)


def seen_in(record: Mapping[str, Any]) -> Seen:
    """How everyone has played in a record, which may be unfinished."""
    if not record["rounds"]:
        return Seen()
    run = _Watching(record)
    run.run()
    return run.seen


def decisions(record: Mapping[str, Any], match: int | None = None) -> list[Decision]:
    """Every choice in a record, in order, once the whole record has been checked.

    If it stops at a choice, that comes last, with no action. Moves that were forced are left out,
    and a one-seat record gives only its viewer's choices.
    """
    run, found = _Watching(record, match), []

    def note(action: int | None) -> None:
        if is_choice(run.game) and run.header.viewer in (None, run.game.match.turn):
            game, seen = Game.from_buffer_copy(run.game), Seen.from_buffer_copy(run.seen)
            found.append(Decision(game, action, run.round, run.move, run.open, seen))
        if action is not None:
            run.notice(action)

    run.director.watch = note
    run.run()
    run.move = len(record["rounds"][-1]["moves"]) + 1
    if run.header.conceded is None:
        note(None)
    return found


def is_choice(game: Game) -> bool:
    return game.match.phase < DECISIONS and popcount(game.match.legal) > 1
