"""That no reason for an option really speaks for the other one."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

import click

from reports.advice.reasons import in_words
from reports.results.reasons import Cause, Reason
from scripts.checks.described import real_positions
from seasim.advice.explaining import reasons as explaining
from seasim.advice.explaining.question import Question
from seasim.advice.judging.assumptions import Assumptions
from seasim.advice.judging.budget import Budget
from seasim.advice.judging.guessed import weigh
from seasim.advice.judging.ranking import Ranking
from seasim.records.alternatives import Alternative
from simulator.native import members
from simulator.rollouts.loop import Close
from simulator.state import Game

_SHARES = {
    Cause.OWN_MERMAIDS: (Close.MERMAIDS, 1),
    Cause.RIVAL_MERMAIDS: (Close.RIVAL_MERMAIDS, -1),
    Cause.BET_BROKEN: (Close.RIVAL_BET_FAILS, 1),
    Cause.RIVAL_MISJUDGES: (Close.RIVAL_BET_FAILS, 1),
    Cause.BET_FAILS: (Close.BET_FAILS, -1),
    Cause.FAILED_BET: (Close.BET_FAILS, -1),
}


def is_against(reason: Reason, ranking: Ranking, good: int, bad: int) -> bool:
    """Whether a reason's own figures, or the ranking's, favour the option that it is against."""
    one, other, values = ranking[good], ranking[bad], reason.values
    if reason.cause in (Cause.OWN_POINTS, Cause.LAST_POINTS):
        return one.points.value <= other.points.value
    if reason.cause == Cause.RIVAL_POINTS:
        return one.points.value - one.margin.value >= other.points.value - other.margin.value
    if reason.cause == Cause.EVENT_DUE:
        welcome = (values["holder"] == 0) != values["event"].hinders
        return bool(welcome != (values["one"] > values["another"]))
    if reason.cause in _SHARES:
        close, sign = _SHARES[reason.cause]
        first, second = (ranking.counts[f"closes_of_{o}"][:, close, 0].sum() for o in (good, bad))
        return bool(sign * (first - second) <= 0)
    return bool(values.get("more", values.get("gain", 1)) <= values.get("less", 0))


def wrong_reasons(game: Game, samples: int, causes: Counter[str]) -> Iterator[str]:
    """Those of the best option that are against it, or that the next best is given as well."""
    options = {option: option for option in members(game.match.legal)}
    question, ranking = (
        Question.of_views([Alternative(game, options)]),
        weigh(game, Assumptions.at(game), Budget(samples)),
    )
    best, second = ranking.best.option, question.runner_up(ranking)
    turned = explaining.reasons(question, ranking, second, best)
    theirs = in_words(
        [r for r in turned if not r.is_cost and r.cause != Cause.CLOSE], question.seats
    )
    for reason in explaining.reasons(question, ranking, best, second):
        causes[reason.cause.name.lower()] += 1
        (sentence,), pair = in_words([reason], question.seats), (best, second)
        if sentence in theirs or is_against(reason, ranking, *pair[:: -1 if reason.is_cost else 1]):
            yield f"{question.names[best].label}, not {question.names[second].label}: {sentence}"


@click.command()
@click.option("--positions", default=1000)
@click.option("--samples", default=500)
@click.option("--seed", default=1)
def reasons(positions: int, samples: int, seed: int) -> None:
    """The reasons given in real positions of every kind: does any favour the other option?"""
    causes = Counter[str]()
    games = islice(real_positions(seed), positions)
    wrong = [text for game, _ in games for text in wrong_reasons(game, samples, causes)]
    print(*(f"{count:6} {cause}" for cause, count in causes.most_common()), *wrong, sep="\n")
    if wrong:
        raise click.ClickException(
            f"{len(wrong)} of {causes.total()} reasons favour the other option"
        )
