"""The styles that an unknown opponent may have: three levels of card play by three of calling.

They are models, chosen to be far apart, and not fitted to people.
"""

from typing import NamedTuple

from simulator.inference.opponents import GROUPS, STYLES_PER_GROUP
from simulator.rules import STANDARD_CALL_POINTS
from strategies.catalog import Contender
from strategies.master.player import Master
from strategies.styles import Person

Settings = dict[str, float]
_SETS: Settings = {"shell": 1.5, "octopus": 2.5, "penguin": 1.5, "sailor": 2}
_DUOS: Settings = {"crab": 1.5, "boat": 2, "fish": 1.5, "swimmer": 2.5, "shark": 2.5}
_FORGETS: Settings = {"forgetful": True, "denial": 0}
_NO_PLAN: Settings = _FORGETS | {"hope": 0, "haste": 1, "colour": 0, "draw": 0.6, "draw_growth": 0}
_NO_PLAN |= {f"{duo}_duo": 0 for duo in ("crab", "boat", "fish", "steal")}

_MASTERS: tuple[Settings, ...] = ({}, {"noise": 0.3}, {"hold_bias": -100})
_MASTER_CALLS: dict[str, tuple[Settings, ...]] = {
    "early": ({"bet_bias": 8}, {"stop_bias": 8}, {"bet_bias": 5, "stop_bias": 5}),
    "usual": ({}, {"bet_bias": 1.5}, {"stop_bias": 1.5}),
    "late": tuple({"bet_bias": -bias, "stop_bias": -bias} for bias in (4, 7, 12)),
}
_CARD_PLAY: dict[str, tuple[Settings, ...]] = {
    "strong": ({}, {"slips": 0.05, "hoards": 0.3}, {"draw": 2.2}),
    "average": (
        _SETS | {"slips": 0.05},
        _DUOS | {"slips": 0.15},
        _NO_PLAN,
        _FORGETS | {"slips": 0.25, "hoards": 0.3},
        _FORGETS | {"shell": 3, "draw": 2},
        {"mermaid": 8, "colour": 0.8, "octopus": 2.5, "slips": 0.1},
    ),
    "careless": (
        _FORGETS | {"slips": 0.5},
        _NO_PLAN | {"slips": 0.3},
        _FORGETS | {"slips": 1, "hoards": 0.5},
        _FORGETS | _SETS | {"slips": 0.3, "hoards": 0.9},
        _NO_PLAN | {"draw": 20, "slips": 0.1},
        _NO_PLAN | {"draw": -20, "slips": 0.2},
    ),
}
_CALLS: dict[str, tuple[Settings, ...]] = {
    "early": tuple({"impulse": 1, "daring": daring} for daring in (0.5, 0.1, 0.9, 0.3, 0.7, 0.5)),
    "usual": (
        {},
        {"bet_lead": 4, "stop_lead": -1},
        {"impulse": 0.7, "call_at": 8},
        {"bet_lead": -1, "dithers": 0.2},
        {"impulse": 1, "dithers": 0.4},
        {"stop_lead": 2, "bet_lead": 2},
    ),
    "late": (
        {"call_at": 10},
        {"call_at": 13},
        {"call_at": 9, "impulse": 1},
        {"call_at": 11, "impulse": 0.8},
        {"call_at": 16, "impulse": 0.5},
        {"call_at": 9, "dithers": 0.5},
    ),
}
_CALLERS = {"early": "calls early", "usual": "calls when ahead", "late": "calls late"}
_SHARE_OF_PLAY = {"strong": 0.42, "average": 0.4, "careless": 0.18}
_SHARE_OF_CALLS = {"early": 0.35, "usual": 0.35, "late": 0.3}


class Group(NamedTuple):
    cards: str
    calls: str

    @property
    def name(self) -> str:
        return f"{self.cards}, {_CALLERS[self.calls]}"

    @property
    def share(self) -> float:
        """Of the population."""
        return _SHARE_OF_PLAY[self.cards] * _SHARE_OF_CALLS[self.calls]

    def styles(self) -> list[Contender]:
        masters = zip(_MASTERS * (self.cards == "strong"), _MASTER_CALLS[self.calls], strict=False)
        people = zip(_CARD_PLAY[self.cards], _CALLS[self.calls], strict=False)
        return [
            Contender(cls.__name__.lower(), origin=cls).with_values(cards | calls)
            for cls, pairs in ((Master, masters), (Person, people))
            for cards, calls in pairs
        ]


ALL_GROUPS = tuple(Group(cards, calls) for cards in _CARD_PLAY for calls in _CALLS)
PRIOR = tuple(g.share / STYLES_PER_GROUP for g in ALL_GROUPS for _ in range(STYLES_PER_GROUP))
assert len(ALL_GROUPS) == GROUPS


def styles(call_points: int = STANDARD_CALL_POINTS) -> list[Contender]:
    """Those who call late wait for as many points more, whatever a call needs."""
    shift = call_points - STANDARD_CALL_POINTS
    return [
        style.with_values({k: int(v) + shift for k, v in style.values if k == "call_at"})
        for group in ALL_GROUPS
        for style in group.styles()
    ]
