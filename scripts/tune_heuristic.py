"""Find the heuristic's defaults, and print them: `python scripts/tune_heuristic.py`.

The search starts from the round numbers below, so it does not depend on today's defaults. The base
game is tuned first, then what only Extra Salt uses. That is not tuned against the expert, whose
networks for the expansions are trained afterwards, against these defaults.
"""

import seasim
from simulator.kinds import SALT_KINDS, Kind
from strategies.catalog import resolve

SEED = 1
BOLD = "greedy:call=last-chance"
BASE_START = {
    "bet_lead": 1,
    "stop_lead": 1,
    "hidden_card": 0.8,
    "urgency": 0,
    "draw": 1.6,
    "draw_growth": 0.05,
    "hope": 0.06,
    "haste": 0.05,
    "colour": 0.1,
    "denial": 0.3,
    **{kind.label: 0.3 for kind in Kind if kind not in SALT_KINDS},
    "crab_duo": 1.5,
    "boat_duo": 1.5,
    "fish_duo": 1,
    "steal_duo": 2,
}
SALT_START = {kind.label: 0.5 for kind in SALT_KINDS} | {
    "jellyfish_duo": 1,
    "lobster_duo": 2,
    "trio": 2,
}


def tuned(
    values: dict[str, float], parameters: list[str], rival=None, **options
) -> dict[str, float]:
    """Against greedy and `rival`, by default the starting point."""
    start = resolve("balanced").with_values(values)
    result = seasim.tune(
        start,
        opponents=[BOLD, rival or start],
        parameters=parameters,
        check_games=20_000,
        seed=SEED,
        **options,
    )
    settings = resolve(result.tuned_strategy).settings
    return {name: round(settings[name], 2) for name in values}


def tune_salt(values: dict[str, float]) -> dict[str, float]:
    """These cards are few, so chance would carry their values anywhere without limits."""
    limits = [f"{name}=0:5" for name in SALT_START]
    return tuned(values, limits, games=20_000, generations=20, rules=seasim.Rules("salt"))


if __name__ == "__main__":
    base = tuned(BASE_START | SALT_START, list(BASE_START), "expert", games=2000, generations=70)
    for name, value in tune_salt(base).items():
        print(f"{name} = {value}")
