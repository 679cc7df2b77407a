"""A document as HTML, for notebooks: what the terminal shows."""

from collections.abc import Iterable
from html import escape

from reports import wording
from reports.document import Document, Table

_MORE = "result.figures() has the charts, and result.table(name) the data."


def html_of(document: Document) -> str:
    verdict, *findings = document.findings
    parts = [
        _each("h4", [document.title]),
        _each("p", [wording.PARTIAL] * document.partial),
        f"<p>{_each('strong', [verdict])}</p>",
        f"<ul>{_each('li', findings)}</ul>",
        *map(_table, document.summary_tables),
        f"<p>{_each('small', [f'{document.subtitle}. {wording.INTERVALS} {_MORE}'])}</p>",
    ]
    # Jupyter would take text between two dollar signs for a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _table(table: Table) -> str:
    head = _each("th", (column.heading for column in table.columns))
    rows = "".join(f"<tr>{_each('td', cells)}</tr>" for cells in table.cells())
    return (
        f"{_each('h5', [table.title])}<table><thead><tr>{head}</tr></thead>"
        f"<tbody>{rows}</tbody></table>{_each('small', [table.note])}"
    )


def _each(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)
