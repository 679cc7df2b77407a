"""Only the style sheets know the width, so what a phone has been through is just looked at."""

from playwright.sync_api import expect

from tests.web.browser.screen import on_a_desktop
from tests.web.browser.test_following import open_after, tap
from tests.web.browser.test_practice import deal
from tests.web.test_following import OPENING


@on_a_desktop
def test_advice_and_the_rules_fit(screen):
    screen.open("#advice?hand=octopus:yellow,octopus:green,octopus:purple,octopus:grey")
    expect(screen[".chances"]).to_be_visible()
    screen.unfold()
    screen.check("advice-explained")
    screen.link("Rules").click()
    expect(screen[".rules table"]).to_be_visible()
    screen.check("rules")


@on_a_desktop
def test_a_hint_fits(screen):
    screen.open("#practice")
    expect(screen.button("Deal")).to_be_visible()
    screen.check("setup")
    deal(screen)
    screen.tap("Hint")
    expect(screen[".option.advised"]).to_have_count(1)
    screen.check("hint")


@on_a_desktop
def test_a_followed_game_fits(screen, client):
    screen.open("#follow")
    expect(screen.button("Start")).to_be_visible()
    screen.check("follow-setup")
    open_after(screen, client, f"{OPENING} continue deck-left octopus:grey")
    expect(screen[".option.advised"]).to_have_count(1)
    screen.check("follow-advice")
    screen.tap("Why?")
    screen.unfold()
    screen.check("follow-why")
    tap(screen, "Close", "draw from the deck")
    screen.check("follow-deck")
    tap(screen, "Lost track?", "Skip to the end of the round")
    screen.check("follow-count")
    tap(screen, "9", "2")
    expect(screen.region("The result")).to_be_visible()
    screen.check("follow-result")
