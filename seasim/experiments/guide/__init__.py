"""`seasim guide`: a standard set of experiments, and a cheat sheet derived from them."""

from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, Unpack

from reports.results.guide import GuideResult
from seasim.experiments import standings
from seasim.experiments.challenge import fresh_seed
from seasim.experiments.declarations import Calls, CallStudy
from seasim.experiments.guide import choices, sheet
from seasim.experiments.guide.matches import HABITS, Tests
from seasim.reading import inputs
from seasim.running.experiment import Execution, Result, perform
from seasim.running.jobs import Matches
from seasim.running.runner import Runner
from simulator.errors import SeasimError, quoted
from simulator.measurements.situations import LATE_CARDS
from simulator.rules import Rules, player_count
from strategies.catalog import resolve
from strategies.guide.cheat_sheet import shipped

# A test's size is set in goes, so that the guide takes about as long whatever the rules.
FULL_GOES, QUICK_GOES = 10_000_000, 400_000
_FEWER_GOES = {"expert": 1, "master": 3}  # since it thinks longer
LEAST_GAMES = 100
_PILOT_DEALS = 32
_FORCED_SHARE = 5  # with this, forcing choices takes about a third of the time
_CALL_DEALS_PER_MATCH, _LEAST_FOR_A_TABLE = 3, 1000  # matches of each test
_MATCHES_PER_PLAYED_OUT_DEAL = 8
_CHOICES_STAGE = 1
_DRAFTS = (25, 5)


@dataclass(frozen=True)
class Guide:
    kind: ClassVar[str] = "guide"

    players: int
    rules: Rules
    seed: int
    quick: bool
    games: int | None  # for each test; by default, as many as the time allows
    player: str

    def conduct(self, runner: Runner) -> GuideResult:
        seats = (resolve(self.player),) * self.players
        pilot = Matches(seats, self.rules, self.seed, ("matches", "rounds", "goes"))
        pace = {name: int(n.sum()) for name, n in runner.play(pilot, _PILOT_DEALS).items()}
        goes = (QUICK_GOES if self.quick else FULL_GOES) // _FEWER_GOES[self.player]
        affordable = goes * pace["matches"] // pace["goes"]
        games = self.games or max(LEAST_GAMES, int(float(f"{affordable:.2g}")))
        # Smaller guides come first, as partial results. Only their sheets' tests are wasted.
        drafts = [games // part for part in _DRAFTS if games // part >= LEAST_GAMES]
        deals, forced_deals = self._sizes(games, pace)
        sheets = sum(self._sizes(draft, pace)[0] for draft in drafts)
        if self.rules != Rules():
            sheets += sum(sheet.deals_to_fit(self._sizes(n, pace)[0]) for n in (*drafts, games))
        calls = Calls(seats, self.rules, self.seed)
        if games >= _LEAST_FOR_A_TABLE:
            calls = replace(calls, table=standings.first_table(runner, calls))
        others = forced_deals + _call_deals(calls, games) + sheets
        runner.expect(runner.done + Tests.count() * deals + others)
        for size in (*drafts, games):
            found = self._measure(runner, *self._sizes(size, pace), calls, _call_deals(calls, size))
            runner.interim = partial(replace, found)
        return found

    def _sizes(self, games: int, pace: dict[str, int]) -> tuple[int, int]:
        """The deals for each test, and with forced choices."""
        # Every choice is played on to the end of its round, so long rounds cost more.
        forced_deals = _FORCED_SHARE * games * pace["rounds"] // pace["goes"]
        return inputs.deals_for(games, self.players), forced_deals

    def _measure(
        self, runner: Runner, deals: int, forced_deals: int, calls: Calls, call_deals: int
    ) -> GuideResult:
        seats = (resolve(self.player),) * self.players
        # The sheet is fitted on deals of its own, so its test is not flattered.
        forcing = choices.ForcedChoices(seats, self.rules, fresh_seed(self.seed, _CHOICES_STAGE))
        counts = runner.play(forcing, forced_deals)
        declarations = CallStudy(calls, {}).tables(runner.play(calls, call_deals))
        parameters = sheet.first_draft(self.rules, shipped(self.players))
        if self.rules != Rules():
            parameters = sheet.fit(runner, parameters, self.rules, self.players, self.seed, deals)
        tests = Tests(runner, self.player, self.players, self.rules, self.seed, deals)
        return GuideResult(
            **inputs.conditions(self.rules, self.players, self.seed),
            quick=self.quick,
            player=self.player,
            late_cards=LATE_CARDS,
            games=Tests.count() * deals * self.players + forced_deals + call_deals,
            games_per_test=deals * self.players,
            forced_games=forced_deals,
            cheat_sheet=tests.cheat_sheet(parameters),
            rules_of_thumb=tests.rules_of_thumb(),
            choices=choices.tables(counts, self.rules),
            declarations=declarations.by_points,
            declarations_by_position=declarations.by_points_and_cards,
            chases=tests.chases(),
            advice=tests.advice(),
            expansions=tests.expansions(),
        )

    def command(self) -> list[str]:
        words = inputs.flags(games=self.games, quick=self.quick, strategy=self.player)
        words += inputs.flags(players=self.players)
        return ["guide", *words, *self.rules.flags(), *inputs.flags(seed=self.seed)]


def _call_deals(calls: Calls, games: int) -> int:
    return games * _CALL_DEALS_PER_MATCH if calls.table else games // _MATCHES_PER_PLAYED_OUT_DEAL


def guide(
    players: int = 2,
    *,
    quick: bool = False,
    games: int | float | str | None = None,
    strategy: str = "master",
    rules: Rules | None = None,
    seed: int | None = None,
    **execution: Unpack[Execution],
) -> Result:
    """Measure a strategy guide: a cheat sheet, what cards and sets are worth, and common advice.

    Args:
        players: 2, 3 or 4.
        quick: takes seconds instead of minutes, with intervals five times as wide.
        games: the matches for each test, instead of either standard size.
        strategy: whose play is studied, "master" or the faster and weaker "expert".
        rules: by default the base game, by the rulebook.
        seed: makes the result repeatable. If absent, one is chosen and stated.

    Returns:
        The keys of `seasim guide --json` as attributes. Tables, such as `cards` and `advice`, are
        pandas DataFrames.
    """
    size, rules = inputs.study_size(quick, games, LEAST_GAMES), inputs.check_rules(rules)
    player = str(strategy).strip().lower()
    if player not in HABITS:
        raise SeasimError(f"a guide studies master or expert, not {quoted(strategy)}")
    rules.refuse_variant("the guide", "`seasim balance` values a variant's cards")
    experiment = Guide(player_count(players), rules, inputs.choose_seed(seed), quick, size, player)
    return perform(experiment, **execution)
