"""The master: it plays by the evaluator's scores, and mixes options that are nearly as good."""

from typing import Annotated, Any

from simulator.cards import CARD_NUMBERS, CARDS, KIND_OF
from simulator.moves import DECISIONS, Call, Phase, Place, Play
from simulator.native import POINTER, Row, Single, local
from simulator.rules import Rules
from simulator.scoring import COLLECTIONS
from simulator.view import View, knowledge_of
from strategies.contract import Strategy
from strategies.master.evaluator import ByOption, score_options
from strategies.master.mixing import SCORE_PER_POINT, pick
from strategies.master.network import Evaluator
from strategies.master.shipped import ADAPTING_STEPS, evaluator_for
from strategies.master.sure import is_plainly_wrong
from strategies.parameters import parameter

_FATAL = 100  # points of win chance


def _bias(what: str) -> float:
    return parameter(0.0, f"points of win chance added to {what}", -100, 100, step=0.5)


class Master(Strategy):
    """A neural network that judges as well as it chooses, trained by self-play."""

    draw_bias = _bias("drawing from the deck")
    stop_bias = _bias("STOP")
    bet_bias = _bias("LAST CHANCE")
    hold_bias = _bias("laying nothing")
    set_bias = _bias("keeping a shell, octopus, penguin or sailor")
    noise = parameter(0.0, "points of win chance that it readily overlooks", 0, 1000, step=0.5)
    adapt = parameter(ADAPTING_STEPS, "steps of training that it gives to a variant", 0, 10_000)

    evaluator: Annotated[Evaluator, POINTER]
    biases: Annotated[Row[Row[Single]], DECISIONS, CARD_NUMBERS]  # by decision and option

    @classmethod
    def evaluator_for(cls, rules: Rules, players: int, adapt: int) -> Evaluator:
        return evaluator_for(rules, players, adapt)

    @classmethod
    def prepare(cls, settings: Any, rules: Rules, players: int) -> None:
        settings.evaluator = cls.evaluator_for(rules, players, settings.adapt)
        settings.biases[Phase.TAKE][Place.DECK] = settings.draw_bias
        settings.biases[Phase.CALL][Call.STOP] = settings.stop_bias
        settings.biases[Phase.CALL][Call.LAST_CHANCE] = settings.bet_bias
        settings.biases[Phase.LAY][Play.NOTHING] = settings.hold_bias
        for card in CARDS:
            for phase in (Phase.KEEP, Phase.SEARCH, Phase.PEEK):
                settings.biases[phase][card] = settings.set_bias * (
                    COLLECTIONS >> KIND_OF[card] & 1
                )

    def nudge(self, view: View, option: int) -> float:
        """For subclasses: points of win chance to add to an option of the current decision."""
        return 0.0

    def is_fatal(self, view: View, option: int) -> bool:
        return is_plainly_wrong(view, option)

    def scores(self, view: View, scores: ByOption) -> ByOption:
        score_options(self.evaluator, view, scores)
        for option in view.options:
            extra = self.biases[knowledge_of(view).phase][option] + self.nudge(view, option)
            extra -= _FATAL * self.is_fatal(view, option)
            scores.of[option] += int(SCORE_PER_POINT * extra)
        return scores

    def best(self, view: View) -> int:
        return pick(view, self.scores(view, local(ByOption)), self.noise)

    def take(self, view: View) -> int:
        return self.best(view)

    keep = discard = lay = call = pile = search = victim = take
    peek = swap = give = rob = angelfish = event = take
