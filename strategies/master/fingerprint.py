"""A digest of the cells that the features mark in fixed positions, which ties weights to them."""

import hashlib
from functools import cache

from simulator.chance import Stream, derive
from simulator.engine import new_game, step
from simulator.moves import DECISIONS, Phase
from simulator.native import entry, kernel, local
from simulator.play import view_of
from simulator.rounds import start_match
from simulator.rules import EXPANSIONS, MAX_PLAYERS, MIN_PLAYERS, Rules
from simulator.state import Game
from simulator.view import View
from strategies.features import Marks
from strategies.master.calls import Rival
from strategies.master.features import CELLS
from strategies.master.open_hands import describe_game
from strategies.master.options import describe_option
from strategies.master.seat import describe_position

_MATCHES = 4  # for each player count, with and without the expansions


@kernel
def _digest(digest: int, marks: Marks) -> int:
    total = 0
    for at in range(marks.count):
        total += derive(0, marks.cells[at])
    marks.count = 0
    return derive(digest, total)


@entry
def _digest_of_random_matches(game: Game) -> int:
    digest, marks, rival, stream = 0, local(Marks), local(Rival), local(Stream)
    stream.state = 0
    for number in range(_MATCHES):
        start_match(game, derive(0, number), derive(1, number))
        while game.match.phase != Phase.MATCH_OVER:
            view, action = view_of(game, local(View)), stream.one_of(game.match.legal)
            describe_game(game, marks)
            digest = _digest(digest, marks)
            if game.match.phase < DECISIONS:
                describe_position(view, marks, rival)
                describe_option(view, marks, game.match.phase, action, rival)
                digest = _digest(digest, marks)
            step(game, action)
    return digest


@cache
def fingerprint() -> bytes:
    digests = [
        _digest_of_random_matches(new_game(rules, players))
        for rules in (Rules(), Rules(EXPANSIONS))
        for players in range(MIN_PLAYERS, MAX_PLAYERS + 1)
    ]
    return hashlib.sha256(repr((CELLS, digests)).encode()).hexdigest()[:16].encode()
