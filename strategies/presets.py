"""The heuristic's characters. Each changes only what its name says."""

from strategies.heuristic import Heuristic


class Balanced(Heuristic):
    """The heuristic at its tuned defaults."""


class Cautious(Heuristic):
    """Banks its points with STOP, and bets only on a crushing lead."""

    bet_lead = 5.0
    stop_lead = -3.0


class Aggressive(Heuristic):
    """Calls LAST CHANCE as soon as it can, whatever the opponents hold."""

    bet_lead = -20.0


class Octopus(Heuristic):
    """Chases octopuses."""

    octopus = 3.0


class Shells(Heuristic):
    """Chases shells."""

    shell = 2.0


class Penguins(Heuristic):
    """Chases penguins and their colony."""

    penguin = 2.0
    colony = 2.5


class Sailors(Heuristic):
    """Chases sailors and their captain."""

    sailor = 3.5
    captain = 2.5


class Mermaids(Heuristic):
    """Chases mermaids, and the colours that they score."""

    mermaid = 12.0
    colour = 0.42


class Duos(Heuristic):
    """Chases duos and their effects."""

    crab = 1.8
    boat = 2.2
    fish = 1.6
    swimmer = 2.8
    shark = 2.8
