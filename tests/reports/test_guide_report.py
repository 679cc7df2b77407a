"""Opposite data must give the opposite words."""

import copy

import pytest

from reports.drawing.sheet import house_style
from reports.guide import opponents, printable
from reports.kinds import document_for
from reports.results.guide import GuideResult
from reports.tables import Table
from simulator.measurements.situations import Zone
from strategies.guide.form import ALWAYS, FINISH_ROWS, NEVER, lead_names
from tests.output.examples import stored


@pytest.fixture
def data():
    return stored("guide")


def where(rows, **wanted):
    return [row for row in rows if wanted.items() <= row.items()]


def plant(rows, value, name="value", interval="ci95"):
    for row in rows:
        row |= {name: value, interval: [value - 0.01, value + 0.01]}


def words(data):
    document = document_for(data)
    return " ".join([*document.findings, *(chart.title for chart in document.charts)])


def cells(data, name):
    (table,) = [table for table in document_for(data).tables if table.name == name]
    return table.written()[1:]


def test_what_the_sheet_and_its_rules_win(data):
    plant([data["cheat_sheet"]], 0.4, "win_rate")
    plant([data["rules_of_thumb"]], 0.3, "win_rate")
    assert "wins 40.0% (39.0 to 41.0) of fresh matches, and its ten rules alone 30.0%" in words(
        data
    )
    del data["rules_of_thumb"]
    assert "of fresh matches. An expert wins 50%" in words(data)


@pytest.mark.parametrize(
    ("stop", "bet", "said"),
    [
        (0, 2, "LAST CHANCE against 7 or less; STOP against 8 to 9; play on against 10 or more"),
        (2, 1, "STOP against 7 or less; LAST CHANCE against 8; play on against 9 or more"),
        (ALWAYS, NEVER, "STOP against any number."),
    ],
)
def test_the_rule_for_calls_of_a_sheet_without_grids(data, stop, bet, said):
    data["cheat_sheet"]["parameters"] = {"usual_stop": stop, "usual_bet": bet, "pile_worth": 2}
    data["cheat_sheet"]["parameters"] |= {
        name: 0 for zone in Zone if zone != Zone.USUAL for name in lead_names(zone)
    }
    assert said in words(data)


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("llllppssss", "LAST CHANCE against 6 or less; play on against 7 to 8; STOP against 9 or"),
        ("ssssssssss", "STOP against any number."),
    ],
)
def test_the_rule_for_calls(data, row, said):
    data["cheat_sheet"]["parameters"]["level_9"] = row
    assert "With 9 points at a level score" in words(data) and said in words(data)


@pytest.mark.parametrize(
    ("effect", "verdict", "said"),
    [
        (0.02, "holds", "12 hold"),
        (0.005, "makes no difference", "12 make no difference"),
        (-0.02, "hurts", "12 hurt"),
    ],
)
def test_verdicts_on_advice_follow_the_interval(data, effect, verdict, said):
    plant(data["advice"], effect, "effect")
    assert {row[1] for row in cells(data, "advice_win_rates")} == {verdict}
    assert said in words(data)
    assert ("11 others help most" in words(data), "11 others hurt most" in words(data)) == (
        verdict == "holds",
        verdict == "hurts",
    )


@pytest.mark.parametrize(
    ("second", "said"), [(0.05, '"{}" helps most'), (0.095, '"{}" and "{}" help most')]
)
def test_advice_helps_most_alone_only_if_it_clearly_does(data, second, said):
    rows = data["advice"]
    for some, effect in ((rows, 0.02), (rows[:1], 0.1), (rows[1:2], second)):
        plant(some, effect, "effect")
    assert said.format(rows[0]["advice"], rows[1]["advice"]) in words(data)


@pytest.mark.parametrize(("early", "late"), [("crab", "shell"), ("shell", "crab")])
def test_the_best_cards(data, early, late):
    plant(data["cards"], 0)
    assert "Early in a round, no card is clearly the best" in words(data)
    plant(where(data["cards"], card=early, stage="early"), 0.1)
    plant(where(data["cards"], card=late, stage="late"), 0.1)
    assert f"Early in a round, the best card is the {early}" in words(data)
    assert f"Late in a round, the best card is the {late}" in words(data)


@pytest.mark.parametrize(("level", "said"), [(3, "the best cards are"), (4, "no card is clearly")])
def test_only_a_few_cards_can_share_the_lead(data, level, said):
    plant(data["cards"], 0)
    plant(where(data["cards"], stage="early")[:level], 0.1)
    assert f"Early in a round, {said}" in words(data)


@pytest.mark.parametrize(
    ("edge", "said"),
    [
        (0.1, ["set to start is octopuses", "an octopus beats a shell", "octopus beats taking"]),
        (0, ["No set is clearly better", "cannot be told apart", "cannot be told from taking"]),
        (-0.1, ["set to start is shells", "a shell beats an octopus", "octopus loses to taking"]),
    ],
)
def test_octopus_against_shells(data, edge, said):
    plant(data["sets"], 0)
    plant(where(data["sets"], set="octopus") + data["octopus_over_shell"], edge)
    plant(where(data["sets"], set="shell"), -edge)
    plant(data["chases"], 0.5 + edge, "win_rate")
    assert all(part in words(data) for part in said)


@pytest.mark.parametrize(
    ("even_at", "chase", "keep"),
    [(-1, "always", "keep"), (1.5, "once you hold 2", "keep with 2+ unseen"), (9, "no", "give up")],
)
def test_when_to_chase_and_when_to_give_up(data, even_at, chase, keep):
    for row in data["sets"]:
        plant([row], row["held"] - even_at, "pile_value", "pile_value_ci95")
    plant(data["sets"], -even_at)
    for row in data["sets_by_unseen"]:
        plant([row], row["unseen"] - even_at)
    assert cells(data, "sets_chase")[0] == ["shells", *[chase] * 3]
    assert cells(data, "sets_give_up")[1] == ["2nd shell", *[keep] * 3]


def test_the_least_bad_set_is_not_called_good(data):
    plant(data["sets"], -0.2)
    plant(where(data["sets"], set="sailor"), -0.1)
    assert "worse than an average card, and least so for sailors" in words(data)


@pytest.mark.parametrize(
    ("rate", "said"), [(0.6, "an advantage"), (0.5, "no clear difference"), (0.4, "a handicap")]
)
def test_the_starter(data, rate, said):
    plant(data["expansions"], rate, "starter_win_rate", "starter_win_rate_ci95")
    assert said in words(data)


@pytest.mark.parametrize(
    ("rounds", "said"),
    [
        (6, "Extra Salt raises rounds in a match from 5.00 to 6.00."),
        (5, "Extra Salt makes no clear difference"),
        (5.12, "Extra Salt makes no clear difference"),
        (4, "Extra Salt lowers rounds in a match from 5.00 to 4.00."),
    ],
)
def test_what_an_expansion_changes(data, rounds, said):
    base, salt, *_ = data["expansions"]
    salt |= base | {"expansions": ["salt"]}
    plant([base], 5, "rounds_per_game", "rounds_per_game_ci95")
    plant([salt], rounds, "rounds_per_game", "rounds_per_game_ci95")
    assert said in words(data)


@pytest.mark.parametrize(("rate", "said"), [(0, "won no match"), (0.02, "1 in 50.")])
def test_mermaid_wins(data, rate, said):
    plant(data["expansions"], rate, "mermaid_win_rate", "mermaid_win_rate_ci95")
    assert said in words(data)


def test_the_longest_sheet_fits_its_page(data):
    data["rules"]["expansions"] = ["salt", "pepper"]
    data["cheat_sheet"]["parameters"] |= dict.fromkeys(
        ["colour", "reach", "deny", "deny_swimmer"], 1
    ) | dict.fromkeys(FINISH_ROWS, "ppplllllss")
    with house_style():
        sheets = printable.draw(GuideResult.from_json(data), rough=True)
    assert [sheet.top <= sheet.height - printable.EDGE for sheet in sheets] == [True, True]


@pytest.mark.parametrize(("shift", "rows"), [(0.01, 0), (0.05, 1)])
def test_only_clear_differences_between_opponents_are_listed(data, shift, rows):
    other = copy.deepcopy(data) | {"player": "master"}
    plant(data["advice"][:1], 0.1, "effect")
    plant(other["advice"][:1], 0.1 + shift, "effect")
    section = opponents.section(GuideResult.from_json(data), GuideResult.from_json(other))
    (table,) = [item for item in section.items if isinstance(item, Table)]
    assert [row["figure"] for row in table.rows] == ['"Watch the discard piles"'] * rows
