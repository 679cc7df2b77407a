"""`seasim.Game`: one match, played a decision at a time."""

import ctypes
import operator
from collections.abc import Hashable, Mapping
from typing import Any

from seasim.reading.inputs import MAX_GAMES, check_rules, choose_seed, parse_count
from seasim.records.files import read_record
from seasim.records.options import option_key
from seasim.records.recorder import Recorder
from seasim.records.replay import Replay
from seasim.running.files import path_of
from seasim.stepping.asking import Asked, shared_built_in
from seasim.stepping.history import Follower, History, recorded_history
from seasim.stepping.text import position_text
from seasim.version import __version__
from simulator import state as engine
from simulator.cards import CARD_NUMBERS
from simulator.chance import Stream, derive
from simulator.engine import new_game, step
from simulator.errors import SeasimError, listed, quoted, whole_number
from simulator.events import Event
from simulator.inference.belief import uniform
from simulator.inference.guess import guess
from simulator.moves import PROCEED, Call, Phase, Place, Play
from simulator.native import Code, lowest_bit, with_own_cards
from simulator.native.tables import briefly
from simulator.observed import Observed, observed
from simulator.python_view import options_in
from simulator.rounds import start_match
from simulator.rules import MAX_PLAYERS, Rules, player_count
from simulator.stepping import Snapshot, advance, is_forced, rules_behind, take_snapshot
from simulator.view import View, knowledge_of
from strategies.catalog import Contender, Spec, resolve
from strategies.policies import DECISION_NAMES
from strategies.text_files import FileName

_OVER = int(Phase.MATCH_OVER)
_NAMED_BY: dict[str, type[Code]] = {"lay": Play, "call": Call, "event": Event}
_NAMED_BY |= dict.fromkeys(("take", "discard", "pile", "angelfish"), Place)
_ANY_CARDS = uniform()
_LAYOUT = f"{__version__}/{ctypes.sizeof(engine.Game)}"


class Game:
    """A match that waits at each choice between several options. All else plays itself.

    Args:
        players: 2 to 4. Seat 0 starts.
        rules: by default the base game, by the rulebook.
        seed: decides the cards and the strategies' random choices. If absent, one is chosen.
        game: the number of the match, from 1, that a run with this seed deals the same.
    """

    def __init__(
        self,
        players: int = 2,
        rules: Rules | None = None,
        seed: int | None = None,
        *,
        game: int | str = 1,
    ) -> None:
        players, rules, seed = player_count(players), check_rules(rules), choose_seed(seed)
        number = parse_count(game, "the match number", MAX_GAMES + MAX_PLAYERS) - 1
        state = _started(rules, players, seed, number)
        self._begin(state, rules, seed, History(bytes(state)))
        with rules.in_force():
            advance(state, PROCEED)

    def _begin(self, state: engine.Game, rules: Rules, seed: int | None, history: History) -> None:
        self._state, self._match, self._history = state, state.match, history
        self._rules, self._cards, self._seed, self._views = rules, rules.cards, seed, 0
        self._contenders: dict[Spec, Contender] = {}  # so that a file is read once
        self._asked: dict[tuple[Spec, int], Asked] = {}
        self._recording: tuple[Follower, Recorder] | None = None

    @classmethod
    def _of(cls, state: engine.Game, rules: Rules, seed: int | None, history: History) -> "Game":
        game = cls.__new__(cls)
        game._begin(state, rules, seed, history)
        return game

    @classmethod
    def from_record(
        cls,
        record: Mapping[str, Any] | FileName,
        round: int | None = None,
        move: int | None = None,
        *,
        game: int | str = 1,
        seed: int | None = None,
    ) -> "Game":
        """A recorded match, at its end, or at the first choice from a round and move on.

        Args:
            record: a record, or a file of them.
            round, move: counted from 1, as `seasim replay` shows them.
            game: which match of a file.
            seed: decides the cards from there on, and any that the record leaves out.
        """
        if not isinstance(record, Mapping):
            record = read_record(path_of(record, "record"), parse_count(game, "the match number"))
        seed = choose_seed(seed)
        replay = Replay(record, seed=seed)
        rules, players = replay.header.rules, replay.header.players
        history = recorded_history(replay, _started(rules, players, seed, 0), round, move)
        follower = Follower(history)
        with rules.in_force():
            for action in follower.pending():
                step(follower.state, action)
        return cls._of(follower.state, rules, seed, history)

    @classmethod
    def from_view(cls, view: View, seed: int | None = None) -> "Game":
        """A game that agrees with all that a view shows, with the hidden cards dealt at random.

        Without a seed, each call gives another guess, which follows from the view's own chance.
        """
        if not isinstance(view, View):
            raise SeasimError(f"a guess needs a view, such as game.view(), not {quoted(view)}")
        known, state = knowledge_of(view), engine.Game()
        if known.match.phase == _OVER:
            raise SeasimError("the match is over, so there is nothing to guess")
        key = known.me.coin.bits() if seed is None else derive(choose_seed(seed), 0)
        with (rules := rules_behind(view)).in_force():
            guess(view, _ANY_CARDS, Stream(key), state)
            if is_forced(state):  # another seat was choosing, among cards that this guess denies it
                advance(state, lowest_bit(state.match.legal))
        return cls._of(state, rules, None, History(bytes(state), guessed=True))

    def guess(self, seat: int | None = None, seed: int | None = None) -> "Game":
        """`Game.from_view` of a seat's view, by default that of the seat to decide."""
        guessed = self.from_view(self.view(seat), seed)
        guessed._contenders = self._contenders
        return guessed

    def copy(self) -> "Game":
        """An independent game with the same cards to come. To search without peeking, `guess`."""
        state = engine.Game.from_buffer_copy(self._state)
        twin = self._of(state, self._rules, self._seed, self._history.copy())
        twin._views, twin._contenders = self._views, self._contenders
        return twin

    # The position

    @property
    def players(self) -> int:
        """2 to 4."""
        return self._match.setup.players

    @property
    def rules(self) -> Rules:
        """Those of this match."""
        return self._rules

    @property
    def seed(self) -> int | None:
        """None for a game guessed from a view."""
        return self._seed

    @property
    def over(self) -> bool:
        """Whether the match has ended."""
        return self._match.phase == _OVER

    @property
    def round(self) -> int:
        """Counted from 1."""
        return self._match.round + 1

    @property
    def totals(self) -> list[int]:
        """Each seat's score from the finished rounds."""
        return list(self._match.totals)[: self.players]

    @property
    def winners(self) -> list[int]:
        """The winning seats. There are none until the end, or if the match is given up."""
        return list(options_in(self._match.winners))

    @property
    def seat(self) -> int:
        """The seat to decide; at the end, the last that did."""
        return self._match.turn

    @property
    def decision(self) -> str | None:
        """The strategy method that would answer, such as "take" or "call". None at the end."""
        return None if self.over else DECISION_NAMES[self._match.phase]

    @property
    def options(self) -> list[int]:
        """The legal answers, as in `view().options`."""
        return list(options_in(self._match.legal))

    @property
    @with_own_cards
    def option_names(self) -> list[str]:
        """A name for each of `options`, such as "deck" or "crab:yellow", which `play` accepts."""
        return [option_key(self._state, option) for option in self.options]

    def view(self, seat: int | None = None) -> Snapshot:
        """What a seat knows now, by default the seat to decide. Later moves leave it as it is."""
        view = Snapshot(_rules=self._rules)
        self._views += 1
        seat = self._match.turn if seat is None else self._checked(seat)
        take_snapshot(self._state, seat, self._views, view)
        return view

    @with_own_cards
    def observations(self, seat: int, start: int = 0) -> list[Observed]:
        """All that a seat has seen happen in the match, leaving out the first `start` items."""
        start = whole_number("start", start, 0, MAX_GAMES)
        return observed(recorder_of(self).moves[start:], self._checked(seat))

    @with_own_cards
    def record(self) -> dict[str, Any]:
        """The match with every card, up to its last whole move, in the record format."""
        if self._history.guessed:
            raise SeasimError("a guessed game has no record, since some of its cards are invented")
        return recorder_of(self).record()

    # Playing

    def play(self, answer: int | str) -> None:
        """Answer the open decision with one of `options` or `option_names`."""
        option = answer if type(answer) is int else self._option_meant(answer)
        if not (0 <= option < CARD_NUMBERS and briefly(self._cards, advance, self._state, option)):
            raise self._refusal(answer)
        self._history.actions.append(option)

    def ask(self, strategy: Spec) -> int:
        """What a strategy would answer, from the view of the seat to decide. It is not played."""
        if self._match.phase == _OVER:
            raise self._refusal(None)
        try:
            asked = self._asked[strategy, self._match.turn]
        except (KeyError, TypeError):
            asked = self._asked[strategy, self._match.turn] = self._introduce(strategy)
        if asked.is_built_in:
            return briefly(self._cards, asked.answer, self._state)
        with self._rules.in_force():
            return asked.answer(self._state)

    @with_own_cards
    def _introduce(self, strategy: Spec) -> Asked:
        shared = isinstance(strategy, str) and shared_built_in(strategy, self._rules, self.players)
        if shared:
            return shared
        known = isinstance(strategy, Hashable) and self._contenders.get(strategy)
        contender = self._contenders[strategy] = known or resolve(strategy)
        return Asked(contender, self._rules, self.players, self.seat, self._history)

    def _option_meant(self, answer: object) -> int:
        """-1 if it is none. `Call.STOP` is not `Place.RIGHT`, although both are 1."""
        if isinstance(answer, str):
            named = dict(zip(self.option_names, self.options, strict=True))
            return named.get("-".join(answer.lower().replace("_", " ").split()), -1)
        if isinstance(answer, Code) and type(answer) is not _NAMED_BY.get(self.decision or ""):
            return -1
        try:
            return -1 if isinstance(answer, bool) else operator.index(answer)  # type: ignore[arg-type]
        except TypeError:
            return -1

    def _refusal(self, answer: object) -> SeasimError:
        if self.over:
            return SeasimError("the match is over, so there is nothing to decide")
        named = zip(self.options, self.option_names, strict=True)
        legal = listed((f"{option} ({name})" for option, name in named), "or")
        return SeasimError(
            f"{quoted(answer)} does not answer seat {self.seat}'s {self.decision}; play {legal}"
        )

    def _checked(self, seat: object) -> int:
        return whole_number("the seat", seat, 0, self.players - 1)

    # Python's protocols

    @with_own_cards
    def __str__(self) -> str:
        return position_text(self._state, self._rules.describe(self.players))

    def __repr__(self) -> str:
        now = "over" if self.over else f"seat {self.seat} decides {self.decision}"
        return f"<Game: round {self.round}, totals {self.totals}, {now}>"

    __copy__ = copy

    def __getstate__(self) -> tuple[Any, ...]:
        past = self._history
        history = past.opening, past.actions, past.dictated, past.guessed
        return _LAYOUT, bytes(self._state), self._rules.to_dict(), self._seed, history, self._views

    def __setstate__(self, pickled: tuple[Any, ...]) -> None:
        if pickled[0] != _LAYOUT:
            raise SeasimError("another version of seasim pickled this game; move it as a record")
        _, state, rules, seed, history, views = pickled
        self._begin(engine.Game.from_buffer_copy(state), Rules(**rules), seed, History(*history))
        self._views = views


def keyed_game(players: int, rules: Rules, key: int) -> Game:
    """`Game(players, rules, key)`, for a key from `derive`, which may be negative."""
    state = _started(rules, players, key, 0)
    game = Game._of(state, rules, key, History(bytes(state)))
    with rules.in_force():
        advance(state, PROCEED)
    return game


def state_of(game: Game) -> engine.Game:
    """The engine's state behind a game, to read. It is no part of the public API."""
    return game._state


@with_own_cards
def recorder_of(game: Game) -> Recorder:
    """A game's moves and finished rounds, up to date. It is no part of the public API."""
    if game._recording is None:
        follower = Follower(game._history)
        game._recording = follower, Recorder(follower.state, game.rules)
    follower, recorder = game._recording
    for action in follower.pending():
        recorder.step(action)
    return recorder


def _started(rules: Rules, players: int, seed: int, number: int) -> engine.Game:
    state = new_game(rules, players)
    with rules.in_force():
        start_match(state, derive(seed, 2 * (number // players)), derive(seed, 2 * number + 1))
    return state
