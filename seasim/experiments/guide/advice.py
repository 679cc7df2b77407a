"""Twelve pieces of common advice, and exactly what it is to follow each or not."""

from typing import NamedTuple

from strategies.guide.habits import NEEDED_POINTS, SECURE_LEAD


class CommonAdvice(NamedTuple):
    """`follows` and `ignores` are values of the parameter `habit` of the strategy `habits`."""

    words: str
    habit: str
    follows: str
    ignores: str
    follows_by: str
    ignores_by: str


AS_USUAL = "expert"
_COIN = "Tosses a coin in the same spots."
ADVICE = (
    CommonAdvice(
        "Watch the discard piles",
        *("watch_piles", AS_USUAL, "no"),
        "Remembers what opponents took, discarded and passed over.",
        "Knows only the size of their hands, and what they have laid.",
    ),
    CommonAdvice(
        "Do not discard what an opponent needs",
        *("deny", "yes", "no"),
        f"Of two drawn cards, keeps the one that would add {NEEDED_POINTS} or more points to the "
        "next player's known cards, if the other would not.",
        "Keeps and discards as if it knew nothing of opponents' hands.",
    ),
    CommonAdvice(
        "Use boats for tempo",
        *("boats", "yes", "no"),
        "Takes a second boat unless a card in view adds more points, and lays the pair at once.",
        "Tosses a coin on whether to take that boat.",
    ),
    CommonAdvice(
        "Concentrate on a colour",
        *("one_colour", "yes", "no"),
        "Of two drawn cards that add the same points, keeps the colour that it has more of.",
        _COIN,
    ),
    CommonAdvice(
        "Focus on one or two sets",
        *("few_sets", "yes", "no"),
        "Of two drawn cards that add the same points, keeps the one that starts no third set.",
        _COIN,
    ),
    CommonAdvice(
        "Read opponents' laid duos",
        *("read_duos", AS_USUAL, "no"),
        "Sees which cards opponents have laid.",
        "Counts their laid cards as so many unknown cards in hand.",
    ),
    CommonAdvice(
        "Call as soon as you can",
        *("call_at_once", "yes", AS_USUAL),
        "Never plays on when it may call, and chooses the call itself.",
        "Plays on when it sees fit.",
    ),
    CommonAdvice(
        "Prefer LAST CHANCE",
        *("last_chance", "yes", "no"),
        "Calls LAST CHANCE or plays on, and never calls STOP.",
        "Calls STOP or plays on, and bets only if STOP is forbidden.",
    ),
    CommonAdvice(
        "STOP when it secures the match",
        *("secure_match", "yes", "no"),
        f"Calls STOP if that reaches the target, {SECURE_LEAD} or more ahead of every opponent's "
        "total plus a point a card.",
        "Calls LAST CHANCE or plays on in the same spots.",
    ),
    CommonAdvice(
        "Always lay duos",
        *("lay_duos", "yes", AS_USUAL),
        "Lays every duo in the go in which it gets it.",
        "Holds a duo back when it sees fit.",
    ),
    CommonAdvice(
        "Dig for multipliers with crabs",
        *("dig", "yes", "no"),
        "Its crabs fetch a multiplier whenever a pile has one that would score.",
        "Its crabs take any other card instead.",
    ),
    CommonAdvice(
        "Remember the buried cards",
        *("remember", AS_USUAL, "no"),
        "Remembers every card in both piles.",
        "Knows only the top cards, and sends its crabs to the taller pile.",
    ),
)
