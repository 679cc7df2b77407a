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
    "shell": [0, 2, 4, 6, 8, 10],
    "octopus": [0, 3, 6, 9, 12],
    "penguin": [1, 3, 5],
    "sailor": [0, 5],
}
MULTIPLIERS = {
    "lighthouse": "boat",
    "shoal": "fish",
    "basket": "crab",
    "colony": "penguin",
    "captain": "sailor",
}
POINTS = SETS | {"crab": 1, "boat": 1, "fish": 1, "swimmer": 1, "starfish": 2}
POINTS |= {"lighthouse": 1, "shoal": 1, "basket": 1, "colony": 2, "captain": 3}


class Deck:
    """The cards and points of a game. `variant` is like its file, with lists of cards."""

    def __init__(self, salt=True, variant=None):
        changes, figures = (variant or {}).get("cards", {}), (variant or {}).get("points", {})
        kinds = BASE | SALT if salt else BASE
        self.cards = [f"{k}:{colour}" for k, colours in kinds.items() for colour in colours.split()]
        for card in changes.get("remove", ()):
            self.cards.remove(card)
        self.cards += changes.get("add", ())
        self.figures, self.copies = POINTS | figures, Counter(map(kind, self.cards))
        self._points = cache(self._points)

    def set_points(self, counts, events):
        total = 0
        for name in SETS:
            if (name, "kraken" in events) == ("octopus", True):
                total += counts[name]
            elif (name, "shell-dance" in events) == ("shell", True):
                total += 2 * counts[name]
            elif counts[name]:
                total += self.figures[name][: counts[name]][-1]
        return total

    def duo_points(self, duo):
        """A duo is named for its crab, boat or fish. All others score as a swimmer's."""
        named = [name for name in ("crab", "boat", "fish") if name in duo]
        return self.figures[named[0] if named else "swimmer"]

    def points(self, hand, laid=(), events=(), white=True):
        """`laid` is a list of duos and trios."""
        return self._points(tuple(hand), tuple(map(tuple, laid)), tuple(events), white)

    def _points(self, hand, laid, events, white):
        cards = [*hand, *(card for meld in laid for card in meld)]
        counts, held = Counter(map(kind, cards)), sorted(map(kind, hand))
        duos = most_duos(tuple(held))
        total = sum(self.duo_points(duo) for duo in [*duos, *([*map(kind, m)] for m in laid)])
        trios = min(len(duos), held.count("starfish")) + sum(len(meld) == 3 for meld in laid)
        total += trios * self.figures["starfish"]
        choices = [counts]
        if counts["seahorse"]:
            choices += [counts + Counter([n]) for n in SETS if 0 < counts[n] < self.copies[n]]
        total += max(self.set_points(choice, events) for choice in choices)
        total += sum(counts[n] * counts[of] * self.figures[n] for n, of in MULTIPLIERS.items())
        if "tornado" not in events:
            total += sum(colour_groups(cards, white)[: counts["mermaid"]])
        return total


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
        return ()
    first, *rest = kinds
    best = most_duos(tuple(rest))
    for at, other in enumerate(rest):
        if (first, other) in DUOS.values() or (other, first) in DUOS.values():
            best = max(best, ((first, other), *most_duos((*rest[:at], *rest[at + 1 :]))), key=len)
    return best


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
