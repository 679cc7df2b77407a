"""From the counts of a run, as `simulator.tally` names them, to its figures."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reports.results import run as rows
from reports.results.common import Character, Conditions
from reports.results.estimate import Estimate
from seasim.statistics.intervals import bounded_mean, proportion, ratio
from simulator.events import Event
from simulator.moves import Ending
from simulator.scoring import Source
from simulator.tally import WIN

Array = NDArray[Any]
CHARACTER_COUNTS = (
    "matches",
    "rounds",
    "goes",
    "seat_wins",
    "endings",
    "bets",
    "bets_won",
    "sources",
)
_SALT_SOURCES = (Source.STARFISH, Source.SEAHORSE)


def summarise(
    counts: Mapping[str, Array], names: Sequence[str], conditions: Conditions
) -> rows.RunResult:
    """Every figure of a run between the strategies `names`."""
    run, expansions = _Run(counts, names), conditions["rules"]["expansions"]
    game, seats, leads = character(counts, len(names)), run.seats(), run.leads()
    strategies = [run.strategy(number) for number in range(len(names))]
    best, *rivals = rows.contenders(strategies, leads)
    events = list(Event) if "pepper" in expansions else []
    return rows.RunResult(
        **conditions,
        winner=None if rivals else best,
        games=int(counts["matches"].sum()),
        deals=run.deals,
        unfinished=int(counts["unfinished"].sum()),
        rounds=int(counts["rounds"].sum()),
        bets=int(counts["bets"].sum()),
        strategies=strategies,
        rounds_per_game=game.rounds_per_game,
        turns_per_round=game.turns_per_round,
        starter_win_rate=seats[0].win_rate,
        bets_won_per_bet=game.bets_won_per_bet,
        mermaid_win_rate=run.share(counts["mermaid_wins"].sum(1), counts["matches"]),
        leads=leads,
        seats=seats,
        endings=run.endings(),
        sources=run.sources([s for s in Source if "salt" in expansions or s not in _SALT_SOURCES]),
        events=[run.event(event) for event in events],
        event_points=run.event_points(events),
        bets_by_points=run.bets(by_cards=False),
        bets_by_position=run.bets(by_cards=True),
        round_lengths=[
            rows.RoundLength(turns=turns, or_more=last, share=share)
            for turns, last, share in run.histogram(counts["round_goes"])
        ],
        match_lengths=[
            rows.MatchLength(rounds=rounds, or_more=last, share=share)
            for rounds, last, share in run.histogram(counts["match_rounds"])
        ],
        round_scores=run.scores(counts["round_points"]),
        final_scores=run.scores(counts["final_scores"]),
        convergence=run.convergence(),
    )


def character(counts: Mapping[str, Array], players: int) -> Character:
    """From the `CHARACTER_COUNTS`."""
    matches, rounds, endings = counts["matches"], counts["rounds"], counts["endings"]
    return Character(
        starter_win_rate=proportion(counts["seat_wins"][:, 0] / WIN, matches, players),
        mermaid_win_rate=proportion(endings[:, Ending.MERMAIDS], matches, players),
        last_chance_share=proportion(endings[:, Ending.LAST_CHANCE], rounds, players),
        empty_deck_share=proportion(endings[:, Ending.EMPTY_DECK], rounds, players),
        bets_won_per_bet=proportion(counts["bets_won"].sum(1), counts["bets"].sum(1), players),
        rounds_per_game=_mean(rounds, matches),
        turns_per_round=_mean(counts["goes"], rounds),
        points_per_round=_mean(counts["sources"].sum(axis=(1, 2)), rounds * players),
    )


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

    def strategy(self, number: int) -> rows.StrategyRow:
        rounds = self.counts["rounds"]
        stops, last_chances, bets, bets_won, mermaid_wins, wins = (
            self.counts[name][:, number]
            for name in ("stops", "last_chances", "bets", "bets_won", "mermaid_wins", "wins")
        )
        return rows.StrategyRow(
            name=self.names[number],
            win_rate=self.win_rate(number),
            wins=int(wins.sum()) / WIN,
            points_per_round=_mean(self.counts["sources"][:, number].sum(1), rounds),
            stops=int(stops.sum()),
            last_chances=int(last_chances.sum()),
            bets=int(bets.sum()),
            bets_won=int(bets_won.sum()),
            mermaid_wins=int(mermaid_wins.sum()),
            stops_per_round=self.share(stops, rounds),
            last_chances_per_round=self.share(last_chances, rounds),
            bets_won_per_bet=self.share(bets_won, bets),
        )

    def leads(self) -> list[rows.Lead]:
        """By how much each strategy's win rate exceeds each other's, on the same deals."""
        leads = []
        for one, other in permutations(range(self.players), 2):
            both = self._covariance[np.ix_((one, other), (one, other))]
            variance = float(both.trace() - 2 * both[0, 1])
            gap = float(self._means[one] - self._means[other])
            lead = bounded_mean(gap, variance, self.deals, least=-1, step=2 / self.players)
            leads.append(rows.Lead(name=self.names[one], over=self.names[other], lead=lead))
        return leads

    def convergence(self) -> list[rows.RateSoFar]:
        """The win rates as batch after batch is counted."""
        played = self.counts["matches"] > 0
        totals = self.counts["matches"][played].cumsum().tolist()
        wins = (self.counts["wins"][played].cumsum(0) / WIN).tolist()
        return [
            rows.RateSoFar(
                name=name,
                games=games,
                win_rate=self._rate(number, won[number] / games, games // self.players),
            )
            for number, name in enumerate(self.names)
            for games, won in zip(totals, wins, strict=True)
        ]

    def seats(self) -> list[rows.SeatRow]:
        finished = self.counts["matches"] - self.counts["unfinished"]
        wins = self.counts["seat_wins"] / WIN
        return [
            rows.SeatRow(seat=seat, win_rate=self.share(wins[:, seat], finished))
            for seat in range(self.players)
        ]

    def endings(self) -> list[rows.EndingRow]:
        ended, rounds = self.counts["endings"].T, self.counts["rounds"]
        return [
            rows.EndingRow(
                ending=how.label, rounds=int(ended[how].sum()), share=self.share(ended[how], rounds)
            )
            for how in Ending
        ]

    def sources(self, sources: Sequence[Source]) -> list[rows.SourceRow]:
        points, rounds = self.counts["sources"], self.counts["rounds"]
        return [
            rows.SourceRow(
                name=name,
                source=source.label,
                points_per_round=_mean(points[:, at, source], rounds),
            )
            for at, name in enumerate(self.names)
            for source in sources
        ]

    def event(self, event: Event) -> rows.EventRow:
        ended = self.counts["event_endings"][:, event]
        rounds, bets = ended.sum(1), ended[:, Ending.LAST_CHANCE]
        points = self.counts["event_points"][:, event].sum(1) / self.players
        return rows.EventRow(
            event=event.label,
            rounds=int(rounds.sum()),
            points_per_round=_mean(points, rounds),
            turns_per_round=_mean(self.counts["event_goes"][:, event], rounds),
            bets_won_per_bet=self.share(self.counts["event_bets_won"][:, event], bets),
            stop_share=self.share(ended[:, Ending.STOP], rounds),
            last_chance_share=self.share(bets, rounds),
            empty_deck_share=self.share(ended[:, Ending.EMPTY_DECK], rounds),
            mermaids_share=self.share(ended[:, Ending.MERMAIDS], rounds),
        )

    def event_points(self, events: Sequence[Event]) -> list[rows.EventPoints]:
        points, rounds = self.counts["event_points"], self.counts["event_endings"].sum(2)
        return [
            rows.EventPoints(
                name=name,
                event=event.label,
                points_per_round=_mean(points[:, event, number], rounds[:, event]),
            )
            for number, name in enumerate(self.names)
            for event in events
        ]

    def bets(self, by_cards: bool) -> list[rows.Bets]:
        """The bets that were made, by the caller's points and perhaps the opponents' cards."""
        bets, won = self.counts["bets_by_position"], self.counts["bets_won_by_position"]
        if not by_cards:
            bets, won = bets.sum(2, keepdims=True), won.sum(2, keepdims=True)
        totals = bets.sum(0)
        return [
            rows.Bets(
                points=points,
                opponent_cards=cards if by_cards else None,
                bets=int(totals[points, cards]),
                bets_won_per_bet=self.share(won[:, points, cards], bets[:, points, cards]),
                thin=bool(totals[points, cards] < rows.THIN),
            )
            for points, cards in np.argwhere(totals).tolist()
        ]

    def histogram(self, bins: Array) -> Iterator[tuple[int, bool, Estimate]]:
        """Each value from the least seen to the greatest, whether its bin is last, its share."""
        seen, cases = np.flatnonzero(bins.sum(0)).tolist(), bins.sum(1)
        for value in range(seen[0], seen[-1] + 1) if seen else ():
            yield value, value == bins.shape[1] - 1, self.share(bins[:, value], cases)

    def scores(self, bins: Array) -> list[rows.ScoreShare]:
        return [
            rows.ScoreShare(name=name, points=points, or_more=last, share=share)
            for number, name in enumerate(self.names)
            for points, last, share in self.histogram(bins[:, number])
        ]
