"""Every kind of result gives its tables, its figures and a notebook's HTML."""

import io
import math
from html import escape

import pytest
from matplotlib.figure import Figure
from PIL import Image

import seasim

PAIR = ["greedy", "random"]
GREEDY = {"me": "greedy", "opponent": "greedy", "samples": 64}
SHORT = seasim.Rules(target=7)
KINDS = {
    "run": (lambda: seasim.run(PAIR, 200), "strategies", "win_rate", "win-rates"),
    "declarations": (
        lambda: seasim.declarations("greedy", 50, players=2),
        *("by_points", "bet_won", "best_call_2p"),
    ),
    "compare": (lambda: seasim.compare(*PAIR), "looks", "win_rate", "evidence"),
    "tournament": (lambda: seasim.tournament(PAIR, games=200), "strategies", "elo", "ratings"),
    "sweep": (
        lambda: seasim.sweep("balanced", "call_at=7,9", games=99),
        "points",
        "win_rate",
        "sweep",
    ),
    "tune": (
        lambda: seasim.tune(parameters="call_at", games=50, generations=2, check_games=50),
        *("generations", "win_rate", "progress"),
    ),
    "advise": (
        lambda: seasim.advise(hand="4 octopus", players=2, **GREEDY),
        *("options", "win_probability", "advice"),
    ),
    "review": (
        lambda: seasim.review(
            seasim.regenerate(PAIR, seed=1, game=1, rules=SHORT), seat=0, **GREEDY
        ),
        *("decisions", "win_probability", "win-chance"),
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_result_has_tables_figures_and_html(kind):
    make, name, figure, chart = KINDS[kind]
    result = make()
    table = result.table(name).dropna(subset=f"{figure}_low")
    assert len(table) and not [column for column in table if "ci95" in column]
    assert (
        table[figure].between(table[f"{figure}_low"] - 1e-9, table[f"{figure}_high"] + 1e-9).all()
    )
    assert isinstance(result.figures()[chart], Figure)
    assert escape(result.verdict) in result._repr_html_()


@pytest.fixture(scope="module")
def run():
    return seasim.run(PAIR, 2, seed=1)


def test_a_table_has_the_intervals_of_the_json_and_nan_for_what_is_unknown(run):
    row, tidy = run.to_dict()["strategies"][0], run.table("strategies").iloc[0]
    assert [tidy.win_rate_low, tidy.win_rate_high] == row["ci95"]
    assert row["points_per_round_ci95"] is None and math.isnan(tidy.points_per_round_low)
    with pytest.raises(seasim.SeasimError, match="did you mean 'strategies'"):
        run.table("strategy")


def test_a_figure_shows_in_a_notebook_and_a_tight_crop_keeps_its_title(run):
    figure, cropped = run.figures()["win-rates"], io.BytesIO()
    figure.savefig(cropped, bbox_inches="tight")
    assert Image.open(cropped).height >= Image.open(io.BytesIO(figure._repr_png_())).height


def test_names_stay_text_in_a_notebook(run):
    data = run.to_dict()
    first, second = data["strategies"]
    html = seasim.Result(
        data
        | {"strategies": [first | {"name": "<b>"}, second]}
        | {
            table: [
                row | {"name": "<b>"} if row["name"] == first["name"] else row
                for row in data[table]
            ]
            for table in ("sources", "round_scores", "final_scores", "convergence")
        }
    )._repr_html_()
    assert "&lt;b&gt;" in html and "<b>" not in html
