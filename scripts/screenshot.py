"""Retake docs/images/serve.png: advice on a desktop, beside a practice match on a phone.

It needs the `web` and `test` extras, and chromium on PATH.
"""

import io
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import Browser, Page

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from scripts import chromium

ROOT = Path(__file__).parent.parent
POSITION = (
    "hand=octopus:yellow,octopus:green,octopus:purple,mermaid:white&played=crab:black,crab:yellow"
    "&cards1=4&total=21&total1=26"
)
HEIGHT, GAP, MOVES = 740, 20, 15


def visit(browser: Browser, url: str, width: int) -> Page:
    page = browser.new_page(viewport={"width": width, "height": HEIGHT})
    page.set_default_timeout(120_000)
    page.goto(url)
    return page


def picture(page: Page) -> Image.Image:
    page.wait_for_selector("[aria-busy=true]", state="detached")
    page.mouse.move(0, 0)
    return ImageOps.expand(Image.open(io.BytesIO(page.screenshot())), 2, "#0b3c5d")


def pictures(url: str) -> tuple[Image.Image, Image.Image]:
    with chromium.launched() as browser:
        desktop = visit(browser, f"{url}#advice?{POSITION}", 1200)
        desktop.locator(".flip", has_not_text="Looking").wait_for()
        phone = visit(browser, f"{url}#practice", 375)
        phone.get_by_role("button", name="Deal").click()
        for _ in range(MOVES):
            phone.locator("[aria-busy=false] [data-landing]").click()
        return picture(desktop), picture(phone)


def main() -> None:
    command = [sys.executable, "-u", "-m", "seasim", "serve", "--port", "0", "--seed", "1"]
    with (
        tempfile.TemporaryDirectory() as data,  # so that the match is not kept among your games
        subprocess.Popen(
            command,
            cwd=ROOT,
            env=os.environ | {"SEASIM_DATA": data},
            stdout=subprocess.PIPE,
            text=True,
        ) as server,
    ):
        try:
            addresses = (re.search(r"http\S+", line) for line in server.stdout or ())
            desktop, phone = pictures(next(filter(None, addresses))[0])
        finally:
            server.terminate()
    both = Image.new("RGB", (desktop.width + GAP + phone.width, desktop.height), "white")
    both.paste(desktop)
    both.paste(phone, (desktop.width + GAP, 0))
    path = ROOT / "docs" / "images" / "serve.png"
    path.parent.mkdir(exist_ok=True)
    both.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(path, optimize=True)


if __name__ == "__main__":
    main()
