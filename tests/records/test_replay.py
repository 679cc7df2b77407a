import copy
import json
import pickle
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import seasim
from seasim.reading.inputs import lineup_of
from seasim.records.options import deed_of, option_key, options, question
from seasim.records.recorder import Recorder
from seasim.records.replay import decisions
from seasim.running.jobs import set_table
from simulator.engine import new_game
from simulator.moves import PROCEED, Phase
from simulator.native import popcount
from simulator.play import decide
from simulator.rounds import start_match
from simulator.rules import Rules
from tests.records.teller import narrate
from tests.twin.game import Match

SHORT = json.loads(Path(__file__).with_name("short_match.json").read_text())
MOVES = SHORT["rounds"][0]["moves"]
SPICY = Rules(["salt", "pepper"])
LONG = Match(SPICY, 3, 1, ["water-rodeo", "coral-reef", "angelfish"]).play(3)


def unfinished(*moves):
    record = {key: value for key, value in SHORT.items() if key != "winners"}
    return record | {"rounds": [{"piles": SHORT["rounds"][0]["piles"], "moves": list(moves)}]}


def changed(record, path, value):
    record = holder = copy.deepcopy(record)
    for key in path[:-1]:
        holder = holder[key]
    if value is ...:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return record


def paths(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 6)):
            yield (*path, key)
            yield from paths(value[key], (*path, key))


def test_a_sound_record_gives_its_result():
    replayed = seasim.replay(SHORT | {"comment": "unknown keys are ignored"})
    assert (replayed.winners, replayed.totals, replayed.moves) == ([0], [12, 2], 14)


def test_a_record_may_stop_after_any_move():
    for count in range(len(MOVES)):
        assert seasim.replay(unfinished(*MOVES[:count])).winners is None


@pytest.mark.parametrize(
    ("played", "move", "reason"),
    [
        (0, "1 take left sailor:pink", "it is seat 0's go"),
        (0, "0 draw sailor:pink shoal left", "sailor:pink is no longer in the deck"),
        (0, "0 draw lobster shoal left", "Extra Salt"),
        (0, "0 draw shoal", "two cards"),
        (0, "0 take left sailor", "needs its colour"),
        (0, "0 take middle sailor:pink", "unknown side"),
        (0, "0 take left", "write it as '0 take SIDE CARD'"),
        (0, "0 tak left sailor:pink", "did you mean 'take'"),
        (0, 7, "a move is a short text"),
        (1, "0 take right crab:yellow", "already taken"),
        (1, "0 top shoal", "only fish"),
        (1, "0 duo crab:black crab:yellow", "does not hold crab:black"),
        (5, "0 duo sailor:pink sailor:orange", "not a duo"),
        (5, "0 stop", "needs 7 card points, and the player has 5"),
        (11, "1 trio crab:black crab:yellow shell:black", "must be a starfish"),
        (12, "1 end", "crabs must first search"),
        (12, "1 search right mermaid", "not in the right pile"),
        (14, "0 end", "already over"),
    ],
)
def test_a_fault_names_its_place_and_its_rule(played, move, reason):
    with pytest.raises(seasim.RecordError, match=reason) as fault:
        seasim.replay(unfinished(*MOVES[:played], move), match=3)
    assert str(fault.value).startswith(f"match 3, round 1, move {played + 1}: ")
    assert str(pickle.loads(pickle.dumps(fault.value))) == str(fault.value)


@pytest.mark.parametrize(
    ("record", "path", "value", "reason"),
    [
        (SHORT, ("format",), 3, "reads format 1 or 2"),
        (SHORT, ("winners",), [1], r"'winners' is \[1\], but the rules give \[0\]"),
        (SHORT, ("winners",), [False], "'winners' is"),
        (SHORT, ("winners",), ..., "'winners' is missing"),
        (SHORT, ("house_rules",), ..., "nobody has reached the target"),
        (SHORT, ("house_rules",), {"targt": 8}, "did you mean 'target'"),
        (SHORT, ("rounds",), SHORT["rounds"] * 2, "round 2: the match is already over"),
        (SHORT, ("rounds",), SHORT["rounds"] * 5000, "from 1 to 2,000 rounds"),
        (SHORT, ("rounds", 0, "ending"), "stop", "rules give 'last-chance'"),
        (SHORT, ("rounds", 0, "card_points", 1), 4, r"rules give \[11, 3\]"),
        (SHORT, ("rounds", 0, "totals", 0), 11, r"rules give \[12, 2\]"),
        (SHORT, ("rounds", 0, "totals"), ..., "'totals' is missing"),
        (SHORT, ("rounds", 0, "moves", -1), ..., "stop before the round is over"),
        (SHORT, ("rounds", 0, "event"), "kraken", "lacks 'pepper'"),
        (LONG, ("rounds", 0, "held", 0), "kraken", "'held' is"),
        (LONG, ("rounds", 1, "event"), "water-rodeo", "not in the event deck"),
    ],
)
def test_every_stated_result_is_checked(record, path, value, reason):
    with pytest.raises(seasim.RecordError, match=reason):
        seasim.replay(changed(record, path, value))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.just(...),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


@given(st.sampled_from(list(paths(LONG))), JSON)
def test_any_value_anywhere_gives_a_result_or_a_short_error(path, value):
    try:
        seasim.replay(changed(LONG, path, value))
    except seasim.RecordError as fault:
        assert len(str(fault)) < 300


def test_a_value_too_large_or_deep_to_print_still_gives_a_record_error():
    deep = []
    for _ in range(100_000):
        deep = [deep]
    for path in paths(SHORT):
        for value in (deep, 10**5000):
            with pytest.raises(seasim.RecordError):
                seasim.replay(changed(SHORT, path, value))


@given(st.sampled_from(LONG["rounds"][0]["moves"]), st.integers(0, 40), st.integers(0, 2))
def test_a_move_out_of_place_is_refused_there_or_later(move, at, seat):
    move = f"{seat}{move[1:]}"
    assume(move != LONG["rounds"][0]["moves"][at])
    with pytest.raises(seasim.RecordError) as fault:
        seasim.replay(changed(LONG, ("rounds", 0, "moves", at), move))
    assert fault.value.move is None or fault.value.move > at


def test_decisions_give_each_choice_and_end_with_the_pending_one():
    *made, pending = decisions(unfinished(*MOVES[:9]))
    assert [(d.move, option_key(d.game, d.action)) for d in made[-3:]] == [
        (8, "nothing"),
        (9, "captain:light-orange"),
        (9, "left"),
    ]
    assert (pending.action, pending.move, pending.game.match.phase) == (None, 10, Phase.CALL)


def test_every_option_has_its_own_key_and_words():
    for game, *_ in decisions(LONG):
        assert question(game).endswith("?")
        assert len({option_key(game, o) for o in options(game)}) == popcount(game.match.legal)
        assert len({str(deed_of(game, o)) for o in options(game)}) == popcount(game.match.legal)


def test_a_recorder_has_a_valid_record_after_every_action():
    _, lineup = set_table(lineup_of(["random"] * 2), SPICY)
    rules = Rules(SPICY.expansions, target=15)
    game = new_game(rules, 2)
    start_match(game, 3, 3)
    recorder = Recorder(game, rules)
    assert not recorder.step(PROCEED + 1)
    while game.match.phase != Phase.MATCH_OVER:
        assert recorder.step(decide(game, lineup))
        replayed = seasim.replay(recorder.record())
        assert replayed.totals == game.match.totals[:2]
    assert replayed.finished


def test_narration_leaves_out_what_a_seat_did_not_see():
    told = {line.move: line.text for line in narrate(SHORT | {"names": ["you", "Bot"]}, seat=0)}
    assert told[3] == "Bot drew two, kept one and discarded the orange sailor on the left pile."
    assert told[9].startswith("You drew two, kept the captain")
    assert told[13] == "Bot searched the left pile and took a card."
    assert told[None] == "You won the match."
    assert narrate(SHORT)[13].text == "Seat 1 searched the left pile and took the mermaid."
