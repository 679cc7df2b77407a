import json
import re
from pathlib import Path

import pytest

import seasim
from seasim.records.alternatives import agreed, alternatives, games_at_end
from seasim.records.completion import checked, masked, one_seat
from seasim.records.notation import MEANINGS, read_move
from seasim.records.options import option_key
from seasim.records.replay import Replay, decisions
from simulator.cards import NAMES
from simulator.rules import MIXES
from tests.records.teller import narrate

SHORT = json.loads((Path(__file__).parent / "short_match.json").read_text())
EXPANSIONS = [mix.expansions for mix in MIXES]


def played(expansions, players, game=1):
    lineup = ["balanced", "random", "greedy:call=last-chance", "cautious"][:players]
    rules = seasim.Rules(expansions, target=15)
    return seasim.regenerate(lineup, seed=3, game=game, rules=rules)


def colourless(record):
    return json.loads(re.sub(r"(?<=[a-z]):[a-z-]+", "", json.dumps(record)))


def short(moves=None, **results):
    """Seat 0's record of the short match, with other moves by number, or other results."""
    record = masked(SHORT, 0)
    record["rounds"][0] |= results
    for number, text in (moves or {}).items():
        record["rounds"][0]["moves"][number - 1] = text
    return record


def unfinished(*moves, piles=("crab:yellow", "shell:grey"), **keys):
    head = {"format": 2, "players": 2, "rules": "rulebook", "expansions": [], "first": 0}
    return head | {"viewer": 0, "rounds": [{"piles": piles, "moves": list(moves)}]} | keys


def view(game):
    return bytes(game.match), bytes(game.table), bytes(game.seats[game.match.turn].holding)


@pytest.mark.parametrize("expansions", EXPANSIONS)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_any_seats_record_is_completed_to_a_legal_match_that_agrees_with_it(expansions, players):
    record = played(expansions, players)
    cut = masked(record, players - 1)
    cut = colourless(cut) if players == 3 else cut
    run, whole = Replay(cut), []
    run.play = lambda move: (whole.append(move), run.director.play(move))
    assert run.run().winners == record["winners"]
    written = [read_move(text) for entry in cut["rounds"] for text in entry["moves"]]
    for move, full in zip(written, whole, strict=True):
        pairs = zip(move.cards, full.cards, strict=True)
        assert all(card in MEANINGS[code] for code, card in pairs)


@pytest.mark.parametrize("expansions", EXPANSIONS)
def test_all_that_a_seat_saw_gives_its_very_decisions(expansions):
    record = played(expansions, 3, game=2)
    mine = [choice for choice in decisions(record) if choice.game.match.turn == 1]
    found = decisions(one_seat(record, 1))
    assert [view(choice.game) for choice in found] == [view(choice.game) for choice in mine]
    assert {len(alternatives(choice)) for choice in found} == {1}


def test_advice_is_the_same_as_from_every_card():
    def advice(record):
        return seasim.advise(record=record, round=1, move=10, samples=200, threads=1)["options"]

    assert advice(short()) == advice(SHORT)


def test_advice_averages_over_what_the_record_leaves_open_and_names_none_of_it():
    record = colourless(short())
    advice = seasim.advise(record=record, round=1, move=1, samples=200, threads=1)
    assert advice["record"]["views"] > 1 and "averaged" in " ".join(advice["assumptions"])
    assert advice["options"]["right"]["label"] == "take the crab from the right pile"


def test_only_the_viewer_is_advised():
    with pytest.raises(seasim.SeasimError, match="seat 0, whose record it is, has no choice"):
        seasim.advise(record=short(), round=1, move=3)


def test_a_pile_top_that_crabs_may_have_taken_is_open_unless_it_is_shown():
    def tops(search):
        record = unfinished(
            *["0 draw boat:black fish:green right", "0 end", "1 take left crab:yellow", "1 end"],
            *["0 draw boat:yellow fish:yellow left", "0 end", "1 draw ? shark:green right"],
            *["1 duo crab:yellow crab:green", search, "1 end"],
        )
        return [NAMES[game.table.piles[1].top] for game in games_at_end(record)]

    assert set(tops("1 search right ?")) == {"shark:green", "fish:green"}
    assert agreed(tops("1 search right ?")) == "?"
    assert tops("1 search right ? showing fish:green") == ["fish:green"]


def test_the_intervals_of_advice_cover_each_top_that_the_viewer_may_have_seen():
    def chance(search):
        record = unfinished(
            *["0 draw sailor:pink fish:green right", "0 end", "1 take left crab:yellow", "1 end"],
            *["0 draw captain fish:yellow left", "0 end", "1 draw ? sailor:orange right"],
            *["1 duo crab:yellow crab:green", f"1 search right {search}", "1 end"],
        )
        return seasim.advise(record=record, samples=900, threads=1)["options"]["right"]

    low, high = chance("?")["ci95"]
    fish, sailor = (chance(f"? showing {top}")["win_probability"] for top in ("fish", "sailor"))
    assert low < fish < sailor - 0.1 and sailor < high


def test_a_hand_that_last_chance_shows_is_known_in_an_unfinished_round():
    record = masked(SHORT, 1)
    del record["winners"]
    hand = ["sailor:pink", "sailor:orange", "captain"]
    moves = record["rounds"][0]["moves"][:10]
    record["rounds"] = [{"piles": SHORT["rounds"][0]["piles"], "moves": moves}]
    record["rounds"][0]["hands"] = [hand, None]
    (game,) = games_at_end(record)
    assert game.table.shown[0].revealed_points == 11
    assert option_key(decisions(record)[-1].game, 2) == "deck"


@pytest.mark.parametrize(
    ("record", "move", "reason"),
    [
        (short({7: "1 take right boat"}), 7, "boat cannot be on top of the right pile"),
        (short({7: "1 take right boat:black"}), 7, "on the right that is crab:yellow"),
        (short({4: "1 stop"}), 4, "needs 7 card points, and seat 1 cannot have so many"),
        (short({6: "0 stop"}), 6, "the player has 5"),
        (short({11: "1 draw ? captain right"}), 11, "the deck cannot still hold captain"),
        (short({12: "1 duo crab:black crab:black"}), 12, "seat 1 cannot hold"),
        (short({12: "1 duo crab shell"}), 12, "crab and shell are not a duo"),
        (short({13: "1 search left shell"}), 13, "shell cannot be in the left pile"),
        (short({3: "0 draw ? sailor:orange left"}), 3, "it is seat 1's go"),
        (short({3: "1 draw ? ? left"}), 3, "needs at least its kind"),
        (short({3: "1 draw ? lobster left"}), 3, "Extra Salt"),
        (short(card_points=[11, 9]), None, "no cards give seat 1 those 9"),
        (short(card_points=[10, None]), None, "no cards give seat 0 those 10"),
        (short(card_points=None, totals=[12, 7]), None, "'totals' is impossible"),
        (short(hands=[None, ["sailor", "mermaid"]]), None, "'hands' is impossible"),
        (short(ending="stop"), None, "'ending' is 'stop'"),
        (short(totals=None, card_points=None), None, "add 'totals'"),
        (short() | {"viewer": None}, 3, "say whose record it is"),
        (short() | {"format": 1}, 3, "only a one-seat record may have"),
        (short() | {"conceded": 1}, None, "played to its end"),
    ],
)
def test_an_impossible_record_is_refused_at_its_first_impossible_move(record, move, reason):
    with pytest.raises(seasim.RecordError, match=reason) as fault:
        seasim.replay(record)
    assert fault.value.move == move


def test_results_that_fit_only_apart_are_not_blamed_on_one_seat():
    with pytest.raises(seasim.RecordError, match="seat 1 that 1 and fit the other results too"):
        seasim.replay(short(colour_bonuses=[1, 2], totals=[12, 1]))


def test_a_score_too_hard_to_disprove_is_named_all_the_same(monkeypatch):
    rules = seasim.Rules(["salt"], target=1)
    lineup = ["aggressive", "balanced", "balanced"]
    record = colourless(masked(seasim.regenerate(lineup, seed=8, game=1, rules=rules), 0))
    assert seasim.replay(record).winners == record["winners"]
    record["rounds"][0]["card_points"][1] = 18
    for patience in ("BRIEFLY", "PATIENTLY"):
        monkeypatch.setattr(f"seasim.records.hidden.search.{patience}", [(0, False, 0.05)])
    with pytest.raises(seasim.RecordError, match="no cards were found that give seat 1 those 18"):
        seasim.replay(record)


def test_the_score_that_once_kept_the_solver_busy_is_named(faults):
    assert seasim.replay(json.loads((faults / "oneseat-hang-correct.json").read_text())).winners
    with pytest.raises(seasim.RecordError, match="give seat 1 those 19"):
        seasim.replay(json.loads((faults / "oneseat-hang.json").read_text()))


def test_a_later_card_makes_an_earlier_call_impossible_only_when_it_comes():
    # Seven points from three cards need both sailors, so seat 0 cannot then draw one.
    goes = [f"{seat} draw ? {kind} left" for seat, kind in enumerate(["boat", "fish"])]
    moves = [text for _ in range(3) for go in goes for text in (go, f"{go[0]} end")]
    moves[-1] = "1 last-chance"
    assert seasim.replay(unfinished(*moves, "0 draw shell crab left")).winners is None
    for first in ("sailor", "captain"):
        seasim.replay(unfinished(*moves, f"0 draw {first} crab left"))  # penguins and a colony
    with pytest.raises(seasim.RecordError) as fault:
        seasim.replay(unfinished(*moves, "0 draw captain colony left"))
    assert fault.value.move == 13


def test_a_record_may_stop_before_a_rounds_scores_are_known():
    record = short(totals=None, card_points=None)
    del record["winners"]
    assert (seasim.replay(record).totals, seasim.replay(record).winners) == ([0, 0], None)
    record["rounds"][0] |= {"card_points": [11, 3], "colour_bonuses": [1, 2]}
    assert (seasim.replay(record).totals, checked(record)["winners"]) == ([12, 2], [0])


@pytest.mark.parametrize("version", [1, 2])
def test_a_concession_ends_a_match(cli, version):
    record = unfinished("0 take left crab:yellow", "0 end", conceded=1, format=version)
    assert (seasim.replay(record).winners, seasim.replay(record).conceded) == ([0], 1)
    Path("game.json").write_text(json.dumps(record))
    assert "1 conceded" in cli("replay", "game.json").out
    assert "Seat 1 conceded" in cli("replay", "game.json", "--game", 1).out
    with pytest.raises(seasim.RecordError, match="'winners' is"):
        seasim.replay(record | {"winners": [1]})


@pytest.mark.parametrize("expansions", EXPANSIONS)
def test_telling_a_record_never_shows_an_invented_card(expansions, monkeypatch):
    record = colourless(masked(played(expansions, 2), 0))
    for entry in record["rounds"]:
        entry.pop("card_points", None)
    told = narrate(record)
    monkeypatch.setattr("seasim.records.replay.derive", lambda seed, round_: 99 + round_)
    assert narrate(record) == told
    assert not re.search("yellow|blue|green", str(told))


@pytest.mark.parametrize("game", ["base", "salt", "pepper", "salt-pepper"])
def test_conformance_matches_cut_down_to_one_seat_replay(conformance, game):
    """Every hundredth; scripts/check.py one-seat-records takes them all."""
    for number, record in enumerate(conformance(f"games-{game}")[::100]):
        cut = masked(record, number % record["players"])
        assert seasim.replay(cut).winners == record["winners"]
