import json
import subprocess
import sys
from pathlib import Path

from seasim.web.facts import built_in
from seasim.web.practice import Practice
from simulator.rules import Rules
from tests.web.conftest import start

PROMISES = (10, 20, 35)  # after which each process is killed, in the middle of its next work


def test_all_that_was_acknowledged_is_there_after_kills(client, data_folder, tmp_path):
    match, out = start(client).json()["id"], tmp_path / "games.jsonl"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": Path(__file__).parents[2]}
    workers = [
        subprocess.Popen([sys.executable, "-m", "tests.web.worker", str(n), match, out], **pipes)
        for n in range(1, len(PROMISES) + 1)
    ]
    lines = []
    try:
        assert all(b"ready" in worker.stdout.readline() for worker in workers)
        for worker in workers:
            worker.stdin.close()
        for worker, count in zip(workers, PROMISES, strict=True):
            lines += [worker.stdout.readline() for _ in range(count)]
            worker.kill()
            lines += worker.stdout.readlines()
    finally:
        for worker in workers:
            with worker:
                worker.kill()
    promised = {"import": [], "upload": [], "move": []}
    for kind, *what in map(json.loads, lines):
        promised[kind].append(what)
    assert min(map(len, promised.values())) > 5

    tables = [json.loads(line)["bga_table"] for line in out.read_text().splitlines()]
    assert all(tables[number - 1] == table for table, number in promised["import"])

    records = map(json.loads, client.get("/api/games/export").text.splitlines())
    uploads = [record["bga_table"] for record in records if "bga_table" in record]
    assert len(set(uploads)) == len(uploads)
    assert {table for [table] in promised["upload"]} <= set(uploads)
    assert client.get("/api/games").json()["damaged"] == []
    assert not list(data_folder.rglob("*.draft"))

    play = json.loads((data_folder / "games" / f"{match}.game.json").read_text())["play"]
    again, answers = Practice([built_in("greedy")], Rules(), play["seed"]), []
    while rest := play["answers"][len(again.saved()["answers"]) :]:
        again.choose(len(answers), rest[0])
        answers.append(rest[0])
    assert len(dict(promised["move"])) == len(promised["move"])
    assert all(answers[step] == option for step, option in promised["move"])
