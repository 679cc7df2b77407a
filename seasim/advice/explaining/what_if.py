"""What would change the advice on a call: the things that the position left out."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from reports.results.advice import WhatIf
from reports.results.declarations import THIN
from seasim.advice.describing.position import KnownPlayer, Position
from seasim.advice.judging.assumptions import Assumptions
from seasim.advice.judging.budget import DEFAULT_BUDGET, Budget
from seasim.advice.judging.described import Unbuildable, weigh_position
from seasim.advice.judging.ranking import Ranking, rank
from seasim.advice.judging.sampling import CASE
from seasim.running.runner import Runner
from simulator.moves import Call
from simulator.rollouts.tally import CLEAR_LEAD, NEAR_THE_END, SCORE_CASES, ScoreCase
from simulator.rules import MAX_PLAYERS, MIN_PLAYERS

_SCORE_WORDS = {
    ScoreCase.STOP_ENDS_IT: "you lead, and STOP would end the match",
    ScoreCase.RIVAL_IS_NEAR: f"an opponent needs {NEAR_THE_END} or less",
    ScoreCase.AHEAD: f"you lead by {CLEAR_LEAD} or more",
    ScoreCase.LEVEL: "the score is close",
    ScoreCase.BEHIND: f"you trail by {CLEAR_LEAD} or more",
}
# Shares of the positions, by an opponent's cards: calls differ at the ends.
_BANDS = (0.05, 0.8, 0.95)
_FEWEST_BATCHES = 28  # with fewer in use, the samples are repeats of a few rare positions
_ENOUGH_TO_SPLIT = 10_000  # samples
_SHARE_FOR_PLAYERS, _MOST_FOR_PLAYERS = 8, 3000  # samples for each other player count

Rows = Iterator[WhatIf]


def with_enough_to_split(budget: Budget) -> Budget:
    """A precision that suits the whole sample may be reached while its parts are still thin."""
    return replace(budget, first_look=_ENOUGH_TO_SPLIT) if budget == DEFAULT_BUDGET else budget


def by_case(position: Position, ranking: Ranking) -> Rows:
    """The samples already played, split by the opponent's card count and by the match score."""
    counts = {k.removeprefix(CASE): v for k, v in ranking.counts.items() if k.startswith(CASE)}
    cases: list[tuple[str, str, slice]] = []
    if all(other.cards is None and other.hand_size is None for other in position.seats[1:]):
        cases += _card_bands(counts["samples"][:, SCORE_CASES:].sum(axis=0), len(position.seats))
    if position.score is None:
        cases += [("score", words, slice(at, at + 1)) for at, words in _SCORE_WORDS.items()]
    for factor, words, cells in cases:
        pooled = {name: column[:, cells].sum(axis=1) for name, column in counts.items()}
        if pooled["samples"].any():
            yield _row(factor, words, rank(pooled, [v.option for v in ranking.options], True))


def by_players(
    position: Position, assumptions: Assumptions, samples: int, seed: int, runner: Runner
) -> Rows:
    """The same position at other tables, if nothing in it depends on the number of players."""
    me, opponent = assumptions.contenders[:2]
    if position.score or position.has_cards or set(position.seats[1:]) != {KnownPlayer()}:
        return
    budget = Budget(min(samples // _SHARE_FOR_PLAYERS + 1, _MOST_FOR_PLAYERS))
    for others in range(MIN_PLAYERS, MAX_PLAYERS):
        table = replace(position, seats=(position.me, *[KnownPlayer()] * others))
        lineup = Assumptions.of(
            (me, *[opponent] * others), position.rules, not assumptions.estimated
        )
        with suppress(Unbuildable):
            ranking = weigh_position(table, lineup, budget, seed, runner)
            yield _row("players", f"there are {others + 1} players", ranking)


def _card_bands(samples: Any, players: int) -> Iterator[tuple[str, str, slice]]:
    shares = np.cumsum(samples) / samples.sum()
    tops = sorted({int(np.abs(shares - share).argmin()) for share in _BANDS})
    who = "the opponent has" if players == MIN_PLAYERS else "the top opponent has"
    for first, end in pairwise([0, *(top + 1 for top in tops), len(samples)]):
        if first == 0:
            words = f"up to {end - 1}"
        elif end == len(samples):
            words = f"over {first - 1}"
        elif first == end - 1:
            words = str(first)
        else:
            words = f"{first} to {end - 1}"
        yield (
            "opponent_cards",
            f"{who} {words} cards",
            slice(SCORE_CASES + first, SCORE_CASES + end),
        )


def _row(factor: str, case: str, ranking: Ranking) -> WhatIf:
    batches = int(np.count_nonzero(ranking.counts["samples"]))
    return WhatIf(
        factor=factor,
        case=case,
        best=Call(ranking.best.option).label,
        too_close=[Call(valued.option).label for valued in ranking.close],
        lead=ranking.options[1].loss,
        bet_won=ranking[Call.LAST_CHANCE].bet_won,
        samples=ranking.samples,
        thin=ranking.samples < THIN or batches < _FEWEST_BATCHES,
    )
