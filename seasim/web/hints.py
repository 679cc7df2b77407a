"""A hint: the options of a decision in a match, ranked."""

from collections.abc import Sequence
from typing import Any

from seasim.advice.weigh import weigh
from seasim.records.options import describe_option, option_key
from simulator.state import Game

SEED = 1
HINT_SAMPLES = 10_000


def hint(game: Game, names: Sequence[str]) -> dict[str, Any]:
    ranking = weigh(game, samples=HINT_SAMPLES, seed=SEED)
    labels = {v.option: describe_option(game, v.option, names) for v in ranking.options}
    close = f"The best {len(ranking.close) + 1} options are too close to separate."
    return {
        "verdict": close if ranking.close else f"It is best to {labels[ranking.best.option]}.",
        "best": option_key(game, ranking.best.option),
        "options": {
            option_key(game, valued.option): {"label": labels[valued.option], **valued.to_dict()}
            for valued in ranking.options
        },
    }
