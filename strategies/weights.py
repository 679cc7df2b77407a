"""Files of trained numbers: a struct's bytes, compressed.

Nothing in a file says what its numbers mean. The seeded signatures in the tests tie them to the
features that they were trained on.
"""

import zlib
from pathlib import Path

from simulator.native.aligning import aligned
from simulator.native.layout import Record, Struct
from simulator.writing import write_whole


def read(layout: type[Record], path: Path) -> Record:
    record = aligned(layout)
    numbers = memoryview(record).cast("B")
    numbers[:] = zlib.decompress(path.read_bytes(), bufsize=len(numbers))
    return record


def write(record: Struct, path: Path) -> None:
    write_whole(path, zlib.compress(bytes(record)))
