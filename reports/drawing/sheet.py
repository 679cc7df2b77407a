"""A sheet of paper that is filled from the top down with text, tables and charts.

Everything is placed in inches from the top left corner. matplotlib's layout engines would draw each
figure again for every file, which is most of the cost of a report.
"""

import contextlib
import io
import math
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import AutoLocator
from matplotlib.transforms import Bbox

from reports.document import Chart
from reports.drawing import palette
from reports.drawing.charts import wrapped
from reports.drawing.lettering import Font, Lettering

PAGE_WIDTH, PAGE_HEIGHT, MARGIN = 8.27, 11.69, 0.7  # A4
WIDTH = PAGE_WIDTH - 2 * MARGIN
_BORDER = 0.2
_LEGEND_KEY = 0.55  # inches that a legend's entry takes besides its text

_STYLE = {
    "font.size": 8.5,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "text.parse_math": False,  # a $ in a name is only a $
    "text.hinting": "no_hinting",  # quicker, and as wide in a PNG as in the PDF
    "text.color": palette.INK,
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
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


BODY = Font(9.5)
CAPTION = Font(10.5, weight="bold")
NOTE = Font(7.5, palette.MUTED)
_SOURCE = Font(6.5, palette.MUTED)
_LEGEND = Font(8.5)


class Drawn(NamedTuple):
    """Where a chart is on its sheet, and what it is made of."""

    chart: Chart
    top: float
    bottom: float
    artists: Sequence[Artist]


class _Figure(Figure):
    def _repr_png_(self) -> bytes:
        """A notebook shows plain figures only once pyplot has been used."""
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


class Sheet:
    def __init__(self, height: float = PAGE_HEIGHT) -> None:
        self.figure = _Figure((PAGE_WIDTH, height))
        FigureCanvasAgg(self.figure)  # to measure labels with
        self._start_lettering()
        self.height = height
        self.top = MARGIN  # of the space that is still free
        self.drawn: list[Drawn] = []

    def _start_lettering(self) -> None:
        """Keep what is written from now on apart, so that a chart can be saved without the rest."""
        self._lettering = Lettering(self.figure.transFigure)
        self.figure.add_artist(self._lettering)

    @property
    def room(self) -> float:
        return self.height - MARGIN - self.top

    def put(self, text: str, font: Font, left: float, top: float, align: str = "left") -> None:
        """One line of text."""
        place = (left / PAGE_WIDTH, 1 - top / self.height)
        self._lettering.add(text, font, *place, align, drop=0.74 * font.leading)

    def write(self, text: str, font: Font = BODY, indent: float = 0) -> None:
        """A paragraph, below all that is there."""
        for line in font.wrap(text, WIDTH - indent) if text else ():
            self.put(line, font, MARGIN + indent, self.top)
            self.top += font.leading

    def shade(self, colour: str, top: float, height: float, margin: float = MARGIN) -> None:
        """A band across the sheet, behind the text."""
        corner = (margin / PAGE_WIDTH, 1 - (top + height) / self.height)
        size = (1 - 2 * margin / PAGE_WIDTH, height / self.height)
        self.figure.add_artist(Rectangle(corner, *size, color=colour, linewidth=0, zorder=-1))

    def draw(self, chart: Chart, bottom: float = math.inf) -> None:
        """A chart, below all that is there. A tall legend lowers it, to end by `bottom`."""
        start, before = self.top, set(self.figure.get_children())
        self._start_lettering()
        self.write(chart.title, CAPTION)
        self.top += 0.08
        ax = self.figure.add_axes(self._fractions(MARGIN, self.top, WIDTH, chart.height))
        chart.draw(ax)
        self._add_legend(ax)
        height = min(chart.height, bottom - self.top - 0.06 - height_of(chart.note, NOTE))
        self._fit(ax, height)
        self.top += height + 0.06
        self.write(chart.note, NOTE)
        artists = [artist for artist in self.figure.get_children() if artist not in before]
        self.drawn.append(Drawn(chart, start, self.top, artists))
        self._start_lettering()

    def isolate(self, drawn: Drawn, source: str) -> Bbox:
        """Hide all but one chart, write its `source` under it, and return the box around them."""
        for artist in self.figure.get_children():
            artist.set_visible(artist in drawn.artists or artist is self.figure.patch)
        self._start_lettering()
        self.top = drawn.bottom + 0.04
        self.write(source, _SOURCE)
        box = (MARGIN, self.height - self.top, MARGIN + WIDTH, self.height - drawn.top)
        return Bbox.from_extents(*box).padded(0.2)

    def _add_legend(self, ax: Axes) -> None:
        handles, labels = ax.get_legend_handles_labels()
        if not handles or ax.get_legend():
            return
        labels = [wrapped(label, 42, 2) for label in labels]
        widest = max(_LEGEND.width(line) for label in labels for line in label.splitlines())
        legend = self.figure.legend(
            handles,
            labels,
            loc="upper left",
            bbox_to_anchor=(MARGIN / PAGE_WIDTH, 1 - self.top / self.height),
            ncols=max(1, int(WIDTH / (widest + _LEGEND_KEY))),
            borderaxespad=0,
            borderpad=0,
            columnspacing=1.4,
        )
        self.top += legend.get_window_extent().height / self.figure.dpi + 0.1

    def _fit(self, ax: Axes, height: float) -> None:
        """Shrink the axes until their labels, too, are within the chart's place."""
        # Left to matplotlib, ticks would change with the size, and outgrow what was measured.
        for axis, most in ((ax.xaxis, 8), (ax.yaxis, min(8, max(3, int(3.5 * height) - 1)))):
            if isinstance(locator := axis.get_major_locator(), AutoLocator):
                locator.set_params(nbins=most, steps=[1, 2, 5, 10])
        inner, outer = ax.bbox, ax.get_tightbbox(for_layout_only=True) or ax.bbox
        left, below, right, above = abs(np.subtract(outer.extents, inner.extents)) / self.figure.dpi
        across, up = WIDTH - left - right, max(0.3, height - above - below)
        # Pin the axes' labels where they are, or each file would measure every tick again.
        drop = (inner.y0 - ax.xaxis.label.get_position()[1]) / self.figure.dpi
        indent = (inner.x0 - ax.yaxis.label.get_position()[0]) / self.figure.dpi
        if {ax.xaxis.get_label_position(), ax.yaxis.get_label_position()} == {"bottom", "left"}:
            ax.xaxis.set_label_coords(0.5, -drop / up)
            ax.yaxis.set_label_coords(-indent / across, 0.5)
        ax.set_position(self._fractions(MARGIN + left, self.top + above, across, up))

    def _fractions(self, left: float, top: float, width: float, height: float) -> Any:
        bottom = 1 - (top + height) / self.height
        return (left / PAGE_WIDTH, bottom, width / PAGE_WIDTH, height / self.height)


def figure_of(chart: Chart) -> Figure:
    """A chart with its title and note, on a figure of its own size."""
    height = PAGE_HEIGHT
    with house_style():
        for _ in range(2):  # the first time only measures it
            sheet = Sheet(height)
            sheet.top = _BORDER
            sheet.draw(chart)
            sheet.shade(palette.PAPER, 0, height, MARGIN)  # a tight crop then keeps the lettering
            height = sheet.top + _BORDER
    return sheet.figure


def height_of(text: str, font: Font, width: float = WIDTH) -> float:
    return len(font.wrap(text, width)) * font.leading if text else 0
