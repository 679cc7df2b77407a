"""The four sets: which to chase, from what holding, and when to give up."""

from collections.abc import Callable, Sequence
from functools import partial

from reports import charts, palette
from reports.charts import Series
from reports.document import Chart, Column, Row, Section, Table
from reports.guide.cards import STAGES
from reports.guide.verdicts import differ, figure_of, ranked, side, where
from reports.intervals import Estimate
from reports.wording import percent, percent_gap
from simulator.errors import listed
from simulator.measurements.situations import SETS, Stage

_PLURALS = {"shell": "shells", "octopus": "octopuses", "penguin": "penguins", "sailor": "sailors"}
_ORDINALS = ("1st", "2nd", "3rd", "4th or later")
_STAGES = [stage.label for stage in Stage]
_UNCLEAR = "too close to say"
_THIN = 100


def best_start(data: Row) -> str:
    rows = ranked(where(data["sets"], held=0, stage="early"))
    level = [row for row in rows if differ(figure_of(rows[0]), figure_of(row)) < 1]
    if len(level) == len(rows):
        return "No set is clearly better to start than another"
    names = listed(_PLURALS[row["set"]] for row in level)
    return f"The best {'set to start is' if len(level) == 1 else 'sets to start are'} {names}"


def _duel(data: Row) -> str:
    (row,) = where(data["octopus_over_shell"], octopuses=0, shells=0)
    words = {1: "an octopus beats a shell", 0: "an octopus and a shell cannot be told apart"}
    return "With neither in hand, " + words.get(side(figure_of(row)), "a shell beats an octopus")


def _race(data: Row) -> str:
    (row,) = [row for row in data["chases"] if row["opponent"] != "expert"]
    rate, fair = Estimate.of(row, "win_rate", "ci95"), 1 / data["players"]
    words = {1: "beats", 0: "cannot be told from", -1: "loses to"}[side(rate, fair)]
    return (
        f"Taking every octopus {words} taking every shell: "
        f"it wins {percent.estimate(rate)} of their matches, where {percent(fair)} is even."
    )


def finding(data: Row) -> str:
    return f"{best_start(data)}. {_duel(data)}. {_race(data)}"


def _pays_from(figures: Sequence[Estimate], words: Callable[[int], str]) -> str:
    """The first of a rising series that clearly pays, with none after it that clearly does not."""
    sides = [side(figure) for figure in figures]
    paying = [at for at in range(len(sides)) if sides[at] > 0 and min(sides[at:]) >= 0]
    return words(paying[0]) if paying else "no" if min(sides) < 0 else _UNCLEAR


def _rule_table(name: str, title: str, rule: Callable[[str, str], str], note: str) -> Table:
    rows = [
        {"set": _PLURALS[kind.label], **{stage: rule(kind.label, stage) for stage in _STAGES}}
        for kind in SETS
    ]
    columns = [Column(key, key.capitalize()) for key in ("set", *_STAGES)]
    return Table(name, title, rows, columns, note, terminal=False)


def _chase_table(data: Row) -> Table:
    def rule(name: str, stage: str) -> str:
        rows = where(data["sets"], set=name, stage=stage)
        figures = [Estimate.of(row, "pile_value") for row in rows]
        return _pays_from(figures, lambda held: f"once you hold {held}" if held else "always")

    note = "The smallest holding at which taking its card from a pile clearly beat drawing two."
    return _rule_table("sets_chase", "When to chase a set: take it from a pile", rule, note)


def _give_up_table(data: Row) -> Table:
    def rule(name: str, stage: str) -> str:
        figures = [figure_of(row) for row in where(data["set_starts"], set=name, stage=stage)]
        return _pays_from(figures, lambda unseen: f"with {unseen}+ unseen" if unseen else "always")

    note = (
        "Where keeping the first card of a set clearly beat keeping the other card drawn, by how "
        "many more of the set you have not seen. With fewer, give the set up."
    )
    return _rule_table("sets_start", "When to start a set, and when to give it up", rule, note)


def _holding_table(data: Row) -> Table:
    rows = []
    for first in where(data["sets"], stage=_STAGES[0]):
        row = {"card": f"{_ORDINALS[first['held']]} {first['set']}"}
        for cell in where(data["sets"], set=first["set"], held=first["held"]):
            row |= Estimate.of(cell, "pile_value").fields(cell["stage"])
        rows.append(row)
    return Table(
        "sets_by_holding",
        "Win chance gained by taking it from a pile instead of drawing two",
        rows,
        [Column("card", "Card"), *(Column(s, s.capitalize(), percent_gap) for s in _STAGES)],
        "In percentage points. A dash marks a position that came up too seldom.",
        terminal=False,
    )


def _start_chart(data: Row) -> Chart:
    series = [
        Series(
            _PLURALS[kind.label],
            [figure_of(row) for row in where(data["sets"], set=kind.label, held=0)],
            colour,
        )
        for kind, colour in zip(SETS, palette.STRATEGIES, strict=False)
    ]
    draw = partial(
        charts.grouped_bars,
        labels=_STAGES,
        series=series,
        xlabel="Stage of the round",
        ylabel="Win chance gained\n(percentage points)",
        style=percent_gap,
    )
    note = f"Keeping the first card of a set, against an average card. {STAGES}"
    return Chart("sets_first_card", best_start(data), draw, note, 2.1)


def _duel_chart(data: Row) -> Chart:
    counts = sorted({row["shells"] for row in data["octopus_over_shell"]})
    grid = [where(data["octopus_over_shell"], octopuses=count) for count in counts]
    labels = [*map(str, counts[:-1]), f"{counts[-1]} or more"]
    draw = partial(
        charts.heat_map,
        values=[[row["value"] for row in line] for line in grid],
        columns=labels,
        rows=labels,
        xlabel="Your shells",
        ylabel="Your octopuses",
        thin=[[row["cases"] < _THIN for row in line] for line in grid],
        centre=0,
        texts=[[percent_gap.estimate(figure_of(row)) for row in line] for line in grid],
    )
    note = (
        "You draw an octopus and a shell: the win chance gained by keeping the octopus, in "
        "percentage points. Blue favours the octopus and red the shell."
    )
    return Chart("octopus_or_shell", _duel(data), draw, note, 1.7)


def _chaser_table(data: Row) -> Table:
    rows = [
        {
            **row,
            "takes": f"every {row['set']}",
            "against": "experts" if row["opponent"] == "expert" else "players who take every shell",
        }
        for row in data["chases"]
    ]
    return Table(
        "chasers",
        "Chasing one set whatever happens",
        rows,
        [
            Column("takes", "An expert who takes"),
            Column("against", "Against"),
            Column("win_rate", "Wins", percent, "ci95"),
        ],
        f"An even share is {percent(1 / data['players'])}.",
        terminal=False,
    )


def section(data: Row) -> Section:
    return Section(
        "Octopus against Shells, and the other sets",
        [
            _start_chart(data),
            _duel_chart(data),
            _chase_table(data),
            _give_up_table(data),
            _holding_table(data),
            _chaser_table(data),
            *(Table(key, key, data[key]) for key in ("sets", "set_starts", "octopus_over_shell")),
        ],
    )
