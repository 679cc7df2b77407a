"""The questions between rounds: the players' points, and the next deal."""

from collections import Counter

from seasim.records.gaps import take_up
from seasim.records.notation import MISSED, NAME_OF
from seasim.records.results import held_events
from seasim.web.following.asking import Interview, Prompt, Unanswered, numbers, option
from seasim.web.following.entries import BookEntry, Record, possessive
from seasim.web.following.sight import every_card
from simulator.engine import step
from simulator.events import ALL_EVENTS, NO_EVENT, Event
from simulator.moves import PROCEED, Ending, Phase, dictated
from simulator.native import members
from simulator.rounds import deserved_events, dictate_start, events_to_come

_MOST_POINTS, _MOST_BONUS = 35, 11


class ResultInterview(Interview):
    def entry(self) -> BookEntry:
        self.seat = seat = self.moment.unscored[0]
        whose = possessive(seat, self.names)
        text = f"The round is over. What are {whose} card points?"
        cards = [option("cards", "tap the cards instead")] * self.sight.knows_melds(seat)
        key = self.ask("points", text, options=numbers(_MOST_POINTS), others=cards, sort="number")
        if key == "cards":
            if MISSED not in (hand := self.hand(seat)):
                names = [NAME_OF[card] for card in hand]
                return BookEntry(seat=seat, result={"hands": names}, answers=self.answers)
            key = str(self.number("counted", text, _MOST_POINTS))
        result = {"card_points": int(key)}
        if self.game.table.ending == Ending.LAST_CHANCE:
            text = f"And {whose} colour bonus: the most cards of one colour?"
            result["colour_bonuses"] = self.number("bonus", text, _MOST_BONUS)
        return BookEntry(seat=seat, result=result, answers=self.answers)


class DealInterview(Interview):
    def entry(self) -> BookEntry:
        self.seat = 0
        if self.moment.is_over:
            raise Unanswered(Prompt("over", "", self.game))
        if self.moment.entries:
            self.pick("next", "", {"next-round": "next round"}, always=True)
        events, deck = self.begin("Who goes first?"), every_card(self.game)
        left = self.card("left", "Tap the card turned up for the left pile", deck)
        right = self.card("right", "And the one for the right pile", deck - Counter([left]), [left])
        deal = {"piles": [NAME_OF[left], NAME_OF[right]], **events}
        return BookEntry(seat=self.game.match.starter, deal=deal, answers=self.answers)

    def begin(self, who_starts: str) -> Record:
        """Bring the game to the next deal. Returns the round's keys for its events."""
        game, match = self.game, self.game.match
        if not self.moment.entries:
            dictate_start(game, self.player("first", who_starts), self._turned(ALL_EVENTS))
        elif self.moment.skipped:
            first, event = self.player("first", who_starts), self._turned(ALL_EVENTS)
            held = [self._held(seat, event) for seat in range(len(self.names))]
            take_up(game, first, event, held, self.names)
        else:
            event = self._turned(events_to_come(match))
            step(game, PROCEED if event == NO_EVENT else dictated(event))
        if match.phase == Phase.EVENT:
            self.seat = match.turn
            step(game, self.choice(f"Which event does {self.names[self.seat]} keep?"))
            self.seat = 0
        if not match.setup.pepper:
            return {}
        return {"event": Event(match.event).label, "held": held_events(game)}

    def _turned(self, possible: int) -> int:
        return self._event("turned", "Which event is turned up?", possible)

    def _held(self, seat: int, turned: int) -> int:
        possible = deserved_events(self.game.match, seat) & ALL_EVENTS & ~(1 << turned)
        text = f"Which event lies by {possessive(seat, self.names)} cards?"
        return self._event(f"held {seat}", text, possible | 1 << NO_EVENT)

    def _event(self, topic: str, text: str, possible: int) -> int:
        if not self.game.match.setup.pepper:
            return NO_EVENT
        events = {"none" if e == NO_EVENT else Event(e).label: e for e in members(possible)}
        return events[self.pick(topic, text, {label: label.replace("-", " ") for label in events})]
