"""Points and advice for a tapped position, and hints in a practice match."""

from collections.abc import Sequence
from typing import Any

from reports.wording import counted
from seasim.advice.advise import advise
from seasim.advice.weigh import weigh
from seasim.reading.card_text import check_deck, parse_cards
from seasim.reading.laid import group_played
from seasim.records.options import describe_option, option_key
from seasim.scoring import score
from seasim.web.facts import QUICK, built_in
from seasim.web.requests import Position
from simulator.errors import SeasimError
from simulator.events import Event
from simulator.rules import Rules
from simulator.state import Game

SEED = 1
"""Fixed, so that a shared address gives everyone the same answer."""
ADVICE_EFFORT = 8000  # samples times players, which keeps the wait alike at any table
THOROUGH = 10  # times as many
HINT_SAMPLES = 10_000


def points(position: Position) -> dict[str, Any]:
    """The score so far, and any `obstacle` to advice: positions arrive one card at a time."""
    rules = Rules(position.expansions)
    events = [event for event in (position.event, position.held) if event]
    check_deck(parse_cards([*position.hand, *position.played]), rules.salt)
    obstacle = None
    try:
        mine = score(position.hand, position.played, events)
        for rival in position.opponents:
            group_played(parse_cards(rival.played), Event)
    except SeasimError as error:
        mine, obstacle = score([*position.hand, *position.played], (), events), str(error)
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
    rivals, (left, right) = position.opponents, position.piles
    totals = [position.total, *(rival.total for rival in rivals)]
    return advise(
        players=len(totals),
        score=None if set(totals) == {None} else [total or 0 for total in totals],
        hand=position.hand,
        played=position.played,
        opponent_hand_size=[rival.hand_size for rival in rivals],
        opponent_played=[rival.played or None for rival in rivals],
        left=left,
        right=right,
        deck=position.deck_size,
        event=position.event,
        held_event=position.held,
        opponent=built_in(position.opponent, QUICK),
        rules=Rules(position.expansions),
        samples=ADVICE_EFFORT // len(totals) * (THOROUGH if position.thorough else 1),
        seed=SEED,
    ).to_dict()


def hint(game: Game, names: Sequence[str]) -> dict[str, Any]:
    ranking = weigh(game, samples=HINT_SAMPLES, equity=True, seed=SEED)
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
