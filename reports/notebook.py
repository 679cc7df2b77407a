"""A document as HTML, for notebooks: what the terminal shows."""

from collections.abc import Iterable
from html import escape

from reports import wording
from reports.document import Bullets, Document, Part

_MORE = "result.figures() has the charts, and result.table(name) the data."


def html_of(document: Document) -> str:
    parts = [
        _each("h4", [document.title]),
        _each("p", [wording.PARTIAL] * document.partial),
        f"<p>{_each('strong', document.findings[:1])}</p>",
        *map(_part, document.summary),
        f"<p>{_each('small', [f'{document.subtitle}. {wording.INTERVALS} {_MORE}'])}</p>",
    ]
    # Jupyter would take text between two dollar signs for a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _part(part: Part) -> str:
    if isinstance(part, str):
        return _each("p", [part])
    title = _each("h5", filter(None, [part.title]))
    if isinstance(part, Bullets):
        return f"{title}<ul>{_each('li', part.sentences)}</ul>"
    head, *rows = part.written()
    body = "".join(f"<tr>{_each('td', cells)}</tr>" for cells in rows)
    table = f"<table><thead><tr>{_each('th', head)}</tr></thead><tbody>{body}</tbody></table>"
    return title + table + _each("small", [part.note])


def _each(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)
