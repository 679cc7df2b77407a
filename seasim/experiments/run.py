"""`seasim run`: matches between a line-up of strategies."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Unpack

from reports.run import figures, sentences
from seasim import inputs
from seasim.running.experiment import Execution, Result, perform
from seasim.running.jobs import Matches
from seasim.running.runner import Runner
from simulator.rules import Rules
from strategies.catalog import Contender


@dataclass(frozen=True)
class Run:
    kind: ClassVar[str] = "run"

    contenders: tuple[Contender, ...]
    games: int
    rules: Rules
    seed: int

    def conduct(self, runner: Runner) -> dict[str, Any]:
        players = len(self.contenders)
        deals = inputs.deals_for(self.games, players)
        runner.expect(deals)
        counts = runner.play(Matches(self.contenders, self.rules, self.seed), deals)
        found = figures.summarise(counts, inputs.labels_of(self.contenders), self.rules)
        return {
            **inputs.conditions(self.rules, players, self.seed),
            "verdict": sentences.verdict(found),
            "winner": sentences.winner(found),
            **found,
            "lineup": [contender.to_dict() for contender in self.contenders],
        }

    def command(self) -> list[str]:
        return [
            *("run", "--games", str(self.games)),
            *("--strategy", *(contender.spec for contender in self.contenders)),
            *self.rules.flags(),
            *("--seed", str(self.seed)),
        ]


def run(
    strategies: Sequence[str | Contender],
    games: int | float | str = 100_000,
    *,
    rules: Rules | None = None,
    seed: int | None = None,
    **execution: Unpack[Execution],
) -> Result:
    """Play matches between 2 to 4 strategies, and measure who wins and how.

    Args:
        strategies: one for each player, such as `["cautious:call_at=9", "aggressive"]`.
        games: matches to play, rounded up so that every strategy starts equally often.
        rules: by default the base game, by the rulebook.
        seed: makes the result repeatable. If absent, one is chosen and stated.

    Returns:
        The keys of `seasim run --json` as attributes. Tables, such as `strategies`, are pandas
        DataFrames.
    """
    experiment = Run(
        inputs.lineup_of(strategies),
        inputs.parse_count(games),
        inputs.check_rules(rules),
        inputs.choose_seed(seed),
    )
    return perform(experiment, **execution)
