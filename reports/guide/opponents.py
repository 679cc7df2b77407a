"""Where two guides, made with different players, disagree."""

import math

from reports.document import Section
from reports.results.estimate import Estimate
from reports.results.guide import GuideResult
from reports.tables import Estimates, Labels, Table
from reports.wording import percent_gap

_CLEARLY = 3 / 1.96  # margins of a gap; of 70 figures, chance then lists one in a fifth of runs


def _figures(data: GuideResult) -> dict[str, Estimate]:
    """Gains in the chance to win, by what each is for."""
    found = {f'"{row.advice}"': row.effect for row in data.advice}
    for row in data.declarations:
        if not row.thin:
            points = f"at {row.label('points')} points"
            found[f"LAST CHANCE over STOP {points}"] = row.last_chance_over_stop
            found[f"Playing on over STOP {points}"] = row.continue_over_stop
    return found | {f"Keeping the {row.card}, {row.stage}": row.value for row in data.choices.cards}


def _differ(one: Estimate, other: Estimate) -> bool:
    return abs(one.value - other.value) > _CLEARLY * math.hypot(one.margin, other.margin)


def section(data: GuideResult, other: GuideResult) -> Section:
    ours, theirs = _figures(data), _figures(other)
    both = {name: (one, theirs[name]) for name, one in ours.items() if name in theirs}
    rows = [
        {"figure": name, **one.fields("ours"), **two.fields("theirs")}
        for name, (one, two) in both.items()
        if _differ(one, two)
    ]
    flipped = [name for name, (one, two) in both.items() if one.side() * two.side() < 0]
    summary = (
        f"The same guide was made with {other.player}s at the table (`{other.command}`). Of "
        f"{len(both)} figures for advice, calls and cards, {len(rows)} clearly differ. "
        + (f"The sign changes for: {'; '.join(flipped)}." if flipped else "None changes sign.")
    )
    columns = [
        Labels("figure", "Gain from"),
        Estimates("ours", f"Among {data.player}s", percent_gap),
        Estimates("theirs", f"Among {other.player}s", percent_gap),
    ]
    note = "In percentage points of win chance. Each pair is 3 or more standard errors apart."
    table = Table("opponents", "The figures that differ", rows, columns, note)
    return Section("What depends on the opponent", [summary, table])
