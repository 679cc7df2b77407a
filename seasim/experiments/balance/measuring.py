"""Every figure of one game: its cards, chasers, seats, lengths, calls, comebacks and skill."""

from dataclasses import dataclass, replace
from typing import ClassVar

from reports.results.estimate import Estimate
from seasim.experiments.challenge import alone, fresh_seed
from seasim.running.jobs import Counts, LineupJob, Matches, Stop, counts_in
from seasim.running.runner import Runner
from seasim.running.tallies import counts_of
from seasim.statistics.intervals import proportion, ratio
from seasim.statistics.run import CHARACTER_COUNTS, character
from simulator.kinds import SALT_KINDS, SETS, Kind
from simulator.measurements.balance import Keeps, Watch, force_keep, unjudged, watch_matches
from simulator.moves import Ending
from simulator.rollouts.judge import judge_by
from simulator.rollouts.loop import Rollouts
from simulator.rollouts.played import study_by, study_matches
from simulator.rules import Rules
from simulator.tally import WIN
from simulator.variant import STANDARD
from strategies.catalog import Contender, resolve
from strategies.heuristic import Heuristic
from strategies.master.player import Master
from strategies.master.shipped import was_trained_on

SIMPLE = "greedy:call=last-chance"
"""It goes by what cards score and has nothing tuned, so it suits all rules equally."""
Figures = dict[tuple[str, str], Estimate]
"""By measure, and its card, set or seat."""
_SEATS = ("starter", "second player", "third player", "fourth player")
_WITH_HABITS = {"master": "master-habits", "expert": "habits"}
_GAMES_PER_DUEL, _GAMES_PER_FORCED = 2, 5  # of self-play; so the three parts take about as long
_KEENEST = 20


@dataclass(frozen=True)
class SelfPlay(LineupJob):
    """One match a deal. The counts are those of a run, and the fields of `Swings`."""

    def play(self, first: int, end: int, stop: Stop) -> Counts:
        watch = Watch()
        self.run(watch_matches, [watch], first, end, stop)
        return counts_in(watch.tally, (*CHARACTER_COUNTS, "unfinished")) | counts_of(watch.swings)


@dataclass(frozen=True)
class ForcedKeeps(LineupJob):
    """The counts are the fields of an `Edge`, by batch and kind."""

    replayable: ClassVar[bool] = False

    def play(self, first: int, end: int, stop: Stop) -> Counts:
        keeps = Keeps()
        keeps.tried = Rollouts(judge_by(unjudged, keeps))
        self.run(study_matches, [study_by(force_keep, keeps)], first, end, stop)
        return counts_of(keeps.gains)


def chaser(player: Contender, kind: Kind) -> Contender | None:
    """The same player, except that it takes the cards of a set whenever it can."""
    if player.name in _WITH_HABITS:
        return replace(player, name=_WITH_HABITS[player.name]).with_values({"chase": kind.label})
    return player.with_values({kind.label: _KEENEST}) if issubclass(player.cls, Heuristic) else None


@dataclass(frozen=True)
class Plan:
    player: Contender
    rules: Rules
    players: int
    seed: int
    games: int  # of self-play

    @property
    def self_play(self) -> SelfPlay:
        return SelfPlay((self.player,) * self.players, self.rules, self.seed, fresh_deals=True)

    @property
    def learnt(self) -> bool:
        steps = self.player.settings["adapt"] if issubclass(self.player.cls, Master) else None
        cards = steps is not None and (bool(steps) or self.rules.cards == STANDARD)
        return cards and was_trained_on(self.rules)

    @property
    def kinds(self) -> list[Kind]:
        dealt = {face.kind for face, copies, _ in self.rules.cards.faces if copies}
        return sorted(dealt if self.rules.salt else dealt - set(SALT_KINDS))

    @property
    def duels(self) -> dict[tuple[str, str], Matches]:
        """In each, the first strategy plays alone against a table of the second."""
        pairs = {("skill", ""): (self.player, resolve(SIMPLE))} | {
            ("chase", kind.label): (one, self.player)
            for kind in SETS
            if kind in self.kinds and (one := chaser(self.player, kind))
        }
        seed, only = fresh_seed(self.seed, 1), ("wins", "matches", "unfinished")
        return {
            key: Matches(alone(*pair, self.players), self.rules, seed, only)
            for key, pair in pairs.items()
        }

    @property
    def duel_deals(self) -> int:
        return self.games // _GAMES_PER_DUEL // self.players

    @property
    def forced_deals(self) -> int:
        return self.games // _GAMES_PER_FORCED

    def size(self, per_duel_deal: int = 1) -> int:
        """In deals, or given the number of players, in matches."""
        return self.games + self.forced_deals + len(self.duels) * self.duel_deals * per_duel_deal

    def measure(self, runner: Runner) -> Figures:
        forcing = ForcedKeeps(self.self_play.contenders, self.rules, fresh_seed(self.seed, 2))
        keeps = runner.play(forcing, self.forced_deals)
        figures = {
            ("worth", kind.label): ratio(keeps["total"][:, kind], keeps["cases"][:, kind])
            for kind in self.kinds
        }
        duels = runner.play_all(list(self.duels.values()), self.duel_deals)
        for key, counts in zip(self.duels, duels, strict=True):
            figures[key] = self._edge(counts, "wins", 0)
        counts = runner.play(self.self_play, self.games)
        for seat in range(self.players if self.players > 2 else 1):  # of two, one says it all
            figures["seat", _SEATS[seat]] = self._edge(counts, "seat_wins", seat)
        stops = counts["endings"][:, Ending.STOP]
        whole_game = character(counts, self.players).flat() | {
            "stop_share": proportion(stops, counts["rounds"]),
            "stops_won_per_stop": proportion(counts["stops_won"], stops),
            "comeback_rate": proportion(counts["comebacks"] / WIN, counts["trailers"]),
            "unfinished_share": proportion(counts["unfinished"], counts["matches"]),
        }
        del whole_game["starter_win_rate"]
        return figures | {(measure, ""): figure for measure, figure in whole_game.items()}

    def _edge(self, counts: Counts, wins: str, place: int) -> Estimate:
        """A share of the finished matches less an even one, so that player counts compare."""
        finished = counts["matches"] - counts["unfinished"]
        share = proportion(counts[wins][:, place] / WIN, finished, self.players)
        return Estimate(*(end - 1 / self.players for end in share))
