import pickle
import sys

import numpy as np
import pytest

import seasim
from seasim.strategy import NO_CARD, Kind, kind_of
from simulator.rules import MIXES

zoo = pytest.importorskip("pettingzoo.test")

pytestmark = pytest.mark.filterwarnings(  # PettingZoo exempts its own masked games by name
    "ignore:Observation (is not a NumPy array|space for each agent probably)"
)


def episode(env, strategy, seed=None):
    """Plays a match, and returns each agent's reward."""
    env.reset(seed=seed)
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], terminated, truncated, _ = env.last()
        env.step(None if terminated or truncated else env.game.ask(strategy))
    return rewards


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("rules", MIXES)
def test_pettingzoos_own_tests_pass(players, rules):
    opponents = [None, "greedy", ["random"]][(players + MIXES.index(rules)) % 3]  # every pair

    def make():
        return seasim.env(players, rules, opponents)

    zoo.api_test(make(), num_cycles=400)
    zoo.seed_test(make, num_cycles=50)


def test_an_episode_is_the_match_of_its_seed_and_rewards_the_winner():
    env, record = seasim.env(3), seasim.regenerate(["balanced"] * 3, seed=4, game=1)
    rewards = episode(env, "balanced", seed=4)
    assert env.game.record()["rounds"] == record["rounds"]
    assert rewards == {f"player_{s}": 1 if s in record["winners"] else -1 for s in range(3)}


def test_opponents_play_their_seats_and_the_agent_sits_anywhere():
    env, seats, seeds, won = seasim.env(3, opponents="random"), set(), set(), 0
    assert env.possible_agents == ["player_0"]
    for number in range(20):
        won += episode(env, "expert", None if number else 1)["player_0"] == 1
        seats.add(env.seats["player_0"]), seeds.add(env.game.seed)
    assert seats == {0, 1, 2} and len(seeds) == 20 and won >= 18


def test_a_match_can_end_before_the_agent_has_moved():
    env = seasim.env(4, seasim.Rules(target=1, call_points=1), "greedy")
    assert all(episode(env, "random", seed)["player_0"] for seed in range(60))


def test_a_match_that_is_given_up_is_truncated():
    env = seasim.env(rules=seasim.Rules(call_points=30))
    env.reset(seed=1)
    while not env.game.over:
        names = [name for name in env.game.option_names if "mermaid" not in name]
        idle = [name for name in names if name in ("deck", "nothing", "continue")]
        env.step([*idle, *names][0])
    assert (env.game.round, env.last()[1:4]) == (100, (0, False, True))


def test_the_input_says_what_the_view_says():
    env, decisions = seasim.env(3, seasim.Rules(["salt", "pepper"])), set()
    env.reset(seed=2)
    while not env.game.over:
        for agent, seat in env.seats.items():
            view, seen = env.game.view(seat), env.observe(agent)
            fields = env.fields(seen["observation"])
            assert np.flatnonzero(seen["action_mask"]).tolist() == view.options
            assert fields["decision"].sum() == (seat == env.game.seat)
            assert (fields["points"], fields["hand"].sum()) == (view.points, view.hand_size(seat))
            assert fields["unseen"].tolist() == [view.unseen(kind) for kind in Kind]
            follower = fields["players"][1]
            assert follower["total"] == view.total(view.next_seat)
            assert follower["known"].tolist() == [view.known(view.next_seat, k) for k in Kind]
            tops = [kind_of(view.top(1))] * (view.top(1) != NO_CARD)
            assert np.flatnonzero(fields["piles"][1]["top_kind"]).tolist() == tops
            if env.game.decision == "keep":
                assert all(fields["gains"][card] == view.gain(card) for card in view.options)
        decisions.add(env.game.decision)
        env.step(env.game.ask("duos"))
    assert {"keep", "search", "lay"} <= decisions


def test_an_illegal_action_changes_nothing_and_the_environment_pickles():
    env = seasim.env(opponents="greedy", render_mode="ansi")
    env.reset(seed=1)
    before = env.render()
    with pytest.raises(seasim.SeasimError, match="does not answer"):
        env.step(40)
    assert pickle.loads(pickle.dumps(env.unwrapped)).render() == before == str(env.game)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 1}, "from 2 to 4"),
        ({"opponents": ["greedy", "greedy"]}, "leave no seat"),
        ({"opponents": "gredy"}, "did you mean"),
        ({"render_mode": "rgb_array"}, "unknown render mode"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(seasim.SeasimError, match=message):
        seasim.env(**options)


def test_without_pettingzoo_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(seasim.SeasimError, match="pip install pettingzoo"):
        seasim.env()
