"""Finding the replays in a text: as JSON, or in a page that assigns them to `g_gamelogs`."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from seasim.importing.log import NoGame
from seasim.importing.pages import is_markup
from simulator.errors import SeasimError, printable

_ASSIGNED = r"g_gamelogs\s*=\s*(?=[{\[])"
_BARE = r"(?:^|(?<=[}\]]))[ \t\ufeff]*+(?=\{\s*\"|\[\s*[{\[])"
_OPTIONS = re.compile(r"tableOptions[\"']?\s*[:=]\s*(?=[{\[])")
_OPTION_NAMES = {"101": "salt", "102": "pepper", "110": "doubled"}
_SWITCH = {"1": False, "2": True}
_LONGEST_ERROR, _LONGEST_OPTIONS, _MOST_REPLAYS = 200, 1 << 16, 1000

# Ids are compared as text, and some tools save 12 as 12.0.
_DECODER = json.JSONDecoder(parse_float=lambda text: text.removesuffix(".0"))


class SavedReplay(NamedTuple):
    packets: list[dict[str, Any]]
    players: dict[str, str]  # names by id, where the file lists them
    table: int | None
    stated: dict[str, bool]  # the table's options, where the page has them


def replays_in(text: str) -> list[SavedReplay | SeasimError]:
    """Each one, or what is wrong with it."""
    start = re.compile(_ASSIGNED if is_markup(text) else f"{_ASSIGNED}|{_BARE}", re.MULTILINE)
    found: list[SavedReplay | SeasimError] = []
    at = 0
    while (match := start.search(text, at)) and len(found) <= _MOST_REPLAYS:
        try:
            value, at = _DECODER.raw_decode(text, match.end())
            found += islice(_unwrapped(value, {}), _MOST_REPLAYS + 1)
        except (ValueError, RecursionError):
            after = f" after replay {len(found)}" if found else ""
            found.append(SeasimError(f"its log is cut short or damaged{after}; save it again"))
            break
    if len(found) > _MOST_REPLAYS:
        return [SeasimError(f"it holds more than {_MOST_REPLAYS:,} replays; split it")]
    replays = [each for each in found if isinstance(each, SavedReplay)]
    options = [_options(text, match.end()) for match in islice(_OPTIONS.finditer(text), 2000)]
    options = [stated for stated in options if stated]
    if len(replays) in (1, len(options)):  # or else nothing says whose they are
        for replay, stated in zip(replays, options, strict=False):
            replay.stated.update(stated)
    return found


def site_error(message: object) -> SeasimError:
    words = printable(" ".join(str(message).split())[:_LONGEST_ERROR])
    return SeasimError(f'Board Game Arena sent an error instead of the game: "{words}"')


def _unwrapped(data: object, players: dict[str, str]) -> Iterator[SavedReplay | SeasimError]:
    if isinstance(data, dict):
        listed = data["players"] if isinstance(data.get("players"), list) else []
        named = (p for p in listed if isinstance(p, dict) and isinstance(p.get("name"), str))
        if "rounds" in data:
            yield NoGame("it is a seasim record already, which needs no import")
        elif data.get("error") and not data.get("data"):
            yield site_error(data["error"])
        else:
            players = players | {str(player.get("id")): player["name"] for player in named}
            yield from _unwrapped(data.get("logs", data.get("data")), players)
    elif not isinstance(data, list) or not any(isinstance(item, dict | list) for item in data):
        yield NoGame("it has no game log; save the replay page once the game has loaded")
    elif packets := [item for item in data if _is_packet(item)]:
        for table, its in _by_table(packets).items():
            yield SavedReplay(its, players, table, {})
    else:
        for item in data:
            yield from _unwrapped(item, players)


def _is_packet(item: object) -> bool:
    entries = item.get("data") if isinstance(item, dict) else None
    return isinstance(entries, list) and any(isinstance(e, dict) and "type" in e for e in entries)


def _by_table(packets: list[dict[str, Any]]) -> dict[int | None, list[dict[str, Any]]]:
    """A private packet may not name its table. It comes before the public one of its move."""
    tables: dict[int | None, list[dict[str, Any]]] = {}
    table, waiting = None, []
    for packet in packets:
        waiting.append(packet)
        names = f"{packet.get('channel')} /table/t{packet.get('table_id')}"
        if named := re.search(r"/table/t(\d{1,15})\b", names):
            table = int(named[1])
            tables.setdefault(table, []).extend(waiting)
            waiting = []
    tables.setdefault(table, []).extend(waiting)
    return tables


def _options(text: str, at: int) -> dict[str, bool]:
    """The site's layout is not documented: a value by id, or objects with an id and a value."""
    stated = {}
    with suppress(ValueError, RecursionError):
        data, _ = _DECODER.raw_decode(text[at : at + _LONGEST_OPTIONS])
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            if isinstance(value, dict):
                key, value = value.get("id", key), value.get("value")
            if str(key) in _OPTION_NAMES and str(value) in _SWITCH:
                stated[_OPTION_NAMES[str(key)]] = _SWITCH[str(value)]
    return stated
