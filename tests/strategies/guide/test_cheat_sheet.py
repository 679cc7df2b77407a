"""A reader who has only the printed sheet must make the same moves as the strategy."""

import json
import random
import re
from collections import Counter
from types import SimpleNamespace

import pytest

import seasim
from reports.guide import sheet_calls, sheet_cards
from reports.tables import Table
from seasim.reading.inputs import conditions
from seasim.running.jobs import set_table
from simulator.kinds import Kind
from simulator.moves import Call, Phase, Place, Play
from simulator.play import apply, decide, view_of
from simulator.rounds import start_match
from simulator.rules import Rules
from simulator.view import View, colour_of, kind_of, knowledge_of
from strategies.catalog import resolve
from strategies.guide.cheat_sheet import SHIPPED
from strategies.guide.form import ALWAYS, FINISH_ROWS, GRID_COLUMNS, MOST_BONUS, NEVER, ROWS

PLAYS = {
    "fish": Play.FISH,
    "crabs": Play.CRABS,
    "swimmer and shark": Play.SWIMMER_SHARK,
    "boats": Play.BOATS,
    "jellyfish": Play.SWIMMER_JELLYFISH,
    "lobster": Play.CRAB_LOBSTER,
    "two swimmers": Play.SWIMMERS,
    "two sharks": Play.SHARKS,
}


def printed(sheet, rules, players):
    values = SimpleNamespace(values=sheet.settings)
    return SimpleNamespace(**conditions(rules, players, 0), cheat_sheet=values)


def covers(cell, lead, cards):
    measure = cards if cell.startswith("cards") else lead
    return any(within(band, measure) for band in cell.split(","))


def within(band, lead):
    numbers = [int(number) for number in re.findall(r"[+-]?\d+", band)]
    if not numbers:
        return band == "always"
    return ("less" in band or lead >= numbers[0]) and ("more" in band or lead <= numbers[-1])


def number(text):
    return -float("inf") if text == "any" else float(text or 0)


def under(row, count):
    """The entry under a count, where the first and last headings hold all beyond them."""
    counts = {int(found[0]): key for key in row if (found := re.search(r"\d+", key))}
    return row[counts[min(max(count, min(counts)), max(counts))]]


def matched(view, kind):
    held = view.in_hand
    partners = held(Kind.SHARK) + held(Kind.JELLYFISH)
    if kind in (Kind.CRAB, Kind.LOBSTER):
        return (held(Kind.CRAB) + held(Kind.LOBSTER)) % 2
    if kind in (Kind.SHARK, Kind.JELLYFISH):
        return held(Kind.SWIMMER) > partners
    if kind == Kind.SWIMMER:
        return held(Kind.SWIMMER) < partners
    if kind in (Kind.BOAT, Kind.FISH):
        return held(kind) % 2
    sets = Kind.SHELL, Kind.OCTOPUS, Kind.PENGUIN, Kind.SAILOR, Kind.MERMAID
    return kind in sets and view.count(kind)


class Reader:
    def __init__(self, data):
        self.leads = sheet_calls.lead_table(data).rows
        self.grids = [item for item in sheet_calls.grid_items(data) if isinstance(item, Table)]
        self.bonuses = {row["card"]: row for row in sheet_cards.bonus_table(data).rows}
        point, _, *self.extras = sheet_cards.worth_table(data).rows
        self.per_point = number(point["add"])
        self.piles, self.crabs = sheet_cards.threshold_table(data).rows
        lay = dict(sheet_cards.steps(data))["Lay"]
        self.order = [PLAYS[name] for name in re.split("[:.]", lay)[1].strip().split(", ")]

    def extra(self, words):
        return sum(float(row["add"]) for row in self.extras if words in row["for"])

    def least(self, row, view):
        return number(
            row["Last go"] if view.last_chance else under(row, view.card_count(view.seat))
        )

    def worth(self, view, card):
        kind, gain, colour = (
            Kind(kind_of(card)),
            view.gain(card),
            view.colour_count(colour_of(card)),
        )
        stage = (
            "last" if view.last_chance else "late" if view.card_count(view.seat) > 3 else "early"
        )
        bonus = self.bonuses[kind.label].get(stage + "_matched" * bool(matched(view, kind)), "")
        worth = self.per_point * gain + number(bonus) + colour * self.extra("its colour")
        if not view.last_chance:
            needed = view.points_to_call
            worth += self.extra("points to call") * (view.points < needed <= view.points + gain)
            if view.known_gain(view.next_seat, card) > 0:
                thief = kind in (Kind.SWIMMER, Kind.SHARK, Kind.JELLYFISH)
                worth += self.extra("a swimmer" if thief else "otherwise")
        return worth, colour

    def lays_crabs(self, view):
        worths = [self.worth(view, card)[0] for pile in (0, 1) for card in view.pile(pile)]
        return max(worths, default=-float("inf")) >= self.least(self.crabs, view)

    def call(self, view):
        mine, target = view.total(view.seat) + view.points, view.target
        theirs = max(view.total(seat) + view.card_count(seat) for seat in view.opponents)
        cards = max(map(view.card_count, view.opponents))
        best, short = max(map(view.total, view.opponents)), target - mine - view.colour_bonus
        said = [[*map(int, re.findall(r"\d+", row["situation"]))] for row in self.leads]
        ahead = view.total(view.seat) - best
        fits = [mine >= target and -ahead <= said[0][1], mine >= target, short <= 0]
        just_short = ahead <= 0 and short <= said[4][0] and view.deck_size > said[4][1]
        fits += [best >= said[3][0], just_short]
        row = [*fits, theirs >= target, view.deck_size <= said[6][0], True].index(True)
        if row < len(self.leads):
            lead = mine - theirs if "*" in self.leads[row]["situation"] else view.points - cards
            (call,) = [call for call in Call if covers(self.leads[row][call.label], lead, cards)]
        else:
            level = int(re.search(r"Within (\d+)", self.grids[1].title)[1])
            grid = self.grids[0 if ahead < -level else 2 if ahead > level else 1]
            word = under(under({row["points"]: row for row in grid.rows}, view.points), cards)
            call = {"play on": Call.CONTINUE, "STOP": Call.STOP, "LAST": Call.LAST_CHANCE}[word]
        return call if view.can(call) else Call.LAST_CHANCE

    def rating(self, view, option):
        """The sheet allows any option with the highest rating."""
        phase = knowledge_of(view).phase
        if phase == Phase.CALL:
            return option == self.call(view)
        if phase == Phase.TAKE and option == Place.DECK:
            return self.least(self.piles, view), -1
        if phase in (Phase.TAKE, Phase.ANGELFISH):
            return self.worth(view, view.top(option))
        if phase in (Phase.KEEP, Phase.SEARCH, Phase.PEEK):
            return self.worth(view, option)
        if phase == Phase.PILE:
            return max(self.worth(view, card) for card in view.pile(option))
        if phase == Phase.DISCARD and view.height(option):
            top = view.top(option)
            early = self.bonuses[Kind(kind_of(top)).label]["early"]
            return number(early) + self.per_point * view.known_gain(view.next_seat, top)
        if phase == Phase.LAY:
            duo = option % Play.TRIO
            if duo in self.order and (option != Play.CRABS or self.lays_crabs(view)):
                return option > Play.TRIO, -self.order.index(duo)
            return -1, option == Play.NOTHING
        return view.hand_size(option) if phase == Phase.VICTIM else 0


def any_sheet(chance):
    def value(name):
        if name in ROWS + FINISH_ROWS:
            return "".join(chance.choices("ppsl", k=GRID_COLUMNS))
        if name.endswith(("_stop", "_bet")):
            return chance.choice([ALWAYS, NEVER, -2, -1, 0, 1, 2, 3])
        if name.startswith("crab_worth"):
            return chance.choice([-MOST_BONUS, 4, 8])
        return chance.randrange(28 if "worth" in name else 14) / 4

    sheet = resolve("cheat-sheet")
    return sheet.with_values({name: value(name) for name in sheet.parameters})


@pytest.mark.parametrize(
    ("players", "rules"),
    [(2, Rules()), (3, Rules(["salt"], call_points=5)), (4, Rules(["salt", "pepper"]))],
)
def test_the_strategy_plays_what_the_sheet_says(players, rules):
    chance, asked = random.Random(players), Counter()
    for key in range(5):
        sheet = any_sheet(chance)
        reader = Reader(printed(sheet, rules, players))
        game, lineup = set_table([sheet] * players, rules)
        start_match(game, key, key)
        while game.match.phase != Phase.MATCH_OVER and game.match.round < 6:
            view, answer = view_of(game, View()), decide(game, lineup)
            if game.match.legal.bit_count() > 1:
                ratings = {option: reader.rating(view, option) for option in view.options}
                assert ratings[answer] == max(ratings.values()), Phase(game.match.phase)
                asked[game.match.phase] += 1
            assert apply(game, lineup, answer)
    assert all(asked[phase] > 5 for phase in range(Phase.VICTIM))


def saved(players):
    return json.loads((SHIPPED / f"{players}.json").read_text())


@pytest.mark.parametrize(
    ("name", "key", "players", "at_least"),
    [
        ("rules-of-thumb", "rules_of_thumb", 2, 0.25),
        ("cheat-sheet", "cheat_sheet", 2, 0.37),
        ("cheat-sheet-3", "cheat_sheet", 3, 0.2),
        ("cheat-sheet-4", "cheat_sheet", 4, 0.15),
    ],
)
def test_a_shipped_sheet_wins_as_often_as_it_says(name, key, players, at_least):
    stated, lineup = saved(players)[key]["win_rate"], [name, *["expert"] * (players - 1)]
    rate = seasim.run(lineup, 4800, seed=77, declarations=False).strategies.win_rate.iloc[0]
    assert rate == pytest.approx(stated, abs=0.025) and stated >= at_least


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_shipped_sheet_is_smooth_and_gives_nothing_away(players):
    values = saved(players)["cheat_sheet"]["parameters"]
    assert [name for name in ROWS if not re.fullmatch("p*l*p*s*", values[name])] == []
    assert values["deny_swimmer"] >= values["deny"] >= 0


def test_the_shipped_rules_are_the_strategys_and_each_gains():
    rules = saved(2)["rules_of_thumb"]["rules"]
    meanings = {name: p.meaning for name, p in resolve("rules-of-thumb").parameters.items()}
    assert {rule["name"]: rule["rule"] for rule in rules} == meanings and len(rules) == 10
    gains = [rule["gain"] for rule in rules]
    assert gains == sorted(gains, reverse=True) and gains[-1] > 0
