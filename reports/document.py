"""A report before it is drawn: sentences, tables and charts, for the terminal and for files alike.

Each kind of result has a module here whose `document(data)` reads the result and nothing
else. Charts are only instructions for drawing, so building a document imports no matplotlib.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from reports import wording
from reports.results.common import Findings, Named
from reports.tables import Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Bullets:
    title: str
    sentences: Sequence[str]


Part = str | Table | Bullets
"""What a screen shows. A string is a paragraph."""


def showable(parts: Iterable[Part]) -> list[Part]:
    """Without whatever is empty."""
    kept = []
    for part in parts:
        if isinstance(part, Bullets):
            part = replace(part, sentences=[*filter(None, part.sentences)])
        if getattr(part, "rows", getattr(part, "sentences", part)):
            kept.append(part)
    return kept


@dataclass(frozen=True)
class Chart:
    """`draw` fills one pair of axes. Title, note, margins and legend are added around it."""

    name: str  # of its files
    title: str  # its finding, in a sentence
    draw: Callable[["Axes"], object]
    note: str = ""  # how to read it
    height: float = 2.4  # in inches, without title, note and legend
    least_height: float = 0  # to which it may be lowered, if that is more than a little
    movable: bool = False  # whether its title may stand in for it there, when room runs out


@dataclass(frozen=True)
class Section:
    """Plain strings among the `items` are paragraphs."""

    heading: str
    items: Sequence[Table | Chart | str]


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    findings: Sequence[str]  # the first is the verdict
    sections: Sequence[Section]
    summary: Sequence[Part] = ()  # what follows the verdict in a terminal or a notebook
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
        summary: Iterable[Part],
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
            " · ".join(filter(None, [played, data.rules_text])),
            [sentence for sentence in findings if sentence],
            [section for section in sections if section.items],
            showable(summary),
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
    def charts(self) -> list[Chart]:
        return [item for item in self._items if isinstance(item, Chart)]
