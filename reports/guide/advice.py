"""Common advice, put to the test."""

from dataclasses import replace
from functools import partial

from reports.document import Chart, Section
from reports.drawing import charts, palette
from reports.results.guide import HOLDS, HURTS, NO_DIFFERENCE, VERDICTS, AdviceTest, GuideResult
from reports.tables import Estimates, Labels, Table
from reports.wording import counted, percent, percent_gap
from simulator.errors import listed

_COLOURS = {HOLDS: palette.STRATEGIES[0], NO_DIFFERENCE: palette.NEUTRAL, HURTS: palette.WARNING}
_PLURALS = {HOLDS: "hold", NO_DIFFERENCE: "make no difference", HURTS: "hurt"}


def _rows(data: GuideResult) -> list[AdviceTest]:
    """The most useful first."""
    rows = [replace(row, verdict=VERDICTS[row.effect.side()]) for row in data.advice]
    return sorted(rows, key=lambda row: -row.effect.value)


def _tally(rows: list[AdviceTest]) -> str:
    verdicts = [row.verdict for row in rows]
    parts = [
        f"{count} {word if count == 1 else plural}"
        for word, plural in _PLURALS.items()
        if (count := verdicts.count(word))
    ]
    return f"Of {len(rows)} pieces of common advice, {listed(parts)}"


def finding(data: GuideResult) -> str:
    rows = _rows(data)
    sentences = [f"{_tally(rows)}."]
    for ranked, word, do in ((rows, HOLDS, "help"), (rows[::-1], HURTS, "hurt")):
        if alike := [row for row in ranked if row.verdict == word]:
            sentences.append(_most(*alike, do=do))
    return " ".join(sentences)


def _most(first: AdviceTest, *rest: AdviceTest, do: str) -> str:
    """The strongest advice, and any that cannot be told from it."""
    effect = f"{percent_gap.estimate(first.effect)} percentage points"
    level = [row for row in rest if not first.effect.minus(row.effect).side()]
    if not level:
        return f'"{first.advice}" {do}s most: {effect}.'
    others = f'"{level[0].advice}"' if len(level) == 1 else f"{len(level)} others"
    return f'"{first.advice}" and {others} {do} most, the first by {effect}.'


def section(data: GuideResult) -> Section:
    rows = _rows(data)
    method = (
        f"Two copies of the {data.player} differ in one habit: one follows the advice and one "
        f"does not. Each plays the same {counted(data.games_per_test, 'match')} against "
        f"{data.player}s, and the effect is the gap between their win rates. Advice holds if the "
        "whole interval is above zero and hurts if it is below. Otherwise it makes no difference "
        "that this run can detect."
    )
    draw = partial(
        charts.bars,
        labels=[row.advice for row in rows],
        estimates=[row.effect for row in rows],
        xlabel="Win chance gained by following it (percentage points)",
        colours=[_COLOURS[row.verdict] for row in rows],
        style=percent_gap,
        reference=0,
    )
    advice = Labels("advice", "Advice")
    return Section(
        "Common advice, put to the test",
        [
            Chart("advice", _tally(rows), draw, height=0.5 + 0.29 * len(rows)),
            method,
            Table("advice", "Common advice", rows),
            Table(
                "advice_win_rates",
                f"The verdicts, and how both players did against {data.player}s",
                rows,
                [
                    advice,
                    Labels("verdict", "Verdict"),
                    Estimates("follows_win_rate", "Follows it", percent),
                    Estimates("ignores_win_rate", "Does not", percent),
                ],
                f"The unchanged {data.player} wins {percent(1 / data.players)}. Advice can hold "
                "and still, as a rigid rule, do worse than its own judgement.",
            ),
            Table(
                "advice_meanings",
                "Exactly what was tested",
                [
                    {
                        "advice": row.advice,
                        "follows": f"{row.follows_by} ({row.follows})",
                        "ignores": f"{row.ignores_by} ({row.ignores})",
                    }
                    for row in rows
                ],
                [advice, Labels("follows", "Follows it"), Labels("ignores", "Does not")],
                "Each player's name for seasim run is in brackets.",
            ),
        ],
    )
