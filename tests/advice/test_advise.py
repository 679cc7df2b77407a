import json
import shlex
from functools import partial
from itertools import pairwise

import numpy as np
import pytest

import seasim
from reports.advice.position import _changes
from reports.results.advice import AdviceResult
from simulator.rollouts.tally import ScoreCase, _score_case
from simulator.state import Game

GREEDY = {"me": "greedy", "opponent": "greedy"}
FLAGS = ("--me", "greedy", "--opponent", "greedy")
HAND = "3 shells, 2 octopus, pink penguin"  # 8 points


def ask(*position, samples=400, **given):
    return seasim.advise(*position, **GREEDY, samples=samples, flip=False, **given)


def figures(advice):
    return advice["options"], advice["opponent_points"]


@pytest.mark.parametrize(("points", "known"), [(7, 0.844), (8, 0.928), (9, 0.975)])
def test_greedy_wins_the_bet_as_often_as_the_rules_summary_says(points, known):
    low, high = ask(points=points, players=2, samples=24_000).options["last-chance"]["bet_won_ci95"]
    assert low - 0.0005 <= known <= high + 0.0005
    assert high - low < 0.02


def test_points_alone_are_answered_with_what_would_change_the_answer(cli):
    data = cli("advise", "--points", 9, *FLAGS, "--samples", 6000, "--json").json
    assert set(data["options"]) == {"stop", "last-chance", "continue"}
    wins = [option["win_probability"] for option in data["options"].values()]
    assert wins == sorted(wins, reverse=True)
    assert data["best"] == next(iter(data["options"])) == "last-chance"
    assert data["options"]["stop"]["round_points"] == 9
    assert sum(row["probability"] for row in data["opponent_points"]) == pytest.approx(1)
    bets = {}
    for row in data["what_if"]:
        bets.setdefault(row["factor"], []).append(row["bet_won"])
    assert set(bets) == {"opponent_cards", "extreme_opponent_cards", "score", "players"}
    few, many = bets["extreme_opponent_cards"]
    assert min(few, bets["opponent_cards"][0]) > max(many, bets["opponent_cards"][-1])


def test_the_answer_fits_one_screen_and_the_details_follow_it(cli):
    words = ["advise", "--points", 9, *FLAGS, "--samples", 1000]
    out = cli(*words, "--plot", "call.svg").out
    assert out.startswith("Call LAST CHANCE") and out.endswith("Chart: call.svg\n")
    assert len(out.splitlines()) <= 30 and "Assumptions" not in out
    assert "Assumptions" in cli(*words, "--details").out


def test_the_command_that_is_shown_repeats_the_answer_on_other_threads(cli):
    advice = ask(
        hand=HAND, score=[3, 9, 20], opponent_known=[None, "sailor"], left="empty", threads=1
    )
    again = cli(*shlex.split(advice.command)[1:], "--threads", 3, "--json").json
    assert figures(again) == figures(advice)


def test_a_match_is_judged_early_only_by_a_judge_that_knows_such_games(rough_beliefs):
    def advised(**given):
        return seasim.advise(points=9, score=[10, 10], flip=False, **given)

    table, played = advised(samples=500), advised(samples=1200, play_out=True)
    assert played.played_out and not table.played_out
    for key, option in table.options.items():
        assert option["win_probability"] == pytest.approx(
            played.options[key]["win_probability"], abs=0.06
        )
    assert advised(samples=32, opponent="greedy").played_out
    experts = {"me": "expert", "opponent": "expert"}
    assert advised(samples=32, **experts).judge == "equity-table"
    assert advised(samples=32, rules=seasim.Rules(target=60), **experts).played_out
    assert advised(samples=32, rules=seasim.Rules(target=60)).judge == "evaluator"
    assert advised(samples=32, rules=seasim.Rules(target=200)).played_out


def test_cards_may_be_in_any_order_and_spread_over_arguments(cli):
    words = "--hand pink penguin 2 octopus 3 shells --opponent-known 2 yellow crabs --samples 400"
    data = cli("advise", *words.split(), *FLAGS, "--json").json
    assert figures(data) == figures(ask(hand=HAND, opponent_known="crab:yellow, crab:yellow"))
    assert figures(cli(*shlex.split(data["command"])[1:], "--json").json) == figures(data)


def test_the_precision_is_in_percentage_points():
    advice = seasim.advise(points=8, score=[10, 10], **GREEDY, precision=1.5, flip=False)
    widest = max(o["loss_ci95"][1] - o["loss"] for o in advice.options.values())
    assert 0.01 < widest <= 0.015


def test_a_stop_that_surely_wins_is_advised_at_exactly_one():
    advice = ask(points=9, score=[31, 20], opponent_cards=4)
    stop = advice.options["stop"]
    assert (advice.best, stop["win_probability"], stop["ci95"]) == ("stop", 1, [1, 1])
    assert stop["certain"] and not advice.too_close


@pytest.mark.parametrize(
    ("score", "tie_break", "chance"),
    [([33, 39], "last-round", 1), ([33, 39], "last-player", 1), ([32, 39], "last-player", 0)],
)
def test_so_is_one_that_hangs_on_the_tie_break(score, tie_break, chance):
    known = {"opponent_played": "2 crabs", "opponent_hand_size": 0}
    stop = ask(points=7, score=score, **known, rules=seasim.Rules(tie_break=tie_break))["options"]
    assert (stop["stop"]["ci95"], stop["stop"]["certain"]) == ([chance, chance], True)


def test_a_certain_stop_stays_certain_in_a_rough_answer():
    won = ask(points=30, score=[35, 5], opponent_cards=4)
    assert won.rough and "whatever the hidden cards are (100%)" in str(won)
    lost = ask(points=30, score=[0, 39], opponent_played="2 boats").options["stop"]
    assert (lost["win_probability"], lost["certain"]) == (0, True)


def test_a_result_that_never_varies_has_a_narrow_interval():
    known = {"opponent_known": "2 sailors", "opponent_played": "none", "opponent_hand_size": 2}
    stop = seasim.advise(hand=HAND, score=[10, 10], **known, samples=900).options["stop"]
    low, high = stop["ci95"]
    assert low < stop["win_probability"] < high < low + 0.006


@pytest.mark.parametrize("typed", ["22,31", "22-31", "22, 31", "[22, 31]", "22:31"])
def test_numbers_are_read_as_people_type_them(cli, typed):
    words = ("--points", 9, *FLAGS, "--samples", 32, "--json")
    assert cli("advise", "--score", *typed.split(), *words).json["position"]["score"] == [22, 31]
    position = ask(points=9, score=np.array([1, 2, 3]), opponent_cards="4,?", samples=32).position
    assert (position["score"], position["opponent_cards"]) == ([1, 2, 3], [4, None])


def test_scores_in_one_word_tell_how_many_opponents_there_are(cli):
    words = ("--points", 9, "--score", "22,31,12", "--opponent-played", "2 crabs", "2 boats")
    position = cli("advise", *words, *FLAGS, "--samples", 32, "--json").json["position"]
    assert position["opponent_played"] == ["2 crab", "2 boat"]


def test_a_rule_given_as_a_keyword_says_where_it_goes():
    for start in (seasim.advise, partial(seasim.run, ["greedy", "greedy"])):
        with pytest.raises(seasim.SeasimError, match=r"rules=seasim\.Rules"):
            start(expansion="salt")


def test_a_stop_that_always_won_is_advised_but_not_called_certain_without_proof():
    advice = ask(points=9, score=[35, 10])
    assert (advice.best, advice.options["stop"]["win_probability"]) == ("stop", 1)
    assert not advice.options["stop"]["certain"]


@pytest.mark.parametrize("deck", [None, 30])
def test_a_stop_that_surely_loses_comes_last(deck):
    advice = ask(hand=HAND, score=[0, 39], opponent_played="2 boats", deck=deck, samples=50)
    stop = advice.options["stop"]
    assert list(advice.options)[-1] == "stop"
    assert (stop["ci95"], stop["certain"]) == ([0, 0], True)


def test_a_wholly_known_opponent_has_exactly_their_points():
    known = {"opponent_known": "2 sailors, crab", "opponent_played": "2 fish"}
    advice = ask(hand=HAND, **known, opponent_hand_size=3).to_dict()
    assert [row["points"] for row in advice["opponent_points"] if row["probability"]] == [6]


def test_a_pile_top_that_gives_the_opponent_more_sinks_the_bet():
    def bet(top):
        advice = ask(hand=HAND, opponent_known="2 sailors", opponent_cards=3, left=top)
        return advice.options["last-chance"]["bet_won"]

    assert bet("captain") == 0 and bet("crab") > 0.5


def test_an_empty_deck_voids_the_bet_except_in_the_bga_rules():
    def settled(edition):
        rules = seasim.Rules(edition=edition)
        return ask(hand=HAND, played="4 boats, 4 fish", opponent_cards=15, deck=0, rules=rules)

    assert settled("rulebook").options["last-chance"]["bet_won"] is None
    assert settled("bga").options["last-chance"]["bet_settled"] > 0.9


def test_events_change_the_points_and_the_options():
    pepper = seasim.Rules(["salt", "pepper"])
    advice = ask(hand="4 shells", event="shell-dance", rules=pepper)
    assert advice.options["stop"]["round_points"] == 8
    banned = ask(points=8, score=[20, 5], held_event="diodon", rules=pepper)
    assert set(banned.options) == {"last-chance", "continue"}


@pytest.mark.parametrize(
    ("given", "best", "options"),
    [
        ({"hand": "2 sailors", "drawn": "crab, captain"}, "captain:light-orange", 2),
        ({"hand": "2 sailors", "decision": "take", "right": "captain"}, "right", 3),
        ({"drawn": "crab", "right": "captain", "opponent_known": "2 sailors"}, "right", 2),
        ({"hand": "2 boats, 2 sailors", "decision": "lay", "left": "captain"}, "boats", 2),
    ],
)
def test_other_decisions_can_be_described(given, best, options):
    advice = ask(**given, samples=2000)
    assert (advice.best, len(advice.options), advice.too_close) == (best, options, [])


def test_the_plot_is_drawn(cli, tmp_path):
    assert cli("advise", "--points", 8, *FLAGS, "--samples", 99, "--plot", "a.png").code == 0
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_position_file_says_the_same_as_options_which_override_it(tmp_path, encoding):
    text = f'format = 1\r\nHand = "{HAND}"\nscore = [1, 2]\nOpponent-Cards = 5\nexpansion = "salt"'
    path = tmp_path / "position.toml"
    path.write_text(text, encoding)
    same = ask(hand=HAND, score=[9, 2], opponent_cards=5, rules=seasim.Rules("salt"))
    assert figures(ask(path, score=[9, 2])) == figures(same)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("format = 2", "format 2"),
        ("ponts = 9", "'points'"),
        ("points = 9.5", "whole number"),
        ("points = 9\n[opponent]\ncards = 5", "opponent_cards = 5"),
        ("points = 9\nopponent = 5", "a name, a file or a class"),
    ],
)
def test_a_faulty_position_file_is_refused(cli, tmp_path, text, reason):
    (tmp_path / "p.toml").write_text(text)
    assert reason in cli("advise", "p.toml").refusal


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("", "say something of the position"),
        ("9", "--points 9"),
        ("games.jsonl.gz", "--record"),
        ("--points 9 --score -3 4", "each score must be"),
        ("--points 9 --deck 56", "at most 2 cards, too few for 9 points"),
        ("--points 6", "too few points to call"),
        ("--hand 3 shells", "too few points to call"),
        ("--points 9 --expansion pepper --event treasure-chest", "a call needs 10"),
        ("--hand 4 octopus --points 8", "your cards score 9 points, not 8"),
        ("--hand 2 sailors captain --left captain", "only 1 captain"),
        ("--hand 4 octopus --opponent-known '2 octopus'", "only 5 octopus"),
        ("--points 9 --hand lobster", "Extra Salt"),
        ("--points 9 --event kraken", "Extra Pepper"),
        ("--points 9 --played crab", "cannot have been laid"),
        ("--points 9 --score 40 3", "already over"),
        ("--hand 4 mermaids", "already over"),
        ("--points 9 --score 1 2 --players 3", "3 players need 3 scores"),
        ("--points 9 --players 3 --opponent-cards 4", "takes 2 values"),
        ("--points 9 --opponent-cards 30 --deck 30", "do not add up"),
        ("--points 9 --opponent-hand-size 1 --opponent-known '2 fish'", "do not add up"),
        ("--points 9 --opponent-cards 5 --opponent-hand-size 4", "laid in twos"),
        ("--hand 4 octopus --opponent-cards 4 --deck 10", "leaves 40 for the piles"),
        ("--points 9 --score 1 5 --expansion pepper --held-event kraken", "sole leader"),
        ("--drawn 2 crabs", "give both colours"),
        ("--drawn crab --left empty", "nothing to decide"),
        ("--hand crab --decision lay", "no duo"),
        ("--points 14 --opponent-cards 55", "no way was found"),
        ("--points 9 --caller 1 --decision call", "nobody may call in a last go"),
        ("--caller 2", "cannot be opponent 2"),
        ("--caller me", "the caller is an opponent"),
        ("--caller Bob", "an opponent's number"),
        ("--caller 1 --opponent-known '2 shells' --opponent-played none", "the opponent has 2"),
        ("--points 9 --opponent-points 5", "cannot know the points"),
        ("--decision take --stinger 1 --expansion salt", "nothing to decide"),
        ("--points 9 --stinger me --expansion salt --played 2 crabs", "swimmer and jellyfish"),
        ("--points 9 --left empty --left-under crab", "left pile is empty"),
        ("--points 9 --left-size 2 --left-under 2 crabs", "3 or more cards"),
        ("--decision victim", "two opponents"),
        ("--decision search --left crab", "those under it"),
        ("--decision swap --opponent-known crab", "water-rodeo"),
        ("--points 9 --decision call --wanted crab", "has no wanted"),
        ("--expansion pepper --held-event kraken --new-event sunfish", "cannot have both"),
        ("--expansion pepper --decision angelfish --left mermaid --right crab", "share a colour"),
        ("--points 9 --precision 0", "written like 0.1%"),
        ("--points 9 --time nan", "seconds"),
        ("--points 9 --plot a.txt", ".png"),
        ("--points 9 --round 2", "name the record"),
        ("--points 9 --record games.jsonl", "leave out the points"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(cli, words, reason):
    assert reason in cli("advise", *shlex.split(words)).refusal


@pytest.fixture(scope="module")
def record():
    return seasim.regenerate(["greedy", "greedy"], seed=3, game=1)


def test_a_place_in_a_record_is_advised_with_what_was_played(cli, tmp_path, record):
    (tmp_path / "game.jsonl").write_text(json.dumps(record))
    last = len(record["rounds"][0]["moves"])
    words = ("advise", "--record", "game.jsonl", *FLAGS, "--samples", 200)
    data = cli(*words, "--round", 1, "--move", last, "--json").json
    assert (data["decision"], data["record"]["chosen"]) == ("call", "stop")
    assert "chose to call STOP" in cli(*words, "--round", 1, "--move", last).out
    assert "name a round and a move" in cli(*words).refusal
    assert "nobody has a choice" in cli(*words, "--round", 1, "--move", 999).refusal


def unfinished(kept, discarded):
    moves = [f"0 draw {kept} {discarded} left", "0 end", "1 draw sailor:pink crab:grey right"]
    moves += ["1 end", "0 draw boat:black fish:green right", "0 end"]
    rounds = [{"piles": ["fish:black", "crab:yellow"], "moves": moves}]
    heading = {"format": 1, "players": 2, "rules": "rulebook", "expansions": [], "first": 0}
    return {**heading, "rounds": rounds}


def test_cards_that_the_seat_never_saw_do_not_change_the_advice():
    advice = ask(record=unfinished("sailor:orange", "shell:grey"))
    assert (advice.decision, advice.record["seat"]) == ("take", 1)
    assert figures(ask(record=unfinished("mermaid:white", "shell:grey"))) == figures(advice)
    assert figures(ask(record=unfinished("sailor:orange", "shell:black"))) != figures(advice)


def test_an_expert_who_trails_is_guessed_to_be_sitting_on_more_points():
    def could_call(score):
        advice = seasim.advise(hand=HAND, opponent_cards=9, score=score, samples=3000, flip=False)
        return sum(row["probability"] for row in advice["opponent_points"] if row["points"] >= 7)

    assert could_call([33, 15]) > could_call([15, 33]) + 0.03


@pytest.mark.parametrize("given", [{"points": 8}, {"drawn": "shell, crab", "left": "boat"}, None])
def test_the_json_is_all_declared_and_reads_back_whole(given):
    place = {"record": seasim.regenerate(["greedy"] * 2, seed=1, game=1), "round": 1, "move": 3}
    data = seasim.advise(**given or place, me="greedy", opponent="greedy", samples=1000).to_dict()
    assert {"format": 1, "kind": "advise"} | AdviceResult.from_json(data).to_json() == data


@pytest.mark.parametrize(
    ("too_close", "margin", "said"),
    [
        (["stop"], 0.01, "Play on if so."),
        (["last-chance"], 0.01, "It is a close call if so."),
        (["last-chance"], 0.1, "Nothing that was tried"),
    ],
)
def test_a_case_is_a_close_call_only_if_the_advised_call_is_known_to_be_close(
    too_close, margin, said
):
    data = seasim.advise(points=12, score=[0, 0], **GREEDY, samples=500, flip=False).to_dict()
    lead = {"lead": 0.001, "lead_ci95": [-margin, margin]}
    case = {"case": "so", "best": "continue", "too_close": too_close, "thin": False} | lead
    data["what_if"] = [data["what_if"][0] | case]
    assert data["best"] == "last-chance"
    assert said in _changes(AdviceResult.from_json(data)).sentences[0]


def test_neighbouring_card_counts_that_change_a_call_alike_are_one_case():
    rows = seasim.advise(points=9, score=[22, 31], samples=8000, flip=False).to_dict()
    calls = [row["best"] for row in rows["what_if"] if row["factor"] == "opponent_cards"]
    assert len(calls) > 1
    assert not any(one == other != rows["best"] for one, other in pairwise(calls))


@pytest.mark.parametrize(
    ("mine", "case"),
    [(20, "RIVAL_IS_NEAR"), (30, "LEVEL"), (33, "STOP_ENDS_IT_BEHIND"), (36, "STOP_ENDS_IT_AHEAD")],
)
def test_the_scores_against_an_opponent_near_the_target_are_told_apart(mine, case):
    game = Game()
    game.seats[0].holding.points = 9
    game.match.setup.players, game.match.setup.target = 2, 40
    game.match.totals[0], game.match.totals[1] = mine, 35
    assert _score_case(game) == ScoreCase[case]
