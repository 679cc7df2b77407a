"""The tables and charts of a run, section by section."""

import math
from collections.abc import Sequence
from functools import partial

from reports import charts, declarations, palette
from reports.charts import Series
from reports.document import Chart, Column, Row, Section, Table
from reports.intervals import UNKNOWN, Estimate
from reports.run import sentences
from reports.run.figures import DECLARATION_TABLES, THIN
from reports.run.sentences import main, own
from reports.wording import number, percent, tenths, whole, whole_percent
from simulator.tally import CARDS_BINS, POINTS_BINS

_NAME = Column("name", "Strategy")
_SEATS = ("Starter", "Second", "Third", "Fourth")
_WHISKERS = "Black lines are 95% intervals."
_BANDS = "Bands are 95% intervals."
_FEWEST_POSITIONS = 100  # rarer card points are saved, but not shown
_MOST_POINTS_MAPPED = 6
_RAREST_DRAWN = 5e-4  # a histogram's tails are cut where shares are smaller


def wins(data: Row) -> Section:
    rows, colours = data["strategies"], _colours(data)
    draw = partial(
        charts.bars,
        labels=list(colours),
        estimates=[main(row, "win_rate") for row in rows],
        colours=list(colours.values()),
        xlabel="Matches won",
        reference=1 / len(rows),
    )
    note = f"The dashed line is an even share, and a shared win is split. {_WHISKERS}"
    columns = [_NAME, Column("win_rate", "Matches won", percent, "ci95")]
    return Section(
        "Who wins",
        [
            Chart(
                "win-rates", sentences.who_wins(data), draw, note, charts.bars_height(list(colours))
            ),
            Table("strategies", "Win rates", rows, columns, bar="win_rate", pdf=False),
            Table("leads", "Leads", data["leads"]),
        ],
    )


def valued(data: Row) -> dict[str, Sequence[Row]]:
    return {table: data[key] for table, key in DECLARATION_TABLES.items()}


def call_values(data: Row) -> Section:
    """The run's sample of declarations, with its charts first."""
    tables = valued(data)
    rows = tables["by_points"]
    common = [row for row in rows if row["positions"] >= _FEWEST_POSITIONS] or rows[:3]
    points = {row["points"] for row in common}
    grid = [row for row in tables["by_points_and_cards"] if row["points"] in points]
    section = declarations.run_section(tables | {"by_points": common, "by_points_and_cards": grid})
    items = sorted(section.items, key=lambda item: not isinstance(item, Chart))
    saved = [Table(key.replace("_", "-"), key, data[key]) for key in DECLARATION_TABLES.values()]
    return Section(section.heading, [*items, *saved] if items else [])


def calls(data: Row) -> Section:
    rows = [
        row | {"how": sentences.ENDINGS[row["ending"]].removeprefix("a ").removeprefix("an ")}
        for row in data["endings"]
    ]
    draw = partial(
        charts.bars,
        labels=[row["how"] for row in rows],
        estimates=[main(row, "share") for row in rows],
        colours=[palette.CALLS.get(row["ending"], palette.NEUTRAL) for row in rows],
        xlabel="Share of rounds",
    )
    endings = [Column("how", "Ending"), Column("share", "Share of rounds", percent, "ci95")]
    habits = [
        _NAME,
        Column("stops_per_round", "Calls STOP", percent),
        Column("last_chances_per_round", "Calls LAST CHANCE", percent),
        Column("bets_won_per_bet", "Bets won", percent),
    ]
    note = "Calls are shares of all rounds. A bet counts once it has been played out to a score."
    by_strategy = partial(
        charts.grouped_bars,
        labels=[column.heading for column in habits[1:]],
        series=[
            Series(row["name"], [Estimate.of(row, column.key) for column in habits[1:]], colour)
            for row, colour in zip(data["strategies"], _colours(data).values(), strict=True)
        ],
        xlabel="Calls as a share of all rounds, and wins as a share of the bets played out",
        ylabel="Share",
    )
    return Section(
        "How rounds end",
        [
            Chart("endings", sentences.endings(data), draw, _WHISKERS, 1.5),
            Table("endings", "How rounds ended", rows, endings, bar="share", pdf=False),
            Chart("calls", sentences.callers(data), by_strategy, _WHISKERS, 1.7),
            Table("calls", "Calls and bets", data["strategies"], habits, note),
        ],
    )


def bets(data: Row) -> Section:
    heading, rows = "The LAST CHANCE bets that were made", data["bets_by_points"]
    if not rows:
        return Section(heading, [f"{sentences.bets(data)}, so there is nothing to chart."])
    every, rows = rows, _solid_part(rows, "points")
    won = [main(row, "bets_won_per_bet") for row in rows]
    series = Series("", won, palette.CALLS["last-chance"], [row["thin"] for row in rows])
    draw = partial(
        charts.curves,
        xs=[row["points"] for row in rows],
        series=[series],
        xlabel="The caller's card points",
        ylabel="Bets won",
    )
    note = (
        "Only bets that the strategies chose to make: this describes them, and is not advice. "
        f"Hollow marks rest on fewer than {THIN} bets. {_BANDS}"
    )
    return Section(
        heading,
        [
            Chart("bets-by-points", sentences.bets_by_points(rows), draw, note, 1.8),
            _bet_map(data),
            Table("bets-by-points", "Bets by points", every),
            Table("bets-by-position", "Bets by position", data["bets_by_position"]),
        ],
    )


def _bet_map(data: Row) -> Chart:
    shown = _solid_part(_solid_part(data["bets_by_position"], "points"), "opponent_cards")
    cells = {(row["points"], row["opponent_cards"]): row for row in shown}
    busiest = sorted(data["bets_by_points"], key=lambda row: -row["bets"])[:_MOST_POINTS_MAPPED]
    points = sorted({row["points"] for row in busiest} & {at for at, _ in cells})
    faced = [count for at, count in cells if at in points]
    cards = range(min(faced), max(faced) + 1)
    grid = [[cells.get((at, count)) for count in cards] for at in points]
    won = [[main(cell, "bets_won_per_bet") if cell else UNKNOWN for cell in row] for row in grid]
    draw = partial(
        charts.heat_map,
        values=[[cell.value for cell in row] for row in won],
        texts=[[_with_ends(cell) for cell in row] for row in won],
        thin=[[bool(cell and cell["thin"]) for cell in row] for row in grid],
        columns=[_bin(count, CARDS_BINS) for count in cards],
        rows=[_bin(at, POINTS_BINS) for at in points],
        xlabel="Most cards that an opponent had at the call, held and laid",
        ylabel="The caller's points",
    )
    note = (
        "The share of bets won, above its 95% interval. "
        f"Hatched cells rest on fewer than {THIN} bets."
    )
    height = max(1.3, 0.5 + 0.3 * len(points))
    return Chart("bets-by-position", sentences.bets_by_cards(data), draw, note, height)


def _solid_part(rows: Sequence[Row], key: str) -> Sequence[Row]:
    """Without the thin rows at either end of `key`, unless next to nothing would be left."""
    solid = {row[key] for row in rows if not row["thin"]}
    return [row for row in rows if min(solid) <= row[key] <= max(solid)] if len(solid) > 2 else rows


def _with_ends(rate: Estimate) -> str:
    if rate is UNKNOWN:
        return ""
    low, high = math.floor(100 * rate.low), math.ceil(100 * rate.high)
    return f"{whole_percent(rate.value)}\n{low}-{high}"


def _bin(value: int, bins: int) -> str:
    return f"{value}+" if value == bins - 1 else str(value)


def points(data: Row) -> Section:
    colours = _colours(data)
    labels = [row["source"].replace("-", " ") for row in own(data["sources"], next(iter(colours)))]
    series = _series(data, "sources", "points_per_round")
    draw = partial(
        charts.grouped_bars,
        labels=labels,
        series=series,
        xlabel="Source",
        ylabel="Points per round",
        style=number,
    )
    totals = [Estimate.of(row, "points_per_round") for row in data["strategies"]]
    with_totals = [
        one._replace(estimates=[*one.estimates, total])
        for one, total in zip(series, totals, strict=True)
    ]
    rows, columns = _side_by_side("source", [*labels, "total"], with_totals)
    note = f"Only points that were scored: a lost bet or a void round forfeits some. {_WHISKERS}"
    return Section(
        "Where the points come from",
        [
            Chart("sources", sentences.sources(data), draw, note, 2.2),
            Table("sources", "Points per round, by source", rows, columns, pdf=False),
            *_scores(
                data,
                "round_scores",
                sentences.scorers(data),
                "Points in a round",
                "Share of rounds",
            ),
            *_scores(
                data,
                "final_scores",
                sentences.final_scores(data),
                "Final total",
                "Share of matches",
            ),
        ],
    )


def _scores(data: Row, key: str, title: str, xlabel: str, ylabel: str) -> list[Chart | Table]:
    groups = [(name, own(data[key], name), colour) for name, colour in _colours(data).items()]
    return _histogram(key, title, "points", groups, xlabel, ylabel)


def lengths(data: Row) -> Section:
    items: list[Chart | Table] = []
    for key, unit, of, xlabel in (
        ("round_lengths", "turns", "rounds", "Turns in a round, counting every player's"),
        ("match_lengths", "rounds", "matches", "Rounds in a match"),
    ):
        title, groups = sentences.length(data[key], unit, of), [("", data[key], palette.NEUTRAL)]
        items += _histogram(key, title, unit, groups, xlabel, f"Share of {of}")
    return Section("How long it takes", items)


def _histogram(
    key: str,
    title: str,
    unit: str,
    groups: Sequence[tuple[str, Sequence[Row], str]],
    xlabel: str,
    ylabel: str,
) -> list[Chart | Table]:
    """The chart and the table of some distributions, each with its label and colour."""
    rows = [row for _, group, _ in groups for row in group]
    common = [row for row in rows if row["share"] >= _RAREST_DRAWN]
    xs = range(min(row[unit] for row in common), max(row[unit] for row in common) + 1)
    series = []
    for label, group, colour in groups:
        shares = {row[unit]: main(row, "share") for row in group}
        series.append(Series(label, [shares.get(x, Estimate(0, 0, 0)) for x in xs], colour))
    draw = partial(charts.histogram, xs=xs, series=series, xlabel=xlabel, ylabel=ylabel)
    note = _BANDS if len(groups) > 1 else _WHISKERS
    if any(row["or_more"] for row in common):
        note += f" The step at {xs[-1]} counts {xs[-1]} or more."
    name = key.replace("_", "-")
    return [Chart(name, title, draw, note, 1.7), Table(name, title, rows)]


def events(data: Row) -> Section:
    heading, rows = "Event by event", data["events"]
    if not rows:
        return Section(heading, [])
    series = _series(data, "event_points", "points_per_round")
    draw = partial(
        charts.grouped_bars,
        labels=[row["event"].replace("-", " ") for row in rows],
        series=series,
        xlabel="The round's event",
        ylabel="Points per round",
        style=number,
    )
    columns = [
        Column("event", "Event"),
        Column("points_per_round", "Points a player", number),
        Column("turns_per_round", "Turns", tenths),
        Column("last_chance_share", "Ends in a bet", whole_percent),
        Column("bets_won_per_bet", "Bets won", whole_percent),
    ]
    note = "By the event turned up for everyone. Events that players hold apply as well."
    return Section(
        heading,
        [
            Chart("events", sentences.events(data), draw, _WHISKERS),
            Table("events", "A round under each event", rows, columns, note),
            Table("event-points", "Points by event", data["event_points"]),
        ],
    )


def luck(data: Row) -> Section:
    players = data["players"]
    seats = partial(
        charts.bars,
        labels=_SEATS[:players],
        estimates=[main(row, "win_rate") for row in data["seats"]],
        xlabel="Finished matches won, by place in the first round",
        reference=1 / players,
    )
    # Between two players, one's win rate mirrors the other's.
    watched = sentences.contenders(data)[: players - 1]
    settling = partial(
        charts.curves,
        xs=sorted({row["games"] for row in data["convergence"]}),
        series=[one for one in _series(data, "convergence", "win_rate") if one.label in watched],
        xlabel="Matches counted",
        ylabel="Matches won",
        xstyle=whole,
    )
    even = f"Every strategy starts equally often, so this favours none of them. {_WHISKERS}"
    return Section(
        "Seats and luck",
        [
            Chart("seats", sentences.starter(data), seats, even, 0.45 + 0.3 * players),
            Chart("convergence", sentences.precision(data), settling, _BANDS, 1.9),
            Table("seats", "Seats", data["seats"]),
            Table("convergence", "Convergence", data["convergence"]),
        ],
    )


def _colours(data: Row) -> dict[str, str]:
    return palette.colours_of(row["name"] for row in data["strategies"])


def _series(data: Row, table: str, key: str) -> list[Series]:
    return [
        Series(name, [main(row, key) for row in own(data[table], name)], colour)
        for name, colour in _colours(data).items()
    ]


def _side_by_side(
    key: str, labels: Sequence[str], series: Sequence[Series]
) -> tuple[list[Row], list[Column]]:
    """A table with a row for each label and a column of points for each strategy."""
    rows = [{key: label} for label in labels]
    columns = [Column(key, key.title())]
    for one in series:
        columns.append(Column(f"{one.label} points", one.label, number))
        for row, estimate in zip(rows, one.estimates, strict=True):
            row |= estimate.fields(columns[-1].key)
    return list(rows), columns
