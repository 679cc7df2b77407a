"""What would change the advice, in words."""

from reports.wording import counted
from simulator.rollouts.tally import CLEAR_LEAD, NEAR_THE_END, ScoreCase

SCORE_CASES = {
    ScoreCase.STOP_ENDS_IT_AHEAD: "you lead, and STOP would end the match",
    ScoreCase.STOP_ENDS_IT_BEHIND: "you trail, and STOP would end the match",
    ScoreCase.RIVAL_IS_NEAR: f"an opponent, not you, needs {NEAR_THE_END} or less",
    ScoreCase.AHEAD: f"you lead by {CLEAR_LEAD} or more",
    ScoreCase.LEVEL: "the score is close",
    ScoreCase.BEHIND: f"you trail by {CLEAR_LEAD} or more",
}
_FLIPS = {
    "opponent_cards": "{cards} in {whose} hand",
    "opponent_hand_size": "{cards} in {whose} hand",
    "opponent_known": "{amount} more {kind} known to be in {whose} hand",
    "hand": "{amount} more {kind} in {whose} hand",
    "opponent_points": "{points} for {who}",
    "points": "{points} for {who}",
    "score": "{whose} total at {after} and not {before}",
    "deck": "{cards} in the deck",
}


def players_case(players: int) -> str:
    return f"there are {players} players"


def band_case(players: int, least: int, most: int | None) -> str:
    cards = f"{least} to {most}" if least else f"up to {most}"
    if most is None:
        cards = f"over {least - 1}"
    elif most == least:
        cards = str(most)
    return f"the {'top ' * (players > 2)}opponent has {cards} cards"


def extreme_case(players: int, cards: int, is_low: bool) -> str:
    who = "the" if players == 2 else "each" if is_low else "an"
    return f"{who} opponent has {'only' if is_low else 'as many as'} {counted(cards, 'card')}"


def _more(amount: int, noun: str) -> str:
    number, things = counted(abs(amount), noun).split(" ", 1)
    return f"{number} {'more' if amount > 0 else 'fewer'} {things}"


def flip_sentence(key: str, amount: int, who: str, kind: str, after: int, deed: str) -> str:
    """The position's `key` changes by `amount`, for a total to `after`."""
    change = _FLIPS[key].format(
        amount=amount,
        cards=_more(amount, "card"),
        points=_more(amount, "card point"),
        who=who,
        whose="your" if who == "you" else f"{who}'s",
        kind=kind,
        after=after,
        before=after - amount,
    )
    return f"With {change}, {deed}."
