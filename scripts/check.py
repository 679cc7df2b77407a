"""Check seasim's answers against what really happens. docs/methods.md has the results."""

import sys
from pathlib import Path

import click

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from scripts.checks import (
    bets,
    described,
    intervals,
    one_seat,
    pocket,
    predictions,
    reasons,
    regret,
)

CHECKS = [
    regret.regret,
    bets.recorded_bets,
    bets.described_bets,
    bets.judges,
    described.answered,
    described.grid,
    reasons.reasons,
    pocket.pocket,
    predictions.predictions,
    intervals.call_coverage,
    intervals.false_winners,
    one_seat.one_seat_records,
]

if __name__ == "__main__":
    click.Group(commands=CHECKS, help=__doc__, context_settings={"show_default": True})()
