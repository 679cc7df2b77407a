"""The report of a tournament: ratings, the win matrix and the equilibrium mix."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from reports.document import Bullets, Chart, Document, Section
from reports.drawing import charts, palette
from reports.results.estimate import Estimate
from reports.results.lab import AVERAGE_ELO, Circle, TournamentResult
from reports.tables import Estimates, Labels, Numbers, Table
from reports.wording import Style, counted, percent, whole, whole_percent
from simulator.errors import listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ELO = Style(0)
_MATRIX_COLUMNS, _LONGEST_HEADING = 12, 24
_MOST_CIRCLES = 3
_ROW_HEIGHT = 0.3


def document(data: TournamentResult) -> Document:
    rows = data.strategies
    findings = [
        _leader(data),
        _record(data),
        *map(_circle, data.circles[:_MOST_CIRCLES]),
        _mix(data),
        f"{counted(data.unfinished, 'match')} never finished." if data.unfinished else "",
    ]
    standings = Table(
        "strategies",
        "Standings",
        [{"rank": rank, **row.to_json()} for rank, row in enumerate(rows, 1)],
        [
            Numbers("rank", "#"),
            Labels("name", "Strategy"),
            Estimates("elo", "Elo", _ELO),
            Estimates("win_rate", "Average win rate", percent),
        ],
    )
    matrix = _matrix_tables(data)
    sections = [
        Section("Ratings", [standings, _ratings_chart(data)]),
        Section(
            "Who beats whom",
            [
                _matrix_chart(data),
                *(replace(table, columns=()) for table in matrix),
                Table("matchups", "Matchups", data.matchups),
                _mix_chart(data),
            ],
        ),
    ]
    each = ("Each table", counted(data.games_per_table, "match") + ", all on the same deals")
    return Document.of(
        data,
        f"Tournament of {len(rows)} strategies",
        findings,
        sections,
        [standings, *matrix[:1] * (len(rows) <= _MATRIX_COLUMNS), Bullets("", findings[1:])],
        [each],
        games=data.games,
        strategies=rows,
    )


def _leader(data: TournamentResult) -> str:
    first, second = data.strategies[:2]
    lead = data.elo_lead
    if lead.low > 0:
        return f"{first.name} rates highest, {whole.estimate(lead)} Elo above {second.name}."
    return f"{first.name} and {second.name} rate highest, but are too close to separate."


def _record(data: TournamentResult) -> str:
    """How the leader fares head to head, which its rating can hide."""
    name, rivals = data.strategies[0].name, len(data.strategies) - 1
    sure = [row for row in data.matchups if row.beats]
    beaten = [row.opponent for row in sure if row.name == name]
    conquerors = [row.name for row in sure if row.opponent == name]
    if not sure:
        return "No strategy surely beats another in these matches."
    if len(beaten) == rivals:
        return f"{name} surely beats {beaten[0] if rivals == 1 else 'every other strategy'}."
    losses = f"it loses to {listed(conquerors)}" if conquerors else "none surely beats it"
    return f"{name} surely beats {len(beaten)} of its {rivals} rivals, and {losses}."


def _circle(circle: Circle) -> str:
    first, *others = circle.strategies
    return f"A circle: {first} beats {', which beats '.join([*others, first])}."


def _mix(data: TournamentResult) -> str:
    mixed = sorted(
        (row for row in data.strategies if row.mix.value), key=lambda row: -row.mix.value
    )
    names = {row.name for row in mixed}
    if len(mixed) == 1:
        name = mixed[0].name
        if all(row.beats for row in data.matchups if row.name == name):
            return f"The equilibrium is to play {name} always."
        return f"The equilibrium is to play {name} always, but more matches could change that."
    shares = listed(f"{row.name} {whole_percent(row.mix.value)}" for row in mixed)
    if any(names >= set(circle.strategies) for circle in data.circles):
        return f"No one strategy is safe, so the equilibrium is a mix: {shares}."
    return f"The equilibrium mixes {shares}, but on gaps that may be luck."


def _ratings_chart(data: TournamentResult) -> Chart:
    rows = data.strategies
    names = [row.name for row in rows]
    draw = partial(
        charts.bars,
        labels=names,
        estimates=[Estimate(*(figure - AVERAGE_ELO for figure in row.elo)) for row in rows],
        xlabel=f"Elo, from the field's average of {AVERAGE_ELO:.0f}",
        colours=list(palette.colours_of(names).values()),
        style=Style(0, sign=True),
        reference=0,
    )
    note = "A strategy 100 Elo above a rival at its table wins 1.8 times as often as that rival."
    return Chart("ratings", _leader(data), draw, note, 0.7 + _ROW_HEIGHT * len(rows))


def _widest(data: TournamentResult) -> str:
    margins = [row.win_rate.margin for row in data.matchups if row.win_rate.margin > 0]
    return f"±{100 * max(margins):.1f}" if margins else ""


def _matrix_note(data: TournamentResult) -> str:
    players = data.players
    if players == 2:
        return "The row's win rate against the column."
    return (
        f"The row's win rate alone against {players - 1} of the column. "
        f"An equal would win {whole_percent(1 / players)}."
    )


def _matrix_chart(data: TournamentResult) -> Chart:
    names = [row.name for row in data.strategies]
    sure = {(row.name, row.opponent) for row in data.matchups if row.beats}
    rates = {(row.name, row.opponent): row.win_rate for row in data.matchups}
    ranks = [str(rank) for rank in range(1, len(names) + 1)]
    crowded = len(names) > _MATRIX_COLUMNS or max(map(len, names)) > _LONGEST_HEADING
    style = percent if len(names) <= _MATRIX_COLUMNS else Style(0, 100)

    def text(pair: tuple[str, str]) -> str:
        return style(rates[pair].value) + "*" * (pair in sure) if pair in rates else ""

    numbered = [f"{rank}. {name}" for rank, name in zip(ranks, names, strict=True)]
    draw = partial(
        charts.heat_map,
        values=data.win_matrix,
        columns=ranks if crowded else names,
        rows=numbered if crowded else names,
        xlabel="Opponent",
        ylabel="Strategy",
        centre=1 / data.players,
        texts=[[text((name, opponent)) for opponent in names] for name in names],
    )
    note = f"{_matrix_note(data)} * It surely beats the column, allowing for the number of pairs."
    if widest := _widest(data):
        note += f" No interval is wider than {widest} points."
    return Chart("win_matrix", _record(data), draw, note, min(7.5, 1.5 + _ROW_HEIGHT * len(names)))


def _matrix_tables(data: TournamentResult) -> list[Table]:
    """Columns go by rank, since names would not fit."""
    names = [row.name for row in data.strategies]
    style, tables = Style(1 if len(names) <= 8 and data.games_per_table > 2500 else 0, 100), []
    for start in range(0, len(names), _MATRIX_COLUMNS):
        shown = range(start, min(start + _MATRIX_COLUMNS, len(names)))
        rows = [
            {"rank": rank, "name": name, **{f"v_{at + 1}": rates[at] for at in shown}}
            for rank, (name, rates) in enumerate(zip(names, data.win_matrix, strict=True), 1)
        ]
        columns = [Numbers("rank", "#"), Labels("name", "Strategy")]
        columns += [Numbers(f"v_{at + 1}", f"#{at + 1}", style) for at in shown]
        name = "win_matrix" + (f"_from_{start + 1}" if start else "")
        title = f"Win matrix, in % {_widest(data)}".strip()
        tables.append(Table(name, title, rows, columns, _matrix_note(data)))
    return tables


def _mix_chart(data: TournamentResult) -> Chart:
    colours = palette.colours_of(row.name for row in data.strategies)
    rows = [row for row in data.strategies if row.mix.value or row.mix.high > 0]

    def draw(ax: "Axes") -> None:
        charts.bars(
            ax,
            [row.name for row in rows],
            [row.mix for row in rows],
            xlabel="Share of matches in which to play it",
            colours=[colours[row.name] for row in rows],
            style=whole_percent,
        )
        ax.set_xlim(0, 1)

    note = (
        "Against a player who picks a strategy at random in these shares, none of this field has "
        "an edge head to head. Strategies that are not shown have no share."
    )
    return Chart("equilibrium", _mix(data), draw, note, 0.6 + _ROW_HEIGHT * len(rows))
