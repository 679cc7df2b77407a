"""Going on with a saved experiment."""

import contextlib
import os
from typing import Any, Unpack, cast

from seasim.reading.inputs import check_keywords, parse_count
from seasim.running.experiment import Attempt, Experiment, Placement, pool_for
from seasim.running.files import existing_folder
from seasim.running.folder import Folder
from seasim.running.manifest import experiment_in
from seasim.running.result import Result
from simulator.errors import SeasimError


def resume(
    folder: str | os.PathLike[str],
    *,
    games: int | str | None = None,
    **placement: Unpack[Placement],
) -> Result:
    """Finish the experiment in `folder`, with exactly the result of an uninterrupted one.

    Args:
        games: a new, larger total, to extend it. What was played is not played again.
    """
    check_keywords(placement, Placement.__annotations__)
    path = existing_folder(folder)
    experiment_in(path)  # to refuse what is not a run before making a journal in it
    with contextlib.closing(Folder(path)) as locked, pool_for(placement) as pool:
        experiment = experiment_in(path)
        if games is not None:
            experiment = _extended(experiment, parse_count(games), locked.result() or {})
        return Attempt(experiment, pool, locked, placement).conduct()


def _extended(experiment: Any, games: int, saved: dict[str, Any]) -> Experiment:
    if not hasattr(experiment, "with_games"):
        raise SeasimError(f"`seasim {experiment.kind}` cannot be extended; leave out --games")
    extended = experiment.with_games(games)
    played = saved.get("deals", experiment.deals)
    if saved.get("fresh_deals"):  # its result counts a deal for every match
        played //= saved["players"]
    if extended.deals < played:
        raise SeasimError(f"--games is the new total, and this run has more than {games:,} already")
    return cast(Experiment, extended)
