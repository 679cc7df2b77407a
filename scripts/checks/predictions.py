"""The win rate that a review predicts, against the real one."""

import click
import numpy as np

import seasim
from reports.results.estimate import Estimate
from reports.wording import percent, percent_loss
from scripts.checks.common import row
from seasim.advice.reviewing.judge import Judge
from seasim.advice.reviewing.prediction import stake_in, win_rate
from seasim.advice.reviewing.scale import measured
from seasim.records.replay import decisions
from seasim.statistics.intervals import ratio

RULES, _SAMPLES = seasim.Rules(), 48  # few samples add noise, but no bias


def shortfalls(name: str, games: int, seed: int) -> tuple[Estimate, Estimate]:
    """In matches against the master: for each match, and for each unit of stake."""
    judge, sums = Judge.of(samples=_SAMPLES, seed=seed), np.zeros((games, 2))
    for game, row_ in enumerate(sums, 1):
        record = seasim.regenerate([name, "master"], seed=seed, game=game, fresh_deals=True)
        seat = (game - 1) % 2
        for decision in decisions(record):
            if decision.game.match.turn == seat:
                row_ += judge.shortfall(decision, RULES).value, stake_in(decision.game, RULES)
    return ratio(sums[:, 0], [1] * games), ratio(*sums.T)


def real_win_rate(name: str, seed: int) -> Estimate:
    result = seasim.run([name, "master"], 20_000, seed=seed, declarations=False).to_dict()
    return Estimate.of(result["strategies"][0], "win_rate", "ci95")


@click.command()
@click.argument("names", nargs=-1)
@click.option("--games", default=400, help="Reviewed for each strategy.")
@click.option("--seed", default=1)
def predictions(names: tuple[str, ...], games: int, seed: int) -> None:
    """What reviews say of strategies that had no part in the scale, against how they really do."""
    row("Strategy", "Falls below 50% by", "Its losses add up to", "Wins", "Predicted")
    for name in names or ("expert", "balanced", "cautious"):
        (each_match, by_stake), real = shortfalls(name, games, seed), real_win_rate(name, seed)
        predicted = win_rate(by_stake, measured()["steepness"])
        below = percent_loss.estimate(Estimate(0.5, 0.5, 0.5).minus(real))
        row(
            f"`{name}`",
            below,
            percent_loss.estimate(each_match),
            *map(percent.estimate, (real, predicted)),
        )
