"""On every page of every report, no text prints over another, and none leaves the margins."""

from dataclasses import replace
from itertools import combinations

import pytest
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox

import seasim
from reports.drawing import pages
from reports.drawing.lettering import Lettering
from reports.drawing.sheet import MARGIN, PAGE_HEIGHT, PAGE_WIDTH, house_style
from reports.kinds import document_for

LONG = [
    "balanced:call_at=9,octopus=1.25,shell=0.75,bet_lead=1,stop_lead=2",
    "balanced:call_at=8,octopus=1.25,shell=0.75,bet_lead=1,stop_lead=2",
    "aggressive:call_at=10,octopus=0.5",
    "greedy:call=last-chance",
]
BOTH = seasim.Rules(["salt", "pepper"])
RESULTS = {
    "2 short": lambda: seasim.run(["cautious", "aggressive"], 32_000, seed=1),
    "2 long": lambda: seasim.run(LONG[:2], 2000, rules=seasim.Rules(target=200), seed=1),
    "3 equal": lambda: seasim.run(["octopus"] * 3, 3, seed=1),
    "4 short": lambda: seasim.run(["greedy", "octopus", "random", "cautious"], 8000, seed=1),
    "4 long": lambda: seasim.run(LONG, 4000, rules=BOTH, seed=1),
    "tournament": lambda: seasim.tournament([*LONG, "random"], games=200, seed=1),
    "compare": lambda: seasim.compare(*LONG[:2], games=20_000, seed=1),
    "declarations": lambda: seasim.declarations(LONG[:3], 500, seed=1),
    "rule": lambda: seasim.sweep(LONG[0], "call_points=1:30,call_at=7,9", games=20, seed=1),
    "ticks at halves": lambda: seasim.sweep(
        "balanced", "call_points=5:10", opponents="cautious", games=4000, seed=1
    ),
    "sweep": lambda: seasim.sweep(LONG[0], ["octopus=0:2", "shell=0:2:0.125"], games=20, seed=1),
}


def written_on(sheet, monkeypatch):
    """Each text that is really drawn, with its outline in pixels."""
    figure, drawn = sheet.figure, []
    with monkeypatch.context() as patch:
        patch.setattr(Text, "draw", lambda text, _: drawn.append(text))
        patch.setattr(Lettering, "draw", lambda text, _: drawn.append(text))
        figure.draw_without_rendering()
    for artist in drawn:
        if isinstance(artist, Lettering):
            for text, font, x, y, align, drop in artist.lines:
                left, base = artist.get_transform().transform((x, y)) / figure.dpi - (0, drop)
                left -= {"left": 0, "center": 0.5, "right": 1}[align] * font.width(text)
                box = Bbox.from_bounds(left, base, font.width(text), 0.75 * font.size / 72)
                yield text, outline(box).transformed(Affine2D().scale(figure.dpi))
        elif artist.get_visible() and artist.get_text():
            slant, turn = artist.get_rotation() % 90, Affine2D()
            if slant:
                anchor = artist.get_transform().transform(artist.get_position())
                turn.rotate_deg_around(*anchor, slant)
                artist.set_rotation(0)
            box = artist.get_window_extent().padded(-0.5)
            yield artist.get_text(), outline(box).transformed(turn)


def outline(box):
    return Path(box.corners()[[0, 1, 3, 2, 0]], closed=True)


def faults(document, monkeypatch):
    with house_style():
        for number, sheet in enumerate(pages.lay_out(document), 1):
            inch = sheet.figure.dpi
            page = Bbox.from_extents(
                MARGIN - 0.05, 0.25, PAGE_WIDTH - MARGIN + 0.05, PAGE_HEIGHT - 0.4
            )
            texts = [
                (text, shape, Bbox([shape.vertices.min(0), shape.vertices.max(0)]))
                for text, shape in written_on(sheet, monkeypatch)
            ]
            for text, _, box in texts:
                if page.count_contains(box.corners() / inch) < 4:
                    yield f"page {number}: {text!r} leaves the margins"
            for (one, shape, box), (other, other_shape, other_box) in combinations(texts, 2):
                if box.overlaps(other_box) and shape.intersects_path(other_shape):
                    yield f"page {number}: {one!r} prints over {other!r}"


@pytest.mark.parametrize("name", RESULTS)
def test_no_text_overlaps_or_is_clipped(name, monkeypatch):
    assert list(faults(document_for(RESULTS[name]().to_dict()), monkeypatch)) == []


@pytest.mark.parametrize(
    ("names", "rules", "pictures"),
    [
        (["cautious", "aggressive"], None, 3),
        (["cautious", "aggressive", "octopus"], BOTH, 3),
        (["cautious", "aggressive", "octopus", "balanced"], BOTH, 3),
        (LONG[:2], None, 2),
        (["cautious:call_at=9", "balanced", LONG[2]], BOTH, 2),
        (LONG, BOTH, 2),
    ],
)
def test_page_one_has_who_wins_why_and_what_to_call_and_no_more(names, rules, pictures):
    document = document_for(seasim.run(names, 24_000, rules=rules, seed=1).to_dict())
    with house_style():
        sheets = pages.lay_out(replace(document, sections=[]))
    charts = [drawn.chart.name for sheet in sheets for drawn in sheet.drawn]
    assert sorted(charts) == ["call_value_by_points", "sources", "win-rates"]
    assert (len(sheets[0].drawn), charts[pictures - 1]) == (pictures, "call_value_by_points")
    assert sheets[0].room > -0.2
