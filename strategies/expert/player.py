"""The expert: it takes the option that its network scores highest."""

from typing import Annotated, Any

from simulator.cards import CARD_NUMBERS
from simulator.moves import DECISIONS, Call, Phase, Place, Play
from simulator.native import POINTER, Row, Single, choose, local
from simulator.rules import Rules
from simulator.view import View, knowledge_of
from strategies.contract import Strategy
from strategies.expert.network import SCORE_PER_WIN, Network, Scores, score_options
from strategies.expert.shipped import network_for
from strategies.parameters import parameter

_SCORE_PER_POINT = SCORE_PER_WIN / 100


def _bias(what: str) -> float:
    return parameter(0.0, f"points of win chance added to {what}", -100, 100, step=0.5)


class Expert(Strategy):
    """A small neural network, trained by playing itself. It plays to the match score."""

    draw_bias = _bias("drawing from the deck")
    stop_bias = _bias("STOP")
    bet_bias = _bias("LAST CHANCE")
    hold_bias = _bias("laying nothing")

    network: Annotated[Network, POINTER]
    biases: Annotated[Row[Row[Single]], DECISIONS, CARD_NUMBERS]  # by decision and option

    @classmethod
    def prepare(cls, settings: Any, rules: Rules, players: int) -> None:
        settings.network = network_for(rules, players)
        settings.biases[Phase.TAKE][Place.DECK] = settings.draw_bias
        settings.biases[Phase.CALL][Call.STOP] = settings.stop_bias
        settings.biases[Phase.CALL][Call.LAST_CHANCE] = settings.bet_bias
        settings.biases[Phase.LAY][Play.NOTHING] = settings.hold_bias

    def nudge(self, view: View, option: int) -> float:
        """For subclasses: points of win chance to add to an option of the current decision."""
        return 0.0

    def favourite(self, view: View, scores: Scores) -> int:
        """Fill in `scores`, and return the option with the highest."""
        score_options(self.network, view, scores)
        best, most = 0, -1e30
        for option in view.options:
            extra = self.biases[knowledge_of(view).phase][option] + self.nudge(view, option)
            score = scores.of[option] + _SCORE_PER_POINT * extra
            scores.of[option] = score
            best, most = choose(score > most, option, best), max(score, most)
        return best

    def best(self, view: View) -> int:
        return self.favourite(view, local(Scores))

    def take(self, view: View) -> int:
        return self.best(view)

    keep = discard = lay = call = pile = search = victim = take
    peek = swap = give = rob = angelfish = event = take
