import json
import re

from playwright.sync_api import expect

import seasim
from seasim.web import hints
from seasim.web.app import create_app
from tests.web.browser.screen import on_a_desktop, on_a_phone
from tests.web.conftest import Table, move, play_on

IN_SIGHT = """() => {
  const prompt = document.querySelector(".prompt");
  const covers = getComputedStyle(prompt).position === "sticky";
  const bottom = covers ? prompt.getBoundingClientRect().top : innerHeight;
  return [...document.querySelectorAll(".seat, .news")].every((part) => {
    const box = part.getBoundingClientRect();
    return box.top >= 0 && box.bottom <= Math.min(bottom, innerHeight) + 1;
  });
}"""


def deal(screen, *buttons, against="greedy"):
    screen.open("#practice")
    screen.tap(*buttons)
    expect(screen.button("Deal")).to_be_visible()
    for menu in screen["select"].all():
        menu.select_option(against)
    screen.tap("Deal")
    expect(screen[".option"].first).to_be_visible()
    return screen.page.url.partition("match=")[2]


def press_enter(screen):
    screen.page.keyboard.press("Enter")
    screen.settle()


@on_a_phone
def test_a_double_tap_plays_once_and_a_hint_is_labelled_and_explained(screen, client, monkeypatch):
    monkeypatch.setattr(hints, "EFFORT", 4000)  # enough for it to look for a flip
    screen.open("#practice")
    expect(screen["option"].first).to_contain_text("Level 1")
    screen.check("setup")
    name = deal(screen)
    expect(screen[".settling"]).to_have_count(0)
    box = screen[".option"].first.bounding_box()
    screen.page.clock.install(time=0)
    screen.page.clock.pause_at(60)  # so that a slow machine's second tap is quick too
    with screen.page.expect_response("**/moves"):
        screen.page.mouse.click(box["x"] + 30, box["y"] + box["height"] - 10)
    screen.settle()
    screen.page.mouse.click(box["x"] + 30, box["y"] + box["height"] - 10)
    screen.settle()
    assert client.get(f"/api/matches/{name}").json()["step"] == 1
    screen.page.clock.resume()

    screen.tap("Hint")
    expect(screen[".hint"]).to_contain_text(re.compile("Chance to win the match.*Keep the"))
    why = client.post(f"/api/matches/{name}/hint").json()["why"]
    expect(screen[".hint .reasons li"]).to_have_text(why)
    expect(screen[".option.advised"]).to_have_count(1)
    expect(screen[".flip"]).to_contain_text(re.compile("With .*, keep the|No (small )?change"))
    screen.check("hint")
    screen.page.get_by_text("What may happen").click()
    expect(screen[".hint table"].first).to_contain_text(re.compile(r"If you keep the.*\d+%"))


@on_a_phone
def test_looking_at_a_card_never_moves_and_a_hint_asked_during_a_move_follows_it(screen, client):
    name = deal(screen)
    screen[".middle .card[data-kind]"].first.click()
    expect(screen["dialog .lessons"]).to_contain_text("point")
    screen.tap("Close")
    assert client.get(f"/api/matches/{name}").json()["step"] == 0
    held = []
    screen.page.route("**/moves", lambda route: held.append(route))
    screen.tap("draw from the deck", "Hint")
    expect(screen["#waiting"]).to_be_in_viewport()
    held[0].continue_()
    expect(screen[".hint"]).to_contain_text("Keep the")


@on_a_desktop
def test_an_answer_to_a_question_that_has_passed_is_not_played(screen, client):
    name = deal(screen)
    match = move(client, client.get(f"/api/matches/{name}").json()).json()  # as in another tab
    with screen.failing_requests():
        screen[".option"].first.click()
        expect(screen.region("Your move")).to_contain_text(match["question"])
    assert client.get(f"/api/matches/{name}").json() == match


@on_a_phone
def test_a_round_ends_with_each_hand_its_points_and_the_bet(screen, client):
    name = deal(screen, "4", against="gambler")
    match = play_on(
        client, name, until=lambda m: "the bet" in str(m["result"]), prefer="last-chance"
    )
    screen.page.reload()
    expect(screen.region("The result")).to_contain_text(match["result"]["explanation"][1:])
    for row, seat in zip(match["result"]["rows"], match["table"]["seats"], strict=True):
        player = screen.page.get_by_role("group", name=row["name"], exact=True)
        expect(player.locator(".card")).to_have_count(seat["hand_size"] + 2 * len(seat["laid"]))
        expect(player).to_contain_text(f"Colour bonus: {row['colour_bonus']}")
        for source, points in row["breakdown"].items():
            expect(player).to_contain_text(f"{source} {points}")
    expect(screen[".scores"]).to_contain_text("LAST CHANCE")
    for part in (screen[".scores"], screen.region("Latest moves")):
        expect(part).to_be_in_viewport(ratio=1)
    assert screen.region("Latest moves").bounding_box()["y"] < screen[".scores"].bounding_box()["y"]
    screen.check("result")


@on_a_phone
def test_a_last_go_at_a_table_of_four_has_every_hand_in_sight_and_labelled(screen, client):
    def all_hands_are_shown(match):
        seats = match["table"]["seats"]
        shown = all(seat["points"] is not None and seat["hand"] for seat in seats)
        return match["over"] or (match["warning"] and shown and any(s["laid"] for s in seats))

    assert not play_on(client, deal(screen, "4", against="gambler"), all_hands_are_shown)["over"]
    screen.page.reload()
    for caption in (screen[".held-cards .caption"], screen[".laid .caption"]):
        expect(caption.first).to_be_visible()
    screen.check("last-go")
    assert screen.page.evaluate(IN_SIGHT)


@on_a_phone
def test_a_win_by_mermaids_shows_them(screen, client):
    table = Table(client).tap("0 mermaid:white mermaid:white left deck-left mermaid:white")
    table.tap("left deck-left mermaid:white left deck-left fish:green right")
    screen.open(f"#follow?game={table.state['id']}")  # Practice draws its results alike
    expect(screen[".scored .card[data-kind=mermaid]"]).to_have_count(4)


def test_at_a_table_of_four_all_that_happened_is_in_sight(screen):
    deal(screen, "4", "Extra Salt", "Extra Pepper")
    screen[".option"].first.focus()  # it lands on the next choice each time
    in_sight = []
    while len(in_sight) < 30:
        if screen[".prompt"].count():
            in_sight.append(screen.page.evaluate(IN_SIGHT))
            if len(in_sight) == 14:
                screen.check("four-players")
                screen[".middle .event"].click()  # its words have had to make room
                expect(screen["dialog p"]).to_have_text(
                    screen[".middle .event span"].text_content()
                )
                screen.tap("Close")
                screen[".option"].first.focus()
        press_enter(screen)
    assert all(in_sight), in_sight


@on_a_phone
def test_the_tutor_speaks_up_before_a_blunder(screen, client, monkeypatch):
    monkeypatch.setattr(hints, "GRADES", {"blunder": 0.005})  # so that one comes up soon
    name = deal(screen, "Tutor")

    def blunders(match):
        hint = match["question"] and client.post(f"/api/matches/{name}/hint").json()
        return [o for o in match["options"] if hint and hint["options"][o["key"]]["blunder"]]

    match = play_on(client, name, until=blunders)
    screen.page.reload()
    screen.tap(blunders(match)[0]["description"])
    expect(screen["dialog .reasons"]).to_be_visible()
    screen.page.mouse.click(5, 5)  # beside it, as the second of two taps would be
    expect(screen["dialog .reasons"]).to_be_visible()
    screen.check("tutor")
    screen.tap("Think again")
    assert client.get(f"/api/matches/{name}").json() == match
    screen.tap(blunders(match)[0]["description"], "Play it anyway")
    screen.settle()
    assert client.get(f"/api/matches/{name}").json()["step"] == match["step"] + 1


@on_a_phone
def test_a_tutor_who_cannot_check_a_move_says_so_waits_and_tries_again(screen, client):
    with screen.failing_requests():
        screen.page.route("**/hint", lambda route: route.abort())
        name = deal(screen, "Tutor")
        screen.tap("draw from the deck")
        expect(screen["dialog"]).to_contain_text("The tutor could not check this move")
        screen.check("tutor-failed")
        with screen.page.expect_request("**/hint"):
            screen.tap("Try again")
        expect(screen["dialog[open]"]).to_contain_text("The tutor could not check this move")
        assert client.get(f"/api/matches/{name}").json()["step"] == 0
        screen.page.unroute("**/hint")
        screen.tap("Play it unchecked")
    assert client.get(f"/api/matches/{name}").json()["step"] == 1


@on_a_phone
def test_a_newcomer_is_led_from_the_rules_to_the_easiest_opponent_and_the_tutor(screen):
    screen.open()
    expect(screen[".deck"]).to_be_visible()
    screen.check("welcome")
    screen.link("Learn").click()
    screen.link("Learn by playing").click()
    expect(screen["select"]).to_have_value("beginner")
    expect(screen.button("Tutor")).to_have_attribute("aria-pressed", "true")


@on_a_desktop
def test_a_finished_match_can_be_downloaded(screen, client):
    play_on(client, deal(screen), until=lambda match: match["over"])
    screen.page.reload()
    expect(screen[".headline"]).to_contain_text("won the match")
    with screen.page.expect_download() as download:
        screen.link("Download the record").click()
    assert seasim.replay(json.loads(download.value.path().read_text())).finished


@on_a_phone
def test_a_match_goes_on_where_it_was_with_a_server_that_has_only_the_files(screen, site):
    deal(screen)
    screen.tap("draw from the deck")
    expect(screen.region("Your move")).to_contain_text("Which card do you keep?")
    with screen.failing_requests():
        screen.page.route("**/moves", lambda route: route.abort(), times=1)
        screen[".option"].first.click()
        expect(screen[".problem"]).to_contain_text("does not answer")
    site.app = create_app()
    screen.tap("Try again")
    expect(screen.region("Your move")).to_contain_text("Which pile gets the other card?")
