"""The game itself: the starter's advantage, mermaid wins, and what the expansions change."""

from functools import partial

from reports import character
from reports.character import RARE
from reports.document import Chart, Section
from reports.drawing import charts
from reports.results.common import Character
from reports.results.guide import Expanded, GuideResult
from reports.tables import Labels, Table
from reports.wording import percent


def _name(row: Expanded) -> str:
    return " + ".join(f"Extra {name.title()}" for name in row.expansions) or "Base game"


def _chosen(data: GuideResult) -> Character:
    return next(r.game for r in data.expansions if r.expansions == data.rules["expansions"])


def _starter(data: GuideResult) -> str:
    rate, fair = _chosen(data).starter_win_rate, 1 / data.players
    words = {1: "is an advantage", 0: "makes no clear difference", -1: "is a handicap"}
    return (
        f"Starting {words[rate.side(fair)]}: the starter wins {percent.estimate(rate)} "
        f"of matches, where {percent(fair)} is even"
    )


def _mermaids(data: GuideResult) -> str:
    rate = _chosen(data).mermaid_win_rate
    if not rate.value:
        return "Mermaids won no match."
    often = f", or 1 in {round(1 / rate.value):,}" if rate.value < 0.5 else ""
    return f"Mermaids win {RARE.estimate(rate)} of matches{often}."


def findings(data: GuideResult) -> list[str]:
    (base,) = [r for r in data.expansions if not r.expansions]
    singles = [row for row in data.expansions if len(row.expansions) == 1]
    return [
        f"{_starter(data)}. {_mermaids(data)}",
        *(f"{_name(row)} {character.change(base.game, row.game)}." for row in singles),
    ]


def section(data: GuideResult) -> Section:
    games = data.expansions
    draw = partial(
        charts.bars,
        labels=[_name(row) for row in games],
        estimates=[row.game.starter_win_rate for row in games],
        xlabel="Matches won by whoever started",
        reference=1 / data.players,
    )
    rows = [
        {"measure": words.capitalize()}
        | {_name(row): style.estimate(row.flat()[key]) for row in games}
        for key, (words, style) in character.MEASURES.items()
    ]
    return Section(
        "The starter, mermaids and the expansions",
        [
            Chart("starter", _starter(data), draw, "The dashed line is an even share.", 1.5),
            Table(
                "expansions_compared",
                f"What the expansions change when {data.player}s play",
                rows,
                [Labels("measure", ""), *(Labels(_name(row), _name(row)) for row in games)],
            ),
            Table("expansions", "Expansions", games),
        ],
    )
