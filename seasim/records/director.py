"""Turning a record's moves into the engine's actions, with chance dictated by the record."""

from collections.abc import Callable, Iterable
from functools import partial

from seasim.records.faults import AGAINST, Faults
from seasim.records.notation import SIDES, Move
from simulator import deck
from simulator.cards import KIND_OF, NO_CARD, copies_in
from simulator.engine import step
from simulator.errors import SeasimError
from simulator.moves import PLAY_KINDS, Phase, Place, Play, dictated, with_cards
from simulator.observations import Verb
from simulator.state import Game

_PLAY_OF: dict[tuple[int, ...], Play] = {kinds: play for play, kinds in PLAY_KINDS.items()}


class Director:
    """Plays moves on a game. An illegal one raises `SeasimError` with the rule that it breaks.

    `watch` is told each action before it is played.
    """

    def __init__(self, game: Game, watch: Callable[[int], None] | None = None) -> None:
        self.game, self.match, self.table, self.watch = game, game.match, game.table, watch
        self.step: Callable[[int], int] = partial(step, game)
        self.faults = Faults(game)

    def play(self, move: Move) -> None:
        self.check_turn(move)
        _HANDLERS[move.verb][0](self, move)

    def check_turn(self, move: Move) -> None:
        """Refuse a move by a seat, or of a sort, that the game is not waiting for."""
        if move.seat != self.match.turn or self.match.phase not in _HANDLERS[move.verb][1]:
            raise SeasimError(self.faults.out_of_place(move))

    def act(self, action: int) -> bool:
        if self.watch:
            self.watch(action)
        return bool(self.step(action))

    def deal(self, cards: Iterable[int]) -> None:
        """Have chance give these cards from the deck."""
        named = list(cards)
        for at, card in enumerate(named):
            if named[: at + 1].count(card) > deck.copies_left(self.game, card):
                raise SeasimError(self.faults.not_in_deck(card))
        self.act(dictated(*named))

    def _take(self, move: Move) -> None:
        if self.table.piles[move.place].top != move.cards[0] or not self.act(move.place):
            raise SeasimError(self.faults.wrong_top(move.place))

    def _draw(self, move: Move) -> None:
        left = self.table.deck_size
        if len(move.cards) != min(left, 2):
            reasons = ("the deck is empty", "the deck has one card left, which is simply kept")
            raise SeasimError(reasons[left] if left < 2 else "a draw takes two cards from the deck")
        self.act(Place.DECK)
        self.deal(move.cards)
        if left > 1 and not (self.act(move.cards[0]) and self.act(move.place)):
            raise SeasimError(f"the {SIDES[1 - move.place]} pile is empty, so it gets the discard")

    def _lay(self, move: Move) -> None:
        play, cards = _play_of(move)
        trio = Play.TRIO * (move.verb == Verb.TRIO)
        action = None if play is None else with_cards(play | trio, *cards)
        if not action or self.match.phase != Phase.LAY or not self.act(action):
            raise SeasimError(self.faults.bad_lay(move, play))

    def _peek(self, move: Move) -> None:
        shown = self.table.owed
        if len(move.cards) != shown:
            raise SeasimError(f"the lobster shows {shown} cards here, not {len(move.cards)}")
        self.deal(move.cards)
        self.act(move.cards[0])

    def _top(self, move: Move) -> None:
        owed = self.table.owed
        if len(move.cards) != owed:
            raise SeasimError(f"the player takes {owed} from the deck here, not {len(move.cards)}")
        self.deal(move.cards)

    def _search(self, move: Move) -> None:
        side = SIDES[move.place]
        if not self.act(move.place):
            if self.table.piles[move.place].height:
                raise SeasimError("the hermit crab searches each pile once: left, then right")
            raise SeasimError(f"the {side} pile is empty")
        if not self.act(move.cards[0]):
            raise SeasimError(f"{self.faults.card(move.cards[0])} is not in the {side} pile")

    def _choose_victim(self, move: Move) -> None:
        if AGAINST[move.verb] != self.table.effect:
            raise SeasimError(self.faults.out_of_place(move))
        if not self.match.legal >> move.place & 1:
            raise SeasimError(self.faults.bad_victim(move))
        self.act(move.place)

    def _steal(self, move: Move) -> None:
        self._choose_victim(move)
        if not self.act(dictated(*move.cards)):
            raise SeasimError(self.faults.lacks(move.place, move.cards[0]))

    def _swap(self, move: Move) -> None:
        self._choose_victim(move)
        if not move.cards:
            self.act(NO_CARD)
            return
        given, taken = move.cards
        if not copies_in(self.game.seats[move.seat].holding.hand, given):
            raise SeasimError(self.faults.lacks(move.seat, given))
        if not (self.act(taken) and self.act(given)):
            raise SeasimError(self.faults.lacks(move.place, taken))

    def _rob(self, move: Move) -> None:
        for number in range(self.table.meld_count):
            meld = self.table.melds[number]
            same = sorted((meld.first, meld.second)) == sorted(move.cards)
            if same and meld.owner == move.place and self.match.legal >> number & 1:
                self.act(number)
                return
        raise SeasimError(self.faults.bad_victim(move))

    def _end(self, move: Move) -> None:
        if self.match.phase == Phase.LAY:
            self.act(Play.NOTHING)
        if not self.act(move.verb - Verb.END):
            raise SeasimError(self.faults.bad_call())


def _play_of(move: Move) -> tuple[Play | None, tuple[int, ...]]:
    """What a move lays, if it is anything, and its cards in the order that the engine wants."""
    if move.verb == Verb.SHIELD:
        return Play.SHIELD, move.cards
    one, other, *starfish = move.cards
    for first, second in ((one, other), (other, one)):
        if play := _PLAY_OF.get((KIND_OF[first], KIND_OF[second])):
            return play, (first, second, *starfish)
    return None, move.cards


_AFTER_TAKING = (Phase.LAY, Phase.CALL)
_HANDLERS: dict[Verb, tuple[Callable[[Director, Move], None], tuple[Phase, ...]]] = {
    Verb.TAKE: (Director._take, (Phase.TAKE, Phase.ANGELFISH)),
    Verb.DRAW: (Director._draw, (Phase.TAKE,)),
    Verb.DUO: (Director._lay, _AFTER_TAKING),
    Verb.TRIO: (Director._lay, _AFTER_TAKING),
    Verb.SHIELD: (Director._lay, _AFTER_TAKING),
    Verb.TOP: (Director._top, (Phase.TOP,)),
    Verb.SEARCH: (Director._search, (Phase.PILE,)),
    Verb.PEEK: (Director._peek, (Phase.LOBSTER,)),
    Verb.STEAL: (Director._steal, (Phase.VICTIM,)),
    Verb.SWAP: (Director._swap, (Phase.VICTIM,)),
    Verb.ROB: (Director._rob, (Phase.ROB,)),
    Verb.END: (Director._end, _AFTER_TAKING),
    Verb.STOP: (Director._end, _AFTER_TAKING),
    Verb.LAST_CHANCE: (Director._end, _AFTER_TAKING),
}
