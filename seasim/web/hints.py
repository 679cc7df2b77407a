"""A hint: the options of a decision in a game, ranked, with the reason for the best."""

from collections.abc import Sequence
from typing import Any

from seasim.advice.budget import Budget
from seasim.advice.reasons import reasons
from seasim.advice.recorded import weigh_views
from seasim.advice.review import GRADES
from seasim.records.alternatives import agreed, alternatives
from seasim.records.options import describe_option, option_key
from seasim.records.replay import Decision

SEED = 1
EFFORT = 40_000  # samples times options times players, which keeps the wait alike


def hint(decision: Decision, names: Sequence[str]) -> dict[str, Any]:
    """Each option but the best has `why` the best beats it, and whether it is a `blunder`."""
    views, game = alternatives(decision), decision.game
    samples = EFFORT // len(views[0].options) // len(names)
    ranking = weigh_views(views, Budget(samples), SEED)
    best, options = ranking.best.option, {}
    for valued in ranking.options:
        each = ((view.game, view.options[valued.option]) for view in views)
        key, label = agreed([[option_key(g, o), describe_option(g, o, names)] for g, o in each])
        explained = len(views) == 1 and valued.option != best  # or it might name an invented card
        options[key] = {
            "label": label,
            **valued.to_dict(),
            "why": reasons(game, ranking, best, valued.option, names) if explained else [],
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
