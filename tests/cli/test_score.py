def test_it_prints_the_breakdown_with_ranges_and_the_call(cli):
    out = cli("score", "3", "octopus", "yellow crab", "crab:black", "mermaid").out
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert {"duos 1", "octopuses 6", "mermaids 1 to 2", "Card points 8 to 9"} <= set(lines)
    assert {"Colour bonus 1 to 2", "You may call STOP or LAST CHANCE."} <= set(lines)
    assert "colours that you left out" in out


def test_laid_cards_events_and_house_rules_reach_the_json(cli):
    words = "score mermaid shell --played 2 black boats --event shell-dance diodon --call-points 5"
    score = cli(*words.split(), "--json").json
    assert (score["points_range"], score["exact"]) == ([5, 6], False)
    assert (score["can_call"], score["calls"]) == (True, ["last-chance"])


def test_bad_cards_are_refused_in_one_line(cli):
    assert "only 2 sailors" in cli("score", "3", "sailors").refusal
    assert "name some cards" in cli("score").refusal
