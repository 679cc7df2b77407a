"""The rules, in words for someone who has never played. Every figure comes from the engine."""

from typing import Any

from reports.wording import counted
from seasim.lookups.scoring import score
from simulator.cards import KIND_COPIES
from simulator.errors import listed
from simulator.events import Event
from simulator.kinds import Kind
from simulator.rules import Rules
from simulator.state import PEEK_SIZE


def _points(hand: str, *events: Event) -> int:
    return score(hand, events=[event.label for event in events]).points


def _gain(card: str, hand: str) -> str:
    return counted(_points(f"{card}, {hand}") - _points(hand), "point")


def _duo(hand: str) -> str:
    return counted(_points(hand), "point")


def _collected(kind: Kind) -> str:
    points = [_points(f"{size} {kind.label}") for size in range(1, KIND_COPIES[kind] + 1)]
    if len(points) == 2 and not points[0]:
        return f"Two score {points[1]} points, and one alone scores nothing."
    return f"A set of 1 to {len(points)} scores {listed(map(str, points), 'or')} points."


def _mermaids_to_win(*events: Event) -> int:
    labels, counts = [event.label for event in events], range(1, KIND_COPIES[Kind.MERMAID] + 1)
    return next(n for n in counts if score(f"{n} mermaid", events=labels).wins_by_mermaids)


def _to_call(*events: Event) -> int:
    return score((), events=[event.label for event in events]).points_to_call


_STEALS = "Lay both to steal a random card from an opponent's hand."
CARD_LESSONS = {
    Kind.CRAB: f"Two score {_duo('2 crab')}. Lay them to choose a discard pile, look through it "
    "and take any card in secret.",
    Kind.BOAT: f"Two score {_duo('2 boat')}. Lay them to take a card again, as at the start of "
    "your go.",
    Kind.FISH: f"Two score {_duo('2 fish')}. Lay them to take the top card of the deck.",
    Kind.SWIMMER: f"With a shark, {_duo('swimmer, shark')}. {_STEALS}",
    Kind.SHARK: f"With a swimmer, {_duo('swimmer, shark')}. {_STEALS}",
    **{kind: _collected(kind) for kind in (Kind.SHELL, Kind.OCTOPUS, Kind.PENGUIN, Kind.SAILOR)},
    Kind.LIGHTHOUSE: f"{_gain('lighthouse', 'boat')} for each of your boats.",
    Kind.SHOAL: f"{_gain('shoal', 'fish')} for each of your fish.",
    Kind.COLONY: f"{_gain('colony', 'penguin')} for each of your penguins.",
    Kind.CAPTAIN: f"{_gain('captain', 'sailor')} for each of your sailors.",
    Kind.MERMAID: f"{_duo('mermaid')} for each card of your commonest colour, which may be white. "
    f"Each further mermaid counts your next colour. With {_mermaids_to_win()} you win the match "
    "at once.",
    Kind.JELLYFISH: f"With a swimmer, {_duo('swimmer, jellyfish')}. Lay both, and until your next "
    "go the others only take the top card of the deck: they neither lay nor call.",
    Kind.LOBSTER: f"With a crab, {_duo('crab, lobster')}. Lay both to keep one of the deck's top "
    f"{PEEK_SIZE} cards, and shuffle the rest back.",
    Kind.BASKET: f"{_gain('basket', 'crab')} for each of your crabs. The lobster is not a crab.",
    Kind.STARFISH: f"Adds {_gain('starfish', '2 crab')} to a duo that you have not laid yet; each "
    "starfish needs its own. Laid together they are a trio, which has no effect.",
    Kind.SEAHORSE: "Counts as one more shell, octopus, penguin or sailor, whichever scores best. "
    "You need a real one, a full set cannot grow, and the colony and the captain do not count it.",
}
EVENT_LESSONS = {
    Event.KRAKEN: f"Octopuses score {_points('octopus', Event.KRAKEN)} each, not as a set.",
    Event.TORNADO: f"Mermaids score nothing, though {_mermaids_to_win(Event.TORNADO)} still win.",
    Event.TREASURE_CHEST: f"A call needs {_to_call(Event.TREASURE_CHEST)} points.",
    Event.DIODON: "STOP is not allowed.",
    Event.HERMIT_CRAB: "Crabs take a card from each pile.",
    Event.SUNFISH: "Fish take two cards from the deck.",
    Event.WATER_RODEO: "Two swimmers see a hand and may swap a card. Two sharks take a laid duo, "
    f"but no trio. Each pair scores {score((), '2 shark', 'water-rodeo').points} once it is laid.",
    Event.SHELL_DANCE: f"Shells score {_points('shell', Event.SHELL_DANCE)} each, not as a set.",
    Event.MERMAID_DANCE: f"With {_mermaids_to_win(Event.MERMAID_DANCE)} mermaids you win.",
    Event.ANGELFISH: "If the pile tops share a colour after you take, you must take one of them.",
    Event.DOLPHINS: "Discard a shell, octopus, penguin, sailor or seahorse, and take the top card "
    "of the deck.",
    Event.CORAL_REEF: "Once a round, lay a shell face down. It counts for nothing, but nobody can "
    "take your cards or sting you.",
}
_EXAMPLE = {
    "Two crabs: a duo": ["crab:yellow", "crab:black"],
    "Three shells: a set": ["shell:yellow", "shell:green", "shell:grey"],
    "A boat, and the lighthouse for it": ["boat:yellow", "lighthouse:purple"],
    "A mermaid, for the three yellow cards": ["mermaid:white"],
}


def lessons() -> dict[str, Any]:
    two, three, four = (Rules().target_for(players) for players in (2, 3, 4))
    hindering = [f"the {event.words}" for event in Event if event.hinders]
    return {
        "aim": "Collect cards that score together, and end the round while you are ahead. Rounds "
        f"add up, and the match ends when someone has {two} points, or {three} with three players "
        f"and {four} with four. The highest total wins; on a tie, the better last round.",
        "go": {
            "1. Take a card": "Take the top card of a pile. Or draw two from the deck, keep one, "
            "and discard the other on either pile. If a pile is empty, the discard must go there.",
            "2. Lay duos, if you like": "A duo is a pair that scores the same laid or not. Laying "
            "it gives its effect at once, and keeps it safe from thieves.",
            "3. Call, or play on": f"With {_to_call()} card points or more you may end the round.",
        },
        "scoring": {
            "Card points": "All that your cards score, those in your hand and those laid alike: "
            "duos, sets, cards that reward another kind, and mermaids.",
            "Colour bonus": "1 point for each card of your commonest colour, held or laid. White, "
            "the mermaids' colour, counts like any other. It is scored only after LAST CHANCE.",
        },
        "calls": {
            "STOP": "The round ends now, and everyone scores their card points.",
            "LAST CHANCE": "Bet that after one more go each, nobody has more card points than you. "
            "You show your hand, as do the others after their go. Shown cards cannot be stolen.",
            "If the bet holds": "You score your card points and your colour bonus. The others "
            "score only their colour bonus.",
            "If the bet fails": "You score only your colour bonus. The others score their card "
            "points.",
            "If the deck runs out": "At the end of that go the round is over and nobody scores, "
            "even during a bet. Only STOP in the same go still counts.",
            "The next round": "Shuffle everything. The player after the one who ended the round "
            "starts.",
        },
        "events": "Each round has an event that applies to everyone. Afterwards the leader keeps "
        f"{listed(hindering, 'or')}, and whoever is last keeps any other; on a tie nobody does. It "
        "applies to them for as long as they stay alone in that place. Of two, they keep one.",
        "example": _example(),
    }


def _example() -> dict[str, Any]:
    hand, parts = list[str](), []
    for words, cards in _EXAMPLE.items():
        parts.append((words, score([*hand, *cards]).points - score(hand).points))
        hand += cards
    points, bonus = score(hand).points, score(hand).colour_bonus
    return {
        "hand": hand,
        "parts": [*parts, ("Card points", points)],
        "conclusion": f"The colour bonus is {bonus}, for yellow. So STOP scores {points}. LAST "
        f"CHANCE scores {points + bonus} if the bet holds, and {bonus} if it fails.",
    }
