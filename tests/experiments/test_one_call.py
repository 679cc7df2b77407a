"""Where default advice finds that one call clearly leads, the sheets and the findings give it."""

import re
from pathlib import Path

import pytest

import seasim
from simulator.measurements.situations import LIKELY_BONUS, Zone
from simulator.moves import Call
from simulator.rules import Rules
from strategies.guide import form
from strategies.guide.cheat_sheet import shipped

CLEARLY = 0.01  # a call trails if the whole interval of its loss is above this
FINDINGS = Path(__file__).parents[2] / "docs" / "findings.md"
COLOUR = 3
# My points, the most cards that an opponent has, and my total with the best opponent's.
CELLS = [(7, 3, 6, 15), (9, 8, 6, 15), (7, 11, 10, 10), (8, 6, 10, 10), (9, 9, 10, 10)]
CELLS += [(11, 8, 10, 10), (7, 10, 15, 6), (10, 6, 15, 6), (10, 12, 6, 15), (11, 3, 4, 13)]
# The same, with totals counted back from the target.
NEAR_THE_END = [(8, 6, -5, -12), (7, 7, -6, -1), (9, 7, -16, -5), (7, 6, -16, -2)]
NEAR_THE_END += [(7, 8, -9, -10), (8, 4, -12, -9), (7, 12, -6, -9)]


def trailing(**position):
    options = seasim.advise(**position, samples=400, flip=False)["options"]
    return {call for call, option in options.items() if option["loss_ci95"][0] > CLEARLY}


def sheets_call(players, points, cards, mine, theirs):
    values, target = shipped(players), Rules().target_for(players)
    short, column = target - mine - points - COLOUR, cards - form.fewest_cards(7)
    if mine + points >= target:
        finish = theirs - mine < form.FAR_BEHIND and "points_reach"
    else:
        misses = short <= form.JUST_SHORT and theirs + LIKELY_BONUS < target and mine <= theirs
        finish = "bet_reaches" if short <= 0 else misses and "bet_falls_short"
    for call, letter in form.LETTERS.items():
        if finish and values[finish][column] == letter:
            return call
    if mine + points >= target:
        zone, lead = Zone.FINISH, mine + points - theirs - cards
    elif theirs + LIKELY_BONUS >= target:  # and a bet leaves me short, in these positions
        zone, lead = Zone.BRINK, points - cards
    elif theirs + cards >= target:
        zone, lead = Zone.DANGER, points - cards
    else:
        grid = (mine - theirs > -form.CLEAR_LEAD) + (mine - theirs >= form.CLEAR_LEAD)
        return form.grids_of(values, 7)[grid][points - 7][column]
    return Call(form.call_for(lead, *(values[name] for name in form.lead_names(zone))))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_sheet_never_makes_a_call_that_clearly_trails(players):
    target, others, wrong, ruled_out = Rules().target_for(players), players - 2, [], set()
    ends = [(p, cards, target + mine, target + theirs) for p, cards, mine, theirs in NEAR_THE_END]
    for points, cards, mine, theirs in CELLS + ends:
        behind = trailing(
            players=players,
            points=points,
            colour_bonus=COLOUR,
            opponent_cards=[cards, *[min(cards, 5)] * others],
            score=[mine, theirs, *[theirs - 3] * others],
        )
        ruled_out |= behind
        if sheets_call(players, points, cards, mine, theirs).label in behind:
            wrong.append((points, cards, mine, theirs))
    assert wrong == []
    assert len(ruled_out) == len(Call)  # so no call would pass everywhere


def said(sentence, points):
    """The calls in "With 7 points, play on or call STOP; with 8 or more points, call STOP"."""
    steps = re.findall(r"ith (\d+)[^,]*points, ([^;.]*)", sentence)
    words = [deed for least, deed in steps if int(least) <= points][-1]
    calls = {"play on": "continue", "STOP": "stop", "LAST CHANCE": "last-chance"}
    return {call for deed, call in calls.items() if deed in words} or set(calls.values())


@pytest.mark.parametrize(
    ("start", "players", "expansions"),
    [
        (r"- (?:As a rule, w|W)ith \d+[^,]*points,", 2, []),
        (r"\*\*Three players", 3, []),
        (r"\*\*Four players", 4, []),
        (r"\*\*Extra Salt", 2, ["salt"]),
        (r"\*\*Extra Pepper", 2, ["pepper"]),
    ],
)
def test_the_findings_never_name_a_call_that_clearly_trails(start, players, expansions):
    sentence = re.search(f"(?m)^{start}.*", FINDINGS.read_text(encoding="utf-8"))[0]
    for points in (7, 9):
        behind = trailing(players=players, points=points, rules=Rules(expansions))
        assert said(sentence, points) - behind
    assert behind


def test_review_finds_no_blunder_in_the_stops_of_the_sheets_grids():
    verdicts = []
    for game in range(1, 30):
        record = seasim.regenerate(["cheat-sheet", "expert"], seed=1, game=game)
        seat = record["strategies"].index("cheat-sheet")
        for number, played in enumerate(record["rounds"][:3], 1):
            if played["moves"][-1] == f"{seat} stop":
                review = seasim.review(record, round=number, seat=seat, samples=64, seed=1)
                verdicts.append(review.to_dict()["decisions"][-1]["verdict"])
    assert len(verdicts) >= 3 and "blunder" not in verdicts
