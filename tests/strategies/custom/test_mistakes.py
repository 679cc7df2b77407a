"""Each mistake is reported in one line, at the line that is marked #!."""

import shlex
import textwrap

import pytest

from simulator.errors import SeasimError

IN_THE_FILE = {
    "x = 1 / 0 #!": "ZeroDivisionError",
    "class Mine(Greedy) #!\n  pass": "not valid Python",
    "raise SystemExit #!": "SystemExit",
    "from seasim.strategy import Gredy #!": "did you mean 'Greedy'?",
    "class Mine(Greedy):\n def cal(self, view): return 0 #!": "did you mean 'call'?",
    "class Mine(Greedy):\n def call(view): return 0 #!": "def call(self, view):",
    "class Mine(Greedy):\n call = 'stop' #!": "or set the parameter call_",
    "class Mine(Balanced):\n future = 2 #!": "Balanced uses the name future itself; choose another",
    "class Mine(Balanced):\n def worth(self, card): return 0 #!": "override it with `def worth(",
    "class Mine(Greedy):\n def call(self, view): pass #!": "has no `return`",
    "class Mine(Greedy):\n def __init__(self): pass #!": "never called",
    "class Mine(Greedy): pass\ndef call(self, view): return 0 #!": "outside the class",
    "class Mine(Balanced):\n cal_at = 9 #!": "did you mean 'call_at'?",
    "class Mine(Balanced):\n call_at = 9.5 #!": "must be a whole number",
    "class Mine(Balanced, Greedy): pass #!": "choose one",
    "V = {Kind.FISH: 1}\nclass M(Balanced):\n def worth(s, v, card): return V[card] #!": "look up",
    "import random\nX = random.random() #!\nclass Mine(Greedy): pass": "view.random()",
    "class Mine(Balanced):\n def worth(self, view, card): return view.inherited() #!": "super()",
    "class Mine(Balanced):\n def worth(s, view, card): return s.appeal(view, card) #!": "itself",
}
BEFORE_PLAYING = {
    "return view.pionts": "did you mean 'points'?",
    "return view.points()": "leave out the ()",
    "return view.total": "view.total(seat)",
    "return view._knowledge.legal": "private",
    "return self.cal_": "did you mean 'call_'?",
    "return Call.LASTCHANCE": "did you mean 'LAST_CHANCE'?",
    "self.calls = 1; return 0": "keeps nothing",
    "return self.call(view)": "calling itself",
    "return np.random.randint(2)": "view.random()",
    "return Place.LEFT": "cannot return a Place",
    "return view.top(0) == Kind.SHELL": "kind_of(card)",
    "top = view.top(0); return 2 * (top == Kind.SHELL)": "kind_of(card)",
    "a, b = view.top(0), 1; return b * (a in (Kind.SHELL, Kind.FISH))": "kind_of(card)",
    "return sum(c == Colour.PINK for c in view.hand)": "colour_of(card)",
    "return 2 * (Kind.MERMAID in view.hand)": "view.in_hand(kind)",
    "return 2 * (kind_of(view.top(0)) == Colour.PINK)": "a kind is not a colour",
    "return sum(view.gain(kind) for kind in Kind)": "takes a card",
    "return view.points >= 9": "cannot return True or False",
    "return view.top(0) is None": "NO_CARD",
    "return view.inherited() is Call.STOP": "compare with ==",
    "return view.gain(Kind.SHELL)": "takes a card",
    "return kind_of(view.top(0)) == 'shell'": "number with text",
    "return view.points / 7": "not a fraction",
    "return 'stop'": "not text",
    "return view.top(0).kind": "kind_of(card)",
    "return view.count('shell')": "count() was given the wrong type",
    "return len(open('x'))": "cannot compile open",
}
IN_PLAY = {
    "return 7 #!": "returned 7, but the options were Call.CONTINUE, Call.STOP, Call.LAST_CHANCE",
    "if view.points > 99: return 1 #!": "returned nothing",
    "return 1 // (view.players - 2) #!": "ZeroDivisionError",
    "return view.top(view.points) #!": "IndexError",
    "row = [0]\nrow[view.points << 30] = 1 #!\nreturn row[0]": "IndexError",
    "if view.points > 99: answer = 1\nreturn answer #!": "UnboundLocalError",
    "if view.random() < 0.1: return -1 #!\nreturn Call.STOP": "returned -1",
    "raise ValueError(f'{view.players:02} play') #!": "ValueError: 02 play",
}


def deciding(body, decision="call"):
    lines = textwrap.indent(body if "#!" in body else f"{body} #!", "  ")
    return f"import numpy as np\nclass Mine(Greedy):\n def {decision}(self, view):\n{lines}"


@pytest.mark.parametrize(
    ("text", "hint"),
    [*IN_THE_FILE.items(), *((deciding(b), h) for b, h in (BEFORE_PLAYING | IN_PLAY).items())],
    ids=[*IN_THE_FILE, *BEFORE_PLAYING, *IN_PLAY],
)
def test_a_mistake_names_its_line_and_the_fix(write, play, text, hint):
    with pytest.raises(SeasimError) as refusal:
        play(write(text))
    line = 2 + text[: text.index("#!")].count("\n")
    assert f"mine.py, line {line}: " in str(refusal.value)
    assert hint in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_a_variable_is_judged_by_its_values_and_not_by_its_name(write, play):
    body = """card = kind_of(view.top(0))
either = view.top(1)
either = kind_of(either)
def rich(): return view.points > 8
return Call.STOP if card == Kind.SHELL or either == Kind.FISH or rich() else Call.LAST_CHANCE #!"""
    played = play(write(deciding(body)))
    assert all(any(batch[0] for batch in played[calls]) for calls in ("stops", "last_chances"))


def test_an_endless_loop_stops_the_run(write, play):
    with pytest.raises(SeasimError, match="does not seem to end"):
        play(write(deciding("while view.points: pass\nreturn 0")))


def test_a_play_cannot_name_cards_by_accident(write, play):
    with pytest.raises(SeasimError, match=r"lay returned 64, but the options were Play\.NOTHING"):
        play(write(deciding("return 64", "lay")))


def test_a_parents_exception_is_not_lost_when_its_answer_is_ignored(write, play):
    child = "\nclass Child(Mine):\n def call(self, view): return view.inherited() * 0"
    with pytest.raises(SeasimError, match="line 5: call raised IndexError"):
        play(write(deciding("return view.top(9)") + child))


def test_the_command_in_a_fault_reproduces_it(write, cli):
    write(deciding("return 9 if view.points > 10 else Call.STOP"), "my file.py")
    run = cli(
        *["run", "--games", 600, "--seed", 5, "--no-report", "--target", 20, "--rules", "bga"],
        *["--strategy", "greedy", "my file.py:call=stop", "random"],
    )
    fault = run.err.splitlines()[-1]
    assert run.code != 0
    assert "the strategy my file.py:call=stop failed in match" in fault
    replayed = cli(*shlex.split(fault.partition("To watch it: seasim ")[2]))
    assert replayed.code != 0
    assert replayed.err.splitlines()[-1].replace("line 4", "line 5") == fault
