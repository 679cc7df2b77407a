"""What matches are like under some rules, and how other rules change that."""

from reports.results.common import Character
from reports.results.estimate import Estimate
from reports.wording import Style, number, percent, tenths
from simulator.errors import listed

RARE = Style(2, 100, "%")
MEASURES = {
    "starter_win_rate": ("matches won by the starter", percent),
    "mermaid_win_rate": ("matches won by mermaids", RARE),
    "rounds_per_game": ("rounds in a match", number),
    "turns_per_round": ("goes in a round", tenths),
    "points_per_round": ("a player's points in a round", number),
    "last_chance_share": ("rounds that end in a bet", percent),
    "bets_won_per_bet": ("bets won", percent),
    "empty_deck_share": ("void rounds", RARE),
}
_MOST_NAMED = 3

# Less than these is of no use to a designer, and may come from the master's course alone.
_LEAST_CHANGE_OF_A_RATE = 0.02
_LEAST_CHANGE = {
    "worth": 0.25,
    "rounds_per_game": 0.15,
    "turns_per_round": 0.5,
    "points_per_round": 0.25,
    **dict.fromkeys(("last_chance_share", "stop_share"), 0.04),  # the master has many close calls
    **dict.fromkeys(("empty_deck_share", "mermaid_win_rate", "unfinished_share"), 0.005),
}


def least_change(measure: str) -> float:
    return _LEAST_CHANGE.get(measure, _LEAST_CHANGE_OF_A_RATE)


def is_clear(measure: str, gap: Estimate) -> bool:
    return bool(gap.side()) and abs(gap.value) >= least_change(measure)


def change(base: Character, other: Character) -> str:
    """As "raises ... from 1 to 2 and lowers ...": the clear changes, the clearest first."""
    before, after = base.flat(), other.flat()
    gaps = {key: after[key].minus(before[key]).as_one_of(len(MEASURES)) for key in MEASURES}
    changed = [key for key, gap in gaps.items() if is_clear(key, gap)]
    changed.sort(key=lambda key: after[key].margin / abs(after[key].value - before[key].value))
    return moved([(*MEASURES[key], before[key], after[key]) for key in changed[:_MOST_NAMED]])


def moved(measures: list[tuple[str, Style, Estimate, Estimate]]) -> str:
    """Each has its words, its style, and its figures before and after."""
    parts = [
        f"{'raises' if new.value > old.value else 'lowers'} {words} "
        f"from {style(old)} to {style(new)}"
        for words, style, old, new in measures
    ]
    return listed(parts) or "makes no clear difference to anything measured"
