"""The words that players use for cards, colours, counts and events, in English and French.

All are in lower case, without accents. Regular plurals need not be listed.
"""

from simulator.events import Event
from simulator.kinds import Colour, Kind

KIND_WORDS = {
    Kind.CRAB: "crab, crabe",
    Kind.BOAT: "boat, ship, bateau, bateaux",
    Kind.FISH: "fish, fishes, poisson",
    Kind.SWIMMER: "swimmer, nageur, baigneur",
    Kind.SHARK: "shark, requin",
    Kind.SHELL: "shell, seashell, coquillage",
    Kind.OCTOPUS: "octopus, octopi, octopuses, octopodes, poulpe, pieuvre",
    Kind.PENGUIN: "penguin, manchot, pingouin",
    Kind.SAILOR: "sailor, moussaillon, marin",
    Kind.LIGHTHOUSE: "lighthouse, light house, phare",
    Kind.SHOAL: "shoal, shoal of fish, school of fish, banc, banc de poisson",
    Kind.COLONY: "colony, colonies, penguin colony, colony of penguin, colonie, "
    "colonie de manchot, colonie de pingouin",
    Kind.CAPTAIN: "captain, capitaine",
    Kind.JELLYFISH: "jellyfish, jellyfishes, jelly fish, meduse",
    Kind.LOBSTER: "lobster, homard",
    Kind.BASKET: "basket, basket of crab, cast of crab, panier, panier de crabe",
    Kind.STARFISH: "starfish, starfishes, star fish, etoile, etoile de mer",
    Kind.SEAHORSE: "seahorse, sea horse, hippocampe",
    Kind.MERMAID: "mermaid, siren, sirene",
}

COLOUR_WORDS = {
    (Colour.DARK_BLUE,): "dark blue, darkblue, navy, navy blue, bleu fonce, bleue foncee",
    (Colour.LIGHT_BLUE,): "light blue, lightblue, turquoise, teal, bleu clair, bleue claire",
    (Colour.DARK_BLUE, Colour.LIGHT_BLUE): "blue, bleu, bleue",
    (Colour.BLACK,): "black, noir, noire",
    (Colour.YELLOW,): "yellow, jaune",
    (Colour.GREEN,): "green, vert, verte",
    (Colour.PURPLE,): "purple, violet, violette",
    (Colour.GREY,): "grey, gray, light grey, light gray, gris, grise",
    (Colour.LIGHT_ORANGE,): "light orange, lightorange, peach, orange clair, orange claire",
    (Colour.PINK,): "pink, rose",
    (Colour.ORANGE,): "orange",
    (Colour.WHITE,): "white, blanc, blanche",
}
"""By the colours that a word can mean."""

COUNT_WORDS = {
    1: "a, an, one, un, une",
    2: "two, deux, pair of, a pair of, paire de, une paire de",
    3: "three, trois",
    4: "four, quatre",
    5: "five, cinq",
    6: "six",
    7: "seven, sept",
    8: "eight, huit",
    9: "nine, neuf",
}

EVENT_WORDS = {
    Event.KRAKEN: "kraken",
    Event.TORNADO: "tornado, tornade",
    Event.TREASURE_CHEST: "treasure chest, treasure, chest, coffre au tresor",
    Event.DIODON: "diodon, pufferfish",
    Event.HERMIT_CRAB: "hermit crab, hermit, bernard l hermite, bernard l ermite",
    Event.SUNFISH: "sunfish, poisson lune",
    Event.WATER_RODEO: "water rodeo, rodeo, rodeo aquatique",
    Event.SHELL_DANCE: "shell dance, dance of the shell, danse des coquillages",
    Event.MERMAID_DANCE: "mermaid dance, dance of the mermaid, danse des sirenes",
    Event.ANGELFISH: "angelfish, poisson ange",
    Event.DOLPHINS: "dolphin, delphin, dauphin",
    Event.CORAL_REEF: "coral reef, reef, barriere de corail, recif de corail",
}

_PLURALS = {
    Kind.FISH: "fish",
    Kind.OCTOPUS: "octopuses",
    Kind.COLONY: "colonies",
    Kind.JELLYFISH: "jellyfish",
    Kind.STARFISH: "starfish",
}


def kind_name(kind: int, number: int = 1) -> str:
    """`octopus`, or for any other number than one `octopuses`."""
    label = Kind(kind).label
    return label if number == 1 else _PLURALS.get(Kind(kind), f"{label}s")
