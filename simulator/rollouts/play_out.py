"""The judge that assumes nothing: it has the line-up play the match to its end."""

from simulator.chance import derive
from simulator.moves import PROCEED, Phase
from simulator.native import Struct, entry, struct
from simulator.play import Lineup, apply, decide, play_round
from simulator.rollouts.judge import CERTAIN, Judge, judge_by
from simulator.rollouts.luck import round_with_luck
from simulator.state import Game
from simulator.tally import WIN, win_share


@struct
class Luck(Struct):
    """How luck is measured, to be taken out of each result. All zeros leaves it in."""

    judge: Judge
    outcomes: int  # tried for each chance event


@entry
def _played_out(luck: Luck, game: Game, seat: int, lineup: Lineup) -> int:
    """Each round is dealt by who starts it, and by how many they have started.

    Options often leave different players to start. Dealt by round number, those would swap their
    luck for the rest of the match, which makes the gap between the options far noisier.
    """
    match, secrets, started, lucky = game.match, game.secrets, 0, 0  # `started`: 15 bits a seat
    while match.phase == Phase.ROUND_OVER and not lineup.cancelled:
        apply(game, lineup, PROCEED)
        if match.phase == Phase.EVENT and not apply(game, lineup, decide(game, lineup)):
            break
        started += 1 << 15 * match.starter
        key = derive(secrets.key, ~(started & 0x7FFF << 15 * match.starter))
        secrets.shuffle.state, secrets.steals.state = derive(key, 0), derive(key, 1)
        if luck.outcomes:
            lucky += round_with_luck(game, lineup, luck.judge, seat, luck.outcomes)
        else:
            play_round(game, lineup)
    return win_share(game, seat) * (CERTAIN // WIN) - lucky


_LEFT_IN = Luck()


def play_out(luck: Luck = _LEFT_IN) -> Judge:
    return judge_by(_played_out, luck)
