#!/usr/bin/env python3
"""Check the advice's chance of winning a bet against what really happens, and draw it.

It also checks the match-equity table against playing the match out. docs/advice.md has the method.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import click
import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from reports.document import Chart
from reports.drawing import palette
from reports.drawing.output import check_chart_path, save_chart
from reports.wording import whole_percent
from seasim.advice.assumptions import Assumptions, contenders_for
from seasim.running.jobs import set_table
from seasim.statistics.intervals import Z95, bounded_mean
from simulator.chance import Stream
from simulator.inference.belief import Belief, uniform
from simulator.inference.judge import CERTAIN
from simulator.inference.rollouts import Branches, branch
from simulator.inference.weighing import RolloutBatch, Rollouts, weigh_samples
from simulator.moves import EVERY_CALL, Call, Phase
from simulator.play import apply, decide
from simulator.rounds import start_match
from simulator.rules import Rules
from simulator.state import NOBODY, Game

GUESSES, PLAY_OUTS, DECILES = 128, 16, 10
ALLOWED_MISS, ALLOWED_BIAS = 0.02, 0.005
SPACING = 4  # one position in this many is kept, so that few share a round
BET = 1 << Call.LAST_CHANCE


def fresh_positions(real: Assumptions, seed: int) -> Iterator[tuple[Game, bool]]:
    """Positions in which seat 0 may call, and whether a bet wins with the real cards."""
    game, lineup = set_table(real.contenders, real.rules)
    match, branches, stream = game.match, Branches(), Stream(seed)
    while True:
        start_match(game, stream.bits(), stream.bits())
        match.starter = stream.below(real.players)
        while match.phase != Phase.MATCH_OVER:
            may_call = (match.turn, match.phase, match.legal) == (0, Phase.CALL, EVERY_CALL)
            if may_call and not stream.below(SPACING):
                branch(game, lineup, BET, branches)
                if (outcome := branches.outcomes[Call.LAST_CHANCE]).bet:
                    yield Game.from_buffer_copy(game), bool(outcome.bet_won)
            apply(game, lineup, decide(game, lineup))


def weighed(
    games: list[Game], assumed: Assumptions, belief: Belief, options: int, samples: int
) -> Any:
    """For each position and call, the `Sums` that advice is made from."""
    _, lineup = set_table(assumed.contenders, assumed.rules)
    rollouts, sums = Rollouts(), []
    assumed.set_up(rollouts, belief)
    batches = np.frombuffer(rollouts.batches, dtype=np.dtype(RolloutBatch))["options"][
        :, : len(Call)
    ]
    for number, game in enumerate(games):
        asked = Game.from_buffer_copy(game)
        asked.match.legal, batches[:] = options, 0
        if weigh_samples(asked, lineup, rollouts, number, 0, samples) != NOBODY:
            raise click.ClickException("a strategy gave an illegal answer")
        sums.append([batches[name].sum(axis=0) for name in ("win", "bets", "bets_won")])
    return np.array(sums).transpose(1, 2, 0)


def bet_chances(games: list[Game], assumed: Assumptions, belief: Belief) -> Any:
    _, bets, won = weighed(games, replace(assumed, equity=True), belief, BET, GUESSES)
    return won[Call.LAST_CHANCE] / np.maximum(1, bets[Call.LAST_CHANCE])


def deciles(predicted: Any, real: Any) -> Any:
    """The mean prediction and the mean outcome in each tenth, by prediction."""
    tenths = np.array_split(np.argsort(predicted, kind="stable"), DECILES)
    return np.array([(predicted[tenth].mean(), real[tenth].mean()) for tenth in tenths]).T


def mean_miss(predicted: Any, real: Any) -> float:
    return float(np.abs(np.subtract(*deciles(predicted, real))).mean())


def with_margin(values: Any) -> str:
    """A mean, in percentage points."""
    return f"{100 * values.mean():+.2f} ± {100 * Z95 * values.std() / len(values) ** 0.5:.2f}"


def check_equity(games: list[Game], real: Assumptions) -> bool:
    """Whether the table's gaps between calls are right on average."""
    table, played = (
        weighed(games, replace(real, equity=equity), real.belief, EVERY_CALL, PLAY_OUTS)[0]
        / (CERTAIN * PLAY_OUTS)
        for equity in (True, False)
    )
    error = table - played
    print("\nThe equity table less playing out, in percentage points of win chance:")
    print(f"  mean miss over the deciles  {100 * mean_miss(table.ravel(), played.ravel()):.2f}")
    gaps = {call: error[call] - error[Call.STOP] for call in (Call.LAST_CHANCE, Call.CONTINUE)}
    for call, gap in gaps.items():
        print(f"  {call.label + ' over stop':27} {with_margin(gap)}")
    return all(abs(gap.mean()) <= ALLOWED_BIAS for gap in gaps.values())


def draw(ax: Any, curves: dict[str, Any], size: int) -> None:
    ax.axline((1, 1), slope=1, color=palette.MUTED, linestyle="--", linewidth=0.9)
    for (name, (xs, ys)), colour, marker in zip(
        curves.items(), palette.STRATEGIES, "osD", strict=False
    ):
        _, lows, highs = np.array([bounded_mean(y, y * (1 - y), size) for y in ys]).T
        ax.plot(xs, ys, marker=marker, color=colour, label=name)
        ax.vlines(xs, lows, highs, color=colour, linewidth=1)
    ax.set(xlabel="Predicted chance that the bet holds", ylabel="How often it really did")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(whole_percent.tick)
        axis.grid(visible=True)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--positions", type=click.IntRange(100), default=8000)
@click.option("--players", type=click.IntRange(2, 4), default=2)
@click.option("--expansion", "expansions", multiple=True, type=click.Choice(["salt", "pepper"]))
@click.option("--opponent", default="expert", help="The strategy that the opponents really play.")
@click.option("--wrong", default="greedy", help="The wrong guess at it.")
@click.option("--seed", default=1)
@click.option(
    "--plot", type=Path, default=Path(__file__).parents[1] / "docs/images/calibration.png"
)
def main(
    positions: int,
    players: int,
    expansions: tuple[str, ...],
    opponent: str,
    wrong: str,
    seed: int,
    plot: Path,
) -> None:
    check_chart_path(plot)
    real, mistaken = (
        Assumptions(contenders_for("expert", name, players), Rules(expansions))
        for name in (opponent, wrong)
    )
    found = list(islice(fresh_positions(real, seed), positions))
    games, won = [game for game, _ in found], np.array([held for _, held in found], dtype=float)
    predictions = {
        f"learnt from {opponent}": bet_chances(games, real, real.belief),
        "uniform hidden cards": bet_chances(games, real, uniform()),
        f"assuming {wrong} instead": bet_chances(games, mistaken, mistaken.belief),
    }
    print(f"{positions:,} positions against {opponent}; the bet really held in {won.mean():.1%}.")
    print(f"{'Percentage points':28}{'decile miss':>12}{'bias':>16}{'Brier score':>13}")
    for name, chances in predictions.items():
        miss, brier = 100 * mean_miss(chances, won), ((chances - won) ** 2).mean()
        print(f"{name:28}{miss:12.2f}{with_margin(chances - won):>16}{brier:13.4f}")
    table_is_right = opponent != "expert" or check_equity(games, real)
    curves = {name: deciles(chances, won) for name, chances in predictions.items()}
    note = (
        f"{positions:,} positions of expert against {opponent}, {real.rules.describe(players)}. "
        "Each point is a tenth of them, with its 95% interval. The dashed line is perfect."
    )
    title = "Predicted and real chances of winning a LAST CHANCE bet"
    drawing = partial(draw, curves=curves, size=positions // DECILES)
    save_chart(Chart("calibration", title, drawing, note, 3.4), plot)
    if mean_miss(next(iter(predictions.values())), won) > ALLOWED_MISS:
        raise click.ClickException(f"the advice misses by more than {100 * ALLOWED_MISS:g} points")
    if not table_is_right and Assumptions.of(real.contenders, real.rules, play_out=False).equity:
        raise click.ClickException("advice uses this equity table, but its gaps are biased")


if __name__ == "__main__":
    main()
