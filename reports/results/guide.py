"""The result of `seasim guide`."""

from typing import Any

from reports.results.common import Character, Findings
from reports.results.declarations import CallRow
from reports.results.estimate import Estimate
from reports.results.schema import Inline, Main, Schema
from strategies.guide.form import upgraded

HOLDS, NO_DIFFERENCE, HURTS = "holds", "makes no difference", "hurts"
VERDICTS = {1: HOLDS, 0: NO_DIFFERENCE, -1: HURTS}  # by the side of zero that an effect is on


class CheatSheet(Schema):
    win_rate: Main  # against experts, on deals that had no part in its fit
    parameters: dict[str, Any]
    toml: str  # the sheet as a strategy file

    @property
    def values(self) -> dict[str, Any]:
        """The parameters in today's form, whenever the sheet was made."""
        return upgraded(self.parameters)


class RuleTest(Schema):
    name: str  # the parameter of `rules-of-thumb` that turns it off
    rule: str
    instead: str
    gain: Main


class RulesOfThumb(Schema):
    win_rate: Main
    rules: list[RuleTest]  # by falling gain
    otherwise: str


class SheetResult(Findings):
    players: int
    cheat_sheet: CheatSheet
    rules_of_thumb: RulesOfThumb | None = None


class CardValue(Schema):
    card: str
    stage: str  # early, middle or late
    value: Main  # of keeping it, over the other card drawn
    cases: int  # under 20, the figure is null
    pile_value: Estimate  # of taking it from a pile, over drawing


class SetValue(Schema):
    """As for a card, by how many of its set are `held`."""

    set: str
    held: int
    stage: str
    value: Main
    cases: int
    pile_value: Estimate


class UnseenValue(Schema):
    """The same, by how many others of the set are `unseen`."""

    set: str
    held: int
    unseen: int
    stage: str
    value: Main
    cases: int


class Duel(Schema):
    """Keeping an octopus over a shell, by how many of each are held."""

    octopuses: int
    shells: int
    value: Main
    cases: int


class LeadValue(Schema):
    """What each call gains over playing on, by the sheet's row and the lead."""

    zone: str
    lead: int
    stop: Estimate
    last_chance: Estimate
    cases: int


class ChoiceTables(Schema):
    cards: list[CardValue]
    sets: list[SetValue]
    sets_by_unseen: list[UnseenValue]
    octopus_over_shell: list[Duel]
    calls_by_lead: list[LeadValue]


class Chase(Schema):
    """Whole matches of a player who takes every card of a set."""

    set: str
    strategy: str
    opponent: str
    win_rate: Main


class AdviceTest(Schema):
    advice: str
    verdict: str  # holds, makes no difference, or hurts
    effect: Main  # the paired difference of the next two
    follows_win_rate: Estimate
    ignores_win_rate: Estimate
    follows: str
    ignores: str
    follows_by: str
    ignores_by: str


class Expanded(Schema):
    expansions: list[str]
    game: Inline[Character]


class GuideResult(SheetResult):
    quick: bool
    games: int
    games_per_test: int
    forced_games: int
    choices: Inline[ChoiceTables]
    declarations: list[CallRow]
    declarations_by_position: list[CallRow]
    chases: list[Chase]
    advice: list[AdviceTest]
    expansions: list[Expanded]
    player: str = "expert"  # whose play was studied
    late_cards: int = 5  # from which the stage is late; results without the key had 5
