"""Showing a document in the terminal. All text goes in as `Text`, so none is read as markup."""

from rich import box
from rich.console import Console
from rich.progress_bar import ProgressBar
from rich.table import Table as Grid
from rich.text import Text

from reports import palette, wording
from reports.document import Document, Table
from simulator.errors import printable

_WIDEST = 100
_BAR_WIDTH = 24


def show(document: Document, console: Console | None = None) -> None:
    """Print the tables that are meant for the terminal, and then the findings."""
    console = console or Console(highlight=False)
    console.width = min(console.width, _WIDEST) if console.is_terminal else _WIDEST
    console.print(_text(document.title, "bold"))
    console.print(_text(document.subtitle, "dim"))
    for table in document.tables:
        if table.terminal and table.columns and table.rows:
            console.print()
            _show_table(table, console)
    console.print()
    if document.partial:
        console.print(_text(wording.PARTIAL, "bold yellow"))
    findings = Grid.grid(padding=(0, 1))
    findings.add_column()
    findings.add_column(overflow="fold")
    for number, finding in enumerate(document.findings):
        findings.add_row("*", _text(finding, "" if number else "bold"))
    console.print(findings)
    console.print()
    again = f" To repeat: {document.command}" if document.command else ""
    console.print(_text(wording.INTERVALS + again, "dim"), soft_wrap=True)


def _show_table(table: Table, console: Console) -> None:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="dim")
    for column in table.columns:
        justify = "right" if column.style else "left"
        grid.add_column(_text(column.heading), justify=justify, overflow="fold")
    for row, cells in zip(table.rows, table.cells(), strict=True):
        grid.add_row(*map(_cell, cells), *([_bar(row[table.bar])] if table.bar else []))
    console.print(_text(table.title, "bold cyan"))
    console.print(grid)
    if table.note:
        console.print(_text(table.note, "dim"))


def _bar(share: float | None) -> ProgressBar:
    colour = palette.STRATEGIES[0]
    return ProgressBar(1, share or 0, _BAR_WIDTH, complete_style=colour, finished_style=colour)


def _cell(words: str) -> Text:
    text = _text(words)
    text.highlight_regex(r"\(\S+ to \S+\)$", "dim")
    return text


def _text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)
