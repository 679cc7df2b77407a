"""A position as text for a terminal."""

from collections.abc import Iterable

from seasim.records.options import deed_of, option_key, options
from simulator.cards import NAMES, NO_CARD
from simulator.errors import listed
from simulator.events import NO_EVENT, Event
from simulator.moves import Phase, Place
from simulator.native import members
from simulator.state import Game
from simulator.stepping import hand_of


def position_text(game: Game, heading: str) -> str:
    """The table with every hand face up, then the open decision or the result."""
    match, table = game.match, game.table
    event = "" if match.event == NO_EVENT else f", event {Event(match.event).label}"
    lines = [heading, f"Round {match.round + 1}{event}"]
    if match.phase != Phase.EVENT:  # then the cards are still those of the round before
        lines[-1] += f", {table.deck_size} cards in the deck"
        for side in (Place.LEFT, Place.RIGHT):
            pile = table.piles[side]
            under = f" on top of {pile.height - 1}" * (pile.height > 1)
            lines.append(f"{side.label.title()} pile: {NAMES.get(pile.top, 'empty')}{under}")
    for seat in range(match.setup.players):
        lines += _seat_lines(game, seat)
    return "\n".join([*lines, *_decision_lines(game)])


def _seat_lines(game: Game, seat: int) -> list[str]:
    table, me = game.table, game.seats[seat]
    facts = [f"total {game.match.totals[seat]}"]
    facts += [f"holds {Event(event).label}" for event in members(game.match.held[seat])]
    if game.match.phase == Phase.EVENT:
        return [f"Seat {seat}: {', '.join(facts)}"]
    facts += [f"card points {me.holding.points}", *["called"] * (table.caller == seat)]
    melds = (table.melds[number] for number in range(table.meld_count))
    laid = [card for m in melds if m.owner == seat for card in (m.first, m.second, m.starfish)]
    cards = {"hand": _named(hand_of(me.holding)), "laid": _named([*laid, me.shield])}
    rows = (f"  {title}: {names}" for title, names in cards.items() if names)
    return [f"Seat {seat}: {', '.join(facts)}", *rows]


def _named(cards: Iterable[int]) -> str:
    return " ".join(NAMES[card] for card in cards if card != NO_CARD)


def _decision_lines(game: Game) -> list[str]:
    if game.match.phase == Phase.MATCH_OVER:
        winners = [f"seat {seat}" for seat in members(game.match.winners)]
        return [f"Won by {listed(winners)}." if winners else "The match was given up."]
    names = {option: option_key(game, option) for option in options(game)}
    width = max(map(len, names.values()))
    return [
        f"Seat {game.match.turn} decides {Phase(game.match.phase).label}:",
        *(f"  {o:2}  {name:{width}}  {deed_of(game, o)}" for o, name in names.items()),
    ]
