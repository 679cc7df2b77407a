"""The questions between rounds: the opponents' points, and the next deal."""

from collections import Counter

from seasim.records.results import held_events
from seasim.web.following.asking import Interview, Question, Unanswered, option
from seasim.web.following.entries import Entry
from seasim.web.following.moment import every_card, unknown_cards
from simulator.cards import NAMES
from simulator.engine import step
from simulator.events import ALL_EVENTS, NO_EVENT, Event
from simulator.moves import PROCEED, Ending, Phase, dictated
from simulator.native import members
from simulator.rounds import dictate_start, events_to_come

_MOST_POINTS, _MOST_BONUS = 29, 11


class ResultInterview(Interview):
    def entry(self) -> Entry:
        self.seat = seat = self.moment.unscored[0]
        name, hidden = self.names[seat], unknown_cards(self.game, seat)
        ways = {"cards": f"tap the cards ({hidden} unseen)", "points": "just give the points"}
        if self.pick("result", f"The round is over. What does {name} have?", ways) == "cards":
            hand = [NAMES[card] for card in self.hand(seat)]
            return Entry(seat=seat, result={"hands": hand}, answers=self.answers)
        text = f"{name}'s card points, held and laid"
        result = {"card_points": self._number("points", text, _MOST_POINTS)}
        if self.game.table.ending == Ending.LAST_CHANCE:
            text = f"{name}'s colour bonus: the most cards of one colour"
            result["colour_bonuses"] = self._number("bonus", text, _MOST_BONUS)
        return Entry(seat=seat, result=result, answers=self.answers)

    def _number(self, topic: str, text: str, most: int) -> int:
        numbers = [option(number, str(number)) for number in range(most + 1)]
        return int(self.ask(topic, text, options=numbers, sort="number"))


class DealInterview(Interview):
    def entry(self) -> Entry:
        game, match, self.seat = self.game, self.game.match, 0
        if match.phase == Phase.MATCH_OVER:
            raise Unanswered(Question("over", "", game), {})
        if self.moment.entries:
            self.pick("next", "", {"next-round": "next round"}, always=True)
            event = self._event(events_to_come(match))
            step(game, PROCEED if event == NO_EVENT else dictated(event))
        else:
            first = self.pick("first", "Who goes first?", dict(enumerate(self.names)))
            dictate_start(game, int(first), self._event(ALL_EVENTS))
        if match.phase == Phase.EVENT:
            self.seat = match.turn
            step(game, self.choice(f"Which event does {self.names[self.seat]} keep?"))
            self.seat = 0
        deck = every_card(game)
        left = self.card("left", "Tap the card turned up for the left pile", deck)
        right = self.card("right", "And the one for the right pile", deck - Counter([left]), [left])
        deal: dict[str, object] = {"piles": [NAMES[left], NAMES[right]]}
        if match.setup.pepper:
            deal |= {"event": Event(match.event).label, "held": held_events(game)}
        return Entry(seat=match.starter, deal=deal, answers=self.answers)

    def _event(self, possible: int) -> int:
        if not self.game.match.setup.pepper:
            return NO_EVENT
        events = {Event(event).label: event for event in members(possible)}
        names = {label: label.replace("-", " ") for label in events}
        return events[self.pick("turned", "Which event is turned up?", names)]
