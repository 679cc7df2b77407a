"""The pocket page in docs/pocket/, on a phone with no network."""

import json
import shutil
from itertools import product

import pytest
from playwright.sync_api import expect

import seasim
from scripts.pocket import files
from scripts.pocket.browser import POCKET
from simulator.rules import Rules
from tests.web.browser.screen import SIZES, Screen

FORMAT_1 = {"format": 1, "players": 2, "names": ["Ann", "Bob", "", ""], "me": 1, "first": 0}
FORMAT_1 |= {"salt": False, "rounds": [{"scores": [20, 33], "ender": 1}]}


@pytest.fixture
def phone(browser):
    """At first it shows the page from the disk."""
    with browser.new_context(viewport=SIZES["phone"], offline=True) as context:
        screen = Screen(context.new_page(), f"{POCKET.as_uri()}/", "phone")
        screen.page.on("dialog", lambda question: question.accept())
        screen.open("index.html")
        yield screen
    assert not screen.complaints


def fill(phone, *texts):
    """By place, which waits: a link's screen is drawn a moment after its tap."""
    for place, text in enumerate(texts):
        phone["input"].nth(place).fill(str(text))


def score(phone, *scores, ender=None, link="Score the round"):
    phone.link(link).click()
    fill(phone, *scores)
    phone.tap(*[ender] * bool(ender), "Save")


def ask(phone, *numbers):
    """One tap for each number."""
    for group, number in enumerate(numbers):
        phone[".numbers"].nth(group).get_by_role("button", name=str(number), exact=True).click()
        phone[".question"].wait_for()
    return phone.region("Answer")


def store(phone, text):
    phone.page.evaluate("(text) => localStorage.setItem('seasim pocket', text)", text)
    phone.page.reload()


def advice(phone, positions):
    script = """(all) => all.map((position) => {
      const found = advise(position);
      return {...found, why: reason(position, found)};
    })"""
    return phone.page.evaluate(script, positions)


def test_players_of_one_name_are_told_apart(phone):
    store(phone, json.dumps(FORMAT_1 | {"names": ["Ann", " ann", "Ann", ""]}))
    expect(phone.region("Score")).to_contain_text("#1 Ann")
    expect(phone.region("Score")).to_contain_text("#2 ann")
    phone.check("pocket-namesakes")


def test_a_match_of_four_is_scored_corrected_and_advised_in_five_taps(phone):
    phone.check("pocket-new")
    phone.link("Players").click()
    phone.tap("4 players", "With Extra Salt")
    fill(phone, "Ann", "<b>Bob</b>", "W" * 20)
    phone.check("pocket-players")
    phone.link("Done").click()
    expect(phone.region("Score")).to_contain_text("First to 30. Ann starts round 1.")

    score(phone, 9, "x", 2, 3)
    expect(phone.page.get_by_role("alert")).to_have_text("<b>Bob</b>: type a score from 0 to 99.")
    phone.check("pocket-round")
    phone.link("Cancel").click()
    score(phone, 9, " 4 ", 2, 3, ender="Player 4")
    score(phone, 1, 12, 2, 3, ender="Ann")
    score(phone, 11, link="Edit round 1")
    phone.page.reload()
    expect(phone[".totals strong"]).to_have_text(["12", "16", "4", "6"])
    expect(phone.region("Score")).to_contain_text("<b>Bob</b> starts round 3.")
    phone.check("pocket-pad")

    answer = ask(phone, 11, 4, 6, 5, 7)
    expect(answer).to_be_in_viewport(ratio=1)
    expect(answer.get_by_role("heading")).to_have_text("Call LAST CHANCE")
    expect(answer).to_contain_text("11 + 4 = 15")
    expect(answer.get_by_role("listitem")).to_have_count(3)
    expect(phone[".assumed"]).to_contain_text("With Extra Salt. Extra Pepper's events are ignored")
    phone.check("pocket-answer")
    phone.link("Ten rules").click()
    expect(phone[".rules li"]).to_have_count(10)
    phone.check("pocket-rules")

    phone.link("Score pad").click()
    score(phone, 18, 14, 0, 0)
    expect(phone.region("Score")).to_contain_text("Ann won, by the better last round.")
    phone.check("pocket-won")
    phone.tap("New match")
    expect(phone[".totals li"].first).to_have_text("Ann0")


def test_a_stored_pad_opens_and_one_that_cannot_is_kept(phone):
    store(phone, json.dumps(FORMAT_1))
    expect(ask(phone, 9, 3, 3)).to_contain_text("win the match, whatever they hold")
    phone.check("pocket-sure")
    for text in (json.dumps(FORMAT_1 | {"format": 2}), json.dumps(FORMAT_1 | {"me": 2}), "{"):
        store(phone, text)
        phone.link("Score pad").click()
        score(phone, 1, 2)
        expect(phone.page.get_by_role("alert")).to_contain_text("this one is not saved")
        assert phone.page.evaluate("localStorage.getItem('seasim pocket')") == text
    phone.tap("Save this pad in its place")
    phone.page.reload()
    expect(phone[".totals strong"]).to_have_text(["1", "2"])


def test_once_opened_it_needs_no_network_and_still_gets_a_new_version(phone, pocket_host, tmp_path):
    phone.url = f"http://127.0.0.1:{pocket_host.server_port}/pocket/"
    phone.page.context.set_offline(False)
    phone.open()
    expect(phone["#offline"]).to_be_visible()

    page = tmp_path / "pocket" / "index.html"
    page.write_bytes(page.read_bytes().replace(b">Ten rules<", b">New rules<"))
    files.stamp(page.parent)
    phone.page.reload()
    expect(phone.link("New rules")).to_be_visible()
    assert len(phone.page.evaluate("caches.keys()")) == 1

    pocket_host.shutdown()
    pocket_host.server_close()
    phone.page.context.set_offline(True)
    for address in ("index.html", "?from=home"):
        phone.open(address)
        expect(ask(phone, 9, 3, 7)).to_contain_text("Call LAST CHANCE")


def test_it_agrees_with_advice_at_every_table_and_at_the_edges(phone):
    keys = ("points", "colour", "cards", "totals", "salt")
    positions = [
        dict(zip(keys, figures, strict=True))
        for figures in [
            (9, 3, [7], [22, 24], False),
            (7, 2, [13], [10, 4], True),
            (20, 4, [11], [5, 30], False),
            (8, 3, [4], [28, 30], False),
            (10, 4, [4, 9], [12, 27, 3], True),
            (7, 2, [5, 6, 4], [24, 8, 20, 15], False),
        ]
    ]
    for position, found in zip(positions, advice(phone, positions), strict=True):
        points, colour, cards, totals, salt = position.values()
        said = {"points": points, "colour_bonus": colour, "opponent_cards": cards, "score": totals}
        truth = seasim.advise(
            **said, rules=Rules(["salt"] * salt), samples=2000, flip=False
        ).options
        assert truth[found["calls"][0]["key"]]["loss_ci95"][0] < 0.01, position
        assert found["holds"] == pytest.approx(truth["last-chance"]["bet_won"], abs=0.1), position
        for call in found["calls"]:
            assert call["win"] == pytest.approx(truth[call["key"]]["win_probability"], abs=0.08)


def test_every_answer_is_sensible(phone):
    positions = [
        {"points": points, "colour": colour, "salt": cards > 6}
        | {"cards": [cards] * others, "totals": [target - need, *[target - theirs] * others]}
        for (others, target), points, colour, cards, need, theirs in product(
            [(1, 40), (2, 35), (3, 30)], (7, 12, 25), (2, 5), (0, 3, 8, 15), (1, 11, 30), (1, 9, 30)
        )
    ]
    for position, found in zip(positions, advice(phone, positions), strict=True):
        best, (mine, theirs, *_) = found["calls"][0], position["totals"]
        after, likely = mine + position["points"], theirs + 2 * position["cards"][0]
        assert all(0 <= call["win"] <= 1 for call in found["calls"]) and "NaN" not in found["why"]
        if after >= found["target"] and after > likely + 5:
            assert best["key"] == "stop" and best["win"] > 0.95, position
        if theirs == found["target"] - 1 and after < theirs and position["cards"][0] > 3:
            assert best["key"] != "stop", position


def test_a_failed_bet_is_no_reason_against_it_if_the_colour_bonus_is_worth_more(phone):
    position = {"points": 7, "colour": 9, "totals": [15, 19], "salt": False}
    found = advice(phone, [position | {"cards": [cards]} for cards in range(5, 13)])
    assert not [each["why"] for each in found if "A bet fails" in each["why"]]


def test_it_is_small_and_up_to_date(tmp_path):
    shutil.copytree(POCKET, tmp_path, dirs_exist_ok=True)
    files.share(tmp_path)
    files.stamp(tmp_path)
    made, shipped = ((folder / "offline.js").read_bytes() for folder in (tmp_path, POCKET))
    assert made == shipped, "run scripts/make_pocket.py --keep-networks"
    assert sum(path.stat().st_size for path in POCKET.rglob("*.*")) < 1_000_000
