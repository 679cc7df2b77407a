"""From the counts of a run, as `simulator.tally` names them, to its figures as JSON data."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reports.results.estimate import Estimate
from reports.results.run import THIN
from seasim.statistics.intervals import bounded_mean, proportion, ratio
from simulator.events import Event
from simulator.moves import Ending
from simulator.rules import Rules
from simulator.scoring import Source
from simulator.tally import WIN

Array = NDArray[Any]
Rows = list[dict[str, Any]]
_SALT_SOURCES = (Source.STARFISH, Source.SEAHORSE)


def summarise(counts: Mapping[str, Array], names: Sequence[str], rules: Rules) -> dict[str, Any]:
    """Every figure of a run between the strategies `names`."""
    run = _Run(counts, names)
    matches, rounds, seats = counts["matches"], counts["rounds"], run.seats()
    bets, bets_won = counts["bets"].sum(1), counts["bets_won"].sum(1)
    return {
        "games": int(matches.sum()),
        "deals": run.deals,
        "unfinished": int(counts["unfinished"].sum()),
        "rounds": int(rounds.sum()),
        "bets": int(bets.sum()),
        "strategies": [run.strategy(number) for number in range(len(names))],
        **_mean(rounds, matches).fields("rounds_per_game"),
        **_mean(counts["goes"], rounds).fields("turns_per_round"),
        **Estimate.of(seats[0], "win_rate", "ci95").fields("starter_win_rate"),
        **run.share(bets_won, bets).fields("bets_won_per_bet"),
        **run.share(counts["mermaid_wins"].sum(1), matches).fields("mermaid_win_rate"),
        "leads": run.leads(),
        "seats": seats,
        "endings": run.endings(),
        "sources": run.sources([s for s in Source if rules.salt or s not in _SALT_SOURCES]),
        "events": run.events() if rules.pepper else [],
        "event_points": run.event_points() if rules.pepper else [],
        "bets_by_points": run.bets_by("points"),
        "bets_by_position": run.bets_by("points", "opponent_cards"),
        "round_lengths": run.distribution("turns", counts["round_goes"]),
        "match_lengths": run.distribution("rounds", counts["match_rounds"]),
        "round_scores": run.distributions("points", counts["round_points"]),
        "final_scores": run.distributions("points", counts["final_scores"]),
        "convergence": run.convergence(),
    }


def win_rates(counts: Mapping[str, Array], players: int) -> list[Estimate]:
    """Each strategy's share of the matches, from the counts matches, wins and win_products."""
    run = _Run(counts, [""] * players)
    return [run.win_rate(number) for number in range(players)]


def _mean(totals: Array, cases: Array) -> Estimate:
    return ratio(totals, cases).at_least(0)


class _Run:
    def __init__(self, counts: Mapping[str, Array], names: Sequence[str]) -> None:
        self.counts, self.names, self.players = counts, names, len(names)
        self.deals = int(counts["matches"].sum()) // self.players
        # Of the strategies' shares of one deal's matches.
        self._sweep, deals = WIN * self.players, max(1, self.deals)
        self._means = counts["wins"].sum(0) / self._sweep / deals
        products = counts["win_products"] / self._sweep**2 / deals
        self._covariance = products - np.outer(self._means, self._means)

    def share(self, successes: Array, trials: Array) -> Estimate:
        return proportion(successes, trials, repeats=self.players)

    def win_rate(self, number: int) -> Estimate:
        return self._rate(number, float(self._means[number]), self.deals)

    def _rate(self, number: int, share: float, deals: int) -> Estimate:
        variance = float(self._covariance[number, number])
        return bounded_mean(share, variance, deals, step=1 / self.players)

    def strategy(self, number: int) -> dict[str, Any]:
        rounds = self.counts["rounds"]
        calls = ("stops", "last_chances", "bets", "bets_won", "mermaid_wins")
        own = {name: self.counts[name][:, number] for name in calls}
        return {
            "name": self.names[number],
            **self.win_rate(number).fields("win_rate", "ci95"),
            "wins": int(self.counts["wins"][:, number].sum()) / WIN,
            **_mean(self.counts["sources"][:, number].sum(1), rounds).fields("points_per_round"),
            **{name: int(count.sum()) for name, count in own.items()},
            **self.share(own["stops"], rounds).fields("stops_per_round"),
            **self.share(own["last_chances"], rounds).fields("last_chances_per_round"),
            **self.share(own["bets_won"], own["bets"]).fields("bets_won_per_bet"),
        }

    def leads(self) -> Rows:
        """By how much each strategy's win rate exceeds each other's, on the same deals."""
        rows = []
        for one, other in permutations(range(self.players), 2):
            both = self._covariance[np.ix_((one, other), (one, other))]
            variance = float(both.trace() - 2 * both[0, 1])
            gap = float(self._means[one] - self._means[other])
            lead = bounded_mean(gap, variance, self.deals, least=-1, step=2 / self.players)
            pair = {"name": self.names[one], "over": self.names[other]}
            rows.append(pair | lead.fields("lead", "ci95"))
        return rows

    def convergence(self) -> Rows:
        """The win rates as batch after batch is counted."""
        played = self.counts["matches"] > 0
        games = self.counts["matches"][played].cumsum().tolist()
        wins = (self.counts["wins"][played].cumsum(0) / WIN).tolist()
        return [
            {
                "name": name,
                "games": so_far,
                **self._rate(number, won[number] / so_far, so_far // self.players).fields(
                    "win_rate", "ci95"
                ),
            }
            for number, name in enumerate(self.names)
            for so_far, won in zip(games, wins, strict=True)
        ]

    def seats(self) -> Rows:
        finished = self.counts["matches"] - self.counts["unfinished"]
        wins = self.counts["seat_wins"] / WIN
        return [
            {"seat": seat, **self.share(wins[:, seat], finished).fields("win_rate", "ci95")}
            for seat in range(self.players)
        ]

    def endings(self) -> Rows:
        ended, rounds = self.counts["endings"], self.counts["rounds"]
        return [
            {
                "ending": ending.label,
                "rounds": int(ended[:, ending].sum()),
                **self.share(ended[:, ending], rounds).fields("share", "ci95"),
            }
            for ending in Ending
        ]

    def sources(self, sources: Sequence[Source]) -> Rows:
        points, rounds = self.counts["sources"], self.counts["rounds"]
        return [
            {
                "name": name,
                "source": source.label,
                **_mean(points[:, number, source], rounds).fields("points_per_round", "ci95"),
            }
            for number, name in enumerate(self.names)
            for source in sources
        ]

    def events(self) -> Rows:
        rows = []
        for event in Event:
            ended = self.counts["event_endings"][:, event]
            rounds, bets = ended.sum(1), ended[:, Ending.LAST_CHANCE]
            points = self.counts["event_points"][:, event].sum(1) / self.players
            row = {
                "event": event.label,
                "rounds": int(rounds.sum()),
                **_mean(points, rounds).fields("points_per_round"),
                **_mean(self.counts["event_goes"][:, event], rounds).fields("turns_per_round"),
                **self.share(self.counts["event_bets_won"][:, event], bets).fields(
                    "bets_won_per_bet"
                ),
            }
            for ending in Ending:
                row |= self.share(ended[:, ending], rounds).fields(f"{ending.name.lower()}_share")
            rows.append(row)
        return rows

    def event_points(self) -> Rows:
        points, rounds = self.counts["event_points"], self.counts["event_endings"].sum(2)
        return [
            {
                "name": name,
                "event": event.label,
                **_mean(points[:, event, number], rounds[:, event]).fields(
                    "points_per_round", "ci95"
                ),
            }
            for number, name in enumerate(self.names)
            for event in Event
        ]

    def bets_by(self, *keys: str) -> Rows:
        """The bets that were made, by the caller's points and perhaps the opponents' cards."""
        bets: Any = self.counts["bets_by_position"]
        won: Any = self.counts["bets_won_by_position"]
        if len(keys) == 1:
            bets, won = bets.sum(2), won.sum(2)
        totals = bets.sum(0)
        return [
            {
                **dict(zip(keys, cell, strict=True)),
                "bets": int(totals[*cell]),
                **self.share(won[:, *cell], bets[:, *cell]).fields("bets_won_per_bet", "ci95"),
                "thin": bool(totals[*cell] < THIN),
            }
            for cell in np.argwhere(totals).tolist()
        ]

    def distribution(self, key: str, bins: Array) -> Rows:
        """A histogram, from the least value seen to the greatest."""
        seen, cases = np.flatnonzero(bins.sum(0)).tolist(), bins.sum(1)
        return [
            {
                key: value,
                "or_more": value == bins.shape[1] - 1,
                **self.share(bins[:, value], cases).fields("share", "ci95"),
            }
            for value in (range(seen[0], seen[-1] + 1) if seen else ())
        ]

    def distributions(self, key: str, bins: Array) -> Rows:
        return [
            {"name": name, **row}
            for number, name in enumerate(self.names)
            for row in self.distribution(key, bins[:, number])
        ]
