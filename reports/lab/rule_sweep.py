"""The report of a sweep over a house rule: who gains by it, and how it changes the game."""

from functools import partial
from itertools import groupby

from reports import character
from reports.document import Bullets, Chart, Document, Section
from reports.drawing import charts
from reports.lab import fresh_check
from reports.lab.fresh_check import setting
from reports.results.lab import RulePoint, RuleSweepResult
from reports.tables import Estimates, Labels, Table
from reports.wording import BANDS, WHISKERS, counted, percent

_CHARTED = ("rounds_per_game", "turns_per_round", "last_chance_share")
_MOST_NAMED = 4


def document(data: RuleSweepResult) -> Document:
    best = [point for point in data.points if point.best]
    own = [axis.name for axis in data.parameters[1:]]
    first, last = (setting(point.settings[data.rule]) for point in (best[0], best[-1]))
    going = f"Going from {data.rule}={first} to {last}"
    game = f"{going} {character.change(best[0].game, best[-1].game)}."
    method = (
        f"Each setting played the same {counted(data.games_per_point, 'match')} against "
        f"{fresh_check.rivals(data)}."
    )
    keys = [Labels(axis.name, axis.name) for axis in data.parameters]
    rate = Estimates("win_rate", f"{data.strategy} wins", percent)
    measures = [
        Estimates(key, words.capitalize(), style)
        for key in _CHARTED
        for words, style in [character.MEASURES[key]]
    ]
    # A strategy wins an even share against itself, under any rules.
    contest = own or [row.name for row in data.opponents] != [data.strategy]
    wins = f"{going} {_effect(data, best)}"
    flattered = (
        f"Under each rule it plays the {own[0]} that won most, which flatters it." if own else ""
    )
    shown = [*keys, *[rate] * bool(contest), *measures]
    by_rule = Table("by_rule", f"By {data.rule}", best, shown, f"{method} {flattered}".strip())
    findings = [*[f"{wins}."] * bool(contest), game, *(_best_settings(data, name) for name in own)]
    items: list[Chart | Table] = [
        _chart(data, best, "sweep", wins, rate),
        *(
            _chart(data, best, column.key, _trend(data, best, column), column)
            for column in measures
        ),
        by_rule,
        Table("points", "Every setting", data.points, [*keys, rate] if own else ()),
    ]
    return Document.of(
        data,
        f"Sweep of the rule {data.rule} for {data.strategy}",
        findings,
        [Section("The sweep", items if contest else items[1:])],
        [by_rule, Bullets("", findings[1:])],
        [("Strategy", data.strategy), ("Opponents", ", ".join(row.name for row in data.opponents))],
        games=data.games_per_point * len(data.points),
    )


def _effect(data: RuleSweepResult, best: list[RulePoint]) -> str:
    before, after = best[0].win_rate, best[-1].win_rate
    does = {1: "helps", 0: "makes no clear difference to", -1: "hurts"}[after.minus(before).side()]
    return (
        f"{does} {data.strategy} against {fresh_check.rivals(data)}: it wins "
        f"{percent.estimate(before)}, and then {percent.estimate(after)}"
    )


def _best_settings(data: RuleSweepResult, name: str) -> str:
    parts = []
    for value, run in groupby((p for p in data.points if p.best), lambda p: p.settings[name]):
        rules = [setting(point.settings[data.rule]) for point in run]
        span = " to ".join(dict.fromkeys([rules[0], rules[-1]]))
        parts.append(f"{setting(value)} with {data.rule}={span}")
    if len(parts) > _MOST_NAMED:
        parts[1:-1] = ["..."]
    close = sum(not point.best and not point.surely_worse for point in data.points)
    doubt = f" {counted(close, 'other setting')} could not be told from the best." if close else ""
    return f"The {name} that won most is {'; '.join(parts)}.{doubt}"


def _trend(data: RuleSweepResult, best: list[RulePoint], column: Estimates) -> str:
    first, last = (
        f"{column.style(column.figure(p))} with {data.rule}={setting(p.settings[data.rule])}"
        for p in (best[0], best[-1])
    )
    return f"{column.heading}: {first}, and {last}"


def _chart(
    data: RuleSweepResult, best: list[RulePoint], name: str, title: str, column: Estimates
) -> Chart:
    values, label = data.parameters[0].values, "Win rate" if name == "sweep" else column.heading
    figures, style = [column.figure(point) for point in best], column.style
    if isinstance(values[0], bool | str):
        labels = [f"{data.rule}={setting(value)}" for value in values]
        bars = partial(charts.bars, labels=labels, estimates=figures, xlabel=label, style=style)
        return Chart(name, title, bars, WHISKERS, charts.bars_height(labels))
    series = [charts.Series("", figures, fresh_check.FOUND)]
    curve = partial(
        charts.curves, xs=values, series=series, xlabel=data.rule, ylabel=label, style=style
    )
    return Chart(name, title, curve, BANDS, 2)
