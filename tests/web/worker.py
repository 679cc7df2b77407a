"""One of several processes that use the same games at once. It prints what it has been promised."""

import itertools
import json
import sys
from pathlib import Path

from fastapi.testclient import TestClient

import seasim
from seasim.web.app import create_app
from tests.importing.logs import archive, page


def work(number, match, out):
    client = TestClient(create_app(), base_url="http://127.0.0.1/api")
    client.get(f"matches/{match}").raise_for_status()
    promise("ready")
    sys.stdin.readline()
    for turn in itertools.count(1):
        own = Path(out).with_name(f"{number}.html")
        own.write_text(page(archive(1000 * number + turn)))
        [game] = seasim.import_games(own, out)
        promise("import", game.record["bga_table"], game.match)
        if client.post("games/import", content=page(archive(turn))).json()["added"]:
            promise("upload", turn)
        state = client.get(f"matches/{match}").json()
        if keys := [option["key"] for option in state["options"]]:
            choice = {"step": state["step"], "option": keys[number % len(keys)]}
            if client.post(f"matches/{match}/moves", json=choice).is_success:
                promise("move", *choice.values())


def promise(*what):
    print(json.dumps(what), flush=True)


if __name__ == "__main__":
    work(int(sys.argv[1]), *sys.argv[2:])
