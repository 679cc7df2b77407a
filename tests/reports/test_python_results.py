"""Every kind of result gives its tables, its figures and a notebook's HTML."""

import io
import math
from html import escape

import pytest
from matplotlib.figure import Figure
from PIL import Image

import seasim
from tests.output.examples import stored

PAIR = ["greedy", "random"]
KINDS = {
    "run": ("strategies", "win_rate", "win-rates"),
    "declarations": ("by_points", "bet_won", "best_call_2p"),
    "compare": ("looks", "win_rate", "evidence"),
    "tournament": ("strategies", "elo", "ratings"),
    "sweep": ("points", "win_rate", "sweep"),
    "tune": ("generations", "win_rate", "progress"),
    "advise": ("options", "win_probability", "advice"),
    "review": ("decisions", "win_probability", "win-chance"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_result_has_tables_figures_and_html(kind):
    name, figure, chart = KINDS[kind]
    result = seasim.Result(stored(kind))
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
