"""What the acting seat of a game can see, under the keys of a described position."""

from collections.abc import Iterable
from typing import Any

from seasim.advice.describing.position import SIDES, SWAPPING
from simulator.cards import NAMES, NO_CARD, unpack
from simulator.events import NO_EVENT, Event
from simulator.kinds import Kind
from simulator.knowledge import Knowledge
from simulator.moves import Phase, Place, Play
from simulator.native import members
from simulator.state import NOBODY, Game


def description_of(game: Game) -> dict[str, Any]:
    """It leaves out what the keys cannot say, such as the cards that a player passed over."""
    match, known = game.match, Knowledge()
    known.follow(game, match.turn)
    players = match.setup.players
    seats = [(match.turn + place) % players for place in range(players)]
    mine, *theirs = ([Event(e).label for e in members(match.held[seat])] for seat in seats)
    keys = {
        "players": players,
        "decision": Phase(match.phase).label,
        "score": [match.totals[seat] for seat in seats],
        "starter": seats.index(match.starter),
        "event": None if match.event == NO_EVENT else Event(match.event).label,
        **dict(zip(("held_event", "new_event"), mine, strict=False)),
        "opponent_event": [held[0] if held else None for held in theirs],
    }
    if match.phase != Phase.EVENT:
        keys |= _of_players(known, seats) | _of_table(known, seats) | _of_decision(known, seats)
    return {key: value for key, value in keys.items() if value is not None}


def _words(cards: Iterable[int]) -> str:
    return ", ".join(NAMES[card] for card in cards if card != NO_CARD) or "none"


def _played(known: Knowledge, seat: int) -> str:
    table = known.table
    melds = [meld for meld in list(table.melds)[: table.meld_count] if meld.owner == seat]
    cards = [card for meld in melds for card in (meld.first, meld.second, meld.starfish)]
    if seat == known.seat:
        return _words([*cards, known.me.shield])
    shield = [Kind.SHELL.label] * (table.shielded >> seat & 1)
    return ", ".join([_words(cards)] * bool(cards) + shield) or "none"


def _of_players(known: Knowledge, seats: list[int]) -> dict[str, Any]:
    table, holding, others = known.table, known.holding, seats[1:]
    shown = [table.shown[seat] for seat in others]
    return {
        "points": holding.points,
        "colour_bonus": holding.colour_bonus,
        "hand": _words(unpack(holding.hand)),
        "played": _played(known, known.seat),
        "opponent_known": [_words(unpack(known.rival_hand(seat))) for seat in others],
        "opponent_played": [_played(known, seat) for seat in others],
        "opponent_hand_size": [other.hand_size for other in shown],
        "opponent_cards": [other.hand_size + other.laid_size for other in shown],
        "opponent_points": [
            other.revealed_points if table.revealed >> seat & 1 else None
            for seat, other in zip(others, shown, strict=True)
        ],
    }


def _of_table(known: Knowledge, seats: list[int]) -> dict[str, Any]:
    table = known.table
    keys: dict[str, Any] = {"deck": table.deck_size}
    for key, seat in (("caller", table.caller), ("stinger", table.stinger)):
        keys[key] = None if seat == NOBODY else seats.index(seat)
    for side in SIDES:
        pile = table.piles[side]
        cards = [pile.cards[at] for at in members(known.remembered(side))]
        keys |= {side.label: _words([pile.top]), f"{side.label}_size": pile.height}
        if len(cards) == pile.height > 1:  # otherwise a crab took one of them unseen
            keys[f"{side.label}_under"] = _words(reversed(cards[:-1]))
    return keys


def _of_decision(known: Knowledge, seats: list[int]) -> dict[str, Any]:
    table, me, phase = known.table, known.me, known.phase
    return {
        "drawn": _words(list(me.offered)[: me.offered_count]) if me.offered_count else None,
        "pile": Place(table.side).label if phase == Phase.SEARCH else None,
        "duo": Play(table.effect).label if phase == Phase.VICTIM else None,
        "victim": seats.index(table.victim) if phase in SWAPPING else None,
        "wanted": NAMES[me.wanted] if phase == Phase.GIVE else None,
    }
