"""Finding the decision at a place in a record, and weighing it from what the record says."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from seasim.advice.judging.assumptions import Assumptions
from seasim.advice.judging.budget import Budget
from seasim.advice.judging.guessed import weigh
from seasim.advice.judging.ranking import CLOSES_OF, SAMPLES_BY_VIEW, WIN_BY_VIEW, Ranking, rank
from seasim.records.alternatives import Alternative
from seasim.records.header import read_header
from seasim.records.replay import Decision, decisions
from seasim.running.jobs import Counts
from simulator.chance import derive
from simulator.errors import SeasimError, listed, quoted, whole_number
from simulator.moves import Phase
from simulator.rollouts.tally import Sums

_FAR = 10**6
_NEAREST = 4


def find_decision(
    stored: Mapping[str, Any], number: int, round_: object, move: object, name: object
) -> Decision:
    """The decision at a round and move, or with neither, the one at which the record stops.

    A move can hold several, such as take, keep and discard; `name` picks one, or else the first.
    """
    found, viewer = decisions(stored, number), read_header(stored).viewer
    who = None if viewer is None else f"seat {viewer}, whose record it is,"
    if round_ is None and move is None:
        if not found or found[-1].action is not None:
            raise SeasimError(
                f"the record does not stop at a choice{f' of {who}' if who else ','} "
                "so name a round and a move in it; "
                "`seasim replay FILE --game N` shows their numbers"
            )
        there = found[-1:]
    elif round_ is None or move is None:
        raise SeasimError("name both the round and the move, or neither for the record's end")
    else:
        place = whole_number("the round", round_, 1, _FAR), whole_number("the move", move, 0, _FAR)
        there = _at(found, *place, who)
    named = {Phase(decision.game.match.phase).label: decision for decision in there}
    if name is not None and str(name).strip().lower() not in named:
        raise SeasimError(f"the choice there is {listed(list(named), 'or')}, not {quoted(name)}")
    return there[0] if name is None else named[str(name).strip().lower()]


def _at(found: list[Decision], round_: int, move: int, who: str | None) -> list[Decision]:
    in_round = [decision for decision in found if decision.round == round_]
    if not in_round:
        last = f"; the last is in round {found[-1].round}" if found else ""
        raise SeasimError(f"the record has no choice in round {round_}{last}")
    there = [decision for decision in in_round if decision.move == move]
    if not there:
        moves = sorted({decision.move for decision in in_round}, key=lambda m: abs(m - move))
        nearest = listed([str(m) for m in sorted(moves[:_NEAREST])], "or")
        none = f"{who} has no choice" if who else "nobody has a choice"
        raise SeasimError(f"{none} at move {move} of round {round_}; try {nearest}")
    return there


def weigh_views(
    views: Sequence[Alternative],
    assumed: Assumptions,
    budget: Budget,
    seed: int,
    threads: int | None = None,
) -> Ranking:
    """`weigh` a decision over its views.

    Each of several views is one batch, so the intervals allow for the choice of views. Those of
    the win chances also allow for not knowing which view was the real one.
    """
    (first, options, seen), count = views[0], len(views)
    ranking = weigh(first, assumed, budget.for_one_of(count), seen, seed, threads)
    if count == 1:
        return ranking
    rankings = [ranking] + [
        weigh(game, assumed, Budget(ranking.samples), seen, derive(seed, number), threads)
        for number, (game, *_) in enumerate(views[1:])
    ]
    rows = [_one_batch(r.counts, view.options) for r, view in zip(rankings, views, strict=True)]
    counts = {name: np.stack([row[name] for row in rows]) for name in rows[0]}
    return rank(counts, options, first.match.phase == Phase.CALL)


def _one_batch(counts: Counts, options: Mapping[int, int]) -> Counts:
    sums = {name: column.sum(axis=0) for name, column in counts.items()}
    for name, *_ in Sums._fields_:
        sums[name][list(options)] = sums[name][list(options.values())]
    sums[WIN_BY_VIEW], sums[SAMPLES_BY_VIEW] = counts["win"].copy(), counts["samples"]
    sums[WIN_BY_VIEW][:, list(options)] = counts["win"][:, list(options.values())]
    cases = {f"{CLOSES_OF}{option}": sums[f"{CLOSES_OF}{its}"] for option, its in options.items()}
    return {name: sums[name] for name in sums if not name.startswith(CLOSES_OF)} | cases
