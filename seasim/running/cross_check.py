"""The last net under the compiler: a user's first matches are also played as plain Python."""

from collections.abc import Sequence

from seasim.running.contents import contenders_in, rules_in
from seasim.running.faults import replay_command
from seasim.running.jobs import Job, set_table
from simulator.errors import SeasimError
from simulator.moves import Phase
from simulator.play import apply, decide, start_numbered_match
from simulator.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from strategies.catalog import Contender, resolve
from strategies.policies import built_in_base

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
        new = {c.cls for c in contenders if c.is_translated} - self._checked
        if not new:
            return
        self._checked |= new
        contenders *= MIN_PLAYERS if len(contenders) < MIN_PLAYERS else 1
        rules = rules_in(job)
        if (contenders, rules) not in _agreed:  # a review weighs each decision as a job of its own
            seed, fresh_deals = getattr(job, "seed", 0), getattr(job, "fresh_deals", False)
            with rules.in_force():
                compare(contenders, rules, seed, fresh_deals)
            _agreed.add((contenders, rules))


def compare(contenders: Sequence[Contender], rules: Rules, seed: int, fresh_deals: bool) -> None:
    """Raise at the first step that differs. A compiled fault is left to the run to explain."""
    from strategies.custom import diagnosis, overrides

    # Plain Python may be slow or count its matches, so its built-in base takes its seat.
    contenders = [resolve(built_in_base(c.cls)) if c.is_plain else c for c in contenders]
    game, lineup = set_table(contenders, rules, fresh_deals)
    twin, in_python = set_table([c.debugged() for c in contenders], rules, fresh_deals)
    own = [overrides.phases_of(c.cls) if c.is_translated else () for c in contenders]
    for entry in (start_numbered_match, decide, apply):
        _ = entry.address  # compiled before the time starts
    match, timer = game.match, diagnosis.Tracer([c.cls for c in contenders], SECONDS)

    def stop(seat: int) -> SeasimError:
        place = lineup.seats[seat].strategy
        culprit, outcome = contenders[place], in_python.policies[place].interpreter.last
        return SeasimError(
            f"the strategy {culprit.spec} plays differently when compiled, in match {number + 1}: "
            f"{diagnosis.difference(culprit.cls, outcome, phase, action, timer)}. "
            f"To watch it: {replay_command(contenders, rules, seed, number, fresh_deals)}"
        )

    for number in range(MATCHES):
        start_numbered_match(game, lineup, seed, number)
        start_numbered_match(twin, in_python, seed, number)
        while match.phase != Phase.MATCH_OVER:
            seat, phase = match.turn, match.phase
            coin, twin_coin = game.seats[seat].coin, twin.seats[seat].coin
            action = decide(game, lineup)
            if action >= 0 and phase in own[lineup.seats[seat].strategy]:
                with timer:
                    agrees = decide(twin, in_python) == action and coin.state == twin_coin.state
                if not (agrees or timer.is_up):
                    raise stop(seat)
            twin_coin.state = coin.state  # built-ins draw too
            if timer.is_up or not apply(game, lineup, action):
                return
            with timer:
                observed = apply(twin, in_python, action)
            if not (observed or timer.is_up):
                raise stop(twin.match.turn)
