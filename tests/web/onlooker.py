"""Someone at a table where a recorded match is played, who answers the page truthfully."""

import random
from collections import Counter

from seasim.records.header import read_header
from seasim.records.notation import SIDES, kind_of, read_move
from seasim.records.replay import Replay
from seasim.web.following.book import Book
from simulator.cards import NAMES
from simulator.events import NO_EVENT, Event
from simulator.moves import PLAY_KINDS, Ending
from simulator.native import lowest_bit
from simulator.observations import Verb
from simulator.state import Game
from simulator.stepping import hand_of


class Onlooker(Replay):
    """Sits in seat 0. `games[round][n]` is the true state after n moves.

    They miss a share of the cards that they are asked for. `detours` maps a round's number to
    "skip" or "table", and how many of its moves they miss after following the first so many.
    """

    def __init__(self, record, taps_hands=False, misses=0.0, detours=None):
        super().__init__(record)
        self.games, self.taps_hands, self.detours = [], taps_hands, dict(detours or {})
        self.misses, self.chance, self.missed = misses, random.Random(1), 0
        self.picked_up = {}  # by round, the number of the move
        self.run()

    def on_deal(self):
        self.games.append([Game.from_buffer_copy(self.game)])

    def play(self, move):
        super().play(move)
        self.games[-1].append(Game.from_buffer_copy(self.game))

    def new_book(self):
        names = ["you", "Ann", "Bob", "Cy"][: self.header.players]
        header = read_header(self.record)._replace(format=2, viewer=0).to_dict()
        return Book(header=header | {"names": names})

    def follow(self, book):
        """Yields each tap before it is made."""
        while (tap := self.answer(book)) is not None:
            yield tap
            if tap.startswith("!"):
                book.edit(book.step, tap[1:])
            else:
                book.answer(book.step, tap)

    def place(self, moment):
        """The round's number, and how many of its moves have been played."""
        if not moment.rounds:
            return 0, 0
        number, entry = len(moment.rounds), moment.rounds[-1].entry
        return number, len(entry["moves"]) + ("table" in entry and self.picked_up[number])

    def answer(self, book):
        """The next tap, a detour after "!", or None at the end."""
        moment = book.moment()
        asked, (number, done) = book.question(moment), self.place(moment)
        if asked.id == "over":
            return None
        coming = number + moment.between_rounds
        way, seen, lost = self.detours.get(coming, (None, 0, 0))
        if way and (done >= seen if coming == number else not seen):
            del self.detours[coming]
            self.picked_up[coming] = self._next_go(coming, done * (coming == number) + lost)
            return f"!{way}"
        if "missed" in asked.keys and self.chance.random() < self.misses:
            self.missed += 1
            return "missed"
        seat, topic, *more = asked.id.split()
        if moment.between_rounds and topic in ("first", "next", "turned", "event", "held"):
            return self._before_deal(topic, int([*more, seat][0]), self.games[number][0])
        if "detour" in book.place.answers:
            return self._on_the_table(asked, topic, more, coming)
        if moment.between_rounds:
            return self.record["rounds"][number]["piles"][SIDES.index(topic)]
        moves, games = (
            [*map(read_move, self.record["rounds"][number - 1]["moves"]), None],
            self.games[number - 1],
        )
        last = moves[done - 1]
        if (also := book.afterthoughts()) and (last is None or last.verb != Verb.END):
            return "also-" + _deed(last, [option["key"].removeprefix("also-") for option in also])
        if topic == "hand":
            return _next_of(hand_of(games[done].seats[int(more[0])].holding), asked)
        if moves[done] is not None:
            return _in_move(asked, topic, more, moves[done], games[done], games[done + 1])
        if topic == "call":
            assert games[done].table.ending == Ending.MERMAIDS
            return "mermaids"
        holding = games[done].seats[int(seat)].holding
        if topic == "points" and self.taps_hands and "cards" in asked.keys:
            return "cards"
        return str(holding.colour_bonus if topic == "bonus" else holding.points)

    def _next_go(self, number, at):
        moves = self.record["rounds"][number - 1]["moves"]
        return next((n for n in range(at, len(moves)) if moves[n - 1].endswith("end")), None)

    def _before_deal(self, topic, seat, game):
        if topic in ("first", "next"):
            return str(game.match.starter) if topic == "first" else "next-round"
        held = lowest_bit(game.match.held[seat]) if game.match.held[seat] else NO_EVENT
        event = game.match.event if topic == "turned" else held
        return "none" if event == NO_EVENT else Event(event).label

    def _on_the_table(self, asked, topic, more, number):
        if topic == "score":
            return str(self.games[number - 1][-1].table.scored[int(more[0])])
        game = self.games[number - 1][self.picked_up[number]]
        table = game.table
        if topic in ("turn", "mine"):
            return (
                str(game.match.turn)
                if topic == "turn"
                else _next_of(hand_of(game.seats[0].holding), asked)
            )
        if topic in ("height", "top"):
            pile = table.piles[SIDES.index(more[0])]
            return str(pile.height) if topic == "height" else NAMES[pile.top]
        seat = int(more[0])
        melds = [meld for meld in table.melds[: table.meld_count] if meld.owner == seat]
        if topic != "meld":
            shield = "yes" if table.shielded >> seat & 1 else "no"
            return str(
                {"holds": table.shown[seat].hand_size, "duos": len(melds)}.get(topic, shield)
            )
        meld = melds[int(more[1])]
        if not more[2:]:
            return "yes" if meld.starfish in NAMES else "no"
        if more[2] == "duo":
            return _play([meld.first, meld.second])
        return (
            NAMES[meld.starfish] if more[2] == "2" else _next_of([meld.first, meld.second], asked)
        )


def _next_of(cards, asked):
    return NAMES[next(iter(Counter(cards) - Counter(asked.picked)))]


def _deed(move, keys):
    if move is None or move.verb == Verb.END:
        return "continue" if move else "mermaids"
    if move.verb == Verb.DUO and _play(move.cards) in keys:
        return _play(move.cards)
    return {Verb.TOP: "dolphins", Verb.TAKE: "angelfish"}.get(move.verb, move.verb.label)


def _play(cards):
    kinds = sorted(map(kind_of, cards[:2]))
    return next(play for play, its in PLAY_KINDS.items() if sorted(its) == kinds).label


def _in_move(asked, topic, more, move, before, after):
    cards, side = [NAMES[card] for card in move.cards], SIDES[move.place % 2]
    pile, gone = before.table.piles[move.place % 2], before.secrets.gone[move.place % 2]
    real = [pile.cards[at] for at in range(pile.listed, 0, -1) if not gone >> at & 1]
    if topic == "missing":
        listed = [option["cards"][0] for option in asked.options]
        rest = [NAMES[card] for card in real[1:]] + [None]
        return asked.keys[next(at for at, card in enumerate(listed) if card != rest[at])]
    if topic == "rob":
        melds = ((key, before.table.melds[int(key[4:])]) for key in asked.keys)
        return next(key for key, m in melds if sorted([m.first, m.second]) == sorted(move.cards))
    if topic == "laid" and more != ["0"] and more != ["1"]:
        return _play(move.cards) if more == ["duo"] else cards[2]
    if topic in ("deck", "laid"):
        return _next_of(move.cards, asked)
    if asked.sides:
        return f"{cards[0]}+{side}"
    if topic in ("keep", "peek", "search", "stolen", "give", "given"):
        return cards[0]
    if topic == "lay":
        if move.verb not in (Verb.DUO, Verb.TRIO):
            return "shield" if move.verb == Verb.SHIELD else "nothing"
        return _play(move.cards) + "-trio" * (move.verb == Verb.TRIO)
    drew = f"deck-{side}" if f"deck-{side}" in asked.keys else "deck"
    return {
        "take": lambda: side if move.verb == Verb.TAKE else drew,
        "kept": lambda: str(move.cards[0]) if str(move.cards[0]) in asked.keys else asked.keys[-1],
        "pile": lambda: NAMES[real[len(asked.picked)]] if more else side,
        "discarded": lambda: cards[1],
        "top": lambda: NAMES[after.table.piles[move.place].top],
        "victim": lambda: f"seat-{move.place}",
        "swaps": lambda: "yes" if cards else "no",
        "swap": lambda: cards[1] if cards else "nothing",
        "taken": lambda: cards[-1],
        "call": lambda: _deed(move, asked.keys),
    }.get(topic, lambda: side)()
