"""Many reviews of one player in one: the rate, its trend, the kinds of decision and the habits.

The match is the independent unit, so intervals say how the player plays in general. Of each review
only sums are kept, and the few worst examples.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import pairwise

import numpy as np

from reports.results.estimate import UNKNOWN, Estimate
from reports.results.review import (
    Anchor,
    Choice,
    CostlyHabit,
    DecisionKind,
    HabitExample,
    MatchReview,
    Period,
    PlayerReview,
    Reviewed,
    Skipped,
)
from seasim.advice.reviewing.judge import NO_LOSS
from seasim.advice.reviewing.scale import predicted
from seasim.statistics.intervals import ratio, sum_of, t95

HABITS, EXAMPLES = 3, 3
_DIGITS = 12  # so that rounding errors make no trend
_MOST_PERIODS, _LEAST_IN_PERIOD = 10, 3


@dataclass
class _Habit:
    times: int = 0
    worst: Estimate = NO_LOSS
    others: Estimate = NO_LOSS  # they must be clear without it, or one blunder would make a habit
    examples: list[HabitExample] = field(default_factory=list)

    @property
    def cost(self) -> Estimate:
        return sum_of([self.worst, self.others])

    def add(self, game: int, choice: Choice) -> None:
        lesser, self.worst = sorted([self.worst, choice.gap])
        self.others = sum_of([self.others, lesser])
        self.times += choice.loss.value > 0
        if choice.loss.value:
            found = [*self.examples, HabitExample(game=game, choice=choice)]
            self.examples = sorted(found, key=lambda each: -each.choice.loss.value)[:EXAMPLES]


class Summary:
    """`add` each finished review, and then take the `findings`."""

    def __init__(self) -> None:
        self.matches: list[Reviewed] = []
        self._latest: MatchReview | None = None
        self._rules: set[str] = set()
        self._scale: list[Anchor] = []
        self._rough_scale = self._one_seat = False
        self._counts: list[Counter[str]] = []  # for each match, by kind of decision
        self._gaps: list[dict[str, float]] = []
        self._shortfalls: list[Estimate] = []
        self._predicting: list[tuple[Estimate, float, int]] = []  # shortfall, stake and decisions
        self._errors: Counter[str] = Counter()
        self._habits: dict[str, _Habit] = defaultdict(_Habit)

    def add(self, game: int, review: MatchReview) -> None:
        """`game` is the number by which examples name the match."""
        self._latest, gaps = review, defaultdict[str, float](float)
        self._rules.add(review.rules_text)
        self._scale = review.scale or self._scale
        self._rough_scale |= review.rough_scale
        self._one_seat |= review.one_seat
        for choice in review.decisions:
            gaps[choice.decision] += choice.gap.value
            self._errors[choice.decision] += choice.is_error
            if choice.habit:
                self._habits[choice.habit].add(game, choice)
        self._gaps.append(gaps)
        if review.shortfall:
            self._shortfalls.append(review.shortfall)
            if review.stake:
                self._predicting.append((review.shortfall, review.stake, len(review.decisions)))
        self._counts.append(Counter(choice.decision for choice in review.decisions))
        self.matches.append(
            Reviewed(
                game=game,
                seat=review.seat,
                outcome=review.outcome,
                decisions=len(review.decisions),
                errors=review.errors,
                error_rate=review.error_rate,
                luck=review.luck,
                skill=review.skill,
                rest=review.rest,
                started=review.started,
            )
        )

    def findings(
        self, player: str, reused: int = 0, skipped: Sequence[Skipped] = ()
    ) -> PlayerReview:
        assert self._latest, "add a review first"
        matches, latest = _in_order_of_play(self.matches), self._latest
        periods = max(1, min(_MOST_PERIODS, len(matches) // _LEAST_IN_PERIOD))
        return PlayerReview(
            seed=latest.seed,
            rules=latest.rules,
            rules_text=latest.rules_text if len(self._rules) == 1 else "several sets of rules",
            strategies=latest.strategies,
            samples=latest.samples,
            played_out=latest.played_out,
            error_rate=_error_rate(matches),
            scale=self._scale,
            rough_scale=self._rough_scale,
            luck=_mean([match.luck for match in matches]),
            skill=_mean([match.skill for match in matches]),
            rest=_mean([match.rest for match in matches]),
            one_seat=self._one_seat,
            shortfall=_mean(self._shortfalls) if self._shortfalls else None,
            predicted_win_rate=self._predicted(),
            player=player,
            games=len(matches),
            reused=reused,
            won=sum(match.outcome == "won" for match in matches),
            decision_count=sum(match.decisions for match in matches),
            errors=self._errors.total(),
            change=_change(matches),
            trend=[
                Period(first=a + 1, last=b, error_rate=_error_rate(matches[a:b]))
                for a, b in pairwise(len(matches) * at // periods for at in range(periods + 1))
            ],
            by_kind=sorted(map(self._kind, self._errors), key=lambda k: -k.loss_per_match.value),
            habits=self._costliest_habits(),
            matches=matches,
            skipped=list(skipped),
        )

    def _predicted(self) -> Estimate | None:
        """A single match has only the noise of its own samples."""
        if not self._predicting:
            return None
        shortfalls, stakes, decisions = zip(*self._predicting, strict=True)
        by_stake = sum_of(shortfalls, 1 / sum(stakes))
        if len(stakes) > 1:
            by_stake = ratio([shortfall.value for shortfall in shortfalls], stakes)
        return predicted(by_stake, sum(decisions))

    def _kind(self, decision: str) -> DecisionKind:
        gaps = [each.get(decision, 0.0) for each in self._gaps]
        counts = [each[decision] for each in self._counts]
        return DecisionKind(
            decision=decision,
            decisions=sum(counts),
            errors=self._errors[decision],
            error_rate=ratio(gaps, counts),
            loss_per_match=ratio(gaps, [1] * len(gaps)),
        )

    def _costliest_habits(self) -> list[CostlyHabit]:
        habits = [
            CostlyHabit(habit=name, times=found.times, cost=found.cost, examples=found.examples)
            for name, found in self._habits.items()
            if found.others.low > 0
        ]
        return sorted(habits, key=lambda habit: -habit.cost.value)[:HABITS]


def _in_order_of_play(matches: list[Reviewed]) -> list[Reviewed]:
    """As in the file, unless each says when it started."""
    try:
        return sorted(matches, key=lambda m: datetime.fromisoformat(m.started or "").timestamp())
    except (ValueError, OverflowError, OSError):
        return matches


def _error_rate(matches: Sequence[Reviewed]) -> Estimate:
    """A single match has only the noise of its own samples."""
    if len(matches) == 1:
        return matches[0].error_rate
    counts = np.array([match.decisions for match in matches])
    return ratio(counts * [match.error_rate.value for match in matches], counts)


def _mean(figures: Sequence[Estimate]) -> Estimate:
    values = [figure.value for figure in figures]
    return figures[0] if len(figures) == 1 else ratio(values, [1] * len(values))


def _change(matches: Sequence[Reviewed]) -> Estimate:
    """By least squares, each match weighted by its decisions.

    Matches that happen to lie on a line still have the noise of their own samples.
    """
    if len(matches) < 2 * _LEAST_IN_PERIOD:
        return UNKNOWN
    rates, counts = np.array([(m.error_rate.value, m.decisions) for m in matches]).T
    places = np.linspace(0, 1, len(rates))
    (slope, _), spread = np.polyfit(places, rates, 1, w=counts**0.5, cov=True)
    places -= np.average(places, weights=counts)
    weights = counts * places / np.sum(counts * places**2)  # of each rate in the slope
    noise = math.hypot(*weights * np.nan_to_num([m.error_rate.margin for m in matches]))
    margin = max(noise, t95(len(rates) - 2) * math.sqrt(spread[0, 0]))
    return Estimate(*(round(float(slope + side * margin), _DIGITS) for side in (0, -1, 1)))
