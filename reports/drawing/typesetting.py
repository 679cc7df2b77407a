"""Drawing one line of text. matplotlib shapes and loads each letter anew, which was two thirds of
the time of a report, so plain Latin text takes a short cut into a PNG or a PDF.
"""

from typing import Any, cast

import matplotlib
import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_pdf import Op
from matplotlib.font_manager import get_font
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from reports.drawing.fonts import Font, file_of, glyph

_KNOWN_PDF_WRITER = matplotlib.__version_info__[:2] == (3, 11)  # its insides are used here


def typeset(
    renderer: RendererBase, text: str, font: Font, x: float, y: float, angle: float
) -> None:
    """From the start of its baseline, in pixels from the bottom left."""
    pen = renderer.new_gc()
    pen.set_foreground(font.colour)
    plain = max(text) <= "\xff" and not angle
    if plain and isinstance(renderer, RendererAgg):
        _as_outlines(renderer, pen, text, font, x, y)
    elif plain and _KNOWN_PDF_WRITER and hasattr(renderer, "check_gc"):
        _into_pdf(renderer, pen, text, font, x, y)
    else:
        y = renderer.get_canvas_width_height()[1] - y if renderer.flipy() else y
        renderer.draw_text(pen, x, y, text, font.properties(text), angle)
    pen.restore()


def _as_outlines(
    renderer: RendererBase, pen: GraphicsContextBase, text: str, font: Font, x: float, y: float
) -> None:
    glyphs = [glyph(letter, font.family, font.weight) for letter in text]
    starts = np.cumsum([0, *(one.advance for one in glyphs[:-1])])
    points = np.concatenate([one.points for one in glyphs])
    points[:, 0] += np.repeat(starts, [len(one.points) for one in glyphs])
    outline = Path(points, np.concatenate([one.codes for one in glyphs]))
    size = cast(float, renderer.points_to_pixels(font.size))
    pen.set_linewidth(0)
    pen.set_snap(False)
    renderer.draw_path(pen, outline, Affine2D().scale(size).translate(x, y), pen.get_rgb())


def _into_pdf(
    renderer: Any, pen: GraphicsContextBase, text: str, font: Font, x: float, y: float
) -> None:
    file, path = renderer.file, file_of(font.family, font.weight)
    face = get_font(path)
    for letter in set(text):  # so that it is embedded, under its Latin-1 code
        file._character_tracker.track_glyph(face, letter, face.get_char_index(ord(letter)))
    renderer.check_gc(pen, pen.get_rgb())
    start = (Op.begin_text, file.fontName(path), font.size, Op.selectfont, x, y, Op.textpos)
    file.output(*start, text.encode("latin-1"), Op.show, Op.end_text)
