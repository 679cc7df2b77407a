"""Points and advice for a position that was entered on the page, or what is wrong with it."""

from collections.abc import Iterator
from typing import Any

from reports.advice import details, styles
from reports.advice.position import headline
from reports.moves import CALL_WORDS
from reports.results.advice import AdviceResult
from reports.wording import counted
from seasim.advice.advise import advise
from seasim.advice.describing.checks import check
from seasim.advice.describing.choices import NothingToDecide
from seasim.advice.describing.keys import numbers_in, read_value
from seasim.advice.describing.position import SWAPPING, Position, read_position
from seasim.advice.explaining.flip import FEWEST_SAMPLES
from seasim.advice.judging.assumptions import (
    DEFAULT_OPPONENT,
    DEFAULT_STRATEGY,
    Assumptions,
    contenders_for,
)
from seasim.lookups.scoring import score_faces
from seasim.reading.card_text import check_deck, items_of
from seasim.reading.laid import group_played
from seasim.web.facts import QUICK, built_in
from seasim.web.form import LAST_GO, RULES, each
from seasim.web.requests import AdviceRequest
from simulator.errors import SeasimError
from simulator.events import Event
from simulator.moves import Phase, Play
from simulator.rules import MIN_PLAYERS, Rules

SEED = 1
"""Fixed, so that a shared address gives everyone the same answer."""
EFFORT = 12_000  # samples times players, which keeps the wait alike at any table
THOROUGH = 10  # times as many
PLAYED_OUT = 4  # times as few, if each sample is a whole match and not a round
_OF_THE_DECISION = ("drawn", "pile", "duo", "victim", "wanted", "new_event")
_SCORED = (
    *("players", "points", "hand", "played", "event", "held_event", "stinger", "decision"),
    *("opponent_played", "opponent_known", "opponent_points", "left_under", "right_under"),
    *("caller", *_OF_THE_DECISION),
)
_ONLY_OPTIONS = {
    Phase.TAKE.label: "take what there is",
    Phase.DISCARD.label: "discard on the empty pile",
    Phase.LAY.label: "lay nothing",
    Phase.PILE.label: "search what there is",
    Phase.SEARCH.label: "take any of them",
    Phase.PEEK.label: "keep any of them",
    Phase.GIVE.label: "give any of them",
}

Given = dict[str, Any]  # the keys of a position file, rules included
Cause = tuple[str, int | None]  # a key, and which of its values if it has several


class Impossible(SeasimError):
    """`causes` are the entries that would have to change."""

    def __init__(self, error: SeasimError, given: Given) -> None:
        super().__init__(str(error))
        self.causes = _causes(str(error), given)


def points(position: AdviceRequest) -> dict[str, Any]:
    """The score so far, any `obstacle` to advice that more cards would lift, and any `fault`.

    Where there is no choice to weigh, it has the `plain` answer.
    """
    given, keeps_either = _as_asked(position)
    try:
        found, unpaired = _score(given)
    except SeasimError as error:
        raise Impossible(error, given) from None
    if found["obstacle"]:  # check the rest, as for the one question that needs no cards
        given |= {"decision": Phase.TAKE.label, **dict.fromkeys(_OF_THE_DECISION)}
    fault = None if unpaired else _fault(given)
    plain = None if found["obstacle"] else _plain_answer(given, fault, keeps_either)
    if not (found["obstacle"] or fault) and _hangs_on_a_missing_total(position, found["points"]):
        found["obstacle"] = "the match may end this round, so type everyone's total"
    if plain or not fault:
        return found | {"plain": plain, "fault": None}
    causes = _causes(str(fault), given)
    return found | {"plain": None, "fault": {"error": str(fault), "causes": causes}}


def advice(position: AdviceRequest) -> dict[str, Any]:
    """What `seasim advise --json` prints, with the page's words, and if a search `may_flip`."""
    given, keeps_either = _as_asked(position)
    me = built_in(position.me or DEFAULT_STRATEGY, QUICK)
    named = position.opponent if isinstance(position.opponent, list) else [position.opponent]
    others = [
        DEFAULT_OPPONENT if name in (None, DEFAULT_OPPONENT) else built_in(str(name), QUICK)
        for name in named
    ]
    if error := _fault(given):
        raise Impossible(error, given)
    rules, described = _split(given)
    players = len(read_position(described, rules).seats)
    assumed = Assumptions.of(contenders_for(me, others, players), rules, play_out=False)
    samples = EFFORT * (THOROUGH if position.thorough else 1) // players
    samples //= 1 if assumed.estimated else PLAYED_OUT
    found = advise(
        **described,
        me=me,
        opponent=others,
        rules=rules,
        samples=samples,
        seed=SEED,
        flip=position.flip,
    ).to_dict()
    result = AdviceResult.from_json(found)
    across = result.described and result.described.across_styles
    return found | {
        "headline": headline(result),
        "calls": {call.label: words for call, words in CALL_WORDS.items()},
        "if_scored": details.if_scored(result),
        "styles_text": across and styles.across(across),
        "may_flip": found["samples"] >= FEWEST_SAMPLES,
        "keeps_either": keeps_either,
    }


def _as_asked(position: AdviceRequest) -> tuple[Given, bool]:
    """The keys that `advise` takes, and whether one of two like cards has been kept on the way."""
    given = position.described()
    if isinstance(score := given.get("score"), list) and None in score:
        given["score"] = None  # advice can draw a likely score, but not a part of one
    drawn = _cards_in(given, "drawn")
    if given.get("decision") == LAST_GO:
        given["decision"] = (Phase.KEEP if drawn else Phase.TAKE).label
    if given.get("decision") != Phase.KEEP.label or len(drawn) != 2 or drawn[0] != drawn[1]:
        return given, False
    hand = given.get("hand") and [*_cards_in(given, "hand"), drawn[0]]
    return given | {"decision": Phase.DISCARD.label, "drawn": drawn[0], "hand": hand}, True


def _hangs_on_a_missing_total(position: AdviceRequest, my_points: int | None) -> bool:
    """Advice leaves out a partial score, which misleads if a call would reach the target."""
    rules, described = _split(position.described())
    score = described.get("score")
    if not isinstance(score, list) or None not in score:
        return False
    try:
        least = read_value("score", [total or 0 for total in score])
        players = len(read_position({"score": least}, rules).seats)
    except SeasimError as error:
        raise Impossible(error, position.described()) from None
    reach = max(least[0] + (my_points or 0), max(least) + rules.call_points)
    return bool(reach >= rules.target_for(players))


def _cards_in(given: Given, key: str) -> list[str]:
    try:
        return [face.label for face in read_value(key, given.get(key)) or ()]
    except SeasimError as error:
        raise Impossible(error, given) from None


def _plain_answer(given: Given, fault: SeasimError | None, keeps_either: bool) -> Given | None:
    if isinstance(fault, NothingToDecide):
        answer = _ONLY_OPTIONS.get(given.get("decision", ""), "there is no choice")
        (reason,) = fault.args
        return {"answer": f"keep one, and {answer}" if keeps_either else answer, "reason": reason}
    if keeps_either and not fault and not (given.get("left") or given.get("right")):
        reason = "they are the same. Tap the piles' top cards to see where the other should go"
        return {"answer": "keep either", "reason": reason}
    return None


def _split(given: Given) -> tuple[Rules, Given]:
    keys = ("expansions", *RULES)
    rules = Rules(**{key: given[key] for key in keys if given.get(key) is not None})
    return rules, {key: value for key, value in given.items() if key not in keys}


def _score(given: Given) -> tuple[dict[str, Any], bool]:
    """And whether a laid card still lacks its partner: positions arrive one card at a time."""
    rules, _ = _split(given)
    players = len(numbers_in(given.get("score") or ())) or MIN_PLAYERS
    read = read_position({key: given.get(key) for key in _SCORED}, rules, players)
    hand, played = list(read.me.hand or ()), list(read.me.played or ())
    rodeo = [Event.WATER_RODEO] * (read.effect in (Play.SWIMMERS, Play.SHARKS))
    events = list(dict.fromkeys([*read.events_of(read.me), *rodeo]))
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
    if mine.wins_by_mermaids:
        obstacle = "these mermaids win the match at once"
    elif read.decision == Phase.CALL and have is not None and have < mine.points_to_call:
        obstacle = f"a call needs {counted(mine.points_to_call - have, 'more point')}"
    return {
        "points": have,
        "colour_bonus": mine.colour_bonus if counted_out else None,
        "breakdown": {source: points for source, points in mine.breakdown.items() if points},
        "obstacle": unpaired or obstacle or _still_to_enter(read),
    }, unpaired is not None


def _still_to_enter(read: Position) -> str | None:
    """What a question needs before it has any options."""
    hand, others = read.me.hand or (), read.seats[1:]
    caller = read.seats[read.caller or 0]
    if read.caller and caller.points is None and caller.played is None:
        return "type the caller's points, or tap their duos and their hand"
    match read.decision:
        case Phase.KEEP if len(read.drawn) < 2:
            return "tap the two cards that you drew"
        case Phase.DISCARD if not read.drawn:
            return "tap the card to discard"
        case Phase.PEEK if len(read.drawn) < 2:
            return "tap the cards that the lobster shows you"
        case Phase.LAY if not hand:
            return "tap the cards in your hand"
        case Phase.SEARCH if read.pile is None:
            return "choose the pile that the crabs search"
        case Phase.SEARCH if not read.piles[read.pile or 0].under:
            return "tap the cards of that pile, from the top down"
        case decision if decision in SWAPPING and read.victim is None:
            return "choose the opponent to swap with"
        case Phase.SWAP if not read.seats[read.victim or 0].hand:
            return "tap the cards in their hand"
        case Phase.GIVE if not read.wanted or len(hand) < 2:
            return "tap the card that you get, and then the cards in your hand"
        case Phase.ROB if sum(len(other.played or ()) for other in others) < 4:
            return "tap the duos that the others have laid: two or more"
        case Phase.EVENT if None in (read.me.event, read.new_event):
            return "choose the event that you hold and your new one"
    return None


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
