"""The guide's cheat sheet, as a strategy. Its parameters are the numbers printed on the sheet."""

import json
from pathlib import Path
from typing import Annotated, Any

from simulator.cards import KINDS, NO_CARD, Kind
from simulator.measurements.situations import (
    ALWAYS,
    NEVER,
    ZONES,
    Zone,
    call_for,
    completes_duo,
    lead_names,
    lead_of,
    zone_of,
)
from simulator.moves import Call, Place, Play
from simulator.native import Row, choose, lowest_bit
from simulator.rules import Rules
from simulator.view import View, colour_of, kind_of, knowledge_of
from strategies.parameters import parameter
from strategies.valuing import Valuer

MOST_BONUS = 20
DUO_BONUSES = {
    Kind.CRAB: "crab_duo",
    Kind.BOAT: "boat_duo",
    Kind.FISH: "fish_duo",
    Kind.SWIMMER: "swimmer_duo",
    Kind.SHARK: "swimmer_duo",
    Kind.JELLYFISH: "swimmer_duo",
    Kind.LOBSTER: "crab_duo",
}
DEFAULTS_FILE = Path(__file__).with_suffix(".json")
"""The two-player sheet of the base game, which scripts/findings.py writes."""

_DEFAULTS = json.loads(DEFAULTS_FILE.read_text(encoding="utf-8"))["parameters"]
_TIE_BREAK = 0.01
_TRIOS = -1 << Play.TRIO


def _worth(name: str, meaning: str) -> float:
    return parameter(float(_DEFAULTS.get(name, 0)), meaning, -MOST_BONUS, 2 * MOST_BONUS, 0.5)


def _bonus(kind: str) -> float:
    return _worth(kind, f"the bonus of a {kind} that completes no duo")


def _lead(name: str, meaning: str) -> int:
    return parameter(int(_DEFAULTS[name]), f"the lead from which it {meaning}", ALWAYS, NEVER, 1)


class CheatSheet(Valuer):
    """Plays exactly what the one-page cheat sheet of `seasim guide` says."""

    finish_stop = _lead("finish_stop", "calls STOP, if its points reach the target")
    finish_bet = _lead("finish_bet", "bets, if its points reach the target")
    danger_stop = _lead("danger_stop", "calls STOP, if an opponent is near the target")
    danger_bet = _lead("danger_bet", "bets, if an opponent is near the target")
    short_deck_stop = _lead("short_deck_stop", "calls STOP, if the deck is nearly out")
    short_deck_bet = _lead("short_deck_bet", "bets, if the deck is nearly out")
    usual_stop = _lead("usual_stop", "calls STOP otherwise")
    usual_bet = _lead("usual_bet", "bets otherwise")

    pile_worth = _worth("pile_worth", "the worth from which it takes a pile's card")
    crab = _bonus("crab")
    boat = _bonus("boat")
    fish = _bonus("fish")
    swimmer = _bonus("swimmer")
    shark = _bonus("shark")
    shell = _bonus("shell")
    octopus = _bonus("octopus")
    penguin = _bonus("penguin")
    sailor = _bonus("sailor")
    lighthouse = _bonus("lighthouse")
    shoal = _bonus("shoal")
    colony = _bonus("colony")
    captain = _bonus("captain")
    mermaid = _bonus("mermaid")
    jellyfish = _bonus("jellyfish")
    lobster = _bonus("lobster")
    basket = _bonus("basket")
    starfish = _bonus("starfish")
    seahorse = _bonus("seahorse")
    crab_duo = _worth("crab_duo", "the bonus of a card that completes a duo with a crab")
    boat_duo = _worth("boat_duo", "the bonus of a second boat")
    fish_duo = _worth("fish_duo", "the bonus of a second fish")
    swimmer_duo = _worth("swimmer_duo", "the bonus of a card that completes a duo with a swimmer")

    bonuses: Annotated[Row[float], KINDS + 1]
    duo_bonuses: Annotated[Row[float], KINDS + 1]
    stop_leads: Annotated[Row[int], ZONES]
    bet_leads: Annotated[Row[int], ZONES]

    @classmethod
    def prepare(cls, settings: Any, rules: Rules, players: int) -> None:
        for kind in Kind:
            settings.bonuses[kind] = getattr(settings, kind.label)
        for kind, name in DUO_BONUSES.items():
            settings.duo_bonuses[kind] = getattr(settings, name)
        for zone in Zone:
            stop, bet = lead_names(zone)
            settings.stop_leads[zone] = getattr(settings, stop)
            settings.bet_leads[zone] = getattr(settings, bet)

    def worth(self, view: View, card: int) -> float:
        """The points that a card adds, plus its bonus. In a last go, only a duo has a bonus."""
        kind = kind_of(card)
        bonus = choose(view.last_chance, 0.0, self.bonuses[kind])
        bonus = choose(completes_duo(view, card), self.duo_bonuses[kind], bonus)
        return view.gain(card) + bonus + _TIE_BREAK * view.colour_count(colour_of(card))

    def top_worth(self, view: View, pile: int) -> float:
        return choose(view.top(pile) == NO_CARD, float(ALWAYS), self.worth(view, view.top(pile)))

    def take(self, view: View) -> int:
        left, right = self.top_worth(view, Place.LEFT), self.top_worth(view, Place.RIGHT)
        from_pile = (max(left, right) >= self.pile_worth) | (view.deck_size == 0)
        return choose(from_pile, right > left, Place.DECK)

    def keep(self, view: View) -> int:
        return self.best_card(view)

    def discard(self, view: View) -> int:
        """Cover the card with the higher bonus plus known points for the next player."""
        left, right = view.top(Place.LEFT), view.top(Place.RIGHT)
        lure = view.known_gain(view.next_seat, right) + self.bonuses[kind_of(right)]
        return lure > view.known_gain(view.next_seat, left) + self.bonuses[kind_of(left)]

    def lay(self, view: View) -> int:
        """Trios first, then duos in `Play` order, and never the shield."""
        plays = knowledge_of(view).legal & ~(1 << Play.NOTHING | 1 << Play.SHIELD)
        return lowest_bit(plays & _TRIOS or plays or 1 << Play.NOTHING)

    def call(self, view: View) -> int:
        zone = zone_of(view)
        call = call_for(lead_of(view), self.stop_leads[zone], self.bet_leads[zone])
        return call if view.can(call) else Call.LAST_CHANCE

    def swap(self, view: View) -> int:
        return NO_CARD

    def angelfish(self, view: View) -> int:
        return self.top_worth(view, Place.RIGHT) > self.top_worth(view, Place.LEFT)
