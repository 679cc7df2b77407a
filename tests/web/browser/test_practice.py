import json
import re

import pytest
from playwright.sync_api import expect

import seasim


def test_a_whole_match_can_be_played_and_reviewed(screen, url):
    page = screen.page
    on_phone = screen.size == "phone"
    page.goto(f"{url}#practice")
    for name in ("4", "Extra Salt", "Extra Pepper") if on_phone else ():
        screen.button(name).click()
    for menu in page.get_by_role("combobox").all():
        menu.select_option("greedy")
    screen.button("Deal").click()
    screen.button("Hint").click()
    expect(page.locator(".option.advised")).to_have_count(1)
    screen.check("practice")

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
    screen.check("practice")


@pytest.mark.parametrize("screen", ["phone"], indirect=True)
def test_an_uploaded_record_is_reviewed_and_its_names_stay_text(screen, url, tmp_path):
    page = screen.page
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
    screen.check("practice")
