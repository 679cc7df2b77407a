"""The table and the options as one seat sees them. Cards reach the browser only from here.

What a seat may not see is never read, except for a hand that the rules have turned face up.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from reports.moves import CARD_VERBS
from reports.rounds import is_scored
from seasim.advice.reviewing.seats import HUMAN
from seasim.records.alternatives import Alternative, agreed
from seasim.records.options import PLACE_PHASES, deed_of, option_key, question
from simulator.cards import NAMES, NO_CARD, unpack
from simulator.engine import step
from simulator.events import NO_EVENT, Event
from simulator.moves import Ending, Phase, Place, Play
from simulator.native import members
from simulator.state import NOBODY, Game, Meld
from simulator.stepping import hand_of

_EFFECTS = {
    Play.FISH: "take from the deck",
    Play.CRABS: "search a pile",
    Play.SWIMMER_SHARK: "steal a card",
    Play.BOATS: "take again",
    Play.SWIMMER_JELLYFISH: "sting the others",
    Play.CRAB_LOBSTER: "pick from the deck",
    Play.SWIMMERS: "see a hand, and swap",
    Play.SHARKS: "take a laid duo",
    Play.SHIELD: "be safe this round",
}


def names_of(strategies: Sequence[str]) -> list[str]:
    """What to call each seat, given who sits there."""
    names = ["you" if name == HUMAN else name for name in strategies]
    return [
        f"{name} {names[: seat + 1].count(name)}" if names.count(name) > 1 else name
        for seat, name in enumerate(names)
    ]


def table_seen(
    game: Game, seat: int, names: Sequence[str], hidden: Collection[int] = ()
) -> dict[str, Any]:
    """The hands of the `hidden` seats stay face down, even once the round is over."""
    if game.match.phase == Phase.EVENT:
        game = _cleared(game)
    match, table = game.match, game.table
    return {
        "seat": seat,
        "round": match.round + 1,
        "target": match.setup.target,
        "deck_size": table.deck_size,
        "piles": [_pile(game, side, seat) for side in (Place.LEFT, Place.RIGHT)],
        "event": None if match.event == NO_EVENT else Event(match.event).label,
        "seats": [
            {"name": name, **_player(game, at, seat, at in hidden)} for at, name in enumerate(names)
        ],
    }


def position_seen(views: Sequence[Alternative], names: Sequence[str]) -> dict[str, Any]:
    """A decision as its player faced it, as far as its views agree."""
    seen: dict[str, Any] = agreed([_position(view.game, names, view.options) for view in views])
    return seen | {"options": [*map(_worded, seen["options"])]}


def _position(game: Game, names: Sequence[str], options: Mapping[int, int]) -> dict[str, Any]:
    me, drawing = game.seats[game.match.turn], game.match.phase in (Phase.KEEP, Phase.PEEK)
    return {
        "table": table_seen(game, game.match.turn, names),
        "discarding": card_to_discard(game),
        "drawn": [NAMES[me.offered[at]] for at in range(me.offered_count * drawing)],
        "question": question(game),
        "warning": warning(game, names),
        "options": [_option(game, option, names) for option in _in_order(game, options.values())],
    }


def warning(game: Game, names: Sequence[str]) -> str | None:
    if game.table.caller == NOBODY or game.match.phase == Phase.EVENT:
        return None
    return f"{names[game.table.caller]} called LAST CHANCE: your last go"


def remembered(game: Game, side: int, seat: int) -> list[int]:
    """A pile from the top down, as a seat remembers it. Crabs may have taken some of these."""
    pile, gone = game.table.piles[side], game.table.piles[side].gone | game.seats[seat].gone[side]
    return [pile.cards[at] for at in range(pile.listed, 0, -1) if not gone >> at & 1]


def _pile(game: Game, side: int, seat: int) -> dict[str, Any]:
    pile, under = game.table.piles[side], [NAMES[card] for card in remembered(game, side, seat)[1:]]
    return {"top": NAMES.get(pile.top), "height": pile.height, "under": under}


def _cleared(game: Game) -> Game:
    """Between two rounds the last one's cards are still in the state, but not on the table."""
    cleared = Game(match=game.match)
    cleared.table.caller = cleared.table.stinger = NOBODY
    cleared.table.deck_size = game.match.setup.deck_size
    for pile in cleared.table.piles:
        pile.top = NO_CARD
    return cleared


def known_hand(game: Game, seat: int, viewer: int) -> list[int]:
    if seat == viewer:
        return list(hand_of(game.seats[seat].holding))
    return list(unpack(game.table.shown[seat].known.bag + game.seats[viewer].known[seat].bag))


def _player(game: Game, seat: int, viewer: int, hidden: bool) -> dict[str, Any]:
    table, shown, over = game.table, game.table.shown[seat], game.match.phase == Phase.MATCH_OVER
    face_up = seat == viewer or table.revealed >> seat & 1 or is_scored(game) or over
    holding = game.seats[seat].holding if face_up and not hidden else None
    known = known_hand(game, seat, seat if holding else viewer)
    melds = (table.melds[number] for number in range(table.meld_count))
    stopped = is_scored(game) and table.ending == Ending.STOP
    notes = {
        "STOP" if stopped else "LAST CHANCE": table.caller == seat,
        "shielded": table.shielded >> seat & 1,
        "stung": table.stinger not in (NOBODY, seat) and not table.shielded >> seat & 1,
    }
    return {
        "total": game.match.totals[seat],
        "hand_size": shown.hand_size,
        "hand": [NAMES[card] for card in known],
        "laid": [_cards_of(meld) for meld in melds if meld.owner == seat],
        "points": holding.points if holding else None,
        "colour_bonus": holding.colour_bonus if holding else None,
        "held": [Event(event).label for event in members(game.match.held[seat])],
        "notes": [note for note, true in notes.items() if true],
    }


def _cards_of(meld: Meld) -> list[str]:
    return [NAMES[card] for card in (meld.first, meld.second, meld.starfish) if card != NO_CARD]


def card_to_discard(game: Game) -> str | None:
    discarding = game.match.phase == Phase.DISCARD
    return NAMES[game.seats[game.match.turn].offered[0]] if discarding else None


def options_seen(game: Game, names: Sequence[str]) -> list[dict[str, Any]]:
    options = _in_order(game, members(game.match.legal))
    return [_worded(_option(game, option, names)) for option in options]


def _worded(option: dict[str, Any]) -> dict[str, Any]:
    words = str(option["description"])
    return {"label": words, **option, "description": words}


def _in_order(game: Game, options: Iterable[int]) -> list[int]:
    """As the page lays them out. A review has the played one first, which a puzzle must hide."""
    options = sorted(options)
    if game.match.phase == Phase.TAKE:
        return sorted(options, key=lambda place: place != Place.DECK)
    laying = game.match.phase == Phase.LAY
    return sorted(options, key=lambda play: laying and play == Play.NOTHING)


def _option(game: Game, option: int, names: Sequence[str]) -> dict[str, Any]:
    phase, key = game.match.phase, option_key(game, option)
    seen = {"key": key, "description": deed_of(game, option, names), "cards": []}
    if phase in PLACE_PHASES:
        return seen | {"place": key, "label": "draw" if option == Place.DECK else f"{key} pile"}
    if phase in CARD_VERBS and option != NO_CARD:
        verb = "swap for" if phase == Phase.SWAP else CARD_VERBS[Phase(phase)]
        return seen | {"cards": [key], "label": verb}
    if phase == Phase.ROB:
        meld = game.table.melds[option]
        return seen | {"cards": _cards_of(meld), "label": f"from {names[meld.owner]}"}
    if phase == Phase.LAY and option != Play.NOTHING:
        effect = _EFFECTS.get(Play(option)) if option < Play.TRIO else "no effect, more points"
        return seen | {"cards": _cards_laid(game, option), "effect": effect}
    if phase == Phase.EVENT:
        return seen | {"event": key}
    return seen


def _cards_laid(game: Game, play: int) -> list[str]:
    trial = Game.from_buffer_copy(game)
    step(trial, play)
    if play == Play.SHIELD:
        return [NAMES[trial.seats[game.match.turn].shield]]
    return _cards_of(trial.table.melds[game.table.meld_count])
