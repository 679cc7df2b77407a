"""Which games a designer means to compare, and what to call them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from simulator.errors import SeasimError
from simulator.rules import Rules
from simulator.variant import Variant

USUAL_PLAYERS = 2


class StudiedGame(NamedTuple):
    rules: Rules
    players: int


def games_for(
    variants: Sequence[Variant], counts: Sequence[int], rules: Rules, against: Rules | None
) -> tuple[StudiedGame, ...]:
    """Before and after a change, or only the standard game.

    The change is the first that there is of: whatever is given twice, a variant, house rules,
    expansions and a player count. Both games have the rest.
    """
    variants = [*filter(None, [rules.variant]), *variants]
    if len(variants) + bool(against) > 2 or len(counts) > 2:
        raise SeasimError("balance compares two games; give at most two variants or player counts")
    first, last = counts[0], counts[-1]
    after = replace(rules, variant=variants[-1]) if variants else rules
    if against:
        before = against
    elif len(variants) == 2:
        before = replace(rules, variant=variants[0])
    elif len(counts) == 2:
        before = after
    elif variants:
        before = replace(rules, variant=None)
    elif rules != Rules(rules.expansions):
        before = Rules(rules.expansions)
    elif rules.expansions:
        before = Rules()
    elif last != USUAL_PLAYERS:
        before, first = rules, USUAL_PLAYERS
    else:
        return (StudiedGame(rules, last),)
    return StudiedGame(before, first), StudiedGame(after, last)


def names_of(games: Sequence[StudiedGame]) -> tuple[list[str], str]:
    """What sets each game apart, and what they share."""
    variants = [game.rules.variant for game in games]
    if variants[0] != variants[-1] and len({one and one.name for one in variants}) == 1:
        variants = [one and replace(one, name="") for one in variants]  # two drafts of one idea
    phrases = [
        replace(rules, variant=variant).phrases(players)
        for (rules, players), variant in zip(games, variants, strict=True)
    ]
    shared = [phrase for phrase in phrases[0] if phrase in phrases[-1]]
    unchanged = "no variant" if variants[0] != variants[-1] else "the usual rules"
    names = [
        ", ".join(phrase for phrase in own if phrase not in shared)
        or ("the standard game" if game.rules == Rules(game.rules.expansions) else unchanged)
        for game, own in zip(games, phrases, strict=True)
    ]
    return names, ", ".join(shared)
