"""The ten rules of thumb, and what following them or the full sheet wins."""

from reports.document import Section
from reports.results.guide import RulesOfThumb, SheetResult
from reports.tables import Estimates, Labels, Table
from reports.wording import percent, percent_gap

TITLE = "Ten rules of thumb"


def cost(data: SheetResult) -> str:
    opponents = "the expert" if data.players == 2 else f"{data.players - 1} experts"
    rules = data.rules_of_thumb
    alone = f", and its ten rules alone {percent.estimate(rules.win_rate)}" if rules else ""
    return (
        f"Against {opponents}, the full cheat sheet wins "
        f"{percent.estimate(data.cheat_sheet.win_rate)} of fresh matches{alone}. "
        f"An expert wins {percent.tick(round(1 / data.players, 3))}."
    )


def table(rules: RulesOfThumb) -> Table:
    return Table(
        "rules_of_thumb",
        "The rules, in order of worth",
        rules.rules,
        [Labels("rule", "Rule"), Estimates("gain", "Gain", percent_gap), Labels("instead", "Over")],
        "A gain is the extra wins in 100 matches against experts, for a player who follows the "
        "other nine rules.",
    )


def section(data: SheetResult) -> Section:
    rules = data.rules_of_thumb
    return Section(TITLE, [table(rules), rules.otherwise] if rules else [])
