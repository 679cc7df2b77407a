"""The records of a run's matches. Any match can be played alone, from the seed and its number."""

import json
from collections.abc import Sequence
from typing import Any

from seasim.reading.inputs import MAX_GAMES, MAX_SEED, check_rules, lineup_of, parse_count
from seasim.records.header import Header
from seasim.records.recorder import Transcript, rounds_and_winners
from seasim.running.faults import fault_error
from seasim.running.jobs import Stop, set_table
from simulator.errors import SeasimError, whole_number
from simulator.moves import Phase
from simulator.play import Lineup, start_numbered_match
from simulator.rules import MAX_PLAYERS, Rules
from strategies.catalog import Contender

_to_json = json.JSONEncoder(separators=(",", ":")).encode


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
    fresh_deals: bool = False,
) -> bytes:
    """JSON Lines for the matches of deals `first` to `end` - 1, in order."""
    game, lineup = set_table(contenders, rules, fresh_deals)
    players, transcript, lines = len(contenders), Transcript(), []
    opening = _to_json(Header(rules, players).to_dict() | _dealing(seed, lineup)).removesuffix("}")
    specs = [_to_json(contender.spec) for contender in contenders]
    with (stop or Stop()).watching(lineup):
        for number in range(first * players, end * players):
            start_numbered_match(game, lineup, seed, number)
            played = rounds_and_winners(game, lineup, transcript)
            if lineup.cancelled:
                break
            if game.match.phase == Phase.FAULT:
                raise fault_error(game, lineup, contenders, rules, seed, number)
            seated = ",".join(_as_seated(specs, lineup))
            lines.append(f'{opening},"match":{number + 1},"strategies":[{seated}],{played}}}\n')
    return "".join(lines).encode()


def regenerate(
    strategies: Sequence[str | Contender],
    *,
    seed: int,
    game: int | str,
    rules: Rules | None = None,
    fresh_deals: bool = False,
) -> dict[str, Any]:
    """The record of one match of a run, played alone.

    Args:
        strategies, seed, rules, fresh_deals: those of the run.
        game: the number of the match, from 1.
    """
    number = parse_count(game, "the match number", MAX_GAMES + MAX_PLAYERS) - 1
    seed = whole_number("the seed", seed, 0, MAX_SEED)
    contenders, rules = lineup_of(strategies), check_rules(rules)
    with rules.in_force():
        return _record(contenders, rules, seed, number, bool(fresh_deals))


def _record(
    contenders: Sequence[Contender], rules: Rules, seed: int, number: int, fresh_deals: bool
) -> dict[str, Any]:
    state, lineup = set_table(contenders, rules, fresh_deals)
    start_numbered_match(state, lineup, seed, number)
    played = json.loads(f"{{{rounds_and_winners(state, lineup, Transcript())}}}")
    seated = _as_seated([contender.spec for contender in contenders], lineup)
    record = Header(rules, len(contenders)).to_dict() | _dealing(seed, lineup)
    record |= {"match": number + 1, "strategies": seated, **played}
    if state.match.phase == Phase.FAULT:
        error = FailedMatch(str(fault_error(state, lineup, contenders, rules, seed, number)))
        error.record = record
        raise error
    return record


def _dealing(seed: int, lineup: Lineup) -> dict[str, Any]:
    return {"seed": seed, "fresh_deals": True} if lineup.fresh_deals else {"seed": seed}


def _as_seated(specs: list[str], lineup: Lineup) -> list[str]:
    return [specs[lineup.seats[seat].strategy] for seat in range(len(specs))]
