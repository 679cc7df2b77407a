"""Solving one round: its cards, or else the first thing in it that cannot be so."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from seasim.records.hidden.constraints import Constraints
from seasim.records.hidden.unknowns import AT_LENGTH, BRIEFLY, PATIENTLY, Attempts
from seasim.records.notation import Move
from seasim.records.written import WrittenRound
from simulator.chance import derive
from simulator.observations import Verb
from simulator.state import Match

SAMPLES = 16
"""How many solutions stand for a round in which the viewer saw more than the record says."""

_RESULTS = {"hands": "that hand", "card_points": "those {}", "colour_bonuses": "that {}"}
_RESULTS |= {"totals": "that {}"}


class _Result(NamedTuple):
    """One seat's part of what a round states at its end."""

    key: str
    seat: int
    value: Any

    def require(self, constraints: Constraints) -> None:
        model, player = constraints.model, constraints.players[self.seat]
        if self.key == "hands":
            constraints.require_hand(self.seat, self.value)
        elif self.key == "totals":
            model.add(constraints.totals[self.seat] == self.value)
        else:
            amount = player.points() if self.key == "card_points" else player.colour_bonus()
            model.add(amount == self.value)

    def fault(self, who: str, proved: bool, fits_alone: bool) -> str:
        claim = f"give {who} {_RESULTS[self.key].format(self.value)}"
        claim += " and fit the other results too" * fits_alone
        if proved:
            return f"'{self.key}' is impossible: no cards {claim}"
        return f"'{self.key}': no cards were found that {claim}; check it, or name more cards"


class DealSearch:
    """A round is taken in stages: for each move that play goes on to it, and then its cards;
    last, each stated result. A stage can be met only if all before it can.

    Attributes:
        moves: with every card, from the deal up to the first that is impossible.
        fault: why the results are impossible, if they alone are.
    """

    def __init__(
        self, match: Match, written: WrittenRound, seed: int, names: Sequence[str]
    ) -> None:
        self._match, self._written, self._seed, self._names = match, written, seed, names
        self._goes_on = True
        self._results = [
            _Result(key, seat, value)
            for key in _RESULTS
            for seat, value in enumerate(getattr(written, key))
            if value is not None
        ]
        self.fault: str | None = None
        self.moves: list[Move] = []
        self._alternatives: dict[int, list[list[Move]]] = {}
        self._certain: dict[tuple[int, ...], bool] = {}
        self._solve()

    def scores_are_certain(self, scores: list[int]) -> bool:
        """Whether every solution gives each seat these points."""
        if self._written.moves[-1].verb == Verb.STOP and [*self._written.card_points] == scores:
            return True
        if (key := tuple(scores)) not in self._certain:
            other = self._model(self._stage, self._seed)
            other.model.require_any(a != b for a, b in zip(other.scores, scores, strict=True))
            self._certain[key] = not other.model.solve()
        return self._certain[key]

    def alternatives(self, viewer: int) -> list[list[Move]]:
        """Solutions that differ in what the viewer saw, or none if the record settles all that.

        Whatever the viewer sees in all of them is certain: each such card is tried without.
        """
        if viewer not in self._alternatives:
            self._alternatives[viewer] = self._find_alternatives(viewer)
        return self._alternatives[viewer]

    def _find_alternatives(self, viewer: int) -> list[list[Move]]:
        watched = partial(self._watched, viewer)
        first = watched(0)
        if not first.visible or not first.model.solve():
            return []
        solved = [first]
        if not _with_less_than(solved, watched(SAMPLES)):
            return []
        solved += [other for other in map(watched, range(1, SAMPLES)) if other.model.solve()]
        while different := _with_less_than(solved, watched(SAMPLES + len(solved))):
            solved.append(different)
        return [one.solution() for one in solved]

    def _watched(self, viewer: int, number: int) -> Constraints:
        return self._model(self._stage, derive(self._seed, number), viewer)

    def _solve(self) -> None:
        played = 2 * len(self._written.moves)  # the stage at which the last move fits
        self._stage = played + len(self._results)
        if self._results and self._solves(self._stage, BRIEFLY):
            return
        if self._solves(played):
            self._solve_results(played)
            return
        self._stage = bisect_left(range(1, played), True, key=lambda stage: not self._solves(stage))
        if self._stage == played - 1 and self._written.mermaids is None:
            self._goes_on = False  # it stops where mermaids must have won, or the angelfish acts
            self._solve()
        elif self._stage == played - 1:
            self.fault = "the winner cannot hold the mermaids to win here"

    def _solve_results(self, played: int) -> None:
        """Add one result at a time, up to the first that does not fit.

        To prove a score just out of reach can take minutes, whereas cards for one seat's true
        score are soon found. So a score for which none turn up is named without that proof.
        """
        for stage, result in enumerate(self._results, played + 1):
            if fits := self._solves(stage, BRIEFLY):
                continue
            alone = self._model(played, self._seed)
            result.require(alone)
            fits_alone = alone.model.attempt(PATIENTLY if fits is None else BRIEFLY)
            if fits is None and fits_alone:
                fits = self._solves(stage, AT_LENGTH)
            if not fits:
                proved = False in (fits, fits_alone)
                self.fault = result.fault(self._names[result.seat], proved, bool(fits_alone))
                self._stage = stage - 1
                return

    def _solves(self, stage: int, attempts: Attempts | None = None) -> bool | None:
        """None if the attempts ran out of time. `moves` are those of the latest stage solved."""
        constraints = self._model(stage, self._seed)
        model = constraints.model
        if solved := model.attempt(attempts) if attempts else model.solve():
            self.moves = constraints.solution()
        return solved

    def _model(self, stage: int, seed: int, viewer: int | None = None) -> Constraints:
        moves = self._written.moves
        constraints = Constraints(self._match, moves[: (stage + 1) // 2], seed, viewer)
        if stage >= 2 * len(moves):
            self._last_move(constraints)
        elif stage % 2 == 0:
            constraints.expect(moves[stage // 2])
        for result in self._results[: max(0, stage - 2 * len(moves))]:
            result.require(constraints)
        return constraints

    def _last_move(self, constraints: Constraints) -> None:
        if self._written.mermaids is not None:
            constraints.require_mermaids(self._written.mermaids)
        elif self._goes_on:
            constraints.expect(None)


def _with_less_than(solved: list[Constraints], other: Constraints) -> Constraints | None:
    """`other`, solved so that the viewer misses some card that all of `solved` show."""
    fewest = {
        key: min(one.model.value(one.visible[key]) for one in solved) for key in other.visible
    }
    other.model.require_any(other.visible[key] < n for key, n in fewest.items() if n)
    return other if other.model.solve() else None
