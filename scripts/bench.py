"""Speed, start-up time and memory, measured beside the C yardstick: `scripts/bench [PART...]`.

Parts: speed, game, threads, commands, headline, memory, review, and (only when named) scaling.
The machine may be noisy, so seasim and the yardstick take turns, and each ratio is a median.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from seasim import Game, regenerate
from seasim.running.jobs import Matches, Stop
from simulator.rules import Rules
from strategies.catalog import resolve

TURNS = 15
BOTH = Rules(("salt", "pepper"))
HEADLINE = ["run", "--strategy", "cautious", "aggressive", "--seed", "1"]
scratch = Path(tempfile.mkdtemp(prefix="seasim-bench-"))


def yardstick(players: int = 2, games: int = 30_000) -> float:
    """Its matches per second."""
    program = scratch / "yardstick"
    if not program.exists():
        source = Path(__file__).with_name("yardstick.c")
        subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)
    output = subprocess.check_output([program, str(games), str(players), "stop"])
    return json.loads(output)["games_per_second"]


def engine(
    names: str, games: int = 30_000, rules: Rules | None = None, unit: str = "matches"
) -> float:
    """Matches or goes per second of one thread's time, with all tallies on."""
    job = Matches(tuple(map(resolve, names.split())), rules or Rules(), seed=1)
    job.prepare()
    started = time.thread_time()
    counts = job.play(0, games // len(job.contenders), Stop())
    return counts[unit].sum() / (time.thread_time() - started)


def stepped(answer: Callable[[Game], int], games: int = 100) -> float:
    """Decisions per second of `seasim.Game` from Python, with the start of each match."""
    answer(Game())
    decisions, started = 0, time.thread_time()
    for seed in range(games):
        game = Game(seed=seed)
        while not game.over:
            game.play(answer(game))
            decisions += 1
    return decisions / (time.thread_time() - started)


def compare(
    what: str, ours: Callable[[], float], base: Callable[[], float], turns: int = TURNS
) -> None:
    pairs = [(ours(), base()) for _ in range(turns)]
    low, middle, high = statistics.quantiles(a / b for a, b in pairs)
    rate, base_rate = (statistics.median(column) for column in zip(*pairs, strict=True))
    print(f"{what:52} {middle:6.3g}x  ({low:.2g} to {high:.2g})  {rate:,.0f} v {base_rate:,.0f}/s")


def seasim(*words: str, cache: Path | None = None) -> tuple[float, float, str]:
    """The seconds, peak megabytes and output of a whole command."""
    environment = os.environ | ({"SEASIM_CACHE": str(cache)} if cache else {})
    command, started = [sys.executable, "-m", "seasim", *words], time.perf_counter()
    with subprocess.Popen(
        command, cwd=scratch, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        output = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"seasim {' '.join(words)} failed")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - started, megabytes, output


def simulated(games: str, *words: str) -> float:
    """Matches per second of `seasim run`, by its own timing."""
    result = json.loads(seasim(*words, "--games", games, "--no-declarations", "--json")[2])
    return result["games"] / result["timing"]["simulation_seconds"]


def speed() -> None:
    print("One thread against the yardstick (median, and middle half):")
    for players in (2, 3, 4):
        ours = partial(engine, "greedy " * players)
        compare(f"greedy, {players} players", ours, partial(yardstick, players))
    compare("cautious v aggressive", partial(engine, "cautious aggressive"), yardstick)
    compare("expert v expert", partial(engine, "expert expert", 4000), yardstick)
    compare("master v master", partial(engine, "master master", 1000), yardstick)
    for names in ("greedy greedy", "cautious aggressive"):
        goes = partial(engine, names, unit="goes")
        compare(f"{names}: goes, both expansions v base", partial(goes, rules=BOTH), goes)


def game() -> None:
    print("Decisions of seasim.Game against matches of the yardstick:")
    answers = {
        "play(view().options[-1])": lambda game: game.view().options[-1],
        'play(ask("greedy"))': lambda game: game.ask("greedy"),
        'play(ask("expert"))': lambda game: game.ask("expert"),
    }
    for what, answer in answers.items():
        compare(what, partial(stepped, answer), yardstick)


def threads() -> None:
    one, two = (partial(simulated, "4e5", *HEADLINE, "--threads", n) for n in "12")
    compare("two threads v one", two, one, turns=5)


def commands() -> None:
    """Each also as a multiple of the yardstick's time for a million matches."""

    def show(what: str, seconds: float) -> None:
        print(f"{what:52} {seconds * yardstick(2, 10**5) / 1e6:5.2f}x  {seconds:5.2f} s")

    small, advice = [*HEADLINE, "--games", "1000", "--no-report"], ["advise", "--points", "9"]
    for what, words in {"first run": small, "first advice": advice}.items():
        show(f"{what}, compiling", seasim(*words, cache=scratch / what)[0])
    warm = {"--help": ["--help"], "1,000 matches": small, "advice": advice}
    warm["advice, 4 players, both expansions"] = [*advice, "--players", "4", *BOTH.flags()]
    for what, words in warm.items():
        show(what, statistics.median(seasim(*words)[0] for _ in range(5)))


def headline() -> None:
    """The whole command, report included, on two cores where a process can be held to them."""
    cores = os.sched_getaffinity(0) if sys.platform == "linux" else set()
    if cores:
        os.sched_setaffinity(0, sorted(cores)[:2])
    seasim(*HEADLINE, "--games", "1e5")  # compiles
    turns = []
    for _ in range(5):
        base, before = 1e6 / yardstick(2, 10**6), sum(os.times()[2:4])
        seconds = seasim(*HEADLINE, "--games", "1e6", "--threads", "2")[0]
        turns.append((seconds / base, seconds, base, (sum(os.times()[2:4]) - before) / seconds))
    if cores:
        os.sched_setaffinity(0, cores)
    ratio, seconds, base, busy = map(statistics.median, zip(*turns, strict=True))
    what = "headline command's time over the yardstick's"
    print(f"{what:52} {ratio:5.2f}x  {seconds:.1f} v {base:.1f} s, with {busy:.2f} cores busy")


def memory() -> None:
    for games in ("1e5", "1e7"):
        megabytes = seasim(*HEADLINE, "--games", games)[1]
        print(f"{f'peak memory at {games} matches':52} {megabytes:5.0f} MB")


def review() -> None:
    """Whole commands, so with their start-up."""

    def matches(player: str, games: int) -> list[str]:
        lineup = [player, "expert"]
        records = (regenerate(lineup, seed=1, game=n + 1, fresh_deals=True) for n in range(games))
        (scratch / "games.jsonl").write_text("".join(f"{json.dumps(r)}\n" for r in records))
        return ["review", "games.jsonl", "--player", player, "--seed", "1"]

    seasim(*matches("expert", 1), "--round", "1")  # compiles
    for player in ("expert", "balanced", "random"):
        words, turns = matches(player, 5), []
        for game in "12345":
            base, before = 1e6 / yardstick(2, 10**5), sum(os.times()[2:4])
            seasim(*words, "--game", game)
            turns.append((sum(os.times()[2:4]) - before, base))
        ratios, what = [a / b for a, b in turns], f"reviewing {player}: CPU over the yardstick's"
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        seconds, base = map(statistics.median, zip(*turns, strict=True))
        print(
            f"{what:52} {statistics.median(ratios):5.2f}x  ({spread})  {seconds:.1f} v {base:.1f} s"
        )
    for games in (10, 100):
        words = [*matches("balanced", games), "--all-games", "--samples", "32", "--no-report"]
        print(f"{f'peak memory reviewing {games} matches':52} {seasim(*words)[1]:5.0f} MB")


def scaling() -> None:
    for games in ("1e4", "1e5", "1e6", "1e7", "1e8"):
        words = ["run", "--strategy", "greedy", "greedy", "--seed", "1", "--games", games, "--json"]
        seconds, megabytes, output = seasim(*words, "--no-declarations")
        playing = json.loads(output)["timing"]["simulation_seconds"]
        playing, whole = (1e6 * time / float(games) for time in (playing, seconds))
        print(
            f"{games} matches: {playing:.2f} µs each, {whole:.2f} µs all told, {megabytes:.0f} MB"
        )


if __name__ == "__main__":
    every = (speed, game, threads, commands, headline, memory, review, scaling)
    parts = {part.__name__: part for part in every}
    names = sys.argv[1:] or [*parts][:-1]
    try:
        if not set(names) <= set(parts):
            sys.exit(f"choose from {', '.join(parts)}")
        for name in names:
            parts[name]()
    finally:
        shutil.rmtree(scratch)
