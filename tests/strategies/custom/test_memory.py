"""Declared memory and the `observe` hook, compiled and as Python."""

import json
import textwrap

import pytest

import seasim
from seasim.running.jobs import set_table
from simulator.errors import SeasimError
from simulator.inference.belief import uniform
from simulator.moves import Phase
from simulator.play import apply, decide, start_numbered_match
from simulator.rollouts.guessed import guess_anew
from simulator.rollouts.loop import Rollouts, branch
from simulator.rollouts.play_out import play_out
from simulator.rules import Rules
from simulator.state import Game
from strategies.catalog import resolve

BOTH = Rules(["salt", "pepper"])
WATCHER = """
class Mine(Balanced{}):
    patience = 2
    calls = memory(0)
    mood = memory(0.5)
    mine = memory([0] * 20)
    taken = memory([[0] * 20 for seat in range(4)])

    def observe(self, view, move):
        if move.verb == Verb.DEAL:
            self.taken = [[0] * 20 for seat in range(4)]
            self.mine = [n // 2 for n in self.mine]
        self.mood = 0.9 * self.mood + 0.1 * (move.value + move.place + view.random())
        for number in range(move.count):
            kind = kind_of(move.card(number))
            self.taken[move.seat][kind] += 1
            self.mine[-1 - kind] += move.seat == view.seat

    def worth(self, view, card):
        wanted = max(row[kind_of(card)] for row in self.taken)
        return super().worth(view, card) + 0.3 * wanted + self.mood * (3 in self.mine)

    def call(self, view):
        self.calls += 1
        if (self.calls + sum(self.mine) + len(self.taken)) % self.patience and view.can(Call.STOP):
            return Call.STOP
        return super().call(view)
"""
COUNTER = """
class Mine(Greedy{}):
    moves = memory(0)
    def observe(self, view, move):
        self.moves += 1
    def call(self, view):
        return Call.STOP if self.moves > 40 else Call.LAST_CHANCE
"""
PLAIN = ", compiled=False"


@pytest.fixture(scope="module")
def watchers(tmp_path_factory):
    files = [tmp_path_factory.mktemp("bots") / name for name in ("compiled.py", "plain.py")]
    for file, option in zip(files, ("", PLAIN), strict=True):
        file.write_text("from seasim.strategy import *" + WATCHER.format(option))
    return [resolve(file) for file in files]


def test_memory_means_the_same_compiled_debugged_and_plain(watchers, play):
    compiled, plain = watchers
    table = {"rules": BOTH, "players": 3, "deals": 3}
    assert play(compiled, **table) == play(compiled.debugged(), **table) == play(plain, **table)
    assert play(compiled, **table) != play("balanced", **table)


def test_a_match_depends_on_no_other_match_seat_or_thread(watchers, tmp_path):
    lineup, file = [watchers[0], watchers[0].with_values({"patience": 3})], tmp_path / "a.jsonl"
    alone = seasim.run(lineup, games=400, seed=3, threads=1, record=file).to_dict()
    shared = seasim.run(lineup, games=400, seed=3, threads=3).to_dict()
    assert alone["strategies"] == shared["strategies"]
    game, asked = (
        seasim.Game(seed=3, game=37),
        [lineup[0], watchers[1].with_values({"patience": 3})],
    )
    while not game.over:
        game.play(game.ask(asked[game.seat]))
    assert game.record()["rounds"] == json.loads(file.read_text().splitlines()[36])["rounds"]


@pytest.mark.parametrize("option", ["", PLAIN])
def test_a_rollout_has_a_copy_of_memory_and_a_guessed_game_has_none(write, option):
    def outcomes(game, lineup):
        rollouts = Rollouts(play_out())
        assert branch(game, lineup, game.match.legal, rollouts)
        return bytes(rollouts)

    mine = resolve(write(COUNTER.format(option)))
    _, blank = set_table([mine] * 2, Rules())
    (game, lineup), (twin, undisturbed) = (set_table([mine] * 2, Rules()) for _ in range(2))
    start_numbered_match(game, lineup, 1, 0)
    start_numbered_match(twin, undisturbed, 1, 0)
    remembering_mattered = False
    while game.match.phase != Phase.MATCH_OVER:
        if game.match.phase == Phase.CALL and game.match.legal > 1:
            assert outcomes(game, lineup) == outcomes(game, lineup)
            remembering_mattered |= outcomes(game, lineup) != outcomes(game, blank)
            guess_anew(game, uniform(), 5, guessed := Game())
            assert outcomes(guessed, lineup) == outcomes(guessed, blank)
        assert apply(game, lineup, decide(game, lineup))
        assert apply(twin, undisturbed, decide(twin, undisturbed))
        assert bytes(game.match) == bytes(twin.match)
    assert remembering_mattered


MISTAKES = {
    "self.other = 1": "declare `other = memory(0)`",
    "self.count = 0.5": "holds no fractions",
    "self.row[0] = view.points / 2": "holds no fractions",
    "self.row.append(1)": "copy it with list()",
    "self.count = len(self.row[1:])": "copy it with list()",
    "self.row = [0] * 4": "must keep its length",
    "self.row += [1]": "a new list of its length",
    "self.rows = [[0] * 3] * 2": "for seat in range(4)",
    "old = self.row; self.row = [1, 1, 1]; self.count = old[0]": "second name",
    "self.row[move.seat + 3] = 1": "observe raised IndexError",
    "self.count += 1; self.row[0] = 1 // (self.count - 3)": "this raised an exception",
    "self.count = (self.count + 2) ** 2": "outgrew 64 bits",
    "self.count = view.inherited()": "observe makes none",
    "self.count = len(move.cards)": "card(number)",
    "self.count = move.card(0) == Kind.SHELL": "kind_of(card)",
    "self.call_ = 2": "cannot be set",
}


@pytest.mark.parametrize(("line", "hint"), MISTAKES.items())
def test_a_mistake_with_memory_names_its_line(write, play, line, hint):
    write(f"""
        class Mine(Greedy):
            count, row, rows = memory(0), memory([0] * 3), memory([[0] * 3] * 2)
            def observe(self, view, move):
                {line}
    """)
    with pytest.raises(SeasimError, match=r"mine\.py, line 6: ") as refusal:
        play("mine.py")
    assert hint in str(refusal.value)


@pytest.mark.parametrize(
    ("body", "hint"),
    [
        ("seen = memory([])", "start it full"),
        ("seen = memory({1: 2})", "compiled=False"),
        ("seen = memory([0] * 5000)", "at most 4,096"),
        ("def observe(self, view, move): pass", "observe can keep nothing"),
        ("def observe(self, move): pass\nseen = memory(0)", r"observe\(self, view, move\)"),
        ("compiled = False", "belongs in the first line"),
    ],
)
def test_a_mistaken_declaration_is_refused(write, body, hint):
    with pytest.raises(SeasimError, match=rf"mine\.py, line 3: .*{hint}"):
        resolve(write("class Mine(Greedy):\n" + textwrap.indent(body, " ")))


def test_without_memory_observe_is_a_helper_like_any_other(write, play):
    write("""
        class Mine(Greedy):
            def observe(self, view):
                return Call.LAST_CHANCE
            def call(self, view):
                return self.observe(view)
    """)
    assert play("mine.py") == play("greedy:call=last-chance")
