"""A hint: the options of a decision in a game, ranked and explained."""

from collections.abc import Sequence
from typing import Any

from reports.advice import position
from reports.advice.styles import inferred as style_in_words
from reports.results.review import GRADES
from reports.wording import capital
from seasim.advice.explaining import styles
from seasim.advice.explaining.findings import findings
from seasim.advice.explaining.flip import FEWEST_SAMPLES, flip
from seasim.advice.explaining.question import Question
from seasim.advice.explaining.reasons import why
from seasim.advice.judging.assumptions import Assumptions
from seasim.advice.judging.budget import Budget
from seasim.advice.judging.described import runner_for_positions
from seasim.advice.judging.recorded import weigh_views
from seasim.records.alternatives import Alternative, alternatives
from seasim.records.replay import Decision
from simulator.errors import SeasimError

SEED = 1
EFFORT = 40_000  # samples times options times players, which keeps the wait alike
_AS_IN_ADVICE = ("best", "why", "flip", "changes_tried", "options", "opponent_holds")


def hint(decision: Decision, names: Sequence[str], with_flip: bool = False) -> dict[str, Any]:
    return hint_on(alternatives(decision), names, with_flip)


def hint_on(views: Sequence[Alternative], names: Sequence[str], with_flip: bool) -> dict[str, Any]:
    """Each option but the best has `why` the best beats it, and whether it is a `blunder`.

    The search for a `flip` can take longer than all the rest, so the page asks for that later.
    """
    if len(views[0].options) < 2:
        raise SeasimError("too few cards are known to compare the options")
    assumed, turn = Assumptions.at(views[0].game), views[0].game.match.turn
    question = Question.of_views(views, names)
    budget = Budget(EFFORT // len(views[0].options) // len(names))
    ranking = weigh_views(views, assumed, budget, SEED)
    nearest = None
    if with_flip:
        nearest = flip(question, ranking, None, assumed, SEED, runner_for_positions())
    found = findings(question, ranking, nearest, assumed, SEED)
    advice = found.to_json()
    best, options = ranking.best.option, advice["options"]
    for valued in ranking.options:
        options[question.names[valued.option].key] |= {
            "why": [] if valued.option == best else why(question, ranking, best, valued.option),
            "blunder": valued.loss.value >= GRADES["blunder"] and valued.loss.low > 0,
        }
    return {key: advice[key] for key in _AS_IN_ADVICE} | {
        "verdict": position.hint(found),
        "may_flip": ranking.samples >= FEWEST_SAMPLES,
        "close": bool(ranking.close),
        "opponents": [*names[turn + 1 :], *names[:turn]],
        "styles_text": " ".join(
            style_in_words(opponent, capital(names[opponent.seat]))
            for opponent in styles.inferred(assumed, turn, views[0].seen)
        ),
    }
