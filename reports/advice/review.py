"""The review of one match: its costliest decisions, and the chance to win as it went."""

from collections import Counter
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from reports import wording
from reports.document import Chart, Column, Document, Row, Section, Table
from reports.drawing import charts, palette
from reports.results.common import Findings
from reports.results.estimate import Estimate
from simulator.errors import listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COSTLIEST = 10
_MARKS = {"blunder": ("X", 9), "mistake": ("v", 7), "slip": ("o", 4)}  # the errors, worst first
_MOST_ROUND_LABELS = 16
_points = wording.Style(1, 100)


def document(data: Row, most: int | None = COSTLIEST) -> Document:
    """With the `most` costliest errors, or with None every decision."""
    rows = [_told(row) for row in data["decisions"]]
    shown = rows if most is None else [row for row in rows if row["verdict"] in _MARKS][:most]
    left_out = len(rows) - len(shown)
    table = Table(
        "decisions",
        "Decisions, the costliest first",
        shown,
        [
            Column("place", "Round, move"),
            Column("played_text", "Played"),
            Column("best_text", "Better"),
            Column("loss", "Win chance lost", wording.percent),
            Column("verdict", "Verdict"),
        ],
        f"--all lists the other {wording.counted(left_out, 'decision')}." if left_out else "",
    )
    in_order = sorted(rows, key=lambda row: row["number"])
    rounds = [next(group) for _, group in groupby(in_order, key=lambda row: row["round"])]
    course = Table(
        "rounds",
        "The chance to win as each round began",
        rounds,
        [
            Column("round", "Round", wording.whole),
            Column("win_probability", "Win chance", wording.percent, "ci95"),
        ],
        bar="win_probability",
    )
    chart = Chart(
        "win-chance",
        course_of(data),
        partial(_draw, in_order, rounds),
        "The chance to win the match after each decision, from what the player knew then.",
    )
    sections = [Section("The match", [chart, course, table])]
    return Document.of(
        Findings.from_json(data), f"Review of {_who(data)}", findings(data), sections
    )


def findings(data: Row) -> list[str]:
    rows, verdicts = data["decisions"], Counter(row["verdict"] for row in data["decisions"])
    errors = [row for row in rows if row["verdict"] in _MARKS]
    made = wording.counted(len(rows), "decision")
    if errors:
        tally = listed(wording.counted(verdicts[v], v) for v in _MARKS if verdicts[v])
        cost, worst = _points.estimate(Estimate.of(data, "total_loss")), _told(errors[0])
        sentences = [
            f"In {made}, {tally} cost {cost} percentage points of win chance in all.",
            f"The costliest choice, in round {worst['round']}, was to {worst['played_text']}; "
            f"it was better to {worst['best_text']}.",
        ]
    else:
        sentences = [f"No mistake stands out from the noise in {made}."]
    horizon = "" if data["played_out"] else ", with later rounds estimated from the totals"
    me, *others = (row["name"] for row in data["strategies"])
    return [
        *sentences,
        f"The best option found was played in {wording.counted(verdicts['best'], 'decision')}"
        + (f", and one within noise of it in {verdicts['close']}." if verdicts["close"] else "."),
        f"Each decision is judged from what the player knew, as if {me} played on "
        f"against {listed(dict.fromkeys(others))}{horizon}.",
    ]


def course_of(data: Row) -> str:
    """How the match went for the seat, in a sentence."""
    chances = [row["win_probability"] for row in data["decisions"]]
    winners, others = data["winners"], list(data["totals"])
    mine = others.pop(data["seat"])
    score = f"{mine} to {max(others)}"
    low, high = wording.whole_percent(min(chances)), wording.whole_percent(max(chances))
    if not winners:
        return f"Unfinished at {score}, with a chance to win between {low} and {high}"
    if data["seat"] not in winners:
        return f"Lost {score}; the chance to win peaked at {high}"
    return (
        f"{'Won' if len(winners) == 1 else 'Tied'} {score}; the chance to win was never under {low}"
    )


def _who(data: Row) -> str:
    seat = data["seat"]
    return f"seat {seat} ({data['seated'][seat]})" if data["seated"] else f"seat {seat}"


def _told(row: Row) -> Row:
    played, best = (row["options"][row[key]]["label"] for key in ("played", "best"))
    return {
        **row,
        "place": f"{row['round']}, {row['move']}",
        "played_text": played,
        "best_text": None if row["verdict"] == "best" else best,
    }


def _draw(rows: list[Row], rounds: list[Row], ax: "Axes") -> None:
    line = [Estimate.of(row, "win_probability", "ci95") for row in rows]
    charts.curves(
        ax,
        [row["number"] for row in rows],
        [charts.Series("", line, palette.STRATEGIES[0])],
        xlabel="Round",
        ylabel="Chance to win the match",
    )
    for verdict, (marker, size) in _MARKS.items():
        places = [(r["number"], r["win_probability"]) for r in rows if r["verdict"] == verdict]
        if places:
            xs, ys = zip(*places, strict=True)
            ax.plot(xs, ys, marker, ms=size, c=palette.WARNING, mec="white", label=verdict)
    labelled = rounds[:: -(-len(rounds) // _MOST_ROUND_LABELS)]
    ax.set_xticks([row["number"] for row in labelled], [str(row["round"]) for row in labelled])
    ax.xaxis.grid(visible=True)
    ax.set_ylim(-0.03, 1.03)
