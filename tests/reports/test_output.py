import csv
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace
from functools import partial
from xml.etree import ElementTree

import pytest

from reports import wording
from reports.document import Chart, Document, Section
from reports.drawing import charts, pages
from reports.drawing.forking import meanwhile
from reports.drawing.output import save_chart, write_csv, write_document
from reports.drawing.sheet import MARGIN, PAGE_HEIGHT, PAGE_WIDTH, house_style
from reports.results.common import Findings
from reports.results.estimate import Estimate
from reports.tables import Estimates, Labels, Numbers, Table
from seasim.cli.terminal import show
from simulator.errors import SeasimError

NAMES = ["$5 <b>Théo</b> & $x^$", "[red]海[/red]\x1b[2J", "=1+1", "long:" + "weight=0.25," * 20]
ROWS = [{"name": name, "rate": 0.25, "ci95": [0.2, 0.3]} for name in NAMES]
COLUMNS = [Labels("name", "Strategy"), Estimates("rate", "Rate", wording.percent)]
BARS = partial(charts.bars, labels=NAMES, estimates=[Estimate(0.25, 0.2, 0.3)] * 4, xlabel="Rate")
CHART = Chart("rates", NAMES[0], BARS, height=1.5)
DOCUMENT = Document.of(
    Findings(
        seed=3, version="9", command=f"seasim run --strategy {NAMES[3]}", rules={}, rules_text=""
    ),
    " v ".join(NAMES),
    NAMES,
    [Section("All", [CHART, Table("rates", "Rates", ROWS * 10, COLUMNS)])],
    [Table("rates", "Rates", ROWS, COLUMNS)],
)


@pytest.fixture(scope="module")
def sheets():
    with house_style():
        return pages.lay_out(replace(DOCUMENT, partial=True)).sheets


def test_findings_open_the_report_and_facts_close_it(sheets):
    first, *_, last = ([line[0] for line in sheet.lines] for sheet in sheets)
    assert {NAMES[0], wording.PARTIAL} <= set(first)
    assert {"Seed", "3", "seasim 9"} <= set(last)
    assert DOCUMENT.command in "\n".join(last).replace("\\\n", "")


def test_no_text_leaves_the_page_and_no_row_is_lost(sheets):
    lines = [line for sheet in sheets for line in sheet.lines]
    for text, font, left, base, _ in lines:
        assert MARGIN - 0.01 <= left <= PAGE_WIDTH - MARGIN - font.width(text) + 0.01
        assert base < PAGE_HEIGHT - 0.3
    assert sum(line.text == "25%" for line in lines) >= 40


def test_headings_that_must_wrap_use_the_room_that_is_left():
    columns = [Estimates("rate", "Rounds that end in a bet", wording.percent)] * 5
    wide = replace(DOCUMENT, sections=[Section("All", [Table("wide", "Wide", ROWS, columns)])])
    with house_style():
        texts = [line.text for sheet in pages.lay_out(wide).sheets for line in sheet.lines]
    assert sum(text.startswith("Rounds that end") for text in texts) == 5
    assert not any(text.startswith("Rounds that end in a bet ±") for text in texts)


def test_a_report_is_vector_and_keeps_names_as_text(tmp_path):
    attached = replace(DOCUMENT, attachments={"extra.txt": lambda path: path.write_text("more")})
    pdf = write_document(attached, tmp_path).read_bytes()
    assert len(re.findall(rb"/Type /Page\b", pdf)) > 1
    assert b"/Subtype /Image" not in pdf
    assert (tmp_path / "charts/rates.png").read_bytes().startswith(b"\x89PNG")
    texts = [
        text.strip()
        for text in ElementTree.parse(tmp_path / "charts/rates.svg").getroot().itertext()
    ]
    assert texts.count(NAMES[0]) == 2  # the title, and a label
    assert any(text.startswith("seasim run") for text in texts)
    assert (tmp_path / "extra.txt").read_text() == "more"


def test_csv_has_intervals_as_numbers_and_no_formulas(tmp_path):
    names = ["=1+1", " +x", "-x", "@x", "Théo, jr"]
    rows = [{"name": name, "gap": -1.5, "gap_ci95": [-2, -1], "ci95": None} for name in names]
    write_csv(Table("t", "", rows), tmp_path / "t.csv")
    head, *body = csv.reader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines())
    assert head == ["name", "gap", "gap_ci95_low", "gap_ci95_high", "ci95_low", "ci95_high"]
    assert [row[0] for row in body] == ["'=1+1", "' +x", "'-x", "'@x", "Théo, jr"]
    assert body[0][1:] == ["-1.5", "-2", "-1", "", ""]


def test_one_chart_is_saved_in_the_format_that_its_name_asks_for(tmp_path):
    save_chart(CHART, tmp_path / "one.PDF")
    assert (tmp_path / "one.PDF").read_bytes().startswith(b"%PDF")
    for name, fix in (("one.doc", ".png, .svg or .pdf"), ("no/one.png", "make its folder")):
        with pytest.raises(SeasimError, match=fix):
            save_chart(CHART, tmp_path / name)


def test_the_terminal_shows_markup_and_escapes_as_text(capsys):
    show(replace(DOCUMENT, partial=True))
    out = capsys.readouterr().out
    assert r"[red]海[/red]\x1b[2J" in out
    assert "\x1b" not in out
    assert wording.PARTIAL in out
    assert DOCUMENT.command in out.replace("\\\n", "")


def test_a_summary_needs_no_slow_import():
    script = (
        "import sys, reports.run, reports.advice.position, reports.drawing.output;"
        "import seasim.cli.terminal;"
        "sys.exit(bool({'matplotlib', 'pandas', 'scipy'} & set(sys.modules)))"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-c", script], check=True, env=environment)


def test_work_done_meanwhile_is_finished_by_the_end_or_raises(tmp_path):
    with meanwhile(lambda: (tmp_path / "made").touch()):
        pass
    assert (tmp_path / "made").exists()
    with pytest.raises(FileNotFoundError), meanwhile(lambda: (tmp_path / "no/such").touch()):
        pass


@pytest.mark.parametrize(
    ("style", "figure", "text"),
    [
        (wording.percent, (0.543, 0.542, 0.544), "54.3% (54.2 to 54.4)"),
        (wording.percent, (0.5431, 0.543, 0.5432), "54.31% (54.30 to 54.32)"),
        (wording.percent_gap, (-0.0001, -0.02, 0.02), "0 (-2 to +2)"),
        (wording.percent, (0.5431, 0.46, 0.62), "54% (46 to 62)"),
        (wording.number, (6.127, 5.8, 6.46), "6.1 (5.8 to 6.5)"),
        (wording.percent, (0.99, 0.96, 1.02), "99% (96 to 100)"),
        (wording.percent_loss, (0.001, -0.002, 0.004), "0.1 (0.0 to 0.4)"),
        (wording.tenths, (7, 7, 7), "7.0"),
        (wording.percent, (0, 0, 6e-7), "under 0.001%"),
        (wording.number, (6, float("nan"), float("nan")), "about 6.0"),
        (wording.number, (float("nan"),) * 3, "-"),
    ],
)
def test_figures_are_written_with_the_digits_that_their_intervals_need(style, figure, text):
    assert style.estimate(Estimate(*figure)) == text


@pytest.mark.parametrize(
    ("style", "figures", "written"),
    [
        (wording.percent, [(0.5, 0.004), (0.3, 0.003)], ["x ±0.4", "50.0%", "30.0%"]),
        (wording.percent, [(0.5, 0.04), (0.3, 0.003)], ["x", "50% (46 to 54)"]),
        (wording.percent, [(0.5, 0.004), (0.997, 0.002)], ["x", "50.0% (49.6 to 50.4)"]),
        (wording.percent_gap, [(0.05, 0.004), (0.003, 0.002)], ["x", "+5.0 (+4.6 to +5.4)"]),
    ],
)
def test_a_margin_is_stated_once_only_if_it_is_fair_to_every_row(style, figures, written):
    rows = [{"x": Estimate(value, value - margin, value + margin)} for value, margin in figures]
    assert Estimates("x", "x", style).written(rows)[: len(written)] == written


def test_a_count_cannot_be_shown_as_an_estimate():
    assert Numbers("games", "Matches").written([{"games": 1200}]) == ["Matches", "1,200"]
    with pytest.raises(TypeError, match="games is not an estimate"):
        Estimates("games", "Matches", wording.whole).written([{"games": 1200}])


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a shell")
def test_a_command_on_several_lines_is_the_same_to_a_shell():
    words = [
        "--strategy",
        "Zoë's $a$ <b> long name " * 9 + ".toml",
        "a" * 150,
        "b c",
        "--seed",
        "1",
    ]
    lines = wording.shell_lines(shlex.join(["printf", "%s|", *words]), 50)
    assert len(lines) > 4 and max(map(len, lines)) < 80
    assert subprocess.check_output(["sh", "-c", "\n".join(lines)]).decode().split("|")[:-1] == words
