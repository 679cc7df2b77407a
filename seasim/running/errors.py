"""An experiment's notices, and the ways in which it stops early and can still go on later."""

from pathlib import Path
from typing import TYPE_CHECKING

from simulator.errors import SeasimError

if TYPE_CHECKING:
    from seasim.running.result import Result


class Notice(UserWarning):
    """Something that the user should know of a result. The command line prints it as one line."""


class StrategyFault(SeasimError):
    """A strategy broke the rules or raised an exception."""


class Suspended(SeasimError):
    """The machine failed, not the input: a full disk, or a lost cluster."""

    exit_code = 1


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during an experiment.

    Attributes:
        partial: the result so far, if the experiment has one.
        folder: what to give to `seasim.resume`, if it was being saved.
        fraction: how much of it was done, if that is known.
    """

    def __init__(self, partial: "Result | None", folder: Path | None, fraction: float | None):
        super().__init__(*([f"go on with seasim.resume({str(folder)!r})"] if folder else []))
        self.partial, self.folder, self.fraction = partial, folder, fraction
