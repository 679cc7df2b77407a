"""The records of a run's matches. Any match can be played alone, from the seed and its number."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from seasim.inputs import MAX_GAMES, MAX_SEED, check_rules, lineup_of, parse_count
from seasim.running.faults import fault_error
from seasim.running.jobs import Stop, set_table
from simulator.errors import SeasimError, whole_number
from simulator.moves import Phase
from simulator.records.recorder import Recorder
from simulator.records.trace import start_numbered_match
from simulator.rules import MAX_PLAYERS, Rules
from strategies.catalog import Contender

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class FailedMatch(SeasimError):
    """A strategy failed. `record` is the match up to that point."""

    record: dict[str, Any]


def record_lines(
    contenders: Sequence[Contender],
    rules: Rules,
    seed: int,
    first: int,
    end: int,
    stop: Stop | None = None,
) -> bytes:
    """JSON Lines for the matches of deals `first` to `end` - 1, in order."""
    numbers = range(first * len(contenders), end * len(contenders))
    records = _records(contenders, rules, seed, numbers, stop or Stop())
    return "".join(f"{_to_json(record)}\n" for record in records).encode()


def regenerate(
    strategies: Sequence[str | Contender],
    *,
    seed: int,
    game: int | str,
    rules: Rules | None = None,
) -> dict[str, Any]:
    """The record of one match of a run, played alone.

    Args:
        strategies, seed, rules: those of the run.
        game: the number of the match, from 1.
    """
    number = parse_count(game, "the match number", MAX_GAMES + MAX_PLAYERS) - 1
    seed = whole_number("the seed", seed, 0, MAX_SEED)
    [record] = _records(lineup_of(strategies), check_rules(rules), seed, [number], Stop())
    return record


def _records(
    contenders: Sequence[Contender], rules: Rules, seed: int, numbers: Iterable[int], stop: Stop
) -> Iterator[dict[str, Any]]:
    game, lineup = set_table(contenders, rules)
    specs = [contender.spec for contender in contenders]
    with stop.watching(lineup):
        for number in numbers:
            start_numbered_match(game, lineup, seed, number)
            recorder = Recorder(game, rules)
            while game.match.phase < Phase.MATCH_OVER:
                recorder.play_round(lineup)
                if lineup.cancelled:
                    return
            seated = [specs[lineup.seats[seat].strategy] for seat in range(len(specs))]
            record = recorder.record(seed=seed, match=number + 1, strategies=seated)
            if game.match.phase == Phase.FAULT:
                error = FailedMatch(str(fault_error(game, lineup, contenders, rules, seed, number)))
                error.record = record
                raise error
            yield record
