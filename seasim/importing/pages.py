"""The documents in a page as browsers save it: one file, a file with a folder, or an archive."""

import email
import gzip
import html
import io
import os
import plistlib
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote

from seasim.importing.log import SAVE_THE_REPLAY, NoGame
from seasim.records.files import GZIP
from simulator.errors import SeasimError
from strategies.text_files import decode, unreadable

MAX_BYTES = 64 << 20  # a long match's replay page has about 3 MB, and its pictures some more
MAX_TEXT = 8 << 20  # a page without a replay in it is slower to read
_MOST_FRAMES = 100
_PAGES = (".html", ".htm")
SUFFIXES = (*_PAGES, ".mhtml", ".mht", ".webarchive", ".json", ".txt")
_INLINE_FRAME = re.compile(r'\ssrcdoc="([^"]*)"')  # as add-ons save a page in one file
_DAMAGED = "it is cut short or damaged; save it again"


def files_in(folder: Path) -> Iterator[Path]:
    """Those that may hold a game, at any depth. A page's own folder is left to that page."""
    seen = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        files = [Path(parent, name) for name in sorted(names) if not name.startswith(".")]
        pages = {file.stem: file for file in files if file.suffix.lower() in _PAGES}
        folders[:] = sorted(name for name in folders if name[0] != "." and not _owned(name, pages))
        for file in filter(Path.is_file, files):
            if file.name.lower().removesuffix(".gz").endswith(SUFFIXES):
                yield file


def _owned(folder: str, pages: dict[str, Path]) -> bool:
    """Browsers name it in the user's language, as NAME_files or NAME-Dateien. So may a user."""
    page = pages.get(re.sub(r"[_.-][^\W\d_]+$", "", folder))
    with suppress(SeasimError):
        text = _text(read_file(page)) if page and page.is_file() else ""
        mention = re.compile(rf"""["'=](?:\./)?{re.escape(folder)}[/\\]""")
        return bool(mention.search(text) or mention.search(unquote(html.unescape(text))))
    return False


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return unpacked(file)
    except (OSError, ValueError) as error:
        raise error if isinstance(error, SeasimError) else unreadable("it", error) from None


def unpacked(file: IO[bytes]) -> bytes:
    """Its content, gzipped or not."""
    data = file.read(MAX_BYTES + 1)
    if data.startswith(GZIP) and len(data) <= MAX_BYTES:
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        except (EOFError, OSError, zlib.error):
            raise SeasimError(_DAMAGED) from None
    if len(data) > MAX_BYTES:
        raise SeasimError(f"it holds more than {MAX_BYTES >> 20} MiB; is it the right file?")
    return data


def documents(data: bytes, path: Path | None = None) -> list[str]:
    """The page and its frames. Only with its `path` can frames be found in its folder."""
    if data.startswith(b"bplist") or b"<key>WebMainResource</key>" in data[:1000]:
        try:
            return [_text(page) for page in dict.fromkeys(_webarchive_pages(plistlib.loads(data)))]
        except Exception:  # plistlib lets all sorts through
            raise SeasimError(_DAMAGED) from None
    if is_mhtml(data):
        parts = email.message_from_bytes(data.lstrip(b"\xef\xbb\xbf \r\n")).walk()
        pages = (p.get_payload(decode=True) for p in parts if p.get_content_type() == "text/html")
        return [_text(page) for page in pages if isinstance(page, bytes)]
    text = _text(data)
    inline = map(html.unescape, _INLINE_FRAME.findall(text)[:_MOST_FRAMES])
    text = _INLINE_FRAME.sub("", text)
    return [text, *inline, *(_frames_on_disk(text, path) if path else ())]


def is_mhtml(data: bytes) -> bool:
    return bool(re.search(rb"(?im)^content-type:\s*multipart/related", data[:4000]))


def is_markup(text: str) -> bool:
    """A title may come first, but not JSON, which can quote markup."""
    return bool(
        re.match(r"(?i)[\s\ufeff]*+(?:<|[^{\[<]{1,500}<(?:!doctype|html|script|div))", text)
    )


def frames_of(text: str) -> list[str]:
    """Their addresses."""
    from bs4 import BeautifulSoup

    tags = re.findall(r"(?i)<i?frame\s[^<>]*>", text)[:_MOST_FRAMES]
    return [str(t.get("src", "")) for tag in tags for t in BeautifulSoup(tag, "html.parser")()]


def without_markup(text: str) -> str:
    """The log of a saved game page has the lines that the panel hides."""
    if not is_markup(text):
        return text
    from bs4 import BeautifulSoup

    page = BeautifulSoup(re.sub(r"\s+", " ", text), "html.parser")
    for block in page(["div", "p", "li", "br"]):
        block.insert_before("\n")
        block.insert_after("\n")
    return (page.find(id="logs") or page).get_text()


def _text(data: bytes) -> str:
    try:
        return decode(data, "it")
    except SeasimError:
        fix = "unpack it first" if data.startswith(b"PK") else SAVE_THE_REPLAY
        raise NoGame(f"it is neither a saved page nor a text; {fix}") from None


def _webarchive_pages(archive: dict[str, Any]) -> Iterator[bytes]:
    """A binary list can name one frame any number of times, hence the limit."""
    frames = [archive]
    for frame in frames:
        if "html" in frame["WebMainResource"].get("WebResourceMIMEType", "html"):
            yield frame["WebMainResource"]["WebResourceData"]
        frames += frame.get("WebSubframeArchives", [])[: _MOST_FRAMES - len(frames)]


def _frames_on_disk(text: str, page: Path) -> Iterator[str]:
    """A frame is followed into a folder beside the page, and never out of that folder."""
    beside, seen, room = Path(os.path.realpath(page)).parent, set(), MAX_BYTES
    waiting: list[tuple[str, Path, Path | None]] = [(text, beside, None)]
    for text, parent, inside in waiting:
        addresses = frames_of(text)
        # Not every browser escapes the # or % of a page's title.
        for name in [*(unquote(re.split("[?#]", each)[0]) for each in addresses), *addresses]:
            relative = Path(name.replace("\\", "/"))
            if relative.anchor or ".." in relative.parts or "\0" in name:
                continue
            folder = inside or beside.joinpath(*relative.parts[:1])
            file = Path(os.path.realpath(parent / relative))
            if folder in file.parents and os.path.isfile(file) and file not in seen and room > 0:
                seen.add(file)
                room -= len(data := read_file(file))
                if b"\0" not in data:  # a frame may hold a picture
                    waiting.append((_text(data), file.parent, folder))
                    yield waiting[-1][0]
