"""Cut whole records down to one seat: are they accepted, and do they get the same advice?"""

import random
import time
from collections import Counter
from typing import Any

import click

import seasim
from reports.results.estimate import Estimate
from seasim.records.completion import masked, one_seat
from seasim.records.files import read_records
from seasim.records.replay import Decision, decisions
from simulator.moves import Phase

SAMPLES = 1000


def advice(record: dict[str, Any], at: Decision) -> dict[str, Estimate]:
    place = {"round": at.round, "move": at.move, "decision": Phase(at.game.match.phase).label}
    options = seasim.advise(record=record, samples=SAMPLES, threads=1, **place)["options"]
    return {key: Estimate.of(row, "win_probability", "ci95") for key, row in options.items()}


def agreement(whole: dict[str, Estimate], cut: dict[str, Estimate]) -> str:
    if whole == cut:
        return "identical"
    gaps = [cut[key].minus(own) for key, own in whole.items() if key in cut]
    return "different" if any(gap.side() for gap in gaps) else "within noise"


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True)
@click.option("--every", default=10, help="Compare the advice at a decision of every Nth match.")
def one_seat_records(files: tuple[str, ...], every: int) -> None:
    chance, counts, seconds = random.Random(1), Counter[str](), 0.0
    for stored in (stored for file in files for stored in read_records(file)):
        record = stored.parse()
        seat = chance.randrange(record["players"])
        least, started = masked(record, seat), time.process_time()
        counts["matches"] += 1
        counts["accepted"] += seasim.replay(least).winners == record["winners"]
        seconds += time.process_time() - started
        if stored.number % every == 0:
            at = chance.choice([d for d in decisions(record) if d.game.match.turn == seat])
            whole = advice(record, at)
            for name, cut in {"all that it saw": one_seat(record, seat), "only ?": least}.items():
                counts[f"advice from {name}: {agreement(whole, advice(cut, at))}"] += 1
    for what, count in sorted(counts.items()):
        print(f"{count:6,} {what}")
    print(f"{seconds / counts['matches']:6.2f} s of processor time to replay a match")
