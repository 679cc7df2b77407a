"""From a result of any kind to its document."""

from reports import declarations, guide, run
from reports.document import Document, Row
from reports.lab import compare, sweep, tournament, tune
from simulator.errors import unknown

_DOCUMENTS = {
    "run": run.document,
    "tournament": tournament.document,
    "compare": compare.document,
    "sweep": sweep.document,
    "tune": tune.document,
    "declarations": declarations.document,
    "guide": guide.document,
}


def document_for(data: Row) -> Document:
    if data.get("kind") not in _DOCUMENTS:
        raise unknown("kind of result", data.get("kind"), _DOCUMENTS)
    return _DOCUMENTS[data["kind"]](data)
