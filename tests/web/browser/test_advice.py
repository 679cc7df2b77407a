import re

from playwright.sync_api import expect

import seasim
from reports.advice import styles
from reports.results.styles import AcrossStyles
from seasim.web import positions
from tests.web.browser.screen import on_a_desktop, on_a_phone

HAND = ["yellow octopus", "green octopus", "purple octopus", "yellow crab", "black crab"]
NINE = "hand=octopus:yellow,octopus:green,octopus:purple,octopus:grey"


def add(screen, *cards):
    screen.tap(*(f"Add {card}" for card in cards))


def assert_advises_as_the_command(screen, players=2, samples=None, **position):
    effort = {"samples": samples or positions.EFFORT // players, "seed": positions.SEED}
    advice = seasim.advise(players=players, **position, **effort)
    expect(screen[".chances li"]).to_contain_text(
        [f"{option['win_probability']:.1%}" for option in advice.options.values()]
    )
    expect(screen[".reasons li"]).to_have_text(advice["why"])
    return advice


@on_a_phone
def test_a_tap_for_each_card_gives_advice_and_undo_outlasts_a_reload_and_back(screen):
    screen.open()
    add(screen, *HAND[:-1])
    expect(screen[".points"]).to_contain_text("6 points")
    expect(screen.button("Add yellow octopus")).to_be_disabled()
    expect(screen.button("Add yellow crab")).to_be_enabled()  # the deck has two
    add(screen, HAND[-1])
    screen.tap("Left pile", "Add white mermaid")
    hand = "yellow octopus, green octopus, purple octopus, yellow crab, black crab"
    assert_advises_as_the_command(screen, hand=hand, left="mermaid")
    screen.check("advice")

    screen.page.reload()
    screen.link("Rules").click()
    screen.page.go_back()
    screen.tap("Undo")
    assert_advises_as_the_command(screen, hand=hand)
    screen.link("Rules").click()
    screen.link("Advice").click()
    screen.tap("Undo")
    expect(screen[".points"]).to_contain_text("6 points")
    expect(screen[".chances"]).to_have_count(0)


@on_a_phone
def test_points_alone_other_decisions_and_house_rules_can_be_asked(screen):
    screen.open()
    screen.field("My points").fill("9")
    assert_advises_as_the_command(screen, points=9)
    screen.page.get_by_text("House rules").click()
    screen.field("Points to call").fill("10")
    expect(screen.region("Advice")).to_contain_text("A call needs 1 more point")
    screen.field("Points to call").fill("")

    screen.tap("Clear")
    screen.field("My question").select_option("keep")
    expect(screen.region("Advice")).to_contain_text("Tap the two cards that you drew")
    add(screen, "grey shell", "white mermaid", "green shell")
    assert_advises_as_the_command(screen, drawn="grey shell, mermaid", hand="green shell")
    screen.check("advice-keep")
    screen.field("My question").select_option("take")
    screen.tap("Add black shell", "It is empty", "Left pile", "Cards under it", "Add black fish")
    assert_advises_as_the_command(
        screen,
        decision="take",
        hand="green shell",
        left="black shell",
        left_under="black fish",
        right="empty",
    )


SALT, PEPPER = ({"rules": seasim.Rules(name)} for name in ("salt", "pepper"))
# What to choose or tap after each question, and the same position in the command's words.
QUESTIONS = {
    "discard": (
        "pink sailor, black fish, grey shell",
        {"drawn": "pink sailor", "left": "black fish", "right": "grey shell"},
    ),
    "lay": ("black crab, grey crab", {"hand": "black crab, grey crab"}),
    "pile": ("black fish, grey shell", {"left": "black fish", "right": "grey shell"}),
    "search": (
        "The pile=right, black fish, grey shell, pink sailor",
        {"pile": "right", "right": "black fish", "right_under": "grey shell, pink sailor"},
    ),
    "victim": ("Opponent 2's cards in hand=6", {"players": 3, "opponent_hand_size": [None, 6]}),
    "peek": (
        "black fish, grey shell, pink sailor",
        {"drawn": "black fish, grey shell, pink sailor", **SALT},
    ),
    "swap": ("black fish, grey shell", {"opponent_known": "black fish, grey shell", **PEPPER}),
    "give": (
        "pink sailor, black fish, grey shell",
        {"wanted": "pink sailor", "hand": "black fish, grey shell", **PEPPER},
    ),
    "rob": (
        "black crab, grey crab, black boat, yellow boat",
        {"opponent_played": "black crab, grey crab, black boat, yellow boat", **PEPPER},
    ),
    "angelfish": (
        "black fish, black crab",
        {"left": "black fish", "right": "black crab", **PEPPER},
    ),
    "event": (
        "The event that I hold=sunfish, My new event=shell-dance",
        {"held_event": "sunfish", "new_event": "shell-dance", **PEPPER},
    ),
}


@on_a_phone
def test_every_question_leads_the_taps_to_where_it_needs_cards(screen):
    for decision, (steps, position) in QUESTIONS.items():
        screen.open(f"#advice?{decision}")
        expect(screen.button("Undo")).to_be_disabled()
        screen.field("My question").select_option(decision)
        for step in steps.split(", "):
            label, _, value = step.partition("=")
            if not value:
                add(screen, label)
            elif screen.field(label).get_attribute("type"):
                screen.field(label).fill(value)
            else:
                screen.field(label).select_option(value)
        assert_advises_as_the_command(screen, decision=decision, **position)
        screen.field("My question").select_option("")
        expect(screen['[aria-label="The table"] [aria-pressed=true]']).to_have_text(["2"])


@on_a_phone
def test_the_last_go_is_a_question_that_asks_what_the_caller_has(screen):
    screen.open("#advice")
    screen.field("My question").select_option("last-go")
    add(screen, "black fish", "grey shell")
    expect(screen[".brief"]).to_contain_text("the caller's points, or tap their duos")
    screen.field("Their points").fill("8")
    last_go = {"caller": 1, "opponent_points": 8, "left": "black fish", "right": "grey shell"}
    assert_advises_as_the_command(screen, decision="take", **last_go)
    screen.check("advice-last-go")


@on_a_phone
def test_a_question_with_no_choice_gets_the_plain_answer(screen):
    screen.open(f"#advice?decision=lay&{NINE}")
    expect(screen[".brief"]).to_contain_text("Lay nothing")
    screen.field("My question").select_option("keep")
    add(screen, "white mermaid", "white mermaid")
    expect(screen[".brief"]).to_contain_text("Keep either")
    add(screen, "black fish", "grey shell")
    hand = "yellow octopus, green octopus, purple octopus, grey octopus, mermaid"
    piles = {"left": "black fish", "right": "grey shell"}
    assert_advises_as_the_command(screen, drawn="mermaid", hand=hand, **piles)
    screen.check("advice-twins")


@on_a_phone
def test_an_empty_total_is_unknown(screen):
    screen.open("#advice?points=9&total=30")
    assert_advises_as_the_command(screen, points=9)
    expect(screen.region("Advice")).to_contain_text("Without everyone's total")


@on_a_phone
def test_undo_restores_where_taps_go_and_that_stays_in_sight(screen):
    screen.open("#advice?expansions=salt")
    screen.tap("Left pile", "Add black fish", "Undo", "Add white seahorse")
    assert "left=seahorse:white" in screen.page.url
    add(screen, "yellow starfish")
    expect(screen[".target"]).to_contain_text(re.compile("My hand:.*starfish"))
    screen.page.mouse.wheel(0, 100)
    expect(screen[".zones"]).not_to_be_in_viewport()
    expect(screen[".target"]).to_be_in_viewport(ratio=1)
    screen.check("advice-target")


@on_a_phone
def test_advice_says_what_may_happen_and_what_would_change_it(screen, monkeypatch):
    monkeypatch.setattr(positions, "EFFORT", 2000)  # enough for it to look for a change
    screen.open("#advice?points=9&total=30&total1=20")  # one more point, and STOP wins
    advice = assert_advises_as_the_command(screen, points=9, score=[30, 20])
    expect(screen[".flip"]).to_contain_text(advice["flip"]["sentence"])
    screen.unfold()
    likeliest = advice.options[advice["best"]]["outcomes"][0]
    expect(screen["tbody tr"].first).to_contain_text(likeliest["case"][1:])
    expect(screen["tbody td"].first).to_contain_text(f"{likeliest['probability']:.0%}")
    held = advice["opponent_holds"][0]
    expect(screen[".held li"].first).to_contain_text(f"{held['kind']}{held['probability']:.0%}")
    across = AcrossStyles.from_json(advice["across_styles"])
    expect(screen.region("Advice")).to_contain_text(styles.across(across))
    screen.check("advice-explained")


@on_a_desktop
def test_a_style_can_be_named_and_what_was_assumed_is_said(screen):
    screen.open("#advice?points=30")
    expect(screen.region("Advice")).to_contain_text(re.compile("A rough answer.*Without everyone"))
    screen.field("My points").fill("9")
    screen.field("Their style").select_option("gambler")
    expect(screen.region("The table")).to_contain_text("Loves LAST CHANCE")
    samples = positions.EFFORT // 2 // positions.PLAYED_OUT
    assert_advises_as_the_command(screen, points=9, opponent="gambler", samples=samples)
    screen.open("#advice?points=8&opponent=gambler")
    expect(screen.field("Their style")).to_have_value("gambler")


@on_a_phone
def test_an_old_link_opens_and_takes_all_that_is_known_of_an_opponent(screen):
    screen.open(f"#advice?expansions=pepper&{NINE}&total=20&total1=10&cards1=5&event=sunfish")
    expect(screen.button("Undo")).to_be_disabled()
    screen.field("Their event held").select_option("shell-dance")
    screen.tap("Their duos", "Laid nothing", "Their hand", "Add green shell")
    assert_advises_as_the_command(
        screen,
        hand="yellow octopus, green octopus, purple octopus, grey octopus",
        score=[20, 10],
        event="sunfish",
        opponent_hand_size=5,
        opponent_event="shell-dance",
        opponent_played="none",
        opponent_known="green shell",
        rules=seasim.Rules("pepper"),
    )


@on_a_phone
def test_a_slow_or_dropped_connection_leaves_no_old_verdict_and_offers_a_retry(screen):
    screen.open(f"#advice?{NINE}")
    expect(screen[".chances"]).to_be_visible()
    held = []
    screen.page.route("**/api/points", lambda route: held.append(route))
    with screen.page.expect_request("**/api/points"):
        add(screen, "white mermaid")
    assert not re.search(
        r"%|STOP|\d points", screen[".answer"].inner_text() + screen[".dock"].inner_text()
    )
    with screen.failing_requests():
        held[0].abort()
        expect(screen.region("Advice")).to_contain_text("does not answer")
    screen.page.unroute("**/api/points")
    screen.tap("Try again")
    expect(screen[".chances"]).to_be_visible()
    expect(screen[".points"]).to_contain_text("10 points")


@on_a_phone
def test_an_impossible_position_stays_with_a_message_beside_its_cause(screen):
    screen.open(f"#advice?expansions=salt&{NINE},lobster:black&total=5")
    screen.field("Their total").fill("45")
    expect(screen['[data-param="total1"] + .fault']).to_contain_text("The match is already over")
    screen.check("advice-impossible")
    screen.field("Their total").fill("many")
    with screen.failing_requests():
        expect(screen['[data-param="total1"] + .fault']).to_contain_text("whole number")
        screen.field("Their total").fill("4")
        screen.tap("Extra Salt")
        expect(screen['[data-param="hand"] + .fault']).to_contain_text("turn on the expansion")
    expect(screen.button("Remove black lobster")).to_be_visible()
    screen.tap("Extra Salt")
    expect(screen[".chances"]).to_be_visible()
    expect(screen[".fault, .blamed"]).to_have_count(0)


@on_a_desktop
def test_the_keyboard_has_few_stops_and_leaves_the_browser_its_keys(screen):
    screen.open()
    screen.button("Add dark blue crab").focus()
    for key in ("Enter", "ArrowRight", "ArrowDown", "Space"):
        screen.page.keyboard.press(key)
    for name in ("Left pile", "Add white mermaid", "3", "Extra Salt", "Add black lobster"):
        screen.button(name).press("Enter")
    screen.field("Opponent 2's total").press_sequentially("12")
    assert set(screen.page.url.partition("?")[2].split("&")) == {
        *("players=3", "expansions=salt", "hand=crab:dark-blue,fish:light-blue,lobster:black"),
        *("left=mermaid:white", "total2=12"),
    }
    screen.tap("Undo")
    expect(screen.field("Opponent 2's total")).to_have_value("")

    screen.page.evaluate(
        "addEventListener('keydown', (e) => window.swallowed = e.defaultPrevented)"
    )
    screen.button("Add light blue crab").press("Alt+ArrowRight")
    assert screen.page.evaluate("swallowed") is False
    screen.field("My question").focus()
    for _ in range(7):
        screen.page.keyboard.press("Tab")
    expect(screen.button("Undo")).to_be_focused()


@on_a_phone
def test_a_newcomer_is_told_what_cards_and_calls_do(screen):
    screen.open()
    add(screen, "pink penguin")
    expect(screen.region("The position")).to_contain_text("1 to 3 scores 1, 3 or 5 points")
    screen.tap("What do the calls mean?")
    expect(screen["dialog"]).to_contain_text("If the bet fails")
    screen.tap("Close")
    screen.link("Rules").click()
    expect(screen[".lessons li"]).to_have_count(19)
    expect(screen[".rules table"]).to_contain_text("Card points9")
    screen.check("rules")
