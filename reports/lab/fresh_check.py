"""What sweeps and tuning both report: the best that they found, measured on fresh deals."""

from functools import partial

from reports.document import Chart, Section
from reports.drawing import charts, palette
from reports.results.lab import Check, SearchResult
from reports.tables import Estimates, Labels, Table
from reports.wording import counted, percent, percent_gap
from simulator.errors import listed

FOUND = palette.STRATEGIES[0]


def setting(value: object) -> str:
    """A parameter's value, as it is typed."""
    return f"{value:.12g}" if isinstance(value, float) else str(value).lower()


def rivals(data: SearchResult) -> str:
    names = [row.name for row in data.opponents]
    field = listed(names) if len(names) <= 3 else f"{len(names)} opponents"
    return field if data.players == 2 else f"{'tables' if names[1:] else 'a table'} of {field}"


def unchecked(found: str) -> str:
    """Stands for the verdict in a partial result."""
    return f"The best so far has not been measured on fresh deals: {found}"


def verdict(data: SearchResult, check: Check, found: str) -> str:
    gain, start = check.change.gain, data.strategy
    change = f"{percent_gap.estimate(gain)} percentage points on fresh deals"
    if gain.low > 0:
        return f"{found} is better than {start}: {change}."
    if gain.high < 0:
        return f"{found} is worse than {start}: {change}."
    return f"{found} is not clearly better than {start}: {change}."


def rates(data: SearchResult, check: Check) -> str:
    found = percent.estimate(check.change.win_rate)
    start = percent.estimate(check.change.start_win_rate)
    return f"On fresh deals against {rivals(data)}, the best wins {found} and the original {start}."


def setbacks(check: Check) -> str:
    """An average gain can hide a loss against one opponent."""
    worse = [row.name for row in check.opponents if row.change.gain.high < 0]
    return f"It lost ground against {listed(worse)}." if worse and check.opponents[1:] else ""


def section(check: Check, found: str, title: str) -> Section:
    rows = check.opponents
    table = Table(
        "opponents",
        "Win rates on fresh deals",
        rows,
        [
            Labels("name", "Opponent"),
            Estimates("start_win_rate", "Start", percent),
            Estimates("win_rate", found, percent),
            Estimates("gain", "Gain, in % points", percent_gap),
        ],
        note=f"{counted(check.games, 'match')} each, with seed {check.check_seed}.",
    )
    draw = partial(
        charts.bars,
        labels=[f"against {row.name}" for row in rows],
        estimates=[row.change.gain for row in rows],
        xlabel="Gain in win rate over the start, in percentage points",
        colours=FOUND,
        style=percent_gap,
        reference=0,
    )
    note = "These deals had no part in the choice. The start played the same ones."
    chart = Chart("fresh_deals", title, draw, note, 0.6 + 0.35 * len(rows))
    return Section("On fresh deals", [table, chart])
