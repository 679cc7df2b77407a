"""Solving one round: its cards, or else the first thing in it that cannot be so."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial

from seasim.records.hidden.constraints import Constraints
from seasim.records.hidden.unknowns import Amount
from seasim.records.notation import Move
from seasim.records.written import WrittenRound
from simulator.chance import derive
from simulator.state import Match

SAMPLES = 16
"""How many solutions stand for a round in which the viewer saw more than the record says."""

_Fact = tuple[str, Callable[[Constraints], object]]  # what to say if it fails, and its constraints


class Search:
    """A round is taken in stages: for each move that play goes on to it, and then its cards;
    last, each stated result. A stage can be met only if all before it can.

    Attributes:
        moves: with every card, from the deal up to the first that is impossible.
        fault: why the results are impossible, if they alone are.
    """

    def __init__(self, match: Match, written: WrittenRound, seed: int) -> None:
        self._match, self._written, self._seed = match, written, seed
        self._facts, self._goes_on = self._stated(), True
        self.fault: str | None = None
        self.moves: list[Move] = []
        self._alternatives: dict[int, list[list[Move]]] = {}
        self._certain: dict[tuple[int, ...], bool] = {}
        self._solve()

    def scores_are_certain(self, scores: list[int]) -> bool:
        """Whether every solution gives each seat these points."""
        if (key := tuple(scores)) not in self._certain:
            other = self._model(self._stage, self._seed)
            theirs = other.scores(self._points(other))
            other.model.require_any(a != b for a, b in zip(theirs, scores, strict=True))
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
        self._stage = 2 * len(self._written.moves) - 1 + len(self._facts)
        if self._solves(self._stage):
            return
        stages = range(1, self._stage)
        self._stage = bisect_left(stages, True, key=lambda stage: not self._solves(stage))
        fact = self._stage + 1 - 2 * len(self._written.moves)
        if fact == 0 and self._written.mermaids is None:
            self._goes_on = False  # it stops where mermaids must have won, or the angelfish acts
            self._solve()
        elif fact >= 0:
            self.fault = self._facts[fact][0]

    def _solves(self, stage: int) -> bool:
        """Bisection ends on the furthest stage that it solved, so `moves` are then that one's."""
        constraints = self._model(stage, self._seed)
        if solved := constraints.model.solve():
            self.moves = constraints.solution()
        return solved

    def _model(self, stage: int, seed: int, viewer: int | None = None) -> Constraints:
        moves = self._written.moves
        constraints = Constraints(self._match, moves[: (stage + 1) // 2], seed, viewer)
        if stage < 2 * len(moves) and stage % 2 == 0:
            constraints.expect(moves[stage // 2])
        for _, require in self._facts[: max(0, stage + 1 - 2 * len(moves))]:
            require(constraints)
        return constraints

    def _points(self, constraints: Constraints) -> list[Amount]:
        return [player.points() for player in constraints.players[: self._match.setup.players]]

    def _stated(self) -> list[_Fact]:
        written = self._written
        facts: list[_Fact] = [("the winner cannot hold the mermaids to win here", self._last_move)]
        for seat, hand in enumerate(written.hands):
            if hand is not None:
                fault = f"'hands' is impossible: seat {seat} cannot end with those cards"
                facts.append((fault, partial(Constraints.require_hand, seat=seat, written=hand)))
        for seat, points in enumerate(written.card_points):
            if points is not None:
                fault = f"'card_points' is impossible: no cards give seat {seat} those {points}"
                facts.append((fault, partial(_require_points, seat=seat, points=points)))
        for seat, bonus in enumerate(written.colour_bonuses):
            if bonus is not None:
                fault = f"'colour_bonuses' is impossible: no cards give seat {seat} that {bonus}"
                facts.append((fault, partial(_require_bonus, seat=seat, bonus=bonus)))
        if written.totals:
            fault = f"'totals' is impossible: no cards that fit the round give {[*written.totals]}"
            facts.append((fault, self._require_totals))
        return facts

    def _last_move(self, constraints: Constraints) -> None:
        if self._written.mermaids is not None:
            constraints.require_mermaids(self._written.mermaids)
        elif self._goes_on:
            constraints.expect(None)

    def _require_totals(self, constraints: Constraints) -> None:
        scores = constraints.scores(self._points(constraints))
        for seat, total in enumerate(self._written.totals):
            constraints.model.add(self._match.totals[seat] + scores[seat] == total)


def _with_less_than(solved: list[Constraints], other: Constraints) -> Constraints | None:
    """`other`, solved so that the viewer misses some card that all of `solved` show."""
    fewest = {
        key: min(one.model.value(one.visible[key]) for one in solved) for key in other.visible
    }
    other.model.require_any(other.visible[key] < n for key, n in fewest.items() if n)
    return other if other.model.solve() else None


def _require_bonus(constraints: Constraints, seat: int, bonus: int) -> None:
    constraints.model.add(constraints.players[seat].colour_bonus() == bonus)


def _require_points(constraints: Constraints, seat: int, points: int) -> None:
    constraints.model.add(constraints.players[seat].points() == points)
