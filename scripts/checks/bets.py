"""The advised chance that a bet holds, against how often it does."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

import click
import numpy as np

import seasim
from reports.results.estimate import Estimate
from reports.wording import percent
from scripts.checks.common import HELD_OUT, Met, decisions, may_call, row, short_name, with_margin
from seasim.advice.judging.assumptions import Assumptions, contenders_for
from seasim.running.jobs import set_table
from seasim.running.tallies import counts_of
from seasim.statistics.intervals import proportion
from simulator.moves import EVERY_CALL, Call
from simulator.rollouts.guessed import weigh_guesses
from simulator.rollouts.judge import CERTAIN
from simulator.rollouts.loop import Close, Rollouts, branch
from simulator.rollouts.tally import Weighing
from simulator.rules import Rules
from simulator.state import Game
from simulator.tally import BATCHES
from strategies.master.evaluator import judge_of
from strategies.master.shipped import evaluator_for
from strategies.unknown.conduct import Seen

_GUESSES, _SPACING = 64, 3  # one position in so many is kept, so that few share a round
_BET = 1 << Call.LAST_CHANCE
_ALLOWED, _MOST_POINTS = 0.025, 100


class Bet(NamedTuple):
    game: Game
    seen: Seen
    match: int
    held: bool  # with the real cards


def _bets(met: Iterator[Met], players: int, rules: Rules) -> Iterator[Bet]:
    """Those that are played out to a score."""
    rollouts = Rollouts(judge_of(evaluator_for(rules, players)))
    for game, lineup, seen, match in met:
        branch(game, lineup, _BET, rollouts)
        if (close := rollouts.outcomes[Call.LAST_CHANCE].close) <= Close.BET_FAILS:
            kept = Game.from_buffer_copy(game), Seen.from_buffer_copy(seen)
            yield Bet(*kept, match, close == Close.BET_HOLDS)


def real_bets(names: list[str], rules: Rules, seed: int) -> Iterator[Bet]:
    """Positions after the first round in which the first seat may call."""
    later = decisions(names, rules, seed, lambda game: game.match.round and may_call(game))
    return _bets(islice(later, 0, None, _SPACING), len(names), rules)


def weighed(bets: list[Bet], assumed: Assumptions, options: int, samples: int) -> Any:
    """By position and call, the sums that advice from a record is made of."""
    (game, lineup), judge, sums = set_table(assumed.contenders, assumed.rules), assumed.judge(), []
    for number, bet in enumerate(bets):
        asked, weighing = Game.from_buffer_copy(bet.game), Weighing(Rollouts(judge))
        asked.match.legal = options
        weigh_guesses(
            game, lineup, assumed.opponents(0, bet.seen), weighing, asked, number, 0, samples
        )
        counts = counts_of(weighing.batches)
        sums.append(
            [counts[name][:, : len(Call)].sum(axis=0) for name in ("win", "bets", "bets_won")]
        )
    return dict(zip(("win", "bets", "bets_won"), np.transpose(sums, (1, 0, 2)), strict=True))


@click.command()
@click.option("--positions", type=click.IntRange(100), default=2000, help="For each opponent.")
@click.option("--players", type=click.IntRange(2, 4), default=2)
@click.option("--expansion", "expansions", multiple=True, type=click.Choice(["salt", "pepper"]))
@click.option("--opponent", "opponents", multiple=True, help="The real one. [default: nine]")
@click.option("--seed", default=1)
def recorded_bets(positions: int, players: int, expansions: Any, opponents: Any, seed: int) -> None:
    """The default advice on the master's real bets, against opponents that it knows nothing of."""
    rules, missed, everyone = Rules(expansions), [], []
    unknown = Assumptions.usual(players, rules)
    row("Real opponent", "The bet held", "Error from records")
    for number, opponent in enumerate(opponents or HELD_OUT):
        names = ["master", *[opponent] * (players - 1)]
        bets = list(islice(real_bets(names, rules, 1000 * seed + number), positions))
        sums, held = weighed(bets, unknown, _BET, _GUESSES), np.array([bet.held for bet in bets])
        errors = (sums["bets_won"] / np.maximum(1, sums["bets"]))[:, Call.LAST_CHANCE] - held
        row(short_name(opponent), f"{held.mean():.1%}", with_margin(errors))
        everyone += errors.tolist()
        missed += [short_name(opponent)] * bool(abs(errors.mean()) > _ALLOWED)
    row("All", "", with_margin(everyone))
    print(f"Brier score from records: {np.mean(np.square(everyone)):.4f}")
    if missed:
        raise click.ClickException(f"the advice misses by over 2.5 points: {', '.join(missed)}")


def counted_and_described(
    me: str, opponent: str, players: int, matches: int, samples: int, points: Any = (7, 8, 9)
) -> Iterator[tuple[int, Estimate, Estimate]]:
    """By card points: how often `me` would win a bet in real matches, and what advice says."""
    counted = _counted([me, *[opponent] * (players - 1)], matches)
    for each in points:
        said = {"points": each, "players": players, "me": me, "opponent": opponent}
        bet = seasim.advise(**said, samples=samples, flip=False).options["last-chance"]
        yield each, counted[each], Estimate.of(bet, "bet_won")


def _counted(names: list[str], matches: int) -> dict[int, Estimate]:
    counts = np.zeros((_MOST_POINTS, 2, BATCHES))
    for bet in _bets(decisions(names, Rules(), 1, may_call), len(names), Rules()):
        if bet.match >= matches:
            break
        counts[bet.game.seats[0].holding.points, :, bet.match % BATCHES] += bet.held, 1
    return {points: proportion(*each) for points, each in enumerate(counts) if each.any()}


@click.command()
@click.argument("me")
@click.argument("opponent")
@click.option("--matches", default=10_000)
@click.option("--samples", default=12_000)
def described_bets(me: str, opponent: str, matches: int, samples: int) -> None:
    """The odds for named players in described positions, against those counted in their matches."""
    row("Players", "Points", "Counted", "Advised", "")
    for players in (2, 3, 4):
        for points, real, said in counted_and_described(me, opponent, players, matches, samples):
            apart = "apart" * (real.high < said.low or said.high < real.low)
            row(str(players), str(points), percent.estimate(real), percent.estimate(said), apart)


@click.command()
@click.option("--positions", default=2000)
@click.option("--players", type=click.IntRange(2, 4), default=2)
def judges(positions: int, players: int) -> None:
    """Judging a match when the round ends, less playing it out, among equals."""
    row("Players", "Win chance", "LAST CHANCE over STOP", "Playing on over STOP")
    for name in ("master", "expert"):
        real = Assumptions(contenders_for(name, name, players), Rules())
        bets = list(islice(real_bets([name] * players, Rules(), 1), positions))
        judged, played = (
            weighed(bets, replace(real, estimated=early), EVERY_CALL, 16)["win"] / (CERTAIN * 16)
            for early in (True, False)
        )
        errors = (judged - played).T
        gaps = (errors[call] - errors[Call.STOP] for call in (Call.LAST_CHANCE, Call.CONTINUE))
        row(f"`{name}`", with_margin(errors.mean(axis=0)), *map(with_margin, gaps))
