"""A browser tab, as a person uses it."""

import contextlib
import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

SIZES = {"phone": {"width": 360, "height": 740}, "desktop": {"width": 1280, "height": 800}}
on_a_phone, on_a_desktop = (
    pytest.mark.parametrize("screen", [size], indirect=True) for size in SIZES
)
_TOO_SMALL = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility() && !element.matches(".unseen"));
  const hasText = (element) => [...element.childNodes].some((n) => n.data?.trim());
  const text = shown("body *").filter(
    (element) => hasText(element) && parseFloat(getComputedStyle(element).fontSize) < 12);
  const targets = shown("button, select, input, summary, nav a, a.button").filter(
    (element) => Math.min(element.offsetWidth, element.offsetHeight) < 44);
  return [...text, ...targets].map((element) => element.outerHTML.slice(0, 120));
}"""

_AXE = "axe.run({resultTypes: ['violations'], preload: false}).then((found) => found.violations)"


class Screen:
    def __init__(self, page, url, size):
        self.page, self.url, self.size, self.complaints = page, url, size, []
        page.on("console", lambda message: self.complaints.append(message.text))
        page.on("pageerror", self.complaints.append)
        page.on("request", lambda r: r.url.startswith(self.url) or self.complaints.append(r.url))

    def open(self, address=""):
        self.page.goto(self.url + address)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=isinstance(name, str))

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def field(self, name):
        return self.page.locator(f':is(input, select, textarea)[data-key="{name}"]')

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def tap(self, *names):
        for name in names:
            self.button(name).click()

    def unfold(self):
        self[".folds > details"].first.wait_for()
        self[".folds > details"].evaluate_all("all => all.forEach((one) => one.open = true)")

    def settle(self):
        self.page.wait_for_function("() => !document.querySelector('[aria-busy=true]')", polling=10)

    @contextlib.contextmanager
    def failing_requests(self):
        """The browser logs each of those itself."""
        yield
        self.settle()
        self.complaints[:] = [c for c in self.complaints if "Failed to load resource" not in str(c)]

    def check(self, name):
        """It fits, can be read and tapped, and passes axe-core. $SEASIM_PICTURES keeps pictures."""
        if folder := os.environ.get("SEASIM_PICTURES"):
            self.page.screenshot(
                path=Path(folder, f"{name}-{self.size}.png"),
                full_page=not self[".play, dialog"].count(),
            )
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert not (small := self.page.evaluate(_TOO_SMALL)), small
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        violations = self.page.evaluate(_AXE)
        serious = [v for v in violations if v["impact"] in ("serious", "critical")]
        assert not serious, [(v["id"], v["nodes"][0]["html"]) for v in serious]
