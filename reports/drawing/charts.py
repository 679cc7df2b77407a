"""The kinds of chart that reports are made of. Each draws on the axes that it is given.

Whatever has a label gets into the legend. matplotlib is imported only when something is drawn.
"""

import re
import textwrap
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reports.drawing import palette
from reports.results.estimate import Estimate
from reports.wording import Style, percent
from simulator.errors import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

_MARKERS = "osD^vP"
_THIN_LOOK: dict[str, Any] = {"edgecolor": "#aab5bf", "hatch": "////"}
_MOST_MARKERS = 30
_MOST_LINES = 3
_LETTERS_ACROSS = 88
_LINE_HEIGHT, _AXIS_HEIGHT = 0.145, 0.45  # inches


class Series(NamedTuple):
    """One line, or one set of bars. An unknown estimate leaves a gap."""

    label: str
    estimates: Sequence[Estimate]
    colour: str = palette.NEUTRAL
    thin: Sequence[bool] = ()  # which rest on few cases; curves draw them hollow

    def columns(self) -> Any:
        """The values, lows and highs, as three arrays."""
        return np.array(self.estimates, dtype=float).reshape(-1, 3).T


def wrapped(name: str, width: int = 30, most_lines: int = _MOST_LINES) -> str:
    """A name on a few short lines. The end is kept, since that is where variants differ."""
    text = re.sub(r",(?=[a-z])", ", ", printable(" ".join(name.split())))
    lines = textwrap.wrap(text, width)
    if len(lines) > most_lines:
        lines[most_lines - 1 :] = [f"{lines[most_lines - 1][: width // 2]}…{text[-width // 2 :]}"]
    return "\n".join(lines)


def bars_height(labels: Sequence[str]) -> float:
    """The height for a chart of `bars` that gives these labels their lines."""
    lines = max(wrapped(label).count("\n") + 1 for label in labels)
    return _AXIS_HEIGHT + len(labels) * max(2, lines) * (_LINE_HEIGHT + 0.01)


def bars(
    ax: "Axes",
    labels: Sequence[str],
    estimates: Sequence[Estimate],
    *,
    xlabel: str,
    colours: str | Sequence[str] = palette.NEUTRAL,
    style: Style = percent,
    reference: float | None = None,
) -> None:
    """Horizontal bars from the top down, each with its interval and its figure beside it."""
    values, lows, highs = Series("", estimates).columns()
    places = np.arange(len(labels))
    ax.barh(places, np.nan_to_num(values), height=0.62, color=colours)
    ax.hlines(places, lows, highs, color=palette.INK, linewidth=1.2)
    beside = ax.get_yaxis_transform()
    for place, estimate in enumerate(estimates):
        ax.text(1.015, place, style.estimate(estimate), transform=beside, va="center")
    if reference is not None:
        ax.axvline(reference, color=palette.MUTED, linestyle="--", linewidth=0.9)
    _categories_down(ax, labels)
    _scale(ax.xaxis, xlabel, style)


def grouped_bars(
    ax: "Axes",
    labels: Sequence[str],
    series: Sequence[Series],
    *,
    xlabel: str,
    ylabel: str,
    style: Style = percent,
) -> None:
    """Upright bars with intervals: for each label, one of each series."""
    width = 0.8 / len(series)
    for number, one in enumerate(series):
        values, lows, highs = one.columns()
        places = np.arange(len(labels)) + (number + 0.5) * width - 0.4
        ax.bar(places, np.nan_to_num(values), width * 0.92, color=one.colour, label=one.label)
        ax.vlines(places, lows, highs, color=palette.INK, linewidth=1)
    _categories_across(ax, labels)
    ax.set_xlabel(xlabel)
    _scale(ax.yaxis, ylabel, style)


def curves(
    ax: "Axes",
    xs: ArrayLike,
    series: Sequence[Series],
    *,
    xlabel: str,
    ylabel: str,
    style: Style = percent,
    reference: float | None = None,
    xstyle: Style | None = None,
) -> None:
    """Lines, each in the band of its interval."""
    places = np.asarray(xs)
    for number, one in enumerate(series):
        values, lows, highs = one.columns()
        marker = _MARKERS[number % len(_MARKERS)] if len(places) <= _MOST_MARKERS else ""
        ax.fill_between(places, lows, highs, color=one.colour, alpha=0.2, linewidth=0)
        ax.plot(places, values, color=one.colour, marker=marker, label=one.label)
        if any(one.thin):
            thin = np.array(one.thin)
            ax.plot(places[thin], values[thin], ls="", marker=marker, c=one.colour, mfc="white")
    if reference is not None:
        ax.axhline(reference, color=palette.MUTED, linestyle="--", linewidth=0.9)
    if places.dtype.kind == "i":
        _whole_ticks(ax.xaxis, 12 if places.max(initial=0) < 1000 else 6)
    if xstyle:
        ax.xaxis.set_major_formatter(xstyle.tick)
    ax.set_xlabel(xlabel)
    _scale(ax.yaxis, ylabel, style)


def histogram(
    ax: "Axes", xs: Sequence[int], series: Sequence[Series], *, xlabel: str, ylabel: str
) -> None:
    """The shares of consecutive whole numbers: one series as bars, several as outlines."""
    edges = np.append(xs, xs[-1] + 1) - 0.5
    for one in series:
        values, lows, highs = one.columns()
        if len(series) == 1:
            ax.stairs(values, edges, fill=True, color=one.colour, label=one.label)
            ax.vlines(edges, 0, np.append(values, 0), color=palette.PAPER, linewidth=0.8)
            ax.vlines(xs, lows, highs, color=palette.INK, linewidth=1)
        else:
            ax.stairs(values, edges, color=one.colour, linewidth=1.5, label=one.label)
            ax.stairs(highs, edges, baseline=lows, fill=True, color=one.colour, alpha=0.2)
    ax.set_ylim(bottom=0)
    _whole_ticks(ax.xaxis, 12)
    ax.set_xlabel(xlabel)
    _scale(ax.yaxis, ylabel, percent)


def heat_map(
    ax: "Axes",
    values: Sequence[Sequence[float | None]],
    columns: Sequence[object],
    rows: Sequence[object],
    *,
    xlabel: str,
    ylabel: str,
    style: Style = percent,
    thin: ArrayLike | None = None,
    centre: float | None = None,
    texts: Sequence[Sequence[str]] | None = None,
) -> None:
    """`values[row][column]`, written in each cell unless `texts` are given. None is left blank.

    With a `centre`, blue is above it and red below. `thin` cells are pale and hatched.
    """
    from matplotlib import colormaps
    from matplotlib.colors import CenteredNorm, Normalize

    grid = np.ma.masked_invalid(np.array(values, dtype=float))
    if centre is None:
        fills = colormaps["YlGnBu"](0.85 * Normalize()(grid))
    else:
        fills = colormaps["RdBu"](0.1 + 0.8 * CenteredNorm(centre)(grid))
    written = texts or [[style(value) for value in row] for row in grid.filled(np.nan)]
    _cells(ax, fills, written, thin, columns, rows)
    ax.set(xlabel=xlabel, ylabel=ylabel)


def choice_map(
    ax: "Axes",
    choices: Sequence[Sequence[str | None]],
    columns: Sequence[object],
    rows: Sequence[object],
    *,
    colours: Mapping[str, str],
    xlabel: str,
    ylabel: str,
    thin: ArrayLike | None = None,
    texts: Sequence[Sequence[str]] | None = None,
) -> None:
    """A heat map of categories, such as the best call. `colours` is also its legend.

    A `thin` cell names none.
    """
    from matplotlib.colors import to_rgba

    fills = np.array([[to_rgba(colours[c] if c else "none") for c in row] for row in choices])
    if thin is not None:
        fills[np.asarray(thin, dtype=bool), :3] = 1
    for label, colour in colours.items():
        ax.fill([], [], color=colour, label=label)
    _cells(ax, fills, texts or [[c or "" for c in row] for row in choices], thin, columns, rows)
    ax.set(xlabel=xlabel, ylabel=ylabel)


def _cells(
    ax: "Axes",
    fills: Any,
    texts: Sequence[Sequence[str]],
    thin: ArrayLike | None,
    columns: Sequence[object],
    rows: Sequence[object],
) -> None:
    from matplotlib.collections import PolyCollection

    known = fills[..., 3] > 0
    faint = known & (np.asarray(thin, dtype=bool) if thin is not None else False)
    fills[faint, :3] = 0.78 + 0.22 * fills[faint, :3]
    square = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
    for cells, look in ((known & ~faint, {"edgecolor": palette.PAPER}), (faint, _THIN_LOOK)):
        squares = [square + place[::-1] for place in np.argwhere(cells)]
        ax.add_collection(PolyCollection(squares, facecolors=fills[cells], **look))
    if faint.any():
        ax.fill([], [], facecolor=palette.PAPER, label="thin: few cases", **_THIN_LOOK)
    size = 8 if len(columns) <= 10 else 6.5 if len(columns) <= 16 else 5
    for row, column in np.argwhere(known):
        dark = fills[row, column, :3] @ (0.3, 0.59, 0.11) < 0.5
        if text := texts[row][column]:
            ax.text(column, row, text, size=size, color=palette.PAPER if dark else palette.INK)
    _categories_across(ax, [str(column) for column in columns])
    _categories_down(ax, [str(row) for row in rows])
    ax.spines["bottom"].set_visible(False)


def ticks(axis: "Axis", places: Sequence[float], labels: Sequence[str]) -> None:
    """As `set_ticks`, which is slow, since it makes an artist for each."""
    from matplotlib.ticker import FixedFormatter, FixedLocator

    axis.set_major_locator(FixedLocator(places))
    axis.set_major_formatter(FixedFormatter(labels))


def _categories_across(ax: "Axes", labels: Sequence[str]) -> None:
    room = max(_LETTERS_ACROSS // len(labels), *(len(w) for text in labels for w in text.split()))
    ticks(ax.xaxis, range(len(labels)), [wrapped(label, min(room, 30)) for label in labels])
    ax.set_xlim(-0.5, len(labels) - 0.5)


def _categories_down(ax: "Axes", labels: Sequence[str]) -> None:
    room = (ax.bbox.height / ax.figure.dpi - _AXIS_HEIGHT) / len(labels)
    lines = max(1, min(_MOST_LINES, int(room / _LINE_HEIGHT)))
    ticks(ax.yaxis, range(len(labels)), [wrapped(label, most_lines=lines) for label in labels])
    ax.set_ylim(len(labels) - 0.5, -0.5)


def _whole_ticks(axis: "Axis", most: int) -> None:
    from matplotlib.ticker import MaxNLocator

    axis.set_major_locator(MaxNLocator(most, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))


def _scale(axis: "Axis", label: str, style: Style) -> None:
    axis.set_label_text(label)
    axis.set_major_formatter(style.tick)
    axis.grid(visible=True)
