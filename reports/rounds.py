"""How a round and a match came out, with where each point came from."""

from collections.abc import Iterable, Sequence
from typing import Any

from reports.wording import counted
from simulator.errors import listed
from simulator.holding import Holding
from simulator.moves import Ending, Phase
from simulator.scoring import SOURCES, Source
from simulator.state import Game


def is_scored(game: Game) -> bool:
    """Whether the round has ended in a count, for which everyone shows their cards."""
    over = game.match.phase in (Phase.ROUND_OVER, Phase.MATCH_OVER)
    return over and game.table.ending in (Ending.STOP, Ending.LAST_CHANCE)


def round_result(game: Game, names: Sequence[str]) -> dict[str, Any]:
    """`game` stands at the end of a round."""
    caller, bet = names[game.table.caller], "won" if game.table.bet_won else "lost"
    headlines = {
        Ending.STOP: f"{caller} called STOP.",
        Ending.LAST_CHANCE: f"{caller} called LAST CHANCE, and {bet} the bet.",
        Ending.EMPTY_DECK: "the deck ran out, so nobody scores.",
        Ending.MERMAIDS: "the mermaids win the match at once.",
    }
    return {
        "headline": headlines[Ending(game.table.ending)],
        "explanation": _explanation(game, names) if is_scored(game) else None,
        "shows_cards": game.table.ending != Ending.EMPTY_DECK,
        "rows": [{"name": name, **_row(game, seat)} for seat, name in enumerate(names)],
    }


def outcome(winners: Iterable[int], names: Sequence[str]) -> str:
    named = [names[seat] for seat in winners]
    if not named:
        return "the match was given up"
    return f"{listed(named)} {'won' if len(named) == 1 else 'shared'} the match"


def _explanation(game: Game, names: Sequence[str]) -> str:
    if game.table.ending == Ending.STOP:
        return "everyone scores their card points, and nobody a colour bonus."
    points = {seat: game.seats[seat].holding.points for seat in range(len(names))}
    staked, caller = points.pop(game.table.caller), names[game.table.caller]
    rival = max(points, key=points.__getitem__)
    if game.table.bet_won:
        return (
            f"nobody had more than the caller's {counted(staked, 'card point')}. So {caller} "
            "scored those and the colour bonus, and anyone else only their colour bonus."
        )
    return (
        f"{names[rival]} had {points[rival]} card points against the caller's {staked}. So "
        f"{caller} scored only the colour bonus, and anyone else their card points."
    )


def _row(game: Game, seat: int) -> dict[str, Any]:
    row = {"scored": game.table.scored[seat], "total": game.match.totals[seat]}
    if not is_scored(game):
        return row | {"card_points": None}
    holding, table = game.seats[seat].holding, game.table
    bet, called = table.ending == Ending.LAST_CHANCE, seat == table.caller
    return row | {
        "card_points": holding.points,
        "breakdown": _breakdown(holding),
        "colour_bonus": holding.colour_bonus,
        "points_count": not bet or called == bool(table.bet_won),
        "bonus_counts": bet and (called or bool(table.bet_won)),
    }


def _breakdown(holding: Holding) -> dict[str, int]:
    points = [0] * SOURCES
    holding.add_sources(points)
    return {s.label: points[s] for s in Source if points[s] and s != Source.COLOUR_BONUS}
