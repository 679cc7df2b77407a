"""The heuristic's tables and short cuts give exactly what its sums give when written out."""

import pytest

from seasim.running.jobs import set_table
from simulator.cards import CARDS
from simulator.kinds import Kind
from simulator.moves import Phase
from simulator.play import apply, decide, view_of
from simulator.rounds import start_match
from simulator.rules import Rules
from simulator.scoring import card_gain, plain_gain, with_one_more
from simulator.view import View, colour_of, kind_of, knowledge_of
from strategies.catalog import resolve
from strategies.heuristic_terms import PARTNER


def plain_worth(me, view, card):
    kind = kind_of(card)
    partner, kinds = PARTNER[kind], knowledge_of(view).holding.kinds
    follow_up = plain_gain(with_one_more(kinds, kind), partner)
    held, partners = view.in_hand(kind), view.in_hand(partner)
    paired = held % 2 if partner == kind else partners > held
    later = me.future(view) * (me.appetites[kind] + me.hope * (view.unseen(partner) * follow_up))
    colour = me.colour * view.colour_count(colour_of(card))
    return view.gain(card) + me.effects[kind] * paired + later + colour


@pytest.mark.parametrize(("players", "expansions"), [(2, []), (3, ["salt"]), (4, ["pepper"])])
def test_every_term_is_exact(players, expansions):
    rules, player, checked = Rules(expansions), resolve("duos:hope=0.07"), set()
    me = player.policy(rules, players).settings
    game, lineup = set_table([player] * players, rules)
    for key in range(3):
        start_match(game, key, key)
        while game.match.phase != Phase.MATCH_OVER:
            view = view_of(game, View())
            if game.match.phase == Phase.KEEP:
                theirs = knowledge_of(view).rival_kinds(view.next_seat)
                for card in view.options:
                    worth, gain = plain_worth(me, view, card), card_gain(theirs, card)
                    assert me.worth(view, card) == worth
                    assert me.appeal(view, card) == worth + me.denial * gain
                    assert me.lure(view, card) == me.appetites[kind_of(card)] + gain
                    checked.add(kind_of(card))
                for seat in range(players):
                    hidden = me.hidden_card * view.unknown_cards(seat)
                    assert me.likely_points(view, seat) == view.known_points(seat) + hidden
            assert apply(game, lineup, decide(game, lineup))
    assert len(checked) >= 14 and Kind.MERMAID in checked


@pytest.mark.parametrize("card", [-1, max(CARDS) + 2])
def test_a_number_that_is_no_card_is_refused(card):
    me = resolve("balanced").policy(Rules(), 2).settings
    game, _ = set_table([resolve("balanced")] * 2, Rules())
    with pytest.raises(IndexError):
        me.lure(view_of(game, View()), card)
