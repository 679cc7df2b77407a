"""Seeded checks that each built-in plays as its name says. docs/methods.md has the figures."""

import pytest

from scripts import train_expert
from seasim.running.jobs import Matches, Stop
from simulator.rollouts.equity import first_guess
from simulator.rules import MIXES, Rules
from simulator.scoring import Source
from simulator.tally import WIN
from strategies import weights
from strategies.catalog import PRESETS, resolve
from strategies.expert import shipped
from strategies.expert.network import Network

BOLD = "greedy:call=last-chance"


def played(names, deals=1000, rules=None):
    job = Matches(tuple(map(resolve, names)), rules or Rules(), seed=3)
    return {name: counts.sum(axis=0) for name, counts in job.play(0, deals, Stop()).items()}


def win_rate(*names, **options):
    counts = played(names, **options)
    return counts["wins"][0] / WIN / counts["matches"]


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_beats_greedy_and_loses_to_the_expert(preset):
    assert win_rate(preset, BOLD) > 0.55
    assert win_rate("expert", preset) > 0.55


@pytest.mark.parametrize(
    ("preset", "source"),
    [
        ("octopus", Source.OCTOPUSES),
        ("shells", Source.SHELLS),
        ("penguins", Source.PENGUINS),
        ("sailors", Source.SAILORS),
        ("mermaids", Source.MERMAIDS),
        ("duos", Source.DUOS),
    ],
)
def test_a_collector_gets_more_of_its_points_from_what_it_chases(preset, source):
    chaser, balanced = played([preset, "balanced"], 3000)["sources"][:2]
    more = 1.03 if preset == "mermaids" else 1.1  # balanced already takes nearly every mermaid
    assert chaser[source] / chaser.sum() > more * balanced[source] / balanced.sum()


def test_cautious_mostly_stops_and_aggressive_mostly_bets():
    counts = played(["cautious", "aggressive"])
    assert counts["stops"][0] > 2 * counts["bets"][0]
    assert counts["bets"][1] > 2 * counts["stops"][1]


@pytest.mark.parametrize("rules", MIXES)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_expert_beats_balanced_beats_greedy_in_every_game(players, rules):
    for better, worse in (("expert", "balanced"), ("balanced", BOLD)):
        rate = win_rate(better, *[worse] * (players - 1), deals=500, rules=rules)
        assert rate > 1.1 / players


def test_without_rollouts_the_champion_is_the_expert():
    champion, expert = (played([name, "greedy"], 20) for name in ("champion:rollouts=0", "expert"))
    assert (champion["final_scores"] == expert["final_scores"]).all()


def test_search_overrules_a_bad_instinct():
    misled = "stop_bias=3,draw_bias=-3"
    searching = win_rate(f"champion:rollouts=150,{misled}", "expert", deals=100)
    assert searching > win_rate(f"expert:{misled}", "expert") + 0.05


def test_training_is_repeatable_and_teaches_a_blank_network_to_play(monkeypatch):
    course = train_expert.Course(2, (Rules(),), 1000, 1e-3, seed=9)
    first, second = train_expert.untrained(9), train_expert.untrained(9)
    for network in (first, second):
        train_expert.teach(network, first_guess(), course)
    assert bytes(first) == bytes(second)
    rates = []
    for target, network in enumerate((train_expert.untrained(9), first), 41):
        monkeypatch.setattr("strategies.expert.player.network_for", lambda *_, n=network: n)
        rates.append(win_rate("expert", "greedy", deals=200, rules=Rules(target=target)))
    assert rates[0] < 0.2
    assert rates[1] > 0.6


def test_a_network_survives_being_stored(tmp_path):
    network = shipped.network_for(Rules(), 2)
    shipped.write(network, tmp_path / "copy.bin")
    assert bytes(weights.read(Network, tmp_path / "copy.bin")) == bytes(network)
