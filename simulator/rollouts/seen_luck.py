"""Luck and the chance to win when only one seat's cards are known: the rest are guessed."""

from simulator.cards import NO_CARD, copies_in
from simulator.chance import Stream
from simulator.deck import copies_left
from simulator.inference.belief import Belief
from simulator.inference.guess import guess
from simulator.moves import Phase, named_card
from simulator.native import entry, kernel, local
from simulator.play import view_from
from simulator.rollouts.judge import Judge
from simulator.rollouts.luck import luck_of
from simulator.state import Game
from simulator.view import View

_MOST_CARDS = 5  # that one event gives: the lobster's
_MOST_TRIES = 10_000  # for each guess that fits
_OUTCOMES = 8  # for each guess


@kernel
def _ways(game: Game, action: int) -> int:
    """In how many ways chance can give the cards that `action` names."""
    if game.match.phase == Phase.STEAL:
        return copies_in(game.seats[game.table.victim].holding.hand, named_card(action, 0))
    ways = 1
    for position in range(_MOST_CARDS * (game.match.phase != Phase.ROUND_OVER)):
        card = named_card(action, position)
        copies = 1 if card == NO_CARD else copies_left(game, card)
        for earlier in range(position):
            copies -= card != NO_CARD and named_card(action, earlier) == card
        ways *= max(0, copies)
    return ways


@entry
def seen_luck(
    judge: Judge, belief: Belief, game: Game, action: int, seat: int, guesses: int, key: int
) -> int:
    """`luck_of` an event that the seat saw, over the hands with which it could have happened."""
    stream, guessed, view = local(Stream), local(Game), view_from(game, seat, local(View))
    stream.state, total, weights, fitting = key, 0, 0, 0
    for _ in range(_MOST_TRIES * guesses):
        guess(view, belief, stream, guessed)
        ways = _ways(guessed, action)
        if ways:
            total += ways * luck_of(judge, guessed, action, seat, _OUTCOMES, stream.bits())
            weights, fitting = weights + ways, fitting + 1
        if fitting == guesses:
            break
    return round(total / max(1, weights))


@entry
def seen_chance(judge: Judge, belief: Belief, game: Game, seat: int, guesses: int, key: int) -> int:
    """The seat's chance to win, over the hands that the others may hold."""
    stream, guessed, view = local(Stream), local(Game), view_from(game, seat, local(View))
    stream.state, total = key, 0
    for _ in range(guesses):
        guess(view, belief, stream, guessed)
        total += judge.glance(guessed, seat)
    return round(total / guesses)


@entry
def open_chance(judge: Judge, game: Game, seat: int) -> int:
    return judge.glance(game, seat)
