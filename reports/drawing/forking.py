"""Drawing on a second core. matplotlib holds the GIL, so that takes a second process."""

import contextlib
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def meanwhile(work: Callable[[], None]) -> Iterator[None]:
    """Do `work`, which only writes files, in a copy of this process while the block runs.

    Where copying is unsafe, or the copy fails, it is done here afterwards, and raises as usual.
    """
    child = _start(work)
    try:
        yield
        done = child is not None and os.waitpid(child, 0)[1] == 0
    except ChildProcessError:  # the host program collects its children itself
        done = False
    except BaseException:
        if child is not None:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
        raise
    if not done:
        work()


def _start(work: Callable[[], None]) -> int | None:
    if sys.platform != "linux" or threading.active_count() > 1:
        return None
    try:
        # Python's warning also counts the idle threads of numpy's BLAS, which survive forking.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            child = os.fork()
    except OSError:
        return None
    if child:
        return child
    try:
        work()
        os._exit(0)
    finally:
        os._exit(1)
