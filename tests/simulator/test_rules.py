"""One test for each rule, as docs/rules.md states it."""

import pytest

from simulator.errors import SeasimError
from simulator.moves import Ending, Phase
from tests.positions import Position

TAKE = "0 take left captain:light-orange"
SEVEN = "octopus:yellow octopus:green octopus:grey penguin:pink"
SIX = "octopus:yellow octopus:green octopus:grey"
THEIR_GO = ("1 take right lighthouse:purple", "1 end")
THIEVES = "swimmer:black shark:black"
STEALING = "0 duo swimmer:black shark:black"


def refuses(position, move, reason):
    with pytest.raises(SeasimError, match=reason):
        position.play(move)


def test_an_empty_pile_must_receive_the_discard():
    position = Position().play(TAKE, "0 end")
    refuses(position, "1 draw crab:grey crab:green right", "left pile is empty")


def test_a_last_single_deck_card_is_simply_kept():
    assert Position(deck="crab:grey").play("0 draw crab:grey").hand(0) == ["crab:grey"]


def test_the_take_step_is_skipped_when_there_is_nothing_to_take():
    position = Position("boat:black boat:black", right="", deck="")
    assert position.play(TAKE, "0 duo boat:black boat:black").match.phase == Phase.CALL


def test_a_duo_scores_whether_laid_or_not():
    position = Position("fish:black fish:green").play(TAKE)
    assert position.points(0) == 1
    assert position.play("0 duo fish:black fish:green", "0 top crab:grey").points(0) == 1


def test_crabs_take_any_card_and_the_pile_keeps_its_order():
    position = Position("crab:grey crab:green", right="shell:grey shell:green shell:black")
    position.play(TAKE, "0 duo crab:grey crab:green", "0 search right shell:green", "0 end")
    position.play("1 take right shell:black", "1 end", "0 take right shell:grey")


def test_boats_take_again_within_the_same_go():
    position = Position("boat:black boat:black").play(TAKE, "0 duo boat:black boat:black")
    assert (position.match.turn, position.options, position.table.goes) == (0, {"right", "deck"}, 1)


def test_a_thief_chooses_among_opponents_who_hold_cards():
    position = Position(THIEVES, "shell", "", "crab:grey").play(TAKE, STEALING)
    assert position.options == {"seat-1", "seat-3"}
    assert "crab:grey" in position.play("0 steal 3 crab:grey").hand(0)


def test_a_call_needs_seven_points():
    assert Position(SIX).play(TAKE).options == {"continue"}
    assert Position(SEVEN).play(TAKE).options == {"continue", "stop", "last-chance"}
    assert "stop" in Position(SIX, call_points=6).play(TAKE).options


def test_stop_scores_card_points_even_with_an_empty_deck():
    assert Position(SEVEN, "sailor sailor", deck="").play(TAKE, "0 stop").totals == [7, 5]


def test_a_bet_is_won_on_a_tie():
    theirs = "sailor:pink sailor:orange shell:black shell:yellow"
    assert Position(SEVEN, theirs).play(TAKE, "0 last-chance", *THEIR_GO).totals == [7 + 1, 1]


def test_a_lost_bet_gives_the_caller_only_the_colour_bonus():
    position = Position(SEVEN, "shell shell shell shell shell")
    assert position.play(TAKE, "0 last-chance", *THEIR_GO).totals == [1, 8]


def test_a_revealed_hand_is_protected():
    position = Position(SEVEN, THIEVES).play(TAKE, "0 last-chance", THEIR_GO[0])
    position.play("1 duo swimmer:black shark:black")
    refuses(position, "1 steal 0 penguin:pink", "protected")


def test_an_empty_deck_voids_the_round_and_the_next_player_starts():
    position = Position(SEVEN, deck="").play(TAKE, "0 end")
    assert (position.table.ending, position.totals) == (Ending.EMPTY_DECK, [0, 0])
    assert position.match.starter == 1


def test_only_the_bga_rules_play_out_a_bet_on_an_empty_deck():
    assert Position(SEVEN, deck="").play(TAKE, "0 last-chance").match.phase == Phase.ROUND_OVER
    position = Position(SEVEN, deck="", edition="bga")
    assert position.play(TAKE, "0 last-chance", *THEIR_GO).totals == [8, 1]


@pytest.mark.parametrize(("players", "target"), [(2, 40), (3, 35), (4, 30)])
def test_the_match_ends_at_the_target(players, target):
    for total, winners in ((target - 8, 0), (target - 7, 0b1)):
        position = Position(SEVEN, *[""] * (players - 1), totals=[total])
        assert position.play(TAKE, "0 stop").match.winners == winners


def test_tied_totals_go_to_the_best_last_round_or_in_2022_to_the_last_player():
    def winners(theirs, totals, **rules):
        return Position(SEVEN, theirs, totals=totals, **rules).play(TAKE, "0 stop").match.winners

    eight = "shell shell shell shell shell"
    assert winners(eight, [33, 32]) == 0b10
    assert winners(eight, [33, 32], tie_break="last-player") == 0b01
    assert winners("sailor sailor shell shell", [33, 33]) == 0b11


def test_four_mermaids_win_at_once():
    position = Position("mermaid mermaid mermaid", left="mermaid").play("0 take left mermaid")
    assert (position.match.phase, position.match.winners) == (Phase.MATCH_OVER, 0b1)


def test_a_lone_mermaid_scores_one_unless_white_is_not_a_colour():
    assert Position("mermaid").points(0) == 1
    assert Position("mermaid", white_is_colour=False).points(0) == 0


def test_a_jellyfish_stings_opponents_until_play_returns():
    position = Position("swimmer:black jellyfish:pink", "boat:black boat:black " + SEVEN)
    position.play(TAKE, "0 duo swimmer:black jellyfish:pink", "0 end")
    refuses(position, THEIR_GO[0], "stung")
    assert position.play("1 top crab:grey").options == {"continue"}
    position.play("1 end", "0 draw crab:green crab:black left", "0 end", *THEIR_GO)


def test_a_jellyfish_does_not_sting_its_own_player():
    position = Position("swimmer:black jellyfish:pink boat:black boat:black")
    position.play(TAKE, "0 duo swimmer:black jellyfish:pink", "0 duo boat:black boat:black")
    assert position.options == {"right", "deck"}


def test_a_lobster_keeps_one_of_five_and_returns_the_rest():
    position = Position("crab:grey lobster", deck="shell shell shell shell shell shell")
    position.play(TAKE, "0 duo lobster:black crab:grey")
    position.play("0 peek shell:grey shell:green shell:black shell:yellow shell:dark-blue")
    assert "shell:grey" in position.hand(0)
    assert position.table.deck_size == 5


def test_a_basket_counts_crabs_but_not_the_lobster():
    assert Position("basket crab lobster").points(0) == 1 + 1


def test_a_trio_scores_three_and_has_no_effect():
    position = Position("fish:black fish:green starfish:yellow").play(TAKE)
    assert position.points(0) == 3
    position.play("0 trio fish:black fish:green starfish:yellow")
    assert (position.points(0), position.match.phase) == (3, Phase.CALL)


def test_a_seahorse_extends_the_best_set_but_no_multiplier():
    assert Position("seahorse").points(0) == 0
    assert Position("seahorse shell sailor captain", left="").points(0) == 5 + 3
    assert Position("seahorse sailor sailor").points(0) == 5


def test_the_kraken_makes_octopuses_score_one_each():
    assert Position(SIX, event="kraken").points(0) == 3


def test_the_tornado_makes_mermaids_score_nothing_but_four_still_win():
    position = Position("mermaid mermaid mermaid", left="mermaid", event="tornado")
    assert position.points(0) == 0
    assert position.play("0 take left mermaid").match.winners == 0b1


def test_the_treasure_chest_makes_a_call_need_ten_points():
    assert Position(SEVEN + " shell shell", event="treasure-chest").play(TAKE).options == {
        "continue"
    }
    assert "stop" in Position(SEVEN + " octopus", event="treasure-chest").play(TAKE).options


def test_the_diodon_forbids_stop():
    assert Position(SEVEN, event="diodon").play(TAKE).options == {"continue", "last-chance"}


def test_the_hermit_crab_searches_left_then_right():
    position = Position("crab:grey crab:green", left="shoal captain", event="hermit-crab")
    position.play(TAKE, "0 duo crab:grey crab:green")
    refuses(position, "0 search right lighthouse", "left, then right")
    position.play("0 search left shoal", "0 search right lighthouse", "0 end")


def test_the_sunfish_makes_fish_take_two_cards():
    position = Position("fish:black fish:green", event="sunfish")
    refuses(position.play(TAKE, "0 duo fish:black fish:green"), "0 top shoal", "takes 2")
    assert len(position.play("0 top shoal colony").hand(0)) == 3


def test_the_water_rodeo_lets_two_swimmers_swap_and_score_once_laid():
    position = Position("swimmer:black swimmer:yellow", "shoal", event="water-rodeo").play(TAKE)
    assert position.points(0) == 0
    position.play("0 duo swimmer:black swimmer:yellow", "0 swap 1 captain shoal")
    assert (position.points(0), position.hand(0)) == (1, ["shoal:grey"])
    assert position.hand(1) == ["captain:light-orange"]


def test_the_water_rodeo_lets_two_sharks_take_a_laid_duo_without_its_effect():
    position = Position("fish:black fish:green", "shark:black shark:green", event="water-rodeo")
    position.play(TAKE, "0 duo fish:black fish:green", "0 top colony", "0 end", THEIR_GO[0])
    position.play("1 duo shark:black shark:green", "1 rob 0 fish:green fish:black", "1 end")
    assert (position.points(0), position.points(1)) == (0, 2)


def test_the_shell_dance_makes_shells_score_two_each():
    assert Position("shell shell shell", event="shell-dance").points(0) == 6


def test_the_mermaid_dance_wins_with_three():
    position = Position("mermaid mermaid", left="mermaid", event="mermaid-dance")
    assert position.play("0 take left mermaid").match.winners == 0b1


def test_the_angelfish_forces_one_of_two_tops_of_a_colour():
    position = Position(left="shark:purple captain", event="angelfish").play(TAKE)
    refuses(position, "0 end", "angelfish")
    position.play("0 take right lighthouse", "0 end")


def test_the_dolphins_give_a_card_for_discarding_a_collectable():
    refuses(Position(event="dolphins").play("0 draw shoal shell:grey left"), "0 end", "dolphins")
    Position(event="dolphins").play("0 draw shell:grey shoal left", "0 end")


def test_the_coral_reef_shields_once_for_the_price_of_a_shell():
    position = Position("shell:grey shell:green", THIEVES, event="coral-reef")
    assert position.play(TAKE, "0 shield shell:grey").points(0) == 0
    refuses(position, "0 shield shell:green", "one shield")
    position.play("0 end", THEIR_GO[0], "1 duo swimmer:black shark:black")
    refuses(position, "1 steal 0 shell:green", "protected")


def test_a_shielded_player_cannot_be_stung():
    position = Position("shell:grey", "swimmer:black jellyfish:pink", event="coral-reef")
    position.play(TAKE, "0 shield shell:grey", "0 end", THEIR_GO[0])
    assert position.play("1 duo swimmer:black jellyfish:pink", "1 end").match.phase == Phase.TAKE
