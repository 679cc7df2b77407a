"""The review of all of a player's matches: how well they play, and what to work on."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from reports import wording
from reports.advice import judged, luck
from reports.document import Bullets, Chart, Document, Part, Section
from reports.drawing import charts, palette
from reports.results.review import CostlyHabit, Period, PlayerReview
from reports.tables import Estimates, Labels, Numbers, Table
from reports.wording import capital

if TYPE_CHECKING:
    from matplotlib.axes import Axes

KINDS = {
    "take": "Pile or deck",
    "keep": "Which drawn card to keep",
    "discard": "Where to discard",
    "lay": "Laying duos",
    "call": "Calling or playing on",
    "pile": "Which pile crabs search",
    "search": "Which card crabs take",
    "victim": "Which opponent",
    "peek": "The lobster's pick",
    "swap": "What to swap for",
    "give": "What to give in a swap",
    "rob": "Which duo sharks take",
    "angelfish": "The angelfish's card",
    "event": "Which event to keep",
}
_SKIPPED_SHOWN = 3
_LEAST_CHANGE = 0.0001  # the last digit of a rate as it is shown
_PER_MATCH = " per match"


def document(data: PlayerReview, details: bool = False) -> Document:
    """`details` adds the worst examples of each habit to the summary."""
    shown = as_shown(data)
    chart, by_kind = _by_kind(shown)
    rates = [*judged.scale_chart(data, data.player), *_trend(shown)]
    habits = [_habit(number, habit) for number, habit in enumerate(data.habits, 1)]
    sections = [
        Section("The error rate", [*rates, Table("matches", "Matches", data.matches)]),
        Section("Luck and skill", [luck.chart(data, _PER_MATCH)]),
        Section("By kind of decision", [chart, by_kind]),
        Section("The habits that cost most, with their worst examples", habits),
    ]
    title = "Review of your matches" if data.player == "you" else f"Review of {data.player}"
    summary: list[Part] = [
        Bullets(
            "The habits that cost most win chance",
            [f"{capital(_cost_of(h))}." for h in data.habits],
        ),
        replace(by_kind, columns=by_kind.columns[:-1]),
        Bullets("", [f"{_change(data)}.", luck.in_brief(data, _PER_MATCH), *_skipped(data)]),
    ]
    if details:
        summary = [*habits, by_kind, Bullets("", findings(data, with_habits=False)[1:])]
    return Document.of(data, title, findings(data), sections, summary, games=data.games)


def as_shown(data: PlayerReview) -> PlayerReview:
    """With no loss below zero."""
    lost = judged.lost
    return replace(
        data,
        trend=[replace(period, error_rate=lost(period.error_rate)) for period in data.trend],
        matches=[replace(match, error_rate=lost(match.error_rate)) for match in data.matches],
        by_kind=[
            replace(k, error_rate=lost(k.error_rate), loss_per_match=lost(k.loss_per_match))
            for k in data.by_kind
        ],
    )


def findings(data: PlayerReview, with_habits: bool = True) -> list[str]:
    matches, habits = wording.counted(data.games, "match"), data.habits if with_habits else []
    return [
        f"Judging by {matches} ({data.won:,} won), {predicted}."
        if (predicted := judged.prediction(data, data.player))
        else f"In {matches} ({data.won:,} won), {data.player} lost {judged.rate_sentence(data)}.",
        *(f"Habit {at}: {_cost_of(habit)}." for at, habit in enumerate(habits, 1)),
        *["No habit stands out from the noise."] * (not data.habits),
        f"{_change(data)}.",
        luck.sentence(data, _PER_MATCH),
        *_defeats(data),
        judged.method(data),
        *_skipped(data),
    ]


def _cost_of(habit: CostlyHabit) -> str:
    times, cost = wording.counted(habit.times, "time"), judged.points.estimate(habit.cost)
    return f"{habit.habit}: {times}, {cost} points in all"


def _defeats(data: PlayerReview) -> list[str]:
    blamed = [luck.to_blame(m.luck, m.skill) for m in data.matches if m.outcome == "lost"]
    sentence = (
        f"Of {wording.counted(len(blamed), 'defeat')}, the cards cost more in "
        f"{blamed.count('cards'):,}, and the choices in {blamed.count('choices'):,}."
    )
    return [sentence] * bool(blamed)


def _change(data: PlayerReview) -> str:
    if not data.change.known:
        return "A trend needs more matches"
    change = wording.Style(2, 100, sign=True).estimate(data.change)
    side = data.change.side() * (abs(data.change.value) >= _LEAST_CHANGE)
    course = {-1: "Improving", 0: "No clear trend", 1: "Getting worse"}[side]
    return f"{course}: from the first match to the last, the error rate changed by {change}"


def _skipped(data: PlayerReview) -> list[str]:
    if not data.skipped:
        return []
    cases = [f"match {one.game} ({one.reason})" for one in data.skipped[:_SKIPPED_SHOWN]]
    more = len(data.skipped) - len(cases)
    return [f"Left out: {'; '.join(cases)}" + (f"; and {more:,} more." if more else ".")]


def _span(period: Period) -> str:
    return f"{period.first} to {period.last}" if period.last > period.first else str(period.last)


def _trend(data: PlayerReview) -> list[Chart | Table]:
    if len(data.trend) < 2:
        return []
    rows = [{"matches": _span(period), **period.to_json()} for period in data.trend]
    note = f"Each dot is a match, and the line joins the means of several. {wording.BANDS}"
    return [
        Chart("trend", _change(data), partial(_draw_trend, data), note),
        Table("trend", "The error rate, in order of play", rows),
    ]


def _draw_trend(data: PlayerReview, ax: "Axes") -> None:
    rates = [match.error_rate.value for match in data.matches]
    ax.plot(range(1, len(rates) + 1), rates, ".", ms=4, c=palette.NEUTRAL, alpha=0.6)
    charts.curves(
        ax,
        [(period.first + period.last) // 2 for period in data.trend],
        [charts.Series("", [period.error_rate for period in data.trend], palette.STRATEGIES[0])],
        xlabel="Match, in order of play",
        ylabel="Points lost per decision",
        style=judged.rate,
        reference=0,
    )


def _by_kind(data: PlayerReview) -> tuple[Chart, Table]:
    names = [KINDS[kind.decision] for kind in data.by_kind]
    draw = partial(
        charts.bars,
        labels=names,
        estimates=[kind.loss_per_match for kind in data.by_kind],
        xlabel="Points of win chance lost per match",
        style=judged.points,
    )
    rows = [{"kind": KINDS[kind.decision], **kind.to_json()} for kind in data.by_kind]
    columns = [
        Labels("kind", "Decision"),
        Numbers("decisions", "Made"),
        Numbers("errors", "Clear errors"),
        Estimates("loss_per_match", "Points lost per match", judged.points),
        Estimates("error_rate", "Per decision", judged.rate),
    ]
    title = f"The costliest kind of decision: {names[0]}"
    chart = Chart("by-kind", title, draw, wording.WHISKERS, charts.bars_height(names))
    return chart, Table("by-kind", "Win chance lost, by kind of decision", rows, columns)


def _habit(number: int, habit: CostlyHabit) -> Table:
    cases = [
        (f"Match {game}, round {choice.round}, move {choice.move}", choice)
        for game, choice in ((example.game, example.choice) for example in habit.examples)
    ]
    return judged.explained(f"habit-{number}", f"{number}. {capital(_cost_of(habit))}", cases)
