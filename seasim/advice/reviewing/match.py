"""Reviewing one match: what each of a seat's decisions cost against the best option.

A match has a hundred decisions, so a loss counts as an error only if it stands out among all those
that were measured.
"""

import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from reports.advice.review import findings
from reports.results.common import Named
from reports.results.estimate import Estimate
from reports.results.review import GRADES, Choice, Judgement, MatchReview, ReviewedOption, Round
from seasim.advice.explaining.question import Question
from seasim.advice.reviewing import describing
from seasim.advice.reviewing.judge import Judge, Judged
from seasim.advice.reviewing.luck import luck_by_round
from seasim.advice.reviewing.prediction import stake_in
from seasim.advice.reviewing.scale import is_measured, is_predictable, predicted, scale_for
from seasim.advice.reviewing.seats import seat_to_review, stand_in_from
from seasim.reading.inputs import conditions, flags, player_flags
from seasim.records.alternatives import alternatives
from seasim.records.header import MAX_ROUNDS, names_of, read_header, strategies_of
from seasim.records.replay import decisions, replay
from seasim.running.result import Result, heading
from seasim.statistics.intervals import sum_of, t95
from simulator.errors import SeasimError, command_line, printable, whole_number
from simulator.moves import Phase
from simulator.tally import BATCHES

FALSE_ALARM = 0.05  # the chance that noise puts any error at all into a review
_DECIDED = 0.1  # with so little at stake, any play would have a low error rate
_DATE = 32  # characters, at most


def grade(loss: Estimate, measured: int, batches: int = BATCHES) -> str:
    """The verdict on one of `measured` losses. Bonferroni's bound shares out the false alarms."""
    from scipy.special import stdtrit

    if not loss.value:
        return "best"
    error = loss.margin / t95(batches - 1)
    if loss.value <= stdtrit(batches - 1, 1 - FALSE_ALARM / measured) * error:
        return "close"
    return next(name for name, least in GRADES.items() if loss.value >= least)


class NoDecisions(SeasimError):
    """The seat makes no choice in what is to be reviewed."""


class Review:
    """A review in the making: exhaust `steps`, then take the `result`. See `seasim.review`.

    Attributes:
        decisions: the seat's, in order. A row's `number` counts them from 1.
        names: what the result calls each seat.
    """

    def __init__(
        self,
        record: Mapping[str, Any],
        *,
        number: int | None = None,
        seat: int | None = None,
        player: str | None = None,
        round: int | None = None,
        judge: Judge | None = None,
    ) -> None:
        self.judge, self.record = judge or Judge.of(), record
        self.match = match = replay(record, number)
        match.rules.refuse_variant("a review", "ask `seasim advise --record` about a move")
        self.seat = seat_to_review(record, read_header(record), seat, player)
        self.seated = strategies_of(record, match.players) or []
        self.names = names_of(record, match.players) or [f"seat {s}" for s in range(match.players)]
        self.assumed = self.judge.assumptions(match.players, match.rules)
        self.round = None if round is None else whole_number("the round", round, 1, MAX_ROUNDS)
        if (self.round or 0) > match.rounds:
            raise SeasimError(f"there is no round {self.round}: the match has {match.rounds}")
        left = stand_in_from(record, self.seat)
        self.decisions = [
            decision
            for decision in decisions(record)
            if decision.game.match.turn == self.seat
            and decision.action is not None
            and (not left or (decision.round, decision.move) < left)
            and self.round in (None, decision.round)
            and len(alternatives(decision)[0].options) > 1  # or the record names no other
        ]
        self._judged: list[Judged] = []
        self._started = time.perf_counter()
        if not self.decisions:
            where = f"round {self.round}" if self.round else "this record"
            raise NoDecisions(
                f"{self.names[self.seat]} makes no choice in {where}; try another seat"
            )

    def steps(self) -> Iterator[int]:
        """Judge the decisions one by one, yielding how many are done."""
        for number, decision in enumerate(self.decisions, 1):
            self._judged.append(self.judge.judge(decision, self.match.rules))
            yield number

    def findings(self) -> MatchReview:
        match, judge, started = self.match, self.judge, self.record.get("started")
        measured = sum(judged.rival != judged.played for judged in self._judged)
        rows = [
            self._row(number, judged, measured) for number, judged in enumerate(self._judged, 1)
        ]
        errors = [row.loss for row in rows if row.is_error]
        rounds = self._rounds(rows)
        luck, skill = sum_of([r.luck for r in rounds]), sum_of([r.skill for r in rounds])
        change = Estimate.exactly(rounds[-1].end - rounds[0].start)
        is_open = any(_DECIDED < row.win_probability.value < 1 - _DECIDED for row in rows)
        scale = scale_for(judge, match.players) if is_open else []
        shortfalls = [judged.shortfall for judged in self._judged]
        stake = win_rate = None
        if scale and is_predictable(match.rules, match.players):
            stake = sum(stake_in(judged.views[0].game, match.rules) for judged in self._judged)
            win_rate = predicted(sum_of(shortfalls, 1 / stake), len(rows)) if stake else None
        return MatchReview(
            **conditions(match.rules, match.players, judge.seed),
            strategies=[Named(name=contender.spec) for contender in self.assumed.contenders],
            samples=judge.samples,
            played_out=not self.assumed.estimated,
            error_rate=sum_of([row.gap for row in rows], 1 / len(rows)),
            scale=scale,
            rough_scale=bool(scale) and not is_measured(match.rules, match.players),
            luck=luck,
            skill=skill,
            rest=sum_of([change, -luck, -skill]),
            shortfall=sum_of(shortfalls),
            stake=stake,
            predicted_win_rate=win_rate,
            one_seat=match.viewer is not None,
            seat=self.seat,
            seated=self.seated or None,
            names=list(self.names),
            totals=match.totals,
            winners=match.winners,
            errors=len(errors),
            total_loss=sum_of(errors),
            decisions=sorted(rows, key=lambda row: -row.loss.value),
            rounds=rounds,
            round=self.round,
            conceded=match.conceded,
            started=printable(started[:_DATE]) if isinstance(started, str) else None,
            timing={"simulation_seconds": time.perf_counter() - self._started},
        )

    def result(self, file: str, game: int) -> Result:
        """`file` and `game` are how the command that repeats it names the record."""
        found = self.findings()
        words = flags(game=game if game > 1 else None, seat=self.seat, round=self.round)
        command = command_line(
            ["seasim", "review", file, *words, *flags_of(found, found.played_out)]
        )
        summary = {"command": command, "verdict": findings(found)[0]}
        return Result(heading("review") | summary | found.to_json())

    def _rounds(self, rows: list[Choice]) -> list[Round]:
        found = luck_by_round(self.record, self.seat, self.assumed.belief, self.judge.seed)
        return [
            Round(
                round=number,
                skill=-sum_of([row.gap for row in rows if row.round == number]),
                **luck._asdict(),
            )
            for number, luck in found.items()
            if self.round in (None, number)
        ]

    def _in_sentences(self) -> list[str]:
        """A seat's number would run into the figure after it."""
        unnamed = self.names == ["seat 0", "seat 1"]
        return ["your opponent"] * 2 if unnamed else self.names

    def _row(self, number: int, judged: Judged, measured: int) -> Choice:
        decision, named = judged.decision, Question.of_views(judged.views, self.names).names
        ranked = sorted(judged.ranking.options, key=lambda valued: valued.option != judged.best)
        row = Choice(
            number=number,
            round=decision.round,
            move=decision.move,
            decision=Phase(decision.game.match.phase).label,
            played=named[judged.played].key,
            best=named[judged.best].key,
            verdict=grade(judged.loss, measured, len(judged.ranking.counts["samples"])),
            loss=judged.loss,
            gap=judged.gap,
            win_probability=judged.ranking[judged.played].win,
            views=len(judged.views),
            options={
                named[v.option].key: ReviewedOption(
                    label=named[v.option].label, win_probability=v.win
                )
                for v in ranked
            },
        )
        if judged.rival != judged.played:
            row = replace(row, rival=named[judged.rival].key, habit=describing.habit(judged))
        if judged.loss.value:
            row.why = describing.why(judged, self._in_sentences())
            row.position = describing.position(judged, self.names)
        return row


def flags_of(found: Judgement, play_out: bool) -> list[str]:
    """The options that judge in the same way again."""
    return player_flags(found.strategies, play_out) + flags(samples=found.samples, seed=found.seed)
