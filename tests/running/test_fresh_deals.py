import json
import re
import shlex
from pathlib import Path

import numpy as np
import pytest

import seasim

SAME = ["greedy", "greedy"]
RUN = ("run", "--games", 20, "--seed", 1, "--no-declarations", "--json", "--record", "a.jsonl")


def records():
    return [json.loads(line) for line in Path("a.jsonl").read_text().splitlines()]


def distinct(matches):
    return len({json.dumps(match["rounds"]) for match in matches})


def test_self_play_repeats_its_matches_and_says_so(cli):
    outcome = cli(*RUN, *SAME)
    assert (outcome.json["deals"], distinct(records())) == (10, 10)
    assert re.search("(?m)^Note: .*--fresh-deals", outcome.err)
    with pytest.warns(UserWarning, match="fresh_deals=True"):
        seasim.run(["greedy", "greedy:call=stop"], 2, record="b.jsonl")


@pytest.mark.parametrize("words", [["greedy", "greedy", "random"], [*SAME, "--fresh-deals"]])
def test_there_is_no_notice_without_duplicates(cli, words):
    assert "Note" not in cli(*RUN, *words).err
    assert distinct(records()) == len(records())


def test_counts_rows_records_and_replay_tell_of_the_same_matches(cli):
    parquet = pytest.importorskip("pyarrow.parquet")
    result = cli(*RUN, *SAME, "--fresh-deals", "--rows", "rows").json
    rows, played = (
        parquet.read_table("rows/matches").to_pydict(),
        list(map(seasim.replay, records())),
    )
    assert rows["deal"] == rows["match"] == list(range(1, 21))
    assert rows["total_0"] == [match.totals[0] for match in played]
    assert (result["deals"], result["rounds"]) == (20, sum(match.rounds for match in played))
    again = cli("replay", "--seed", 1, "--game", 8, "--fresh-deals", "--json", "--strategy", *SAME)
    assert again.json == records()[7] and again.json["fresh_deals"]
    assert cli(*shlex.split(result["command"])[1:], "--json").json["seats"] == result["seats"]


def test_it_resumes_and_extends(cli, figures, ctrl_c):
    fresh = {"seed": 1, "fresh_deals": True}
    whole = seasim.run(SAME, 600, record="whole.jsonl", **fresh)
    with pytest.raises(KeyboardInterrupt):
        seasim.run(SAME, 400, record="a.jsonl", out="a", progress=ctrl_c(100), **fresh)
    assert seasim.resume("a").games == 400
    assert figures(seasim.resume("a", games=600)) == figures(whole)
    assert Path("a.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()


def test_a_fault_is_replayed_on_its_own_deal(cli):
    Path("bad.py").write_text(
        "from seasim.strategy import Greedy\n"
        "class Bad(Greedy):\n"
        "    def call(self, view):\n"
        "        return 9\n"
    )
    assert "--fresh-deals --debug" in cli(*RUN, "bad.py", "greedy", "--fresh-deals", "--debug").err


def test_intervals_are_those_of_independent_matches():
    runs = [seasim.run(SAME, 400, seed=n, fresh_deals=True, declarations=False) for n in range(120)]
    low, high = np.array([run.to_dict()["strategies"][0]["ci95"] for run in runs]).T
    assert np.mean(high - low) / 2 == pytest.approx(1.96 * 0.5 / 400**0.5, rel=0.05)
    assert 0.88 <= np.mean((low < 0.5) & (high > 0.5)) < 1
