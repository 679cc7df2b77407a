"""The tables and charts of a run, section by section."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from reports.document import Chart, Section
from reports.drawing import charts, palette
from reports.drawing.charts import Series
from reports.moves import CALL_NAMES
from reports.results.common import Named
from reports.results.estimate import Estimate, ranked
from reports.results.run import RunResult, contenders
from reports.run import sentences
from reports.run.sentences import Bin, own
from reports.tables import Estimates, Labels, Numbers, Table
from reports.wording import BANDS, WHISKERS, number, percent, tenths, whole, whole_percent

_RAREST_DRAWN = 5e-4  # a histogram's tails are cut where shares are smaller
_ENDINGS = CALL_NAMES | {"empty-deck": "empty deck", "mermaids": "mermaid win"}
_Named = TypeVar("_Named", bound=Named)


def wins(data: RunResult) -> Section:
    rows, colours = data.strategies, _colours(data)
    draw = partial(
        charts.bars,
        labels=list(colours),
        estimates=[row.win_rate for row in rows],
        colours=list(colours.values()),
        xlabel="Matches won",
        reference=1 / len(rows),
    )
    note = "The dashed line is an even share. Brackets and black lines are 95% intervals."
    title, height = sentences.verdict(data), charts.bars_height(list(colours))
    return Section(
        "Who wins",
        [
            Chart("win-rates", title, draw, note, height, 0.45 + 0.7 * (height - 0.45)),
            sentences.unfinished(data),
            sentences.shortfall(data),
            Table("strategies", "Win rates", rows),
            Table("leads", "Leads", data.leads),
        ],
    )


def standings(data: RunResult) -> Table:
    columns = [
        Labels("name", "Strategy"),
        Estimates("win_rate", "Matches won", percent),
        Numbers("points_per_round", "Points a round", tenths),
        Numbers("stops_per_round", "Calls STOP", whole_percent),
        Numbers("last_chances_per_round", "Calls LAST CHANCE", whole_percent),
        Numbers("bets_won_per_bet", "Bets won", whole_percent),
    ]
    return Table("", "", ranked(data.strategies, lambda row: row.win_rate), columns)


def calls(data: RunResult) -> Section:
    rows = data.endings
    how = [_ENDINGS[row.ending] for row in rows]
    draw = partial(
        charts.bars,
        labels=how,
        estimates=[row.share for row in rows],
        colours=[palette.CALLS.get(row.ending, palette.NEUTRAL) for row in rows],
        xlabel="Share of rounds",
    )
    by_strategy = partial(
        charts.grouped_bars,
        labels=["Calls STOP", "Calls LAST CHANCE", "Bets won"],
        series=[
            Series(
                r.name, [r.stops_per_round, r.last_chances_per_round, r.bets_won_per_bet], colour
            )
            for r, colour in zip(data.strategies, _colours(data).values(), strict=True)
        ],
        xlabel="Calls as a share of all rounds, and wins as a share of the bets played out",
        ylabel="Share",
    )
    return Section(
        "How rounds end",
        [
            Chart("endings", sentences.endings(data), draw, WHISKERS, 1.5),
            sentences.mermaids(data),
            Table(
                "endings",
                "How rounds ended",
                [r.to_json() | {"how": h} for r, h in zip(rows, how, strict=True)],
            ),
            Chart("calls", sentences.callers(data), by_strategy, WHISKERS, 1.7),
            Table("calls", "Calls and bets", data.strategies),
        ],
    )


def why(data: RunResult) -> Section:
    colours = _colours(data)
    labels = [row.source.replace("-", " ") for row in own(data.sources, next(iter(colours)))]
    series = _series(data, data.sources, lambda row: row.points_per_round)
    draw = partial(
        charts.grouped_bars,
        labels=labels,
        series=series,
        xlabel="",
        ylabel="Points",
        style=number,
    )
    rows = [{"source": label} for label in (*labels, "total")]
    for one, strategy in zip(series, data.strategies, strict=True):
        for row, points in zip(rows, [*one.estimates, strategy.points_per_round], strict=True):
            row |= points.fields(f"{one.label} points")
    note = "Points scored in an average round, by source. A lost bet or a void round forfeits some."
    least = 1.4 if len(labels) > 8 else 1.05  # many labels are slanted
    return Section(
        "Why" if data.winner else "How they score",
        [
            Chart("sources", sentences.scoring(data), draw, note, 2, least, movable=True),
            sentences.reasons(data),
            Table("sources", "Points per round, by source", rows),
        ],
    )


def scores(data: RunResult) -> Section:
    rounds, finals = (
        [(name, own(rows, name), colour) for name, colour in _colours(data).items()]
        for rows in (data.round_scores, data.final_scores)
    )
    title, labels = sentences.scorers(data), ("Points in a round", "Share of rounds")
    items = _histogram("round-scores", title, "points", rounds, *labels)
    title, labels = sentences.final_scores(data), ("Final total", "Share of matches")
    return Section("Scores", items + _histogram("final-scores", title, "points", finals, *labels))


def lengths(data: RunResult) -> Section:
    goes = "Goes in a round, counting every player's"
    items: list[Chart | Table] = []
    for name, rows, unit, of, xlabel in (
        ("round-lengths", data.round_lengths, "turns", "rounds", goes),
        ("match-lengths", data.match_lengths, "rounds", "matches", "Rounds in a match"),
    ):
        title, groups = sentences.length(rows, unit, of), [("", rows, palette.NEUTRAL)]
        items += _histogram(name, title, unit, groups, xlabel, f"Share of {of}")
    return Section("How long it takes", [*items, f"{sentences.pace(data)}."])


def _histogram(
    name: str,
    title: str,
    unit: str,
    groups: Sequence[tuple[str, Sequence[Bin], str]],
    xlabel: str,
    ylabel: str,
) -> list[Chart | Table]:
    """The chart and the table of some distributions, each with its label and colour."""
    rows = [row for _, group, _ in groups for row in group]
    common = [row for row in rows if row.share.value >= _RAREST_DRAWN]
    values = [getattr(row, unit) for row in common]
    xs = range(min(values), max(values) + 1)
    series = []
    for label, group, colour in groups:
        shares = {getattr(row, unit): row.share for row in group}
        series.append(Series(label, [shares.get(x, Estimate(0, 0, 0)) for x in xs], colour))
    draw = partial(charts.histogram, xs=xs, series=series, xlabel=xlabel, ylabel=ylabel)
    note = BANDS if len(groups) > 1 else WHISKERS
    if any(row.or_more for row in common):
        note += f" The step at {xs[-1]} counts {xs[-1]} or more."
    return [Chart(name, title, draw, note, 1.7), Table(name, title, rows)]


def events(data: RunResult) -> Section:
    heading, rows = "Event by event", data.events
    if not rows:
        return Section(heading, [])
    series = _series(data, data.event_points, lambda row: row.points_per_round)
    draw = partial(
        charts.grouped_bars,
        labels=[row.event.replace("-", " ") for row in rows],
        series=series,
        xlabel="The round's event",
        ylabel="Points per round",
        style=number,
    )
    columns = [
        Labels("event", "Event"),
        Estimates("points_per_round", "Points a player", number),
        Estimates("turns_per_round", "Goes", tenths),
        Estimates("last_chance_share", "Ends in a bet", whole_percent),
        Estimates("bets_won_per_bet", "Bets won", whole_percent),
    ]
    note = "By the event turned up for everyone. Events that players hold apply as well."
    return Section(
        heading,
        [
            Chart("events", sentences.events(data), draw, WHISKERS),
            Table("events", "A round under each event", rows, columns, note),
            Table("event-points", "Points by event", data.event_points),
        ],
    )


def luck(data: RunResult) -> Section:
    players = data.players
    seats = partial(
        charts.bars,
        labels=[seat.title() for seat in sentences.SEATS[:players]],
        estimates=[row.win_rate for row in data.seats],
        xlabel="Finished matches won, by place in the first round",
        reference=1 / players,
    )
    # Between two players, one's win rate mirrors the other's.
    watched = contenders(data.strategies, data.leads)[: players - 1]
    settling = partial(
        charts.curves,
        xs=sorted({row.games for row in data.convergence}),
        series=[
            one
            for one in _series(data, data.convergence, lambda row: row.win_rate)
            if one.label in watched
        ],
        xlabel="Matches counted",
        ylabel="Matches won",
        xstyle=whole,
    )
    even = f"Every strategy starts equally often, so this favours none of them. {WHISKERS}"
    return Section(
        "Seats and luck",
        [
            Chart("seats", sentences.starter(data), seats, even, 0.45 + 0.3 * players),
            Chart("convergence", sentences.precision(data), settling, BANDS, 1.9),
            Table("seats", "Seats", data.seats),
            Table("convergence", "Convergence", data.convergence),
        ],
    )


def _colours(data: RunResult) -> dict[str, str]:
    return palette.colours_of(row.name for row in data.strategies)


def _series(
    data: RunResult, rows: Sequence[_Named], figure: Callable[[_Named], Estimate]
) -> list[Series]:
    return [
        Series(name, [figure(row) for row in own(rows, name)], colour)
        for name, colour in _colours(data).items()
    ]
