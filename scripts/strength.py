"""The players' figures in docs/methods.md: `python scripts/strength.py [PART...]`.

Parts: table, presets, styles, calibration, luck, and, only when named because they take long,
grandmaster, counter and variants. No training uses these seeds.
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from typing import Any

import numpy as np
from train_master import BASE, STAGES, steps_to

import seasim
from reports.results.estimate import Estimate
from reports.wording import percent
from seasim.running.jobs import Matches, Stop, set_table
from seasim.running.pools import thread_count
from seasim.running.runner import Runner
from seasim.statistics.intervals import Z95
from seasim.statistics.run import win_rates
from seasim.training.master import Course, Training
from simulator.chance import Stream
from simulator.moves import DECISIONS, Phase
from simulator.native import entry, local
from simulator.play import Lineup, apply, decide, seat_match, view_of
from simulator.rollouts.judge import CERTAIN, Judge
from simulator.rollouts.luck import round_with_luck
from simulator.rules import MIXES, Rules
from simulator.state import Game
from simulator.tally import WIN, win_share
from simulator.view import View
from strategies import weights
from strategies.catalog import STYLES, Contender, resolve
from strategies.master import shipped
from strategies.master.evaluator import win_chance
from strategies.master.foresight import luck_judge_of
from strategies.master.network import ONE, Evaluator
from strategies.master.player import Master

SEED = 9_000_000_001
VARIANTS: dict[str, Any] = {
    "Rich shells, poor octopuses": {"points": {"shell": [1, 4, 8, 12], "octopus": [0, 1, 2]}},
    "Duos score 3": {"points": {"crab": 3, "boat": 3, "fish": 3, "swimmer": 3}},
    "Other cards": {
        "cards": {
            "remove": "2 mermaids, 2 dark-blue boats, 2 black boats, 2 yellow boats",
            "add": "2 pink sailors, 2 orange penguins, purple captain, grey colony",
        }
    },
}


def win_rate(*names: str | Contender, matches: int, rules: Rules = MIXES[0]) -> Estimate:
    """The first one's."""
    contenders = tuple(resolve(name) if isinstance(name, str) else name for name in names)
    counts = Runner(None).play(Matches(contenders, rules, SEED), matches // len(names))
    return win_rates(counts, len(names))[0]


def row(*cells: str | Estimate) -> None:
    texts = (percent.estimate(cell) if isinstance(cell, Estimate) else cell for cell in cells)
    print(f"| {' | '.join(texts)} |", flush=True)


def mean(values: np.ndarray, digits: int = 1) -> str:
    return f"{values.mean():.{digits}f} ± {Z95 * values.std() / len(values) ** 0.5:.{digits}f}"


def table() -> None:
    """The master at a table of experts, by players and expansions."""
    for players in (2, 3, 4):
        names = "master", *["expert"] * (players - 1)
        sizes = [100_000 if players == 2 and not r.expansions else 24_000 for r in MIXES]
        rates = (win_rate(*names, matches=n, rules=r) for n, r in zip(sizes, MIXES, strict=True))
        row(str(players), *rates)


def presets() -> None:
    """The master, then the expert, against the simpler players."""
    for name in ("balanced", "cautious", "aggressive", "greedy:call=last-chance"):
        row(f"`{name}`", *(win_rate(me, name, matches=20_000) for me in ("master", "expert")))


def styles() -> None:
    """Each named style against balanced."""
    for name in STYLES:
        row(f"`{name}`", win_rate(name, "balanced", matches=20_000))


@entry
def _forecast(game: Game, lineup: Lineup, evaluator: Evaluator, stream: Stream) -> int:
    """Play a match. Returns, for one random decision, the mover's forecast and their result."""
    seen = seat = chance = 0
    while game.match.phase < Phase.MATCH_OVER:
        seen += game.match.phase < DECISIONS
        if game.match.phase < DECISIONS and not stream.below(seen):
            seat, chance = game.match.turn, win_chance(evaluator, view_of(game, local(View)))
        apply(game, lineup, decide(game, lineup))
    return chance * (WIN + 1) + win_share(game, seat)


@entry
def _begin(game: Game, lineup: Lineup, number: int) -> int:
    seat_match(game, lineup, SEED, number)
    return 0


def _masters(rules: Rules, players: int) -> tuple[Game, Lineup, Evaluator]:
    game, lineup = set_table([resolve("master")] * players, rules, fresh_deals=True)
    return game, lineup, shipped.evaluator_for(rules, players)


def calibration() -> None:
    """A seat's forecast less its result in self-play: the worst decile, in points."""
    for (players, rules), matches in zip(
        product((2, 3, 4), MIXES[::3]), (200_000, *[40_000] * 5), strict=True
    ):
        (game, lineup, evaluator), stream, packed = _masters(rules, players), Stream(SEED), []
        for number in range(matches):
            _begin(game, lineup, number)
            packed.append(_forecast(game, lineup, evaluator, stream))
        chances, wins = np.divmod(packed, WIN + 1)
        errors = 100 * (chances / ONE - wins / WIN)[np.argsort(chances, kind="stable")]
        worst = max(np.split(errors, 10), key=lambda tenth: abs(tenth.mean()))
        row(rules.describe(players), f"{matches:,}", mean(worst))


@entry
def _luck(game: Game, lineup: Lineup, judge: Judge, seat: int, outcomes: int) -> int:
    total = 0
    while game.match.phase < Phase.MATCH_OVER:
        total += round_with_luck(game, lineup, judge, seat, outcomes)
    return total


def luck(matches: int = 3000) -> None:
    """By outcomes tried for each chance event: the variance left, and the mean luck in points."""
    game, lineup, evaluator = _masters(MIXES[0], 2)
    for outcomes in (8, 32):
        results = []
        for number in range(matches):
            _begin(game, lineup, number)
            lucky = _luck(game, lineup, luck_judge_of(evaluator), 0, outcomes) / CERTAIN
            results.append((win_share(game, 0) / WIN, lucky))
        wins, lucks = np.transpose(results)
        squares = (wins - lucks - (wins - lucks).mean()) ** 2 / wins.var()
        row(str(outcomes), mean(squares, 2), mean(100 * lucks))


def grandmaster(matches: int = 2000) -> None:
    """Each searcher's processor time for a go, then the grandmaster's wins, and those less luck."""
    searchers = resolve("grandmaster"), resolve("champion")
    for searcher in searchers:
        job = Matches((searcher, searcher), MIXES[0], SEED, fresh_deals=True)
        job.prepare()
        started = time.thread_time()
        goes = job.play(0, 3, Stop())["goes"].sum()
        row(searcher.name, f"{1000 * (time.thread_time() - started) / goes:.1f} ms a go")

    def play(number: int) -> tuple[float, float]:
        (game, lineup), seat = set_table(searchers, MIXES[0]), number % 2
        _begin(game, lineup, number)
        assert lineup.seats[seat].strategy == 0
        lucky = _luck(game, lineup, judge, seat, 32) / CERTAIN
        return win_share(game, seat) / WIN, lucky

    judge, results = luck_judge_of(shipped.evaluator_for(MIXES[0], 2)), []
    with ThreadPoolExecutor(thread_count(None)) as pool:
        for result in pool.map(play, range(matches)):
            results.append(result)
            if len(results) % 100 == 0:
                wins, lucks = np.reshape(results, (-1, 2, 2)).mean(axis=1).T  # by deal
                row(f"{len(results):,} matches", mean(100 * wins), mean(100 * (wins - lucks)))


def counter() -> None:
    """A copy of the master, trained against it for a tenth of its steps."""
    evaluator, frozen = (weights.read(Evaluator, shipped.path_for(2)) for _ in range(2))
    steps = max(steps_to(name) for name in STAGES if name.startswith("two")) // 10
    course = Course(BASE, steps, seed=99, rate=1.5e-4, goes=2, house_rules=False)
    for _ in Training(evaluator, course, opponent=frozen).steps(thread_count(None)):
        pass

    class Counter(Master):
        @classmethod
        def prepare(cls, settings: Any, rules: Rules, players: int) -> None:
            super().prepare(settings, rules, players)
            settings.evaluator = evaluator

    row("counter", win_rate(Contender("counter", origin=Counter), "master", matches=100_000))


def variants(matches: int = 12_000) -> None:
    """The adapted master against the unadapted one, and against `balanced` tuned to the variant."""
    for name, variant in VARIANTS.items():
        rules = Rules(variant=variant)
        tuned = seasim.tune(games=2000, generations=30, rules=rules, seed=1).tuned_strategy
        rivals = "master:adapt=0", tuned
        row(name, *(win_rate("master", rival, matches=matches, rules=rules) for rival in rivals))


if __name__ == "__main__":
    parts = table, presets, styles, calibration, luck, grandmaster, counter, variants
    named = {part.__name__: part for part in parts}
    if not set(sys.argv[1:]) <= named.keys():
        sys.exit(f"choose from {', '.join(named)}")
    for name in sys.argv[1:] or [*named][:-3]:
        print(named[name].__doc__)
        named[name]()
