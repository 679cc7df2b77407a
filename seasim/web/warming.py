"""Doing everything once at the start, so that no tap waits for the compiler or for a belief."""

from contextlib import suppress
from importlib import import_module
from itertools import product

from seasim.advice.judging.assumptions import DEFAULT_STRATEGY, Assumptions
from seasim.web import hints, positions
from seasim.web.facts import built_in
from seasim.web.practice import Practice
from seasim.web.requests import AdviceRequest
from simulator.errors import Unavailable
from simulator.rules import EXPANSIONS, MAX_PLAYERS, MIN_PLAYERS, Rules
from strategies.catalog import LISTED


def warm_up() -> None:
    """What the page needs as it opens: the base game for two."""
    position = AdviceRequest.model_validate({"hand": "4 octopus"})
    positions.points(position)
    positions.advice(position)
    match = Practice([built_in(DEFAULT_STRATEGY)], Rules(), seed=0)
    hints.hint(match.decision(), match.names)


def warm_the_rest() -> None:
    """The other tables and strategies. This can go on while the page is in use."""
    with suppress(Unavailable):
        import_module("seasim.records.hidden.search")  # the solver, for following a game
    choices = [(), *((name,) for name in EXPANSIONS), EXPANSIONS]
    for expansions, players in product(choices, range(MIN_PLAYERS, MAX_PLAYERS + 1)):
        assumed = Assumptions.usual(players, Rules(expansions))
        assumed.judge()
        assumed.opponents()
    for name in LISTED:
        built_in(name).policy(Rules(), MIN_PLAYERS)
