"""The report of `seasim declarations`. A run shows a part of it: `advice` and `run_section`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from reports.document import Bullets, Chart, Document, Section
from reports.drawing import charts, palette
from reports.moves import CALL_DEEDS, CALL_NAMES
from reports.results.declarations import THIN, CallRow, CallTables, DeclarationsResult, Factor
from reports.tables import Column, Estimates, Labels, Numbers, Table
from reports.wording import BANDS, Style, capital, counted, percent, percent_gap, tenths
from simulator.errors import listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SHORT = {"stop": "S", "last-chance": "L", "continue": "P"}
_PLACES: dict[Factor, str] = {
    "points": "with {} points",
    "opponent_cards": "against {} cards",
    "colour_bonus": "with a colour bonus of {}",
    "deck": "with {} cards in the deck",
}
_GAINS = "A gain is the extra wins in 100 matches, against calling STOP."
_POINTS = Labels("points_label", "Points")
_CLOSE = "? marks a best call whose lead could be luck."
_TOO_FEW = f"A thin row has under {THIN} positions, too few to name a best call."
_MAP_NOTE = (
    "Each cell has the best call and the wins in 100 matches by which it leads the next. "
    "? marks a lead that could be luck."
)
_FACTORS: dict[Factor, tuple[str, str]] = {
    "opponent_cards": ("Opponent's cards", "the most cards, held or laid, that an opponent has"),
    "colour_bonus": ("Colour bonus", "the caller's colour bonus"),
    "deck": ("Deck", "the cards left in the deck"),
}


def document(data: DeclarationsResult) -> Document:
    if not data.tables.by_players:
        return Document.of(
            data, "Declarations", [verdict(data.tables.by_points)], [], [], games=data.games
        )
    overall = _gains_table(
        "by_players", "By player count", data.tables.by_players, [Labels("players", "Players")]
    )
    sections = [Section("All positions", [method(data.tables.by_players), overall])]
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
                f"{advice(study.flat()[f'by_{key}'], key)}."
                for key in _FACTORS
                if not all(row.thin for row in study.flat()[f"by_{key}"])
            ]
    first = [r for r in data.tables.by_points if r.players == data.tables.by_points[0].players]
    positions = counted(sum(row.positions for row in data.tables.by_players), "position")
    return Document.of(
        data,
        "Declarations",
        findings,
        sections,
        [gains_on_screen(first), Bullets("What else matters", findings[1:])],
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
    return f"In a {players}-player game, {_by_span(rows, 'points')}."


def rule(rows: Sequence[CallRow], grid: Sequence[CallRow]) -> str:
    """The `advice` by card points, which is only a rule of thumb if it has `exceptions`."""
    return f"As a rule, {_by_span(rows, 'points')}" if exceptions(rows, grid) else advice(rows)


def finding(rows: Sequence[CallRow], grid: Sequence[CallRow]) -> str:
    """Empty if there is too little to say."""
    return f"{rule(rows, grid)}. {exceptions(rows, grid)}".strip() if advice(rows) else ""


def advice(rows: Sequence[CallRow], factor: Factor = "points") -> str:
    """As "With 7 to 8 points, play on; with 9 or more points, call STOP", without thin rows."""
    return capital(_by_span(rows, factor))


def _by_span(rows: Sequence[CallRow], factor: Factor) -> str:
    return "; ".join(
        f"{_PLACES[factor].format(_span([*run], factor))}, {_any_of(calls)}"
        for calls, run in groupby((row for row in rows if not row.thin), _calls)
    )


def _any_of(calls: set[str]) -> str:
    if calls == {"stop", "last-chance"}:
        return "call STOP or LAST CHANCE"
    deeds = [deed for call, deed in CALL_DEEDS.items() if call in calls]
    return "no call is clearly best" if len(deeds) > 2 else " or ".join(deeds)


def exceptions(rows: Sequence[CallRow], grid: Sequence[CallRow]) -> str:
    """Every place on the map of calls where the opponents' cards clearly overrule `advice`."""
    places: dict[tuple[str, str], list[CallRow]] = defaultdict(list)
    for row in (row for row in rows if not row.thin):
        cells = [cell for cell in grid if cell.least("points") == row.least("points")]
        for call, cards in _overruled(row, cells):
            places[call, cards].append(row)
    cases: dict[str, list[str]] = defaultdict(list)
    for (call, cards), found in places.items():
        for _, run in groupby(enumerate(found), lambda pair: pair[1].least("points") - pair[0]):
            cases[call].append(
                f"with {_span([r for _, r in run], 'points')} points against {cards}"
            )
    parts = [f"{CALL_DEEDS[call]} {', and '.join(where)}" for call, where in cases.items()]
    two = rows and rows[0].players == 2
    whose = "your opponent's cards" if two else "the most cards that any opponent has"
    return f"But count {whose}, held and laid: {'; '.join(parts)}." if parts else ""


def _overruled(usual: CallRow, cells: Sequence[CallRow]) -> Iterator[tuple[str, str]]:
    """Each other call that is best in one row of the map, with the cards against which it is."""

    def overruling(at: int) -> str:
        return "" if cells[at].thin or _calls(usual) & _calls(cells[at]) else cells[at].best

    for call, run in groupby(range(len(cells)), overruling):
        if call:
            places = [*run]
            below, above = cells[: places[0]], cells[places[-1] + 1 :]
            cards = _span([cells[at] for at in places], "opponent_cards")
            if above and all(call in _calls(cell) for cell in above):
                cards = f"{cells[places[0]].least('opponent_cards')} or more"
            elif below and all(call in _calls(cell) for cell in below):
                cards = f"{cells[places[-1]].least('opponent_cards')} or fewer"
            yield call, cards


def _calls(row: CallRow) -> set[str]:
    """Those that may be the best."""
    return {row.best, *row.too_close}


def _span(rows: Sequence[CallRow], factor: Factor) -> str:
    first, last = rows[0].least(factor), rows[-1].label(factor).rpartition("-")[2]
    return f"{first} or more" if "+" in last else " to ".join(dict.fromkeys([str(first), last]))


def method(rows: Sequence[CallRow]) -> str:
    judged = (
        "round from the same state, with the same luck. A table fitted to these players' matches "
        "gave the chance to win from there, and the intervals include its error"
    )
    end = (
        "match from the same state, with the same luck"
        if all(r.played_out for r in rows)
        else judged
    )
    return (
        "Wherever a player could choose between STOP, LAST CHANCE and playing on, each was played "
        f"to the end of the {end}. Playing on passes this once, and then calls when the strategy "
        "would. A row averages over such positions as they arose, so it also reflects whatever "
        "else tends to go with them."
    )


def run_section(
    rows: Sequence[CallRow], grid: Sequence[CallRow], by_strategy: Sequence[CallRow]
) -> Section:
    items = [method(rows), *_by_points(rows, grid, ""), _by_strategy(by_strategy, "")]
    return Section("What each call is worth", items if rows else [])


def _gains_title(rows: Sequence[CallRow]) -> str:
    found = []
    gaps = [(row, row.last_chance_over_stop) for row in rows if not row.thin]
    for side, run in groupby(gaps, lambda pair: (pair[1].low > 0) - (pair[1].high < 0)):
        span = _span([row for row, _ in run], "points")
        found.append(
            f"{('is too close to tell from', 'beats', 'loses to')[side]} STOP at {span} points"
        )
    return f"LAST CHANCE {listed(found)}" if found else "too few positions were valued to judge"


def _map_title(cells: Sequence[CallRow]) -> str:
    clear: dict[str, float] = defaultdict(float)
    for cell in cells:
        if not cell.thin and not cell.too_close:
            clear[CALL_NAMES[cell.best]] += cell.frequency
    if not clear:
        return "no cell of this map has a clear best call"
    best, *others = sorted(clear, key=lambda call: -clear[call])
    if not others:
        return f"{best} is best wherever one call clearly is"
    return f"{best} is best most often, but in some positions it is {listed(others, 'or')}"


def _study_sections(study: CallTables, players: int, mixed: bool) -> list[Section]:
    suffix, who = f"_{players}p", f"{players} players"
    factors = [
        _gains_table(
            f"by_{key}{suffix}",
            f"{who}, by {meaning}",
            study.flat()[f"by_{key}"],
            [Labels(f"{key}_label", heading)],
        )
        for key, (heading, meaning) in _FACTORS.items()
    ]
    needs = [Labels("needs_label", "You need"), Labels("opponent_needs_label", "They need")]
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
    who = f"{rows[0].players} players"
    keys = [_POINTS, Numbers("positions", "Positions valued")]

    def each_call(figure: str, title: str, style: Style) -> Table:
        columns = [
            Estimates(f"{call.replace('-', '_')}_{figure}", capital(name), style)
            for call, name in CALL_NAMES.items()
        ]
        name = f"call_{figure}_by_points{suffix}"
        return Table(name, f"{title}, with {who}", rows, [*keys, *columns])

    return [
        Chart(
            f"call_value_by_points{suffix}",
            f"With {who}, {_gains_title(rows)}",
            partial(_draw_gains, rows=rows),
            f"Wins that a choice adds to those of STOP, the dashed line. {BANDS}"
            + " Hollow marks rest on few positions." * any(row.thin for row in rows),
        ),
        _gains_table(
            f"calls_by_points{suffix}",
            f"What each call is worth with {who}, by card points",
            rows,
            [_POINTS],
        ),
        each_call("win", "The chance to win the match", percent),
        each_call("points", "Points scored in the round", tenths),
        Table(f"call_margin_by_points{suffix}", "The round's margin", rows),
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
    columns = [Labels("name", "Caller")]
    return _gains_table(f"calls_by_strategy{suffix}", "By caller", rows, columns)


def _gains_table(name: str, title: str, rows: Sequence[CallRow], keys: Sequence[Column]) -> Table:
    columns = [
        Estimates("last_chance_over_stop", "LAST CHANCE gains", percent_gap),
        Estimates("continue_over_stop", "Playing on gains", percent_gap),
        Estimates("bet_won", "Bet won", percent),
        Labels("advice", "Best"),
    ]
    shown = [{**row.to_json(), "advice": _advice(row)} for row in rows]
    notes = [_GAINS, *[_CLOSE] * any(row.too_close and not row.thin for row in rows)]
    notes += [_TOO_FEW] * any(row.thin for row in rows)
    return Table(name, title, shown, [*keys, *columns], " ".join(notes))


def gains_on_screen(by_points: Sequence[CallRow]) -> Table:
    """Without the best call, which a sentence beside it gives."""
    table = _gains_table("", "", [row for row in by_points if not row.thin], [_POINTS])
    return replace(
        table, columns=[*table.columns[:-2], Numbers("bet_won", "Bet won", percent)], note=_GAINS
    )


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
        ylabel="Extra wins in\n100 matches",
        style=percent_gap,
    )
    ax.axhline(0, color=palette.CALLS["stop"], linestyle="--", linewidth=1, label="STOP")
    charts.ticks(ax.xaxis, points, [row.label("points") for row in shown])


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
    lead = "?" if row.too_close else f" {round(100 * row.lead.value) or '<1'}"
    return "" if row.thin else _SHORT[row.best] + lead
