"""An unknown opponent's style, in words."""

from collections.abc import Iterator, Sequence

from reports.results.advice import AdviceResult
from reports.results.styles import AcrossStyles, InferredStyle
from reports.wording import whole_percent
from simulator.errors import listed

UNKNOWN = "unknown"
_NOTABLE = 0.4  # the chance of a style that is worth naming


def who_plays_on(names: Sequence[str]) -> str:
    """`names` are the advised player's strategy, then the opponents'."""
    me, *others = names
    rivals = "the opponent" if len(others) == 1 else "the opponents"
    you = f"You play the rest of the match as {me} does"
    unknown = "holds cards and answers a bet in one of many styles, and otherwise plays like master"
    if set(others) == {UNKNOWN}:
        return f"{you}. {'The' if len(others) == 1 else 'Each'} opponent is unknown: it {unknown}."
    named = f"{you}, and {rivals} as {others[0] if len(set(others)) == 1 else listed(others)}."
    return f"{named} An unknown one {unknown}." if UNKNOWN in others else named


def details(data: AdviceResult) -> Iterator[str]:
    if data.described and data.described.across_styles:
        yield _range(data.described.across_styles)
    for opponent in data.recorded.opponent_styles if data.recorded else ():
        yield inferred(opponent, "The opponent" if data.players == 2 else None)


def across(found: AcrossStyles) -> str:
    changes = [f"{label} against {rivals}" for label, rivals in better_against(found).items()]
    change = f"It is better to {'; and to '.join(changes)}."
    return f"{_range(found)} {change if changes else 'No style clearly changes the answer.'}"


def better_against(found: AcrossStyles | None) -> dict[str, str]:
    """The options that clearly beat the advised one against some styles, each with those."""
    better: dict[str, list[str]] = {}
    for row in found.styles if found else ():
        if row.changes:
            better.setdefault(row.label, []).append(f"“{row.style}”")
    return {label: f"the style {listed(styles, 'or')}" for label, styles in better.items()}


def _range(found: AcrossStyles) -> str:
    ranges = [f"you win the match {_span(found.win_probability_range)} of the time"]
    if found.bet_won_range:
        ranges.append(f"a bet holds {_span(found.bet_won_range)}")
    thin = ", though some styles had few samples" * any(row.thin for row in found.styles)
    return f"Depending on the opponent's style, {listed(ranges)}{thin}."


def inferred(opponent: InferredStyle, name: str | None = None) -> str:
    who, likeliest = name or f"Seat {opponent.seat}", opponent.styles[0]
    if likeliest.probability < _NOTABLE:
        return f"{who} has not yet shown a clear style."
    return f"{who} has so far played most like the style “{likeliest.style}”."


def _span(ends: Sequence[float]) -> str:
    return " to ".join(dict.fromkeys(map(whole_percent, ends)))
