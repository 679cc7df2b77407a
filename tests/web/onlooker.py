"""Someone at a table where a recorded match is played, who answers the page truthfully."""

from collections import Counter

from seasim.records.notation import SIDES, kind_of, read_move
from seasim.records.replay import Replay
from seasim.web.table import remembered
from simulator.cards import NAMES
from simulator.moves import PLAY_KINDS, Ending
from simulator.observations import Verb
from simulator.state import Game
from simulator.stepping import hand_of


class Onlooker(Replay):
    """Sits in seat 0. `games[round][n]` is the true state after n moves."""

    def __init__(self, record, counts_points=False):
        super().__init__(record)
        self.games, self.counts_points = [], counts_points
        self.run()

    def on_deal(self):
        self.games.append([Game.from_buffer_copy(self.game)])

    def play(self, move):
        super().play(move)
        self.games[-1].append(Game.from_buffer_copy(self.game))

    def answer(self, book):
        """The next tap, or None at the end."""
        moment = book.moment()
        asked, rounds = book.question(moment), moment.record["rounds"]
        seat, topic, *more = [*asked.id.split(), ""]
        truths = self.record["rounds"]
        moves = [*map(read_move, truths[len(rounds) - 1]["moves"]), None] if rounds else [None]
        done = len(rounds[-1]["moves"]) if rounds else 0
        if book.afterthoughts() and (moves[done - 1] is None or moves[done - 1].verb != Verb.END):
            return f"also-{_deed(moves[done - 1])}"
        if seat == "over":
            return None
        games = self.games[len(rounds) - 1]
        if topic == "hand":
            hand = Counter(hand_of(games[done].seats[int(more[0])].holding))
            return NAMES[next(iter(hand - Counter(asked.picked)))]
        if moves[done] is None:
            if topic == "call":
                assert games[done].table.ending == Ending.MERMAIDS
                return "mermaids"
            return self._between(topic, int(seat), games[done], [*truths[len(rounds) :], {}][0])
        return _in_move(asked, topic, more[0], moves[done], games[done], games[done + 1])

    def _between(self, topic, seat, ended, coming):
        return {
            "result": lambda: "points" if self.counts_points else "cards",
            "points": lambda: str(ended.seats[seat].holding.points),
            "bonus": lambda: str(ended.seats[seat].holding.colour_bonus),
            "first": lambda: str(self.record["first"]),
            "next": lambda: "next-round",
            "turned": lambda: coming["event"],
            "event": lambda: coming["held"][seat],
            "left": lambda: coming["piles"][0],
            "right": lambda: coming["piles"][1],
        }[topic]()


def _deed(move):
    return "mermaids" if move is None else "continue" if move.verb == Verb.END else move.verb.label


def _play(move):
    if move.verb not in (Verb.DUO, Verb.TRIO):
        return "shield" if move.verb == Verb.SHIELD else "nothing"
    kinds = sorted(map(kind_of, move.cards[:2]))
    play = next(play for play, its in PLAY_KINDS.items() if sorted(its) == kinds)
    return play.label + "-trio" * (move.verb == Verb.TRIO)


def _in_move(asked, topic, number, move, before, after):
    cards, side = [NAMES[card] for card in move.cards], SIDES[move.place % 2]
    if topic == "missing":
        pile, gone = before.table.piles[move.place], before.secrets.gone[move.place]
        gone &= ~pile.gone & ~before.seats[0].gone[move.place]
        hidden = pile.gone | before.seats[0].gone[move.place]
        listed = [at for at in range(pile.listed, 0, -1) if not hidden >> at & 1]
        assert len(listed) == len(remembered(before, move.place, 0))
        return str([n for n, at in enumerate(listed) if gone >> at & 1][int(number)] - int(number))
    if topic == "rob":
        return next(o["key"] for o in asked.options if sorted(o["cards"]) == sorted(cards))
    if topic in ("deck", "laid"):
        return next(iter(Counter(cards) - Counter(NAMES[card] for card in asked.picked)))
    if topic in ("keep", "peek", "search", "stolen", "give", "given"):
        return cards[0]
    return {
        "take": lambda: side if move.verb == Verb.TAKE else "deck",
        "discarded": lambda: cards[1],
        "top": lambda: NAMES[after.table.piles[move.place].top],
        "victim": lambda: f"seat-{move.place}",
        "swaps": lambda: "yes" if cards else "no",
        "swap": lambda: cards[1] if cards else "nothing",
        "taken": lambda: cards[1],
        "lay": lambda: _play(move),
        "call": lambda: _deed(move),
    }.get(topic, lambda: side)()
