"""Reading files that users type, however their editor saved them."""

import json
import os
import re
import tomllib
from pathlib import Path
from typing import Any

from simulator.errors import SeasimError, as_whole, listed, quoted

MAX_BYTES = 1 << 20
_MAX_KEY_PARTS = 16  # tomllib takes quadratic time and memory over a long dotted key
_TYPOGRAPHY = str.maketrans("\u201c\u201d\u2018\u2019\u00a0", "\"\"'' ")

FileName = str | os.PathLike[str]


def unreadable(path: FileName, error: OSError | ValueError) -> SeasimError:
    reason = getattr(error, "strerror", None) or str(error)
    return SeasimError(f"cannot read {path}: {reason[:1].lower()}{reason[1:]}")


def read_text(path: FileName, limit: int = MAX_BYTES) -> str:
    """The text of a file of at most `limit` bytes, with plain line ends."""
    try:
        with Path(os.path.expanduser(path)).open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    if len(data) > limit:
        raise SeasimError(f"{path} is larger than {limit:,} bytes; is it the right file?")
    return decode(data, str(path))


def decode(data: bytes, name: str) -> str:
    """Text with plain line ends. `name` is for the error."""
    from bs4 import UnicodeDammit

    encodings = [json.detect_encoding(data), "cp1252", "latin-1"]
    text = (UnicodeDammit(data, user_encodings=encodings).unicode_markup or "") if data else ""
    if "\0" in text:
        raise SeasimError(f"{name} is not a text file; save it as plain text, in UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def read_toml(path: FileName, limit: int = MAX_BYTES) -> dict[str, Any]:
    """A TOML file, with every key in lower case and `_` for its spaces and hyphens."""
    return parse_toml(read_text(path, limit), str(path))


def check_format(version: object, newest: int, name: str) -> int:
    number = as_whole(version)
    if number is None or not 1 <= number <= newest:
        raise SeasimError(
            f"{name} has format {quoted(version)}, but this seasim reads format "
            f"{listed(map(str, range(1, newest + 1)), 'or')}; correct it, or upgrade seasim"
        )
    return number


def tidy_key(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.strip().lower())


def parse_toml(text: str, name: str) -> dict[str, Any]:
    """`read_toml` for text. `name` is for the errors."""
    if re.search(rf"^[ \t\[]*(?:[\w\"' \t-]++\.){{{_MAX_KEY_PARTS}}}", text, re.MULTILINE):
        raise SeasimError(f"{name} is nested too deeply")
    try:
        try:
            data = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            data = tomllib.loads(text.translate(_TYPOGRAPHY))
        tidy: dict[str, Any] = _with_tidy_keys(data, name)
    except RecursionError:
        raise SeasimError(f"{name} is nested too deeply") from None
    except SeasimError:
        raise
    except ValueError as error:
        raise SeasimError(f"{name} is not valid TOML: {_explained(error, text)}") from None
    return tidy


def _explained(error: ValueError, text: str) -> str:
    message = str(error)[:200]
    place = re.search(r"at line (\d+)", message)
    line = f": {quoted(text.split(chr(10))[int(place[1]) - 1].strip())}" if place else ""
    hint = '; text needs quotes, as in name = "text"' if "Invalid value" in message else ""
    return message[:1].lower() + message[1:] + line + hint


def _with_tidy_keys(value: Any, name: str) -> Any:
    if isinstance(value, list):
        return [_with_tidy_keys(item, name) for item in value]
    if not isinstance(value, dict):
        return value
    tidy = {}
    for key, item in value.items():
        plain = tidy_key(key)
        if plain in tidy:
            raise SeasimError(f"{name} sets {quoted(plain)} twice; remove one")
        tidy[plain] = _with_tidy_keys(item, name)
    return tidy
