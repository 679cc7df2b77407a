"""The errors that users can cause, and the wording that they share."""

import difflib
import re
import shlex
import sys
from collections.abc import Iterable
from typing import SupportsIndex

_LONGEST_QUOTE = 60
_LONGEST_LIST = 16
ON_WINDOWS = sys.platform == "win32"


class SeasimError(ValueError):
    """Bad input. The message is one line that names the cause and the fix."""

    exit_code = 2


class Unavailable(SeasimError):
    """The input may be right, but this installation lacks a package that it needs."""

    exit_code = 1


def printable(text: str) -> str:
    """`text` on one line, with control characters spelt out, so that a terminal only shows it."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def quoted(value: object) -> str:
    """A user's value, made short and safe to print."""
    try:
        text = repr(value)
    except (RecursionError, ValueError):  # nested too deeply, or with too many digits
        text = f"<a huge {type(value).__name__}>"
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."


def command_line(words: Iterable[str]) -> str:
    """A command to paste into this system's shell."""
    return " ".join(map(_in_windows_quotes if ON_WINDOWS else shlex.quote, words))


def _in_windows_quotes(word: str) -> str:
    """For cmd.exe and PowerShell alike. `subprocess.list2cmdline` leaves their & and ; bare."""
    if re.fullmatch(r"[\w%+=:./\\-]+", word):
        return word
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'


def install_hint(*packages: str) -> str:
    """How to add optional packages. seasim is on no index, so they are named one by one."""
    return f"install it with: {command_line([sys.executable, '-m', 'pip', 'install', *packages])}"


def listed(words: Iterable[str], joint: str = "and") -> str:
    """As "a, b and c"."""
    *others, last = list(words) or [""]
    return f"{', '.join(others)} {joint} {last}" if others else last


def suggestion(name: str, choices: Iterable[str]) -> str:
    """What to type instead of `name`: the nearest choice, or else the choices."""
    known = list(choices)
    nearest = difflib.get_close_matches(name[:_LONGEST_QUOTE].lower(), known, n=1)
    if nearest:
        return f"did you mean '{nearest[0]}'?"
    if not known:
        return "there are none to choose from"
    more = ", ..." if len(known) > _LONGEST_LIST else ""
    return f"choose from {', '.join(known[:_LONGEST_LIST])}{more}"


def unknown(what: str, name: object, choices: Iterable[str]) -> SeasimError:
    text = name if isinstance(name, str) else quoted(name)
    return SeasimError(f"unknown {what} {quoted(name)}; {suggestion(text, choices)}")


def as_whole(value: object) -> int | None:
    """The integer that `value` plainly is: 42, 42.0 or "42", but neither True nor "42.000"."""
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < 2**53 else None
    if isinstance(value, str):
        found = re.fullmatch(r"\s*([+-]?[0-9]{1,20})(\.0{0,2})?\s*", value)
        return int(found[1]) if found else None
    return int(value) if isinstance(value, SupportsIndex) and not isinstance(value, bool) else None


def whole_number(what: str, value: object, low: int, high: int) -> int:
    """`value` as an integer, provided that it is one from `low` to `high`."""
    number = as_whole(value)
    if number is None or not low <= number <= high:
        raise SeasimError(
            f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(value)}"
        )
    return number
