"""A variant as people write it: a TOML file, lines of one, or a dict like it."""

import os
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from seasim.reading.card_text import items_of, parse_cards_of, parse_kind
from seasim.reading.card_words import kind_name
from simulator.errors import SeasimError, as_whole, listed, printable, quoted, unknown
from simulator.kinds import SETS, Colour, Kind
from simulator.variant import (
    FORMAT,
    SAME_DUO,
    STANDARD_CARDS,
    STANDARD_POINTS,
    Face,
    Variant,
    checked_points,
)
from strategies.text_files import check_format, parse_toml, read_toml, tidy_key

_MAX_BYTES, _LONGEST_NAME = 1 << 16, 60
_POINTS_KEYS = {kind_name(kind, number) for kind in STANDARD_POINTS for number in (1, 2)}
_RULE_KEYS = ("call_points", "target", "expansion", "expansions", "players")
_ALL_OF_A_KIND = re.compile(r"(?i)\ball (?:the )?(?:\d+ )?(\w+)")


def read_variant(given: object) -> Variant:
    """What `Rules` makes of its `variant`."""
    if isinstance(given, Mapping):
        return _variant(given, "the variant")
    if not isinstance(given, str | os.PathLike):
        raise SeasimError(f"a variant is a TOML file, or a dict like one, not {quoted(given)}")
    if is_inline(given):
        return _variant(parse_toml(str(given), "the variant"), "the variant")
    if not (data := read_toml(given, _MAX_BYTES)):
        raise SeasimError(f"{given} is empty; write a change, such as points.captain = 2")
    return _variant(data, os.fspath(given))


def is_inline(given: object) -> bool:
    """Whether it is a file's text, such as `points.captain=2`, instead of its name."""
    return isinstance(given, str) and "=" in given and not given.lower().endswith(".toml")


def _variant(data: Mapping[Any, Any], source: str) -> Variant:
    check_format(
        {tidy_key(str(k)): v for k, v in data.items()}.get("format", FORMAT), FORMAT, source
    )
    try:
        keys = _table(data, "", ("format", "name", "points", "cards"))
        cards = _table(keys.get("cards", {}), "cards", ("remove", "add"))
        remove, add = (_faces(entry, cards.get(entry, ())) for entry in ("remove", "add"))
        name = keys.get("name", "")
        if (
            not isinstance(name, str)
            or len(name := printable(" ".join(name.split()))) > _LONGEST_NAME
        ):
            raise SeasimError(f"name: give a text of at most {_LONGEST_NAME} characters")
        points = _points(_table(keys.get("points", {}), "points"))
    except SeasimError as error:
        raise SeasimError(f"{source}: {error}") from None
    put_back = remove & add & STANDARD_CARDS
    removed, added = (tuple(sorted((faces - put_back).elements())) for faces in (remove, add))
    return Variant(points, removed, added, name)


def _table(given: object, name: str, known: tuple[str, ...] = ()) -> dict[str, Any]:
    if not isinstance(given, Mapping):
        raise SeasimError(f"{name} must be a table, headed [{name}], not {quoted(given)}")
    table = {tidy_key(str(key)): value for key, value in given.items()}
    if len(table) < len(given):
        raise SeasimError(f"a key of {name or 'it'} is set twice; remove one")
    for key in table:
        if key in ("add", "remove") and name != "cards":
            raise SeasimError(f"{key} belongs under the heading [cards]")
        if key in _POINTS_KEYS and name != "points":
            raise SeasimError(f"{key} belongs under the heading [points]")
        if key in _RULE_KEYS:
            raise SeasimError(f"{key} is no part of a variant; give it with the other rules")
        if known and key not in known:
            raise unknown(f"{name} key".strip(), key, known)
    return table


def _points(table: Mapping[str, Any]) -> tuple[tuple[Kind, tuple[int, ...]], ...]:
    found: dict[Kind, tuple[str, tuple[int, ...]]] = {}
    for key, value in table.items():
        kind = scoring_kind(key)
        figures = read_figures(kind, value, f"points.{key}")
        other, earlier = found.setdefault(kind, (key, figures))
        if earlier != figures:
            raise SeasimError(f"points.{other} and points.{key} are the same points; keep one")
    return tuple((k, found[k][1]) for k in sorted(found) if found[k][1] != STANDARD_POINTS[k])


def scoring_kind(name: str) -> Kind:
    """The kind under which a card's points are kept."""
    try:
        kind = parse_kind(name)
    except SeasimError as error:
        raise SeasimError(f"points: {error}") from None
    return SAME_DUO.get(kind, kind)


def read_figures(kind: Kind, given: object, entry: str) -> tuple[int, ...]:
    """From a number, a list, or a text such as 0/2/4."""
    if isinstance(given, str):
        given = re.split(r"\s*[,/]\s*|\s+", given.strip("[] "))
    if kind in SETS and not isinstance(given, list | tuple | range):
        usual = list(STANDARD_POINTS[kind])
        raise SeasimError(f"{entry}: list a set's points for 1, 2... cards, as in {usual}")
    items = given[:100] if isinstance(given, list | tuple | range) else [given]
    return checked_points(
        kind, tuple(-1 if (n := as_whole(i)) is None else n for i in items), entry
    )


def _faces(entry: str, given: object) -> Counter[Face]:
    def usual(kind: int) -> list[Face]:
        return [face for face in STANDARD_CARDS.elements() if face.kind == kind]

    def colours(kind: int) -> list[Colour]:
        return [*Colour] if entry == "add" else sorted({face.colour for face in usual(kind)})

    def counted(found: re.Match[str]) -> str:
        return f"{len(usual(parse_kind(found[1])))} {found[1]}"

    faces: Counter[Face] = Counter()
    try:
        if entry == "remove":
            given = [
                _ALL_OF_A_KIND.sub(counted, t) if isinstance(t, str) else t for t in items_of(given)
            ]
        for (kind, colour), number in Counter(parse_cards_of(given, colours)).items():
            if colour is not None or len(set(usual(kind))) == 1:
                faces[usual(kind)[0] if colour is None else Face(kind, colour)] += number
            elif entry == "remove" and number == len(usual(kind)):
                faces.update(usual(kind))
            else:
                choices = listed((colour.label for colour in colours(kind)), "or")
                every = f"; or remove all {len(usual(kind))} {kind_name(kind, 2)}"
                raise SeasimError(
                    f"say which {kind.label}: it can be {choices}{every * (entry == 'remove')}"
                )
    except SeasimError as error:
        raise SeasimError(f"cards.{entry}: {error}") from None
    return faces
