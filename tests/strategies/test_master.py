"""The master, its evaluator and its training. docs/methods.md has the measured figures."""

import numpy as np
import pytest

import seasim
from seasim.advice.judging.guessed import weigh
from seasim.running.jobs import Matches, Stop, set_table
from seasim.training.master import Course, Training, policy_of, untrained
from simulator.errors import SeasimError
from simulator.moves import Phase
from simulator.native import entry, shorts
from simulator.native.aligning import aligned
from simulator.play import apply, decide
from simulator.rollouts.judge import CERTAIN
from simulator.rollouts.luck import round_with_luck
from simulator.rounds import start_match
from simulator.rules import Rules
from simulator.tally import WIN, Tally, play_deals
from strategies.catalog import resolve
from strategies.master import shipped
from strategies.master.foresight import luck_judge_of
from strategies.master.network import Hidden, Network

BASE = ((2, ()),)


def counts(*names, deals, rules=None):
    return Matches(tuple(map(resolve, names)), rules or Rules(), seed=5).play(0, deals, Stop())


def win_rate(*names, **how):
    played = counts(*names, **how)
    return played["wins"][:, 0].sum() / WIN / played["matches"].sum()


def test_the_master_beats_the_expert():
    assert win_rate("master", "expert", deals=4000) > 0.515


@pytest.mark.parametrize("expansions", [(), ("salt",), ("pepper",), ("salt", "pepper")])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_master_beats_balanced_in_every_game(players, expansions):
    names = "master", *["balanced"] * (players - 1)
    assert win_rate(*names, deals=200, rules=Rules(expansions)) > 1.15 / players


def test_without_rollouts_the_grandmaster_is_the_master():
    plain, master = (counts(n, "greedy", deals=20) for n in ("grandmaster:rollouts=0", "master"))
    assert (plain["final_scores"] == master["final_scores"]).all()


def test_where_the_search_overrules_the_network_it_gains():
    (game, masters), gains = set_table([resolve("master")] * 2, Rules()), []
    _, searchers = set_table([resolve("grandmaster:rollouts=600")] * 2, Rules())
    for key in range(4):
        start_match(game, key, ~key)
        while game.match.phase < Phase.MATCH_OVER:
            plain, searched = decide(game, masters), decide(game, searchers)
            if plain != searched:
                ranking = weigh(game, opponent="master", samples=600)
                gains.append(ranking[searched].win.value - ranking[plain].win.value)
            apply(game, masters, plain)
    assert len(gains) > 10 and np.mean(gains) > 0


def test_close_calls_are_mixed_and_clear_ones_are_not():
    answers = []
    for seed in range(12):
        game = seasim.Game(seed=seed)
        while not game.over:
            if game.decision == "call":
                guesses = (game.guess(seed=number) for number in range(12))
                answers.append(len({guess.ask("master") for guess in guesses}))
            game.play(game.ask("master"))
    assert 0 < sum(count > 1 for count in answers) < len(answers) / 2


def test_luck_averages_to_nothing_and_takes_most_of_the_noise_out_of_a_result():
    game, lineup = set_table([resolve("master")] * 2, Rules())
    judge, results = luck_judge_of(shipped.evaluator_for(Rules(), 2)), []
    for key in range(250):
        start_match(game, key, ~key)
        luck = 0
        while game.match.phase < Phase.MATCH_OVER:
            luck += round_with_luck(game, lineup, judge, 0, 16) / CERTAIN
        results.append((game.match.winners & 1, luck))
    wins, lucks = np.transpose(results)
    assert abs(lucks.mean()) < 3 * lucks.std() / len(lucks) ** 0.5
    assert (wins - lucks).var() < wins.var() / 3


@entry
def multiply(network: Network, hidden: Hidden) -> int:
    total = shorts.add(shorts.load(network.rows[0]), shorts.load(network.rows[1]))
    shorts.dots(shorts.rectify(total), network.second, hidden.units)
    return 0


def test_vector_instructions_compute_what_whole_numbers_do():
    network, hidden, random = aligned(Network), Hidden(), np.random.default_rng(1)
    rows, second = np.ctypeslib.as_array(network.rows), np.ctypeslib.as_array(network.second)
    rows[:2] = random.integers(-30_000, 30_000, rows[:2].shape)  # some sums overflow
    second[:] = random.integers(-300, 300, second.shape)
    multiply(network, hidden)
    expected = second.astype(int) @ rows[:2].astype(int).sum(axis=0).clip(0, 32_767)
    assert list(hidden.units) == expected.tolist()


def against_greedy(evaluator):
    (game, lineup), tally = set_table([resolve("greedy")] * 2, Rules()), Tally()
    lineup.strategies[0].policy = policy_of(evaluator)
    play_deals(game, lineup, tally, 1, 0, 200)
    return sum(batch.wins[0] for batch in tally.batches) / WIN / 400


def test_training_teaches_a_blank_network_to_play():
    evaluator = untrained(1)
    before = against_greedy(evaluator)
    list(Training(evaluator, Course(BASE, 60, seed=1)).steps())
    assert before < 0.3 and against_greedy(evaluator) > 0.6


def test_training_resumes_from_a_checkpoint_as_if_it_had_not_stopped(tmp_path):
    whole, resumed = (Training(untrained(seed), Course(BASE, 4, seed=1)) for seed in (1, 2))
    for step in whole.steps():
        if step == 2:
            whole.save(tmp_path / "half.npz")
    resumed.restore(tmp_path / "half.npz")
    assert list(resumed.steps()) == [3, 4]
    assert bytes(resumed.evaluator.seat) == bytes(whole.evaluator.seat) != bytes(untrained(1).seat)


def test_networks_survive_being_stored_and_those_for_other_features_are_refused(tmp_path):
    evaluator, path = shipped.evaluator_for(Rules(), 2), tmp_path / "copy.bin"
    shipped.write(evaluator, path)
    assert bytes(shipped.load(path).open_hands) == bytes(evaluator.open_hands)
    stored = bytearray(path.read_bytes())
    stored[len(b"seasim evaluator 1 ")] ^= 1
    path.write_bytes(stored)
    with pytest.raises(SeasimError, match="train it again"):
        shipped.load(path)
