"""The pocket page in Chromium, which must be on PATH, and the pictures that are taken there."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import Page

from scripts import chromium

ROOT = Path(__file__).parents[2]
POCKET = ROOT / "docs" / "pocket"
_PHONE, _ICON, _GAP = {"width": 360, "height": 680}, 192, 20
_A_MATCH = """change({names: ["Ann", "Bob", "", ""], rounds: [
  {scores: [11, 3], ender: 0}, {scores: [2, 12], ender: 1}, {scores: [7, 5], ender: 0}]})"""


@contextmanager
def opened() -> Iterator[Page]:
    with chromium.launched() as browser:
        page = browser.new_page(viewport=_PHONE)
        page.goto((POCKET / "index.html").as_uri())
        yield page


def take_pictures() -> None:
    """The README's, and the icon for a phone's home screen."""
    with opened() as page:
        page.evaluate(_A_MATCH)
        shots = [page.screenshot()]
        for label, number in (("card points", 9), ("one colour", 3), ("Bob's cards", 6)):
            page.get_by_role("group", name=label).get_by_text(str(number), exact=True).first.click()
        page.mouse.move(0, 0)
        shots.append(page.screenshot())
        page.set_viewport_size({"width": _ICON, "height": _ICON})
        page.goto((ROOT / "seasim" / "web" / "static" / "icon.svg").as_uri())
        page.screenshot(path=POCKET / "made" / "icon.png", omit_background=True)
    left, right = (ImageOps.expand(Image.open(io.BytesIO(shot)), 2, "#0b3c5d") for shot in shots)
    both = Image.new("RGB", (2 * left.width + _GAP, left.height), "white")
    both.paste(left)
    both.paste(right, (left.width + _GAP, 0))
    small = both.quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=2)
    small.save(ROOT / "docs" / "images" / "pocket.png", optimize=True)
