"""The view as ordinary Python has it."""

from functools import lru_cache
from typing import Any

from simulator.native import members
from simulator.view import View, knowledge_of


@lru_cache(maxsize=1 << 12)
def options_in(legal: int) -> tuple[int, ...]:
    return tuple(members(legal))


class PythonView(View):
    """Its collections are lists, as they are in translated code."""

    @property
    def options(self) -> Any:
        return list(options_in(knowledge_of(self).legal))

    @property
    def hand(self) -> Any:
        return list(super().hand)

    @property
    def opponents(self) -> Any:
        return list(super().opponents)

    def pile(self, pile: int) -> Any:
        return list(super().pile(pile))

    def __repr__(self) -> str:
        return f"<view from seat {self.seat}: {self.points} points, options {self.options}>"
