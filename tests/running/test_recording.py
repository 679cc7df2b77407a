import json
from collections import Counter
from itertools import cycle, product

import pytest

import seasim
from seasim.reading.inputs import lineup_of
from seasim.records.completion import checked
from seasim.running.jobs import Cancelled, Matches, Stop
from seasim.running.recording import record_lines
from simulator.observations import Verb
from simulator.rules import MIXES, Rules
from simulator.tally import WIN

LINE_UP = ["random", "balanced", "greedy:call=last-chance", "random"]
HOUSE = {"target": 20, "call_points": 9, "white_is_colour": False, "tie_break": "last-player"}


def records(specs, rules, first, end):
    lines = record_lines(lineup_of(specs), rules, 5, first, end)
    return [json.loads(line) for line in lines.splitlines()]


def test_our_records_replay_under_every_mix_of_players_expansions_and_rules():
    others = cycle([("rulebook", {}), ("bga", HOUSE), ("bga", {})])
    for (players, mix), (edition, house) in zip(product((2, 3, 4), MIXES), others, strict=False):
        rules = Rules(mix.expansions, edition, **house)
        for record in records(LINE_UP[:players], rules, 0, 1):
            replayed = seasim.replay(record)
            assert (replayed.rules, replayed.finished) == (rules, True)


def test_every_sort_of_move_is_written_so_that_it_replays():
    verbs, endings = set(), set()
    for record in records(["random"] * 3, Rules(["salt", "pepper"], call_points=12), 0, 25):
        seasim.replay(record)
        verbs |= {move.split()[1] for entry in record["rounds"] for move in entry["moves"]}
        endings |= {entry["ending"] for entry in record["rounds"]}
    assert endings >= {"stop", "last-chance", "mermaids"}
    assert verbs == {verb.label for verb in Verb if verb < Verb.EVENT}


def test_the_records_are_the_matches_that_a_run_counts():
    specs, rules = LINE_UP[:3], Rules(["salt", "pepper"])
    counts, wins = Matches(lineup_of(specs), rules, 5).play(2, 12, Stop()), Counter()
    written = records(specs, rules, 2, 12)
    for record in written:
        for seat in record["winners"]:
            wins[record["strategies"][seat]] += WIN // len(record["winners"])
    assert [wins[spec] for spec in specs] == list(counts["wins"].sum(axis=0)[:3])
    assert sum(len(record["rounds"]) for record in written) == counts["rounds"].sum()


def test_any_match_is_regenerated_from_the_seed_and_its_number():
    written = records(LINE_UP, Rules("pepper"), 3, 5)
    assert [record["match"] for record in written] == list(range(13, 21))
    for record in written:
        again = seasim.regenerate(LINE_UP, seed=5, game=record["match"], rules=Rules("pepper"))
        assert again == record


def test_a_match_longer_than_the_scratch_space_is_written_whole():
    record = records(["greedy"] * 2, Rules(target=500), 0, 1)[0]
    assert checked(record).items() <= record.items()
    assert max(record["rounds"][-1]["totals"]) >= 500


def test_a_match_given_up_at_the_round_cap_replays():
    record = seasim.regenerate(["random"] * 4, seed=1, game=1, rules=Rules(call_points=30))
    replayed = seasim.replay(record)
    assert record["rounds"][0]["ending"] == "empty-deck"
    assert (record["winners"], replayed.winners, replayed.rounds) == ([], [], 100)


def test_recording_can_be_stopped():
    stop = Stop()
    stop.request()
    with pytest.raises(Cancelled):
        record_lines(lineup_of(LINE_UP), Rules(), 1, 0, 10**9, stop)
