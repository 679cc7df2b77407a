# ruff: noqa: E501
import json
import re
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import seasim
from seasim.records.completion import masked
from seasim.records.files import read_record, read_records
from seasim.records.notes.matches import read_notes
from tests.records.teller import tell

NOTES = (Path(__file__).parent / "notes.txt").read_text()
HEAD = "Players: Ann, Bob\nMe: Ann\n"
START = HEAD + "Piles: crab, shell\n"


def rows(table):
    return [line.strip().replace("\\n", "\n").split(" => ") for line in table.strip().splitlines()]


def moves(text, start=START):
    return read_notes(start + text)["rounds"][-1]["moves"]


def test_the_notes_in_the_manual_are_a_one_seat_record():
    assert NOTES in (Path(__file__).parents[2] / "docs/player.md").read_text(encoding="utf-8")
    record = read_notes(NOTES)
    assert (record["viewer"], record["names"]) == (0, ["Ann", "Bob"])
    assert (seasim.replay(record).totals, seasim.replay(record).winners) == ([13, 2], [0])


@st.composite
def told_matches(draw):
    """A seat's record of a real match, with or without colours, and notes of it."""
    players, seed = draw(st.integers(2, 4)), draw(st.integers(0, 10**6))
    expansions = draw(st.sampled_from([("salt", "pepper"), ("pepper",), ("salt",), ()]))
    rules = seasim.Rules(expansions, draw(st.sampled_from(["rulebook", "bga"])), target=15)
    lineup = ["balanced", "random", "greedy:call=last-chance", "random"][:players]
    record = masked(seasim.regenerate(lineup, seed=seed, game=1, rules=rules), seed % players)
    if draw(st.booleans()):  # kinds of one colour keep it
        kinds = "crab|boat|fish|swimmer|shark|shell|octopus|penguin|sailor"
        record = json.loads(re.sub(rf"({kinds}):[a-z-]+", r"\1", json.dumps(record)))
    return record, tell(record, seed)


def essence(record):
    """The order of the cards that the lobster returns means nothing."""

    def tidy(move):
        words = move.split()
        return words[:3] + sorted(words[3:]) if words[1] == "peek" else words

    keys = ("event", "held", "piles", "card_points", "totals")
    rounds = [([*map(r.get, keys)], [*map(tidy, r["moves"])]) for r in record["rounds"]]
    keys = ("players", "rules", "expansions", "house_rules", "first", "viewer")
    return [record[key] for key in keys], rounds


@settings(max_examples=30)
@given(told_matches())
def test_real_matches_told_in_varied_wordings_are_read_back(told):
    record, notes = told
    assert essence(read_notes(notes)) == essence(record)


@settings(max_examples=20)
@given(told_matches(), st.randoms(use_true_random=True), st.sampled_from(["not", "maybe", "no"]))
def test_no_word_is_passed_over(told, chance, stray):
    lines = [line.partition("#")[0].strip() for line in told[1].splitlines()]
    number = chance.choice([at for at, line in enumerate(lines) if line and at > 1])
    words = lines[number].split()
    words.insert(chance.randint(0, len(words)), stray)
    lines[number] = " ".join(words)
    with pytest.raises(
        seasim.RecordError, match=re.escape(f"line {number + 1}, {lines[number]!r}")
    ):
        read_notes("\n".join(lines))


WORDINGS = r"""
Ann takes left => 0 take left ?
1. ann: took the crab from pile 1. => 0 take left crab
Ann takes the top card of the left pile => 0 take left ?
Ann takes the top card, a crab, from the discard pile on the left => 0 take left crab
Ann's turn: takes left => 0 take left ?
Ann lays 2 crabs, takes a boat left and a fish right => 0 duo crab crab; 0 search left boat; 0 search right fish
Turn 3: Ann takes left, LC => 0 take left ?; 0 last-chance
After drawing a boat and a fish, Ann keeps the fish and ditches the boat left => 0 draw fish boat left
After stealing a boat from Bob Ann calls STOP => 0 steal 1 boat; 0 stop
Ann takes the left crab => 0 take left crab
Ann takes R (shell) => 0 take right shell
Ann draws the shell from the right pile => 0 take right shell
Ann takes left, showing a fish => 0 take left ? showing fish
Ann takes left; Bob takes right => 0 take left ?; 0 end; 1 take right ?; 1 end
I draw boat, fish, keep the fish, discard right => 0 draw fish boat right
Ann draws mermaid and fish, discards the fish left, keeps the mermaid => 0 draw mermaid:white fish left
Ann draws fish and boat, discards the fish left => 0 draw boat fish left
Ann draws boat and fish, keeps the boat, left the fish on the right pile => 0 draw boat fish right
Ann draws boat and fish, keeps the fish, boat on the left => 0 draw fish boat left
Ann draws boat and fish, keeps the fish, the other goes left => 0 draw fish boat left
Ann draws boat and fish, keeps the fish, on the right discards the boat => 0 draw fish boat right
Ann draws boat and fish, keeps the second, discards the first right => 0 draw fish boat right
Ann draws two cards: boat and fish, keeps the fish, boat (left) => 0 draw fish boat left
Ann draws boat and fish, takes the fish, discards left => 0 draw fish boat left
Bob draws ? and fish, discards left => 1 draw ? fish left; 1 end
Ann takes left, calls "STOP"! => 0 take left ?; 0 stop
Ann swaps a crab with Bob's boat => 0 swap 1 crab boat
Ann lays a shell face down => 0 shield shell
Ann draws boat and fish, boat left => 0 draw fish boat left
Ann draws boat and fish\nAnn keeps the fish\nAnn discards right => 0 draw fish boat right
Ann discards the boat right after drawing boat and fish => 0 draw fish boat right
Ann draws two, keeps a boat and puts a fish on the left => 0 draw boat fish left
Ann takes 2 cards from the deck, keeps a boat, discards fish left => 0 draw boat fish left
Ann draws a boat, keeps it, discards fish left => 0 draw boat fish left
Ann draws a boat, discards it left, keeps a fish => 0 draw fish boat left
Ann draws fish, discards fish left => 0 draw fish fish left
Ann draws 2 fish, discards one left => 0 draw fish fish left
Ann draws black fish and green fish, keeps the green one, discards left => 0 draw fish:green fish:black left
Ann draws fish and green fish, keeps green fish, discards left => 0 draw fish:green fish left
Ann draws black fish and boat, keeps the fish, discards the yellow boat left => 0 draw fish:black boat:yellow left
Ann draw bateau jaune sirène left, ends => 0 draw boat:yellow mermaid:white left; 0 end
Bob draws ? crab:yellow right => 1 draw ? crab:yellow right; 1 end
Bob draws a crab and discards it on the right => 1 draw ? crab right; 1 end
Bob draws a crab, discards the crab right, keeps the other => 1 draw ? crab right; 1 end
Bob discards a crab -> right => 1 draw ? crab right; 1 end
Bob lays 2 fish => 1 duo fish fish; 1 top ?; 1 end
Ann lays 2 fish, gets a shell, STOP => 0 duo fish fish; 0 top shell; 0 stop
Ann lays a fish duo, draws the top card of the deck, ends my turn => 0 duo fish fish; 0 top ?; 0 end
Ann duo fish fish, top shell => 0 duo fish fish; 0 top shell
Ann calls STOP after taking the crab left and laying boats => 0 take left crab; 0 duo boat boat; 0 stop
Ann takes left, then she calls LAST CHANCE => 0 take left ?; 0 last-chance
Ann lays 2 crabs and takes a shell from the right => 0 duo crab crab; 0 search right shell
Ann plays a pair of crabs to search the right pile for a shell => 0 duo crab crab; 0 search right shell
Ann takes a shell from the right with two crabs => 0 duo crab crab; 0 search right shell
Ann lays crabs, searches left and right => 0 duo crab crab; 0 search left ?; 0 search right ?
Ann lays crabs, searches left, takes a boat from the right => 0 duo crab crab; 0 search left ?; 0 search right boat
Ann plays swimmer + shark, steals a boat from Bob => 0 duo swimmer shark; 0 steal 1 boat
Ann plays swimmer and shark, takes Bob's boat => 0 duo swimmer shark; 0 steal 1 boat
Ann plays swimmer and shark, steals a card, gets a boat => 0 duo swimmer shark; 0 steal 1 boat
Bob plays swimmer and shark, steals my boat => 1 duo swimmer shark; 1 steal 0 boat; 1 end
Ann plays swimmer and shark, steals nothing => 0 duo swimmer shark
Ann lays two boats, goes again, takes the crab left => 0 duo boat boat; 0 take left crab
Ann lays a starfish with 2 boats => 0 trio boat boat starfish
Ann lays crab and lobster, keeps a boat => 0 duo crab lobster:black; 0 peek boat ? ? ? ?
Ann peeks boat, 2 fish, crab, shell, keeps the crab => 0 peek crab boat fish fish shell
Ann swaps crab for boat with Bob => 0 swap 1 crab boat
Ann swaps my crab for Bob's boat => 0 swap 1 crab boat
Ann swaps Bob's boat for a crab => 0 swap 1 crab boat
Ann looks at Bob's hand, swaps nothing => 0 swap 1
Ann lays 2 sharks, robs Bob of 2 fish => 0 duo shark shark; 0 rob 1 fish fish
"""


@pytest.mark.parametrize(("line", "expected"), rows(WORDINGS))
def test_a_go_may_be_put_in_many_ways(line, expected):
    assert "; ".join(moves(line)) == expected


DOUBTS = r"""
Ann draws boat and fish, discards left => which card is kept
Ann draws boat and fish, keeps the boat, left the fish => which pile
Ann draws boat and fish, keeps the boat left => name the discard
Ann draws boat and fish, keeps the boat, discards the boat left => not the two that were drawn
Ann draws boat and fish, keeps the crab, discards left => not the two that were drawn
Ann draws boat and fish, keeps the boat, discards the fish left right => both 'left' and 'right'
Ann draws boat and fish, keeps the boat, discards the fish from the left => does not go with
Ann draws black fish and green fish, keeps the fish, discards left => which card is kept
Ann draws, boat kept, fish discarded left => with the verb first
Ann draws boat (kept) and fish (discarded) left => with the verb first
Ann draws a boat, keeps the boat, discards left => name the discard
Ann draws a fish, discards the fish left => say what is kept
Ann draws boat, fish, crab, discards crab left => two cards, not 3
Ann draws crab left => name the discard
Ann draws => name the discard
Ann takes the crab => which pile
Ann takes the crab, leaving the shell on the right => which pile
Bob's last chance: takes left => starts with a player's name
Ann, before laying 2 boats, takes left => say what the player does
Ann swaps his boat for her crab => write a name
Ann takes the crab left, not the shell => 'not' is not understood here; reword it
Ann draws boat and fish, keeps the boat, chucks the fish left => 'chucks' is not understood
Ann takes the crba left => did you mean 'crab'?
After taking left => starts with a player's name
Ann takes the crab from the left pile from Bob => does not go with
Ann takes 0 crabs left => names no card
Ann doesn't take left => say what the player does
Ann lays 2 crabs on the left => does not go with
Ann lays 2 crabs, takes a shell => which pile
Ann lays 2 crabs, searches left for a boat, takes a crab => once
Ann lays 2 fish and 2 boats => one duo
Ann lays 2 fish, gets nothing => two fish give
Ann looks at boat, 2 fish, crab, shell => which card is kept
Ann swaps crab and boat with Bob => 'swaps crab for boat'
Ann steals a boat from Bob and he calls STOP => in place of 'he'
Ann takes left after Bob takes right => in the order
Ann takes left, STOP 2 crabs => does not go with
Ann wins the bet => 'bet' is not understood
Bob concedes\nAnn takes left => already over
Ann shows crab\nAnn takes left => ended at line 4
Bob starts\nAnn takes left => Bob is said to start
Points: 11, -1 => none is below 0
Points: Ann -1, Bob 3 => none is below 0
Points: 11.5, 1 => give each player's number
Points: Ann 11, 1 => give each player's number
Points: Ann 11, Ann 1 => two numbers
Points: 11, 1, 3 => give 2 numbers
Points: 11, 1\nPoints: 1, 11 => contradicts line 4
Totals: Ann 11 => every player's total
Ann takes left\nRound 3 => round 2 comes next
Event: kraken => 'Expansions: pepper'
Target: 10 => above the first round
Piles: crab left shell => which side
Piles: crab left, shell left => one on the right
Piles: crab, shell, boat => two cards
What a game => a remark with #
"""


@pytest.mark.parametrize(("text", "reason"), rows(DOUBTS))
def test_what_is_left_over_or_ambiguous_is_refused_with_its_line(text, reason):
    with pytest.raises(seasim.RecordError, match=re.escape(reason)) as fault:
        moves(text)
    assert repr(text.splitlines()[-1]) in str(fault.value)


@pytest.mark.parametrize(
    "piles",
    [
        "sailor, crab on the right",
        "sailor left, crab",
        "crab on the right and sailor",
        "crab, sailor on the left",
        "right: crab, left: sailor",
        "crab (right), sailor (left)",
        "sailor / crab",
    ],
)
def test_the_piles_may_be_named_in_either_order(piles):
    assert read_notes(f"{HEAD}Piles: {piles}")["rounds"][0]["piles"] == ["sailor", "crab"]


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("Target 10", "house_rules", {"target": 10}),
        ("First to 10 points", "house_rules", {"target": 10}),
        ("call_points = 5", "house_rules", {"call_points": 5}),
        ("Points to win: 10", "house_rules", {"target": 10}),
        ("First Bob", "first", 1),
        ("Bob goes first", "first", 1),
        ("Expansions - salt", "expansions", ["salt"]),
        ("I am Bob", "viewer", 1),
    ],
)
def test_a_heading_counts_above_or_below_the_players(line, key, value):
    for head in (f"{line}\nPlayers: Ann, Bob", f"Players: Ann and Bob\n{line}"):
        assert read_notes(f"{head}\nPiles: crab, shell")[key] == value


@pytest.mark.parametrize(
    "line",
    [
        "Targte: 10",
        "Friday, to 10 points",
        "A 10-point game",
        "Salt expansion",
        "First: Eve",
        "Target -10",
    ],
)
def test_a_heading_that_cannot_be_read_is_no_title(line):
    for head in (f"{line}\n{HEAD}", f"{HEAD}{line}"):
        with pytest.raises(seasim.RecordError, match=line):
            read_notes(f"{head}\nPiles: crab, shell")


@pytest.mark.parametrize("players", ["Ann, Bob (me)", "Ann Bob (Me).", "Ann and Bob(me)"])
def test_a_player_may_be_marked_as_me(players):
    record = read_notes(f"Players: {players}\nPiles: crab, shell")
    assert (record["names"], record["viewer"]) == (["Ann", "Bob"], 1)


def test_one_name_may_begin_another_or_be_a_card():
    start = "Players: Sam, Sam 2 and Black Shark\nMe: sam 2\nPiles: crab, shell\n"
    text = "Sam takes left\nSam 2 takes right\nBlack Shark steals a black shark from Sam 2"
    assert moves(text, start)[2::2] == ["1 take right ?", "2 steal 1 shark:black"]


def test_an_accent_may_be_stored_in_either_way():
    text = NOTES.replace("Ann", "Zoé")
    assert read_notes(text.replace("é", "e\u0301", 1)) == read_notes(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_notes_read_alike_however_they_were_saved(tmp_path, encoding):
    text = NOTES.replace("Ann", "Zoé")
    saved = f"\n\n\n[Friday]\n{text}\n{text}".replace("\n", " \r\n\r\n").encode(encoding)
    (tmp_path / "notes").write_bytes(saved)
    assert read_record(tmp_path / "notes", 2) == read_notes(text)


@pytest.mark.parametrize(
    "title", ["Friday at the club", "Ann v Bob, again", "Game 2\n10/4/2026", "Call points: 6"]
)
def test_titles_and_headings_go_with_the_match_below_them(tmp_path, title):
    second = NOTES.replace("Friday at the club", title)
    (tmp_path / "notes").write_text(NOTES + second)
    found = [stored.parse() for stored in read_records(tmp_path / "notes")]
    assert found == [read_notes(NOTES), read_notes(second)]


@pytest.mark.parametrize(
    "slip",
    [
        "Totlas: 13, 2",
        "Bbo concedes",
        "Bob cnocedes",
        "13, 2",
        "Final score 13-2",
        "Winner: Eve",
        "Bob's turn: tkaes",
    ],
)
def test_a_slip_at_the_end_of_a_match_is_no_title_of_the_next(tmp_path, slip):
    (tmp_path / "notes").write_text(f"{NOTES}{NOTES}{slip}\n{NOTES}")
    with pytest.raises(seasim.RecordError, match=f"match 2: line 37, {slip!r}"):
        read_record(tmp_path / "notes", 2)


def test_memory_does_not_grow_with_the_file(tmp_path):
    def peak(matches):
        (tmp_path / "notes").write_text(NOTES * matches)
        tracemalloc.start()
        assert sum(1 for _ in read_records(tmp_path / "notes")) == matches
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    few = peak(20)
    assert peak(500) < few + len(NOTES) * 100


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("takes the crab", "takes the boat", "line 11, 'Bob takes the boat from the right'"),
        ("Bob takes the crab", "Bbo takes the crab", "line 11"),
        ("Bob takes the crab from the right\n", "", "Ann"),
        ("Bob 1\n", "Bob 9\n", "line 17, 'Points: Ann 11, Bob 9'"),
        ("Bob 2\n", "Bob 7\n", "line 18, 'Totals: Ann 13, Bob 7'"),
        ("pink sailor, yellow crab", "lobster, crab", "line 7, 'Piles: lobster, crab'"),
        (
            "Bob 2\n",
            "Bob 2\nWinner: Bob",
            "line 19, 'Winner: Bob': 'winners' is wrong: by the rules Ann won",
        ),
        ("Me: Ann\n", "", "in notes 'Me:'"),
        ("Me: Ann", "Me: Eve", "nobody is called 'Eve'"),
    ],
)
def test_a_slip_that_only_the_rules_show_is_named_with_its_line(cli, old, new, message):
    Path("notes.txt").write_text(NOTES.replace(old, new))
    assert message in cli("replay", "notes.txt").refusal


def test_notes_that_were_once_misread(faults):
    def read(name):
        return [stored.parse() for stored in read_records(faults / f"notes-{name}.txt")]

    assert read("discard-then-keep")[0]["rounds"][0]["moves"] == ["0 draw mermaid:white fish left"]
    assert read("left-verb")[0]["rounds"][0]["moves"] == ["0 draw boat fish right"]
    assert read("piles-swapped")[0]["rounds"][0]["piles"] == ["sailor:pink", "crab:yellow"]
    assert read("target-no-colon")[0]["house_rules"] == {"target": 10}
    assert [seasim.replay(record).winners for record in read("two-with-titles")] == [[0], [0]]
