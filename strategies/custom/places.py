"""Pointing at the line of a user's code that is at fault."""

import linecache
import os
import sysconfig
import traceback
from pathlib import Path
from types import FunctionType

from simulator.errors import SeasimError, suggestion
from strategies.policies import PACKAGES

_NOT_USERS = (
    *(str(Path(__file__).parents[2] / package) + os.sep for package in PACKAGES),
    sysconfig.get_path("stdlib") + os.sep,
    "<frozen",
)
_LONGEST_MESSAGE = 200


def place(file: str, line: int | None) -> str:
    here = os.getcwd() + os.sep
    return f"{file.removeprefix(here)}, line {line}" if line else file.removeprefix(here)


def mistake(file: str, line: int | None, problem: str) -> SeasimError:
    return SeasimError(f"{place(file, line)}: {problem}")


def mistake_in(function: FunctionType, problem: str) -> SeasimError:
    return mistake(function.__code__.co_filename, function.__code__.co_firstlineno, problem)


def raised_at(error: BaseException, files: set[str]) -> tuple[str, int | None]:
    """The innermost line of these files, or else of any user's code, that `error` passed."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if frame.filename in files]
    theirs = theirs or [frame for frame in frames if not frame.filename.startswith(_NOT_USERS)]
    last = (theirs or frames)[-1]
    return last.filename, last.lineno


def summary(error: BaseException) -> str:
    message = str(error).strip().partition("\n")[0][:_LONGEST_MESSAGE]
    return f"{type(error).__name__}: {message}" if message else type(error).__name__


def remember(file: str, text: str) -> None:
    """Make `text` the source that tracebacks, debuggers and the translator see for `file`."""
    linecache.cache[file] = (len(text), None, text.splitlines(keepends=True), file)


def nearest(name: str, choices: list[str]) -> str:
    """`suggestion`, for names in which letter case matters."""
    hint = suggestion(name, [choice.lower() for choice in choices])
    spelt = {f"did you mean '{choice.lower()}'?": f"did you mean '{choice}'?" for choice in choices}
    return spelt.get(hint) or suggestion("", choices)
