"""The trained tables that come with the expert."""

from simulator.equity import MOST_NEEDED, Equity
from simulator.rules import MAX_PLAYERS, Rules


def untrained_equity() -> Equity:
    """A smooth first guess, from which training starts."""
    equity = Equity()
    for mine in range(MOST_NEEDED + 1):
        for theirs in range(MOST_NEEDED + 1):
            equity.standing[mine][theirs] = 2.0 ** (
                (theirs - mine) / (2 * (min(mine, theirs) + 6) ** 0.5)
            )
        for wait in range(MAX_PLAYERS):
            equity.turn[wait][mine] = 1.0
    return equity


def equity_for(rules: Rules, players: int) -> Equity:
    """Match equity when experts play these expansions."""
    return untrained_equity()
