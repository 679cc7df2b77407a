"""What speaks for one option over another, in what the acting seat can see for itself."""

from collections.abc import Iterator

from reports.wording import counted
from seasim.advice.explaining.question import Question
from seasim.reading.card_words import kind_name
from seasim.records.alternatives import UNKNOWN_CARD, agreed
from seasim.records.options import card_words
from simulator.cards import CARDS, KIND_OF, MERMAID_CARD, NO_CARD, UNIT
from simulator.holding import Holding
from simulator.moves import Phase, Place, Play
from simulator.scoring import duos
from simulator.state import NOBODY, Game
from simulator.stepping import Snapshot, take_snapshot

_FROM_A_PILE = (Phase.TAKE, Phase.ANGELFISH)
_AMONG_CARDS = (Phase.KEEP, Phase.SEARCH, Phase.PEEK, Phase.SWAP)


def facts(question: Question, better: int, worse: int) -> list[str]:
    """Those that hold in every example, so that none rests on an invented card."""
    if not question.knows_own_cards:
        return []
    first, *others = (
        list(
            _Comparison(game, its[better], its[worse], question.next_player).facts(
                question.knows_bet
            )
        )
        for game, its in question.examples
    )
    return [fact for fact in (_in_all(fact, others) for fact in first) if fact]


def _in_all(fact: str, others: list[list[str]]) -> str:
    for its_facts in others:
        merged = (agreed([fact, other]) for other in its_facts)
        fact = next((text for text in merged if text and UNKNOWN_CARD not in text), "")
    return fact


def _points(number: int) -> str:
    return counted(number, "point") if number else "nothing"


class _Comparison:
    def __init__(self, game: Game, better: int, worse: int, next_player: str) -> None:
        self.game, self.better, self.worse, self.next_player = game, better, worse, next_player
        self.view = Snapshot()
        take_snapshot(game, game.match.turn, 0, self.view)

    def facts(self, knows_bet: bool) -> Iterator[str]:
        phase, options = self.game.match.phase, (self.better, self.worse)
        if knows_bet and phase != Phase.EVENT:  # at an event, the table is the last round's
            yield from self._of_bet()
        if phase in _FROM_A_PILE:
            tops = [NO_CARD if place == Place.DECK else self.view.top(place) for place in options]
            yield from self._of_cards(*tops)
        elif phase in _AMONG_CARDS:
            yield from self._of_cards(*options)
        elif phase == Phase.DISCARD:
            yield from self._of_discard()
        elif phase == Phase.PILE:
            yield from self._of_search()
        elif phase == Phase.LAY:
            yield from self._of_laying()

    def _of_bet(self) -> Iterator[str]:
        """The caller wins a tie."""
        if (caller := self.game.table.caller) != NOBODY:
            bet = self.game.table.shown[caller].revealed_points
            short = bet + 1 - self.view.points
            need = f"you need {short} more to beat it, or you may score only your colour bonus"
            need = need if short > 0 else "you already beat it"
            yield f"the bet is on {counted(bet, 'card point')}, so {need}"

    def _of_cards(self, better: int, worse: int) -> Iterator[str]:
        """NO_CARD is the deck, or no card at all."""
        view, goes_on = self.view, self.game.table.caller == NOBODY
        if better == MERMAID_CARD and self.game.seats[view.seat].holding.one_mermaid_short:
            yield "the mermaid is the last that you need, and wins the match at once"
            return
        gain, other = (0 if card == NO_CARD else view.gain(card) for card in (better, worse))
        if gain > other:
            rest = "" if worse == NO_CARD else f", and the {card_words(worse)} {_points(other)}"
            yield f"the {card_words(better)} adds {_points(gain)} at once{rest}"
        if self._gives_a_duo(better) and not self._gives_a_duo(worse):
            yield f"the {card_words(better)} completes a duo, and so gives you its effect"
        if better == NO_CARD and self.game.match.phase == Phase.TAKE and view.deck_size > 1:
            yield f"the {card_words(worse)} adds {_points(other)} now, and the deck offers a choice"
        if better == NO_CARD or not goes_on:
            return
        theirs = view.known_gain(view.next_seat, better)
        if theirs and self.game.match.phase != Phase.PEEK:
            yield f"the {card_words(better)} would be worth {_points(theirs)} to {self.next_player}"
        yield from self._prospect(better)

    def _gives_a_duo(self, card: int) -> bool:
        hand = self.game.seats[self.view.seat].holding.hand_kinds
        return duos(hand + UNIT[card]) > duos(hand)

    def _prospect(self, card: int) -> Iterator[str]:
        """The unseen kind that a card makes most valuable."""
        view, then = self.view, Holding.from_buffer_copy(self.game.seats[self.view.seat].holding)
        then.add(card)

        def promise(other: int) -> int:
            unseen = view.unseen(KIND_OF[other])
            return unseen and unseen * min(2, then.gain(other) - view.gain(other))

        wanted = max(CARDS, key=promise)
        kind = KIND_OF[wanted]
        if promise(wanted) > 0:
            least = min(then.gain(other) for other in CARDS if KIND_OF[other] == kind)
            if least > 0:
                yield (
                    f"with the {card_words(card)}, the next {kind_name(kind)} adds "
                    f"{_points(least)}, and you have yet to see {view.unseen(kind)}"
                )

    def _of_discard(self) -> Iterator[str]:
        view, covered, open_ = self.view, self.view.top(self.better), self.view.top(self.worse)
        if covered == NO_CARD:  # both piles are empty
            return
        theirs = view.known_gain(view.next_seat, covered)
        worth = f", worth {_points(theirs)} to {self.next_player}," if theirs else ""
        yield f"this covers the {card_words(covered)}{worth} and not the {card_words(open_)}"
        if mine := view.gain(open_):
            yield f"the {card_words(open_)} would add {_points(mine)} if it is still there for you"

    def _of_search(self) -> Iterator[str]:
        view, sides = self.view, (self.better, self.worse)
        best, other = (max(view.pile(side), key=view.gain) for side in sides)
        if view.gain(best) > view.gain(other):
            where = f"last seen in the {Place(self.better).label} pile"
            yield f"the {card_words(best)}, {where}, adds {_points(view.gain(best))}"

    def _of_laying(self) -> Iterator[str]:
        view = self.view
        best = max([*view.pile(Place.LEFT), *view.pile(Place.RIGHT)], key=view.gain, default=None)
        if self.better == Play.CRABS and best is not None and (gain := view.gain(best)):
            yield f"the crabs can fetch the {card_words(best)}, which adds {_points(gain)}"
        if self.better == Play.NOTHING and self.worse < Play.SWIMMERS:
            yield "a duo scores in your hand too, and its effect keeps for a better moment"
        if self.worse == Play.NOTHING and self.better < Play.SHIELD:
            yield "a duo has its effect only once it is laid, and is then safe from a shark's theft"
