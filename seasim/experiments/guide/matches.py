"""The parts of the guide that are measured in whole matches."""

from dataclasses import dataclass, replace
from typing import Any

from reports.guide.verdicts import verdict
from seasim.experiments.challenge import Arena, gain, win_rate
from seasim.experiments.guide.advice import ADVICE
from seasim.experiments.guide.choices import Rows
from seasim.running.jobs import Counts, Matches
from seasim.running.runner import Runner
from seasim.statistics.intervals import proportion, ratio
from simulator.cards import Kind
from simulator.measurements.situations import SETS
from simulator.moves import Ending
from simulator.rules import EXPANSIONS, Rules
from simulator.tally import WIN
from strategies.catalog import Contender, resolve

_GAMES = ((), *((name,) for name in EXPANSIONS), EXPANSIONS)
_COUNTS = ("matches", "rounds", "goes", "seat_wins", "endings", "bets", "bets_won", "sources")


def _with_habit(name: str, value: str) -> Contender:
    return resolve("expert" if value == "expert" else f"habits:{name}={value}")


@dataclass(frozen=True)
class Tests:
    """Each test plays the same `deals`, against a table of experts unless it says otherwise."""

    runner: Runner
    players: int
    rules: Rules
    seed: int
    deals: int

    @staticmethod
    def count() -> int:
        """How many different line-ups all the methods play."""
        habits = sum(value != "expert" for one in ADVICE for value in (one.follows, one.ignores))
        expert, duel, sheet = 1, 1, 1
        return habits + expert + len(SETS) + duel + sheet + len(_GAMES)

    def _play(
        self, challengers: list[Contender], opponent: Contender | None = None
    ) -> list[Counts]:
        arena = Arena((opponent or resolve("expert"),), self.players, self.rules)
        return arena.totals(self.runner, challengers, self.seed, self.deals)

    def advice(self) -> Rows:
        players = [
            _with_habit(one.habit, value) for one in ADVICE for value in (one.follows, one.ignores)
        ]
        counts, rows = self._play(players), []
        for number, advice in enumerate(ADVICE):
            follower, other = 2 * number, 2 * number + 1
            effect = gain(counts[follower], counts[other])
            rows.append(
                {
                    "advice": advice.words,
                    "verdict": verdict(effect),
                    **effect.fields("effect", "ci95"),
                    **win_rate(counts[follower]).fields("follows_win_rate"),
                    **win_rate(counts[other]).fields("ignores_win_rate"),
                    "follows": players[follower].spec,
                    "ignores": players[other].spec,
                    "follows_by": advice.follows_by,
                    "ignores_by": advice.ignores_by,
                }
            )
        return rows

    def chases(self) -> Rows:
        """Players who take every card of one set that they can, and two of them head to head."""
        chasers = {kind: _with_habit("chase", kind.label) for kind in SETS}
        results = [
            (kind, resolve("expert"), counts)
            for kind, counts in zip(SETS, self._play(list(chasers.values())), strict=True)
        ]
        shells = chasers[Kind.SHELL]
        results.append((Kind.OCTOPUS, shells, self._play([chasers[Kind.OCTOPUS]], shells)[0]))
        return [
            {"set": kind.label, "strategy": chasers[kind].spec, "opponent": opponent.spec}
            | win_rate(counts).fields("win_rate", "ci95")
            for kind, opponent, counts in results
        ]

    def cheat_sheet(self, parameters: dict[str, Any]) -> dict[str, Any]:
        sheet = resolve("cheat-sheet").with_values(parameters)
        description = f"The cheat sheet for {self.rules.describe(self.players)}."
        return {
            **win_rate(*self._play([sheet])).fields("win_rate", "ci95"),
            "parameters": parameters,
            "toml": sheet.to_toml(description=description),
        }

    def expansions(self) -> Rows:
        """Experts among themselves, with and without each expansion."""
        experts = (resolve("expert"),) * self.players
        jobs = [
            Matches(experts, replace(self.rules, expansions=names), self.seed, _COUNTS)
            for names in _GAMES
        ]
        return [
            {"expansions": list(names), **self._character(counts)}
            for names, counts in zip(_GAMES, self.runner.play_all(jobs, self.deals), strict=True)
        ]

    def _character(self, counts: Counts) -> dict[str, Any]:
        matches, rounds, endings = counts["matches"], counts["rounds"], counts["endings"]
        shares = {
            "starter_win_rate": (counts["seat_wins"][:, 0] / WIN, matches),
            "mermaid_win_rate": (endings[:, Ending.MERMAIDS], matches),
            "last_chance_share": (endings[:, Ending.LAST_CHANCE], rounds),
            "empty_deck_share": (endings[:, Ending.EMPTY_DECK], rounds),
            "bets_won_per_bet": (counts["bets_won"].sum(axis=1), counts["bets"].sum(axis=1)),
        }
        means = {
            "rounds_per_game": (rounds, matches),
            "turns_per_round": (counts["goes"], rounds),
            "points_per_round": (counts["sources"].sum(axis=(1, 2)), rounds * self.players),
        }
        figures = {name: proportion(*pair, repeats=self.players) for name, pair in shares.items()}
        figures |= {name: ratio(*pair) for name, pair in means.items()}
        return {
            key: x for name, figure in figures.items() for key, x in figure.fields(name).items()
        }
