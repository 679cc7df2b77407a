"""How an unknown opponent plays on: as the master does, but for a last go, which is in style.

A style that played the whole round would make whatever lengthens the round look good, since later
rounds are judged as between masters. A last go comes once however long the round is, and how well
it is played decides a bet.
"""

import ctypes
from typing import Annotated

from simulator.moves import DECISIONS, Phase, Place
from simulator.native import POINTER, Struct, call, entry, kernel, struct
from simulator.play import Policy
from simulator.view import Decider, View, knowledge_of


@struct
class _Manners(Struct):
    usual: Annotated[Policy, POINTER]
    in_a_last_go: Annotated[Policy, POINTER]


@kernel
def _sees_a_win(view: View) -> bool:
    """Nobody is taken to miss a last mermaid, or a card in view that wins both bet and match."""
    known, gain = knowledge_of(view), 0
    if known.phase == Phase.TAKE:
        gain = max(view.gain(view.top(Place.LEFT)), view.gain(view.top(Place.RIGHT)))
    elif known.phase == Phase.KEEP or known.phase == Phase.SEARCH or known.phase == Phase.PEEK:
        for card in view.options:
            gain = max(gain, view.gain(card))
    beats = view.points + gain > known.table.shown[view.caller].revealed_points
    wins = beats and view.total(view.seat) + view.points + gain >= view.target
    return wins or known.holding.one_mermaid_short


@entry
def _decide(manners: _Manners, view: View) -> int:
    phase = knowledge_of(view).phase
    in_style = phase != Phase.EVENT and view.last_chance and not _sees_a_win(view)
    decider = manners.in_a_last_go.deciders[phase] if in_style else manners.usual.deciders[phase]
    view._decider = decider
    return call(decider.code, decider.parameters, view)


def playing_on(master: Policy, style: Policy) -> Policy:
    policy, manners = Policy(), _Manners()
    manners.usual, manners.in_a_last_go, policy.manners = master, style, manners
    for phase in range(DECISIONS):
        policy.deciders[phase] = Decider(_decide.address, ctypes.addressof(manners))
    return policy
