"""Text that is measured and placed here, which is several times faster than matplotlib's `Text`."""

import re
from functools import cache
from typing import NamedTuple, cast

from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import LoadFlags
from matplotlib.transforms import Transform

from reports.drawing import palette
from simulator.errors import printable

_POINTS_PER_INCH = 72
_WORD = re.compile(r" *[^ ]+?(?:,(?=[a-z])|(?= )|$)")  # a list of parameters may break too
_MISSING_GLYPH = 1.2  # ems, for the box that stands in for it
_ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}


class Font(NamedTuple):
    size: float
    colour: str = palette.INK
    weight: str = "normal"
    family: str = "sans-serif"

    @property
    def leading(self) -> float:
        """Inches from one line to the next."""
        return 1.42 * self.size / _POINTS_PER_INCH

    def width(self, text: str) -> float:
        ems = sum(_advance(character, self.family, self.weight) for character in text)
        return ems * self.size / _POINTS_PER_INCH

    def wrap(self, text: str, width: float) -> list[str]:
        """Lines that fit `width`. Only a word that is longer than a line is broken."""
        lines = [""]
        for word in _WORD.findall(printable(text)):
            for piece in [word] if self.width(word) <= width else word:
                if lines[-1] and self.width(lines[-1] + piece) > width + 1e-6:
                    lines.append(piece.lstrip())
                else:
                    lines[-1] += piece
        return lines


@cache
def _advance(character: str, family: str, weight: str) -> float:
    font = get_font(findfont(FontProperties(family=[family], weight=weight)))
    if not font.get_char_index(ord(character)):
        return _MISSING_GLYPH
    font.set_size(100, _POINTS_PER_INCH)
    glyph = font.load_char(ord(character), flags=LoadFlags.NO_HINTING)
    return glyph.linearHoriAdvance / 2**16 / 100


@cache
def _properties(font: Font) -> FontProperties:
    return FontProperties(family=[font.family], weight=font.weight, size=font.size)


class Lettering(Artist):
    """Any number of single lines of text."""

    zorder = 3

    def __init__(self, transform: Transform) -> None:
        super().__init__()
        self.set_transform(transform)
        self.set_in_layout(False)
        self.lines: list[tuple[str, Font, float, float, str, float]] = []

    def add(
        self, text: str, font: Font, x: float, y: float, align: str = "left", drop: float = 0
    ) -> None:
        """A line whose baseline is `drop` inches below the point (x, y)."""
        if text:
            self.lines.append((text, font, x, y, align, drop))

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible():
            return
        inch = cast(float, renderer.points_to_pixels(_POINTS_PER_INCH))
        pen = renderer.new_gc()
        for text, font, x, y, align, drop in self.lines:
            left, base = self.get_transform().transform((x, y))
            left -= _ALIGNMENTS[align] * font.width(text) * inch
            base -= drop * inch
            if renderer.flipy():
                base = renderer.get_canvas_width_height()[1] - base
            pen.set_foreground(font.colour)
            renderer.draw_text(pen, left, base, text, _properties(font), 0)
        pen.restore()
