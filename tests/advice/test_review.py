import json
import re
import shlex
from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
import pytest

import seasim
from reports.advice.review import course_of, document, findings
from reports.results.estimate import Estimate
from reports.results.review import MatchReview
from seasim.advice.judging import assumptions, recorded
from seasim.advice.judging.ranking import rank
from seasim.advice.reviewing import describing
from seasim.advice.reviewing.match import grade
from seasim.records.completion import one_seat
from seasim.records.replay import decisions
from seasim.web import hints
from simulator.native import members
from simulator.rollouts.judge import CERTAIN

GREEDY = {"me": "greedy", "opponent": "greedy", "samples": 200, "seed": 1}


def spurned_mermaid(hidden=("boat:black", "shell:grey", "sailor:pink")):
    """Seat 0 holds three mermaids, and leaves the fourth for seat 1 to take."""
    moves = []
    for card in hidden:
        moves += [
            "0 take left mermaid:white",
            "0 end",
            f"1 draw {card} mermaid:white left",
            "1 end",
        ]
    moves += ["0 take right crab:yellow", "0 end"]
    rounds = [{"piles": ["mermaid:white", "crab:yellow"], "moves": moves}]
    header = {"format": 1, "players": 2, "rules": "rulebook", "expansions": [], "first": 0}
    return header | {"rounds": rounds}


def reviewed(record, **options):
    data = seasim.review(record, **GREEDY | options).to_dict()
    del data["timing"]
    return data


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "two matches.jsonl"
    played = seasim.regenerate(["greedy"] * 2, seed=1, game=1, rules=seasim.Rules(target=5))
    path.write_text(f"{json.dumps(played)}\n{json.dumps(spurned_mermaid())}\n")
    return path


@pytest.mark.parametrize(
    ("strategy", "play_out", "played_out"),
    [("greedy", False, True), ("expert", False, False), ("expert", True, True)],
)
def test_passing_up_a_certain_win_is_the_costliest_decision(
    strategy, play_out, played_out, rough_beliefs
):
    data = reviewed(spurned_mermaid(), me=strategy, opponent=strategy, play_out=play_out)
    assert data["played_out"] == played_out == ("--play-out" in data["command"])
    worst = data["decisions"][0]
    assert (worst["round"], worst["move"], worst["verdict"]) == (1, 13, "blunder")
    assert (worst["played"], worst["best"]) == ("right", "left")
    assert worst["options"]["left"]["win_probability"] == 1
    assert worst["loss"] == pytest.approx(1 - worst["win_probability"])


@pytest.mark.parametrize(
    "house", [{}, {"call_points": 12}, {"target": 100}, {"white_is_colour": False, "target": 10}]
)
def test_advice_hints_and_review_agree_under_any_rules(house, monkeypatch):
    monkeypatch.setattr(assumptions, "_HOUSE_RULE_EFFORT", 0.01)
    monkeypatch.setattr(hints, "EFFORT", 8000)
    record = seasim.regenerate(["expert"] * 2, seed=1, game=1, rules=seasim.Rules(**house))
    first = record["rounds"][0]
    record = {key: value for key, value in record.items() if key not in ("winner", "winners")}
    record["rounds"] = [{"piles": first["piles"], "moves": first["moves"][:2]}]
    review = seasim.review(record, samples=1000, seed=1).to_dict()
    advice = seasim.advise(record=record, round=1, move=1, samples=500, seed=1).to_dict()
    hint = hints.hint(decisions(record)[0], ["you", "them"])
    assert review["played_out"] == advice["played_out"] == ("white_is_colour" in house)
    assert advice["judge"] != "equity-table"
    (taking,) = (row for row in review["decisions"] if row["decision"] == "take")
    for answer in (taking, advice):
        for option, valued in answer["options"].items():
            rows = valued, hint["options"][option]
            found, expected = (Estimate.of(row, "win_probability", "ci95") for row in rows)
            gap = found.minus(expected)
            assert abs(gap.value) < 2 * gap.margin < 0.2


def test_every_choice_of_the_seat_is_listed_once_with_the_costliest_first():
    rows = reviewed(spurned_mermaid(), seat=1)["decisions"]
    # The left pile is empty each time, so where to discard is no choice.
    assert Counter(row["decision"] for row in rows) == {"take": 3, "keep": 3}
    assert [row["loss"] for row in rows] == sorted((row["loss"] for row in rows), reverse=True)
    assert sorted(row["number"] for row in rows) == [1, 2, 3, 4, 5, 6]


def test_verdicts_do_not_depend_on_cards_that_the_seat_never_saw():
    other = spurned_mermaid(("octopus:green", "octopus:grey", "octopus:purple"))
    assert reviewed(other)["decisions"] == reviewed(spurned_mermaid())["decisions"]
    assert reviewed(other, seat=1)["decisions"] != reviewed(spurned_mermaid(), seat=1)["decisions"]


def test_a_review_depends_on_the_seed_but_not_on_the_threads():
    one, three = (reviewed(spurned_mermaid(), threads=threads) for threads in (1, 3))
    assert one == three
    assert one["decisions"] != reviewed(spurned_mermaid(), seed=2)["decisions"]


def test_options_that_differ_only_by_noise_are_not_called_errors(monkeypatch):
    seeds = []

    def noise(game, assumptions, budget, seen, seed, threads):
        seeds.append(seed)
        counts = defaultdict(lambda: np.zeros((32, 64), int), samples=np.full(32, 30))
        counts["win"] = CERTAIN * np.random.default_rng(seed % 2**63).binomial(30, 0.5, (32, 64))
        return rank(counts, members(game.match.legal), calling=False)

    monkeypatch.setattr(recorded, "weigh", noise)
    monkeypatch.setattr(describing, "why", lambda *_: [])
    record = seasim.regenerate(["balanced"] * 2, seed=1, game=1)
    rows = [row for seed in range(4) for row in reviewed(record, seed=seed)["decisions"]]
    # Taken one at a time, some losses would pass for real.
    assert sum(row["loss_ci95"][0] > 0 for row in rows) >= 2
    gaps = [row["gap"] for row in rows if "rival" in row]
    assert abs(np.mean(gaps)) < 3 * np.std(gaps) / len(gaps) ** 0.5
    assert sum(row["verdict"] not in ("best", "close") for row in rows) <= 1  # 5% in each review
    assert len(set(seeds)) == len(seeds) > len(rows)


@pytest.mark.parametrize(
    ("loss", "margin", "measured", "verdict"),
    [
        (0, 0, 1, "best"),
        (0.005, 0.001, 40, "slip"),
        (0.02, 0.015, 1, "mistake"),
        (0.02, 0.015, 40, "close"),
        (0.06, 0.015, 40, "blunder"),
        (0.2, 0.3, 1, "close"),
    ],
)
def test_a_verdict_weighs_the_loss_against_its_noise(loss, margin, measured, verdict):
    assert grade(Estimate(loss, loss - margin, loss + margin), measured) == verdict


def test_the_scale_is_shown_for_the_default_judge_and_is_rough_for_other_games():
    def review(house=None, **how):
        record = spurned_mermaid() | {"house_rules": house or {}}
        return MatchReview.from_json(seasim.review(record, samples=32, seed=1, **how).to_dict())

    usual, other = review(), review({"target": 30})
    names = [anchor.name for anchor in usual.scale]
    assert {*names[:2]} == {"master", "expert"} and names[2:] == ["balanced", "greedy", "random"]
    assert (usual.rough_scale, other.rough_scale, other.scale) == (False, True, usual.scale)
    assert "more than random" in " ".join(findings(usual)) and not review(me="expert").scale
    assert "as measured in the two-player base game" in " ".join(findings(other))


def test_the_words_follow_the_figures():
    data = MatchReview.from_json(reviewed(spurned_mermaid()))
    assert "1 blunder" in findings(data)[0]
    assert "better to take the mermaid from the left pile" in findings(data)[1]
    spotless = replace(data, decisions=[replace(row, verdict="best") for row in data.decisions])
    assert findings(spotless)[0].startswith("No mistake")
    assert course_of(data).startswith("Unfinished")
    assert course_of(replace(data, totals=[41, 30], winners=[0])).startswith("Won 41 to 30")
    assert course_of(replace(data, totals=[30, 41], winners=[1])).startswith("Lost 30 to 41")
    level = replace(data, totals=[42, 42])
    assert course_of(replace(level, winners=[0])).startswith("Won 42 to 42 on the tie-break;")
    assert course_of(replace(level, winners=[0, 1])).startswith("Tied 42 to 42;")
    early = replace(data, totals=[20, 9], winners=[1])
    assert course_of(early).startswith("Lost by mermaids at 20 to 9;")


def test_a_seats_own_record_gets_the_same_decisions_and_no_other_seat_is_judged():
    cut = one_seat(spurned_mermaid(), 1)
    assert reviewed(cut)["decisions"] == reviewed(spurned_mermaid(), seat=1)["decisions"]
    with pytest.raises(seasim.SeasimError, match="only what seat 1 saw"):
        reviewed(cut, seat=0)


def test_a_review_names_no_colour_that_the_record_leaves_out():
    text = re.sub(r"(?<=[a-z]):[a-z-]+", "", json.dumps(one_seat(spurned_mermaid(), 0)))
    data = reviewed(json.loads(text))
    worst = data["decisions"][0]
    assert worst["views"] > 1 and worst["position"]["tops"] == ["mermaid", "crab"]
    assert worst["why"] and not re.search("yellow|blue|black|green|grey", json.dumps(data))


def test_one_round_is_judged_as_in_the_whole_match():
    record = seasim.regenerate(["random"] * 2, seed=1, game=1, rules=seasim.Rules(target=12))

    def gaps(**options):
        rows = reviewed(record, samples=32, **options)["decisions"]
        return {(row["round"], row["move"], row["decision"]): row["gap"] for row in rows}

    assert gaps(round=2) == {place: gap for place, gap in gaps().items() if place[0] == 2} != {}


def test_the_person_in_a_practice_match_is_reviewed_unless_a_seat_is_named():
    record = spurned_mermaid() | {"strategies": ["greedy", "human"]}
    assert reviewed(record)["seat"] == 1
    assert reviewed(record, seat=0)["seat"] == 0


def test_the_command_tells_draws_and_can_be_repeated(cli, file):
    words = ["review", file, "--game", 2, "--me", "greedy", "--opponent", "greedy"]
    told = cli(*words, "--seed", 1, "--details", "--plot", "match.svg")
    assert "a blunder" in told.out and "holding mermaid, mermaid, mermaid" in told.out
    assert re.search("Why +The mermaid .* wins the match", told.out) and "about 0.0" not in told.out
    assert "<svg" in (file.parent / "match.svg").read_text()
    first = cli(*words, "--samples", 100, "--json").json
    again = cli(*shlex.split(first["command"])[1:], "--json").json
    assert first["decisions"] == again["decisions"]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["--game", 3], "no match 3"),
        (["--seat", 2], "from 0 to 1"),
        (["--round", 9], "no round 9"),
        (["--player", "Eve"], "nobody is called 'Eve'"),
        (["--player", "Eve", "--all-games"], "no match of"),
        (["--player", "greedy", "--seat", 1], "not both"),
        (["--all-games", "--round", 1], "neither a game nor a round"),
        (["--samples", "many"], "samples"),
        (["--opponent", "gredy"], "greedy"),
        (["--plot", "match.doc"], ".png"),
    ],
)
def test_bad_options_are_refused(cli, file, words, reason):
    assert reason in cli("review", file, *words).refusal


def test_an_illegal_record_is_refused_at_its_move():
    record = spurned_mermaid()
    record["rounds"][0]["moves"][1] = "0 stop"
    with pytest.raises(seasim.RecordError, match="round 1, move 2"):
        reviewed(record)


def test_a_match_gets_the_same_review_each_time_unless_a_seed_is_named():
    assert reviewed(spurned_mermaid(), seed=None) == reviewed(spurned_mermaid(), seed=1)


def test_play_in_a_match_that_is_as_good_as_lost_is_compared_with_nobody():
    record = seasim.regenerate(["random", "master"], seed=6, game=1)
    first, last = (
        seasim.review(record, round=number, samples=32).to_dict()
        for number in (1, len(record["rounds"]))
    )
    assert max(choice["win_probability"] for choice in last["decisions"]) < 0.1
    assert first["scale"] and not last["scale"]
    assert "The whole round" in str(document(MatchReview.from_json(last)).summary)
