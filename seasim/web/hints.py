"""Points and advice for a tapped position, and hints in a practice match."""

from collections.abc import Sequence
from typing import Any

from reports.wording import counted
from seasim.advice.advise import advise
from seasim.advice.position import numbers_in, read_position
from seasim.advice.weigh import weigh
from seasim.reading.card_text import check_deck
from seasim.reading.laid import group_played
from seasim.records.options import describe_option, option_key
from seasim.scoring import score_faces
from seasim.web.facts import QUICK, built_in
from seasim.web.requests import Position
from simulator.errors import SeasimError
from simulator.events import Event
from simulator.rules import MIN_PLAYERS, Rules
from simulator.state import Game

SEED = 1
"""Fixed, so that a shared address gives everyone the same answer."""
ADVICE_EFFORT = 8000  # samples times players, which keeps the wait alike at any table
THOROUGH = 10  # times as many
HINT_SAMPLES = 10_000
_SCORED = ("players", "hand", "played", "opponent_played", "event", "held_event")


def points(position: Position) -> dict[str, Any]:
    """The score so far, and any `obstacle` to advice: positions arrive one card at a time."""
    rules, given = Rules(position.expansions), position.described()
    players = len(numbers_in(given.pop("score", None) or ())) or MIN_PLAYERS
    read = read_position({key: given.get(key) for key in _SCORED}, rules, players)
    hand, played = list(read.me.hand or ()), list(read.me.played or ())
    events = list(dict.fromkeys(read.events_of(read.me)))
    check_deck([*hand, *played], rules.salt)
    obstacle = None
    try:
        mine = score_faces(hand, played, events, rules)
        for rival in read.seats[1:]:
            group_played(rival.played or (), Event)
    except SeasimError as error:
        mine, obstacle = score_faces([*hand, *played], [], events, rules), str(error)
    if mine.wins_by_mermaids:
        obstacle = "these mermaids win the match at once"
    elif not mine.can_call:
        missing = counted(mine.points_to_call - mine.points, "more point")
        obstacle = obstacle or f"a call needs {missing}"
    return {
        "points": mine.points,
        "colour_bonus": mine.colour_bonus,
        "breakdown": {source: points for source, points in mine.breakdown.items() if points},
        "obstacle": obstacle,
    }


def advice(position: Position) -> dict[str, Any]:
    """What `seasim advise --json` prints."""
    rules, given = Rules(position.expansions), position.described()
    players = len(read_position(given, rules).seats)
    return advise(
        **given,
        opponent=built_in(position.opponent, QUICK),
        rules=rules,
        samples=ADVICE_EFFORT // players * (THOROUGH if position.thorough else 1),
        seed=SEED,
    ).to_dict()


def hint(game: Game, names: Sequence[str]) -> dict[str, Any]:
    ranking = weigh(game, samples=HINT_SAMPLES, seed=SEED)
    labels = {v.option: describe_option(game, v.option, names) for v in ranking.options}
    close = f"The best {len(ranking.close) + 1} options are too close to separate."
    return {
        "verdict": close if ranking.close else f"It is best to {labels[ranking.best.option]}.",
        "best": option_key(game, ranking.best.option),
        "options": {
            option_key(game, valued.option): {"label": labels[valued.option], **valued.to_dict()}
            for valued in ranking.options
        },
    }
