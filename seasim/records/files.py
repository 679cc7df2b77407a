"""Reading files of records, a match at a time: JSON Lines, other JSON or notes, gzipped or not."""

import gzip
import io
import json
import os
import re
import zlib
from collections.abc import Iterator
from itertools import chain, repeat
from typing import IO, Any, NamedTuple

from seasim.records.header import RecordError
from seasim.records.notes.lines import split_notes
from seasim.records.notes.matches import read_notes
from simulator.errors import SeasimError
from simulator.rules import Rules
from strategies.text_files import FileName, decode, unreadable

MAX_RECORD = 1 << 23
"""Characters in a line, a match of notes, or other JSON. A usual match has 6,000."""

GZIP = b"\x1f\x8b"
_BLANKS = " \t\r\n\xa0\ufeff\x1a"
_NOT_UTF_8 = re.compile("[\udc80-\udcff]")
_JSON = re.compile(r"\{|\[(?!\s*[^\W\d_]|[\d ./-]+[^\d ,])")  # but a title may be in brackets
_BETWEEN_RECORDS = re.compile(r"[\s\ufeff\x1a]*")


class Stored(NamedTuple):
    """One record of a file. It is parsed only when asked for, so skipping it is quick."""

    number: int  # from 1
    text: str
    first_line: int | None = None  # of notes

    @property
    def is_notes(self) -> bool:
        return self.first_line is not None

    def parse(self) -> Any:
        if self.first_line is not None:
            with Rules().in_force():  # notes are of the standard cards
                return read_notes(self.text, self.number, self.first_line)
        try:
            return _DECODER.decode(self.text)
        except (ValueError, RecursionError) as error:
            raise RecordError(_not_json(error), self.number) from None


def read_records(path: FileName) -> Iterator[Stored]:
    """The records of a file, which must have at least one."""
    try:
        with open(os.path.expanduser(path), "rb") as file:
            yield from records_in(file, str(path))
    except OSError as error:
        raise unreadable(path, error) from None


def records_in(source: IO[bytes], name: str) -> Iterator[Stored]:
    number, file = 0, io.BufferedReader(source)  # type: ignore[type-var]
    try:
        data = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP) else file
        encoding = json.detect_encoding(data.peek(4))
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        lines = _lines(io.TextIOWrapper(data, encoding, errors), name)
        for number, (first_line, text) in enumerate(_texts(lines, name), 1):
            yield Stored(number, text, first_line)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        after = f" after match {number:,}" if number else ""
        raise RecordError(f"{name} is cut short or damaged{after}") from None
    if not number:
        raise RecordError(f"{name} holds no records")


def read_record(path: FileName, number: int) -> Any:
    """The `number`-th record of a file, from 1, parsed but not yet checked."""
    for stored in read_records(path):
        if stored.number == number:
            return stored.parse()
    raise SeasimError(f"there is no match {number:,}: {path} holds only {stored.number:,}")


def _lines(file: io.TextIOWrapper, name: str) -> Iterator[str]:
    """A line that is not UTF-8 is decoded like any other file that was saved so."""
    while line := _within_limit(file.readline(MAX_RECORD + 1)):
        if not line.isascii() and _NOT_UTF_8.search(line):
            line = decode(line.encode(errors="surrogateescape").replace(b"\0", b"?"), name)
        yield line


def _texts(lines: Iterator[str], path: FileName) -> Iterator[tuple[int | None, str]]:
    """Each record's text, after the line on which it starts if it is in notes."""
    first = next(((at, line) for at, line in enumerate(lines) if line.strip(_BLANKS)), None)
    if first is None:
        return
    blanks, line = first
    whole = chain(repeat("\n", blanks), [line], lines)
    if not _JSON.match(line.lstrip(_BLANKS)):
        matches = split_notes(whole, MAX_RECORD)
        if (match := next(matches, None)) is None:
            raise RecordError(
                f"{path} does not begin with a record in JSON, nor has it a line such as 'Players: "
                "Ann, Bob'; name a file that --record or `seasim import` wrote, or your notes"
            )
        yield from chain([match], matches)
    elif _is_one_line(line.strip(_BLANKS)):
        texts = (line.strip(_BLANKS) for line in whole)
        yield from ((None, text) for text in texts if text)
    else:
        document = io.StringIO()
        for part in chain([line], lines):
            if document.write(part) and document.tell() > MAX_RECORD:
                break
        yield from ((None, text) for text in _split(document.getvalue()))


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
