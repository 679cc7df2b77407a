"""What a program can see of the seasim that is imported: lines of text, and seeded figures.

`make.py` stores what a release gives, and the tests ask the same of today's code. Only the public
API and the command line are used.
"""

import contextlib
import dataclasses
import enum
import inspect
import io
import json
import re
import typing

import seasim
import seasim.strategy
from seasim.cli import main
from strategies.catalog import resolve

PAIR = ["greedy", "random"]
EXPERTS = ["--me", "expert", "--opponent", "expert"]
BASES = ("Strategy", "Greedy", "Balanced", "Expert", "Champion", "Master", "Grandmaster")
BEST = ("expert", "master", "unknown")
TABLES = {
    "2 players": (["greedy"], {}),
    "3 players, both expansions": (["greedy", "random"], {"expansions": ["salt", "pepper"]}),
    "4 players, house rules": (["greedy"] * 3, {"edition": "bga", "target": 20, "call_points": 6}),
}


def printed(*words):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        try:
            main([str(word) for word in words])
        except SystemExit as exit_:
            assert not exit_.code, words
    return out.getvalue()


def names():
    for module in (seasim, seasim.strategy):
        for name in module.__all__:
            yield from _described(f"{module.__name__}.{name}", getattr(module, name))
    yield from _described("replay()", type(seasim.replay(_record())))
    advice = seasim.advise(points=9, players=2, me="greedy", opponent="greedy", samples=64, seed=1)
    yield from _described("advise()", type(advice))


def _described(name, value):
    yield name
    if isinstance(value, enum.EnumType):
        yield from (f"{name}.{member.name} = {member.value}" for member in value)
    elif isinstance(value, type):
        members = {member for member in dir(value) if not member.startswith("_")}
        if dataclasses.is_dataclass(value):
            members |= {field.name for field in dataclasses.fields(value)}
        if issubclass(value, seasim.strategy.Strategy):
            yield from (f"{name} is a {base}" for base in BASES if _extends(value, base))
            members = {
                m for m in members if value.__name__ in BASES and callable(getattr(value, m))
            }
        for member in members - set(dir(Exception)):
            yield f"{name}.{member}"
            if inspect.isfunction(method := getattr(value, member, None)):
                yield from _parameters(f"{name}.{member}", method)
        if value in (seasim.Rules, seasim.Result, seasim.RecordError):
            yield from _parameters(name, value)
    elif callable(value):
        yield from _parameters(name, value)
    else:
        yield f"{name} = {value}"


def _extends(cls, base):
    return issubclass(cls, getattr(seasim.strategy, base))


def _parameters(name, function):
    for place, given in enumerate(inspect.signature(function).parameters.values()):
        if given.kind is given.VAR_KEYWORD:
            for keywords in typing.get_args(given.annotation):
                yield from (f"{name}({keyword}=)" for keyword in keywords.__annotations__)
            continue
        yield f"{name}({given.name}=)"
        if given.kind is given.POSITIONAL_OR_KEYWORD:
            yield f"{name}({given.name}) is argument {place}"
        # Whoever names no player asks for the best one, which may change.
        if given.default is not given.empty and given.default not in BEST:
            yield f"{name}({given.name}={given.default!r})"


def flags():
    for command in re.findall(r"^  ([a-z-]+) ", printed("--help").partition("Commands:")[2], re.M):
        yield command
        for line in re.findall(r"^  (-\S.*?)(?:  |$)", printed(command, "--help"), re.M):
            yield from (f"{command} {flag}" for flag in re.findall(r"(?<!\S)--?[a-z-]+", line))


def listed(*name):
    return json.loads(printed("strategies", *name, "--json"))["strategies"]


def parameters():
    for strategy in (*listed(), *listed("habits"), *listed("master-habits")):
        yield strategy["name"]
        for parameter in strategy["parameters"]:
            yield f"{strategy['name']}:{parameter['name']}"


def keys_in(data, path):
    """The path of every key. Where the keys are a position's options, they count as one."""
    if isinstance(data, dict):
        for key, value in data.items():
            inner = f"{path}.{'*' if path.endswith('.options') else key}"
            yield inner
            yield from keys_in(value, inner)
    elif isinstance(data, list):
        for item in data:
            yield from keys_in(item, f"{path}[]")


def _record():
    return seasim.regenerate(["greedy", "greedy"], seed=1, game=1, rules=seasim.Rules(target=7))


def json_keys():
    """Of the commands that save no folder. It writes a record in the current one."""
    with open("match.jsonl", "w") as file:
        json.dump(_record(), file)
    few = [*EXPERTS, "--samples", 64, "--seed", 1, "--threads", 1]
    commands = {
        "score": ["score", "3 octopus", "mermaid", "--played", "2 boats"],
        "strategies": ["strategies", "greedy"],
        "replay": ["replay", "match.jsonl"],
        "replay --game": ["replay", "--seed", 1, "--game", 1, "--strategy", *PAIR],
        "advise": ["advise", "--points", 9, "--players", 2, *few],
        "advise --hand": ["advise", "--hand", "4 octopus", "--score", 3, 5, *few],
        "advise --record": ["advise", "--record", "match.jsonl", "--round", 1, "--move", 1, *few],
        "review": ["review", "match.jsonl", "--seat", 0, *few],
        "review --all-games": ["review", "match.jsonl", "--all-games", "--seat", 0, *few],
    }
    for name, words in commands.items():
        yield from keys_in(json.loads(printed(*words, "--json")), name)


LISTS = {"names": names, "flags": flags, "parameters": parameters, "json-keys": json_keys}


def seeded_figures(strategy, table):
    others, rules = TABLES[table]
    games = 1 if strategy == "champion" else 48
    if strategy == "champion" and len(others) > 1:  # it thinks for seconds in each match
        strategy += ":rollouts=8"
    named = strategy
    if call_at := "call_points" in rules and resolve(strategy).settings.get("call_at"):
        strategy += f":call_at={call_at}"  # unless it is set, it follows the rule
    result = seasim.run(
        [strategy, *others], games, rules=seasim.Rules(**rules), seed=1, declarations=False
    )
    rows = result.to_dict()["strategies"]
    rows[0]["name"] = named
    return [{key: value for key, value in row.items() if "ci95" not in key} for row in rows]
