"""Putting a chart on a sheet, with its title, legend, scales and note around it."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.container import BarContainer
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import AutoLocator
from matplotlib.transforms import Bbox

from reports.document import Chart
from reports.drawing import palette
from reports.drawing.fonts import Font
from reports.drawing.sheet import CAPTION, MARGIN, NOTE, WIDTH, Sheet, house_style

_TEXT = Font(8.5)
_NAME = Font(8.5, palette.MUTED)  # of an axis
_SOURCE = Font(6.5, palette.MUTED)
_SLANT = 35  # degrees
# In inches.
_LINE = 0.145
_PAD, _BORDER = 0.07, 0.2
_KEY, _LEGEND = 0.24, 0.24  # the width of a legend's sample, and the height of a usual legend


class Placed(NamedTuple):
    """Where a chart is, and what it is made of."""

    chart: Chart
    sheet: Sheet
    top: float
    bottom: float
    artists: Sequence[Artist]

    def isolate(self, source: str) -> Bbox:
        """Hide all else on the sheet, write `source` under it, and return the box around them."""
        sheet = self.sheet
        for artist in sheet.figure.get_children():
            artist.set_visible(artist in self.artists or artist is sheet.figure.patch)
        sheet.start_lettering()
        sheet.top = self.bottom + 0.04
        sheet.write(source, _SOURCE)
        box = (MARGIN, sheet.height - sheet.top, MARGIN + WIDTH, sheet.height - self.top)
        return Bbox.from_extents(*box).padded(_BORDER)


def frame_of(chart: Chart) -> float:
    """The inches that it takes besides its own height."""
    text = CAPTION.height(chart.title, WIDTH) + NOTE.height(chart.note, WIDTH)
    return text + _LEGEND + 2 * _PAD


def place(chart: Chart, sheet: Sheet, height: float) -> Placed:
    """Below all that is on the sheet, in exactly `height` inches."""
    top, before = sheet.top, set(sheet.figure.get_children())
    bottom = top + height - NOTE.height(chart.note, WIDTH) - _PAD
    sheet.start_lettering()
    sheet.write(chart.title, CAPTION)
    sheet.top += _PAD
    ax = sheet.figure.add_axes(sheet.fractions(MARGIN, sheet.top, WIDTH, bottom - sheet.top))
    chart.draw(ax)
    if ax.axison:  # or else it is made of panels, which matplotlib labels
        _add_legend(ax, sheet)
        _add_scales(ax, sheet, bottom)
    sheet.top = bottom + _PAD
    sheet.write(chart.note, NOTE)
    artists = [artist for artist in sheet.figure.get_children() if artist not in before]
    sheet.start_lettering()
    return Placed(chart, sheet, top, sheet.top, artists)


def alone(chart: Chart) -> Placed:
    """On a sheet of its own size."""
    height = frame_of(chart) + chart.height
    sheet = Sheet(height + 2 * _BORDER)
    sheet.top = _BORDER
    return place(chart, sheet, height)


def figure_of(chart: Chart) -> Figure:
    with house_style():
        sheet = alone(chart).sheet
        sheet.shade(palette.PAPER, 0, sheet.height)  # a tight crop then keeps the lettering
    return sheet.figure


def _add_legend(ax: Axes, sheet: Sheet) -> None:
    handles, labels = ax.get_legend_handles_labels()
    entries = [_TEXT.wrap(label, WIDTH - _KEY - _PAD) for label in labels]
    left, lines = MARGIN, 0
    for handle, entry in zip(handles, entries, strict=True):
        width = _KEY + _PAD + max(map(_TEXT.width, entry))
        if lines and left + width > MARGIN + WIDTH:
            sheet.top, left, lines = sheet.top + lines * _LINE + 0.02, MARGIN, 0
        x, y, across, up = sheet.fractions(left, sheet.top + 0.04, _KEY, 0.09)
        sheet.figure.add_artist(_sample(handle, x, y, across, up)).set(
            transform=sheet.figure.transFigure, clip_on=False
        )
        _put_lines(sheet, entry, _TEXT, left + _KEY + _PAD, sheet.top, "left")
        left, lines = left + width + 0.22, max(lines, len(entry))
    sheet.top += lines * _LINE + _PAD * bool(lines)


def _sample(handle: Any, x: float, y: float, across: float, up: float) -> Artist:
    handle = handle[0] if isinstance(handle, BarContainer) else handle
    sample: Any = Line2D([x, x + across / 2, x + across], [y + up / 2] * 3, markevery=[1])
    if isinstance(handle, Line2D):
        sample.update_from(handle)
    elif handle.get_fill():
        sample = Rectangle((x, y), across, up)
        sample.update_from(handle)
    else:
        sample.set_color(handle.get_edgecolor())
    return sample  # type: ignore[no-any-return]


def _add_scales(ax: Axes, sheet: Sheet, bottom: float) -> None:
    """Shrink the axes until the text around them fits, and write it."""
    across = _ticks(ax.xaxis, 8)
    down = _ticks(ax.yaxis, min(8, max(3, int(3.5 * (bottom - sheet.top)) - 1)))
    xname, yname = ax.get_xlabel().splitlines(), ax.get_ylabel().splitlines()
    beside = [text.get_text() for text in ax.texts if text.get_transform() is not ax.transData]
    left = MARGIN + len(yname) * _LINE + _PAD * bool(yname) + _widest(down) + _PAD
    right = MARGIN + WIDTH - max((_TEXT.width(text) + 0.1 for text in beside), default=0)
    if across:  # the outermost labels reach past their ticks
        (first, low), (last, high) = across[0], across[-1]
        left = max(left, MARGIN + _widest([(0, low)]) / 2 - first * (right - left))
        right = min(right, MARGIN + WIDTH - _widest([(0, high)]) / 2 + (1 - last) * (right - left))
    slanted = any(
        (_widest([one]) + _widest([other])) / 2 > abs(other[0] - one[0]) * (right - left) - 0.03
        for one, other in pairwise(across)
    )
    depth = max((len(lines) * _LINE for _, lines in across), default=0)
    if slanted:
        across = [(at, [" ".join(lines)]) for at, lines in across]
        depth = _widest(across) * math.sin(math.radians(_SLANT)) + _LINE
        reach = _widest(across[:1]) * math.cos(math.radians(_SLANT))
        left = max(left, MARGIN + reach - across[0][0] * (right - left))
    top = sheet.top + _PAD
    base = max(top + 0.3, bottom - len(xname) * _LINE - 0.03 * bool(xname) - depth - _PAD)
    ax.set_position(sheet.fractions(left, top, right - left, base - top))

    for at, lines in across:
        x, align = left + at * (right - left), "right" if slanted else "center"
        _put_lines(sheet, lines, _TEXT, x, base + 0.04, align, _SLANT * slanted)
    for at, lines in down:
        y = base - at * (base - top) - len(lines) * _LINE / 2 - 0.01
        _put_lines(sheet, lines, _TEXT, left - _PAD, y, "right")
    _letter_texts(ax, sheet)
    _put_lines(sheet, xname, _NAME, (left + right) / 2, base + depth + _PAD, "center")
    for number, line in enumerate(yname):
        sheet.put(line, _NAME, MARGIN + number * _LINE, (top + base) / 2, "center", 90)
    _add_grid(ax, [at for at, _ in across], [at for at, _ in down])


def _letter_texts(ax: Axes, sheet: Sheet) -> None:
    """As lettering: centred on a point of the data, or else beside the axes."""
    for text in [*ax.texts]:
        x, y = text.get_transform().transform(text.get_position()) / sheet.figure.dpi
        font = Font(float(text.get_fontsize()), str(text.get_color()))
        lines, leading = text.get_text().splitlines(), 0.85 * font.leading
        align = "center" if text.get_transform() is ax.transData else "left"
        for number, line in enumerate(lines):
            top = sheet.height - y + (number - len(lines) / 2 - 0.08) * leading
            sheet.put(line, font, x, top, align)
        text.remove()


_Ticks = Sequence[tuple[float, Sequence[str]]]


def _ticks(axis: Axis, most: int) -> _Ticks:
    """Each one's share of the way along the axis, and the lines of its label."""
    if isinstance(locator := axis.get_major_locator(), AutoLocator):
        locator.set_params(nbins=most, steps=[1, 2, 5, 10])
    values = [*axis.get_majorticklocs()]
    labels = axis.get_major_formatter().format_ticks(values)
    ticks = zip((_share(axis, value) for value in values), labels, strict=True)
    return [(at, label.splitlines()) for at, label in ticks if label and -1e-9 <= at <= 1 + 1e-9]


def _share(axis: Axis, value: float) -> float:
    low, high, at = axis.get_transform().transform([*axis.get_view_interval(), value])
    return float((at - low) / (high - low))


def _widest(ticks: _Ticks) -> float:
    return max((_TEXT.width(line) for _, lines in ticks for line in lines), default=0)


def _put_lines(
    sheet: Sheet, lines: Sequence[str], font: Font, x: float, y: float, align: str, angle: float = 0
) -> None:
    for number, line in enumerate(lines):
        sheet.put(line, font, x, y + number * _LINE, align, angle)


def _add_grid(ax: Axes, across: Sequence[float], down: Sequence[float]) -> None:
    """In place of matplotlib's own axes, which are then hidden."""
    for axis, shares in ((ax.xaxis, across), (ax.yaxis, down)):
        if axis.get_tick_params().get("gridOn"):
            along = [end for at in shares for end in (at, at, math.nan)]
            ends = [0, 1, math.nan] * len(shares)
            xs, ys = (along, ends) if axis is ax.xaxis else (ends, along)
            look: dict[str, Any] = {"color": palette.FAINT, "linewidth": 0.6, "zorder": 0.5}
            ax.add_artist(Line2D(xs, ys, transform=ax.transAxes, **look))
        axis.set_visible(False)
