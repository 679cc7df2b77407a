"""Tables. Labels, numbers and estimates are three kinds of column; only the last has intervals."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from reports import wording
from reports.results.estimate import Estimate
from reports.results.schema import Schema

Row = Mapping[str, Any]


@dataclass(frozen=True)
class Column(ABC):
    """How to show the field `key` of a table's rows."""

    key: str
    heading: str

    @abstractmethod
    def written(self, rows: Sequence[Row | Schema]) -> list[str]:
        """The heading, and then a cell for each row."""


class Labels(Column):
    def written(self, rows: Sequence[Row | Schema]) -> list[str]:
        values = (_fields(row).get(self.key) for row in rows)
        return [self.heading, *(wording.MISSING if v is None else str(v) for v in values)]


@dataclass(frozen=True)
class Numbers(Column):
    """Counts, or other numbers that are shown without an interval."""

    style: wording.Style = wording.whole

    def written(self, rows: Sequence[Row | Schema]) -> list[str]:
        return [self.heading, *(self.style(_fields(row).get(self.key)) for row in rows)]


@dataclass(frozen=True)
class Estimates(Column):
    """Figures with their intervals. A row that has no place for one is an error.

    In a row of JSON, the interval is under `<key>_ci95`, or `ci95` for the row's main figure.
    """

    style: wording.Style

    def written(self, rows: Sequence[Row | Schema]) -> list[str]:
        margin, cells = self.style.column([self.figure(row) for row in rows])
        return [f"{self.heading} {margin}".strip(), *cells]

    def figure(self, row: Row | Schema) -> Estimate:
        fields = _fields(row)
        if isinstance(figure := fields[self.key], Estimate):
            return figure
        for interval in (f"{self.key}_ci95", "ci95"):
            if interval in fields:
                return Estimate.of(fields, self.key, interval)
        raise TypeError(f"{self.key} is not an estimate")


def _fields(row: Row | Schema) -> Row:
    return row.flat() if isinstance(row, Schema) else row


@dataclass(frozen=True)
class Table:
    """People see the `columns`. The CSV file has every key of the rows, unrounded."""

    name: str  # of its file
    title: str
    rows: Sequence[Row | Schema]
    columns: Sequence[Column] = ()  # with none, it is only saved as CSV
    note: str = ""

    def written(self) -> list[list[str]]:
        """The headings, and then each row."""
        columns = (column.written(self.rows) for column in self.columns)
        return [list(row) for row in zip(*columns, strict=True)]
