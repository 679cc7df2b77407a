"""Showing results in the terminal. All text goes in as `Text`, so none is read as markup."""

import contextlib
import re
from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console, JustifyMethod
from rich.table import Table as Grid
from rich.text import Text

from reports import wording
from reports.document import Bullets, Document, Part
from reports.tables import Labels, Table
from simulator.errors import printable

_WIDEST = 100
_GAP = 2  # between columns
_NARROWEST_LABELS = 24  # to which a column of words is wrapped before intervals give way
_BRACKETS = r"\([-+\d.,]+ to [-+\d.,]+\)"
_UNBROKEN = re.compile(rf" {_BRACKETS}|LAST CHANCE")
_IN_ASCII = str.maketrans({"±": "+-", "·": "-", "“": '"', "”": '"'})
_GLUE = "\ue000"  # a space at which no line may end


def show(document: Document, more: str = "") -> None:
    """Print the verdict and the summary, and then how to see `more`, or else to repeat them."""
    with _screen() as screen:
        if document.title:
            screen.write(document.title, "bold cyan")
            screen.write(document.subtitle, "dim", end="\n\n")
        if document.partial:
            screen.write(wording.PARTIAL, "bold yellow")
        screen.write(document.findings[0], "bold", end="\n\n")
        screen.add(document.summary)
        screen.write(f"{wording.INTERVALS} {more or 'To repeat:' * bool(document.command)}", "dim")
        for line in () if more else wording.shell_lines(document.command, screen.width):
            screen.print(Text(line, "dim"), soft_wrap=True)


def show_parts(*parts: Part) -> None:
    with _screen() as screen:
        screen.add(parts)


@contextlib.contextmanager
def _screen() -> Iterator["_Screen"]:
    screen = _Screen(highlight=False)
    screen.width = min(screen.width, _WIDEST)
    with screen.capture() as captured:
        yield screen
    lines = captured.get().replace(_GLUE, " ").rstrip().splitlines()
    # An old Windows console reads no escape codes, so rich has to do the printing.
    screen.print(Text.from_ansi("\n".join(map(str.rstrip, lines))), soft_wrap=True)


class _Screen(Console):
    def write(self, words: str, style: str = "", end: str = "\n") -> None:
        if words:
            self.print(_text(self._safe(words), self.width, style), end=end)

    def add(self, parts: Iterable[Part]) -> None:
        for part in parts:
            if isinstance(part, str):
                self.write(part)
            elif isinstance(part, Bullets):
                self._list(part)
            else:
                self._table(part)
            self.print()

    def _safe(self, words: str) -> str:
        return printable(words.translate(_IN_ASCII) if self.options.ascii_only else words)

    def _list(self, bullets: Bullets) -> None:
        grid = Grid.grid(padding=(0, 1))
        grid.add_column(style="cyan")
        grid.add_column(overflow="fold")
        for sentence in bullets.sentences:
            grid.add_row("-", _text(self._safe(sentence), self.width - 2))
        self.write(bullets.title, "bold cyan")
        self.print(grid)

    def _table(self, table: Table) -> None:
        written = [[*map(self._safe, column)] for column in zip(*table.written(), strict=True)]
        are_labels = [isinstance(column, Labels) for column in table.columns]
        room = self.width - _GAP * (len(written) - 1)
        columns = [*map(_aligned, written)]
        widths = _widths(columns, are_labels, room, _NARROWEST_LABELS)
        if sum(widths) > room:  # intervals go under their figures
            columns = [[re.sub(f" (?={_BRACKETS})", "\n", cell) for cell in c] for c in written]
            widths = _widths(columns, are_labels, room, narrowest=0)
        headings, *rows = ([*map(_text, row, widths)] for row in zip(*columns, strict=True))
        grid = Grid(
            box=box.SIMPLE_HEAD,
            show_header=any(headings),
            show_edge=False,
            padding=(0, _GAP - 1, 0, 0),
            pad_edge=False,
            header_style="none",
        )
        for heading, width, labels in zip(headings, widths, are_labels, strict=True):
            justify: JustifyMethod = "left" if labels else "right"
            grid.add_column(heading, justify=justify, width=width, overflow="fold")
        for row in rows:
            grid.add_row(*row)
        self.write(table.title, "bold cyan")
        self.print(grid)
        self.write(table.note, "dim")


def _aligned(column: Sequence[str]) -> list[str]:
    """With figures under one another, however long their intervals."""
    heading, *cells = column
    tails = [len(found[0]) if (found := re.search(f" {_BRACKETS}$", c)) else 0 for c in cells]
    return [heading, *(c + _GLUE * (max(tails) - n) for c, n in zip(cells, tails, strict=True))]


def _widths(
    columns: Sequence[Sequence[str]], are_labels: Sequence[bool], room: int, narrowest: int
) -> list[int]:
    """Headings wrap first, and then labels. Figures never do."""

    def line(texts: Iterable[str]) -> int:
        return max(cell_len(piece) for text in texts for piece in text.split("\n"))

    def word(texts: Iterable[str]) -> int:
        return line(_glued(wording.breakable(text)).replace(" ", "\n") for text in texts)

    widths = [*map(line, columns)]
    cells_whole = [max(word(column[:1]), line(column[1:])) for column in columns]
    words_whole = [
        min(width, max(narrowest, min(room // 2, word(column)))) if labels else width
        for column, labels, width in zip(columns, are_labels, cells_whole, strict=True)
    ]
    for least in (cells_whole, words_whole):
        while sum(widths) > room and widths != least:
            spare = [width - low for width, low in zip(widths, least, strict=True)]
            widths[spare.index(max(spare))] -= 1
    return widths


def _glued(words: str) -> str:
    return _UNBROKEN.sub(lambda found: found[0].replace(" ", _GLUE), words)


def _text(words: str, width: int, style: str = "") -> Text:
    """To be wrapped to `width`, with its intervals dimmed."""
    pieces = (wording.breakable(w) if cell_len(w) > width else w for w in words.split(" "))
    text = Text(_glued(" ".join(pieces)), style)
    text.highlight_regex(_BRACKETS.replace(" ", ".") + r"|±[\d.,]+", "dim")
    return text
