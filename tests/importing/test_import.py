import gzip
import io
import json
from pathlib import Path

import pytest

import seasim
from seasim.importing.games import read_game
from seasim.records.notation import read_move
from simulator.cards import NO_CARD

# Oldest first. Ann's name begins her opponent's, and she reads the log.
LOG = """\
Ann 2: whoever announces STOP!
The cards Pink Sailor and Yellow Crab form the discard piles
Ann takes Pink Sailor from discard pile 1
Ann 2 picks 2 cards from the deck
Ann 2 chooses a card
Ann 2 puts Orange Sailor to discard pile 1
10:42 PM
Ann takes Orange Sailor from discard pile 1
Ann 2: nice one
Ann: I miss the event cards
Ann 2 takes Yellow Crab from discard pile 2
Ann picks 2 cards from the deck
You choose Light orange The captain card
Ann puts Gray The shoal of fish to discard pile 1
Ann announces STOP!
Ann scores 11 points in this round for cards points
Ann 2 scores 1 points in this round for cards points
The cards Black Boat and Green Fish form the discard piles
Ann 2 takes Black Boat from discard pile 1
Ann 2 concedes this game
"""
PANEL = "\n".join(LOG.splitlines()[::-1])
MOVES = ["0 take left sailor:pink", "0 end", "1 draw ? sailor:orange left", "1 end"]


def card(number, category=None, family=None, colour=None):
    return {"id": number, "category": category, "family": family, "color": colour}


def archive():
    """The log's first two goes, as packets. The kept card is named in a private one."""

    def state(number, player, **args):
        return "gameStateChange", {"id": number, "active_player": player, "args": args or []}

    sailor, other, boat = card(1, 3, 4, 9), card(3, 3, 4, 10), card(4, 2, 2, 3)
    public = [
        ("cardInDiscardFromDeck", {"card": sailor, "remainingCardsInDeck": "57"}),
        ("cardInDiscardFromDeck", {"card": card(2, 2, 1, 4)}),
        state(20, 7),
        ("cardInHandFromDiscard", {"playerId": "7", "card": sailor, "discardId": "1"}),
        *(state(75, 7), state(20, 5), state(30, 5, cards=[card(3), card(4)])),
        ("cardInHandFromPick", {"playerId": 5, "card": card(4)}),
        ("cardInDiscardFromPick", {"playerId": 5, "card": other, "discardId": 1}),
        state(75, 5),
        ("playerConcedeGame", {"player_id": 5}),
    ]
    private = [("cardInHandFromPick", {"playerId": 5, "card": boat})]
    logs = [
        {"channel": channel, "data": [{"type": kind, "args": args} for kind, args in entries]}
        for channel, entries in (("/player/p5", private), ("/table/t1", public))
    ]
    players = [{"id": "5", "name": "Ann 2"}, {"id": 7, "name": "Ann"}]
    return {"data": {"logs": logs, "players": players}}


def page(data):
    logs = json.dumps({"data": {"data": data["data"]["logs"], "players": data["data"]["players"]}})
    return f"<!DOCTYPE html><script>var a = 1;\r\ng_gamelogs = {logs};\r\nrun(a);</script>"


def imported(cli, *texts, flags=()):
    files = [f"{number}.txt" for number in range(len(texts))]
    for file, text in zip(files, texts, strict=True):
        Path(file).write_bytes(text.encode())
    return cli("import", *files, "--out", "games.jsonl", *flags)


def stored():
    return [json.loads(line) for line in Path("games.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("text", [LOG, PANEL, "\ufeff" + PANEL.replace("\n", " \r\n\r\n")])
def test_a_players_log_gives_a_one_seat_record(cli, text):
    outcome = imported(cli, text)
    assert (outcome.code, outcome.err) == (0, "")
    (record,) = stored()
    assert (record["viewer"], record["names"], record["conceded"]) == (0, ["Ann", "Ann 2"], 1)
    assert record["rounds"][0]["moves"][:4] == MOVES
    assert seasim.replay(record).totals == [11, 1]


def test_the_log_is_read_from_a_saved_game_page():
    lines = "".join(f"<div class='log'><b>{line}</b></div>" for line in PANEL.splitlines())
    assert read_game(f"<html><div id='logs'>{lines}</div></html>") == read_game(LOG)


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


def test_another_kind_of_file_is_not_written_over(cli):
    Path("games.jsonl").write_text("my thesis")
    assert imported(cli, LOG).refusal and Path("games.jsonl").read_text() == "my thesis"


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
        ("Ann prend Marin Rose de la défausse 1", "another language"),
        (LOG.replace("Black Boat and", "Yellow Starfish and"), "an expansion"),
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
        for wrap in (json.dumps, page):
            record, _ = read_game(wrap(sample["archive"]))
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
