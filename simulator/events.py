"""The twelve events of Extra Pepper."""

from simulator.native import Code


class Event(Code):
    KRAKEN = 0
    TORNADO = 1
    TREASURE_CHEST = 2
    DIODON = 3
    HERMIT_CRAB = 4
    SUNFISH = 5
    WATER_RODEO = 6
    SHELL_DANCE = 7
    MERMAID_DANCE = 8
    ANGELFISH = 9
    DOLPHINS = 10
    CORAL_REEF = 11

    @property
    def words(self) -> str:
        """Its name in a sentence."""
        return self.label.replace("-", " ")

    @property
    def hinders(self) -> bool:
        return bool(HANDICAPS >> self & 1)


EVENTS = len(Event)
NO_EVENT = EVENTS
ALL_EVENTS = (1 << EVENTS) - 1
HANDICAPS = sum(1 << e for e in (Event.KRAKEN, Event.TORNADO, Event.TREASURE_CHEST, Event.DIODON))
"""The events that go to the leader. The others go to whoever is last."""

TREASURE_CHEST_POINTS = 10
EVENT_NAMED = {event.label: event for event in Event}
