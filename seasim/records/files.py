"""Reading files of records, a match at a time: JSON Lines, other JSON or notes, gzipped or not."""

import gzip
import io
import json
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from seasim.records.header import RecordError
from seasim.records.notes import read_notes, split_notes
from simulator.errors import SeasimError
from strategies.text_files import FileName, decode, unreadable

MAX_RECORD = 1 << 23
"""Characters in a line, or in a file that is not JSON Lines. A usual match has 6,000."""

_GZIP = b"\x1f\x8b"
_BLANKS = " \t\r\n\xa0\ufeff\x1a"
_BETWEEN_RECORDS = re.compile(r"[\s\ufeff\x1a]*")


class Stored(NamedTuple):
    """One record of a file. It is parsed only when asked for, so skipping it is quick."""

    number: int  # from 1
    text: str
    is_notes: bool = False

    def parse(self) -> Any:
        if self.is_notes:
            return read_notes(self.text, self.number)
        try:
            return _DECODER.decode(self.text)
        except (ValueError, RecursionError) as error:
            raise RecordError(_not_json(error), self.number) from None


def read_records(path: FileName) -> Iterator[Stored]:
    """The records of a file, which must have at least one."""
    number = 0
    try:
        with open(os.path.expanduser(path), "rb") as file:
            data = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP) else file
            encoding = json.detect_encoding(data.peek(4))
            start = data.peek(4).decode(encoding, "ignore").lstrip(_BLANKS)
            if is_notes := start[:1] not in "{[":
                texts = _notes(data.read(MAX_RECORD + 1), path)
            else:  # only names can be more than ASCII, so a wrong guess loses little
                texts = _texts(io.TextIOWrapper(data, encoding, errors="replace"))
            for number, text in enumerate(texts, 1):
                yield Stored(number, text, is_notes)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        after = f" after match {number:,}" if number else ""
        raise RecordError(f"{path} is cut short or damaged{after}") from None
    except OSError as error:
        raise unreadable(path, error) from None
    if not number:
        raise RecordError(f"{path} holds no records")


def read_record(path: FileName, number: int) -> Any:
    """The `number`-th record of a file, from 1, parsed but not yet checked."""
    for stored in read_records(path):
        if stored.number == number:
            return stored.parse()
    raise SeasimError(f"there is no match {number:,}: {path} holds only {stored.number:,}")


def _notes(data: bytes, path: FileName) -> Iterator[str]:
    if len(data) > MAX_RECORD:
        raise RecordError(
            f"{path} is not JSON, and is longer than notes may be: {MAX_RECORD:,} bytes"
        )
    texts = []
    with suppress(SeasimError):  # it is no text at all
        texts = split_notes(decode(data, str(path)))
    if not texts:
        raise RecordError(
            f"{path} does not begin with a record in JSON, nor has it a line such as 'Players: "
            "Ann, Bob'; name a file that --record or `seasim import` wrote, or your notes"
        )
    return iter(texts)


def _texts(file: io.TextIOWrapper) -> Iterator[str]:
    lines = iter(lambda: file.readline(MAX_RECORD + 1), "")
    first = True
    for line in lines:
        text = _within_limit(line).strip().strip("\ufeff\x1a")
        if text and first and not _is_one_line(text):
            yield from _split(line + file.read(MAX_RECORD + 1))
        elif text:
            yield text
        first = first and not text


def _is_one_line(text: str) -> bool:
    return text[0] == "{" and text[-1] == "}" and text.count("{") == text.count("}")


def _split(document: str) -> Iterator[str]:
    """Records laid out freely, one after another or in a list."""
    at = number = 0
    while (at := _BETWEEN_RECORDS.match(document, at).end()) < len(document):  # type: ignore[union-attr]
        try:
            value, at = _DECODER.raw_decode(document, at)
        except (ValueError, RecursionError) as error:
            if not isinstance(error, json.JSONDecodeError) or error.lineno > 2:
                _within_limit(document)
            raise RecordError(_not_json(error), number + 1) from None
        _within_limit(document)
        for record in value if isinstance(value, list) else [value]:
            number += 1
            yield json.dumps(record)


def _within_limit(text: str) -> str:
    if len(text) > MAX_RECORD:
        raise RecordError(
            f"a record is longer than {MAX_RECORD:,} characters; put one match on each line"
        )
    return text


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise SeasimError("an object has the same key twice")
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)


def _not_json(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        line = f"line {error.lineno}, " if error.lineno > 1 else ""
        problem = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        return f"not valid JSON, or cut short: {problem} at {line}column {error.colno}"
    if isinstance(error, RecursionError):
        return "the JSON is nested too deeply to be a record"
    return str(error) if isinstance(error, SeasimError) else "the JSON has an overlong number"
