import re

from playwright.sync_api import expect

import seasim
from seasim.records.gaps import is_partial
from tests.web.browser.screen import on_a_phone
from tests.web.conftest import Table
from tests.web.onlooker import Onlooker
from tests.web.test_following import OPENING

SHORT_MATCH = 1  # a seed: its second and last round ends in a bet


def tap(screen, *names):
    for name in names:
        screen.tap(name)
        screen.settle()


def open_after(screen, client, keys):
    screen.open(f"#follow?game={Table(client).tap(keys).state['id']}")
    screen.settle()


@on_a_phone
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
    tap(screen, "drew, discarded left", "Tap black fish")  # all of Bob's go
    tap(screen, "draw from the deck", "Tap orange sailor", "Tap black boat")
    expect(screen[".counsel"]).to_contain_text(re.compile(r"orange sailor; discard \w+. \d+\.\d%"))
    expect(screen[".option.advised"]).to_have_count(1)
    screen.check("follow-keep")
    screen.tap("Why?")
    expect(screen["dialog .reasons"]).to_contain_text("adds 5 points")
    screen.unfold()
    expect(screen["dialog"]).to_contain_text(re.compile(r"in Bob's hand.*\d+%.*Bob has .*style"))
    screen.check("follow-why")
    tap(screen, "Close", "keep the orange sailor, and discard on the right pile")
    screen.check("follow-their-go")
    tap(screen, "take the black fish from the left pile")  # and this
    expect(screen[".rivals .card[data-kind]"]).to_have_text(["fishblack"])
    expect(screen.page.get_by_role("group", name="Under the piles")).to_contain_text("crab")
    expect(screen[".option.advised"]).to_have_count(1)
    screen.check("follow-advice")

    tap(screen, "Laid a duo", "Tap black fish", "Tap green fish", "draw from the deck")
    tap(screen, "Tap light orange captain", "Tap grey shell", "keep the captain")
    tap(screen, "call STOP")
    screen.check("follow-count")
    tap(screen, "Tap the cards instead", "Tap white mermaid")
    expect(screen.region("The result")).to_contain_text(re.compile(r"You won.*\+11.*\+2"))
    screen.check("follow-result")
    screen.link("Review the game").click()
    expect(screen.region("The game")).to_contain_text("11 to 2")


@on_a_phone
def test_four_players_are_followed_to_the_true_totals_despite_missed_cards_and_a_skipped_round(
    screen, client
):
    screen.page.route("**/hint", lambda _: None)  # advice that never comes holds up no tap
    strategies = ["greedy", "greedy:call=last-chance"] * 2
    record = seasim.regenerate(strategies, seed=SHORT_MATCH, game=1, rules=seasim.Rules(target=12))
    onlooker = Onlooker(record, misses=0.15, detours={1: ("skip", 6, 0)})
    book = onlooker.new_book()
    name = Table(client, opponents=book.header["names"][1:], house_rules={"target": 12}).state["id"]
    screen.open(f"#follow?game={name}")
    for key in onlooker.follow(book):
        if key == "!skip":
            tap(screen, "Lost track?", "Skip to the end of the round")
        else:
            screen[f'[data-plays="{key}"]'].dispatch_event("click")
            screen.settle()
    totals = record["rounds"][-1]["totals"]
    expect(screen[".scores td:last-child"]).to_have_text([f"{total} of 12" for total in totals])
    screen.check("follow-four")
    kept = client.get(f"/api/games/{name}/export").json()
    assert (kept["winners"], is_partial(kept)) == (record["winners"], True)
    assert onlooker.missed > 4


@on_a_phone
def test_a_game_under_way_is_picked_up_from_the_table_advised_on_and_ended_early(screen):
    screen.open("#follow")
    tap(screen, "Start", "Already playing?")
    screen.check("follow-joining")
    tap(screen, "It is a later round", "22", "24", "You", "You")
    tap(screen, "2", "Tap pink sailor", "Tap light orange captain", "0")
    tap(screen, "3", "1", "Tap black boat", "I didn't see it")
    tap(screen, "2", "Tap orange sailor", "0")
    expect(screen[".counsel"]).to_contain_text("Take the orange sailor")
    expect(screen[".middle"]).to_contain_text(f"Deck · {58 - 2 - 5 - 2}")
    expect(screen[".rivals"]).to_contain_text("24 of 40")
    screen.check("follow-picked-up")
    tap(screen, "take the orange sailor from the left pile", "I didn't see it", "call STOP", "3")
    expect(screen[".scores td:last-child"]).to_have_text(["33 of 40", "27 of 40"])
    tap(screen, "Lost track?", "End the game here")
    expect(screen[".headline"]).to_have_text("The game was ended early")
    expect(screen[".scores thead th"]).to_have_text(["Player", "Total"])
    screen.check("follow-ended")


@on_a_phone
def test_a_refusal_says_where_the_card_is_and_leads_to_its_entry(screen, client):
    open_after(screen, client, f"{OPENING} continue deck-left octopus:grey deck shell:green")
    screen.button("Tap pink sailor").click(force=True)
    expect(screen[".problem"]).to_contain_text("The pink sailor is in your hand. You entered: You")
    for tapped in screen[".picked .card"].all():
        expect(tapped).to_be_in_viewport()
    expect(screen[".picked .card"]).to_have_text(["shellgreen", "sailorpink"])
    screen.check("follow-refusal")
    tap(screen, "Correct that entry")
    expect(screen["dialog"]).to_contain_text("You started, with the pink sailor")


@on_a_phone
def test_an_open_correction_is_in_view_even_where_the_round_now_ends(screen, client):
    later = "deck-left octopus:grey left stop 1 next-round shell:green boat:yellow"
    open_after(screen, client, f"{OPENING} continue {later}")
    screen.tap("Correct")
    screen.check("follow-entries")
    tap(screen, re.compile("kept the captain"), "Add something after it", "call STOP", "1")
    expect(screen[".correcting"]).to_be_in_viewport(ratio=1)
    expect(screen.region("The result")).to_have_count(0)
    screen.check("follow-correcting")
    screen.tap("Drop all from here")
    expect(screen["dialog"]).to_contain_text("5 entries will go, including 1 whole round")
    tap(screen, "Close", "Cancel the correction")
    expect(screen.region("Latest entries")).to_contain_text("Bob started, with the green shell")


@on_a_phone
def test_quick_taps_wait_their_turn_and_a_hanging_one_can_be_sent_again(screen, client):
    open_after(screen, client, "0")
    screen.page.route("**/answers", lambda _: None, times=1)
    screen.tap("Tap pink sailor", "Tap pink sailor", "Tap yellow crab")
    expect(screen.button("Ask again")).to_be_in_viewport()  # a false clock would miss timers
    screen.check("waiting")
    tap(screen, "Ask again")
    expect(screen[".middle .card[data-kind]"]).to_have_text(["sailorpink", "crabyellow"])
    expect(screen["#waiting"]).to_be_hidden()


@on_a_phone
def test_a_failed_tap_can_be_sent_again_and_a_missed_top_named_later(screen, client):
    open_after(screen, client, "1 sailor:pink crab:yellow deck-left")
    with screen.failing_requests():
        screen.page.route("**/answers", lambda route: route.abort(), times=1)
        screen.tap("I didn't see it")
        expect(screen[".problem"]).to_contain_text("does not answer")
    tap(screen, "Try again", "Name the left pile's top card", "Tap black fish")
    expect(screen.button("take the black fish from the left pile")).to_be_visible()
