"""Plain Python that numba turns into machine code.

Game code is written with three things: a `@struct` is a C record, a `@kernel` is a function that
compiled code may call, and an `@entry` is one that Python may call at full speed. Structs and
kernels also work uncompiled. numba is imported only when something is missing from the cache.
"""

from simulator.native.entry import RAISED, Entry, compile_listeners, entry, prepare
from simulator.native.layout import (
    POINTER,
    Byte,
    Code,
    Lookup,
    Row,
    Short,
    Single,
    Struct,
    kernel,
    rare,
    struct,
)
from simulator.native.primitives import (
    bit_length,
    call,
    choose,
    clear,
    copy,
    fold_multiply,
    local,
    lowest_bit,
    members,
    popcount,
)
from simulator.native.tables import Switched, switched, until_switched, with_own_cards

__all__ = [
    "POINTER",
    "RAISED",
    "Byte",
    "Code",
    "Entry",
    "Lookup",
    "Row",
    "Short",
    "Single",
    "Struct",
    "Switched",
    "bit_length",
    "call",
    "choose",
    "clear",
    "compile_listeners",
    "copy",
    "entry",
    "fold_multiply",
    "kernel",
    "local",
    "lowest_bit",
    "members",
    "popcount",
    "prepare",
    "rare",
    "struct",
    "switched",
    "until_switched",
    "with_own_cards",
]
