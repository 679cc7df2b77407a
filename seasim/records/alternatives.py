"""The games that fit a record, where its viewer saw more than it says.

A record may lack a colour, the top of a pile after crabs searched it, or a hand that LAST CHANCE
revealed. What the viewer knew is then one of several *views*, and each gets a game.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from reports.moves import CARD_VERBS, UNNAMED, Deed
from seasim.records.director import Director
from seasim.records.notation import Move
from seasim.records.open_round import OpenRound
from seasim.records.replay import Decision, Replay, is_choice
from simulator.cards import KIND_OF, NO_CARD
from simulator.kinds import Colour, Kind
from simulator.moves import option_of
from simulator.native import members, until_switched
from simulator.state import Game
from strategies.unknown.conduct import Seen

_COLOUR, _KIND = ("|".join(code.label for code in codes) for codes in (Colour, Kind))
_CARD = re.compile(rf"(?:(?:{_COLOUR}) )?({_KIND})(?::(?:{_COLOUR}))?")


class Alternative(NamedTuple):
    game: Game
    options: dict[int, int]  # each of the decision's options, as this game numbers it
    seen: Seen | None = None


class _Played(NamedTuple):
    """One of a round's solutions."""

    choices: dict[tuple[int, int], tuple[Game, int | None]]  # the seat's, by move and phase
    end: Game


def alternatives(decision: Decision) -> tuple[Alternative, ...]:
    """The decision in each view, with the options that all have. The first is its own game.

    There is only that one if the record says all that the player knew.
    """
    games, actions, match = [decision.game], [decision.action], decision.game.match
    for played in _solutions(decision.open, match.turn) if decision.open else ():
        if found := played.choices.get((decision.move, match.phase)):
            games.append(found[0])
            actions.append(found[1])
    if len({_view(game, match.turn) for game in games}) == 1:
        del games[1:], actions[1:]
    return tuple(view._replace(seen=decision.seen) for view in matched(games, actions))


def games_at_end(record: Mapping[str, Any]) -> list[Game]:
    """A game for each view that the viewer may have where a record stops, whoever is to move.

    Show only what they agree on: `agreed([describe(game) for game in games])`.
    """
    run = Replay(record)
    run.run()
    seat = run.header.viewer
    if run.open is None or seat is None:
        return [run.game]
    games = [run.game, *(played.end for played in _solutions(run.open, seat))]
    return list({_view(game, seat): game for game in games}.values())


@until_switched
@lru_cache(maxsize=2)
def _solutions(round_: OpenRound, seat: int) -> list[_Played]:
    return [_play(round_.start, moves, seat) for moves in round_.search.alternatives(seat)]


def _play(start: Game, moves: Sequence[Move], seat: int) -> _Played:
    game, number = Game.from_buffer_copy(start), 0
    choices = {}

    def note(action: int | None) -> None:
        if is_choice(game) and game.match.turn == seat:
            choices[number, game.match.phase] = Game.from_buffer_copy(game), action

    director = Director(game, note)
    director.deal(moves[0].cards)
    for number in range(1, len(moves)):
        director.play(moves[number])
    number += 1
    note(None)
    return _Played(choices, game)


def _view(game: Game, seat: int) -> tuple[object, ...]:
    totals = tuple(game.match.totals)
    legal = game.match.legal * (game.match.turn == seat)
    return totals, legal, bytes(game.table), bytes(game.seats[seat])


def matched(games: Sequence[Game], actions: Sequence[int | None]) -> tuple[Alternative, ...]:
    """The games, with the options that all of them have, numbered as in the first.

    The options played go together. Other cards are matched as they are, or else by kind.
    """
    left = [list(members(game.match.legal)) for game in games]
    rows = []

    def take(row: list[int]) -> None:
        rows.append(row)
        for options, option in zip(left, row, strict=True):
            options.remove(option)

    if None not in actions:
        take([option_of(action or 0) for action in actions])
    for option in left[0].copy():
        if all(option in options for options in left):
            take([option] * len(games))
    for option in left[0].copy() if games[0].match.phase in CARD_VERBS else ():
        alike = [[o for o in options if KIND_OF[o] == KIND_OF[option]] for options in left]
        if all(alike) and option != NO_CARD and not _repeats(rows, alike):
            take([options[0] for options in alike])
    return tuple(
        Alternative(game, {row[0]: row[at] for row in rows}) for at, game in enumerate(games)
    )


def _repeats(rows: list[list[int]], alike: list[list[int]]) -> bool:
    """Whether an option of this kind and of unknown colour is there already."""
    kind = {KIND_OF[alike[0][0]]}
    return any(len(set(row)) > 1 and {KIND_OF[card] for card in row} == kind for row in rows)


def agreed(versions: Sequence[Any]) -> Any:
    """What some versions of plain data have in common.

    Where they have different cards, it has the kind, or else `UNNAMED`. Any other
    difference gives None.
    """
    first = versions[0]
    if all(version == first for version in versions):
        return first
    if all(isinstance(version, dict) for version in versions):
        return {key: agreed([version[key] for version in versions]) for key in first}
    if all(isinstance(version, list) for version in versions):
        return [agreed(items) for items in zip(*versions, strict=False)]
    if all(isinstance(version, Deed) for version in versions):
        return Deed(*map(agreed, zip(*versions, strict=True)))
    cards = [_CARD.fullmatch(str(version)) for version in versions]
    kinds = {card and card[1] for card in cards}
    return None if None in kinds else kinds.pop() if len(kinds) == 1 else UNNAMED
