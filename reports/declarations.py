"""The report of `seasim declarations`. A run shows a part of it: `finding` and `run_section`."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from reports.document import Chart, Column, Document, Section, Table
from reports.drawing import charts, palette
from reports.results.declarations import THIN, CallRow, CallTables, DeclarationsResult, Factor
from reports.wording import (
    Style,
    counted,
    percent,
    percent_gap,
    signed,
    tenths,
    whole,
    whole_percent,
)
from simulator.errors import listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CALL_NAMES = {"stop": "STOP", "last-chance": "LAST CHANCE", "continue": "playing on"}
_SHORT = {"stop": "S", "last-chance": "L", "continue": "P"}
_METHOD = (
    "Wherever a player could choose between STOP, LAST CHANCE and playing on, each was played to "
    "the end of the match from the same state, on the same chance. Playing on passes this once, "
    "and then calls when the strategy would. A row averages over such positions as they arose, so "
    "it also reflects whatever else tends to go with them."
)
_GAINS = "Gains are over STOP, in percentage points of the chance to win the match."
_MARKS = f"? marks a best call that is too close to separate, and thin under {THIN} positions."
_MAP_NOTE = (
    "Each cell has the best call and its lead over the next, in percentage points of win chance; "
    "? marks a lead that the sample cannot tell from none."
)
_FACTORS: dict[Factor, tuple[str, str]] = {
    "opponent_cards": ("Opponent's cards", "the most cards, held or laid, that an opponent has"),
    "colour_bonus": ("Colour bonus", "the caller's colour bonus"),
    "deck": ("Deck", "the cards left in the deck"),
}


def document(data: DeclarationsResult) -> Document:
    if not data.tables.by_players:
        return Document.of(
            data, "Declarations", [verdict(data.tables.by_points)], [], games=data.games
        )
    overall = _gains_table(
        "by_players", "By player count", data.tables.by_players, [Column("players", "Players")]
    )
    sections = [Section("All positions", [_METHOD, overall])]
    findings = [verdict(data.tables.by_points)]
    for row in data.tables.by_players:
        players = row.players
        tables = data.tables.flat().items()
        study = CallTables(
            **{name: [r for r in rows if r.players == players] for name, rows in tables}
        )
        sections += _study_sections(study, players, len(data.strategies) > 1)
        if row is not data.tables.by_players[0]:
            findings.append(verdict(study.by_points))
        else:
            findings += [
                f"By {meaning}, it is: {_runs(study.flat()[f'by_{key}'], key)}."
                for key, (_, meaning) in _FACTORS.items()
                if not all(row.thin for row in study.flat()[f"by_{key}"])
            ]
    positions = counted(sum(row.positions for row in data.tables.by_players), "position")
    return Document.of(
        data,
        "Declarations",
        findings,
        sections,
        [("Valued", positions)],
        games=data.games,
        strategies=data.strategies,
    )


def verdict(by_points: Sequence[CallRow]) -> str:
    """The best call by card points, for the first player count of these rows."""
    if not by_points:
        return "Nobody was ever free to choose between STOP, LAST CHANCE and playing on."
    players = by_points[0].players
    rows = [row for row in by_points if row.players == players]
    if all(row.thin for row in rows):
        return f"With {players} players, too few positions were valued to say which call is best."
    return f"With {players} players, the best call by card points is: {_runs(rows, 'points')}."


def finding(rows: Sequence[CallRow]) -> str:
    """From the rows by card points. Empty if there is too little to say."""
    if all(row.thin for row in rows):
        return ""
    return f"Trying every call, the best by card points is: {_runs(rows, 'points')}."


def run_section(
    rows: Sequence[CallRow], grid: Sequence[CallRow], by_strategy: Sequence[CallRow]
) -> Section:
    items = [_METHOD, *_by_points(rows, grid, ""), _by_strategy(by_strategy, "")]
    return Section("What each call is worth", items if rows else [])


def _gains_title(rows: Sequence[CallRow]) -> str:
    found = []
    gaps = [(row, row.last_chance_over_stop) for row in rows if not row.thin]
    for side, run in groupby(gaps, lambda pair: (pair[1].low > 0) - (pair[1].high < 0)):
        labels = [row.label("points") for row, _ in run]
        span = " to ".join(dict.fromkeys([labels[0], labels[-1]]))
        found.append(
            f"{('is too close to tell from', 'beats', 'loses to')[side]} STOP at {span} points"
        )
    return f"LAST CHANCE {listed(found)}" if found else "too few positions were valued to judge"


def _map_title(cells: Sequence[CallRow]) -> str:
    clear: Counter[str] = Counter()
    for cell in cells:
        if not cell.thin and not cell.too_close:
            clear[CALL_NAMES[cell.best]] += cell.positions
    if not clear:
        return "no cell has a clearly best call"
    total = sum(cell.positions for cell in cells)
    (best, most), *others = clear.most_common()
    first = f"{best} is best in cells with {whole_percent(most / total)} of the positions"
    return listed([first, *(f"{call} with {whole_percent(n / total)}" for call, n in others)])


def _runs(rows: Sequence[CallRow], key: Factor) -> str:
    """As "playing on at 7 to 8; LAST CHANCE at 9 to 15+", leaving out thin rows."""
    parts = []
    solid = (row for row in rows if not row.thin)
    for calls, run in groupby(solid, lambda row: {row.best, *row.too_close}):
        names = listed([name for call, name in CALL_NAMES.items() if call in calls], "or")
        labels = [row.label(key) for row in run]
        ends = dict.fromkeys([labels[0].partition("-")[0], labels[-1].rpartition("-")[2]])
        parts.append(f"{'unclear' if len(calls) > 2 else names} at {' to '.join(ends)}")
    return "; ".join(parts)


def _study_sections(study: CallTables, players: int, mixed: bool) -> list[Section]:
    suffix, who = f"_{players}p", f"{players} players"
    factors = [
        _gains_table(
            f"by_{key}{suffix}",
            f"{who}, by {meaning}",
            study.flat()[f"by_{key}"],
            [Column(f"{key}_label", heading)],
        )
        for key, (heading, meaning) in _FACTORS.items()
    ]
    needs = [Column("needs_label", "You need"), Column("opponent_needs_label", "They need")]
    score = Chart(
        f"best_call_by_score{suffix}",
        f"By match score, {_map_title(study.by_score)}",
        partial(
            _draw_map,
            rows=study.by_score,
            down=("needs", "Points that you need"),
            across=("opponent_needs", "Points that the best opponent needs"),
        ),
        _MAP_NOTE,
        1.8,
    )
    by_score = _gains_table(f"by_score{suffix}", f"{who}, by match score", study.by_score, needs)
    strategies = [_by_strategy(study.by_strategy, suffix)] if mixed else []
    return [
        Section(
            f"{who}: card points", _by_points(study.by_points, study.by_points_and_cards, suffix)
        ),
        Section(f"{who}: what else matters", [score, by_score, *factors, *strategies]),
    ]


def _by_points(
    rows: Sequence[CallRow], grid: Sequence[CallRow], suffix: str
) -> list[Table | Chart]:
    if not rows:
        return []
    who, points = f"{rows[0].players} players", Column("points_label", "Points")
    keys = [points, Column("positions", "Positions", whole)]

    def each_call(figure: str, title: str, style: Style) -> Table:
        columns = [
            Column(f"{call.replace('-', '_')}_{figure}", name[0].upper() + name[1:], style)
            for call, name in CALL_NAMES.items()
        ]
        name = f"call_{figure}_by_points{suffix}"
        return Table(name, f"{title}, with {who}", rows, [*keys, *columns], terminal=False)

    return [
        Chart(
            f"call_value_by_points{suffix}",
            f"With {who}, {_gains_title(rows)}",
            partial(_draw_gains, rows=rows),
            "Above the dashed line, an option beats STOP. Bands are 95% intervals. Hollow "
            f"points rest on under {THIN} positions.",
        ),
        _gains_table(
            f"calls_by_points{suffix}",
            f"What each call is worth with {who}, by card points",
            rows,
            [points],
            True,
        ),
        each_call("win", "The chance to win the match", percent),
        each_call("points", "Points scored in the round", tenths),
        each_call("margin", "The round's margin over the best opponent", signed),
        Chart(
            f"best_call{suffix}",
            f"With {who}, {_map_title(grid)}",
            partial(
                _draw_map,
                rows=grid,
                down=("points", "Your card points"),
                across=("opponent_cards", "The most cards, held or laid, that an opponent has"),
            ),
            _MAP_NOTE,
            2.9,
        ),
        Table(f"calls_by_points_and_cards{suffix}", "By points and cards", grid),
    ]


def _by_strategy(rows: Sequence[CallRow], suffix: str) -> Table:
    columns = [Column("name", "Caller")]
    return _gains_table(f"calls_by_strategy{suffix}", "By caller", rows, columns)


def _gains_table(
    name: str, title: str, rows: Sequence[CallRow], keys: Sequence[Column], terminal: bool = False
) -> Table:
    columns = [
        Column("last_chance_over_stop", "LAST CHANCE gains", percent_gap),
        Column("continue_over_stop", "Playing on gains", percent_gap),
        Column("bet_won", "Bet won", percent),
        Column("advice", "Best"),
    ]
    shown = [{**row.to_json(), "advice": _advice(row)} for row in rows]
    return Table(name, title, shown, [*keys, *columns], f"{_GAINS} {_MARKS}", terminal)


def _advice(row: CallRow) -> str:
    return "thin" if row.thin else CALL_NAMES[row.best] + "?" * bool(row.too_close)


def _draw_gains(ax: "Axes", rows: Sequence[CallRow]) -> None:
    shown = [row for row in rows if row.positions >= THIN // 4]
    shown = shown if len(shown) > 2 else [*rows]  # fewer make no curve
    series = [
        charts.Series(
            CALL_NAMES[call],
            [
                row.continue_over_stop if call == "continue" else row.last_chance_over_stop
                for row in shown
            ],
            palette.CALLS[call],
            [row.thin for row in shown],
        )
        for call in ("last-chance", "continue")
    ]
    points = [row.least("points") for row in shown]
    charts.curves(
        ax,
        points,
        series,
        xlabel="Your card points",
        ylabel="Win chance gained (% points)",
        style=percent_gap,
        reference=0,
    )
    ax.set_xticks(points, [row.label("points") for row in shown])


def _draw_map(
    ax: "Axes", rows: Sequence[CallRow], down: tuple[Factor, str], across: tuple[Factor, str]
) -> None:
    ys, xs = ({row.least(key): row.label(key) for row in rows} for key, _ in (down, across))
    found = {(row.least(down[0]), row.least(across[0])): row for row in rows}
    grid = [[found.get((y, x)) for x in sorted(xs)] for y in sorted(ys)]
    legend = {call: f"{_SHORT[call]}: {name}" for call, name in CALL_NAMES.items()}
    charts.choice_map(
        ax,
        [[legend[cell.best] if cell else None for cell in line] for line in grid],
        [xs[x] for x in sorted(xs)],
        [ys[y] for y in sorted(ys)],
        colours={label: palette.CALLS[call] for call, label in legend.items()},
        xlabel=across[1],
        ylabel=down[1],
        thin=[[bool(cell and cell.thin) for cell in line] for line in grid],
        texts=[[_cell_text(cell) if cell else "" for cell in line] for line in grid],
    )


def _cell_text(row: CallRow) -> str:
    lead = "" if row.thin else f" {100 * row.lead.value:.0f}"
    return _SHORT[row.best] + lead + "?" * bool(row.too_close)
