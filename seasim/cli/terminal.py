"""Showing a document in the terminal. All text goes in as `Text`, so none is read as markup."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from itertools import repeat

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from reports import wording
from reports.document import Column, Document, Table
from simulator.errors import printable

_WIDEST = 100
_BAR_WIDTH, _GAP = 30, 3
_INTERVAL = re.compile(r"\s(\([-+\d.,]+ to [-+\d.,]+\))")


def show(document: Document) -> None:
    """Print the tables that are meant for the terminal, and then the findings."""
    with _page() as console:
        console.print(_text(document.title, "bold"))
        if document.partial:
            console.print(_text(wording.PARTIAL, "bold yellow"))
        console.print(_text(document.subtitle, "dim"), end="\n\n")
        for table in document.summary_tables:
            _show_table(table, console)
        if document.partial:
            console.print(_text(wording.PARTIAL, "bold yellow"))
        _show_findings(document.findings, "bold", document.command, console)


def show_answer(
    answer: str, details: Sequence[Table | str], assumptions: Sequence[str], command: str
) -> None:
    """Print an answer first, and then what it rests on."""
    with _page() as console:
        console.print(_text(answer, "bold"), end="\n\n", soft_wrap=True)
        for part in details:
            if isinstance(part, str):
                console.print(_figures(part), "", sep="\n")
            else:
                _show_table(part, console)
        console.print(_text("Assumptions", "bold cyan"))
        _show_findings(assumptions, "", command, console)


@contextlib.contextmanager
def _page() -> Iterator[Console]:
    console = Console(highlight=False)
    console.width = min(console.width, _WIDEST) if console.is_terminal else _WIDEST
    with console.capture() as captured:
        yield console
    text = "\n".join(line.rstrip() for line in captured.get().splitlines())
    # An old Windows console reads no escape codes, so rich has to do the printing.
    console.print(Text.from_ansi(text), soft_wrap=True)


def _show_findings(
    sentences: Sequence[str], first_style: str, command: str, console: Console
) -> None:
    findings = Grid.grid(padding=(0, 1))
    findings.add_column(style="cyan")
    findings.add_column(overflow="fold")
    for number, finding in enumerate(sentences):
        findings.add_row("*", _figures(finding, "" if number else first_style))
    console.print(findings, "", _text(wording.INTERVALS, "dim"), sep="\n")
    if command:
        console.print(_text(f"To repeat: {command}"), soft_wrap=True)


def _show_table(table: Table, console: Console) -> None:
    rows = table.cells()
    widths = [
        max(map(cell_len, [*column.heading.split(), *cells])) + _GAP
        for column, *cells in zip(table.columns, *rows, strict=True)
    ]
    stacked = sum(widths) - _GAP > console.width
    with_bars = table.bar and sum(widths) + _BAR_WIDTH + _GAP <= console.width
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="none")
    grid.show_header = any(column.heading for column in table.columns)
    headings = [cell_len(column.heading) + _GAP for column in table.columns]
    # Headings wrap before figures do.
    narrowed = not stacked and sum(map(max, widths, headings)) - _GAP > console.width
    for column, width in zip(table.columns, widths, strict=True):
        grid.add_column(
            _text(column.heading),
            justify="right" if column.style else "left",
            overflow="fold",
            max_width=width - _GAP if narrowed else None,
        )
    for row, cells in zip(table.rows, rows, strict=True):
        bar = (
            [_bar(Column(table.bar, "").figure(row).value, console)]
            if table.bar and with_bars
            else []
        )
        stacks = (stacked and column.style is not None for column in table.columns)
        grid.add_row(*map(_figures, cells, repeat(""), stacks), *bar)
    console.print(_text(table.title, "bold cyan"))
    console.print(grid)
    if table.note:
        console.print(_text(table.note, "dim"))
    console.print()


def _bar(share: float, console: Console) -> Text:
    stroke = "=" if console.options.ascii_only else "━"
    return Text(stroke * round(share * _BAR_WIDTH if share > 0 else 0), "cyan")


def _figures(words: str, style: str = "", stacked: bool = False) -> Text:
    """With its intervals dimmed, and perhaps on a line of their own."""
    text = Text(_INTERVAL.sub(r"\n\1" if stacked else r" \1", printable(words)), style)
    text.highlight_regex(_INTERVAL.pattern, "dim")
    return text


def _text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)
