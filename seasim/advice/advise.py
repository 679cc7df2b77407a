"""`seasim advise`: the options of one position, ranked by the chance to win the match."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Unpack

from reports.advice.assumptions import assumptions as assumptions_in_words
from reports.advice.position import answer
from reports.results.advice import AdviceResult, AsRecorded, RecordPlace
from seasim.advice.describing.checks import check
from seasim.advice.describing.keys import KEYS, PositionKeys
from seasim.advice.describing.position import read_file, read_position
from seasim.advice.explaining import styles, what_if
from seasim.advice.explaining.findings import as_described, findings
from seasim.advice.explaining.flip import flip as find_flip
from seasim.advice.explaining.question import Question
from seasim.advice.judging.assumptions import (
    DEFAULT_OPPONENT,
    DEFAULT_SEED,
    DEFAULT_STRATEGY,
    Assumptions,
    contenders_for,
)
from seasim.advice.judging.budget import Budget, fraction_of
from seasim.advice.judging.described import runner_for_positions, weigh_position
from seasim.advice.judging.recorded import find_decision, weigh_views
from seasim.reading import inputs
from seasim.records.alternatives import agreed, alternatives
from seasim.records.files import read_record
from seasim.records.header import read_header
from seasim.records.replay import Decision
from seasim.running.files import path_of
from seasim.running.result import Result, heading
from simulator.errors import SeasimError, command_line
from simulator.moves import Phase
from simulator.rules import MIN_PLAYERS, Rules
from simulator.variant import STANDARD
from strategies.catalog import Contender, Spec
from strategies.text_files import FileName

_FOR_THE_FLIP, _FOR_OTHER_TABLES = 0.2, 0.25  # shares of a time limit


class Advice(Result):
    """The keys of `seasim advise --json` as attributes. Printed, it is the answer in a sentence."""

    @property
    def too_close(self) -> list[str]:
        return list(self.to_dict()["too_close"])

    def __getitem__(self, key: str) -> Any:
        return self.to_dict()[key]

    def __str__(self) -> str:
        return str(self["verdict"])


@dataclass(frozen=True)
class _Effort:
    budget: Budget
    seed: int
    threads: int | None
    play_out: bool
    flip: bool


def advise(
    position: FileName | None = None,
    *,
    record: FileName | Mapping[str, Any] | None = None,
    game: int | str | None = None,
    round: int | None = None,
    move: int | None = None,
    me: Spec | None = None,
    opponent: Spec | Sequence[Spec] | None = None,
    samples: int | float | str | None = None,
    precision: float | str | None = None,
    time: float | None = None,
    play_out: bool = False,
    flip: bool = True,
    rules: Rules | None = None,
    seed: int | None = None,
    threads: int | None = None,
    **described: Unpack[PositionKeys],
) -> Advice:
    """Rank your options from what you know, such as `advise(points=9, score=[28, 31])`.

    Args:
        position: a TOML position file. Keywords override what it says.
        described: the position, as far as you know it. Whatever is left out is sampled.
        record, game, round, move: instead, a place in a record or in a file of them, counted from
            1. Without a round and a move, it is the choice at which the record stops.
        me, opponent: the strategies that play on, by default "master" and "unknown", a broad
            population of styles. Name one opponent for all, or each in turn order.
        samples, precision, time: sampling ends at the first of these that is given and reached:
            how often each option is played, how closely the gaps between them are known, such as
            "0.5%", and seconds. With none, each gap is known to 0.5%, or to a sixth of itself.
        play_out: play every match to its end. Otherwise the master's and the expert's games
            are estimated when the round is over, which is much quicker.
        flip: search for the nearest change that gives another answer. No other figure needs it.
        seed: unless `time` is given, the same seed gives the same answer on any `threads`.
    """
    started = perf_counter()
    inputs.check_keywords(described, KEYS)
    given = {
        k: v for k, v in {**described, "me": me, "opponent": opponent}.items() if v is not None
    }
    rules = inputs.check_rules(rules)
    seed = inputs.choose_seed(DEFAULT_SEED if seed is None else seed)
    budget = Budget.of(samples, fraction_of(precision), time)
    budget = budget.leaving_time(_FOR_THE_FLIP) if flip else budget
    effort = _Effort(budget, seed, threads, play_out, flip)
    place = {"game": game, "round": round, "move": move}
    if record is not None:
        extra = [key for key in given if key not in ("me", "opponent", "decision")]
        if extra or position is not None or rules != Rules():
            spare = (
                extra[0].replace("_", " ") if extra else "position file" if position else "rules"
            )
            raise SeasimError(f"a record states the whole position, so leave out the {spare}")
        found, words = _from_record(record, place, given, effort)
    elif any(value is not None for value in place.values()):
        raise SeasimError("a game, a round and a move are a place in a record; name the record")
    else:
        if position is not None:
            stored, stored_rules = read_file(path_of(position, "the position"))
            changed = {k: v for k, v in vars(rules).items() if v != getattr(Rules(), k)}
            given, rules = stored | given, Rules(**stored_rules | changed)
        with rules.in_force():
            found, words = _from_description(given, rules, effort)
    words += inputs.player_flags(found.strategies, play_out)
    words += inputs.flags(samples=samples, precision=precision, time=time, seed=seed)
    found.command = command_line(["seasim", "advise", *words])
    found.verdict, found.assumptions = answer(found), assumptions_in_words(found)
    found.timing = {"simulation_seconds": perf_counter() - started}
    return Advice(heading("advise") | {"command": "", "verdict": ""} | found.to_json())


def _contenders(given: Mapping[str, Any], players: int) -> tuple[Contender, ...]:
    me, opponent = given.get("me", DEFAULT_STRATEGY), given.get("opponent", DEFAULT_OPPONENT)
    return inputs.without_search(contenders_for(me, opponent, players))


def _from_description(
    given: Mapping[str, Any], rules: Rules, effort: _Effort
) -> tuple[AdviceResult, list[str]]:
    if not given.keys() - {"me", "opponent", "players"}:
        raise SeasimError(
            "say something of the position, such as your points (--points 9) or your hand, "
            "or name a position file or a record"
        )
    opponent = given.get("opponent")
    named = len(opponent) if isinstance(opponent, list | tuple) and len(opponent) < 4 else 1
    said = read_position(given, rules, max(MIN_PLAYERS, named + 1))
    position = check(said)
    assumptions = Assumptions.of(_contenders(given, len(position.seats)), rules, effort.play_out)
    runner, budget = runner_for_positions(effort.threads), effort.budget
    calling = position.decision == Phase.CALL
    any_table = calling and len(position.seats) == MIN_PLAYERS and "players" not in given
    any_table &= rules.cards == STANDARD  # each other table would have a master learn the variant
    if any_table:
        budget = budget.leaving_time(_FOR_OTHER_TABLES)
    if calling:
        budget = what_if.with_enough_to_split(budget)
    ranking = weigh_position(position, assumptions, budget, effort.seed, runner)
    question = Question.described(position, ranking)
    nearest = None
    if effort.flip:
        nearest = find_flip(question, ranking, position, assumptions, effort.seed, runner)
    found = findings(question, ranking, nearest, assumptions, effort.seed)
    if calling:
        found.what_if += what_if.by_case(position, ranking)
    if calling and effort.flip:
        found.what_if += what_if.at_extremes(position, ranking, assumptions, effort.seed, runner)
    if any_table:
        found.what_if += what_if.by_players(
            position, assumptions, ranking.samples, effort.seed, runner
        )
    across_styles = styles.across(ranking, assumptions, question.names)
    found.described = as_described(said, position, ranking, across_styles)
    words = list(said.flags())
    return found, [*words[2 * any_table :], *rules.flags()]


def _from_record(
    record: Any, place: Mapping[str, object], given: Mapping[str, Any], effort: _Effort
) -> tuple[AdviceResult, list[str]]:
    source = record if isinstance(record, Mapping) else path_of(record, "the record")
    number = 1 if place["game"] is None else inputs.parse_count(place["game"], "the game")
    stored = source if isinstance(source, Mapping) else read_record(source, number)
    decision = find_decision(stored, number, place["round"], place["move"], given.get("decision"))
    rules = read_header(stored).rules
    with rules.in_force():
        found = _from_decision(decision, rules, given, effort)
    file = "FILE" if isinstance(source, Mapping) else os.fspath(source)
    return found, inputs.flags(record=file, **place, decision=found.decision)


def _from_decision(
    decision: Decision, rules: Rules, given: Mapping[str, Any], effort: _Effort
) -> AdviceResult:
    match = decision.game.match
    contenders = _contenders(given, match.setup.players)
    assumptions = Assumptions.of(contenders, rules, effort.play_out)
    views = alternatives(decision)
    if len(views[0].options) < 2:
        raise SeasimError("the record does not say which options there were; name more cards")
    ranking = weigh_views(views, assumptions, effort.budget, effort.seed, effort.threads)
    question = Question.of_views(views)
    nearest, runner = None, runner_for_positions(effort.threads)
    if effort.flip:
        nearest = find_flip(question, ranking, None, assumptions, effort.seed, runner)
    found = findings(question, ranking, nearest, assumptions, effort.seed)
    found.recorded = AsRecorded(
        record=RecordPlace(
            round=decision.round,
            move=decision.move,
            seat=match.turn,
            points=agreed([view.game.seats[match.turn].holding.points for view in views]),
            views=len(views),
            totals=list(match.totals)[: len(contenders)],
            chosen=None if decision.option is None else question.names[decision.option].key,
        ),
        opponent_styles=styles.inferred(assumptions, match.turn, views[0].seen),
    )
    return found
