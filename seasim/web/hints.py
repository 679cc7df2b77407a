"""A hint: the options of a decision in a game, ranked, with the reason for the best."""

from collections.abc import Sequence
from typing import Any

from seasim.advice.budget import Budget
from seasim.advice.question import Question
from seasim.advice.reasons import reasons
from seasim.advice.recorded import weigh_views
from seasim.advice.review import GRADES
from seasim.records.alternatives import alternatives
from seasim.records.replay import Decision

SEED = 1
EFFORT = 40_000  # samples times options times players, which keeps the wait alike


def hint(decision: Decision, names: Sequence[str]) -> dict[str, Any]:
    """Each option but the best has `why` the best beats it, and whether it is a `blunder`."""
    views = alternatives(decision)
    question = Question.of_views(views, names)
    samples = EFFORT // len(views[0].options) // len(names)
    ranking = weigh_views(views, Budget(samples), SEED)
    best, options = ranking.best.option, {}
    for valued in ranking.options:
        key, label, _ = question.names[valued.option]
        options[key] = {
            "label": label,
            **valued.to_dict(),
            "why": [] if valued.option == best else reasons(question, ranking, best, valued.option),
            "blunder": valued.loss.value >= GRADES["blunder"] and valued.loss.low > 0,
        }
    first, *others = options.values()
    close = f"The best {len(ranking.close) + 1} options are too close to separate."
    return {
        "verdict": close if ranking.close else f"It is best to {first['label']}.",
        "close": bool(ranking.close),
        "best": next(iter(options)),
        "why": others[0]["why"] if others and not ranking.close else [],
        "options": options,
    }
