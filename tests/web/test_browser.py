"""The page in a real browser, at the widths of a phone and of a desktop."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import seasim

SCREENS = {"phone": {"width": 360, "height": 740}, "desktop": {"width": 1280, "height": 800}}
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
HAND = ["yellow octopus", "green octopus", "purple octopus", "yellow crab", "black crab"]
PATIENCE = 120_000  # milliseconds: the first request may have to compile


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture(params=SCREENS)
def page(request, browser, url):
    """Fails the test if the page logs anything, or asks anything of another server."""
    context = browser.new_context(viewport=SCREENS[request.param], reduced_motion="reduce")
    page, complaints = context.new_page(), []
    page.set_default_timeout(PATIENCE)
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.on("request", lambda sent: sent.url.startswith(url) or complaints.append(sent.url))
    yield page
    context.close()
    assert not complaints


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def assert_usable(page):
    """Nothing sticks out sideways, and a screen reader has a name for every control and picture."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    outline = page.locator("body").aria_snapshot()
    assert not re.findall(r"- (?:button|link|combobox|spinbutton|img)(?! \").*", outline)


def test_one_tap_for_each_card_gives_advice_that_survives_a_reload(page, url):
    page.goto(url)
    for card in HAND[:-1]:
        button(page, f"Add {card}").click()
    expect(page.locator(".points")).to_contain_text("6 points")
    expect(button(page, "Add yellow octopus")).to_be_disabled()
    expect(button(page, "Add yellow crab")).to_be_enabled()  # the deck has two
    with page.expect_response("**/api/advice") as reply:
        button(page, f"Add {HAND[-1]}").click()
    options, answer = reply.value.json()["options"], page.get_by_role("region", name="Advice")
    expect(answer.get_by_role("listitem")).to_have_count(3)
    for option in options.values():
        expect(answer).to_contain_text(f"{option['win_probability']:.1%}")
    expect(answer.locator(".bet")).to_contain_text(f"{options['last-chance']['bet_won']:.1%}")
    assert_usable(page)

    told = answer.inner_text()
    page.reload()
    expect(answer).to_have_text(told, use_inner_text=True)
    button(page, "Undo").click()
    expect(page.locator(".points")).to_contain_text("6 points")
    expect(answer.get_by_role("listitem")).to_have_count(0)


@pytest.mark.parametrize("page", ["desktop"], indirect=True)
def test_a_position_can_be_entered_by_keyboard(page, url):
    page.goto(url)
    button(page, "Add dark blue crab").focus()
    for key in ("Enter", "ArrowRight", "ArrowDown", "Space"):
        page.keyboard.press(key)
    for name in ("Left pile", "Add white mermaid", "3", "Extra Salt", "Add black lobster"):
        button(page, name).press("Enter")
    page.get_by_label("Opponent 2: total").press_sequentially("12")
    assert page.url.partition("?")[2] == (
        "players=3&expansions=salt&hand=crab:dark-blue,fish:light-blue,lobster:black"
        "&left=mermaid:white&total2=12"
    )
    expect(page.locator(".points")).to_contain_text("1 point")


def test_a_whole_match_can_be_played_and_reviewed(page, url):
    on_phone = page.viewport_size == SCREENS["phone"]
    page.goto(f"{url}#practice")
    for name in ("4", "Extra Salt", "Extra Pepper") if on_phone else ():
        button(page, name).click()
    for menu in page.get_by_role("combobox").all():
        menu.select_option("greedy")
    button(page, "Deal").click()
    button(page, "Hint").click()
    expect(page.locator(".option.advised")).to_have_count(1)
    assert_usable(page)

    page.locator(".option").first.click()
    expect(page.get_by_role("heading", name="Which card do you keep?")).to_be_visible()
    table = page.locator("main").inner_text()
    page.goto(f"{url}#practice")
    page.reload()
    expect(page.locator("main")).to_have_text(table, use_inner_text=True)

    # The keyboard lands on the next choice each time, so Enter alone plays a match.
    page.locator(".option").first.focus()
    while page.evaluate("document.activeElement.matches('button')"):
        page.keyboard.press("Enter")
        page.wait_for_function("() => !document.querySelector('[aria-busy=true]')", polling=10)
    expect(page.get_by_role("heading", name=re.compile("(won|shared) the match"))).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert seasim.replay(json.loads(download.value.path().read_text())).finished

    page.get_by_role("link", name="Review the match").click()
    expect(page.get_by_role("img", name=re.compile("Chance to win as each round"))).to_be_visible()
    page.locator(".decision > summary").first.click()
    expect(page.locator(".inside .chances")).to_contain_text("played")
    assert_usable(page)


@pytest.mark.parametrize("page", ["phone"], indirect=True)
def test_an_uploaded_record_is_reviewed_and_its_names_stay_text(page, url, tmp_path):
    record = seasim.regenerate(["greedy", "random"], seed=1, game=1, rules=seasim.Rules(target=3))
    name = "<b>" + "x" * 70
    (tmp_path / "match.json").write_text(json.dumps(record | {"strategies": [name, "human"]}))
    page.goto(f"{url}#review")
    page.get_by_label("Open a record").set_input_files(tmp_path / "match.json")
    expect(page.get_by_label("Decisions of")).to_have_value("1")
    page.get_by_label("Decisions of").select_option("0")
    expect(page.locator("code")).to_contain_text("--seat 0")
    page.locator(".decision > summary").first.click()
    expect(page.locator(".mine")).to_contain_text(name)
    assert_usable(page)
