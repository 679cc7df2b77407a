"""How a game got where it is. Playing only notes each answer; all else is worked out on demand."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from seasim.records.gaps import is_partial
from seasim.records.replay import Replay
from simulator.errors import SeasimError, whole_number
from simulator.native import lowest_bit
from simulator.rounds import dictate_start
from simulator.state import Game
from simulator.stepping import is_forced


@dataclass
class History:
    opening: bytes  # the state before the first action
    actions: list[int] = field(default_factory=list)
    dictated: int = 0  # the first so many actions are every step; the rest, only the choices
    guessed: bool = False  # whether some of its cards are invented

    def copy(self) -> "History":
        return replace(self, actions=self.actions.copy())


class Follower:
    """A second state, which goes through a history step by step, as far as it has got."""

    def __init__(self, history: History) -> None:
        self.state = Game.from_buffer_copy(history.opening)
        self._history, self._done = history, 0

    def pending(self) -> Iterator[int]:
        """The steps still to play on `state`. Play each before asking for the next."""
        history = self._history
        while True:
            if self._done >= history.dictated and is_forced(self.state):
                yield lowest_bit(self.state.match.legal)
            elif self._done < len(history.actions):
                self._done += 1
                yield history.actions[self._done - 1]
            else:
                return


def recorded_history(replay: Replay, opening: Game, round_: object, move: object) -> History:
    """A record's steps up to the first choice from a move on, or else all, once it is checked.

    `opening` is a match just started, whose keys will decide the cards from there on.
    """
    steps, choices, open_rounds = list[int](), list[tuple[int, int, int]](), set[int]()

    def note(action: int) -> None:
        if not steps:
            opening.match.setup = replay.game.match.setup
            dictate_start(opening, replay.game.match.starter, replay.game.match.event)
        if replay.open:
            open_rounds.add(replay.round)
        if not is_forced(replay.game):
            choices.append((replay.round, replay.move, len(steps)))
        steps.append(action)

    replay.director.watch = note
    rounds = replay.run().rounds
    if is_partial(replay.record):
        raise SeasimError("that match was only partly followed, so it cannot be played on")
    if round_ is not None:
        number = whole_number("the round", round_, 1, rounds)
        last = len(replay.record["rounds"][number - 1]["moves"]) + 1
        first = 0 if move is None else whole_number(f"a move of round {number}", move, 0, last)
        del steps[next((at for r, m, at in choices if (r, m) >= (number, first)), len(steps)) :]
    elif move is not None:
        raise SeasimError("moves are counted in each round, so name the round too")
    return History(bytes(opening), steps, len(steps), guessed=bool(open_rounds))
