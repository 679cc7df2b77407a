"""Reviewing a recorded match: what each of one seat's decisions cost against the best option.

The best of several options is flattered by the sample that chose it, and a match has a hundred
decisions. So one sample only names a rival to the option played, a fresh and larger one measures
the two, and a loss counts as an error only if it stands out among all those that were measured.
"""

import math
import os
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from reports.advice.review import findings
from reports.results.estimate import Estimate
from seasim.advice.assumptions import DEFAULT_STRATEGY, Assumptions, Opponents, contenders_for
from seasim.advice.budget import MIN_SAMPLES
from seasim.advice.ranking import Ranking
from seasim.advice.weigh import weigh
from seasim.inputs import choose_seed, conditions, parse_count, without_search
from seasim.records.files import read_record
from seasim.records.header import strategies_of
from seasim.records.options import describe_option, option_key
from seasim.records.replay import Decision, decisions, replay
from seasim.running.pools import thread_count
from seasim.running.result import Result, heading
from seasim.statistics.intervals import Z95, ratio
from simulator.chance import derive
from simulator.errors import SeasimError, command_line, whole_number
from simulator.inference.rollouts import CERTAIN
from simulator.moves import Phase
from strategies.catalog import Spec

HUMAN = "human"
"""What a record's `strategies` calls a person."""
SAMPLES, MAX_SAMPLES = 1000, 10**7
CONFIRMATION = 4  # the fresh sample is this many times the first
FALSE_ALARM = 0.05  # the chance that noise puts any error at all into a review
GRADES = {"blunder": 0.05, "mistake": 0.01, "slip": 0.0}  # by the least loss
_NO_LOSS = Estimate(0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Judged:
    decision: Decision
    played: int
    rival: int  # the best option of the first sample
    ranking: Ranking  # of the fresh sample, if the rival is not the option played

    @property
    def loss(self) -> Estimate:
        """Nothing, if the fresh sample clears the option played."""
        wins, samples = self.ranking.counts["win"] / CERTAIN, self.ranking.counts["samples"]
        gap = ratio(wins[:, self.rival] - wins[:, self.played], samples)
        return gap if gap.value > 0 else _NO_LOSS

    @property
    def best(self) -> int:
        return self.rival if self.loss.value else self.played


def grade(loss: Estimate, measured: int) -> str:
    """The verdict on one of `measured` losses. Bonferroni's bound shares out the false alarms."""
    from scipy.special import ndtri

    if not loss.value:
        return "best"
    if loss.value <= ndtri(1 - FALSE_ALARM / measured) * loss.margin / Z95:
        return "close"
    return next(name for name, least in GRADES.items() if loss.value >= least)


class Review:
    """A review in the making: exhaust `steps`, then take the `result`. See `review`."""

    def __init__(
        self,
        record: Mapping[str, Any],
        *,
        number: int | None = None,
        seat: int | None = None,
        me: Spec = DEFAULT_STRATEGY,
        opponent: Opponents = DEFAULT_STRATEGY,
        samples: int | str = SAMPLES,
        play_out: bool = False,
        seed: int | None = None,
        threads: int | None = None,
    ) -> None:
        self.samples = max(MIN_SAMPLES, parse_count(samples, "samples", MAX_SAMPLES))
        self.seed, self.threads = choose_seed(seed), thread_count(threads)
        self.match = replay(record, number)
        players = self.match.players
        self.seated = strategies_of(record, players) or []
        if seat is None:
            seat = record.get("me") if self.match.viewer is None else self.match.viewer
        if seat is None:
            seat = self.seated.index(HUMAN) if HUMAN in self.seated else 0
        self.seat = whole_number("the seat", seat, 0, players - 1)
        self.names = [f"seat {other}" for other in range(players)]
        self.contenders = without_search(contenders_for(me, opponent, players))
        self.played_out = not Assumptions.of(self.contenders, self.match.rules, play_out).equity
        self.decisions = [
            decision
            for decision in decisions(record)
            if decision.game.match.turn == self.seat and decision.action is not None
        ]
        if not self.decisions:
            raise SeasimError(f"seat {self.seat} makes no choice in this record; try another seat")
        self._judged: list[Judged] = []
        self._started = time.perf_counter()

    def steps(self) -> Iterator[int]:
        """Judge the decisions one by one, yielding how many are done."""
        for number, decision in enumerate(self.decisions):
            played = decision.option or 0
            ranking = self._weigh(decision, self.samples, 2 * number)
            rival = ranking.best.option
            if rival != played:
                ranking = self._weigh(decision, CONFIRMATION * self.samples, 2 * number + 1)
            self._judged.append(Judged(decision, played, rival, ranking))
            yield number + 1

    def result(self, file: str, game: int) -> Result:
        """`file` and `game` are how the command that repeats it names the record."""
        match, (me, *opponents) = self.match, (contender.spec for contender in self.contenders)
        measured = sum(judged.rival != judged.played for judged in self._judged)
        rows = [self._row(at + 1, judged, measured) for at, judged in enumerate(self._judged)]
        errors = [Estimate.of(row, "loss") for row in rows if row["verdict"] in GRADES]
        total, margin = sum(e.value for e in errors), math.hypot(*(e.margin for e in errors))
        command = ["seasim", "review", file, *(["--game", str(game)] if game > 1 else [])]
        command += ["--seat", str(self.seat)]
        if self.played_out:
            command += ["--me", me, "--opponent", *opponents, "--play-out"]
        command += ["--samples", str(self.samples), "--seed", str(self.seed)]
        found = {
            **conditions(match.rules, match.players, self.seed),
            "seat": self.seat,
            "seated": self.seated or None,
            "strategies": [{"name": name} for name in (me, *opponents)],
            "samples": self.samples,
            "played_out": self.played_out,
            "totals": match.totals,
            "winners": match.winners,
            "errors": len(errors),
            **Estimate(total, total - margin, total + margin).fields("total_loss"),
            "decisions": sorted(rows, key=lambda row: -row["loss"]),
            "timing": {"simulation_seconds": time.perf_counter() - self._started},
        }
        summary = {"command": command_line(command), "verdict": findings(found)[0]}
        return Result(heading("review") | summary | found)

    def _weigh(self, decision: Decision, samples: int, stream: int) -> Ranking:
        return weigh(
            decision.game,
            me=self.contenders[0],
            opponent=self.contenders[1:],
            samples=samples,
            play_out=self.played_out,
            seed=derive(self.seed, stream),
            threads=self.threads,
        )

    def _row(self, number: int, judged: Judged, measured: int) -> dict[str, Any]:
        game, best = judged.decision.game, judged.best
        ranked = sorted(judged.ranking.options, key=lambda valued: valued.option != best)
        return {
            "number": number,
            "round": judged.decision.round,
            "move": judged.decision.move,
            "decision": Phase(game.match.phase).label,
            "played": option_key(game, judged.played),
            "best": option_key(game, best),
            "verdict": grade(judged.loss, measured),
            **judged.loss.fields("loss"),
            **judged.ranking[judged.played].win.fields("win_probability", "ci95"),
            "options": {
                option_key(game, valued.option): {
                    "label": describe_option(game, valued.option, self.names),
                    **valued.win.fields("win_probability", "ci95"),
                }
                for valued in ranked
            },
        }


def review(
    record: Mapping[str, Any] | str | os.PathLike[str],
    *,
    game: int | str | None = None,
    seat: int | None = None,
    me: Spec = DEFAULT_STRATEGY,
    opponent: Opponents = DEFAULT_STRATEGY,
    samples: int | str = SAMPLES,
    play_out: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Result:
    """Measure the win chance that each of a seat's decisions lost, from what that seat knew.

    Args:
        record: a match as a dict, or a file of records. It may be unfinished.
        game: which match of a file, from 1; by default the first.
        seat: whose decisions, from 0; by default the person's in a practice match, or else 0.
        me, opponent: the strategies that play on after each option.
        samples: guesses at the hidden cards for each decision. An apparent loss is measured
            again on four times as many.
        play_out: play every match to its end, as is done anyway under house rules or unless all
            are experts. Otherwise their match-equity table judges it when the round is over.
        progress: told the decisions done, and their number.

    The result's `decisions` are a table, the costliest first.
    """
    file, number = "FILE", None
    if isinstance(record, str | os.PathLike):
        number = parse_count(1 if game is None else game, "the match number")
        file, record = os.fspath(record), read_record(record, number)
    elif game is not None:
        raise SeasimError("game picks a match from a file; leave it out with a single record")
    work = Review(
        record,
        number=number,
        seat=seat,
        me=me,
        opponent=opponent,
        samples=samples,
        play_out=play_out,
        seed=seed,
        threads=threads,
    )
    for done in work.steps():
        if progress:
            progress(done, len(work.decisions))
    return work.result(file, number or 1)
