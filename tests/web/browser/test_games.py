import json
import re

from playwright.sync_api import expect

import seasim
from seasim.web import reviews
from seasim.web.app import create_app
from tests.web.browser.screen import Screen
from tests.web.conftest import play_on, start

NOTES = """Players: Ann, Bob
Me: Ann
Piles: pink sailor, yellow crab
Bob draws, discards green fish right
Ann takes the sailor from the left
Bob draws, discards grey shell left
Ann draws orange sailor and black boat, keeps the boat, discards left
Bob takes left
"""


def test_review_opens_the_right_match_and_none_is_lost(screen, client):
    first, second = (start(client, [name]).json()["id"] for name in ("greedy", "cautious"))
    for name in (first, second):
        play_on(client, name, until=lambda match: match["step"] > 3)
    screen.open(f"#review?match={first}")
    expect(screen.region("The game")).to_contain_text("against greedy")
    screen.open("#review")
    expect(screen.region("The game")).to_contain_text("against cautious")

    screen.open("#games")
    expect(screen[".saved li"]).to_contain_text(["against cautious", "against greedy"])
    screen.check("games")
    with screen.page.expect_download() as download:
        screen.link("Export all").click()
    records = map(json.loads, download.value.path().read_text().splitlines())
    assert [seasim.replay(record).viewer is None for record in records] == [False, False]
    screen.button("Delete").first.click()
    screen.tap("Delete it")
    expect(screen[".saved li"]).to_have_count(1)
    screen.link("Resume").click()
    expect(screen[".rivals"]).to_contain_text("Greedy")


def test_on_a_shared_server_a_browser_sees_only_its_own_games(screen, browser, site):
    site.app = create_app(shared=True)
    screen.open("#follow")
    screen.tap("Start", "You")
    screen.link("Games").click()
    expect(screen[".saved li"]).to_have_count(1)
    with browser.new_context() as context:
        other = Screen(context.new_page(), screen.url, screen.size)
        with other.page.expect_response("**/api/games") as listing:
            other.open("#games")
        assert listing.value.json()["games"] == []


def test_a_mistake_shows_the_table_and_the_reason_and_comes_back_until_it_is_solved(
    screen, monkeypatch
):
    monkeypatch.setattr(reviews, "SAMPLES", 512)
    screen.open("#games")
    screen.field("pasted").fill(NOTES)
    screen.tap("Import the text")
    screen.link("Review it").click()
    screen[".decision > summary"].first.click()
    inside = screen[".inside"]
    expect(inside).to_contain_text("It is better to keep the orange sailor")
    expect(inside.locator(".loose .card")).to_contain_text(["boat", "sailor"])
    expect(inside.locator(".remembered .card")).to_contain_text(["crab"])
    expect(inside.locator(".reasons")).to_contain_text("The orange sailor adds 5 points")
    expect(inside).to_contain_text(re.compile("If you keep the orange sailor.*in Bob's hand"))
    expect(screen.page.get_by_role("list", name="Luck and skill")).to_contain_text(
        re.compile(r"Luck of the cards\D?\d.*Own choices\u2212\d")
    )
    screen.unfold()
    screen.check("review")

    screen.region("The game").get_by_role("link", name="Train").click()
    expect(screen.button("keep the black boat")).to_be_visible()
    screen.check("puzzle")
    screen.tap("keep the black boat")
    expect(screen.region("The puzzle")).to_contain_text("will come back")
    screen.check("puzzle-answered")
    for _ in range(5):  # any other errors come first
        screen.tap("Next")
        screen.settle()
        if screen.button("keep the orange sailor").count():
            break
        screen[".option"].first.click()
    screen.tap("keep the orange sailor")
    expect(screen[".headline"]).to_have_text("Right")


def test_a_wrong_file_gets_a_sentence_and_a_right_one_keeps_its_names_as_text(screen, tmp_path):
    record = seasim.regenerate(["greedy", "random"], seed=1, game=1, rules=seasim.Rules(target=3))
    name = "<b>" + "x" * 70
    (tmp_path / "match.json").write_text(json.dumps(record | {"names": [name, "Ann"]}))
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\0\0\0")
    screen.open("#games")
    with screen.failing_requests():
        screen["[type=file]"].set_input_files([tmp_path / "photo.png", tmp_path / "match.json"])
        expect(screen[".problem"]).to_contain_text("this is not a game that seasim can read")
    assert not re.search("--|`", screen[".problem"].inner_text())
    screen.check("import")
    screen.link("Review it").click()
    screen.tap(name)
    screen[".decision > summary"].last.dispatch_event("click")
    expect(screen[".mine"]).to_contain_text(name)
    screen.check("review-long-name")


def test_reviewed_games_give_a_trend_and_habits_whose_examples_open(screen, client, monkeypatch):
    monkeypatch.setattr(reviews, "SAMPLES", 384)
    for friend in ("Bob", "Cy", "Di", "Ed", "Flo", "Gus"):
        client.post("/api/games/import", content=NOTES.replace("Bob", friend))
    screen.open("#games")
    screen.tap("Review 6 games")
    play = screen.region("My play")
    expect(play).to_contain_text(re.compile("In 6 matches.*Games 1 to 3.*Games 4 to 6"))
    habit = client.get("/api/progress").json()["review"]["habits"][0]
    expect(play.locator(".habits li").first).to_contain_text(habit["habit"][1:])
    screen.check("progress")
    play.get_by_role("link").first.click()
    expect(screen[".decision[open]"]).to_have_id(
        f"decision-{habit['examples'][0]['choice']['number']}"
    )
