"""Points and advice for a position that was entered on the page, or what is wrong with it."""

import re
from collections.abc import Iterator
from typing import Any

from reports.wording import counted
from seasim.advice.advise import advise
from seasim.advice.assumptions import DEFAULT_OPPONENT
from seasim.advice.checks import check
from seasim.advice.keys import numbers_in
from seasim.advice.position import read_position
from seasim.reading.card_text import check_deck, items_of
from seasim.reading.laid import group_played
from seasim.scoring import score_faces
from seasim.web.facts import QUICK, built_in
from seasim.web.form import RULES, each
from seasim.web.requests import Position
from simulator.errors import SeasimError
from simulator.events import Event
from simulator.moves import Phase
from simulator.rules import MIN_PLAYERS, Rules

SEED = 1
"""Fixed, so that a shared address gives everyone the same answer."""
EFFORT = 8000  # samples times players, which keeps the wait alike at any table
THOROUGH = 10  # times as many
_SCORED = ("players", "hand", "played", "opponent_played", "event", "held_event")
_ASKED = ("points", "decision", "drawn")
_DRAWN = {Phase.KEEP: (2, "the two cards that you drew"), Phase.DISCARD: (1, "the card to discard")}
_FOR_THE_PAGE = {
    r"add the expansion '(\w+)'": "turn that expansion on",
    r" as 'drawn'": "",
    r"; to ask about another choice.*": "; or change the question",
}

Given = dict[str, Any]  # the keys of a position file, rules included
Cause = tuple[str, int | None]  # a key, and which of its values if it has several


class Impossible(SeasimError):
    """`causes` are the entries that would have to change."""

    def __init__(self, error: SeasimError, given: Given) -> None:
        message = str(error)
        self.causes = _causes(message, given)
        for theirs, ours in _FOR_THE_PAGE.items():
            message = re.sub(theirs, ours, message)
        super().__init__(message)


def points(position: Position) -> dict[str, Any]:
    """The score so far, any `obstacle` to advice that more cards would lift, and any `fault`."""
    given = position.described()
    try:
        found, unpaired = _score(given)
    except SeasimError as error:
        raise Impossible(error, given) from None
    if found["obstacle"]:  # check the rest, as for the one question that needs no cards
        given |= {"decision": Phase.TAKE.label, "drawn": None}
    error_now = None if unpaired else _fault(given)
    fault = None if error_now is None else Impossible(error_now, given)
    return found | {"fault": fault and {"error": str(fault), "causes": fault.causes}}


def advice(position: Position) -> dict[str, Any]:
    """What `seasim advise --json` prints."""
    given, named = position.described(), {"me": position.me, "opponent": position.opponent}
    strategies: dict[str, Any] = {
        who: name if (who, name) == ("opponent", DEFAULT_OPPONENT) else built_in(name, QUICK)
        for who, name in named.items()
        if name is not None
    }
    if error := _fault(given):
        raise Impossible(error, given)
    rules, described = _split(given)
    players = len(read_position(described, rules).seats)
    return advise(
        **described,
        **strategies,
        rules=rules,
        samples=EFFORT // players * (THOROUGH if position.thorough else 1),
        seed=SEED,
    ).to_dict()


def _split(given: Given) -> tuple[Rules, Given]:
    keys = ("expansions", *RULES)
    rules = Rules(**{key: given[key] for key in keys if given.get(key) is not None})
    return rules, {key: value for key, value in given.items() if key not in keys}


def _score(given: Given) -> tuple[dict[str, Any], bool]:
    """And whether a laid card still lacks its partner: positions arrive one card at a time."""
    rules, _ = _split(given)
    players = len(numbers_in(given.get("score") or ())) or MIN_PLAYERS
    read = read_position({key: given.get(key) for key in (*_SCORED, *_ASKED)}, rules, players)
    hand, played = list(read.me.hand or ()), list(read.me.played or ())
    events = list(dict.fromkeys(read.events_of(read.me)))
    check_deck([*hand, *played], rules.salt)
    unpaired = obstacle = None
    try:
        mine = score_faces(hand, played, events, rules)
        for rival in read.seats[1:]:
            group_played(rival.played or (), Event)
    except SeasimError as error:
        mine, unpaired = score_faces([*hand, *played], [], events, rules), str(error)
    counted_out = read.me.hand is not None
    have = mine.points if counted_out else read.me.points
    needed, wanted = _DRAWN.get(read.decision, (0, ""))
    if mine.wins_by_mermaids:
        obstacle = "these mermaids win the match at once"
    elif len(read.drawn) < needed:
        obstacle = f"tap {wanted}"
    elif read.decision == Phase.LAY and not hand:
        obstacle = "tap the cards in your hand"
    elif read.decision == Phase.CALL and have is not None and have < mine.points_to_call:
        obstacle = f"a call needs {counted(mine.points_to_call - have, 'more point')}"
    return {
        "points": have,
        "colour_bonus": mine.colour_bonus if counted_out else None,
        "breakdown": {source: points for source, points in mine.breakdown.items() if points},
        "obstacle": unpaired or obstacle,
    }, unpaired is not None


def _fault(given: Given) -> SeasimError | None:
    try:
        rules, described = _split(given)
        check(read_position(described, rules))
    except SeasimError as error:
        return error
    return None


def _causes(message: str, given: Given) -> list[Cause]:
    """The entries without which all is well; or failing those, something else is wrong."""
    faults = {cause: _fault(rest) for cause, rest in _each_left_out(given)}
    cures = [cause for cause, fault in faults.items() if fault is None]
    return cures or [cause for cause, fault in faults.items() if str(fault) != message]


def _each_left_out(given: Given) -> Iterator[tuple[Cause, Given]]:
    for key, value in given.items():
        if value is None or key in ("players", "expansions", "decision"):
            continue
        if each(key) is None:
            yield (key, None), given | {key: None}
            continue
        values, blank = items_of(value), 0 if key == "score" else None
        for at in (at for at, item in enumerate(values) if item != blank):
            yield (key, at), given | {key: [*values[:at], blank, *values[at + 1 :]]}
