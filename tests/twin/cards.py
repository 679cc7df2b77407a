"""The cards and their points, slowly and obviously. Nothing here comes from the engine."""

from collections import Counter
from functools import cache
from itertools import combinations

BASE = {
    "crab": "dark-blue dark-blue light-blue light-blue black yellow yellow green grey",
    "boat": "dark-blue dark-blue light-blue light-blue black black yellow yellow",
    "fish": "dark-blue dark-blue light-blue black black yellow green",
    "swimmer": "dark-blue light-blue black yellow light-orange",
    "shark": "dark-blue light-blue black green purple",
    "shell": "dark-blue light-blue black yellow green grey",
    "octopus": "light-blue yellow green purple grey",
    "penguin": "purple light-orange pink",
    "sailor": "pink orange",
    "lighthouse": "purple",
    "shoal": "grey",
    "colony": "green",
    "captain": "light-orange",
    "mermaid": "white white white white",
}
SALT = {
    "jellyfish": "purple pink",
    "lobster": "black",
    "basket": "green",
    "starfish": "dark-blue light-blue yellow",
    "seahorse": "white",
}
HANDICAPS = ["kraken", "tornado", "treasure-chest", "diodon"]
EVENTS = [
    *HANDICAPS,
    *["hermit-crab", "sunfish", "water-rodeo", "shell-dance", "mermaid-dance"],
    *["angelfish", "dolphins", "coral-reef"],
]
DUOS = {
    "crabs": ("crab", "crab"),
    "boats": ("boat", "boat"),
    "fish": ("fish", "fish"),
    "swimmer-shark": ("swimmer", "shark"),
    "swimmer-jellyfish": ("swimmer", "jellyfish"),
    "crab-lobster": ("crab", "lobster"),
}
RODEO_DUOS = {"swimmers": ("swimmer", "swimmer"), "sharks": ("shark", "shark")}
SETS = {
    "shell": [0, 0, 2, 4, 6, 8, 10],
    "octopus": [0, 0, 3, 6, 9, 12],
    "penguin": [0, 1, 3, 5],
    "sailor": [0, 0, 5],
}
MULTIPLIERS = {
    "lighthouse": ("boat", 1),
    "shoal": ("fish", 1),
    "basket": ("crab", 1),
    "colony": ("penguin", 2),
    "captain": ("sailor", 3),
}


def deck(salt):
    kinds = BASE | SALT if salt else BASE
    return [f"{kind}:{colour}" for kind, colours in kinds.items() for colour in colours.split()]


def kind(card):
    return card.split(":")[0]


def colour(card):
    return card.split(":")[1]


def colour_groups(cards, white=True):
    """The sizes of the colour groups, largest first."""
    sizes = Counter(colour(card) for card in cards if white or colour(card) != "white")
    return sorted(sizes.values(), reverse=True)


def colour_bonus(cards, white=True):
    return max(colour_groups(cards, white), default=0)


@cache
def most_duos(kinds):
    """Try every way of pairing the first card, and leaving it alone."""
    if not kinds:
        return 0
    first, *rest = kinds
    best = most_duos(tuple(rest))
    for at, other in enumerate(rest):
        if (first, other) in DUOS.values() or (other, first) in DUOS.values():
            best = max(best, 1 + most_duos((*rest[:at], *rest[at + 1 :])))
    return best


def set_points(counts, events):
    tables = dict(SETS)
    if "kraken" in events:
        tables["octopus"] = [0, 1, 2, 3, 4, 5]
    if "shell-dance" in events:
        tables["shell"] = [0, 2, 4, 6, 8, 10, 12]
    return sum(table[counts[name]] for name, table in tables.items())


def points(hand, laid=(), events=(), white=True):
    """`laid` is a list of duos and trios."""
    return _points(tuple(hand), tuple(map(tuple, laid)), tuple(events), white)


@cache
def _points(hand, laid, events, white):
    cards = [*hand, *(card for meld in laid for card in meld)]
    counts, held = Counter(map(kind, cards)), sorted(map(kind, hand))
    duos = most_duos(tuple(held))
    total = duos + 2 * min(duos, held.count("starfish"))
    total += sum(3 if len(meld) == 3 else 1 for meld in laid)
    choices = [counts]
    if counts["seahorse"]:
        choices += [counts + Counter([n]) for n in SETS if 0 < counts[n] < len(SETS[n]) - 1]
    total += max(set_points(choice, events) for choice in choices)
    total += sum(counts[name] * counts[of] * each for name, (of, each) in MULTIPLIERS.items())
    if "tornado" not in events:
        total += sum(colour_groups(cards, white)[: counts["mermaid"]])
    return total


def ways_to_lay(hand, events):
    """For the name of each play that a hand allows, the lists of cards that make it."""
    duos = DUOS | RODEO_DUOS if "water-rodeo" in events else DUOS
    starfish = [card for card in hand if kind(card) == "starfish"]
    ways = {}
    for pair in combinations(hand, 2):
        for name, kinds in duos.items():
            if sorted(map(kind, pair)) == sorted(kinds):
                ways.setdefault(name, []).append(list(pair))
                for third in starfish:
                    ways.setdefault(f"{name}-trio", []).append([*pair, third])
    return ways
