"""A reader who has only the printed sheet must make the same moves as the strategy."""

import random
import re
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

from reports.guide import rules_of_thumb
from seasim.inputs import conditions
from seasim.running.jobs import set_table
from simulator.cards import Kind
from simulator.measurements.situations import ALWAYS, NEVER
from simulator.moves import Call, Phase, Place, Play
from simulator.play import apply, decide, view_of
from simulator.rounds import start_match
from simulator.rules import Rules
from simulator.view import View, colour_of, kind_of, knowledge_of
from strategies.catalog import resolve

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
    return SimpleNamespace(
        **conditions(rules, players, 0),
        cheat_sheet=SimpleNamespace(parameters=dict(sheet.settings)),
        choices=SimpleNamespace(calls_by_lead=[]),
    )


def covers(band, lead):
    numbers = [int(number) for number in re.findall(r"[+-]?\d+", band)]
    if not numbers:
        return band == "any lead"
    return ("less" in band or lead >= numbers[0]) and ("more" in band or lead <= numbers[-1])


def duo_completed(view, kind):
    held, salt = view.in_hand, knowledge_of(view).match.setup.salt
    crabs = "crab + crab or lobster" if salt else "two crabs"
    swimmer = "swimmer + shark" + " or jellyfish" * salt
    partners = held(Kind.SHARK) + held(Kind.JELLYFISH)
    if kind in (Kind.CRAB, Kind.LOBSTER):
        return crabs * ((held(Kind.CRAB) + held(Kind.LOBSTER)) % 2)
    if kind in (Kind.SHARK, Kind.JELLYFISH):
        return swimmer * (held(Kind.SWIMMER) > partners)
    if kind == Kind.SWIMMER:
        return swimmer * (held(Kind.SWIMMER) < partners)
    return {Kind.BOAT: "two boats", Kind.FISH: "two fish"}.get(kind, "") * (held(kind) % 2)


class Reader:
    def __init__(self, data):
        self.calls = rules_of_thumb.call_table(data).rows
        self.bonus = {
            name: float(row["bonus"])
            for row in rules_of_thumb.bonus_table(data).rows
            for name in f"{row['cards']}, {row['completes']}".split(", ")
        }
        steps = dict(rules_of_thumb.steps(data))
        self.pile_worth = float(re.search(r"worth (\S+) or more", steps["Take"])[1])
        self.order = [PLAYS[name] for name in re.split("[:.]", steps["Lay"])[1].strip().split(", ")]

    def worth(self, view, card):
        kind = Kind(kind_of(card))
        duo = duo_completed(view, kind)
        bonus = self.bonus[duo] if duo else 0 if view.last_chance else self.bonus[kind.label]
        return view.gain(card) + bonus, view.colour_count(colour_of(card))

    def call(self, view):
        mine, target = view.total(view.seat) + view.points, view.target
        theirs = max(view.total(seat) + view.card_count(seat) for seat in view.opponents)
        short = int(re.search(r"\d+", self.calls[2]["situation"])[0])
        row = [mine >= target, theirs >= target, view.deck_size <= short, True].index(True)
        lead = view.points - max(map(view.card_count, view.opponents)) if row else mine - theirs
        (call,) = [call for call in Call if covers(self.calls[row][call.label], lead)]
        return call if view.can(call) else Call.LAST_CHANCE

    def rating(self, view, option):
        """The sheet allows any option with the highest rating."""
        phase = knowledge_of(view).phase
        if phase == Phase.CALL:
            return option == self.call(view)
        if phase == Phase.TAKE and option == Place.DECK:
            return self.pile_worth, -1
        if phase in (Phase.TAKE, Phase.ANGELFISH):
            return self.worth(view, view.top(option))
        if phase in (Phase.KEEP, Phase.SEARCH, Phase.PEEK):
            return self.worth(view, option)
        if phase == Phase.PILE:
            return max(self.worth(view, card) for card in view.pile(option))
        if phase == Phase.DISCARD and view.height(option):
            top = view.top(option)
            return self.bonus[Kind(kind_of(top)).label] + view.known_gain(view.next_seat, top)
        if phase == Phase.LAY:
            duo = option % Play.TRIO
            if duo in self.order:
                return option > Play.TRIO, -self.order.index(duo)
            return -1, option == Play.NOTHING
        return view.hand_size(option) if phase == Phase.VICTIM else 0


@pytest.mark.parametrize(
    ("players", "expansions"), [(2, []), (3, ["salt"]), (4, ["salt", "pepper"])]
)
def test_the_strategy_plays_what_the_sheet_says(players, expansions):
    rules, chance, asked = Rules(expansions), random.Random(players), Counter()
    for key in range(8):
        numbers = {
            name: chance.choice([ALWAYS, NEVER, -2, -1, 0, 1, 2, 3])
            if name.endswith(("_stop", "_bet"))
            else chance.randrange(7) / 2
            for name in resolve("cheat-sheet").parameters
        }
        sheet = resolve("cheat-sheet").with_values(numbers)
        reader = Reader(printed(sheet, rules, players))
        game, lineup = set_table([sheet] * players, rules)
        start_match(game, key, key)
        while game.match.phase != Phase.MATCH_OVER and game.match.round < 4:
            view, answer = view_of(game, View()), decide(game, lineup)
            if game.match.legal.bit_count() > 1:
                ratings = {option: reader.rating(view, option) for option in view.options}
                assert ratings[answer] == max(ratings.values()), Phase(game.match.phase)
                asked[game.match.phase] += 1
            assert apply(game, lineup, answer)
    assert all(asked[phase] > 5 for phase in range(Phase.VICTIM))


def test_the_defaults_are_the_sheet_in_the_findings():
    findings = (Path(__file__).parents[3] / "docs" / "findings.md").read_text(encoding="utf-8")
    sheet = resolve("cheat-sheet")
    data = printed(sheet, Rules(), 2)
    for name in ("jellyfish", "lobster", "basket", "starfish", "seahorse"):
        del data.cheat_sheet.parameters[name]
    tables = rules_of_thumb.call_table(data).cells() + rules_of_thumb.bonus_table(data).cells()
    for cells in [*tables, *rules_of_thumb.steps(data)]:
        assert f"| {' | '.join(cells)} |" in findings
