"""A sheet of paper that is filled from the top down, in inches from its top left corner.

All text is measured and placed here, once. matplotlib's `Text`, ticks and legends would lay
themselves out again for every file, which was most of the cost of a report.
"""

import contextlib
import io
import logging
import math
from collections.abc import Iterator
from typing import NamedTuple, cast

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from reports.drawing import palette
from reports.drawing.fonts import POINTS_PER_INCH, Font
from reports.drawing.typesetting import typeset

PAGE_WIDTH, PAGE_HEIGHT, MARGIN = 8.27, 11.69, 0.7  # A4
WIDTH = PAGE_WIDTH - 2 * MARGIN
BODY = Font(9.5)
CAPTION = Font(10.5, weight="bold")
NOTE = Font(7.5, palette.MUTED)
_ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}

_STYLE = {
    "font.size": 8.5,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "text.parse_math": False,  # a $ in a name is only a $
    "text.hinting": "no_hinting",  # quicker, and as wide in a PNG as in the PDF
    "text.color": palette.INK,
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-12, 12),
    "axes.labelcolor": palette.MUTED,
    "axes.edgecolor": palette.MUTED,
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "axes.titley": 1.0,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "xtick.bottom": False,
    "ytick.left": False,
    "grid.color": palette.FAINT,
    "grid.linewidth": 0.6,
    "lines.linewidth": 1.6,
    "lines.markersize": 4,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "seasim",  # the same data gives the same file
}


@contextlib.contextmanager
def house_style() -> Iterator[None]:
    """Our look, whatever the user's matplotlibrc says. Build and save sheets inside it."""
    log = logging.getLogger("matplotlib.font_manager")  # it reports each font that has no bold
    was_disabled, log.disabled = log.disabled, True
    try:
        with matplotlib.style.context(["default", _STYLE]):
            yield
    finally:
        log.disabled = was_disabled


class TextLine(NamedTuple):
    """Of text, with the start of its baseline."""

    text: str
    font: Font
    left: float
    base: float
    angle: float  # in degrees, anticlockwise


class Lettering(Artist):
    """Any number of lines of text."""

    zorder = 3

    def __init__(self) -> None:
        super().__init__()
        self.set_in_layout(False)
        self.lines: list[TextLine] = []

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible():
            return
        inch = cast(float, renderer.points_to_pixels(POINTS_PER_INCH))
        x, y = self.get_transform().transform((0, 1))  # which moves when a figure is cropped
        for text, font, left, base, angle in self.lines:
            typeset(renderer, text, font, x + left * inch, y - base * inch, angle)


class _Figure(Figure):
    def _repr_png_(self) -> bytes:
        """A notebook shows plain figures only once pyplot has been used."""
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


class Sheet:
    def __init__(self, height: float = PAGE_HEIGHT) -> None:
        self.figure = _Figure((PAGE_WIDTH, height))
        self.height = height
        self.top = MARGIN  # of the space that is still free
        self.start_lettering()

    @property
    def lines(self) -> list[TextLine]:
        letterings = (artist for artist in self.figure.artists if isinstance(artist, Lettering))
        return [line for lettering in letterings for line in lettering.lines]

    def start_lettering(self) -> None:
        """Keep what is written from now on apart, so that a chart can be saved without the rest."""
        self._lettering = Lettering()
        self.figure.add_artist(self._lettering)

    def put(
        self, text: str, font: Font, left: float, top: float, align: str = "left", angle: float = 0
    ) -> None:
        """One line of text. It is turned by `angle` around the point that it is aligned to."""
        if text := font.legible(text):
            back, drop = _ALIGNMENTS[align] * font.width(text), 0.74 * font.leading
            cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
            place = (left - back * cos + drop * sin, top + back * sin + drop * cos)
            self._lettering.lines.append(TextLine(text, font, *place, angle))

    def write(self, text: str, font: Font = BODY, left: float = MARGIN, width: float = 0) -> None:
        """A paragraph, below all that is there. By default it reaches to the right margin."""
        for line in font.wrap(text, width or MARGIN + WIDTH - left) if text else ():
            self.put(line, font, left, self.top)
            self.top += font.leading

    def shade(
        self, colour: str, top: float, height: float, left: float = MARGIN, width: float = WIDTH
    ) -> None:
        """A box behind the text."""
        x, y, *size = self.fractions(left, top, width, height)
        self.figure.add_artist(Rectangle((x, y), *size, color=colour, linewidth=0, zorder=-1))

    def fractions(
        self, left: float, top: float, width: float, height: float
    ) -> tuple[float, float, float, float]:
        """A box as matplotlib takes it."""
        bottom = 1 - (top + height) / self.height
        return (left / PAGE_WIDTH, bottom, width / PAGE_WIDTH, height / self.height)
