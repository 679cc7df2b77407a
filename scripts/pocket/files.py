"""What the pocket page takes from the rest of the project. Its own source is in docs/pocket/."""

import hashlib
import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from seasim.advice.describing.bounds import most_points
from simulator.cards import BASE_DECK, FULL_DECK, KIND_OF
from simulator.holding import Holding
from simulator.kinds import Kind
from simulator.rules import Rules
from strategies.guide.cheat_sheet import SHIPPED

STATIC = Path(__file__).parents[2] / "seasim" / "web" / "static"
PLAYERS = (2, 3, 4)
_NOTICE = "/* Made by scripts/make_pocket.py. */\n"
_MOST_CARDS = 20  # of an opponent, that can be asked about


def constant(name: str, value: Any) -> str:
    return f"const {name} = {json.dumps(value, separators=(',', ':'))};"


def write(path: Path, text: str) -> None:
    path.write_text(f"{_NOTICE}{text}\n", encoding="utf-8", newline="\n")


def _in_one_line(name: str) -> str:
    text = (STATIC / name).read_text(encoding="utf-8")
    return " ".join(re.sub(r"(?ms)/\*.*?\*/|(?:^|\s)// .*?$|^export ", "", text).split())


def _table(players: int) -> dict[str, Any]:
    sheet = json.loads((SHIPPED / f"{players}.json").read_text(encoding="utf-8"))
    return {"target": Rules().target_for(players), "rulesOfThumb": sheet["rules_of_thumb"]}


def _facts() -> dict[str, Any]:
    """A list of two is for the base game, and for Extra Salt."""
    nothing = Holding()
    nothing.begin(0, True)
    decks = [Counter(Kind(KIND_OF[card]) for card in deck) for deck in (BASE_DECK, FULL_DECK)]
    return {
        "callPoints": Rules().call_points,
        "deck": [deck.total() for deck in decks],
        "mostPoints": [[most_points(nothing, n, d) for n in range(_MOST_CARDS + 1)] for d in decks],
        "tables": {players: _table(players) for players in PLAYERS},
    }


def share(pocket: Path) -> None:
    """Bring in the served page's look and the rules of thumb."""
    write(pocket / "made" / "shared.css", _in_one_line("css/base.css"))
    facts = constant("FACTS", _facts())
    write(pocket / "made" / "shared.js", f"{_in_one_line('js/dom.js')}\n{facts}")


def stamp(pocket: Path) -> None:
    """Tell the service worker of every file, so that any change reaches a phone."""
    worker = pocket / "offline.js"
    paths = (path for path in pocket.rglob("[!.]*.*") if path != worker)
    names = sorted(path.relative_to(pocket).as_posix() for path in paths)
    digest = hashlib.sha256(b"".join((pocket / name).read_bytes() for name in names))
    first = constant("MADE", {"version": digest.hexdigest()[:12], "files": names})
    rest = worker.read_text(encoding="utf-8").partition("\n")[2]
    worker.write_text(f"{first}\n{rest}", encoding="utf-8", newline="\n")
