import gzip
import json
import sys
from pathlib import Path

import pytest

import seasim
from seasim.reading.inputs import lineup_of
from seasim.records.replay import decisions
from seasim.running.decision_files import DecisionFiles
from seasim.running.errors import Interrupted
from seasim.running.jobs import Matches, Stop
from seasim.running.row_files import RowFiles, Rows
from simulator.cards import CARD_NAMED, NO_CARD
from simulator.measurements import decision_rows
from simulator.measurements.rows import PAGE_ROWS

PAIR = ["greedy", "random"]
RUN = ("run", "--games", 10, "--strategy", *PAIR, "--seed", 1, "--no-report")


@pytest.fixture
def pandas(cli, monkeypatch):
    pytest.importorskip("pyarrow")
    monkeypatch.setattr(RowFiles, "block", 40)
    return pytest.importorskip("pandas")


def test_the_record_file_has_every_match_in_order(cli):
    seasim.run(PAIR, 140, seed=1, record="a.jsonl")
    seasim.run(PAIR, 140, seed=1, record="new/A.JSONL.GZ", threads=3)
    lines = Path("a.jsonl").read_bytes()
    assert gzip.decompress(Path("new/A.JSONL.GZ").read_bytes()) == lines
    records = [json.loads(line) for line in lines.splitlines()]
    assert [record["match"] for record in records] == list(range(1, 141))
    assert records[130] == json.loads(json.dumps(seasim.regenerate(PAIR, seed=1, game=131)))


@pytest.mark.parametrize("before", [10, 150])
def test_extending_gives_the_file_of_the_longer_run(cli, before):
    seasim.run(PAIR, before, seed=1, out="a", record="a/games.jsonl.gz")
    seasim.resume("a", games=200)
    seasim.run(PAIR, 200, seed=1, record="whole.jsonl.gz")
    assert Path("a/games.jsonl.gz").read_bytes() == Path("whole.jsonl.gz").read_bytes()


def test_a_record_file_is_not_replaced_unasked(cli):
    Path("a.jsonl").write_text("mine")
    assert "--overwrite" in cli(*RUN, "--record", "a.jsonl").refusal
    assert Path("a.jsonl").read_text() == "mine"
    assert cli(*RUN, "--record", "a.jsonl", "--overwrite").code == 0
    assert len(Path("a.jsonl").read_text().splitlines()) == 10


@pytest.mark.parametrize("games", [10, 150])
@pytest.mark.parametrize("name", ["a.jsonl", "a.jsonl.gz"])
def test_resuming_never_cuts_a_file_that_has_been_replaced(cli, games, name):
    seasim.run(PAIR, games, seed=1, out="a", record=name)
    ours = Path(name).read_bytes()
    seasim.run(PAIR, games, seed=2, record=name, overwrite=True)
    theirs = Path(name).read_bytes()
    assert "not as this run left it" in cli("resume", "a").refusal
    assert Path(name).read_bytes() == theirs
    Path(name).unlink()
    seasim.resume("a")
    assert Path(name).read_bytes() == ours


@pytest.mark.parametrize("record", [".", "file/a.jsonl", "a/result.json", "-", "x" * 300])
def test_a_record_file_that_cannot_be_written_is_refused(cli, record):
    Path("file").touch()
    assert cli(*RUN, "--out", "a", "--record", record).refusal
    assert not Path("a").exists()


def test_the_rows_add_up_to_the_result(pandas):
    names = ["greedy", "greedy:call=last-chance", "random"]
    rules = seasim.Rules(expansions=["salt", "pepper"])
    result = seasim.run(names, 300, seed=1, rules=rules, rows="rows")
    matches, rounds = (pandas.read_parquet(f"rows/{table}") for table in ("matches", "rounds"))
    assert matches.match.tolist() == list(range(1, 301))
    assert rounds.groupby("match").size().tolist() == matches.rounds.tolist()
    assert rounds.turns.mean() == pytest.approx(result.turns_per_round)
    assert rounds.bet_won.dropna().mean() == pytest.approx(result.bets_won_per_bet)
    assert matches.win_0.mean() == pytest.approx(result.starter_win_rate)
    assert rounds.event.notna().all()
    for row in result.strategies.itertuples():
        seats = range(3)
        wins = sum(matches[f"win_{s}"][matches[f"strategy_{s}"] == row.name].sum() for s in seats)
        points = sum(
            rounds[f"scored_{s}"][rounds[f"strategy_{s}"] == row.name].sum() for s in seats
        )
        assert (wins, points / len(rounds)) == pytest.approx((row.wins, row.points_per_round))
    sole = matches[matches.win_1 == 1]
    assert sole.winner.tolist() == sole.strategy_1.tolist()
    assert rounds.groupby("match").scored_2.sum().tolist() == matches.total_2.tolist()
    stopped = rounds[rounds.ending == "stop"]
    assert stopped.scored_0.equals(stopped.card_points_0)
    following = rounds.shift(-1)[(rounds.match == rounds.match.shift(-1)) & rounds.caller.notna()]
    assert (following.starter == (rounds.caller[following.index] + 1) % 3).all()


def test_hands_agree_with_the_rounds_and_the_decisions(pandas):
    names, rules = ["greedy", "greedy:call=last-chance", "random"], seasim.Rules(["salt", "pepper"])
    seasim.run(names, 60, seed=1, rules=rules, rows="rows", decision_rows=True, declarations=False)
    tables = ("matches", "rounds", "hands", "decisions")
    matches, rounds, hands, choices = (pandas.read_parquet(f"rows/{table}") for table in tables)
    assert hands.filter(regex="(?<!card)_points").sum(axis=1).tolist() == hands.card_points.tolist()
    for seat, own in hands.groupby("seat"):
        assert own.scored.tolist() == rounds[f"scored_{seat}"].tolist()
        assert own.call.notna().tolist() == (rounds.caller == seat).tolist()
        assert own.groupby("match").win.first().tolist() == matches[f"win_{seat}"].tolist()
    plain = hands[hands.seahorse == 0]
    assert (plain.sailors_points == 5 * (plain.sailor == 2)).all()
    assert hands.groupby(["match", "round"]).won_round.sum().max() == 1

    keeps = choices[choices.decision == "keep"]
    assert (keeps.rejected.notna() & (keeps.rejected.astype(str) != keeps.answer.astype(str))).all()
    assert keeps.filter(regex="hand_(?!size)").sum(axis=1).tolist() == keeps.hand_size.tolist()
    opening = keeps[keeps.turn == keeps.turn.min()].merge(hands, on=["match", "round", "seat"])
    opening = opening[opening.hand_size == 0]
    assert len(opening) > 20
    assert [card.split(":")[0] for card in opening.answer] == opening.first_card.tolist()


def test_decision_rows_are_the_decisions_of_each_match(pandas, monkeypatch):
    monkeypatch.setattr(DecisionFiles, "block", 16)
    names, rules = ["greedy", "duos", "random"], seasim.Rules(["salt", "pepper"])
    seasim.run(names, 60, seed=1, rules=rules, rows="rows", decision_rows=True, declarations=False)
    table = pandas.read_parquet("rows/decisions")
    assert table.match.unique().tolist() == list(range(1, 61))
    assert len(table[table.deal <= 16]) > decision_rows.PAGE_ROWS
    for number, rows in table[table.match % 4 == 0].groupby("match"):
        record = seasim.regenerate(names, seed=1, game=number, rules=rules)
        assert list(zip(rows["round"], rows.move, strict=True)) == [
            (choice.round, choice.move) for choice in decisions(record)
        ]
        game = seasim.Game(3, rules, seed=1, game=number)
        for row in rows.itertuples():
            view = game.view()
            assert (row.seat, row.decision) == (game.seat, game.decision)
            assert (row.options, row.total) == (len(view.options), game.totals[game.seat])
            assert row.strategy == record["strategies"][game.seat]
            assert row.answer == game.option_names[game.options.index(row.option)]
            if row.decision == "event":
                assert pandas.isna([row.card_points, row.left_top]).all() and not row.last_chance
            else:
                assert (row.card_points, row.deck_size) == (view.points, view.deck_size)
                assert row.rival_points == max(game.view(seat).points for seat in view.opponents)
                assert row.last_chance == view.last_chance
                assert CARD_NAMED.get(row.left_top, NO_CARD) == view.top(0)
            game.play(row.option)
        assert game.over
    assert (table.decision == "event").any()


def test_decision_rows_need_rows_are_extended_with_them_and_go_with_them(cli, pandas):
    assert "--rows" in cli(*RUN, "--decision-rows").refusal
    assert cli(*RUN, "--rows", "rows", "--decision-rows", "--out", "a").code == 0
    seasim.resume("a", games=30)
    seasim.run(PAIR, 30, seed=1, rows="whole", decision_rows=True)
    assert pandas.read_parquet("rows/decisions").equals(pandas.read_parquet("whole/decisions"))
    assert cli(*RUN, "--rows", "rows", "--decision-rows", "--overwrite").code == 0
    assert cli(*RUN, "--rows", "rows", "--overwrite").code == 0
    assert not list(Path("rows/decisions").iterdir())


def test_a_chunk_of_long_matches_spans_several_pages():
    table = (lineup_of(["random"] * 4), seasim.Rules(target=500, call_points=30), 1)
    rows, counts = (job(*table).play(0, 80, Stop()) for job in (Rows, Matches))
    assert rows["matches.number"].tolist() == list(range(320))
    assert len(rows["rounds.goes"]) == counts["rounds"].sum() > 2 * PAGE_ROWS
    assert rows["rounds.goes"].sum() == counts["goes"].sum()


def test_resuming_writes_again_any_rows_that_were_deleted(pandas, ctrl_c):
    seasim.run(PAIR, 1000, seed=1, rows="whole")
    with pytest.raises(Interrupted):
        seasim.run(PAIR, 900, seed=1, rows="rows", out="a", progress=ctrl_c(700))
    Path("rows/rounds/part-00000001.parquet").unlink()
    seasim.resume("a", games=1000)
    assert pandas.read_parquet("rows/rounds").equals(pandas.read_parquet("whole/rounds"))


def test_rows_are_not_replaced_unasked(cli, pandas):
    seasim.run(PAIR, 200, seed=2, rows="rows", out="a")
    Path("rows/notes.txt").touch()
    assert "--overwrite" in cli(*RUN, "--rows", "rows").refusal
    assert cli(*RUN, "--rows", "rows", "--overwrite").code == 0
    assert "not as this run left it" in cli("resume", "a").refusal
    assert len(pandas.read_parquet("rows/matches")) == 10 and Path("rows/notes.txt").exists()


def test_rows_without_pyarrow_name_the_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "-m pip install pyarrow" in cli(*RUN, "--rows", "rows").refusal
