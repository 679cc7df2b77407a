"""Finding the decision at a place in a record."""

from collections.abc import Mapping
from typing import Any

from seasim.inputs import parse_count
from seasim.records.files import read_record
from seasim.records.replay import Decision, decisions
from simulator.errors import SeasimError, listed, quoted, whole_number
from simulator.moves import Phase
from strategies.text_files import FileName

_FAR = 10**6
_NEAREST = 4


def find_decision(
    record: FileName | Mapping[str, Any], game: object, round_: object, move: object, name: object
) -> Decision:
    """The decision at a round and move, or with neither, the one at which the record stops.

    A move can hold several, such as take, keep and discard; `name` picks one, or else the first.
    """
    number = 1 if game is None else parse_count(game, "the game")
    found = decisions(
        record if isinstance(record, Mapping) else read_record(record, number), number
    )
    if round_ is None and move is None:
        if not found or found[-1].action is not None:
            raise SeasimError(
                "the record does not stop at a choice, so name a round and a move in it; "
                "`seasim replay FILE --game N` shows their numbers"
            )
        there = found[-1:]
    elif round_ is None or move is None:
        raise SeasimError("name both the round and the move, or neither for the record's end")
    else:
        place = whole_number("the round", round_, 1, _FAR), whole_number("the move", move, 0, _FAR)
        there = _at(found, *place)
    named = {Phase(decision.game.match.phase).label: decision for decision in there}
    if name is not None and str(name).strip().lower() not in named:
        raise SeasimError(f"the choice there is {listed(list(named), 'or')}, not {quoted(name)}")
    return there[0] if name is None else named[str(name).strip().lower()]


def _at(found: list[Decision], round_: int, move: int) -> list[Decision]:
    in_round = [decision for decision in found if decision.round == round_]
    if not in_round:
        last = f"; the last is in round {found[-1].round}" if found else ""
        raise SeasimError(f"the record has no choice in round {round_}{last}")
    there = [decision for decision in in_round if decision.move == move]
    if not there:
        moves = sorted({decision.move for decision in in_round}, key=lambda m: abs(m - move))
        nearest = listed([str(m) for m in sorted(moves[:_NEAREST])], "or")
        raise SeasimError(f"nobody has a choice at move {move} of round {round_}; try {nearest}")
    return there
