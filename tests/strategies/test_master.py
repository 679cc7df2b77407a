"""The master, its evaluator and its training. docs/methods.md has the measured figures."""

from collections import defaultdict

import numpy as np
import pytest

import seasim
from scripts.train_master import GAMES
from seasim.advice.judging.assumptions import Assumptions
from seasim.advice.judging.budget import Budget
from seasim.advice.judging.guessed import weigh
from seasim.running.jobs import Matches, Stop, set_table
from seasim.training import master
from seasim.training.duel import duel
from seasim.training.master import Course, Training, policy_of, untrained
from seasim.training.self_play import ROOM
from simulator.moves import Phase
from simulator.native import entry, local
from simulator.native.aligning import aligned
from simulator.play import apply, decide
from simulator.rollouts.judge import CERTAIN
from simulator.rollouts.luck import round_with_luck
from simulator.rounds import start_match
from simulator.rules import MIXES, Rules
from simulator.tally import WIN, Tally, play_deals
from strategies import weights
from strategies.catalog import resolve
from strategies.features import Marks
from strategies.master import shipped
from strategies.master.foresight import luck_judge_of
from strategies.master.network import GATE_BITS, MOST_WEIGHT, Evaluator, Hidden, Sums, Topic

BASE = ((2, Rules()),)


def counts(*names, deals, rules=None):
    return Matches(tuple(map(resolve, names)), rules or Rules(), seed=5).play(0, deals, Stop())


def win_rate(*names, **how):
    played = counts(*names, **how)
    return played["wins"][:, 0].sum() / WIN / played["matches"].sum()


def test_the_master_beats_the_expert():
    assert win_rate("master", "expert", deals=2000) > 0.55


@pytest.mark.parametrize("rules", MIXES)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_master_beats_balanced_in_every_game(players, rules):
    names = "master", *["balanced"] * (players - 1)
    assert win_rate(*names, deals=200, rules=rules) > 1.15 / players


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
                another_judge = Assumptions.at(game, me="expert", opponent="expert")
                ranking = weigh(game, another_judge, Budget(1000))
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
def read(evaluator: Evaluator, marks: Marks) -> int:
    sums, hidden = local(Sums), local(Hidden)
    evaluator.add_rows(marks, evaluator.nothing, sums)
    evaluator.heads[0].read(sums, hidden)
    return evaluator.heads[0].output(hidden, 0)


def test_vector_instructions_compute_what_whole_numbers_do():
    evaluator, random = aligned(Evaluator), np.random.default_rng(1)
    head, rows = evaluator.heads[0], np.ctypeslib.as_array(evaluator.rows)
    layer, biases, outputs = map(np.ctypeslib.as_array, (head.layer, head.biases, head.outputs))
    rows[:3] = random.integers(-128, 128, rows[:3].shape)  # many sums pass their bounds
    for part in (layer, biases, outputs):
        part[:] = random.integers(-MOST_WEIGHT, MOST_WEIGHT, part.shape)
    one, other = rows[:3].astype(int).sum(axis=0).clip(-128, 127) + 128
    units = layer.astype(int) @ (one * other // 16 - 1024) + (biases.astype(int) << GATE_BITS)
    assert units.min() < 0 < units.max()
    assert read(evaluator, Marks(3, (0, 1, 2))) == units.clip(0) @ outputs[0].astype(int) >> 16


def examples_by_head(evaluator, games):
    """The first layer's sums in self-play, for each head."""
    training = Training(evaluator, Course(games, 1, seed=1, rate=0))
    rows, found = np.ctypeslib.as_array(evaluator.rows), defaultdict(list)
    for table in map(training.play_table, range(8)):
        examples = table.examples
        for verdict in examples.verdicts[table.end - ROOM : table.verdicts]:
            found[verdict.topic].append(verdict.marks.cells[: verdict.marks.count])
        for choice in examples.choices[table.end - ROOM : table.choices]:
            cells, ends = choice.marks.cells, choice.ends
            found[Topic.POSITION].append(cells[: ends[0]])
            for at in range(choice.options):
                found[choice.topic].append(cells[: ends[0]] + cells[ends[at] : ends[at + 1]])
    return {
        t: np.array([rows[c].sum(axis=0, dtype=int) for c in each]) for t, each in found.items()
    }


@pytest.mark.parametrize("family", GAMES)
def test_hardly_any_unit_is_dead(family):
    evaluator = weights.read(Evaluator, shipped.NETWORKS / f"{family}.bin")
    first, second = [], []
    for topic, sums in examples_by_head(evaluator, GAMES[family]).items():
        gated = (sums.clip(-128, 127) + 128).prod(axis=1) // 16 - 1024
        head = evaluator.heads[topic]
        units = gated @ np.array(head.layer, int).T + (np.array(head.biases, int) << GATE_BITS)
        first.append(np.ptp(gated, axis=0) == 0)
        second.append(units.max(axis=0) <= 0)
    assert len(first) == len(Topic) and np.mean(first) < 0.05 and np.mean(second) < 0.05


def against_greedy(evaluator):
    (game, lineup), tally = set_table([resolve("greedy")] * 2, Rules()), Tally()
    lineup.strategies[0].policy = policy_of(evaluator)
    play_deals(game, lineup, tally, 1, 0, 200)
    return sum(batch.wins[0] for batch in tally.batches) / WIN / 400


def test_training_teaches_a_blank_network_to_play(monkeypatch):
    monkeypatch.setattr(master, "MATCHES_PER_TABLE", 3)
    evaluator = untrained(1)
    before = against_greedy(evaluator)
    list(Training(evaluator, Course(BASE, 4, seed=1, rate=3e-3)).steps(2))
    assert before < 0.1 and against_greedy(evaluator) > 0.5


def test_training_resumes_from_a_checkpoint_as_if_it_had_not_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(master, "MATCHES_PER_TABLE", 1)
    whole, resumed = (Training(untrained(n), Course(BASE, 3, seed=1, rate=3e-3)) for n in (1, 2))
    for step in whole.steps():
        if step == 1:
            whole.save(tmp_path / "half.npz")
    resumed.restore(tmp_path / "half.npz")
    assert list(resumed.steps(threads=2)) == [2, 3]
    assert bytes(resumed.evaluator) == bytes(whole.evaluator) != bytes(untrained(1))


def test_a_duel_promotes_the_stronger_network_and_not_an_equal_one():
    strong = shipped.evaluator_for(Rules(), 2)
    assert duel(strong, untrained(1), BASE, 1, 1000).low > 0
    assert duel(strong, strong, BASE, 1, 200).low < 0


def test_the_weights_stay_small():
    assert sum(path.stat().st_size for path in shipped.NETWORKS.iterdir()) < 15e6
