"""A ranking as the plain data of `seasim advise --json`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from reports.results.estimate import UNKNOWN, Estimate
from seasim.advice.position import Position
from seasim.advice.ranking import Ranking, Valued
from seasim.records.options import Names, describe_option, option_key
from simulator.moves import Call, Phase, Place
from simulator.state import Game


class Name(NamedTuple):
    key: str
    label: str


def name_in_game(game: Game, option: int, names: Names = None) -> Name:
    return Name(option_key(game, option), describe_option(game, option, names))


def name_in_position(position: Position, option: int) -> Name:
    """Like `name_in_game`, where cards may be unknown or lack their colours."""
    if position.decision == Phase.KEEP:
        face = position.drawn[option]
        return Name(face.label, f"keep the {face.words()}")
    if position.decision not in (Phase.TAKE, Phase.DISCARD):
        game = Game()
        game.match.phase = position.decision
        return name_in_game(game, option)
    key = Place(option).label
    if option == Place.DECK:
        return Name(key, "draw from the deck")
    top = "".join(face.words() for face in position.tops[option] or ()) or "top card"
    if position.decision == Phase.TAKE:
        return Name(key, f"take the {top} from the {key} pile")
    card = position.drawn[0].words()
    return Name(key, f"discard the {card} on the {key} pile, covering the {top}")


def findings(ranking: Ranking | None, phase: int, names: Mapping[int, Name]) -> dict[str, Any]:
    options = {}
    for valued in ranking.options if ranking else ():
        key, label = names[valued.option]
        options[key] = {"label": label, **valued.to_dict()}
        if phase == Phase.CALL and valued.option == Call.LAST_CHANCE:
            options[key] |= valued.bet_won.fields("bet_won")
            options[key] |= valued.bet_settled.fields("bet_settled")
    return {
        "decision": Phase(phase).label,
        "best": next(iter(options), None),
        "options": options,
        "too_close": [names[valued.option].key for valued in ranking.close] if ranking else [],
        "too_rare": ranking is None,
        "opponent_points": ranking.opponent_points() if ranking else [],
        "what_if": [],
        "samples": ranking.samples if ranking else 0,
    }


def proved_stop(position: Position, wins: bool) -> dict[str, Any]:
    """What can be said of a position that is too rare to sample, if STOP's result is certain."""
    key, label = name_in_position(position, Call.STOP)
    chance, loss = Estimate(*[float(wins)] * 3), Estimate(0.0, 0.0, 0.0) if wins else UNKNOWN
    stop = Valued(Call.STOP, chance, loss, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, certain=True)
    return {"best": key if wins else None, "options": {key: {"label": label, **stop.to_dict()}}}
