"""Replaying one round of a followed game, from its deal or from where it was picked up."""

from collections.abc import Iterator

from seasim.records.director import Director
from seasim.records.gaps import skip_to_end
from seasim.records.notation import Move, read_cards, read_move
from seasim.records.open_round import OpenRound
from seasim.records.replay import Replay
from seasim.records.written import read_round
from seasim.web.following.entries import ME, Record
from seasim.web.following.sight import Sight, named
from simulator import deck, go, tracking
from simulator.cards import NO_CARD
from simulator.chance import derive
from simulator.errors import SeasimError
from simulator.moves import Ending, Phase
from simulator.observations import Verb
from simulator.state import NOBODY, Game

_ANY_PLAY = 2**32 - 1


class Misfit(SeasimError):
    """No deal fits the entries."""


class PlayedRound(Replay):
    """`entry` is one of `rounds_of`. Each `seed` invents other cards.

    Attributes:
        mine: the game at the user's latest action in each phase.
    """

    def __init__(
        self, header: Record, before: "PlayedRound | None", entry: Record, seed: int
    ) -> None:
        super().__init__(header | {"first": entry["first"]}, seed=seed)
        self.entry, self.round, self.mine = entry, 1, dict[int, Game]()
        if before:
            self.game = Game.from_buffer_copy(before.game)
            self.round, self.skipped = before.round + 1, before.skipped
        self.director, self.sight = Director(self.game, self._note), Sight(self.game)
        try:
            self._begin(entry)
        except SeasimError as error:
            raise Misfit(str(error)) from None
        written = read_round(entry, self.header, entry.get("winners"))
        opening = tuple(_setting(entry["table"])) if "table" in entry else written.moves[:1]
        self.written = written._replace(moves=opening + written.moves[1:])
        if self.written.needs_search:  # a solver that cannot answer is no misfit
            self.open = OpenRound(self.game, self.written, derive(seed, self.round), self.names)
        try:
            self._play(len(opening))
        except SeasimError as error:
            raise Misfit(str(error)) from None

    def _note(self, _: int) -> None:
        if self.game.match.turn == ME:
            self.mine[self.game.match.phase] = Game.from_buffer_copy(self.game)

    def _play(self, opening: int) -> None:
        game, table = self.game, self.entry.get("table")
        if game.match.starter != self.entry["first"]:
            raise SeasimError("another player starts this round")
        if table:
            self.sight.whole = False
            for pile in game.table.piles:
                pile.top = pile.cards[0] = NO_CARD
        for number, entered in enumerate(self.written.moves):
            move = self.open.whole(number, game) if self.open else entered
            with self.sight.watching(entered):
                if number >= opening:
                    self.director.play(move)
                elif table:
                    self._set_out(move)
                else:
                    self.director.deal(move.cards)
            if table and number == opening - 1:
                game.table.stinger = NOBODY
                game.table.goes = sum(s.hand_size + s.laid_size // 2 for s in game.table.shown)
                go.begin_go(game, table["turn"])
        if self.skipped:
            skip_to_end(game, self.entry)
        else:
            self._note_results()

    def _note_results(self) -> None:
        game, stated = self.game, enumerate(self.written.card_points)
        wrong = any(points not in (None, game.seats[s].holding.points) for s, points in stated)
        wrong |= bool(self.written.mermaids) and game.table.ending != Ending.MERMAIDS
        if wrong or (self.open and self.open.search.fault):
            raise SeasimError("no cards give these results")
        for seat, hand in enumerate(self.written.hands):
            if hand is not None:
                self.sight.hands[seat] = named(hand)

    def _set_out(self, move: Move) -> None:
        """Out of turn, and with no effect."""
        game, match = self.game, self.game.match
        if move.verb not in (Verb.DEAL, Verb.TOP):
            match.turn, match.phase, match.legal = move.seat, Phase.LAY, _ANY_PLAY
            self.director.play(move)
            match.phase = Phase.DEAL
        for card in move.cards * (move.verb == Verb.DEAL):
            tracking.put_on_pile(game.table, move.place, deck.draw(game, card))
        for card in move.cards * (move.verb == Verb.TOP):
            go.receive(game, move.seat, deck.draw(game, card))


def _setting(table: Record) -> Iterator[Move]:
    """Moves that bring every card to its place."""
    for side, pile in enumerate(table["piles"]):
        yield from (Move(ME, Verb.DEAL, side, (card,)) for card in read_cards(pile))
    for laid in map(read_move, table["laid"]):
        yield from (Move(laid.seat, Verb.TOP, 0, laid.cards), laid)
    for seat, hand in enumerate(table["hands"]):
        yield Move(seat, Verb.TOP, 0, read_cards(hand))
