"""The report of a tuning: what it gained on fresh deals, how the search went, and what changed."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from reports.document import Bullets, Chart, Document, Section
from reports.drawing import charts, palette
from reports.lab import fresh_check
from reports.lab.fresh_check import setting
from reports.results.estimate import Estimate
from reports.results.lab import Improvement, Tuned, TuneResult
from reports.tables import Labels, Table
from reports.wording import Style, counted, percent
from simulator.errors import listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS, _MOST_ON_SCREEN = 15, 8


def document(data: TuneResult) -> Document:
    parameters = Table(
        "parameters",
        "Parameters",
        data.parameters,
        [Labels("name", "Parameter"), Labels("start", "Start"), Labels("tuned", "Tuned")],
    )
    items: list[Table | Chart] = [
        _changes_chart(data),
        parameters,
        Table("generations", "Generations", data.generations),
        Table("left_alone", "Left alone", data.left_alone),
    ]
    games = len(data.generations) * data.population * data.games_per_candidate
    findings = [*_left_alone(data)]
    if (check := data.check) is None:
        findings = [fresh_check.unchecked(data.tuned_strategy), *findings]
        sections = [Section("The search", items)]
    else:
        verdict = fresh_check.verdict(data, check, "The tuned strategy")
        saved = f"It is saved as {data.saved_to}" if data.saved_to else ""
        findings = [
            verdict,
            fresh_check.rates(data, check),
            fresh_check.setbacks(check),
            *findings,
            saved,
        ]
        sections = [
            Section("The search", [_progress(data, check.change), *items]),
            fresh_check.section(check, "Tuned", verdict),
        ]
        games += 2 * check.games
    search = (
        f"CMA-ES: {counted(len(data.generations), 'generation')} of {data.population} "
        f"candidates, with {counted(data.games_per_candidate, 'match')} each"
    )
    moved = [row for row in _by_change(data) if _steps(row)]
    title = "The largest changes" if len(moved) > _MOST_ON_SCREEN else "What changed"
    changed = replace(parameters, title=title, rows=moved[:_MOST_ON_SCREEN])
    against = "in self-play" if data.self_play else f"against {fresh_check.rivals(data)}"
    return Document.of(
        data,
        f"Tuning {data.strategy} {against}",
        [findings[0], _changes(data), *findings[1:]],
        sections,
        [changed if changed.rows else _changes(data), Bullets("", findings[1:])],
        [("Opponents", ", ".join(row.name for row in data.opponents)), ("Search", search)],
        games=games,
    )


def _steps(row: Tuned) -> float:
    return float((row.tuned - row.start) / row.step)


def _by_change(data: TuneResult) -> list[Tuned]:
    return sorted(data.parameters, key=lambda row: -abs(_steps(row)))


def _changes(data: TuneResult) -> str:
    moved = [
        f"{row.name} from {setting(row.start)} to {setting(row.tuned)}"
        for row in _by_change(data)[:3]
        if _steps(row)
    ]
    if not moved:
        return "The search ended where it began."
    return f"It changed {listed(moved)}{', among others' * (len(data.parameters) > 3)}."


def _left_alone(data: TuneResult) -> list[str]:
    sentences = {
        "changed no match": "Not tuned, since moving them changed no trial match: {}.",
        "has no step": "Not tuned, since they have no step: {}. Name any with --parameter.",
    }
    return [
        sentence.format(", ".join(names))
        for reason, sentence in sentences.items()
        if (names := [row.name for row in data.left_alone if row.reason == reason])
    ]


def _progress(data: TuneResult, change: Improvement) -> Chart:
    rows = data.generations
    # A generation measures the best guess that it was drawn around.
    completed = [row.generation - 1 for row in rows]
    rates = [row.win_rate for row in rows]

    def draw(ax: "Axes") -> None:
        charts.curves(
            ax,
            completed,
            [charts.Series("best guess so far", rates, fresh_check.FOUND)],
            xlabel="Generations completed",
            ylabel="Win rate",
            reference=change.start_win_rate.value,
        )
        value, low, high = change.win_rate
        ax.vlines(len(rows), low, high, color=palette.INK, linewidth=1.2)
        ax.plot(len(rows), value, "*", color=palette.INK, ms=9, label="the result")

    title = (
        f"The win rate against {fresh_check.rivals(data)} went from "
        f"{percent(change.start_win_rate)} to {percent(change.win_rate)}."
    )
    note = (
        "Each point is measured on deals that had no part in choosing it. The dashed line is the "
        "start. If the curve still rises at the end, give it more --generations."
    )
    return Chart("progress", title, draw, note, height=2.8)


def _changes_chart(data: TuneResult) -> Chart:
    rows = _by_change(data)[:_MOST_BARS]
    draw = partial(
        charts.bars,
        labels=[row.name for row in rows],
        estimates=[Estimate.exactly(_steps(row)) for row in rows],
        xlabel="Change, in the parameter's own steps",
        colours=fresh_check.FOUND,
        style=Style(1, sign=True),
        reference=0,
    )
    note = (
        "The largest changes. They are settings, not measurements, and one that hardly matters "
        "drifts by chance; the sweep command shows what each is worth."
    )
    return Chart("changes", _changes(data), draw, note, 0.6 + 0.22 * len(rows))
