"""A report before it is drawn: sentences, tables and charts, for the terminal and for files alike.

Each kind of result has a module here whose `document(data)` reads the result and nothing
else. Charts are only instructions for drawing, so building a document imports no matplotlib.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reports import wording
from reports.results.common import Findings, Named
from reports.results.estimate import Estimate
from reports.results.schema import Schema

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Row = Mapping[str, Any]


def cell_of(row: Row | Schema, key: str) -> Any:
    return row.flat()[key] if isinstance(row, Schema) else row.get(key)


@dataclass(frozen=True)
class Column:
    """How to show one field of a table's rows. Without a `style` it is text.

    In a row of JSON, a figure's interval is under `interval` or `<key>_ci95`.
    """

    key: str
    heading: str
    style: wording.Style | None = None
    interval: str | None = None
    terminal: bool = True  # whether the terminal shows it too

    def cells(self, rows: Sequence[Row | Schema]) -> list[str]:
        if self.style is None:
            values = (cell_of(row, self.key) for row in rows)
            return [wording.MISSING if value is None else str(value) for value in values]
        return [self.style.estimate(self.figure(row)) for row in rows]

    def figure(self, row: Row | Schema) -> Estimate:
        value = cell_of(row, self.key)
        if isinstance(value, Estimate):
            return value
        return Estimate.of(row.flat() if isinstance(row, Schema) else row, self.key, self.interval)


@dataclass(frozen=True)
class Table:
    """People see the `columns`. The CSV file has every key of the rows, unrounded."""

    name: str  # of its file
    title: str
    rows: Sequence[Row | Schema]
    columns: Sequence[Column] = ()  # with none, it is only saved as CSV
    note: str = ""
    terminal: bool = True  # whether the terminal shows it
    bar: str | None = None  # a key with values from 0 to 1, which the terminal draws as bars
    pdf: bool = True  # whether the PDF does, which is needless if a chart has the same figures

    def cells(self) -> list[list[str]]:
        columns = (column.cells(self.rows) for column in self.columns)
        return [list(row) for row in zip(*columns, strict=True)]


@dataclass(frozen=True)
class Chart:
    """`draw` fills one pair of axes. Title, note, margins and legend are added around it."""

    name: str  # of its files
    title: str  # its finding, in a sentence
    draw: Callable[["Axes"], object]
    note: str = ""  # how to read it
    height: float = 2.4  # in inches, without title, note and legend
    least_height: float = 0  # to which it may be lowered, if it is on page one
    movable: bool = False  # whether its title may stand in for it there, when room runs out


@dataclass(frozen=True)
class Section:
    """Plain strings among the `items` are paragraphs, which only the PDF shows."""

    heading: str
    items: Sequence[Table | Chart | str]


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    findings: Sequence[str]  # the first is the verdict
    sections: Sequence[Section]
    facts: Sequence[tuple[str, str]] = ()
    command: str = ""
    partial: bool = False
    opening: Sequence[Section] = ()  # page one, if it tells the findings better than their list
    # Further files, by name, each with the function that writes it to a path.
    attachments: Mapping[str, Callable[[Path], object]] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        data: Findings,
        title: str,
        findings: Sequence[str],
        sections: Sequence[Section],
        facts: Sequence[tuple[str, str]] = (),
        attachments: Mapping[str, Callable[[Path], object]] | None = None,
        games: int = 0,
        strategies: Sequence[Named] = (),
    ) -> "Document":
        """A document that states the conditions of the result `data`, and any further `facts`."""
        played = wording.counted(games, "match") if games else None
        standard = {
            "Rules": data.rules_text,
            "Strategies": ", ".join(row.name for row in strategies),
            "Played": played,
            **dict(facts),
            "Seed": str(data.seed),
            "Version": data.version and f"seasim {data.version}",
        }
        return cls(
            title,
            " · ".join(filter(None, [played, data.rules_text, f"seed {data.seed}"])),
            [sentence for sentence in findings if sentence],
            [section for section in sections if section.items],
            [(name, text) for name, text in standard.items() if text],
            data.command or "",
            bool(data.partial),
            attachments=attachments or {},
        )

    @property
    def _items(self) -> list[Table | Chart | str]:
        return [item for part in (*self.opening, *self.sections) for item in part.items]

    @property
    def tables(self) -> list[Table]:
        return [item for item in self._items if isinstance(item, Table)]

    @property
    def summary_tables(self) -> list[Table]:
        """Those that the terminal and notebooks show."""
        return [
            replace(table, columns=[column for column in table.columns if column.terminal])
            for table in self.tables
            if table.terminal and table.columns and table.rows
        ]

    @property
    def charts(self) -> list[Chart]:
        return [item for item in self._items if isinstance(item, Chart)]
