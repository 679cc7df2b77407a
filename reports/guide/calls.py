"""The heart of `seasim declarations`, for the guide's players and rules."""

from dataclasses import replace

from reports import declarations
from reports.document import Row, Section, Table


def _tables(data: Row) -> Row:
    return {
        "by_points": data["declarations"],
        "by_points_and_cards": data["declarations_by_position"],
        "by_strategy": [],
    }


def finding(data: Row) -> str:
    return declarations.finding(_tables(data))


def section(data: Row) -> Section:
    whole = declarations.run_section(_tables(data))
    items = [
        replace(item, terminal=False) if isinstance(item, Table) else item
        for item in whole.items
        if not isinstance(item, Table) or item.name.startswith("calls_by_points")
    ]
    return replace(whole, items=sorted(items, key=lambda item: isinstance(item, str)))
