"""Checking the options that many commands share, alike for the command line and for Python."""

import logging
import re
import secrets
from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal

from reports.results.common import Conditions, Named
from simulator.errors import SeasimError, printable, quoted, unknown, whole_number
from simulator.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from strategies.catalog import Contender, Spec, resolve

MAX_GAMES = 10**12
MAX_SEED = 2**63 - 1
_LARGEST_STUDY = 10**9
_COUNT = re.compile(r"(\d{1,3}(?:[, ]\d{3})+|\d+(?:_\d+)*)(\.\d+)?(e[+-]?\d{1,3})? ?([kmb]?)")
_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}


def parse_count(given: object, what: str = "games", most: int = MAX_GAMES) -> int:
    """A count as people write it: 1e6, 1_000_000, 1,000,000, 250k or 1M."""
    found = _COUNT.fullmatch(str(given).strip().lower()[:100])
    if found:
        digits, fraction, exponent, suffix = found.groups("")
        if len(digits) <= 3 and len(fraction) == 4 and not exponent + suffix:
            raise SeasimError(
                f"{what} {quoted(given)} is ambiguous; write 1000 or 1,000 for a thousand"
            )
        number = Decimal(re.sub("[, _]", "", digits) + fraction + exponent) * _MULTIPLES[suffix]
        if 1 <= number <= most and number == int(number):
            return int(number)
    raise SeasimError(
        f"{what} must be a whole number from 1 to {most:,}, such as 5000, 250k or 1e6, "
        f"not {quoted(given)}"
    )


def study_size(quick: object, games: object, least: int) -> int | None:
    """The matches that were asked for, or None for a standard size."""
    if not isinstance(quick, bool):
        raise SeasimError(f"quick must be True or False, not {quoted(quick)}")
    size = None if games is None else parse_count(games, most=_LARGEST_STUDY)
    if size and quick:
        raise SeasimError("--quick and --games both set the size; give only one")
    if size and size < least:
        raise SeasimError(f"--games must be at least {least}, not {size}")
    return size


def flags(**values: object) -> list[str]:
    """Options as a command line has them. Those that are None or False are left out."""
    words = []
    for name, value in values.items():
        if value is not None and value is not False:
            items = [] if value is True else value if isinstance(value, list | tuple) else [value]
            words += [f"--{name.replace('_', '-')}", *map(str, items)]
    return words


def player_flags(strategies: Sequence[Named], play_out: object) -> list[str]:
    """For those who play on in advice or a review, the advised one first."""
    me, *others = (strategy.name for strategy in strategies)
    opponents = others if len(set(others)) > 1 else others[0]
    return flags(me=me, opponent=opponents, play_out=bool(play_out))


def deals_for(games: int, players: int) -> int:
    """Each deal is played once per seat rotation, so games round up to whole deals."""
    return -(-games // players)


def choose_seed(seed: object) -> int:
    return secrets.randbelow(10**9) if seed is None else whole_number("the seed", seed, 0, MAX_SEED)


def check_rules(rules: Rules | None) -> Rules:
    if rules is not None and not isinstance(rules, Rules):
        raise SeasimError(
            f"rules must be a seasim.Rules, such as Rules(edition='bga'), not {quoted(rules)}"
        )
    return rules or Rules()


def check_keywords(given: Iterable[str], allowed: Collection[str]) -> None:
    for name in given:
        if name in Rules.__dataclass_fields__ or name == "expansion":
            raise SeasimError(
                f"{name} is a rule; give it as in rules=seasim.Rules(expansions='salt')"
            )
        if name not in allowed:
            raise unknown("option", name, allowed)


def specs_of(given: Spec | Iterable[Spec]) -> list[Spec]:
    """One strategy or several, as a list."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


_SEARCHERS = ("champion", "grandmaster")


def without_search(contenders: Sequence[Contender]) -> tuple[Contender, ...]:
    """The line-up for valuing options. A search within each of those play-outs would take hours."""
    quick = {one: one.with_values({"rollouts": 0}) for one in contenders if searches(one)}
    for one, stand_in in quick.items():
        logging.getLogger("seasim").warning(
            "Options are valued with %s in place of %s, whose search would take hours.",
            *(printable(contender.label) for contender in (stand_in, one)),
        )
    return tuple(quick.get(one, one) for one in contenders)


def searches(contender: Contender) -> bool:
    has_rollouts = bool(contender.settings.get("rollouts"))
    return has_rollouts and issubclass(contender.cls, tuple(resolve(n).cls for n in _SEARCHERS))


def lineup_of(strategies: Sequence[Spec]) -> tuple[Contender, ...]:
    """One strategy for each player."""
    specs = specs_of(strategies)
    if not MIN_PLAYERS <= len(specs) <= MAX_PLAYERS:
        raise SeasimError(
            f"name one strategy for each of {MIN_PLAYERS} to {MAX_PLAYERS} players, "
            f"with spaces between them as in 'cautious aggressive', not {len(specs)}"
        )
    return tuple(map(resolve, specs))


def labels_of(contenders: Sequence[Contender]) -> list[str]:
    """A different name for each, even if a strategy plays twice."""
    specs = [contender.label for contender in contenders]
    if len(set(specs)) < len({contender.spec for contender in contenders}):
        specs = [contender.spec for contender in contenders]
    return [
        f"{spec} #{specs[: at + 1].count(spec)}" if specs.count(spec) > 1 else spec
        for at, spec in enumerate(specs)
    ]


def conditions(rules: Rules, players: int, seed: int) -> Conditions:
    return {
        "seed": seed,
        "players": players,
        "rules": {**rules.to_dict(), "target": rules.target_for(players)},
        "rules_text": rules.describe(players),
    }
