from collections import Counter

import pytest

from seasim.running.jobs import Matches, Stop, set_table
from simulator.engine import step
from simulator.moves import Phase
from simulator.native import copy
from simulator.play import decide, play_round, seat_match, strategy_at
from simulator.rules import Rules
from simulator.state import Game
from simulator.tally import BATCHES, Tally, play_deals
from strategies.catalog import resolve

BOTH = Rules(["salt", "pepper"])


def counts(names, deals, rules=None):
    job = Matches(tuple(map(resolve, names.split())), rules or Rules(), seed=1)
    return job.play(0, deals, Stop())


@pytest.mark.parametrize("stepper", [step, step.function], ids=["compiled", "uncompiled"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_fast_loop_plays_as_single_steps_do(players, stepper):
    game, lineup = set_table([resolve("random")] * players, BOTH)
    stepped = Game()
    for number in range(4):
        seat_match(game, lineup, 5, number)
        copy(stepped, game)
        while play_round(game, lineup) != Phase.MATCH_OVER:
            pass
        while stepped.match.phase != Phase.MATCH_OVER:
            assert stepper(stepped, decide(stepped, lineup))
        assert bytes(stepped) == bytes(game)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_strategy_takes_every_seat_in_a_deal_and_follows_every_other(players):
    neighbours = Counter()
    for deal in range(6):
        numbers = range(deal * players, (deal + 1) * players)
        seatings = [[strategy_at(players, n, seat) for seat in range(players)] for n in numbers]
        for line in (*seatings, *zip(*seatings, strict=True)):
            assert sorted(line) == list(range(players))
        neighbours.update((s[seat - 1], s[seat]) for s in seatings for seat in range(players))
    assert len(neighbours) == players * (players - 1)
    assert len(set(neighbours.values())) == 1


def test_a_line_up_that_never_calls_is_given_up_at_the_round_cap():
    game, lineup = set_table([resolve("expert:stop_bias=-100,bet_bias=-100")] * 2, Rules())
    assert game.match.setup.max_rounds == 100
    game.match.setup.max_rounds = 3  # in a hundred, someone nearly always gets the four mermaids
    tally = Tally()
    play_deals(game, lineup, tally, 1, 0, BATCHES)
    given_up = [batch for batch in tally.batches if batch.unfinished == batch.matches]
    assert len(given_up) > 5
    assert all(batch.rounds == 3 * batch.matches and not any(batch.wins) for batch in given_up)


@pytest.mark.parametrize(
    ("names", "rules", "signature"),
    [
        ("greedy greedy", Rules(), (13344, 164578)),
        ("greedy greedy:call=last-chance random", Rules(), (16256, 311591)),
        ("greedy random random greedy:call=last-chance", BOTH, (18392, 483858)),
    ],
)
def test_the_benchmark_signature_is_unchanged(names, rules, signature):
    """An optimisation must leave these alone. They change only if the game or its chance does."""
    played = counts(names, 1000, rules)
    assert (played["rounds"].sum(), played["goes"].sum()) == signature
