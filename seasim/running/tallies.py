"""From the structs that compiled loops fill to the counts that jobs return."""

from functools import cache
from typing import Any

import numpy as np

from seasim.running.jobs import Counts

_dtype: Any = cache(np.dtype)


def counts_of(rows: Any) -> Counts:
    """Rows of structs as an array for each field. The fields of `options` count as fields too."""
    table = np.frombuffer(rows, _dtype(type(rows)))[0]
    columns = {name: table[name] for name in table.dtype.names if name != "options"}
    if "options" in table.dtype.names:
        columns |= {name: table["options"][name] for name in table["options"].dtype.names}
    return {name: column.copy() for name, column in columns.items()}
