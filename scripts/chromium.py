"""The Chromium on PATH, for the pictures in the docs and the tests of the pages."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser")  # the quickest first
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
PROGRAM = next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def launched() -> Iterator[Browser]:
    if not PROGRAM:
        raise SystemExit("This needs chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=PROGRAM, args=_FLAGS)
