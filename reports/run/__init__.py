"""The report of `seasim run`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from reports import declarations
from reports.document import Bullets, Document
from reports.results.run import RunResult
from reports.run import betting, sections, sentences
from reports.wording import counted

_LONGEST_TITLE = 80


def document(data: RunResult) -> Document:
    played = (
        f"{counted(data.games, 'match')}: {counted(data.deals, 'deal')}, "
        "each played once with every strategy starting"
    )
    if data.fresh_deals:
        played = f"{counted(data.games, 'match')}, each on its own deal"
    what_to_call, call_values = betting.call_values(data)
    advice = declarations.finding(data.declarations, data.declarations_by_position)
    cautions = [sentences.unfinished(data), sentences.shortfall(data)]
    report = Document.of(
        data,
        _title(data),
        [
            f"{sentences.verdict(data)}.",
            *cautions,
            f"{sentences.scoring(data)}. {sentences.reasons(data)}",
            advice,
        ],
        [
            call_values,
            sections.calls(data),
            betting.bets(data),
            sections.scores(data),
            sections.events(data),
            sections.lengths(data),
            sections.luck(data),
        ],
        [
            *cautions,
            sections.standings(data),
            Bullets("", [sentences.gains(data), *_seats_and_events(data)]),
            Bullets("What to call", [advice]),
            declarations.gains_on_screen(data.declarations),
        ],
        [("Played", played)],
        games=data.games,
        strategies=data.strategies,
    )
    opening = [sections.wins(data), sections.why(data), what_to_call]
    return replace(report, opening=[section for section in opening if section.items])


def _seats_and_events(data: RunResult) -> Iterator[str]:
    if data.players > 2:
        yield sentences.seats(data)
    if data.events:
        yield f"{sentences.events(data)}."


def _title(data: RunResult) -> str:
    """Without parameters if they would fill it, since the charts tell the variants apart."""
    names = [row.name for row in data.strategies]
    if len(" v ".join(names)) >= _LONGEST_TITLE:
        names = [re.sub(r":\w+=.*", "", name) for name in names]
    return " v ".join(names)
