"""The four sets: which to chase, from what holding, and when to give up."""

from collections.abc import Callable, Sequence
from functools import partial

from reports.document import Chart, Section
from reports.drawing import charts, palette
from reports.drawing.charts import Series
from reports.guide.cards import stages
from reports.results.estimate import Estimate, ranked
from reports.results.guide import GuideResult, SetValue
from reports.tables import Estimates, Labels, Row, Table
from reports.wording import percent, percent_gap
from simulator.errors import listed
from simulator.measurements.situations import SETS, Stage

_PLURALS = {"shell": "shells", "octopus": "octopuses", "penguin": "penguins", "sailor": "sailors"}
_ORDINALS = ("1st", "2nd", "3rd", "4th or later")
_STAGES = [stage.label for stage in Stage]
_UNCLEAR = "too close to say"
_THIN = 100


def _values(data: GuideResult, **keys: object) -> list[SetValue]:
    """Those of a set, a holding or a stage."""
    return [row for row in data.choices.sets if keys.items() <= row.flat().items()]


def best_start(data: GuideResult) -> str:
    rows = ranked(_values(data, held=0, stage="early"), lambda row: row.value)
    level = [row for row in rows if rows[0].value.minus(row.value).side() < 1]
    if len(level) == len(rows):
        return "No set is clearly better to start than another"
    names = listed(_PLURALS[row.set] for row in level)
    if all(row.value.side() < 0 for row in rows):
        return f"A set's first card is worse than an average card, and least so for {names}"
    return f"The best {'set to start is' if len(level) == 1 else 'sets to start are'} {names}"


def _duel(data: GuideResult) -> str:
    (row,) = [r for r in data.choices.octopus_over_shell if r.octopuses == 0 and r.shells == 0]
    words = {1: "an octopus beats a shell", 0: "an octopus and a shell cannot be told apart"}
    return "With neither in hand, " + words.get(row.value.side(), "a shell beats an octopus")


def _race(data: GuideResult) -> str:
    (row,) = [row for row in data.chases if row.opponent != data.player]
    rate, fair = row.win_rate, 1 / data.players
    words = {1: "beats", 0: "cannot be told from", -1: "loses to"}[rate.side(fair)]
    return (
        f"Taking every octopus {words} taking every shell: "
        f"it wins {percent.estimate(rate)} of their matches, where {percent(fair)} is even."
    )


def finding(data: GuideResult) -> str:
    return f"{best_start(data)}. {_duel(data)}. {_race(data)}"


def _pays_from(figures: Sequence[Estimate]) -> int | None:
    """The first of a rising series that clearly pays, with none after it that clearly does not."""
    sides = [figure.side() for figure in figures]
    return next((at for at in range(len(sides)) if sides[at] > 0 and min(sides[at:]) >= 0), None)


def _chase_table(data: GuideResult) -> Table:
    def rule(name: str, stage: str) -> str:
        figures = [row.pile_value for row in _values(data, set=name, stage=stage)]
        held = _pays_from(figures)
        if held is None:
            return "no" if min(map(Estimate.side, figures)) < 0 else _UNCLEAR
        return f"once you hold {held}" if held else "always"

    return Table(
        "sets_chase",
        "When to chase a set: take it from a pile",
        [
            {"set": _PLURALS[kind.label], **{stage: rule(kind.label, stage) for stage in _STAGES}}
            for kind in SETS
        ],
        [Labels(key, key.capitalize()) for key in ("set", *_STAGES)],
        "The smallest holding at which taking its card from a pile clearly beat drawing two.",
    )


def _by_card(data: GuideResult, cell: Callable[[SetValue], Row]) -> list[Row]:
    """A row for the first card of each set, the second and so on, with a `cell` for each stage."""
    return [
        {"card": f"{_ORDINALS[first.held]} {first.set}"}
        | {
            key: value
            for row in _values(data, set=first.set, held=first.held)
            for key, value in cell(row).items()
        }
        for first in _values(data, stage=_STAGES[0])
    ]


def _give_up_table(data: GuideResult) -> Table:
    def rule(row: SetValue) -> str | None:
        cells = data.choices.sets_by_unseen
        figures = [
            r.value for r in cells if (r.set, r.held, r.stage) == (row.set, row.held, row.stage)
        ]
        enough = _pays_from(figures)
        if enough and any(figure.side() < 0 for figure in figures[:enough]):
            return f"keep with {enough}+ unseen"
        words = {1: "keep", 0: _UNCLEAR, -1: "give up"}
        return words[row.value.side()] if row.value.known else None

    return Table(
        "sets_give_up",
        "When to give a set up: you draw its card, and another",
        _by_card(data, lambda row: {row.stage: rule(row)}),
        [Labels(key, key.capitalize()) for key in ("card", *_STAGES)],
        "Keep it where that clearly beat keeping an average card, and give it up where it clearly "
        "did worse. If it depends on how many of the set you have not seen, the cell says so. "
        "A dash marks a position that came up too seldom.",
    )


def _holding_table(data: GuideResult) -> Table:
    return Table(
        "sets_by_holding",
        "Win chance gained by taking it from a pile instead of drawing two",
        _by_card(data, lambda row: row.pile_value.fields(row.stage)),
        [Labels("card", "Card"), *(Estimates(s, s.capitalize(), percent_gap) for s in _STAGES)],
        "In percentage points. A dash marks a position that came up too seldom.",
    )


def _start_chart(data: GuideResult) -> Chart:
    series = [
        Series(plural, [row.value for row in _values(data, set=name, held=0)], colour)
        for (name, plural), colour in zip(_PLURALS.items(), palette.STRATEGIES, strict=False)
    ]
    draw = partial(
        charts.grouped_bars,
        labels=_STAGES,
        series=series,
        xlabel="Stage of the round",
        ylabel="Win chance gained\n(percentage points)",
        style=percent_gap,
    )
    note = f"Keeping the first card of a set, against an average card. {stages(data)}"
    return Chart("sets_first_card", best_start(data), draw, note, 2.1)


def _duel_chart(data: GuideResult) -> Chart:
    counts = sorted({row.shells for row in data.choices.octopus_over_shell})
    grid = [
        [r for r in data.choices.octopus_over_shell if r.octopuses == count] for count in counts
    ]
    labels = [*map(str, counts[:-1]), f"{counts[-1]} or more"]
    draw = partial(
        charts.heat_map,
        values=[[row.value.value for row in line] for line in grid],
        columns=labels,
        rows=labels,
        xlabel="Your shells",
        ylabel="Your octopuses",
        thin=[[row.cases < _THIN for row in line] for line in grid],
        centre=0,
        texts=[[percent_gap.estimate(row.value) for row in line] for line in grid],
    )
    note = (
        "You draw an octopus and a shell: the win chance gained by keeping the octopus, in "
        "percentage points. Blue favours the octopus and red the shell."
    )
    return Chart("octopus_or_shell", _duel(data), draw, note, 1.7)


def _chaser_table(data: GuideResult) -> Table:
    rows = [
        {
            **row.to_json(),
            "takes": f"every {row.set}",
            "against": f"{data.player}s"
            if row.opponent == data.player
            else "players who take every shell",
        }
        for row in data.chases
    ]
    return Table(
        "chasers",
        "Chasing one set whatever happens",
        rows,
        [
            Labels("takes", f"The {data.player}, taking"),
            Labels("against", "Against"),
            Estimates("win_rate", "Wins", percent),
        ],
        f"An even share is {percent(1 / data.players)}.",
    )


def section(data: GuideResult) -> Section:
    return Section(
        "Octopus against Shells, and the other sets",
        [
            _start_chart(data),
            _duel_chart(data),
            _chase_table(data),
            _give_up_table(data),
            _holding_table(data),
            _chaser_table(data),
            *(
                Table(key, key, data.choices.flat()[key])
                for key in ("sets", "sets_by_unseen", "octopus_over_shell")
            ),
        ],
    )
