from pathlib import Path

import pytest

import seasim
from seasim.records.files import read_record
from seasim.records.notes import read_notes

NOTES = (Path(__file__).parent / "notes.txt").read_text()
START = "Players: Ann, Bob\nMe: Ann\nPiles: crab, shell\n"


def moves(text, start=START):
    return read_notes(start + text)["rounds"][-1]["moves"]


def test_notes_are_a_one_seat_record():
    record = read_notes(NOTES)
    assert (record["viewer"], record["names"]) == (0, ["Ann", "Bob"])
    assert record["rounds"][0]["moves"][2:5] == [
        "1 draw ? shell:grey left",
        "1 end",
        "0 draw sailor:orange boat:black left",
    ]
    assert (seasim.replay(record).totals, seasim.replay(record).winners) == ([13, 2], [0])


def test_the_notes_in_the_manual_are_these():
    assert NOTES in (Path(__file__).parents[2] / "docs/records.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Ann takes left", ["0 take left ?"]),
        ("1. ann: took the crab from pile 1.", ["0 take left crab"]),
        ("I draw boat, fish, keep the fish, discard right", ["0 draw fish boat right"]),
        ("Ann draws two, keeps a boat and puts a fish on the left", ["0 draw boat fish left"]),
        (
            "Ann draw bateau jaune sirène left, ends",
            ["0 draw boat:yellow mermaid:white left", "0 end"],
        ),
        ("Bob draws ? crab:yellow right", ["1 draw ? crab:yellow right", "1 end"]),
        ("Bob lays 2 fish", ["1 duo fish fish", "1 top ?", "1 end"]),
        ("Ann lays 2 fish, gets a shell, STOP", ["0 duo fish fish", "0 top shell", "0 stop"]),
        (
            "Ann lays 2 crabs and takes a shell from the right",
            ["0 duo crab crab", "0 search right shell"],
        ),
        (
            "Ann plays swimmer + shark, steals a boat from Bob",
            ["0 duo swimmer shark", "0 steal 1 boat"],
        ),
        ("Ann lays two boats, takes the crab left", ["0 duo boat boat", "0 take left crab"]),
    ],
)
def test_a_go_may_be_put_in_many_ways(line, expected):
    assert moves(line) == expected


def test_one_name_may_begin_another_or_be_a_card():
    start = "Players: Sam, Sam 2, Black Shark\nMe: sam 2\nPiles: crab, shell\n"
    text = "Sam takes left\nSam 2 takes right\nBlack Shark steals from Sam 2"
    assert moves(text, start)[2::2] == ["1 take right ?", "2 steal 1 ?"]


def test_an_accent_may_be_stored_in_either_way():
    text = NOTES.replace("Ann", "Zoé")
    assert read_notes(text.replace("é", "e\u0301", 1)) == read_notes(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_notes_read_alike_however_they_were_saved(tmp_path, encoding):
    text = NOTES.replace("Ann", "Zoé")
    (tmp_path / "notes").write_bytes(
        f"\n{text}\n{text}".replace("\n", " \r\n\r\n").encode(encoding)
    )
    assert read_record(tmp_path / "notes", 2) == read_notes(text)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "Bob takes the crab",
            "Bob takes the boat",
            "line 11, 'Bob takes the boat from the right'",
        ),
        ("Bob takes the crab", "Bbo takes the crab", "line 11"),
        ("Bob takes the crab", "Bob eats the crab", "say what the player does"),
        ("Bob takes the crab from the right\n", "", "Ann"),
        (" from the left", "", "say which pile"),
        ("Bob 1\n", "Bob 9\n", "no cards give Bob those 9"),
        ("Me: Ann\n", "", "in notes 'Me:'"),
        ("Me: Ann", "Me: Eve", "nobody is called 'Eve'"),
    ],
)
def test_a_slip_is_named_with_its_line(cli, old, new, message):
    Path("notes.txt").write_text(NOTES.replace(old, new))
    assert message in cli("replay", "notes.txt").refusal
