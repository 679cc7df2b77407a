#!/usr/bin/env python3
"""Check advice against opponents that it knows nothing of, and draw the result.

For real positions in which the master may call, it compares the advised chance that a bet holds
with what happens, and the advised call with another assumption's. docs/opponents.md has the method.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from reports.document import Chart
from reports.drawing import palette
from reports.drawing.output import check_chart_path, save_chart
from reports.wording import whole_percent
from seasim.advice.describing.checks import check
from seasim.advice.describing.packing import sketch_of
from seasim.advice.describing.position import read_position
from seasim.advice.describing.viewed import description_of
from seasim.advice.judging.assumptions import Assumptions, contenders_for
from seasim.running.jobs import set_table
from seasim.statistics.intervals import Z95, bounded_mean
from simulator.chance import Stream
from simulator.moves import EVERY_CALL, Call, Phase
from simulator.play import apply, decide
from simulator.rollouts.described import Against, Harvest, harvest_deals
from simulator.rollouts.guessed import Rollouts, weigh_samples
from simulator.rollouts.judge import CERTAIN
from simulator.rollouts.loop import Branches, branch
from simulator.rounds import seed_round, start_match
from simulator.rules import Rules
from simulator.state import Game
from strategies.unknown.conduct import Seen, notice

OTHERS = Path(__file__).with_name("calibration_opponents.py")
OPPONENTS = (
    *("expert", "greedy:call=last-chance", "shells", "balanced:call_at=11", "cautious", "random"),
    *(f"{OTHERS}:{name}" for name in ("Lister", "Painter", "Spoiler")),
)
GUESSES, CALL_GUESSES, PLAY_OUTS, DECILES = 64, 384, 128, 10
ALLOWED_MISS = 0.025
SPACING = 3  # one position in this many is kept, so that few share a round
BET = 1 << Call.LAST_CHANCE


class Bet(NamedTuple):
    game: Game
    seen: Seen  # what a record of the match so far would show
    held: bool  # with the real cards


def real_bets(real: Assumptions, seed: int) -> Iterator[Bet]:
    """Positions after the first round in which seat 0 may call."""
    game, lineup = set_table(real.contenders, real.rules)
    match, branches, stream = game.match, Branches(round_only=True), Stream(seed)
    while True:
        start_match(game, stream.bits(), stream.bits())
        match.starter, seen, later = stream.below(real.players), Seen(), False
        while match.phase != Phase.MATCH_OVER:
            later |= match.phase == Phase.ROUND_OVER
            may_call = (match.turn, match.phase, match.legal) == (0, Phase.CALL, EVERY_CALL)
            if later and may_call and not stream.below(SPACING):
                branch(game, lineup, BET, branches)
                if (outcome := branches.outcomes[Call.LAST_CHANCE]).bet:
                    known = Seen.from_buffer_copy(seen)
                    yield Bet(Game.from_buffer_copy(game), known, bool(outcome.bet_won))
            action = decide(game, lineup)
            notice(game, action, True, seen)
            apply(game, lineup, action)


def weighed(bets: Sequence[Bet], assumed: Assumptions, options: int, samples: int) -> Any:
    """By position and call, the `Sums` that advice from a record is made of."""
    (_, lineup), rollouts, sums = set_table(assumed.contenders, assumed.rules), Rollouts(), []
    batches = np.ctypeslib.as_array(rollouts.batches)["options"][:, : len(Call)]
    for number, bet in enumerate(bets):
        asked = Game.from_buffer_copy(bet.game)
        asked.match.legal, batches[:] = options, 0
        assumed.set_up(rollouts, assumed.belief, 0, bet.seen)
        weigh_samples(asked, lineup, rollouts, number, 0, samples)
        sums.append([batches[name].sum(axis=0) for name in ("win", "bets", "bets_won")])
    return dict(zip(("win", "bets", "bets_won"), np.transpose(sums, (1, 0, 2)), strict=True))


def recorded_chances(bets: Sequence[Bet], assumed: Assumptions) -> Any:
    sums = weighed(bets, replace(assumed, equity=True), BET, GUESSES)
    return (sums["bets_won"] / np.maximum(1, sums["bets"]))[:, Call.LAST_CHANCE]


def described_chances(bets: Sequence[Bet], assumed: Assumptions) -> tuple[Any, Any]:
    """Each bet's chance from one deal at its description, and their mean by group of styles."""
    (game, lineup), harvest, rows = set_table(assumed.contenders, assumed.rules), Harvest(), []
    assumed.set_up(harvest.rollouts, assumed.belief)
    by_style = np.frombuffer(harvest.by_style[0], np.dtype(Against))
    for number, bet in enumerate(bets):
        described = read_position(description_of(bet.game), assumed.rules, assumed.players)
        harvest.sketch, by_style[:] = sketch_of(check(described)), 0
        harvest_deals(game, lineup, harvest, number, 0, 1)
        rows.append((by_style["bets_won"].copy(), by_style["bets"].copy()))
    won, tried = np.transpose(rows, (1, 0, 2))
    with np.errstate(invalid="ignore"):
        chances = won.sum(axis=1) / tried.sum(axis=1)
    # Each style is compared with the others in the same positions.
    scored = ~np.isnan(chances)
    surplus = (won - chances[:, None] * tried)[scored].sum(axis=0) / tried.sum(axis=0).clip(1)
    return chances, chances[scored].mean() + surplus


def call_gains(bets: Sequence[Bet], real: Assumptions, *assumed: Assumptions) -> Any:
    """The first assumption's call less the second's, played out with the real cards and players."""
    calls = (weighed(bets, one, EVERY_CALL, CALL_GUESSES)["win"].argmax(axis=1) for one in assumed)
    (_, lineup), branches, stream = set_table(real.contenders, real.rules), Branches(), Stream(1)
    gains = np.zeros(len(bets))
    for number, (bet, ours, theirs) in enumerate(zip(bets, *calls, strict=True)):
        game = Game.from_buffer_copy(bet.game)
        for _ in range(PLAY_OUTS * (ours != theirs)):
            game.secrets.key, game.secrets.coin_key = stream.bits(), stream.bits()
            seed_round(game)
            branch(game, lineup, int(1 << ours | 1 << theirs), branches)
            gains[number] += branches.outcomes[ours].win - branches.outcomes[theirs].win
    return gains / (CERTAIN * PLAY_OUTS)


def judge_errors(name: str, rules: Rules, players: int, positions: int, seed: int) -> str:
    """How far judging the match when the round ends is from playing it out, among equals."""
    real = Assumptions(contenders_for(name, name, players), rules)
    bets = list(islice(real_bets(real, seed), positions))
    judged, played = (
        weighed(bets, replace(real, equity=equity), EVERY_CALL, 16)["win"] / (CERTAIN * 16)
        for equity in (True, False)
    )
    miss = np.abs(np.subtract(*deciles(judged.ravel(), played.ravel()))).mean()
    errors = (judged - played).T
    gaps = (errors[call] - errors[Call.STOP] for call in (Call.LAST_CHANCE, Call.CONTINUE))
    return row(f"`{name}`", f"{100 * miss:.1f}", *map(with_margin, gaps))


def deciles(predicted: Any, real: Any) -> Any:
    """The mean prediction and the mean outcome in each tenth, by prediction."""
    tenths = np.array_split(np.argsort(predicted, kind="stable"), DECILES)
    return np.array([(predicted[tenth].mean(), real[tenth].mean()) for tenth in tenths]).T


def with_margin(values: Any) -> str:
    """A mean, in percentage points."""
    values = values[~np.isnan(values)]
    return f"{100 * values.mean():+.1f} ± {100 * Z95 * values.std() / len(values) ** 0.5:.1f}"


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def figures(name: str, found: dict[str, Any], styles: Any = None) -> str:
    held = found["held"]
    errors = (with_margin(found[key] - held) for key in ("record", "wrong", "described"))
    span = "" if styles is None else f"{styles.min():.0%} to {styles.max():.0%}"
    return row(name, f"{held.mean():.1%}", *errors, span, with_margin(found["gain"]))


def draw(ax: Any, curves: dict[str, Any], size: int) -> None:
    ax.axline((1, 1), slope=1, color=palette.MUTED, linestyle="--", linewidth=0.9)
    for (name, (xs, ys)), colour, marker in zip(
        curves.items(), palette.STRATEGIES, "os", strict=False
    ):
        _, lows, highs = np.array([bounded_mean(y, y * (1 - y), size) for y in ys]).T
        ax.plot(xs, ys, marker=marker, color=colour, label=name)
        ax.vlines(xs, lows, highs, color=colour, linewidth=1)
    ax.set(xlabel="Predicted chance that the bet holds", ylabel="How often it really did")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(whole_percent.tick)
        axis.grid(visible=True)


def chart(found: dict[str, Any], wrong: str, about: str) -> Chart:
    names = {"record": "an unknown opponent", "wrong": f"assuming {wrong}"}
    curves = {name: deciles(found[key], found["held"]) for key, name in names.items()}
    note = f"{about} Each point is a tenth of them, with its 95% interval. Dashed is perfect."
    drawing = partial(draw, curves=curves, size=len(found["held"]) // DECILES)
    title = "Predicted and real chances of winning a LAST CHANCE bet"
    return Chart("calibration", title, drawing, note, 3.4)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--positions", type=click.IntRange(100), default=2000, help="For each opponent.")
@click.option("--calls", type=click.IntRange(10), default=300, help="Those to advise a call in.")
@click.option("--players", type=click.IntRange(2, 4), default=2)
@click.option("--expansion", "expansions", multiple=True, type=click.Choice(["salt", "pepper"]))
@click.option("--target", type=int)
@click.option("--call-points", default=7)
@click.option("--opponent", "opponents", multiple=True, help="The real one. [default: nine]")
@click.option("--wrong", default="expert", help="The assumption to compare with.")
@click.option("--judges", is_flag=True, help="Instead, check judging a match before its end.")
@click.option("--seed", default=1)
@click.option("--plot", type=Path, help="Where to draw it, such as docs/images/calibration.png.")
def main(
    positions: int,
    calls: int,
    players: int,
    opponents: tuple[str, ...],
    wrong: str,
    judges: bool,
    seed: int,
    plot: Path | None,
    **house: Any,
) -> None:
    rules = Rules(**house)
    if judges:
        print(row("Players", "Decile miss", "LAST CHANCE over STOP", "Playing on over STOP"))
        for name in ("master", "expert"):
            print(judge_errors(name, rules, players, positions, seed))
        return
    if plot:
        check_chart_path(plot)
    unknown, mistaken = (
        Assumptions.of(contenders_for("master", name, players), rules, play_out=False)
        for name in ("unknown", wrong)
    )
    errors = "Error from records", f"Assuming `{wrong}`", "From descriptions"
    print(row("Real opponent", "The bet held", *errors, "Stated range", "Gain by the call"))
    results, missed = [], []
    for number, opponent in enumerate(opponents or OPPONENTS):
        real = Assumptions(contenders_for("master", opponent, players), rules)
        bets = list(islice(real_bets(real, 1000 * seed + number), positions))
        described, styles = described_chances(bets, unknown)
        found = {
            "held": np.array([bet.held for bet in bets], dtype=float),
            "record": recorded_chances(bets, unknown),
            "wrong": recorded_chances(bets, mistaken),
            "described": described,
            "gain": call_gains(bets[:calls], real, unknown, mistaken),
        }
        name = real.contenders[1].label.rpartition(".py:")[2]
        print(figures(f"`{name}`", found, styles), flush=True)
        results.append(found)
        if abs((found["record"] - found["held"]).mean()) > ALLOWED_MISS:
            missed.append(name)
    found = {key: np.concatenate([one[key] for one in results]) for key in results[0]}
    print(figures("All", found))
    ours, theirs = ((found[key] - found["held"]) ** 2 for key in ("record", "wrong"))
    print(
        f"Brier score from records: {ours.mean():.4f}, against {theirs.mean():.4f} assuming "
        f"{wrong}; the gap is ± {Z95 * (ours - theirs).std() / len(ours) ** 0.5:.4f}."
    )
    if plot:
        about = f"{len(ours):,} bets against {len(results)} opponents, {rules.describe(players)}."
        save_chart(chart(found, wrong, about), plot)
    if missed:
        raise click.ClickException(f"the advice misses by over 2.5 points: {', '.join(missed)}")


if __name__ == "__main__":
    main()
