"""A round whose record leaves cards open: whole moves that fit it, or why a move cannot be."""

from functools import lru_cache
from typing import TYPE_CHECKING

from seasim.records.director import Director
from seasim.records.faults import AGAINST, Faults, needs_salt
from seasim.records.notation import NAME_OF, SIDES, Move, is_exact, kind_of
from seasim.records.written import WrittenRound
from simulator.cards import NAMES, NO_CARD
from simulator.errors import SeasimError, listed
from simulator.go import points_to_call
from simulator.kinds import SALT_KINDS, Kind
from simulator.native import until_switched
from simulator.observations import Verb
from simulator.state import Game, Match

if TYPE_CHECKING:
    from seasim.records.hidden.search import DealSearch

Seated = tuple[str, ...]  # the players' names
_OF_THE_HAND = (Verb.DUO, Verb.TRIO, Verb.SHIELD, Verb.STOP, Verb.LAST_CHANCE)


@until_switched
@lru_cache(maxsize=64)  # a game that is being followed is checked again after every move
def _search(match: bytes, written: WrittenRound, seed: int, names: Seated) -> "DealSearch":
    from seasim.records.hidden.search import DealSearch

    return DealSearch(Match.from_buffer_copy(match), written, seed, names)


class OpenRound:
    """Made just before the deal, of which `start` is a copy."""

    def __init__(self, game: Game, written: WrittenRound, seed: int, names: Seated) -> None:
        self.start, self.written, self._names = Game.from_buffer_copy(game), written, names
        self.search = _search(bytes(game.match), written, seed, names)

    def whole(self, number: int, game: Game) -> Move:
        """A move with every card, where the deal is number 0. `game` stands just before it."""
        if number < len(self.search.moves):
            return self.search.moves[number]
        move = self.written.moves[number]
        if number:
            trial = Director(Game.from_buffer_copy(game))
            trial.faults.names = self._names
            trial.check_turn(move)
            if is_exact(move) and _is_settled(move, self.written.moves[:number]):
                trial.play(move)  # the engine says it best
        raise SeasimError(_refusal(Faults(game, self._names), move))

    def as_written(self, number: int) -> dict[int, int]:
        """The record's code for each card of a move, which may be an invented one."""
        whole = [card for move in self.search.moves[number : number + 1] for card in move.cards]
        written = [code for move in self.written.moves[number : number + 1] for code in move.cards]
        return dict(zip(whole, written, strict=False))


def _is_settled(move: Move, earlier: tuple[Move, ...]) -> bool:
    """Whether the record names all the cards on which a move depends."""
    if move.verb == Verb.TAKE:
        tops = [m.cards[m.verb == Verb.DRAW :] for m in earlier if m.verb in (Verb.DEAL, Verb.DRAW)]
        searched = any(m.verb == Verb.SEARCH and m.place == move.place for m in earlier)
        return not searched and all(card in NAMES for cards in tops for card in cards)
    against = [m for m in earlier if m.verb in AGAINST and m.place == move.seat]
    own = [m for m in earlier[1:] if m.seat == move.seat]
    return move.verb in _OF_THE_HAND and all(
        card in NAMES for m in own + against for card in m.cards
    )


def _refusal(faults: Faults, move: Move) -> str:
    """It is true of every game that fits the earlier moves, so it names no invented card."""
    game, mover, victim = faults.game, faults.seat(move.seat), faults.seat(move.place)
    verb, names = move.verb, [NAME_OF[code] for code in move.cards if code != NO_CARD]
    for code in move.cards:
        if kind_of(code) in SALT_KINDS and not game.match.setup.salt:
            return needs_salt(NAME_OF[code])
    named = listed(names) or (Kind.SHELL.label if verb == Verb.SHIELD else "such a card")
    pile = f"the {SIDES[move.place % 2]} pile"
    needed = points_to_call(game.match.setup, game.match.events_of(move.seat))
    if verb in (Verb.TAKE, Verb.SEARCH) and not game.table.piles[move.place].height:
        return f"{pile} is empty"
    if verb in AGAINST and (safe := faults.safe(move)):
        return safe
    if verb in (Verb.DEAL, Verb.DRAW, Verb.TOP, Verb.PEEK):
        reason = f"the deck cannot still hold {'both ' * (len(names) == 2)}{named}"
    elif verb in (Verb.TAKE, Verb.SEARCH):
        reason = f"{named} cannot be {'on top of' if verb == Verb.TAKE else 'in'} {pile}"
    elif verb == Verb.ROB:
        reason = f"{victim} has not laid that duo (trios are safe)"
    elif verb == Verb.SWAP:
        reason = f"{mover} and {victim} cannot hold those cards"
    elif verb in (Verb.STOP, Verb.LAST_CHANCE):
        reason = f"a call needs {needed} card points, and {mover} cannot have so many"
    else:
        reason = f"{victim if verb == Verb.STEAL else mover} cannot hold {named}"
    if move.shown:
        shown = "the cards that it shows do not fit the earlier moves"
        return (
            shown
            if verb == Verb.END or (verb == Verb.SWAP and not names)
            else f"{reason}, or {shown}"
        )
    return reason
