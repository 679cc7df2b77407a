"""Keyed randomness: a stream depends on its key alone, never on what was played before it."""

from simulator.native import Struct, fold_multiply, kernel, lowest_bit, popcount, struct

_STEP = 0x2D358DCCAA6C78A5
_SALT = 0x4B33A62ED433D4A3
_SPREAD = 0x1E3779B97F4A7C15


@kernel
def _scramble(word: int) -> int:
    return fold_multiply(word, word ^ _SALT)


@kernel
def derive(key: int, number: int) -> int:
    """The `number`-th key under `key`, unrelated to its siblings."""
    return _scramble(_scramble(key + _STEP) + (number + 1) * _SPREAD)


@struct
class Stream(Struct):
    state: int

    def bits(self) -> int:
        self.state += _STEP
        return _scramble(self.state)

    def below(self, limit: int) -> int:
        """A number from 0 to `limit` - 1, for limits up to a few million."""
        return (self.bits() & (1 << 40) - 1) * limit >> 40

    def one_of(self, bits: int) -> int:
        """The position of any set bit, each as likely as the next; 64 if there is none."""
        for _ in range(self.below(popcount(bits))):
            bits &= bits - 1
        return lowest_bit(bits)

    def fraction(self) -> float:
        return (self.bits() & (1 << 53) - 1) * 2.0**-53
