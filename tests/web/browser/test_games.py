import json
import re
import threading

import pytest
from playwright.sync_api import expect

import seasim
from seasim.advice.reviewing import identity
from seasim.web import hints
from seasim.web.app import create_app
from tests.importing.logs import LOG, archive, page
from tests.importing.test_saved_pages import shell
from tests.web.browser.screen import SIZES, Screen, on_a_phone
from tests.web.conftest import NOTES, imported, play_on, review, start


def paste(screen, text):
    screen.region("Import").locator("details").last.evaluate("one => one.open = true")
    screen.field("pasted").fill(text)
    screen.tap("Import the text")
    screen.settle()


def downloaded(screen, link):
    with screen.page.expect_download() as download:
        link.click()
    return download.value


@pytest.fixture
def habitual(client, close_reviews):
    """Six games with the same mistake."""
    texts = (NOTES.replace("Bob", friend) for friend in ("Bob", "Cy", "Di", "Ed", "Flo", "Gus"))
    return [client.post("/api/games/import", content=text).json()["games"][0] for text in texts]


def test_the_list_is_in_view_and_tells_games_and_their_exports_apart(screen, client, data_folder):
    first, second, bad = (start(client, [n]).json()["id"] for n in ("greedy", "cautious", "random"))
    for name in (first, second):
        play_on(client, name, until=lambda match: match["step"] > 3)
    file = data_folder / "games" / f"{bad}.game.json"
    file.write_text(file.read_text()[:-9])
    client.post("/api/games/import", content=page(archive()), params={"me": "Ann"})
    screen.open("#games")
    rows = screen[".saved li"]
    expect(rows).to_contain_text(
        [
            re.compile("random.* cannot be read"),
            re.compile("Game 3: .* against cautious"),
            re.compile("Game 2: .* against greedy"),
            re.compile(r"Game 1: Won 0 to 0 against Ann 2 \(Ann 2 conceded\)Imported · .*2026"),
        ]
    )
    for early in (screen["label.primary"], rows.first):
        expect(early).to_be_in_viewport()
    screen.check("games")
    assert len({downloaded(screen, a).suggested_filename for a in screen.link("Export").all()}) == 3
    lines = downloaded(screen, screen.link("Export all")).path().read_text().splitlines()
    assert [seasim.replay(json.loads(line)).viewer is None for line in lines] == [
        True,
        False,
        False,
    ]
    assert downloaded(screen, screen.link("Save the file")).path().read_text() == file.read_text()
    for left in (3, 2):
        screen.button("Delete").first.click()
        screen.tap("Delete it")
        expect(rows).to_have_count(left)
    screen.link("Resume").click()
    expect(screen[".rivals"]).to_contain_text("Greedy")


@on_a_phone
def test_a_result_that_the_totals_do_not_give_is_explained(screen, client):
    def first(which, rules):
        matches = (
            seasim.regenerate(["greedy"] * 2, seed=1, game=n, rules=rules) for n in range(1, 999)
        )
        imported(client, next(filter(which, matches)) | {"me": 0})

    first(lambda r: r["rounds"][-1]["ending"] == "mermaids", seasim.Rules())
    first(
        lambda r: len(set(r["rounds"][-1].get("totals", ()))) == 1 == len(r["winners"]),
        seasim.Rules(),
    )
    screen.open("#games")
    expect(screen[".saved li"]).to_contain_text(["went to the better last round", "four mermaids"])


@on_a_phone
def test_a_code_brings_the_computers_games_to_the_phone_and_to_nobody_else(screen, browser, site):
    site.app = create_app(shared=True)
    with browser.new_context(viewport=SIZES["phone"]) as one, browser.new_context() as other:
        computer, stranger = (Screen(c.new_page(), screen.url, "phone") for c in (one, other))
        computer.open("#games")
        paste(computer, LOG)
        computer.tap("Devices", "Show a code")
        code = computer[".code"].inner_text()
        computer.check("devices-code")

        screen.open("#games")
        screen.tap("Devices")
        screen.field("code").fill("2222-2222")
        with screen.failing_requests():
            screen.tap("Link this device")
            expect(screen[".problem"]).to_contain_text("That code is wrong")
        screen.check("devices")
        screen.open(f"#games?link={code}")
        expect(screen.field("code")).to_have_value(code)
        expect(screen.region("My games")).to_contain_text("Nothing yet")
        screen.tap("Link this device")
        expect(screen[".saved li"]).to_contain_text(["against Ann 2"])

        stranger.open(f"#games?link={code}")
        stranger.tap("Link this device")
        expect(stranger[".problem"]).to_contain_text("wrong, used or too old")
        expect(stranger.region("My games")).to_contain_text("Nothing yet")


def test_a_mistake_shows_the_table_and_the_reason_and_comes_back_until_it_is_solved(
    screen, close_reviews, monkeypatch
):
    screen.open("#games")
    paste(screen, NOTES)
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

    monkeypatch.setattr(identity, "METHOD", 0)  # so Train has to review it again
    screen.region("The game").get_by_role("link", name="Train").click()
    for option in ("keep the black boat", "keep the orange sailor"):
        expect(screen.button(option)).to_be_in_viewport(ratio=1)
    assert "train?game=" in screen.page.url and "better" not in screen["main"].inner_text()
    mine, answers = (screen[part].bounding_box() for part in (".mine", ".puzzle"))
    assert screen.size == "desktop" or 0 < mine["y"] + mine["height"] <= answers["y"]
    screen.check("puzzle")
    screen.tap("keep the black boat")
    expect(screen.region("The puzzle")).to_contain_text("will come back soon")
    expect(screen.region("Where it is from")).to_contain_text(
        re.compile("Game 1: .*The habit: you keep")
    )
    screen.check("puzzle-answered")
    for _ in range(5):  # any other errors come first
        screen.tap("Next")
        screen.settle()
        if screen.button("keep the orange sailor").count():
            break
        screen[".option"].first.click()
    screen.tap("keep the orange sailor")
    expect(screen.region("The puzzle")).to_contain_text(re.compile("Right.*come back tomorrow"))


@on_a_phone
def test_six_decisions_opened_at_once_wait_their_turn(screen, client, monkeypatch):
    go_on, hint = threading.Event(), hints.hint
    monkeypatch.setattr(hints, "hint", lambda *given, **how: go_on.wait(60) and hint(*given, **how))
    match = play_on(client, start(client).json()["id"], until=lambda match: match["step"] == 7)
    screen.open(f"#review?match={match['id']}")
    expect(screen[".decision"]).not_to_have_count(0)
    screen[".decision"].evaluate_all("all => all.slice(0, 6).forEach((one) => one.open = true)")
    expect(screen[".inside .working"]).to_have_count(6)
    go_on.set()
    expect(screen[".inside .folds"]).to_have_count(6)


@on_a_phone
def test_files_folders_and_corrections_each_say_what_became_of_them(screen, tmp_path):
    folder, report = tmp_path / "replay_files", screen['.importer [role="status"]']
    folder.mkdir()
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\0\0\0")
    (tmp_path / "replay.html").write_text(shell("replay_files/frame.html"))
    (folder / "frame.html").write_text(page(archive()))
    (folder / "advert.html").write_text("<p>")
    screen.open("#games")
    screen.unfold()
    with screen.failing_requests():
        screen["[type=file]"].first.set_input_files(
            [tmp_path / "photo.png", tmp_path / "replay.html"]
        )
        expect(screen[".problem"]).to_contain_text(
            ["not a game that seasim can read", "in a frame"]
        )
        assert not re.search("--|`", report.inner_text())
        screen["[webkitdirectory]"].set_input_files(folder)
        expect(report).to_contain_text(re.compile("1 game added.*1 file gave no game"))
    paste(screen, NOTES)
    paste(screen, NOTES)
    expect(report).to_contain_text("here already as game 2")
    paste(screen, NOTES.replace("Bob", "Rob"))
    screen.check("import")
    screen.tap("Replace game 2")
    expect(screen[".saved li"]).to_have_text([re.compile("Game 2: .* Rob"), re.compile("Game 1")])


@on_a_phone
def test_the_opponents_play_is_only_looked_at_and_names_stay_text(screen, client, record):
    name = "<b>" + "x" * 70
    imported(client, record | {"names": [name, "Ann"]})
    screen.open("#review")
    screen.tap("Ann")
    about = screen.region("The game")
    title = about.locator("b").inner_text()
    assert f"against {name}" in title
    screen.field("Decisions of").select_option("0")
    expect(about).to_contain_text("does not count as your play")
    expect(about.locator("b")).to_have_text(title)
    screen[".decision > summary"].last.dispatch_event("click")
    expect(screen[".mine"]).to_contain_text(name)
    screen.check("review-long-name")
    screen.link("My games").click()
    expect(screen[".saved b"]).to_have_text(title)


@on_a_phone
def test_a_habit_cites_games_of_the_list_and_leads_to_its_practice(screen, client, habitual):
    screen.open("#games")
    screen.tap("Review 6 games")
    play = screen.region("My play")
    expect(play).to_contain_text(re.compile("6 matches.*Games 1 to 3.*Games 4 to 6"))
    habit = client.get("/api/progress").json()["review"]["habits"][0]
    expect(play.locator(".habits li").first).to_contain_text(habit["habit"][1:])
    screen.check("progress")
    example = habit["examples"][0]
    play.get_by_role("link", name=f"Game {example['game']}, round").first.click()
    expect(screen[".decision[open]"]).to_have_id(f"decision-{example['choice']['number']}")
    expect(screen.region("The game")).to_contain_text(f"Game {example['game']}:")

    screen.link("My games").click()
    screen.link("Practise this").first.click()
    seen = set()
    for _ in range(habit["times"]):
        expect(screen.region("Where it is from")).to_contain_text(habit["habit"])
        assert "%" not in screen["main"].inner_text()
        seen.add(screen.region("Where it is from").inner_text())
        screen.tap("Skip")
        screen.settle()
    assert len(seen) == habit["times"]
    screen.tap("Try the rest")
    expect(screen.region("The puzzle")).to_be_visible()


@on_a_phone
def test_a_slow_or_failing_request_shows_and_loses_no_answer(screen, client, habitual):
    review(client, habitual[0])
    held = []
    screen.page.route("**/api/puzzle?*", lambda route: held.append(route), times=1)
    with screen.page.expect_request("**/api/puzzle?*"):
        screen.open("#train")
    expect(screen["main .working"]).to_be_visible()
    held[0].continue_()
    for path, step in (
        ("games/*/puzzles/*", lambda: screen.tap("keep the orange sailor")),
        ("games", lambda: screen.link("Games").click()),
    ):
        screen.page.route(f"**/api/{path}", lambda route: route.abort(), times=1)
        with screen.failing_requests():
            step()
            screen.tap("Try again")
        expect(screen[".headline, .saved"]).to_be_visible()
    assert client.get("/api/puzzle").json()["solved"] == 1
