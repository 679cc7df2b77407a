"""What following the advice loses against opponents that it knows nothing of."""

import json
import random
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import click
import numpy as np

import seasim
from scripts.checks.common import HELD_OUT, decisions, may_call, row, short_name, with_margin
from seasim.advice.describing.checks import check
from seasim.advice.describing.choices import choices_of
from seasim.advice.describing.position import read_position
from seasim.advice.describing.viewed import description_of
from seasim.advice.judging.assumptions import Assumptions, contenders_for
from seasim.advice.judging.budget import Budget
from seasim.advice.judging.described import HURRIED, weigh_position
from seasim.running.runner import Runner
from seasim.statistics.intervals import Z95
from simulator.moves import Phase
from simulator.rollouts.judge import CERTAIN
from simulator.rules import Rules

_MET_BY = ("expert", "balanced", "cautious", "patient", "aggressive")
_TABLES = (2, 3, 2, 4, 2)
_OF_A_CALL = ("players", "points", "score", "opponent_cards")
_OF_CARDS = ("players", "decision", "score", "hand", "played", "drawn", "left", "right")
_OF_CARDS += ("opponent_hand_size", "opponent_known", "opponent_played")
_ASSUMED = ("unknown", "master")
_TRUTH_SEED = 20_020


def _is_about_cards(game: Any) -> bool:
    return game.match.phase in (Phase.TAKE, Phase.KEEP) and game.table.caller < 0


def questions(of_calls: bool, seed: int) -> Iterator[dict[str, Any]]:
    """As a player would describe positions, each from a match of its own."""
    chance = random.Random(seed)
    for players in cycle(_TABLES):
        names, wanted = (
            chance.choices(_MET_BY, k=players),
            may_call if of_calls else _is_about_cards,
        )
        met = decisions(names, Rules(), chance.getrandbits(60), wanted)
        keys = description_of(next(islice(met, chance.randrange(8 if of_calls else 60), None)).game)
        said = {key: keys[key] for key in (_OF_A_CALL if of_calls else _OF_CARDS) if key in keys}
        if of_calls and chance.random() < 0.25:
            del said[chance.choice(["score", "opponent_cards"])]
        yield said


def wins(said: dict[str, Any], opponent: str, play_out: bool, budget: Budget, seed: int) -> Any:
    """By batch, the samples and then each option's wins, with the master playing on."""
    position = check(read_position(said, Rules()))
    assumed = Assumptions.of(contenders_for("master", opponent, said["players"]), Rules(), play_out)
    counts = weigh_position(position, assumed, budget, seed, Runner(), HURRIED).counts
    options = [choice.option for choice in choices_of(position)]
    return np.column_stack([counts["samples"], counts["win"][:, options] / CERTAIN])


def _means(batches: Any) -> Any:
    sums = np.sum(batches, axis=-2)
    return sums[..., 1:] / sums[..., :1]


def _regrets(truth: Any, chosen: int) -> tuple[Any, Any]:
    """By opponent. The best of noisy figures is flattered, so that regret errs on the high side.

    Picking it on half of the samples and measuring it on the rest errs on the low side.
    """
    whole, *halves = _means(truth), _means(truth[:, ::2]), _means(truth[:, 1::2])
    low = [
        np.take_along_axis(other, one.argmax(axis=1)[:, None], axis=1)[:, 0] - other[:, chosen]
        for one, other in (halves, halves[::-1])
    ]
    return np.mean(low, axis=0), whole.max(axis=1) - whole[:, chosen]


def _is_clearly_worse(truth: Any, chosen: int) -> bool:
    """Whether one other option clearly beats the chosen one against every opponent."""
    gaps, samples = truth[..., 1:] - truth[..., 1 + chosen, None], truth[..., :1]
    means = gaps.sum(axis=1) / samples.sum(axis=1)
    spread = np.sqrt(((gaps - means[:, None] * samples) ** 2).sum(axis=1)) / samples.sum(axis=1)
    return bool((means > Z95 * spread).all(axis=0).any())


@click.command()
@click.argument("checkpoint", type=click.Path(path_type=Path))
@click.option("--calls", default=60, help="Positions in which a call is open.")
@click.option("--cards", default=30, help="Choices of a card or a pile.")
@click.option("--samples", default=1500, help="Whole matches for each option and opponent.")
@click.option("--seed", default=1)
def regret(checkpoint: Path, calls: int, cards: int, samples: int, seed: int) -> None:
    """What the advised option loses to the best, in whole matches against held-out opponents.

    CHECKPOINT keeps those matches' results, to go on from. Use a new one for a new master.
    """
    known = json.loads(checkpoint.read_text()) if checkpoint.exists() else {}
    for title, of_calls, number in (("Calls", True, calls), ("Cards", False, cards)):
        regrets, worse = [], []
        for said in islice(questions(of_calls, seed), number):
            if (key := json.dumps([said, samples])) not in known:
                played = (wins(said, name, True, Budget(samples), _TRUTH_SEED) for name in HELD_OUT)
                known[key] = [batches.tolist() for batches in played]
                checkpoint.write_text(json.dumps(known))
            truth = np.array(known[key])
            advised = [_advised(said, opponent) for opponent in _ASSUMED]
            regrets.append([_regrets(truth, chosen) for chosen in advised])
            worse += [said] * _is_clearly_worse(truth, advised[0])
        if regrets:
            _report(title, np.array(regrets))
            print(
                f"Clearly worse against every opponent: {len(worse)} of {number}", *worse, sep="\n"
            )


def _advised(said: dict[str, Any], opponent: str) -> int:
    advice = seasim.advise(**said, opponent=opponent, flip=False)
    discard = advice.options[advice.best].get("discard")
    choices = choices_of(check(read_position(said, Rules())))
    return next(
        at
        for at, choice in enumerate(choices)
        if choice.key == advice.best
        and (choice.discard is None or discard in ("either", choice.discard.label))
    )


def _report(title: str, regrets: Any) -> None:
    """`regrets` are by position, assumption, side of the error and opponent."""
    row(f"{title}: regret in points", "Default, at least", "At most", "Default less `master`")
    for name, each in (
        *zip(map(short_name, HELD_OUT), regrets.T, strict=True),
        ("All", regrets.T.mean(axis=0)),
    ):
        (low, _), (high, by_master) = each
        row(name, *(with_margin(values, 2) for values in (low, high, high - by_master)))
