"""What each card and event does, in words for someone who has never played."""

from simulator.cards import KIND_COPIES, Kind
from simulator.errors import listed
from simulator.events import Event
from simulator.scoring import set_points


def _collected(kind: Kind) -> str:
    sizes = range(1, KIND_COPIES[kind] + 1)
    points = listed((str(set_points(kind, size, 0)) for size in sizes), "or")
    if len(sizes) == 2 and not set_points(kind, 1, 0):
        return f"Two score {set_points(kind, 2, 0)} points, and one alone scores nothing."
    return f"A set of 1 to {sizes[-1]} scores {points} points."


CARD_LESSONS = {
    Kind.CRAB: "Two score 1 point. Lay them to take any card from one discard pile.",
    Kind.BOAT: "Two score 1 point. Lay them to take another card at once.",
    Kind.FISH: "Two score 1 point. Lay them to take the top card of the deck.",
    Kind.SWIMMER: "With a shark, 1 point. Lay both to steal a random card from a hand.",
    Kind.SHARK: "With a swimmer, 1 point. Lay both to steal a random card from a hand.",
    **{kind: _collected(kind) for kind in (Kind.SHELL, Kind.OCTOPUS, Kind.PENGUIN, Kind.SAILOR)},
    Kind.LIGHTHOUSE: "1 point for each of your boats.",
    Kind.SHOAL: "1 point for each of your fish.",
    Kind.COLONY: "2 points for each of your penguins.",
    Kind.CAPTAIN: "3 points for each of your sailors.",
    Kind.MERMAID: "1 point for each card of your commonest colour; a second mermaid counts your "
    "next colour. Four win the match at once.",
    Kind.JELLYFISH: "With a swimmer, 1 point. Lay both, and on their next go the others only take "
    "the top card of the deck.",
    Kind.LOBSTER: "With a crab, 1 point. Lay both to keep one of the deck's top five cards.",
    Kind.BASKET: "1 point for each of your crabs.",
    Kind.STARFISH: "Adds 2 points to a duo in your hand. Laid with it, the duo has no effect.",
    Kind.SEAHORSE: "Counts as one more shell, octopus, penguin or sailor, if you have one.",
}
EVENT_LESSONS = {
    Event.KRAKEN: "Octopuses score 1 each.",
    Event.TORNADO: "Mermaids score nothing, though four still win.",
    Event.TREASURE_CHEST: "A call needs 10 points.",
    Event.DIODON: "STOP is not allowed.",
    Event.HERMIT_CRAB: "Crabs search both piles.",
    Event.SUNFISH: "Fish take two cards from the deck.",
    Event.WATER_RODEO: "Two swimmers swap a card, and two sharks take a laid duo.",
    Event.SHELL_DANCE: "Shells score 2 each.",
    Event.MERMAID_DANCE: "Three mermaids win.",
    Event.ANGELFISH: "If the pile tops share a colour after you take, you get one of them.",
    Event.DOLPHINS: "Discarding a collector card earns the top card of the deck.",
    Event.CORAL_REEF: "A shell laid face down shields you for the round.",
}
