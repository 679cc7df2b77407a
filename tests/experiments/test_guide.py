import importlib.util
import json
import re
from pathlib import Path

import numpy as np
import pytest

import seasim
from reports.kinds import document_for
from seasim.advice.judging.assumptions import Assumptions
from seasim.experiments.guide import choices, sheet
from seasim.running.jobs import Stop, add, set_table
from simulator.chance import derive
from simulator.kinds import KINDS
from simulator.measurements.choices import HELD_BINS, LEAD_BINS, MOST_LEAD, UNSEEN_BINS
from simulator.measurements.situations import SETS, ZONES, Zone
from simulator.moves import Call, Phase, Place
from simulator.play import apply, decide, view_of
from simulator.rollouts.judge import CERTAIN
from simulator.rollouts.loop import Rollouts, branch
from simulator.rounds import start_match
from simulator.rules import Rules
from simulator.view import View, kind_of
from strategies.catalog import resolve
from strategies.guide.form import (
    ALWAYS,
    CELLS,
    FINISH_ROWS,
    GAIN,
    GRID_COLUMNS,
    NEVER,
    NUMBERS,
    ROWS,
)

GREEDY = choices.ForcedChoices((resolve("greedy"),) * 2, Rules(), 7)
LEADS = np.arange(LEAD_BINS) - MOST_LEAD


def test_forced_choices_agree_with_branching_each_decision_by_hand():
    game, lineup = set_table(GREEDY.contenders, GREEDY.rules)
    tried = Rollouts(Assumptions(GREEDY.contenders, Rules(), estimated=True).judge())
    keeps, takes, bets = np.zeros((2, KINDS, 2), int), np.zeros((2, KINDS, 2), int), 0
    sets = np.zeros((len(SETS), HELD_BINS, UNSEEN_BINS, 2), int)
    start_match(game, derive(7, 0), derive(7, 1))
    while (phase := game.match.phase) != Phase.MATCH_OVER:
        view = view_of(game, View())
        branch(game, lineup, game.match.legal, tried)
        win = [outcome.win for outcome in tried.outcomes]
        late = int(view.card_count(view.seat) >= 4)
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


DRAFT = sheet.first_draft(Rules())


def planted(stop, bet, at=slice(None)):
    """What each call gains over playing on, in percentage points, in a thousand cases a spot."""
    gains = np.zeros((CELLS + ZONES * LEAD_BINS, len(Call)))
    gains[at, Call.STOP], gains[at, Call.LAST_CHANCE] = stop, bet
    return {"cases": np.full(len(gains), 1000), "wins": gains * 10 * CERTAIN}


@pytest.mark.parametrize(
    ("stop", "bet", "rule"),
    [
        (LEADS + 2.5, 2 * LEADS - 0.2, (-2, 3)),
        (2 * LEADS - 0.2, LEADS + 2.5, (3, -2)),
        (-1, LEADS - 0.5, (NEVER, 1)),
        (1, -1, (ALWAYS, NEVER)),
        (-1, -1, (NEVER, NEVER)),
        (0, 0, (ALWAYS, 0)),  # as it was
    ],
)
def test_leads_are_recovered_from_planted_values(stop, bet, rule):
    counts = planted(stop, bet, CELLS + Zone.DANGER * LEAD_BINS + np.arange(LEAD_BINS))
    found = sheet.best_calls(DRAFT, counts, counts, Rules())
    assert (found["danger_stop"], found["danger_bet"]) == rule


def test_grids_are_recovered_from_planted_values_without_their_noise():
    stop = np.resize([-2] * 8 + [2] * 2, CELLS)
    bet = np.resize([-2] * 2 + [2] * 4 + [-2] * 4, CELLS)
    bet[GRID_COLUMNS + 3], stop[2 * GRID_COLUMNS] = -1, 1
    counts = planted(stop, bet, slice(CELLS))
    found = sheet.best_calls(DRAFT, counts, counts, Rules())
    assert {found[name] for name in ROWS + FINISH_ROWS} == {"ppllllppss"}


@pytest.mark.parametrize(("points_lost", "expected"), [(0.2, "l"), (3, "s")])
def test_a_sheets_own_matches_decide_only_close_calls(points_lost, expected):
    found = sheet.best_calls(DRAFT, planted(5, 5 - points_lost), planted(1, 9), Rules())
    assert {found[name] for name in ROWS} == {expected * GRID_COLUMNS}


def test_numbers_are_recovered_from_planted_choices_but_are_never_negative():
    planted = {"octopus": 1.5, "boat_duo_late": 3, "colour": 0.25, "deny": -1}
    worths = np.array([*((DRAFT | planted).get(name, 0) for name in NUMBERS), 1])
    terms = np.random.default_rng(1).integers(-1, 2, (50_000, GAIN + 1)).astype(float)
    terms[:, [at for at, name in enumerate(NUMBERS) if "worth" in name]] = 0
    counts, found = {"products": terms.T @ terms, "gains": terms.T @ terms @ worths * 40}, DRAFT
    for _ in range(6):
        found = found | sheet.best_numbers(found, counts)
    assert found == DRAFT | planted | {"deny": 0}


def test_the_command_writes_a_guide_whose_tests_can_be_rerun(cli):
    outcome = cli("guide", "--games", 100, "--strategy", "expert", "--seed", 3, "--out", "g")
    assert outcome.code == 0, outcome.err
    assert "cheat-sheet.pdf" in outcome.out
    assert len(re.findall(rb"/Type /Page\b", Path("g/cheat-sheet.pdf").read_bytes())) == 2
    data = json.loads(Path("g/result.json").read_text())
    assert len(data["advice"]) == 12

    def rerun(spec):
        result = seasim.run([spec, "expert"], 100, seed=3, declarations=False)
        return result.strategies.win_rate.iloc[0]

    assert rerun("g/cheat-sheet.toml") == pytest.approx(data["cheat_sheet"]["win_rate"])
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
    assert f"Against {players - 1} experts" in document_for(data).findings[0]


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
    findings = script("findings")
    del findings._OTHER_GAMES["Three players"], findings._OTHER_GAMES["Extra Salt"]
    findings.main(["--games", "100", "--root", str(tmp_path)])
    page = (tmp_path / "docs/findings.md").read_text(encoding="utf-8")
    linked = set(re.findall(r"\(images/(.*)\)", page))
    assert linked == {image.name for image in tmp_path.glob("docs/images/*")} != set()
    assert "**Four players.**" in page and "**Extra Pepper.**" in page
    assert "## What depends on the opponent" in page


def test_a_sheet_made_from_nothing_learns_to_play(tmp_path):
    words = ["--players", "2", "--deals", "600", "--root", str(tmp_path)]
    script("fit_sheets").main(words)
    sheet = json.loads((tmp_path / "strategies/guide/sheets/2.json").read_text())["cheat_sheet"]
    assert sheet["win_rate"] > 0.24  # `greedy` wins under 0.1
    assert (tmp_path / "docs/cheat-sheet.pdf").read_bytes().startswith(b"%PDF")
