"""What would change the advice on a call: the things that the position left out."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from reports.advice import changes as wording
from reports.results.advice import CARDS, EXTREME_CARDS, WhatIf
from reports.results.declarations import THIN
from seasim.advice.describing.checks import check
from seasim.advice.describing.position import KnownPlayer, Position
from seasim.advice.judging.assumptions import Assumptions
from seasim.advice.judging.budget import DEFAULT_BUDGET, Budget
from seasim.advice.judging.described import Unbuildable, weigh_position
from seasim.advice.judging.ranking import Ranking, rank
from seasim.advice.judging.sampling import CASE
from seasim.running.runner import Runner
from simulator.errors import SeasimError
from simulator.moves import Call
from simulator.rollouts.tally import SCORE_CASES
from simulator.rules import MAX_PLAYERS, MIN_PLAYERS
from simulator.tally import CARDS_BINS

# Shares of the positions, by an opponent's cards: calls differ at the ends.
_BANDS = (0.05, 0.8, 0.95)
_EXTREME = 0.02  # the share at either end that is too small to split off, and is asked about
_FEWEST_BATCHES = 28  # with fewer in use, the samples are repeats of a few rare positions
_ENOUGH_TO_SPLIT = 10_000  # samples
_SHARE_FOR_ANOTHER, _MOST_FOR_ANOTHER = 8, 3000  # samples for each further question
_FEWEST_FOR_ANOTHER = 700

Rows = Iterator[WhatIf]


def with_enough_to_split(budget: Budget) -> Budget:
    """A precision that suits the whole sample may be reached while its parts are still thin."""
    return replace(budget, first_look=_ENOUGH_TO_SPLIT) if budget == DEFAULT_BUDGET else budget


def by_case(position: Position, ranking: Ranking) -> Rows:
    """The samples already played, split by the opponent's card count and by the match score."""
    if _leaves_cards_out(position):
        for least, end in pairwise(_edges_of_bands(ranking)):
            if found := _in_band(ranking, least, end):
                most = end - 1 if end < CARDS_BINS else None
                yield _row(CARDS, wording.band_case(len(position.seats), least, most), found)
    if position.score is None:
        for at, words in wording.SCORE_CASES.items():
            if found := _in_cases(ranking, at, at + 1):
                yield _row("score", words, found)


def at_extremes(
    position: Position, ranking: Ranking, assumptions: Assumptions, seed: int, runner: Runner
) -> Rows:
    """Against very few cards and very many, which is where the call most often changes."""
    if not _leaves_cards_out(position) or ranking.samples < THIN * _SHARE_FOR_ANOTHER:
        return
    players, budget = len(position.seats), _for_another(ranking.samples)
    low, high = np.searchsorted(_shares_by_cards(ranking), [_EXTREME, 1 - _EXTREME]).tolist()
    for cards, is_low in ((max(1, low - 1), True), (high + 1, False)):
        changed = position
        for place in range(1, players if is_low else 2):
            changed = changed.with_player(place, cards=cards)
        with suppress(SeasimError):  # what else was said rules it out
            found = weigh_position(check(changed), assumptions, budget, seed, runner)
            yield _row(EXTREME_CARDS, wording.extreme_case(players, cards, is_low), found)


def by_players(
    position: Position, assumptions: Assumptions, samples: int, seed: int, runner: Runner
) -> Rows:
    """The same position at other tables, if nothing in it depends on the number of players."""
    me, opponent = assumptions.contenders[:2]
    if position.score or position.has_cards or set(position.seats[1:]) != {KnownPlayer()}:
        return
    budget = _for_another(samples)
    for others in range(MIN_PLAYERS, MAX_PLAYERS):
        table = replace(position, seats=(position.me, *[KnownPlayer()] * others))
        lineup = Assumptions.of(
            (me, *[opponent] * others), position.rules, not assumptions.estimated
        )
        with suppress(Unbuildable):
            ranking = weigh_position(table, lineup, budget, seed, runner)
            yield _row("players", wording.players_case(others + 1), ranking)


def _for_another(samples: int) -> Budget:
    """Only the best call is asked for, so sampling ends once the others trail by two margins."""
    most = min(samples // _SHARE_FOR_ANOTHER + 1, _MOST_FOR_ANOTHER)
    return replace(DEFAULT_BUDGET, samples=most, first_look=_FEWEST_FOR_ANOTHER, share_of_loss=0.5)


def _leaves_cards_out(position: Position) -> bool:
    return all(other.cards is None and other.hand_size is None for other in position.seats[1:])


def _shares_by_cards(ranking: Ranking) -> Any:
    """For each number, the share of the samples in which no opponent has more cards."""
    return ranking.counts[f"{CASE}samples"][:, SCORE_CASES:].sum(axis=0).cumsum() / ranking.samples


def _in_cases(ranking: Ranking, first: int, end: int) -> Ranking | None:
    pooled = {
        name.removeprefix(CASE): column[:, first:end].sum(axis=1)
        for name, column in ranking.counts.items()
        if name.startswith(CASE)
    }
    options = [valued.option for valued in ranking.options]
    return rank(pooled, options, True) if pooled["samples"].any() else None


def _in_band(ranking: Ranking, least: int, end: int) -> Ranking | None:
    return _in_cases(ranking, SCORE_CASES + least, SCORE_CASES + end)


def _edges_of_bands(ranking: Ranking) -> list[int]:
    """Neighbours that change the call in the same way are one band."""
    shares = _shares_by_cards(ranking)
    inner = sorted({int(np.abs(shares - share).argmin()) + 1 for share in _BANDS})
    bands = [_in_band(ranking, *ends) for ends in pairwise([0, *inner, CARDS_BINS])]
    calls = [(band or ranking).best.option for band in bands]
    joined = [below == above != ranking.best.option for below, above in pairwise(calls)]
    return [0, *(edge for edge, gone in zip(inner, joined, strict=True) if not gone), CARDS_BINS]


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
