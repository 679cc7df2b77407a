"""Fitting a `Belief` to a way of playing, by watching it.

At each position, the real hidden cards are compared with a guess at them. The factors of the real
ones go up and those of the guessed ones down, until guesses look like the real thing.
"""

import math
from typing import Annotated

import numpy as np

from simulator.cards import KIND_OF
from simulator.chance import Stream
from simulator.inference.belief import FACTORS, Belief, Clues, pick_factor, uniform
from simulator.inference.guess import clues_about, guess
from simulator.kinds import KINDS
from simulator.moves import Phase
from simulator.native import Row, Struct, entry, kernel, local, members, struct
from simulator.play import Lineup, apply, decide, seat_match, view_of
from simulator.state import NOBODY, Game
from simulator.view import View

POSITIONS = 80_000
SEED = 7_000_000_001
_RATE, _PATIENCE = 0.7, 30
_STAGES, _WARM_UP = 50, 15


@struct
class _Fit(Struct):
    belief: Belief
    stream: Stream
    matches: int
    corrections: Annotated[Row[int], FACTORS]

    def correct(self, real: int, guessed: int) -> None:
        if real != guessed:
            self.belief.factors[real] *= self._step(real)
            self.belief.factors[guessed] /= self._step(guessed)

    def _step(self, factor: int) -> float:
        self.corrections[factor] += 1
        return 1 + _RATE / math.sqrt(_PATIENCE + self.corrections[factor])


@kernel
def _study(fit: _Fit, game: Game) -> None:
    view, guessed = view_of(game, local(View)), local(Game)
    guess(view, fit.belief, fit.stream, guessed)
    for seat in view.opponents:
        clues = clues_about(view, seat, local(Clues))
        real, other = game.seats[seat].holding, guessed.seats[seat].holding
        for kind in range(KINDS):
            fit.correct(clues.kind_factor(real, kind), clues.kind_factor(other, kind))
        fit.correct(clues.points_factor(real), clues.points_factor(other))
        fit.correct(clues.standing_factor(real), clues.standing_factor(other))
        fit.correct(clues.event_factor(real), clues.event_factor(other))
        fit.correct(clues.duos_factor(real), clues.duos_factor(other))
    for side in range(2):
        cards = game.table.piles[side].cards
        real_picks, guessed_picks = game.secrets.gone[side], guessed.secrets.gone[side]
        for real_at in members(real_picks & ~guessed_picks):
            for guessed_at in members(guessed_picks & ~real_picks):
                kinds = KIND_OF[cards[real_at]], KIND_OF[cards[guessed_at]]
                fit.correct(pick_factor(kinds[0]), pick_factor(kinds[1]))


@entry
def _watch(game: Game, lineup: Lineup, fit: _Fit, seed: int, positions: int) -> int:
    while positions > 0 and not lineup.cancelled:
        seat_match(game, lineup, seed, fit.matches)
        while game.match.phase != Phase.MATCH_OVER:
            watching = lineup.seats[game.match.turn].strategy == 0
            # Later goes matter more: calls are made in them, and there is more to get wrong.
            if (
                watching
                and game.match.phase == Phase.CALL
                and fit.stream.below(12) < game.table.goes
            ):
                _study(fit, game)
                positions -= 1
            if not apply(game, lineup, decide(game, lineup)):
                return fit.matches
        fit.matches += 1
    return NOBODY


def learn(game: Game, lineup: Lineup, positions: int = POSITIONS) -> tuple[Belief, int]:
    """What the line-up's first strategy should believe of the others' hands.

    Also returns NOBODY, or the number of the match under `SEED` that left `game` in a fault.
    """
    fit = _Fit(belief=uniform(), stream=Stream(SEED))
    factors, total = np.ctypeslib.as_array(fit.belief.factors), np.zeros(FACTORS)
    for stage in range(_STAGES):
        if (fault := _watch(game, lineup, fit, SEED, positions // _STAGES)) != NOBODY:
            return fit.belief, fault
        total += factors * (stage >= _WARM_UP)
    factors[:] = total / (_STAGES - _WARM_UP)  # they keep jittering round their best values
    return fit.belief, NOBODY
