import importlib.util
import json
import re
from pathlib import Path

import numpy as np
import pytest

import seasim
from reports.kinds import document_for
from seasim.experiments.guide import choices, fitting, sheet_trials
from seasim.running.jobs import Stop, add, set_table
from simulator.cards import KINDS, Kind
from simulator.chance import derive
from simulator.measurements.choices import GAIN_BINS, HELD_BINS, LEAD_BINS, MOST_LEAD, UNSEEN_BINS
from simulator.measurements.sheet import CELLS, GRID_COLUMNS, ROWS
from simulator.measurements.situations import ALWAYS, NEVER, SETS
from simulator.moves import Call, Phase, Place
from simulator.play import apply, decide, view_of
from simulator.rollouts.equity import equity_judge
from simulator.rollouts.loop import Rollouts, branch
from simulator.rounds import start_match
from simulator.rules import Rules
from simulator.view import View, kind_of
from strategies.catalog import resolve
from strategies.expert.shipped import equity_for

GREEDY = choices.ForcedChoices((resolve("greedy"),) * 2, Rules(), 7)
LEADS = np.arange(LEAD_BINS) - MOST_LEAD


def test_forced_choices_agree_with_branching_each_decision_by_hand():
    game, lineup = set_table(GREEDY.contenders, GREEDY.rules)
    tried = Rollouts(equity_judge(equity_for(Rules(), 2)))
    keeps, takes, bets = np.zeros((2, KINDS, 2), int), np.zeros((2, KINDS, 2), int), 0
    sets = np.zeros((len(SETS), HELD_BINS, UNSEEN_BINS, 2), int)
    start_match(game, derive(7, 0), derive(7, 1))
    while (phase := game.match.phase) != Phase.MATCH_OVER:
        view = view_of(game, View())
        branch(game, lineup, game.match.legal, tried)
        win = [outcome.win for outcome in tried.outcomes]
        late = int(view.card_count(view.seat) >= 5)
        if phase == Phase.KEEP:
            for card, other in [(view.drawn(0), view.drawn(1)), (view.drawn(1), view.drawn(0))]:
                keeps[late, kind_of(card)] += 1, win[card] - win[other]
                if (kind := kind_of(card)) in SETS:
                    held = min(view.count(kind), HELD_BINS - 1)
                    sets[SETS.index(kind), held, view.unseen(kind)] += 1, win[card] - win[other]
        elif phase == Phase.TAKE:
            for pile in set(view.options) - {Place.DECK}:
                takes[late, kind_of(view.top(pile))] += 1, win[pile] - win[Place.DECK]
        elif phase == Phase.CALL and view.can(Call.STOP):
            bets += win[Call.LAST_CHANCE] - win[Call.CONTINUE]
        apply(game, lineup, decide(game, lineup))
    counts = GREEDY.play(0, 1, Stop())
    for name, expected in {"keeps": keeps, "takes": takes}.items():
        early, middle, late = counts[name].sum(axis=(0, 3))
        assert np.array_equal([early + middle, late], expected)
    assert np.array_equal(counts["set_keeps"].sum(axis=(0, 1)), sets) and sets.any()
    assert counts["bets"][..., choices.TOTAL].sum() == bets != 0


def test_forced_choices_do_not_depend_on_how_deals_are_split():
    whole = GREEDY.play(0, 50, Stop())
    parts = add(GREEDY.play(0, 13, Stop()), GREEDY.play(13, 50, Stop()))
    assert all(np.array_equal(whole[name], parts[name]) for name in whole)


def test_forcing_finds_what_the_scoring_table_makes_plain():
    found = choices.tables(GREEDY.play(0, 6000, Stop()), Rules()).to_json()
    late = {(row["set"], row["held"]): row for row in found["sets"] if row["stage"] == "late"}
    assert late["sailor", 1]["ci95"][0] > 0 > late["sailor", 0]["ci95"][1]
    duels = {(row["octopuses"], row["shells"]): row for row in found["octopus_over_shell"]}
    assert duels[1, 0]["ci95"][0] > 0 > duels[0, 2]["ci95"][1]


def card_edges(value):
    edges = np.zeros((KINDS, 2, GAIN_BINS, 2), int)
    for kind, duo in [(Kind.SHELL, 0), (Kind.OCTOPUS, 0), (Kind.BOAT, 0), (Kind.BOAT, 1)]:
        for gain in range(4):
            edges[kind, duo, gain] = 100, 100 * value(kind, duo, gain)
    return edges


@pytest.mark.parametrize("best", [Kind.SHELL, Kind.OCTOPUS])
def test_bonuses_are_recovered_from_planted_values(best):
    edges = card_edges(lambda kind, duo, gain: 40 * (gain + 1.5 * (kind == best) + 3 * duo) - 70)
    bonuses = fitting.card_bonuses(edges, Rules())
    assert {name: b for name, b in bonuses.items() if b} == {best.label: 1.5, "boat_duo": 3}


def test_bonuses_are_left_out_when_points_seem_worthless():
    edges = card_edges(lambda kind, duo, gain: 5 * duo - gain)
    assert not any(fitting.card_bonuses(edges, Rules()).values())


@pytest.mark.parametrize(("even_at", "least"), [(0.5, 1), (2.5, 3), (9, 3.5)])
def test_a_pile_card_must_be_worth_more_than_drawing(even_at, least):
    edges = card_edges(lambda kind, duo, gain: 10 * (gain - even_at))
    bonuses = dict.fromkeys(["shell", "octopus", "boat", "boat_duo"], 0.0)
    assert fitting.pile_worth(edges, bonuses) == least


def call_edges(by_lead, noise=0):
    totals = by_lead + np.random.default_rng(1).normal(0, noise, (32, LEAD_BINS))
    return np.stack([np.ones_like(totals), totals], -1)


@pytest.mark.parametrize(
    ("stop", "bet", "rule"),
    [
        (LEADS + 2.5, 2 * LEADS - 0.2, (-2, 3)),
        (2 * LEADS - 0.2, LEADS + 2.5, (3, -2)),
        (0 * LEADS - 1, LEADS - 0.5, (NEVER, 1)),
        (0 * LEADS + 1, 0 * LEADS - 1, (ALWAYS, NEVER)),
        (0 * LEADS - 1, 0 * LEADS - 1, (NEVER, NEVER)),
    ],
)
def test_call_leads_are_recovered_from_planted_values(stop, bet, rule):
    assert fitting.call_leads(call_edges(stop), call_edges(bet)) == rule


def test_a_zone_keeps_the_usual_rule_unless_its_data_say_otherwise():
    unseen = call_edges(0 * LEADS)
    assert fitting.call_leads(unseen, unseen, usual=(0, 2)) == (0, 2)
    assert fitting.call_leads(call_edges(1), unseen, usual=(0, 2)) == (ALWAYS, NEVER)


def test_the_command_writes_a_guide_whose_tests_can_be_rerun(cli):
    outcome = cli("guide", "--games", 100, "--seed", 3, "--out", "g")
    assert outcome.code == 0, outcome.err
    assert "cheat-sheet.pdf" in outcome.out
    assert len(re.findall(rb"/Type /Page\b", Path("g/cheat-sheet.pdf").read_bytes())) == 1
    data = json.loads(Path("g/result.json").read_text())
    assert len(data["advice"]) == 12

    def rerun(spec, against="master"):
        return seasim.run(
            [spec, against], 100, seed=3, declarations=False
        ).strategies.win_rate.iloc[0]

    assert rerun("g/cheat-sheet.toml", "expert") == pytest.approx(data["cheat_sheet"]["win_rate"])
    for row in data["advice"][2:4]:
        assert rerun(row["follows"]) - rerun(row["ignores"]) == pytest.approx(row["effect"])

    again = cli(*data["command"].split()[1:], "--threads", 1, "--json").json
    assert again | {"timing": None} == data | {"timing": None}


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (4, Rules(["salt", "pepper"], "bga", target=12)),
        (3, Rules(target=1, call_points=1, white_is_colour=False)),
    ],
)
def test_any_players_and_rules_give_a_guide(players, rules):
    data = seasim.guide(players, games=100, strategy=" Expert", rules=rules, seed=1).to_dict()
    json.dumps(data, allow_nan=False)
    assert ("starfish" in data["cheat_sheet"]["parameters"]) == rules.salt
    assert f"against {players - 1} experts" in document_for(data).findings[0]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["--quick", "--games", 500], "only one"),
        (["--games", 5], "at least 100"),
        (["--games", "lots"], "whole number"),
        (["--players", 5], "players"),
        (["--strategy", "greedy"], "master or expert"),
    ],
)
def test_bad_options_are_refused(cli, words, reason):
    assert reason in cli("guide", *words).refusal


def script(name):
    path = Path(__file__).parents[2] / "scripts" / f"{name}.py"
    spec = importlib.util.spec_from_file_location(name, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_the_findings_script_writes_the_page_and_its_pictures(tmp_path):
    script("findings").main(["--games", "100", "--root", str(tmp_path)])
    page = (tmp_path / "docs/findings.md").read_text(encoding="utf-8")
    linked = set(re.findall(r"\(images/(.*)\)", page))
    assert linked == {image.name for image in tmp_path.glob("docs/images/*")} != set()
    assert "## What depends on the opponent" in page


def test_a_sheet_made_from_nothing_learns_to_play(tmp_path):
    words = ["--players", "2", "--teacher", "expert", "--deals", "200", "--root", str(tmp_path)]
    script("fit_sheets").main(words)
    sheet = json.loads((tmp_path / "strategies/guide/sheets/2.json").read_text())["cheat_sheet"]
    assert sheet["win_rate"] > 0.24  # `greedy` wins under 0.1
    assert (tmp_path / "docs/cheat-sheet.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(("points_lost", "expected"), [(0.2, "l"), (3, "s")])
def test_tuning_keeps_a_cell_near_the_teachers_best_call(points_lost, expected):
    def planted(stop, bet):
        edge = np.ones((1, CELLS, 1)) * [10_000, 10_000 * sheet_trials.POINT]
        return {"stops": edge * [1, stop], "bets": edge * [1, bet]}

    values = dict.fromkeys(ROWS, "s" * GRID_COLUMNS)
    grids = sheet_trials.better_grids(values, planted(1, 2), planted(4, 4 - points_lost))
    assert grids == dict.fromkeys(ROWS, expected * GRID_COLUMNS)
