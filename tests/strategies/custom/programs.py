"""A Hypothesis generator of function bodies in the syntax that compiles.

Few names are used, so that inner scopes often hide outer ones.
"""

import textwrap

from hypothesis import strategies as st

NAMES = {"I": ("a", "b", "i", "j"), "F": ("x", "y"), "L": ("row",)}
"""In the forms below, I is a whole number, F a fraction, N either, B a truth, L a list of whole
numbers, S anything to loop over and V an inner variable. After a `^`, V is in scope."""

WHOLE_LEAVES = (
    *("0", "1", "2", "3", "-1", "7", "k", "view.points", "view.deck_size", "Kind.SHELL"),
    *("view.hand_size(view.next_seat)", "int(view.random() * 5)"),
)
FORMS = {
    "I": (
        *(f"({{I}} {op} {{I}})" for op in ("+", "-", "*", "//", "%", "&", "|", "^", ">>")),
        *("({I} << {I} % 70 - 2)", "({I} ** ({I} % 5))", "(-{I})", "(~({I} + 0))", "abs({I})"),
        *("({B} + {B})", "({B} << {I} % 4)", "(-{B})", "({I} * {B})", "abs({B})", "+{B}"),
        *("int({N})", "round({N})", "math.floor({N})", "math.ceil({N})", "math.trunc({F})"),
        *("min({I}, {I})", "max({I}, {I}, {I})", "divmod({I}, {I})[1]", "halve({I})"),
        *("({I} if {B} else {I})", "({I} or {I})", "({I} and {I})", "len({L})", "{L}[{I} % 3 - 1]"),
        *("ROW[{I} % 7 - 2]", "view.gain({I} % 66)", "view.count({I} % 19)", "(Call({I} % 4) + 0)"),
        *("sum({^I} for {V} in {S})", "sum([{^I} for {V} in {S} if {^B}], {I})", "max({S})"),
        *("max({S}, key=lambda {V}: {^N})", "min({S}, key=lambda {V}: {^N}, default={I})"),
        *("min(({^I} for {V} in {S} if {^B}), default={I})", "max({I}, {I}, key=abs)"),
        *("max([{^I} for {V} in {S}], key=lambda {V}: {^F})", "len(set({L}))"),
        *("next(({^I} for {V} in {S} if {^B}), {I})", "sum(map(lambda {V}: {^I}, {S}))"),
        *("sum({^I} for {V} in {S} for w in range({^I} % 3))", "(lambda {V}: {^I})({I})"),
    ),
    "F": (
        *(f"({{F}} {op} {{N}})" for op in ("+", "-", "*", "/", "//", "%")),
        *("({N} / {N})", "({I} // {F})", "({I} % {F})", "(-{F})", "abs({F})", "float({I})"),
        *("({F} ** ({I} % 7 - 3))", "(abs({F}) ** {F})", "math.pow({N}, {N})", "(2 ** -({I} % 9))"),
        *(f"math.{name}({{N}})" for name in ("sqrt", "log", "exp", "log2", "log1p", "tanh", "sin")),
        *("math.acos({F})", "math.atan2({F}, {F})", "math.fabs({N})", "math.log10({N})"),
        *(
            "round({F}, {I} % 6 - 2)",
            "max({F}, {N})",
            "min({N}, {F})",
            "({F} if {B} else {I} % 99)",
        ),
        *("sum({^F} for {V} in {S})", "max({^F} for {V} in {S})", "TABLE.get({I}, 0.25)"),
        *("TABLE[{I} % 3]", "({F} or {F})", "divmod({F}, {N})[0]"),
    ),
    "B": (
        *(f"({{N}} {op} {{N}})" for op in ("<", "<=", "==", "!=", ">")),
        *("({N} < {N} <= {N})", "(not {N})", "({B} and {B})", "({B} or {B})", "({B} ^ {B})"),
        *("({N} in {L})", "({I} not in [{I}, {I}])", "({I} in view.options)", "({I} in TABLE)"),
        *("any({^B} for {V} in {S})", "all([{^B} for {V} in {S}])", "math.isnan({F})", "bool({N})"),
        *("(({I}, {F}) < ({I}, {F}))", "({L} == {L})", "view.can({I})"),
    ),
    "L": (
        *("[{I}, {I}]", "[{^I} for {V} in {S}]", "[{^I} for {V} in {S} if {^B}]", "list({S})"),
        *("sorted({S})", "sorted({S}, key=lambda {V}: {^N}, reverse={B})", "({L} + {L})"),
        *("([{I}] * ({I} % 4 - 1))", "{L}[{I} % 3 :]", "{L}[::-1]", "sorted(set({L}))"),
    ),
    "S": ("{L}", "range({I} % 4)", "range({I} % 5, -2, -2)", "({I}, {I})"),
    "N": ("{I}", "{F}"),
}
LEAVES = {
    "I": WHOLE_LEAVES,
    "F": ("0.5", "0.1", "-2.5", "3.0", "view.random()"),
    "B": ("True", "view.last_chance", "(a < b)", "(view.random() < 0.5)"),
    "L": ("view.options", "view.opponents"),
    "S": ("view.hand", "view.options", "ROW", "range(3)"),
}
STATEMENTS = (
    *("{i} = {I}", "{i} += {I}", "{i} *= {I}", "{x} = {F}", "{x} -= {N}", "{x} = {I} % 99"),
    *("a, b = {I}, {I}", "row = {L}", "row.append({I})", "row[{I} % 2] = {I}", "row += {L}"),
    *("row.sort(key=lambda {V}: {^N})", "a += late", "x += (late := {I}) * late"),
    *("j = {i} - ({i} := {I}) * ({i} := {I})", "a = j = {I}"),
    *("if {B}:\n{BLOCK}", "if {B}:\n{BLOCK}\nelse:\n{BLOCK}", "if {B}:\n    late = {I}"),
    *("if {B} and (late := {I}) > 1:\n{BLOCK}", "if {B}:\n    return {F}"),
    "for {i} in list({S}):\n{BLOCK}",
    "for late in {S}:\n    if {B}:\n        break\n    x += late\nelse:\n{BLOCK}",
    "laps{n} = 0\nwhile laps{n} < 3 and {B}:\n    laps{n} += 1\n{BLOCK}",
    "match {I}:\n    case 0 | Kind.FISH:\n        a += 1\n    case late if {B}:\n        b = late",
    "def f{n}({V}):\n    z = {^F}\n    return z + {^I}\n{i} = {I}\nx += f{n}({I})",
    "f{n} = lambda {V}: {^N}\n{i} = {I}\nb = max({S}, key=f{n})",
    "grid = [[{^I}] * 2 for {V} in range(2)]\nfor line in grid:\n    line[{I} % 3] = {I}\n"
    "a = grid[1][0] % 99 + grid[0][1] % 89",
    "for line in [row, {L}]:\n    line += [{I}]",
    "line = row if {B} else {L}\nline[-1] = {I}",
    "unused{n} = {N}",
    "counts = dict()\nfor late in {S}:\n    counts[late % 3] = {F}\nx += sum(counts.values())",
)
START = "i, j, y, row = 1, 2, 0.25, [a % 5, b % 3]\nif a == 3:\n    late = 1"
END = "return (a % 97 + b % 89 * 3 + i % 83 * 5 + j % 79 * 7 + sum(n % 7 for n in row)) + x + y / 3"


class _Writer:
    def __init__(self, draw):
        self._draw, self._made = draw, 0

    def pick(self, choices):
        return self._draw(st.sampled_from(choices))

    def expression(self, sort, depth, inner=()):
        if sort == "N":
            return self.expression(self.pick("IF"), depth, inner)
        if depth <= 0 or self.pick((False, False, False, True)):
            variables = (*NAMES.get(sort, ()), *(inner * 4 if sort == "I" else ()))
            return self.pick((*variables * 3, *LEAVES[sort]))
        return self.fill(self.pick(FORMS[sort]), depth - 1, inner)

    def fill(self, form, depth, inner=()):
        writer, variable = self, self.pick(("a", "b", "i", "k", "_item", "_key"))
        self._made += 1
        fixed = {"V": variable, "n": self._made, "i": self.pick(NAMES["I"]), "x": self.pick("xy")}

        class Parts(dict):
            def __missing__(self, part):
                if part == "BLOCK":
                    return textwrap.indent(writer.block(depth - 1, 1), "    ")
                names = (*inner, variable) if part[0] == "^" else inner
                return writer.expression(part[-1], depth, names)

        return form.format_map(Parts(fixed))

    def block(self, depth, length):
        forms = STATEMENTS if depth > 0 else STATEMENTS[:14]
        return "\n".join(self.fill(self.pick(forms), max(depth, 1)) for _ in range(length))


@st.composite
def bodies(draw):
    writer = _Writer(draw)
    if draw(st.booleans()):
        return f"{START}\n{writer.block(2, 3)}\n{END}"
    return f"{START}\nreturn {writer.expression('N', 4)}"
