import json
import os
from pathlib import Path

import pytest

import seasim
from seasim.importing.sameness import combined
from seasim.records.completion import masked, one_seat
from tests.importing.logs import LOG, archive, imported, page, read_game, stored

OUT = Path("games.jsonl")


@pytest.fixture(scope="module")
def record():
    return seasim.regenerate(["greedy", "random"], seed=1, game=1, rules=seasim.Rules(target=12))


def cut(record, moves):
    first = {"piles": record["rounds"][0]["piles"], "moves": record["rounds"][0]["moves"][:moves]}
    return {key: record[key] for key in record if key != "winners"} | {"rounds": [first]}


def test_a_table_is_one_game_whatever_its_players_are_called(cli):
    first = page(archive(1))
    outcome = imported(cli, first, first.replace("Ann 2", "Anna"), page(archive(2)))
    assert "1.txt: already there, as match 1" in outcome.out
    assert [record["bga_table"] for record in stored()] == [1, 2]


def test_a_replay_that_was_stored_without_its_table_is_still_known(cli):
    record = read_game(page(archive())).record
    del record["bga_table"]
    OUT.write_text(json.dumps(record))
    assert "already there" in imported(cli, page(archive()).replace("Ann 2", "Anna")).out
    assert OUT.read_text() == json.dumps(record)


def test_games_that_only_start_alike_are_both_kept_and_that_is_said(cli):
    outcome = imported(cli, LOG, LOG.replace("takes Black Boat from discard pile 1", "picks 2"))
    assert "already there" in outcome.out
    other = LOG.replace("Black Boat from discard pile 1", "Green Fish from discard pile 2")
    assert "much like match 1" in imported(cli, other).err
    assert len(stored()) == 2


def test_a_fuller_log_keeps_the_users_own_keys(cli):
    imported(cli, LOG[: LOG.index("Ann 2 takes Black")])
    [record] = stored()
    record["comment"], record["rounds"][0]["mood"] = "at the café", "tense"
    OUT.write_bytes(json.dumps(record, ensure_ascii=False).encode("cp1252"))
    assert "updates match 1" in imported(cli, LOG).out
    [record] = stored()
    assert (record["comment"], record["rounds"][0]["mood"]) == ("at the café", "tense")
    assert record["conceded"] == 1


def test_two_records_are_one_game_only_if_one_says_all_that_the_other_does(record):
    for less in (cut(record, 9), masked(record, 0), one_seat(record, 0)):
        for pair in ((record, less), (less, record)):
            assert combined(*pair)["rounds"] == record["rounds"]
    changed = cut(record, 9)
    changed["rounds"][0]["moves"][-1] = "0 take left mermaid:white"
    others = [changed, record | {"house_rules": {}}, record | {"seed": 2}, record | {"first": 1}]
    assert [combined(record, other) for other in others] == [None] * 4
    assert combined(masked(record, 0), masked(record, 1)) is None


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16", "utf-16-be"])
def test_what_is_in_the_file_stays_as_it_is(cli, record, encoding):
    text = f"{json.dumps(record | {'names': ['Zoë', 'Bob']}, ensure_ascii=False)} \r\n\r\n"
    OUT.write_bytes(text.encode(encoding))
    assert imported(cli, LOG).out.endswith("Saved in games.jsonl.\n")
    assert OUT.read_bytes().startswith(text.encode(encoding))
    assert json.loads(OUT.read_bytes().decode(encoding).removeprefix(text))["viewer"] == 0


@pytest.mark.parametrize("indent", [None, 2])
def test_a_list_of_records_becomes_lines(cli, record, indent):
    OUT.write_text(json.dumps([record, record], indent=indent))
    imported(cli, LOG)
    assert stored()[:-1] == [record, record]


@pytest.mark.parametrize(
    "content",
    [b"my thesis", b"Players: Ann, Bob", b'{"a": 1}', b'{"rounds": []}\n{"rou', b"\x1f\x8b", b"\0"],
)
def test_another_kind_of_file_is_not_written_over(cli, content):
    OUT.write_bytes(content)
    assert "choose another --out" in imported(cli, LOG).refusal
    assert OUT.read_bytes() == content


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_link_stays_a_link_the_mode_stays_and_drafts_go(cli):
    real, draft = Path("real.jsonl"), Path(".real.jsonl.123.draft")
    real.touch(0o600)
    draft.touch()
    OUT.symlink_to(real)
    imported(cli, LOG)
    assert (OUT.is_symlink(), real.stat().st_mode & 0o777, len(stored())) == (True, 0o600, 1)
    assert not draft.exists()


@pytest.mark.parametrize("out", ["-", "loop"])
def test_what_is_no_file_is_not_made_one(cli, out):
    Path("loop").symlink_to("loop")
    assert "choose another --out" in imported(cli, LOG, flags=["--out", out]).refusal
