"""All that a strategy of your own needs. docs/strategies.md explains them.

from seasim.strategy import Balanced, Call

class Mine(Balanced):
    def call(self, view):
        if view.points >= 9:
            return Call.LAST_CHANCE
        return view.inherited()
"""

from simulator.cards import NO_CARD
from simulator.events import Event
from simulator.kinds import Colour, Kind
from simulator.moves import Call, Place, Play
from simulator.observations import Verb
from simulator.view import View, colour_of, kind_of
from strategies.champion import Champion
from strategies.contract import Strategy
from strategies.custom.runtime import name_of
from strategies.expert.player import Expert
from strategies.greedy import Greedy
from strategies.master.grandmaster import Grandmaster
from strategies.master.player import Master
from strategies.memory import memory
from strategies.parameters import choice, parameter
from strategies.presets import (
    Aggressive,
    Balanced,
    Cautious,
    Duos,
    Mermaids,
    Octopus,
    Penguins,
    Sailors,
    Shells,
)

__all__ = [
    "NO_CARD",
    "Aggressive",
    "Balanced",
    "Call",
    "Cautious",
    "Champion",
    "Colour",
    "Duos",
    "Event",
    "Expert",
    "Grandmaster",
    "Greedy",
    "Kind",
    "Master",
    "Mermaids",
    "Octopus",
    "Penguins",
    "Place",
    "Play",
    "Sailors",
    "Shells",
    "Strategy",
    "Verb",
    "View",
    "choice",
    "colour_of",
    "kind_of",
    "memory",
    "name_of",
    "parameter",
]
