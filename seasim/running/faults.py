"""The error that stops an experiment when a strategy breaks the rules or raises an exception."""

from collections.abc import Sequence

from seasim.running.errors import StrategyFault
from simulator.chance import derive
from simulator.errors import command_line
from simulator.play import Lineup
from simulator.rules import Rules
from simulator.state import Game
from strategies.catalog import Contender
from strategies.policies import is_ours


def fault_error(
    game: Game,
    lineup: Lineup,
    contenders: Sequence[Contender],
    rules: Rules,
    seed: int,
    number: int,
) -> StrategyFault:
    """Explain a game that is in `Phase.FAULT`, in match `number` (from 0) of a run."""
    culprit = contenders[lineup.seats[game.match.turn].strategy]
    problem = fault_problem(game, lineup, culprit, rules)
    if game.secrets.coin_key != derive(seed, 2 * number + 1):  # a rollout, which replay cannot tell
        return StrategyFault(f"the strategy {culprit.spec} failed in a rollout: {problem}")
    return StrategyFault(
        f"the strategy {culprit.spec} failed in match {number + 1}: {problem}. "
        f"To watch it: {replay_command(contenders, rules, seed, number, lineup.fresh_deals)}"
    )


def replay_command(
    contenders: Sequence[Contender], rules: Rules, seed: int, number: int, fresh_deals: bool
) -> str:
    words = ["seasim", "replay", "--seed", str(seed), "--game", str(number + 1), "--strategy"]
    words += [*(contender.spec for contender in contenders), *rules.flags()]
    return command_line(words + ["--fresh-deals"] * fresh_deals + ["--debug"])


def fault_problem(game: Game, lineup: Lineup, culprit: Contender, rules: Rules) -> str:
    """What the acting seat's strategy did wrong, and where."""
    from strategies.custom import diagnosis

    fault, cls = lineup.fault, culprit.cls
    if is_ours(cls):
        return diagnosis.illegal_answer(game, fault.phase, fault.action)
    policy = lineup.policies[lineup.seats[game.match.turn].strategy]
    if not culprit.is_translated:
        return diagnosis.of_interpreted(cls, policy, game, fault, culprit.debug)
    debugged = culprit.debugged().policy(rules, game.match.setup.players)
    return diagnosis.of_compiled(cls, policy, debugged, game, fault)
