"""What duos and calls are called."""

from simulator.moves import Play

DUO_WORDS = {
    Play.FISH: "two fish",
    Play.CRABS: "two crabs",
    Play.SWIMMER_SHARK: "swimmer and shark",
    Play.BOATS: "two boats",
    Play.SWIMMER_JELLYFISH: "swimmer and jellyfish",
    Play.CRAB_LOBSTER: "crab and lobster",
    Play.SWIMMERS: "two swimmers",
    Play.SHARKS: "two sharks",
}
CALL_NAMES = {"stop": "STOP", "last-chance": "LAST CHANCE", "continue": "playing on"}
CALL_DEEDS = {"stop": "call STOP", "last-chance": "call LAST CHANCE", "continue": "play on"}
