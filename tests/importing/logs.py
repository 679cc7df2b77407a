"""Small logs in each of the site's shapes."""

import json
from pathlib import Path

from seasim.importing.reading import read_games

# Oldest first. Ann's name begins her opponent's, and she reads the log.
LOG = """\
Ann 2: whoever announces STOP!
The cards Pink Sailor and Yellow Crab form the discard piles
Ann takes Pink Sailor from discard pile 1
Ann 2 picks 2 cards from the deck
Ann 2 chooses a card
Ann 2 puts Orange Sailor to discard pile 1
10:42 PM
Ann takes Orange Sailor from discard pile 1
Ann 2: nice one
Ann: I miss the event cards
Ann 2 takes Yellow Crab from discard pile 2
Ann picks 2 cards from the deck
You choose Light orange The captain card
Ann puts Gray The shoal of fish to discard pile 1
Ann announces STOP!
Ann scores 11 points in this round for cards points
Ann 2 scores 1 points in this round for cards points
The cards Black Boat and Green Fish form the discard piles
Ann 2 takes Black Boat from discard pile 1
Ann 2 concedes this game
"""
PANEL = "\n".join(LOG.splitlines()[::-1])
MOVES = ["0 take left sailor:pink", "0 end", "1 draw ? sailor:orange left", "1 end"]


def card(number, category=None, family=None, colour=None):
    return {"id": number, "category": category, "family": family, "color": colour}


def archive(table=1, ending=(("playerConcedeGame", {"player_id": 5}),), midway=()):
    """The log's first two goes, as packets. The kept card is named in a private one."""

    def state(number, player, **args):
        return "gameStateChange", {"id": number, "active_player": player, "args": args or []}

    sailor, other, boat = card(1, 3, 4, 9), card(3, 3, 4, 10), card(4, 2, 2, 3)
    public = [
        ("cardInDiscardFromDeck", {"card": sailor, "remainingCardsInDeck": "57"}),
        ("cardInDiscardFromDeck", {"card": card(2, 2, 1, 4)}),
        state(20, 7),
        ("cardInHandFromDiscard", {"playerId": "7", "card": sailor, "discardId": "1"}),
        *(state(75, 7), *midway, state(20, 5), state(30, 5, cards=[card(3), card(4)])),
        ("cardInHandFromPick", {"playerId": 5, "card": card(4)}),
        ("cardInDiscardFromPick", {"playerId": 5, "card": other, "discardId": 1}),
        state(75, 5),
        *ending,
    ]
    private = [("cardInHandFromPick", {"playerId": 5, "card": boat})]
    logs = [
        {
            "channel": channel,
            "time": "1775845382",
            "data": [{"type": kind, "args": args} for kind, args in entries],
        }
        for channel, entries in (("/player/p5", private), (f"/table/t{table}", public))
    ]
    players = [{"id": "5", "name": "Ann 2"}, {"id": 7, "name": "Ann"}]
    return {"data": {"logs": logs, "players": players}}


def page(data, options=None):
    logs = json.dumps({"data": {"data": data["data"]["logs"], "players": data["data"]["players"]}})
    table = json.dumps({"tableOptions": options} if options else {})
    return (
        f"<!DOCTYPE html><script>bgaGameData = {table};\r\ng_gamelogs = {logs};\r\nrun(a);</script>"
    )


def imported(cli, *texts, flags=()):
    files = [f"{number}.txt" for number in range(len(texts))]
    for file, text in zip(files, texts, strict=True):
        Path(file).write_bytes(text.encode())
    return cli("import", *files, "--out", "games.jsonl", *flags)


def stored():
    return [json.loads(line) for line in Path("games.jsonl").read_text().splitlines()]


def read_game(text, me=None):
    [game] = read_games(text.encode(), me)
    if isinstance(game, Exception):
        raise game
    return game


def game_page(log):
    lines = "".join(f"<div class='log'><b>{line}</b></div>" for line in log.splitlines())
    return f"<html><div id='logs'>{lines}</div></html>"
