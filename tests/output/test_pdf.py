"""The text of every kind of PDF, and where it stands on the page."""

import io
import math
from functools import cache
from itertools import combinations, groupby

import numpy as np
import pytest
from matplotlib.font_manager import fontManager
from matplotlib.path import Path
from PIL import Image
from pypdf import PdfReader

from reports.drawing import fonts, pages, typesetting
from reports.drawing.sheet import BODY, MARGIN, PAGE_HEIGHT, PAGE_WIDTH, Sheet, house_style
from reports.guide import printable
from reports.kinds import document_for
from reports.results.guide import GuideResult
from tests.output.examples import COMMANDS, stored

KINDS = [
    *("run", "run-three", "compare", "tournament", "sweep", "sweep-rule", "tune", "declarations"),
    *("guide", "cheat-sheet", "advise", "review", "review-all", "balance", "balance-variant"),
]


@cache
def laid_out(name):
    with house_style():
        if name == "cheat-sheet":
            return pages.Pages(printable.draw(GuideResult.from_json(stored("guide"))), [])
        return pages.lay_out(document_for(stored(name)))


def text_of(sheet):
    lines = sorted(sheet.lines, key=lambda line: (round(line.base, 2), line.left))
    rows = groupby(lines, lambda line: round(line.base, 2))
    return "".join("  ".join(line.text for line in row) + "\n" for _, row in rows)


@pytest.mark.parametrize("name", KINDS)
def test_text(name, snapshot):
    assert "\n".join(map(text_of, laid_out(name).sheets)) == snapshot


def corners(line):
    turn = np.exp(-1j * math.radians(line.angle))
    across, up = line.font.width(line.text), -0.75j * line.font.size / 72
    points = complex(line.left, line.base) + turn * np.array([0, across, across + up, up, 0])
    return np.column_stack([points.real, points.imag])


@pytest.mark.parametrize("name", COMMANDS)
def test_no_text_overlaps_or_leaves_the_margins(name):
    for sheet in laid_out(name).sheets:
        boxes = [
            (line.text, box, *box.min(0), *box.max(0))
            for line in sheet.lines
            for box in [corners(line)]
        ]
        for text, _, left, top, right, bottom in boxes:
            assert left > MARGIN - 0.05 and right < PAGE_WIDTH - MARGIN + 0.05, text
            assert top > 0.4 and bottom < PAGE_HEIGHT - 0.25, text
        for one, other in combinations(boxes, 2):
            if one[3] < other[5] and other[3] < one[5] and one[2] < other[4] and other[2] < one[4]:
                assert not Path(one[1]).intersects_path(Path(other[1])), (one[0], other[0])


@pytest.mark.parametrize("name", ["run", "run-three", "run-long-names"])
def test_no_page_is_half_empty(name):
    for sheet in laid_out(name).sheets:
        assert max(line.base for line in sheet.lines if line.base < 11.1) > 0.7 * PAGE_HEIGHT


@pytest.mark.parametrize("name", ["run", "run-three"])
def test_page_one_has_who_wins_why_and_what_to_call_and_no_more(name):
    sheets, charts = laid_out(name)
    first = [placed.chart.name for placed in charts if placed.sheet is sheets[0]]
    assert first == ["win-rates", "sources", "call_value_by_points"]


def saved(text, kind):
    sheet, file = Sheet(2), io.BytesIO()
    with house_style():
        sheet.write(text, BODY._replace(size=20))
        sheet.figure.savefig(file, format=kind)
    return file


def read(pdf):
    return PdfReader(pdf).pages[0].extract_text().strip()


def test_the_short_cuts_write_what_matplotlib_would(monkeypatch):
    text = "Zoë's (±5%) \\ bid"
    quick = np.asarray(Image.open(saved(text, "png")).convert("L")) < 128
    fonts_used = PdfReader(saved(text, "pdf")).pages[0]["/Resources"]["/Font"]
    (font,) = (reference.get_object() for reference in fonts_used.values())
    assert read(saved(text, "pdf")) == text and len(font["/CharProcs"]) >= len(set(text))
    monkeypatch.setattr(typesetting, "RendererAgg", type(None))
    slow = np.asarray(Image.open(saved(text, "png")).convert("L")) < 128
    assert np.abs(np.ptp(np.argwhere(quick), 0) - np.ptp(np.argwhere(slow), 0)).max() <= 3
    assert quick.sum() == pytest.approx(slow.sum(), rel=0.1)


@pytest.fixture
def only_bundled_fonts(monkeypatch):
    bundled = [entry for entry in fontManager.ttflist if "mpl-data" in entry.fname]
    monkeypatch.setattr(fontManager, "ttflist", bundled)
    fonts._family_with.cache_clear()
    yield
    fonts._family_with.cache_clear()


@pytest.mark.parametrize(
    ("name", "written"),
    [("Жанна Ω", "Жанна Ω"), ("海の猫 v 바다", "HainoMao v BaDa"), ("ᶁ", "ᶁ")],
    ids=["in our font", "in none", "in another font"],
)
@pytest.mark.filterwarnings("error")
def test_a_name_in_any_script_can_be_read(name, written, only_bundled_fonts):
    assert read(saved(name, "pdf")) == written
