import gzip
import io
import json
from pathlib import Path

import pytest

import seasim
from seasim.advice.reviewing import Review
from seasim.records.notation import read_move
from simulator.cards import NO_CARD
from tests.importing.logs import (
    LOG,
    MOVES,
    PANEL,
    archive,
    game_page,
    imported,
    page,
    read_game,
    stored,
)


@pytest.mark.parametrize("text", [LOG, PANEL, "\ufeff" + PANEL.replace("\n", " \r\n\r\n")])
def test_a_players_log_gives_a_one_seat_record(cli, text):
    outcome = imported(cli, text)
    assert (outcome.code, outcome.err) == (0, "")
    (record,) = stored()
    assert (record["viewer"], record["names"], record["conceded"]) == (0, ["Ann", "Ann 2"], 1)
    assert record["rounds"][0]["moves"][:4] == MOVES
    assert seasim.replay(record).totals == [11, 1]


def test_the_log_is_read_from_a_saved_game_page():
    assert read_game(game_page(PANEL)) == read_game(LOG)


@pytest.mark.parametrize("wrap", [json.dumps, page])
def test_a_replay_gives_every_card(cli, wrap):
    assert "one round" in imported(cli, wrap(archive()), flags=["--me", "ann 2"]).err
    (record,) = stored()
    assert (record["format"], record["names"], record["me"]) == (1, ["Ann", "Ann 2"], 1)
    assert record["rounds"][0]["moves"] == [move.replace("?", "boat:black") for move in MOVES]


def test_a_game_is_added_once_and_a_bad_file_stops_no_other(cli):
    outcome = imported(cli, "Bob plays a wonder", LOG, PANEL)
    assert outcome.code == 1 and "0.txt: it is not a Sea Salt & Paper log" in outcome.refusal
    before = Path("games.jsonl").read_bytes()
    assert [game.status for game in seasim.import_games(["1.txt"], "games.jsonl")] == ["known"]
    assert len(stored()) == 1 and Path("games.jsonl").read_bytes() == before


def test_the_users_seat_is_kept_by_a_fuller_log_and_can_be_corrected(cli, bga):
    sample = bga("logs-base")[3]
    imported(cli, sample["panel_full"], json.dumps(sample["archive"]))
    assert [(r["format"], r["me"]) for r in stored()] == [(1, sample["viewer"])]
    for status in ("replaced", "known"):
        other = sample["names"][1 - sample["viewer"]]
        assert seasim.import_games("1.txt", "games.jsonl", me=other)[0].status == status
        assert stored()[0]["me"] == 1 - sample["viewer"]


def test_standard_input_and_a_gzipped_file(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(LOG.encode("utf-16"))))
    assert cli("import", "-", "--out", "all.gz", "--json").json["games"][0]["status"] == "added"
    assert json.loads(gzip.decompress(Path("all.gz").read_bytes()))["viewer"] == 0


QUITS = ("skipTurnOfPlayer", {"player_id": 5, "zombie": True})


def test_quitting_is_conceding():
    record, notices = read_game(page(archive(ending=[QUITS])))
    assert (record["conceded"], "stand_ins" in record) == (1, False)
    assert notices[0] == "Ann 2 left, which counts as conceding."
    quits = "has quit the game and is going to lose this game whatever happens."
    assert read_game(LOG.replace("concedes this game", quits)).record == read_game(LOG).record


def test_a_player_who_came_back_has_not_conceded():
    record, notices = read_game(page(archive(ending=[QUITS, ("zombieBack", {"player_id": 5})])))
    assert "winners" not in record and "breaks off" in notices[0]


def test_a_stand_ins_decisions_are_not_judged():
    record, notices = read_game(page(archive(midway=[QUITS], ending=[])))
    assert record["stand_ins"] == [{"seat": 1, "round": 1, "move": 3}]
    assert "Ann 2 quit or ran out of time in round 1" in notices[1]
    assert len(Review(record, seat=0).decisions) == 1
    assert len(Review(record | {"stand_ins": []}, seat=1).decisions) == 2
    with pytest.raises(seasim.SeasimError, match="makes no choice"):
        Review(record, seat=1)


@pytest.mark.parametrize(
    "options",
    [
        {"101": 1, "102": 2, "110": 2},
        {"101": "1", "102": "2", "110": "2"},
        {"102": {"value": 2}, "110": {"value": "2"}},
        [{"id": 102, "value": 2}, {"id": "110", "value": 2}, {"id": 201, "value": 1}],
    ],
)
def test_the_tables_options_give_what_a_short_log_cannot(options):
    record, [notice] = read_game(page(archive(), options))
    assert (record["expansions"], record["house_rules"]) == (["pepper"], {"target": 80})
    assert notice.endswith("angelfish is assumed.")


def test_options_that_are_off_leave_nothing_to_assume():
    record, notices = read_game(page(archive(), {"101": 1, "102": 1, "110": 1}))
    assert (record["expansions"], "house_rules" in record, notices) == ([], False, [])


def test_options_that_the_moves_contradict_lose_no_game():
    data = json.dumps(archive()).replace('"57"', '"65"')
    data = json.loads(data.replace('"family": 2, "color": 3', '"family": 7, "color": 3'))  # lobster
    record, notices = read_game(page(data, {"101": 1}))
    assert (record["expansions"], record["conceded"]) == (["salt"], 1)
    assert "do not fit the table's options" in notices[0]


ONE, TWO = archive(1), archive(2)


@pytest.mark.parametrize(
    "text",
    [
        page(ONE) + page(TWO),
        json.dumps([ONE, TWO], indent=1),
        json.dumps(ONE) + json.dumps(TWO),
        f"Monday\n{json.dumps(ONE)}\n\nTuesday\n{json.dumps(TWO)}",
        json.dumps({"data": ONE["data"] | {"logs": ONE["data"]["logs"] + TWO["data"]["logs"]}}),
    ],
    ids=["pages", "list", "joined", "titled", "packets"],
)
def test_every_replay_of_a_file_is_read(cli, text):
    assert imported(cli, text).code == 0
    assert [(r["bga_table"], r["conceded"]) for r in stored()] == [(1, 1), (2, 1)]


@pytest.mark.parametrize("log", [LOG, PANEL])
def test_every_game_of_a_text_is_read(cli, log):
    imported(cli, f"{log}\n{log.replace('Ann 2', 'Bob')}")
    assert [record["names"][1] for record in stored()] == ["Ann 2", "Bob"]


def test_a_damaged_second_replay_is_named(cli):
    outcome = imported(cli, page(ONE) + page(TWO)[:-99])
    assert (outcome.code, len(stored())) == (1, 1)
    assert "game 2 of 2: its log is cut short" in outcome.err


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        (LOG.replace("takes Black Boat", "takes Yellow Boat"), "Ann 2 takes Yellow Boat"),
        (LOG.replace("Ann 2 concedes this game", ""), "breaks off in round 2"),
    ],
)
def test_a_game_is_kept_up_to_where_it_goes_wrong(text, quote):
    record, (notice,) = read_game(text)
    assert quote in notice
    assert (seasim.replay(record).totals, seasim.replay(record).winners) == ([11, 1], None)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (" \r\n", "it is empty"),
        (PANEL[:200], "holds only the last few goes"),
        (LOG.replace("You choose Light orange The captain", "Ann chooses a"), "a review page"),
        ("Friday\nPlayers: Ann, Bob", "typed notes"),
        ("Ann prend Marin Rose de la défausse 1", "another language"),
        (LOG.replace("Black Boat and", "Yellow Starfish and"), "an expansion"),
        ('{"status": "0", "error": "Too many (replay)"}', 'error .*: "Too many .replay."'),
        ('<p id="bga_fatal_error_descr"> No such table</p>', 'error .*: "No such table"'),
        (json.dumps(archive())[:-40], "cut short"),
        ('{"data": {"logs": [{"data": [{"type": "wonderBuilt"}]}]}}', "not a game of Sea Salt"),
    ],
)
def test_text_that_cannot_hold_a_hand_says_why(text, why):
    with pytest.raises(seasim.SeasimError, match=why):
        read_game(text)


@pytest.mark.parametrize("game", ["base", "salt", "pepper", "salt-pepper"])
def test_every_samples_archive_gives_its_true_record(bga, game):
    for sample in bga(f"logs-{game}"):
        conceded = {"conceded": sample["conceded"]} if "conceded" in sample else {}
        true = sample["record"] | {"names": sample["names"]} | conceded
        record, _ = read_game(page(sample["archive"]))
        assert record.pop("bga_table") > 0
        assert record.pop("started").startswith("202") and record == true


def test_every_samples_full_log_agrees_with_its_true_record(bga):
    for sample in bga("logs-base"):
        record, notices = read_game(sample["panel_full"].replace("\n", "\n\n"))
        assert (record["viewer"], record["names"]) == (sample["viewer"], sample["names"])
        assert not notices and record.get("winners") == sample["record"].get("winners")
        for entry, true in zip(record["rounds"], sample["record"]["rounds"], strict=True):
            assert (entry["piles"], entry.get("totals")) == (true["piles"], true.get("totals"))
            assert true["moves"][len(entry["moves"]) :] in ([], [f"{true['moves'][-1][0]} end"])
            for move, whole in zip(*(map(read_move, e["moves"]) for e in (entry, true))):  # noqa: B905
                named = zip(move.cards, whole.cards, strict=True)
                assert move[:3] == whole[:3] and all(a in (NO_CARD, b) for a, b in named)


def test_no_samples_panel_or_review_page_is_taken_for_a_game(bga):
    for sample in bga("logs-base") + bga("logs-salt-pepper"):
        for shape in ("panel", "review"):
            with pytest.raises(seasim.SeasimError, match="save that page"):
                read_game(sample[shape])
