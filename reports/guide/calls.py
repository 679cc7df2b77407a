"""The heart of `seasim declarations`, for the guide's players and rules."""

from reports import declarations
from reports.document import Section
from reports.results.guide import GuideResult


def finding(data: GuideResult) -> str:
    rule = declarations.rule(data.declarations, data.declarations_by_position)
    return rule and f"{rule}."


def section(data: GuideResult) -> Section:
    """Without the map by the opponent's cards, for which the sheet has its grids."""
    whole = declarations.run_section(data.declarations, data.declarations_by_position, [])
    shown = ("call_value_by_points", "calls_by_points", "calls_by_points_and_cards")
    method = [item for item in whole.items if isinstance(item, str)]
    items = [item for item in whole.items if not isinstance(item, str) and item.name in shown]
    return Section(whole.heading, [*items, *method])
