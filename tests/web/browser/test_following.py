import re

from playwright.sync_api import expect

from tests.web.browser.screen import on_a_phone
from tests.web.conftest import Table, served
from tests.web.test_following import OPENING


def tap(screen, *names):
    for name in names:
        screen.tap(name)
        screen.settle()


def test_a_game_is_followed_in_a_few_taps_a_go_with_advice_and_ends_in_a_review(screen):
    screen.open("#follow")
    screen.field("name 1").fill("Bob")
    screen["summary"].click()
    screen.field("The total that wins").fill("10")
    screen.check("follow-setup")
    tap(screen, "Start", "You", "Tap pink sailor")
    screen.check("follow-deck")
    tap(screen, "Tap yellow crab")
    expect(screen[".option.advised"]).to_have_count(1)
    tap(screen, "take the pink sailor from the left pile")
    tap(screen, "draw from the deck", "Tap black fish")  # all of Bob's go
    tap(screen, "draw from the deck", "Tap orange sailor", "Tap black boat")
    expect(screen[".counsel"]).to_contain_text(re.compile(r"Keep the orange sailor. \d+\.\d%"))
    screen.tap("Why?")
    expect(screen["dialog .reasons"]).to_contain_text("adds 5 points")
    screen.unfold()
    expect(screen["dialog"]).to_contain_text(re.compile(r"in Bob's hand.*\d+%.*Bob has .*style"))
    screen.check("follow-why")
    tap(screen, "Close", "keep the orange sailor", re.compile("on the right pile"))
    tap(screen, "take the black fish from the left pile")  # and this
    expect(screen[".rivals .card[data-kind]"]).to_have_text(["fishblack"])
    expect(screen.page.get_by_role("group", name="Under the piles")).to_contain_text("crab")
    expect(screen[".option.advised"]).to_have_count(1)
    screen.check("follow-advice")

    tap(screen, "laid a duo", "Tap black fish", "Tap green fish", "draw from the deck")
    tap(screen, "Tap light orange captain", "Tap grey shell", "keep the captain")
    tap(screen, "call STOP")
    screen.check("follow-count")
    tap(screen, re.compile("tap the cards"), "Tap white mermaid")
    expect(screen.region("The result")).to_contain_text(re.compile(r"You won.*\+11.*\+2"))
    screen.check("follow-result")
    screen.link("Review the game").click()
    expect(screen.region("The game")).to_contain_text("Won 11 to 2 against Bob")


def test_an_earlier_entry_is_corrected(screen, client):
    screen.open(f"#follow?game={Table(client).tap(OPENING).state['id']}")
    screen.tap("Correct")
    screen.check("follow-entries")
    tap(screen, re.compile("discarded the black fish"), "Enter it again", "draw from the deck")
    expect(screen[".settling"]).to_have_count(0)
    with screen.failing_requests():
        screen.button("Tap pink sailor").click(force=True)
        expect(screen[".problem"]).to_contain_text("somewhere else")
    screen.check("follow-correcting")
    tap(screen, "Tap green fish")
    expect(screen[".rivals .card[data-kind]"]).to_have_text(["fishgreen"])
    expect(screen.region("The question")).to_contain_text("End the round, or play on?")


@on_a_phone
def test_a_half_entered_go_outlasts_a_killed_server(screen, client):
    with served() as screen.url:
        screen.open(f"#follow?game={Table(client).tap('1 sailor:pink crab:yellow').state['id']}")
        tap(screen, "draw from the deck", "Tap black fish")
    with screen.failing_requests():
        screen.tap("left pile")
        expect(screen[".problem"]).to_contain_text("does not answer")
    screen.url = str(client.base_url)
    screen.open("#follow")
    tap(screen, "left pile")
    expect(screen.region("Latest entries")).to_contain_text("black fish on the left pile")
