"""Calls of all sorts in the world of default advice, which the sheet and the pocket page fit."""

from dataclasses import dataclass

from seasim.advice.describing.checks import check
from seasim.advice.describing.packing import packed
from seasim.advice.describing.position import read_position
from seasim.advice.judging.assumptions import Assumptions
from seasim.running.jobs import LineupJob, Stop
from simulator.rollouts.asked import study_asked
from simulator.rollouts.played import Study


@dataclass(frozen=True)
class AskedCalls(LineupJob):
    """A job whose deals are rounds."""

    replayable = False

    @property
    def assumptions(self) -> Assumptions:
        return Assumptions(self.contenders, self.rules, estimated=True)

    def study(self, study: Study, first: int, end: int, stop: Stop) -> None:
        said = {"decision": "call", "score": [0] * len(self.contenders)}
        any_call = packed(check(read_position(said, self.rules)))
        self.run(study_asked, [self.assumptions.opponents(), any_call, study], first, end, stop)
