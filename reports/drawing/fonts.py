"""Fonts: how wide a text is, and which of the installed ones can write it."""

import re
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import numpy as np
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.ft2font import FT2Font, LoadFlags
from numpy.typing import NDArray

from reports.drawing import palette
from simulator.errors import printable

POINTS_PER_INCH = 72
_BOXES = "Last Resort"  # a font with a box for every letter
_BEYOND_LATIN = re.compile(r"[^\x00-\xff]+")
_WORD = re.compile(r" *[^ ]+?(?:,(?=[a-z])|(?= )|$)")  # a list of parameters may break too


class Font(NamedTuple):
    size: float
    colour: str = palette.INK
    weight: str = "normal"
    family: str = "sans-serif"

    @property
    def leading(self) -> float:
        """Inches from one line to the next."""
        return 1.42 * self.size / POINTS_PER_INCH

    def width(self, text: str) -> float:
        ems = sum(glyph(c, self.family, self.weight).advance for c in self.legible(text))
        return ems * self.size / POINTS_PER_INCH

    def legible(self, text: str) -> str:
        """With Latin letters for a word that the installed fonts cannot write."""

        def written(word: re.Match[str]) -> str:
            known = all(_family_with(letter, self.family, self.weight) for letter in word[0])
            return word[0] if known else _latin(word[0])

        text = text if text.isprintable() else printable(text)
        return text if text.isascii() else _BEYOND_LATIN.sub(written, text)

    def properties(self, text: str) -> FontProperties:
        """For matplotlib, to write a `legible` text."""
        others = {_family_with(c, self.family, self.weight) for c in text if not c.isascii()}
        families = (self.family, *sorted(filter(None, others - {self.family})))
        return _properties(families, self.weight, self.size)

    def wrap(self, text: str, width: float) -> list[str]:
        """Lines that fit `width`. Only a word that is longer than a line is broken."""
        lines, used = [""], 0.0
        for word in _WORD.findall(printable(text)):
            for piece in [word] if self.width(word.lstrip()) <= width else word:
                used += self.width(piece)
                if lines[-1] and used > width + 1e-6:
                    lines.append(piece.lstrip())
                    used = self.width(lines[-1])
                else:
                    lines[-1] += piece
        return lines

    def height(self, text: str, width: float) -> float:
        return len(self.wrap(text, width)) * self.leading if text else 0


@cache
def _properties(families: tuple[str, ...], weight: str, size: float) -> FontProperties:
    return FontProperties(family=list(families), weight=weight, size=size)


@cache
def file_of(family: str, weight: str) -> str:
    return findfont(_properties((family,), weight, 10))


@cache
def _face(family: str, weight: str) -> FT2Font:
    """Our own, since matplotlib leaves those that it shares turned and resized."""
    return FT2Font(file_of(family, weight))


@cache
def _family_with(letter: str, preferred: str, weight: str) -> str | None:
    if _face(preferred, weight).get_char_index(ord(letter)):
        return preferred
    installed = {entry.name for entry in fontManager.ttflist if _BOXES not in entry.name}
    for name in sorted(installed, key=lambda name: ("Sans" not in name, name)):
        with suppress(OSError, RuntimeError):  # a font may be damaged
            if get_font(file_of(name, weight)).get_char_index(ord(letter)):
                return name
    return None


def _latin(word: str) -> str:
    from anyascii import anyascii

    return anyascii(word)


class Glyph(NamedTuple):
    """A letter's outline, in ems."""

    advance: float
    points: NDArray[np.float64]
    codes: NDArray[np.uint8]


@cache
def glyph(letter: str, family: str, weight: str) -> Glyph:
    face = _face(_family_with(letter, family, weight) or family, weight)
    face.set_size(100, POINTS_PER_INCH)
    advance = face.load_char(ord(letter), flags=LoadFlags.NO_HINTING).linearHoriAdvance / 2**16
    points, codes = face.get_path()
    return Glyph(advance / 100, points / 100, codes.astype(np.uint8))
