"""The last net under the compiler: a user's first matches are also played as plain Python."""

from collections.abc import Sequence

from seasim.running.faults import replay_command
from seasim.running.jobs import Job, set_table
from seasim.running.plain import contenders_in, found_in
from simulator.errors import SeasimError
from simulator.moves import DECISIONS, Phase
from simulator.play import apply, decide, start_numbered_match
from simulator.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from strategies.catalog import Contender
from strategies.policies import is_ours

MATCHES = 24
SECONDS = 0.15
"""The processor time for one line-up, after which the check ends early."""

_agreed: set[tuple[tuple[Contender, ...], Rules]] = set()


class CrossCheck:
    """Checks each compiled strategy of a user's in the first job of an experiment that has it."""

    def __init__(self) -> None:
        self._checked: set[type] = set()

    def admit(self, job: Job) -> None:
        contenders = tuple(contenders_in(job))[:MAX_PLAYERS]
        new = {c.cls for c in contenders if _is_translated(c)} - self._checked
        if not new:
            return
        self._checked |= new
        contenders *= MIN_PLAYERS if len(contenders) < MIN_PLAYERS else 1
        rules = next(found_in(job, Rules), Rules())
        if (contenders, rules) not in _agreed:  # a review weighs each decision as a job of its own
            compare(contenders, rules, getattr(job, "seed", 0), getattr(job, "fresh_deals", False))
            _agreed.add((contenders, rules))


def _is_translated(contender: Contender) -> bool:
    return not is_ours(contender.cls) and not contender.debug


def compare(contenders: Sequence[Contender], rules: Rules, seed: int, fresh_deals: bool) -> None:
    """Raise at the first decision that differs. A compiled fault is left to the run to explain."""
    from strategies.custom import diagnosis, overrides

    game, lineup = set_table(contenders, rules, fresh_deals)
    in_python = [c.debugged() if _is_translated(c) else c for c in contenders]
    twin, twin_lineup = set_table(in_python, rules, fresh_deals)
    own = [overrides.phases_of(c.cls) if _is_translated(c) else () for c in contenders]
    match, _ = game.match, [entry.address for entry in (start_numbered_match, decide, apply)]
    timer = diagnosis.Tracer(SECONDS)
    for number in range(MATCHES):
        start_numbered_match(game, lineup, seed, number)
        start_numbered_match(twin, twin_lineup, seed, number)
        while match.phase < Phase.MATCH_OVER:
            seat, phase, action = match.turn, match.phase, decide(game, lineup)
            place = lineup.seats[seat].strategy
            if action < 0 or timer.is_up:
                return
            if phase < DECISIONS and phase in own[place]:
                with timer:
                    answer = decide(twin, twin_lineup)
                same_draws = game.seats[seat].coin.state == twin.seats[seat].coin.state
                if not timer.is_up and (answer != action or not same_draws):
                    problem = diagnosis.difference(contenders[place].cls, phase, action, timer)
                    raise SeasimError(
                        f"the strategy {contenders[place].spec} plays differently when compiled, "
                        f"in match {number + 1}: {problem}. To watch it: "
                        f"{replay_command(contenders, rules, seed, number, fresh_deals)}"
                    )
            twin.seats[seat].coin.state = game.seats[seat].coin.state  # built-ins draw too
            apply(game, lineup, action)
            apply(twin, twin_lineup, action)
