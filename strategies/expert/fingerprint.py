"""A digest of what the features mean, which ties a network's weights to them.

A made-up network scores the options of some 30,000 fixed decisions, so the digest changes with the
cells that are marked and the head that weighs them, and not with how the code is written.
"""

import hashlib
from functools import cache

import numpy as np

from simulator.chance import Stream, derive
from simulator.engine import new_game, step
from simulator.moves import DECISIONS, Phase
from simulator.native import entry, local, lowest_bit, members, popcount
from simulator.play import view_of
from simulator.rounds import start_match
from simulator.rules import EXPANSIONS, MAX_PLAYERS, MIN_PLAYERS, Rules
from simulator.state import Game
from simulator.view import View
from strategies.expert.network import Network, Scores, score_options

_MATCHES = 16  # for each player count, with and without the expansions


@entry
def _digest_of_random_matches(game: Game, network: Network) -> int:
    digest, scores, stream = 0, local(Scores), local(Stream)
    stream.state = 0
    for number in range(_MATCHES):
        start_match(game, derive(0, number), derive(1, number))
        while game.match.phase != Phase.MATCH_OVER:
            legal = game.match.legal
            action = lowest_bit(legal)
            if game.match.phase < DECISIONS and popcount(legal) > 1:
                score_options(network, view_of(game, local(View)), scores)
                for option in members(legal):
                    digest = derive(digest, int(scores.of[option]))
                action = stream.one_of(legal)
            step(game, action)
    return digest


@cache
def fingerprint() -> bytes:
    network = Network()
    weights = np.frombuffer(network, np.float32)  # type: ignore[call-overload]
    # Small whole numbers, whose sums are exact on every processor.
    weights[:] = np.frombuffer(hashlib.shake_128().digest(weights.size), np.uint8) % 64
    digests = [
        _digest_of_random_matches(new_game(rules, players), network)
        for rules in (Rules(), Rules(EXPANSIONS))
        for players in range(MIN_PLAYERS, MAX_PLAYERS + 1)
    ]
    return hashlib.sha256(repr(digests).encode()).hexdigest()[:16].encode()
