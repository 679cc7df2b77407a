"""The parts of the guide that are measured in whole matches."""

from dataclasses import dataclass, replace
from typing import Any

from reports.results.guide import (
    VERDICTS,
    AdviceTest,
    Chase,
    CheatSheet,
    Expanded,
    RulesOfThumb,
    RuleTest,
)
from seasim.experiments.challenge import Opposition, gain, win_rate
from seasim.experiments.guide import sheet
from seasim.experiments.guide.advice import ADVICE, AS_USUAL
from seasim.running.jobs import Counts, Matches
from seasim.running.runner import Runner
from seasim.statistics.run import CHARACTER_COUNTS, character
from simulator.kinds import Kind
from simulator.measurements.situations import SETS
from simulator.rules import EXPANSIONS, Rules
from strategies.catalog import Contender, resolve
from strategies.guide.rules_of_thumb import OTHERWISE, RULES

HABITS = {"master": "master-habits", "expert": "habits"}
"""The players that a guide can study, and the strategy that is each with a habit changed."""

_GAMES = ((), *((name,) for name in EXPANSIONS), EXPANSIONS)


@dataclass(frozen=True)
class Tests:
    """Each test plays the same `deals`, against a table of `player` unless it says otherwise."""

    runner: Runner
    player: str
    players: int
    rules: Rules
    seed: int
    deals: int

    @staticmethod
    def count() -> int:
        """How many different line-ups all the methods play."""
        habits = sum(value != AS_USUAL for one in ADVICE for value in (one.follows, one.ignores))
        unchanged, duel, sheets = 1, 1, 2 + len(RULES)
        return habits + unchanged + len(SETS) + duel + sheets + len(_GAMES)

    def _with_habit(self, name: str, value: str) -> Contender:
        return resolve(
            self.player if value == AS_USUAL else f"{HABITS[self.player]}:{name}={value}"
        )

    def _play(
        self, challengers: list[Contender], opponent: Contender | None = None
    ) -> list[Counts]:
        opposition = Opposition((opponent or resolve(self.player),), self.players, self.rules)
        return opposition.totals(self.runner, challengers, self.seed, self.deals)

    def advice(self) -> list[AdviceTest]:
        players = [
            self._with_habit(one.habit, value)
            for one in ADVICE
            for value in (one.follows, one.ignores)
        ]
        counts, rows = self._play(players), []
        for number, advice in enumerate(ADVICE):
            follower, other = 2 * number, 2 * number + 1
            effect = gain(counts[follower], counts[other])
            rows.append(
                AdviceTest(
                    advice=advice.words,
                    verdict=VERDICTS[effect.side()],
                    effect=effect,
                    follows_win_rate=win_rate(counts[follower]),
                    ignores_win_rate=win_rate(counts[other]),
                    follows=players[follower].spec,
                    ignores=players[other].spec,
                    follows_by=advice.follows_by,
                    ignores_by=advice.ignores_by,
                )
            )
        return rows

    def chases(self) -> list[Chase]:
        """Players who take every card of one set that they can, and two of them head to head."""
        chasers = {kind: self._with_habit("chase", kind.label) for kind in SETS}
        results = [
            (kind, resolve(self.player), counts)
            for kind, counts in zip(SETS, self._play(list(chasers.values())), strict=True)
        ]
        shells = chasers[Kind.SHELL]
        results.append((Kind.OCTOPUS, shells, self._play([chasers[Kind.OCTOPUS]], shells)[0]))
        return [
            Chase(
                set=kind.label,
                strategy=chasers[kind].spec,
                opponent=opponent.spec,
                win_rate=win_rate(counts),
            )
            for kind, opponent, counts in results
        ]

    def cheat_sheet(self, parameters: dict[str, Any]) -> CheatSheet:
        """Always against experts, so that sheets can be compared."""
        player = sheet.player(parameters)
        (counts,) = self._play([player], resolve("expert"))
        toml = player.to_toml(
            description=f"The cheat sheet for {self.rules.describe(self.players)}."
        )
        return CheatSheet(win_rate=win_rate(counts), parameters=parameters, toml=toml)

    def rules_of_thumb(self) -> RulesOfThumb:
        """Against experts too. Each rule is left out in turn."""
        player = resolve("rules-of-thumb")
        others = [player.with_values({name: False}) for name in RULES]
        whole, *without = self._play([player, *others], resolve("expert"))
        rules = [
            RuleTest(name=name, rule=rule.words, instead=rule.instead, gain=gain(whole, counts))
            for (name, rule), counts in zip(RULES.items(), without, strict=True)
        ]
        rules.sort(key=lambda rule: -rule.gain.value)
        return RulesOfThumb(win_rate=win_rate(whole), rules=rules, otherwise=OTHERWISE)

    def expansions(self) -> list[Expanded]:
        """The player against itself, with and without each expansion."""
        seats = (resolve(self.player),) * self.players
        jobs = [
            Matches(seats, replace(self.rules, expansions=names), self.seed, CHARACTER_COUNTS)
            for names in _GAMES
        ]
        return [
            Expanded(expansions=list(names), game=character(counts, self.players))
            for names, counts in zip(_GAMES, self.runner.play_all(jobs, self.deals), strict=True)
        ]
