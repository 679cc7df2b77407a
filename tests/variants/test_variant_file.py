"""A variant as people write it, and its limits."""

import json

import pytest

import seasim
from seasim import Rules, SeasimError

EXAMPLE = """format = 1
name = "Cheaper octopuses"      # optional, as is everything below

[points]
octopus = [0, 2, 4, 6, 8]
captain = 2
crab = 2

[cards]
remove = "2 yellow crabs, lighthouse"
add = "pink shell, orange penguin"
"""
AS_A_DICT = {
    "Name": "Cheaper octopuses",
    "points": {"Octopi": "0, 2, 4, 6, 8", "captains": 2.0, "lobster": 2, "shoal of fish": 1},
    "cards": {
        "remove": ["lighthouse", "crab:yellow x2", "green shell"],
        "add": "penguin orange, coquillage rose, green shell",
    },
}


def test_every_way_to_give_it_is_the_same(tmp_path):
    (path := tmp_path / "a=b.toml").write_text(EXAMPLE)
    rules = Rules(variant=path)
    path.write_bytes(
        EXAMPLE.replace("[points]", "[ Points ]").replace("\n", "\r\n").encode("utf-8-sig")
    )
    for given in (str(path), EXAMPLE, AS_A_DICT, rules.variant):
        assert Rules(variant=given) == rules != Rules()
    assert Rules(**json.loads(json.dumps(rules.to_dict()))) == rules
    assert "variant" not in Rules().to_dict()


def test_its_flags_give_it_again_without_the_file(cli):
    for variant in (EXAMPLE, {}, {"name": 'A "$b" é'}, "cards.remove = '5 octopuses'"):
        rules = Rules("salt", variant=variant)
        words = rules.flags()
        assert Rules(**cli("score", "crab", *words, "--json").json["rules"]) == rules


def test_all_of_a_kind_can_be_removed():
    rules = Rules(variant="cards.remove = '5 octopuses, 4 mermaids'")
    for text in ("all octopuses, All the mermaids", ["all 5 octopuses", "all mermaids"]):
        assert Rules(variant={"cards": {"remove": text}}) == rules


def test_cards_score_as_it_says():
    rules = Rules(variant=EXAMPLE)
    hands = ["5 octopuses", "2 sailors, captain", "2 crabs", "7 shells", "orange penguin, colony"]
    assert [seasim.score(hand, rules=rules).points for hand in hands] == [8, 9, 2, 10, 3]
    assert [seasim.score(hand).points for hand in hands[:3]] == [12, 11, 1]
    for hand, others in (("lighthouse", rules), ("yellow crab", rules), ("pink shell", None)):
        with pytest.raises(SeasimError, match=f"no {hand}"):
            seasim.score(hand, rules=others)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("format = 2", "upgrade seasim"),
        ("#" * 70_000, "larger than"),
        ("[point]", "did you mean 'points'"),
        ("points = 3", "must be a table"),
        ("name = 3", "name: give a text"),
        ("points.octopos = [1]", "did you mean 'octopus'"),
        ("points.octopus = 3", "points.octopus: list a set's points"),
        ("points.octopus = [3, 2]", "points.octopus: more cards may not score less"),
        ("points.shell = [61]", "points.shell: give whole numbers from 0 to 60"),
        ("points.shark = 1.5", "points.shark: give whole numbers from 0 to 8"),
        ("points.captain = [1, 2]", "points.captain: give one number"),
        ("points.mermaid = 2", "points.mermaid: only sets"),
        ("[points]\nshark = 2\nswimmer = 3", "points.shark and points.swimmer"),
        ("[points]\nadd = 'pink shell'", "belongs under the heading [cards]"),
        ("cards.delete = 'crab'", "choose from remove, add"),
        ("cards.remove = 'octopus'", "say which octopus"),
        ("cards.remove = 'mermaids'", "say how many mermaids"),
        ("cards.add = 'pink shells'", "say how many shells"),
        ("octopus = [0, 2]", "belongs under the heading [points]"),
        ("call_points = 5", "no part of a variant"),
        ("cards.remove = 'pink crab'", "there is no pink crab"),
        ("cards.remove = '3 yellow crabs'", "only 2 of the yellow crab"),
        ("cards.remove = 'lobster'", "needs Extra Salt"),
        ("cards.remove = '9 crabs, 8 boats, 7 fish, 6 shells, 5 sharks, 5 octopi'", "at least 20"),
        ("cards.add = 'blue shell'", "say which blue shell"),
        ("cards.add = 'whale'", "cards.add: unknown card"),
        ("cards.add = 'pink mermaid'", "mermaids are white"),
        ("cards.add = '999999999 pink shells'", "at most 3 cards may be identical"),
        ("cards.add = '2 pink lighthouses'", "room for 3 of its kind"),
        ("cards.add = '3 pink crabs, 3 orange crabs, white crab'", "white crab does not fit"),
        ("cards.add = '3 pink shells, 3 orange octopi, 3 grey sailors'", "the deck is full"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_refused_by_its_entry(cli, tmp_path, text, message):
    (tmp_path / "v.toml").write_text(text)
    assert message in cli("score", "crab", "--variant", "v.toml").refusal
