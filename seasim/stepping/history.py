"""How a game got where it is. Playing only notes each answer; all else is worked out on demand."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from seasim.records.replay import Replay
from simulator.errors import SeasimError, whole_number
from simulator.native import lowest_bit
from simulator.state import Game
from simulator.stepping import is_forced


@dataclass
class History:
    opening: bytes  # the state before the first action
    actions: list[int] = field(default_factory=list)
    dictated: int = 0  # the first so many actions are every step; the rest, only the choices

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


def steps_until(
    record: Mapping[str, Any], round_: object, move: object
) -> tuple[Replay, list[int]]:
    """Check a record, and list its steps up to the first choice from a move on, or else all."""
    replay, steps, choices = Replay(record), list[int](), list[tuple[int, int, int]]()

    def note(action: int) -> None:
        if not is_forced(replay.game):
            choices.append((replay.round, replay.move, len(steps)))
        steps.append(action)

    replay.director.watch = note
    rounds = replay.run().rounds
    if round_ is None:
        if move is not None:
            raise SeasimError("moves are counted in each round, so name the round too")
        return replay, steps
    number = whole_number("the round", round_, 1, rounds)
    last = len(record["rounds"][number - 1]["moves"]) + 1
    place = number, 0 if move is None else whole_number(f"a move of round {number}", move, 0, last)
    return replay, steps[: next((at for *there, at in choices if tuple(there) >= place), None)]
