"""Changing cards that a seat has not seen changes nothing that it is given.

What it has seen is worked out here from a record's text, apart from the engine.
"""

import contextlib
import inspect
import itertools
import random

import pytest

import seasim
from seasim import Game, Rules
from simulator.cards import BASE_DECK, CARDS, COPIES, FULL_DECK, NAMES
from simulator.view import View

pytest.importorskip("pettingzoo")

SPICY = Rules(["salt", "pepper"])
MEMBERS = [name for name in vars(View) if name[0] != "_" and name not in ("inherited", "random")]


def whole_view(view):
    found = {}
    for name in MEMBERS:
        member = getattr(view, name)
        if not callable(member):
            found[name] = member
            continue
        ranges = [[], [CARDS if name == "loss" else range(64)], [range(4), range(20)]]
        for arguments in itertools.product(*ranges[len(inspect.signature(member).parameters)]):
            with contextlib.suppress(IndexError):
                found[name, arguments] = member(*arguments)
    return found


def given_to(seat, game):
    view = game.view(seat)
    encoded = seasim.env(game.players, game.rules).encode(view)
    arrays = {name: array.tolist() for name, array in encoded.items()}
    return game.observations(seat), whole_view(view), arrays


def cut(record, round_, moves):
    """The game after just these moves of a round; None if they are illegal, or it goes further."""
    *earlier, entry = record["rounds"][:round_]
    start = {key: entry[key] for key in ("event", "held", "piles") if key in entry}
    part = {key: record[key] for key in record.keys() - {"winners"}}
    part["rounds"] = [*earlier, start | {"moves": moves}]
    with contextlib.suppress(seasim.RecordError):
        game = Game.from_record(part, seed=len(" ".join(moves)))
        if game.record()["rounds"] == part["rounds"]:
            return game
    return None


def cards_seen(seat, piles, moves):
    """Errs towards seen: a hand that was shown counts with all that ever passed through it."""
    split = [move.split() for move in moves]
    open_seats = {str(seat)} | {move[2] for move in split if move[:2] == [str(seat), "swap"]}
    calls = [at for at, move in enumerate(split) if move[1] == "last-chance"]
    open_seats |= {move[0] for move in split[calls[0] :]} if calls else set()
    seen = set(piles)
    for mover, verb, *words in split:
        involved = {mover, *words[:1]} & open_seats
        if involved or verb in ("take", "duo", "trio", "rob"):
            seen.update(words)
        elif verb == "draw":
            seen.update(words[1:])
    return seen


def shuffled(cards, chance):
    """A new name for each card, from those with as many copies."""
    names = {}
    for copies in (1, 2):
        alike = [NAMES[card] for card in cards if COPIES[card] == copies]
        names |= zip(alike, chance.sample(alike, len(alike)), strict=True)
    return names


@pytest.mark.parametrize(("players", "rules"), [(2, Rules()), (3, SPICY), (4, SPICY)])
def test_shuffling_all_unseen_cards_changes_nothing(players, rules):
    chance, differed = random.Random(players), 0
    for number in range(1, 61):
        record = seasim.regenerate(["duos"] * players, seed=1, game=number, rules=rules)
        round_ = chance.randrange(len(record["rounds"])) + 1
        entry, seat = record["rounds"][round_ - 1], chance.randrange(players)
        moves = entry["moves"][: chance.randrange(len(entry["moves"]))]
        seen = cards_seen(seat, entry["piles"], moves)
        deck = sorted(set(FULL_DECK if rules.salt else BASE_DECK))
        names = shuffled([card for card in deck if NAMES[card] not in seen], chance)
        others = [" ".join(names.get(word, word) for word in move.split()) for move in moves]
        one, other = cut(record, round_, moves), cut(record, round_, others)
        if one and other and moves != others:
            if one.seat != seat and "deck" in one.option_names and one.view().deck_size > 1:
                one.play("deck"), other.play("deck")  # so they also see different cards
            if one.decision != other.decision:  # two identical cards leave nothing to choose
                continue
            assert given_to(seat, one) == given_to(seat, other)
            if differed < 15:  # enough to show that the shuffles reach the others' cards
                rivals = set(range(players)) - {seat}
                differed += any(given_to(s, one) != given_to(s, other) for s in rivals)
    assert differed == 15


@pytest.mark.parametrize(
    ("duo", "effect", "cards"),
    [
        ("crab:grey crab:green", "search left {}", ["shell:black", "octopus:grey"]),
        ("swimmer:black shark:green", "steal 2 {}", ["penguin:pink", "mermaid:white"]),
        ("swimmer:black swimmer:yellow", "swap 2 shoal:grey {}", ["penguin:pink", "mermaid:white"]),
    ],
)
def test_another_secret_pick_theft_or_swap_changes_nothing(duo, effect, cards):
    kept = ["captain:light-orange", "shoal:grey", "penguin:pink"]
    kept += ["colony:green", duo.split()[0], "mermaid:white", "lighthouse:purple", duo.split()[1]]
    thrown = "shell:black octopus:grey boat:black boat:yellow fish:green fish:yellow"
    thrown += " shell:green shell:grey"
    moves = []
    for go, (card, other) in enumerate(zip(kept, thrown.split(), strict=True)):
        moves += [f"{go % 3} draw {card} {other} left", f"{go % 3} end"]
    entry = {"event": "water-rodeo", "held": [None] * 3, "piles": ["sailor:pink", "sailor:orange"]}
    record = Game(3, SPICY).record() | {"rounds": [entry]}
    one, other = (
        cut(record, 1, [*moves[:-1], f"1 duo {duo}", f"1 {effect.format(card)}", "1 end"])
        for card in cards
    )
    assert given_to(0, one) == given_to(0, other)
    assert given_to(1, one) != given_to(1, other)
