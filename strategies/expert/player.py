"""The expert."""

from strategies.heuristic import Heuristic


class Expert(Heuristic):
    """The strongest fast player."""
