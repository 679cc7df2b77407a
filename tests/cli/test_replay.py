import gzip
import json
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import seasim
from seasim.records.audit import audit
from seasim.records.files import MAX_RECORD

INDENTED = (Path(__file__).parents[1] / "records/short_match.json").read_text()
LINE = json.dumps(json.loads(INDENTED)) + "\n"
FAULTY = LINE.replace("0 last-chance", "0 take right crab:yellow")


def saved(content):
    Path("games").write_bytes(content.encode() if isinstance(content, str) else content)
    return "games"


@pytest.mark.parametrize(
    "content",
    [
        LINE * 2,
        gzip.compress((LINE * 2).encode()),
        gzip.compress(LINE.encode()) * 2,
        f"\n{LINE}\n {LINE}\n".replace("\n", "\r\n").encode("utf-8-sig"),
        (LINE * 2).encode("utf-16"),
        INDENTED * 2,
        f"[{INDENTED},{LINE}]",
    ],
    ids=["lines", "gzip", "gzip members", "windows", "utf-16", "indented", "list"],
)
def test_a_file_reads_alike_however_it_was_saved(cli, content):
    summary = cli("replay", saved(content), "--json").json
    assert (summary["games"], summary["valid"], summary["moves"]) == (2, 2, 28)


def test_a_fault_is_named_and_the_rest_is_still_checked(cli):
    outcome = cli("replay", saved(LINE + FAULTY + LINE))
    assert "match 2, round 1, move 10: '0 take right crab:yellow'" in outcome.refusal
    assert "Replayed 3 matches: 1 with a fault" in outcome.out
    [fault] = json.loads(cli("replay", "games", "--json").out)["faults"]
    assert (fault["match"], fault["round"], fault["move"]) == (2, 1, 10)


def test_a_match_is_told_move_by_move_up_to_any_fault(cli):
    told = cli("replay", saved(FAULTY + LINE), "--game", 2).out
    assert "10  Seat 0 called LAST CHANCE with 11 card points" in told
    assert told.endswith("Totals: 12 for seat 0, 2 for seat 1.\n      Seat 0 won the match.\n")
    outcome = cli("replay", "games", "--game", 1)
    assert "move 10" in outcome.refusal
    assert outcome.out.splitlines()[-2].startswith("   9  Seat 0 drew two")


def test_names_in_a_record_cannot_drive_the_terminal(cli):
    record = json.loads(LINE) | {"strategies": ["\x1b[2Jone", "two"]}
    assert "Seat 0: \\x1b[2Jone" in cli("replay", saved(json.dumps(record)), "--game", 1).out


def test_a_match_of_a_run_is_played_again_alone(cli):
    words = ["replay", "--seed", 4, "--game", 7, "--strategy", "greedy", "random", "--target", 9]
    record = seasim.regenerate(["greedy", "random"], seed=4, game=7, rules=seasim.Rules(target=9))
    assert cli(*words, "--json").json == record
    assert cli(*words).out.startswith("Match 7: 2 players, base game, rulebook rules, to 9 points")


def test_a_failing_strategy_is_watched_up_to_its_fault(cli):
    Path("bot.py").write_text(
        "from seasim.strategy import Strategy\n"
        "class Bot(Strategy):\n"
        "    def call(self, view):\n"
        "        return 9\n"
    )
    outcome = cli("replay", "--seed", 1, "--game", 1, "--strategy", "bot.py", "random", "--debug")
    assert "failed in match 1" in outcome.refusal
    assert "Round 1" in outcome.out
    assert outcome.out.endswith("The record stops here, unfinished.\n")


@pytest.mark.parametrize(
    ("content", "words", "message"),
    [
        ("\n", "", "holds no records"),
        (LINE + LINE[:200], "", "match 2: not valid JSON, or cut short"),
        (gzip.compress((LINE * 50).encode())[:-10], "", "cut short or damaged"),
        ("[" * 100_000, "", "nested too deeply"),
        (LINE + "1" * 5000, "", "overlong number"),
        (LINE.replace("{", '{"first": 1, ', 1), "", "same key twice"),
        (gzip.compress(b"x" * (MAX_RECORD + 1), 1), "", "longer than"),
        (LINE, "--game 2", "there is no match 2"),
        (LINE, "--game 0", "--game must be"),
        (LINE, "--game 1 --seat 2", "from 0 to 1"),
        (LINE, "--seed 1", "give either"),
        (LINE, "--rules bga", "states its own rules"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "gzip",
)
def test_bad_input_is_refused_in_one_line(cli, content, words, message):
    assert message in cli("replay", saved(content), *words.split()).refusal


@given(st.integers(1, len(LINE) - 2), st.binary(max_size=3), st.booleans())
def test_a_truncated_file_never_passes(tmp_path_factory, length, junk, zipped):
    path, content = tmp_path_factory.getbasetemp() / "cut", (LINE + LINE[:length]).encode()
    path.write_bytes(gzip.compress(content)[:length] if zipped and length < 200 else content + junk)
    try:
        assert audit(path).faults
    except seasim.RecordError as fault:
        assert "\n" not in str(fault)


def test_a_file_ten_times_larger_takes_the_same_memory(tmp_path):
    peaks = []
    for count in (1, 20, 200):
        (tmp_path / "games").write_text(LINE * count)
        tracemalloc.start()
        assert audit(tmp_path / "games").valid == count
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.5 * peaks[1]
