"""The heart of `seasim declarations`, for the guide's players and rules."""

from dataclasses import replace

from reports import declarations
from reports.document import Section
from reports.results.guide import GuideResult
from reports.tables import Table


def finding(data: GuideResult) -> str:
    return declarations.finding(data.declarations, data.declarations_by_position)


def section(data: GuideResult) -> Section:
    whole = declarations.run_section(data.declarations, data.declarations_by_position, [])
    items = [
        item
        for item in whole.items
        if not isinstance(item, Table) or item.name.startswith("calls_by_points")
    ]
    return replace(whole, items=sorted(items, key=lambda item: isinstance(item, str)))
