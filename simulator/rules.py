"""The rules that a match is played under: players, expansions, edition and house rules."""

import pkgutil
import re
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from simulator.errors import SeasimError, quoted, unknown, whole_number
from simulator.variant import STANDARD, CardSet, Variant, card_set, in_force

MIN_PLAYERS, MAX_PLAYERS = 2, 4
MAX_TARGET, MAX_CALL_POINTS = 500, 30
EXPANSIONS = ("salt", "pepper")
EDITIONS = ("rulebook", "bga")
TIE_BREAKS = ("last-round", "last-player")
STANDARD_TARGETS = {2: 40, 3: 35, 4: 30}
STANDARD_CALL_POINTS = 7
_VARIANT_READER = "seasim.reading.variants:read_variant"  # this package reads no files itself


@dataclass(frozen=True)
class Rules:
    """A rule set, for any number of players.

    Attributes:
        expansions: any of "salt" and "pepper".
        edition: "rulebook", or "bga", where a LAST CHANCE bet survives the deck running out.
        target: the total that ends the match; by default 40, 35 or 30 for 2, 3 or 4 players.
        call_points: the card points needed to call STOP or LAST CHANCE.
        white_is_colour: whether white cards form a colour group.
        tie_break: tied totals go to the best "last-round", or to the "last-player" (2022).
        variant: other points or cards: a TOML file, its text, or a dict like it.
    """

    expansions: Iterable[str] = ()
    edition: str = "rulebook"
    target: int | None = None
    call_points: int = STANDARD_CALL_POINTS
    white_is_colour: bool = True
    tie_break: str = "last-round"
    variant: Any = None

    def __post_init__(self) -> None:
        single = isinstance(self.expansions, str) or not isinstance(self.expansions, Iterable)
        given = [self.expansions] if single else self.expansions
        names = [name for text in given for name in expansion_names(text)]
        chosen = {_one_of("expansion", name, EXPANSIONS) for name in names}
        if not isinstance(self.white_is_colour, bool):
            raise SeasimError(
                f"white_is_colour must be true or false, not {quoted(self.white_is_colour)}"
            )
        tidy = {
            "expansions": tuple(name for name in EXPANSIONS if name in chosen),
            "edition": _one_of("rules", self.edition, EDITIONS),
            "tie_break": _one_of("tie-break", self.tie_break, TIE_BREAKS),
            "call_points": whole_number("the points to call", self.call_points, 1, MAX_CALL_POINTS),
            "target": None
            if self.target is None
            else whole_number("the target score", self.target, 1, MAX_TARGET),
        }
        if not isinstance(self.variant, Variant | None):
            tidy["variant"] = pkgutil.resolve_name(_VARIANT_READER)(self.variant)
        for name, value in tidy.items():
            object.__setattr__(self, name, value)
        _ = self.cards  # so that a variant that does not fit is refused at once

    @property
    def cards(self) -> CardSet:
        return STANDARD if self.variant is None else card_set(self.variant, self.salt)

    def in_force(self) -> AbstractContextManager[None]:
        """Whatever plays, scores or names cards must do so within this."""
        return in_force(self.cards)

    def refuse_variant(self, what: str, fix: str) -> None:
        if self.cards != STANDARD:
            raise SeasimError(f"{what} is for the standard cards and points, not a variant; {fix}")

    @property
    def salt(self) -> bool:
        return "salt" in self.expansions

    @property
    def pepper(self) -> bool:
        return "pepper" in self.expansions

    def target_for(self, players: int) -> int:
        return self.target or STANDARD_TARGETS[players]

    def max_rounds(self, players: int) -> int:
        """A match still going after this many rounds is given up as unfinished."""
        return max(100, 2 * self.target_for(players))

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON; `Rules(**data)` reads it back."""
        plain = {name: value for name, value in vars(self).items() if name != "variant"}
        variant = {"variant": self.variant.to_dict()} if self.variant else {}
        return plain | {"expansions": list(self.expansions)} | variant

    def describe(self, players: int, *others: int) -> str:
        return ", ".join(self.phrases(players, *others))

    def phrases(self, *players: int) -> list[str]:
        """For several numbers of players, they read "2/3 players" and "to 40/35 points"."""
        game = " + ".join(f"Extra {name.title()}" for name in self.expansions) or "base game"
        counts, targets = (
            "/".join(map(str, dict.fromkeys(numbers)))
            for numbers in (players, map(self.target_for, players))
        )
        parts = [f"{counts} players", game, f"{self.edition} rules", f"to {targets} points"]
        if self.call_points != STANDARD_CALL_POINTS:
            parts.append(f"calls from {self.call_points} points")
        if not self.white_is_colour:
            parts.append("white is not a colour")
        if self.tie_break == "last-player":
            parts.append("ties go to whoever played last")
        if self.variant:
            parts.append(self.variant.describe())
        return parts

    def flags(self) -> list[str]:
        """The command-line options that select these rules."""
        words = [word for name in self.expansions for word in ("--expansion", name)]
        if self.edition != Rules.edition:
            words += ["--rules", self.edition]
        if self.target is not None:
            words += ["--target", str(self.target)]
        if self.call_points != Rules.call_points:
            words += ["--call-points", str(self.call_points)]
        if not self.white_is_colour:
            words.append("--no-white-colour")
        if self.tie_break != Rules.tie_break:
            words += ["--tie-break", self.tie_break]
        for line in self.variant.lines() if self.variant else ():
            words += ["--variant", line]
        return words


def expansion_names(text: object) -> list[object]:
    """The names in a text such as "Extra Salt + Extra Pepper", not yet checked."""
    if not isinstance(text, str):
        return [text]
    return [word for word in _words(text) if word not in ("extra", "and", "none", "base", "game")]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower().replace("board game arena", "bga"))


def _one_of(what: str, name: object, choices: tuple[str, ...]) -> str:
    tidy = "-".join(_words(name)) if isinstance(name, str) else None
    if tidy is None or tidy not in choices:
        raise unknown(what, name, choices)
    return tidy


def player_count(players: object) -> int:
    return whole_number("the number of players", players, MIN_PLAYERS, MAX_PLAYERS)


MIXES = tuple(Rules(names) for names in ((), "salt", "pepper", EXPANSIONS))
