import seasim
from seasim.web.lessons import CARD_LESSONS, EVENT_LESSONS, lessons
from simulator.events import Event
from simulator.kinds import Kind


def test_every_card_and_event_has_a_lesson_with_the_rulebooks_figures():
    assert (set(CARD_LESSONS), set(EVENT_LESSONS)) == (set(Kind), set(Event))
    assert CARD_LESSONS[Kind.OCTOPUS] == "A set of 1 to 5 scores 0, 3, 6, 9 or 12 points."
    assert CARD_LESSONS[Kind.CAPTAIN] == "3 points for each of your sailors."
    assert CARD_LESSONS[Kind.STARFISH].startswith("Adds 2 points")
    assert EVENT_LESSONS[Event.MERMAID_DANCE] == "With 3 mermaids you win."


def test_the_worked_example_scores_each_part_where_it_says_and_may_call():
    example = lessons()["example"]
    assert [points for _, points in example["parts"]] == [1, 4, 1, 3, 9]
    assert seasim.score(example["hand"]).can_call
    assert "12 if the bet holds, and 3 if it fails" in example["conclusion"]
