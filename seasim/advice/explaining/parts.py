"""The gap between two options, split into parts that a player knows.

Endings that change everything, such as a failed bet, each account for their own share. The rest is
who starts the next round, who has an event in it and what each side scores, at the evaluator's
price for those. The parts only rank the causes: the figures that are quoted are counted in the
rollouts.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from reports.results.reasons import ANY_RIVAL, BEST_RIVAL, Cause
from seasim.advice.explaining.outcomes import Pooled, pooled
from seasim.advice.explaining.question import Question
from seasim.advice.judging.ranking import Ranking
from seasim.statistics.intervals import ratio
from simulator.events import NO_EVENT, Event
from simulator.moves import Call, Phase
from simulator.rollouts.judge import CERTAIN
from simulator.rollouts.loop import Close
from simulator.rollouts.seen_luck import open_chance
from simulator.state import Game
from simulator.stepping import rules_of
from strategies.master.evaluator import judge_of
from strategies.master.shipped import evaluator_for

_OFTEN_DECIDED = 0.5  # from here on, points count only for who reaches the target
_LEAST_CHANCE, _LEAST_POINTS = 0.02, 0.15  # that are worth a sentence
_LEAST_PART, _HOPELESS = 0.001, 0.05  # of the win chance; and the chance to beat a bet
_NOT_PROVED = 0.999  # a bet that held in every sample could still fail
_STEP = 2  # points, over which the evaluator's price of one is taken


class Part(Enum):
    OWN_POINTS = auto()
    RIVAL_POINTS = auto()
    BET = auto()
    NEXT_START = auto()
    EVENT = auto()
    VOID_ROUND = auto()
    MERMAIDS = auto()
    MATCH_END = auto()


class Found(NamedTuple):
    """A cause that favours one option, before it is known whether that is the advised one."""

    cause: Cause
    parts: set[Part]  # that it explains
    weight: float  # of the win chance if it was measured, and otherwise roughly in card points
    values: dict[str, Any]


def _joined(points: Iterable[Found]) -> list[Found]:
    """What a bet that holds does for each side is one cause."""
    found = list(points)
    if [part.cause for part in found] != [Cause.BET_PAYS, Cause.BET_SHUTS_OUT]:
        return found
    pays, shuts = found
    values = shuts.values | {"mine": pays.values["more"], "otherwise": pays.values["less"]}
    return [Found(Cause.BET_HOLDS, pays.parts | shuts.parts, pays.weight + shuts.weight, values)]


@dataclass(frozen=True)
class Gap:
    """By how much `good` beats `bad`, which may be less than nothing."""

    question: Question
    ranking: Ranking
    good: int
    bad: int

    def measured(self) -> list[Found]:
        """The parts that clearly favour `good`, the largest first."""
        found = [*self._of_endings(), *self._of_start(), *self._of_events()]
        decided = max(self._both(Close, "decided"))
        found += self._of_match_end() if decided >= _OFTEN_DECIDED else _joined(self._of_points())
        return sorted(
            (part for part in found if part.weight > _LEAST_PART), key=lambda part: -part.weight
        )

    @cached_property
    def _special(self) -> list[Close]:
        at_stake = self.question.is_last_go or self.question.phase == Phase.CALL
        bet = [Close.BET_FAILS] * self._bets + [Close.RIVAL_BET_FAILS] * at_stake
        return [Close.MERMAIDS, Close.RIVAL_MERMAIDS, Close.EMPTY_DECK, *bet]

    @property
    def _usual(self) -> list[Close]:
        return [close for close in Close if close not in self._special]

    @property
    def _bets(self) -> bool:
        return self.question.phase == Phase.CALL and Call.LAST_CHANCE in (self.good, self.bad)

    def _pools(self, closes: Iterable[Close]) -> tuple[Pooled, Pooled]:
        return pooled(self.ranking, self.good, closes), pooled(self.ranking, self.bad, closes)

    def _both(self, closes: Iterable[Close], name: str) -> tuple[float, float]:
        """A field's sum in these closes, as a share of all the samples."""
        one, other = (
            int(pool.sums[name].sum()) / self.ranking.samples for pool in self._pools(closes)
        )
        return one, other

    def _differs(self, closes: Iterable[Close], name: str, least: float) -> bool:
        one, other = self._pools(closes)
        gap = ratio(one.sums[name] - other.sums[name], one.of)
        return bool(gap.side()) and abs(gap.value) >= least

    def _of_endings(self) -> Iterable[Found]:
        usual = [pool for pool in self._pools(self._usual) if pool.share]
        otherwise = np.mean([pool.win for pool in usual] or [0.5])
        for close in self._special:
            pools = [pool for pool in self._pools([close]) if pool.share]
            if not self._differs([close], "samples", _LEAST_CHANCE / 2):
                continue
            one, other = self._both([close], "samples")
            then = np.average([pool.win for pool in pools], weights=[pool.share for pool in pools])
            weight = float((one - other) * (then - otherwise))
            shares = {"more": max(one, other), "less": min(one, other)}
            if close == Close.MERMAIDS:
                yield Found(Cause.OWN_MERMAIDS, {Part.MERMAIDS}, weight, shares)
            elif close == Close.RIVAL_MERMAIDS:
                yield Found(
                    Cause.RIVAL_MERMAIDS, {Part.MERMAIDS}, weight, shares | {"rival": ANY_RIVAL}
                )
            elif close == Close.EMPTY_DECK:
                yield Found(
                    Cause.VOID_ROUND, {Part.VOID_ROUND}, weight, {"one": one, "another": other}
                )
            elif close == Close.RIVAL_BET_FAILS and one > other:
                cause = Cause.BET_BROKEN if self.question.is_last_go else Cause.RIVAL_MISJUDGES
                yield Found(cause, {Part.BET}, weight, shares | {"rival": ANY_RIVAL})
            elif close == Close.BET_FAILS and self.bad == Call.LAST_CHANCE and other > one:
                yield Found(Cause.BET_FAILS, {Part.BET}, weight, self._risk())

    def _risk(self) -> dict[str, Any]:
        failed = pooled(self.ranking, Call.LAST_CHANCE, [Close.BET_FAILS])
        scores = {"mine": failed.mean("points"), "theirs": failed.mean("rival_scored")}
        return {"fails": failed.share, "rival": BEST_RIVAL, **scores}

    def _of_start(self) -> Iterable[Found]:
        more, less = self._both(Close, "starts")
        if self.question.phase == Phase.CALL and self._differs(Close, "starts", 5 * _LEAST_CHANCE):
            one, other = self._both(Close, "decided")
            # A match that is over has no next round to start.
            weight = max(0, more - less - abs(one - other)) * (
                self._chance(starts=True) - self._chance()
            )
            yield Found(Cause.NEXT_START, {Part.NEXT_START}, weight, {"more": more, "less": less})

    def _of_events(self) -> list[Found]:
        """The event that matters most. It can be worth more than all of a round's points."""
        found = []
        for name, event in self.question.events_at_stake().items():
            if self._differs(Close, name, _LEAST_CHANCE):
                mine, (one, other) = not name.startswith("rival"), self._both(Close, name)
                weight = (one - other) * self._event_price(event, mine)
                holder = {"holder": 0 if mine else ANY_RIVAL, "kept": name.endswith("keeps")}
                values = {"event": Event(event), "one": one, "another": other} | holder
                found.append(Found(Cause.EVENT_DUE, {Part.EVENT}, weight, values))
        if not found:
            return []
        largest = max(found, key=lambda part: part.weight)
        alike = [part for part in found if part.values["event"] == largest.values["event"]]
        return [largest._replace(weight=sum(part.weight for part in alike))]

    def _of_match_end(self) -> Iterable[Found]:
        scored = [close for close in Close if close < Close.MERMAIDS]
        won = [share / CERTAIN for share in self._both(scored, "decided_win")]
        decided = self._both(scored, "decided")
        lost = decided[0] - won[0], decided[1] - won[1]
        # What a match that goes on instead is worth.
        goes_on = 2 - sum(self._both(Close, "decided"))
        later = (sum(self._both(Close, "win")) - sum(self._both(Close, "decided_win"))) / CERTAIN
        later = later / goes_on if goes_on > _LEAST_CHANCE else 0.5
        target = {"target": self.question.examples[0].game.match.setup.target}
        if won[0] - won[1] >= _LEAST_CHANCE:
            values = target | {"more": won[0], "less": won[1]}
            yield Found(
                Cause.WINS_NOW,
                {Part.MATCH_END},
                (won[0] - won[1]) * max(1 - later, decided[0] <= decided[1]),
                values,
            )
        # If the match ends either way, that has said it all.
        if lost[1] - lost[0] >= _LEAST_CHANCE and decided[1] - decided[0] >= _LEAST_CHANCE:
            values = target | {"more": lost[1], "less": lost[0], "rival": ANY_RIVAL}
            yield Found(Cause.LOSES_NOW, {Part.MATCH_END}, (lost[1] - lost[0]) * later, values)

    def _of_points(self) -> Iterable[Found]:
        """A bet's figures are those of when it holds. Any other option's are of all its rounds."""
        holds = self._bets and self.good == Call.LAST_CHANCE
        good = pooled(self.ranking, self.good, [Close.BET_HOLDS] if holds else Close)
        bad = pooled(self.ranking, self.bad, Close)
        if not good.share:
            return
        risked = self._bets and not holds  # then the bet's failures have their own part
        compared = pooled(self.ranking, self.bad, self._usual) if risked else bad
        unbeaten = (
            self.question.is_last_go
            and max(self._both([Close.RIVAL_BET_FAILS], "samples")) < _HOPELESS
        )
        own = Cause.LAST_POINTS if unbeaten else Cause.OWN_POINTS
        for name, sign, part, measured, if_it_holds in (
            ("points", 1, Part.OWN_POINTS, own, Cause.BET_PAYS),
            ("rival_scored", -1, Part.RIVAL_POINTS, Cause.RIVAL_POINTS, Cause.BET_SHUTS_OUT),
        ):
            one, other = good.mean(name), bad.mean(name)
            ahead = min(
                sign * (one - other), sign * (one - compared.mean(name)) if compared.share else 0
            )
            if ahead >= _LEAST_POINTS + 0.85 * holds and (holds or self._differs(Close, name, 0)):
                values = {"more": max(one, other), "less": min(one, other), "rival": BEST_RIVAL}
                if holds:
                    values["holds"] = min(good.share, _NOT_PROVED)
                weight = ahead * good.share * self._price(of_own=sign > 0)
                yield Found(if_it_holds if holds else measured, {part}, weight, values)

    def _price(self, of_own: bool) -> float:
        """Of a point, in win chance."""
        more, less = ((n, 0) if of_own else (0, -n) for n in (_STEP, -_STEP))
        return (self._chance(*more) - self._chance(*less)) / (2 * _STEP)

    def _event_price(self, event: int, mine: bool) -> float:
        """In win chance, if it goes to whoever chooses or else to the next player, by one point."""
        game, hinders = self._after_round(), Event(event).hinders
        match = game.match
        level = max(1, match.totals[match.turn])
        holder = match.turn if mine else match.setup.next_seat(match.turn)
        for seat in range(match.setup.players):
            match.totals[seat] = level + (seat == holder) * (1 if hinders else -1)
        without = _judged(game)
        match.event, match.setup.pepper = event, True
        return abs(_judged(game) - without) * (1 if mine != hinders else -1)

    def _chance(self, mine: int = 0, theirs: int = 0, starts: bool = False) -> float:
        return _judged(self._after_round(mine, theirs, starts))

    def _after_round(self, mine: int = 0, theirs: int = 0, starts: bool = False) -> Game:
        """An average one, that gave each side so many more points.

        It leaves events out. They go by the totals, which can put a point's price below 0.
        """
        game = Game(self.question.examples[0].game.match)
        match, pools = game.match, self._pools(Close)
        seat, setup = match.turn, match.setup
        match.event, setup.pepper = NO_EVENT, False
        for other in range(setup.players):
            name, more = ("total", mine) if other == seat else ("rival_total", theirs)
            total = min(round(sum(pool.mean(name) for pool in pools) / 2), setup.target - 1 - _STEP)
            match.totals[other], match.held[other] = max(0, total + more), 0
        match.phase, match.starter = Phase.ROUND_OVER, seat if starts else setup.next_seat(seat)
        return game


def _judged(game: Game) -> float:
    setup = game.match.setup
    judge = judge_of(evaluator_for(rules_of(setup), setup.players))
    return open_chance(judge, game, game.match.turn) / CERTAIN
