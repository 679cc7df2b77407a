"""Telling a record in plain words, in full or as one seat saw it."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from seasim.records.notation import SIDES, Move
from seasim.records.options import Names, card_words, seat_name
from seasim.records.recorder import held_events
from seasim.records.replay import Replay
from simulator.cards import unpack
from simulator.errors import listed
from simulator.events import Event
from simulator.moves import Ending, Phase, Place, Play
from simulator.native import members
from simulator.observations import Verb


class Line(NamedTuple):
    round: int  # from 1
    move: int | None  # from 1 in each round; None for the deal and for results
    seat: int | None  # who moved
    text: str


def narrate(record: Mapping[str, Any], seat: int | None = None, names: Names = None) -> list[Line]:
    """A sentence for each deal, move and result, in the past tense, so that a name can be `you`.

    With `seat`, the cards that this seat did not see are left out.
    """
    narrator = Narrator(record, seat=seat, names=names)
    narrator.run()
    return narrator.lines


class Narrator(Replay):
    """A replay that fills `lines` as it goes, so that they lead up to a fault if there is one."""

    def __init__(
        self, record: Any, match: int | None = None, seat: int | None = None, names: Names = None
    ) -> None:
        super().__init__(record, match)
        self.viewer, self.names = seat, names
        self.lines: list[Line] = []

    def on_deal(self) -> None:
        match, piles = self.game.match, self.game.table.piles
        left, right = card_words(piles[Place.LEFT].top), card_words(piles[Place.RIGHT].top)
        self._say(f"the piles began with the {left} (left) and the {right} (right)")
        if match.setup.pepper:
            held = enumerate(held_events(self.game))
            holders = [f"; {self._name(seat)} held {event}" for seat, event in held if event]
            self._say(f"the event was {Event(match.event).label}{''.join(holders)}")

    def play(self, move: Move) -> None:
        table, cause = self.game.table, self._cause()
        revealed, stinger = table.revealed, table.stinger
        super().play(move)
        text = f"{self._name(move.seat)} {self._deed(move)}{cause}"
        if move.verb == Verb.DUO and table.stinger == move.seat != stinger:
            text += ", stinging the others"
        if table.revealed != revealed:
            hand = unpack(self.game.seats[move.seat].holding.hand)
            text += f", and showed {f'the {card_words(*hand)}' if hand else 'an empty hand'}"
        self._say(text, move)

    def on_round_end(self) -> None:
        game, seats = self.game, range(self.header.players)
        ending, winners = game.table.ending, [self._name(s) for s in members(game.match.winners)]
        if ending == Ending.MERMAIDS:
            self._say(f"{winners[0]} won the match at once, with mermaids")
            return
        if ending == Ending.EMPTY_DECK:
            self._say("the deck ran out, so nobody scored")
        else:
            self._tabulate("card points", (game.seats[seat].holding.points for seat in seats))
        if ending == Ending.LAST_CHANCE:
            outcome = "won" if game.table.bet_won else "lost"
            self._say(f"{self._name(game.table.caller)} {outcome} the bet")
            self._tabulate("scored, with colour bonuses", (game.table.scored[s] for s in seats))
        self._tabulate("totals", (game.match.totals[seat] for seat in seats))
        if winners:
            self._say(f"{listed(winners)} {'won' if len(winners) == 1 else 'shared'} the match")
        elif game.match.phase == Phase.MATCH_OVER:
            self._say("the match was given up")

    def _cause(self) -> str:
        """Why the coming move is made, where it is not the player's idea."""
        phase, table = self.game.match.phase, self.game.table
        if phase == Phase.ANGELFISH:
            return " (angelfish)"
        if phase == Phase.TOP and table.effect != Play.FISH and not table.stung:
            return " (dolphins)"
        return " (stung)" if phase == Phase.TOP and table.stung else ""

    def _deed(self, move: Move) -> str:
        verb, cards = move.verb, move.cards
        seen = self.viewer in (None, move.seat)
        first = f"the {card_words(cards[0])}" if seen and cards else "a card"
        if verb == Verb.TAKE:
            return f"took the {card_words(*cards)} from the {SIDES[move.place]} pile"
        if verb == Verb.DRAW and len(cards) == 1:
            return f"drew {first}, the last of the deck"
        if verb == Verb.DRAW:
            discard = f"the {card_words(cards[1])} on the {SIDES[move.place]} pile"
            return f"drew two, kept {first if seen else 'one'} and discarded {discard}"
        if verb in (Verb.DUO, Verb.TRIO):
            return f"laid a {verb.label}: {card_words(*cards)}"
        if verb == Verb.SHIELD:
            return f"laid {first if seen else 'a shell'} face down, as a shield"
        if verb == Verb.TOP:
            unseen = "a card" if len(cards) == 1 else "two cards"
            return f"took {f'the {card_words(*cards)}' if seen else unseen} from the deck"
        if verb == Verb.SEARCH:
            return f"searched the {SIDES[move.place]} pile and took {first}"
        if verb == Verb.PEEK:
            rest = f", returning the {card_words(*cards[1:])}" if seen and cards[1:] else ""
            return f"looked at the top of the deck and kept {first}{rest}"
        if verb in (Verb.STEAL, Verb.SWAP, Verb.ROB):
            return self._attack(move, seen or self.viewer == move.place)
        if verb == Verb.END:
            return "ended the go"
        points = self.game.seats[move.seat].holding.points
        return f"called {'STOP' if verb == Verb.STOP else 'LAST CHANCE'} with {points} card points"

    def _attack(self, move: Move, seen: bool) -> str:
        victim, cards = self._name(move.place), move.cards
        if move.verb == Verb.ROB:
            return f"took the laid {card_words(*cards)} from {victim}"
        if move.verb == Verb.STEAL:
            return f"stole {f'the {card_words(*cards)}' if seen else 'a card'} from {victim}"
        swapped = "a card" if cards else "nothing"
        if cards and seen:
            swapped = f"the {card_words(cards[0])} for the {card_words(cards[1])}"
        return f"looked at the cards held by {victim} and swapped {swapped}"

    def _name(self, seat: int) -> str:
        return seat_name(seat, self.names)

    def _tabulate(self, title: str, figures: Iterable[int]) -> None:
        each = ", ".join(f"{figure} for {self._name(seat)}" for seat, figure in enumerate(figures))
        self._say(f"{title}: {each}")

    def _say(self, text: str, move: Move | None = None) -> None:
        number, seat = (self.move, move.seat) if move else (None, None)
        self.lines.append(Line(self.round, number, seat, f"{text[0].upper()}{text[1:]}."))
