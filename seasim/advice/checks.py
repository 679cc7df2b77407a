"""Refusing a position that cannot arise, or that leaves nothing to decide, with the reason."""

from collections.abc import Iterable

from seasim.advice.bounds import known_score, most_described
from seasim.advice.position import Player, Position
from seasim.reading.card_text import Face, check_deck
from seasim.reading.laid import group_played
from simulator.cards import BASE_DECK, FULL_DECK, Kind
from simulator.errors import SeasimError
from simulator.events import HANDICAPS, Event
from simulator.moves import Phase

_DRAWN = {Phase.KEEP: "the two cards that you drew", Phase.DISCARD: "the one card to discard"}


def check(position: Position) -> None:
    check_deck(position.faces(), position.rules.salt)
    _check_events(position)
    for place, player in enumerate(position.seats):
        _check_player(position, player, name_of(position, place))
    _check_card_counts(position)
    _check_decision(position)
    _check_points(position)


def name_of(position: Position, place: int) -> str:
    return "you" if not place else f"opponent {place}" if position.seats[2:] else "the opponent"


def laid_size(player: Player) -> int | None:
    """How many cards lie face up before a player, if that is given."""
    if player.played is not None:
        return len(player.played) - _shields(player.played)
    if player.cards is None or player.hand_size is None:
        return None
    return player.cards - player.hand_size


def hand_size(player: Player) -> int | None:
    """How many cards an opponent holds, if that is given."""
    laid = laid_size(player)
    return player.hand_size if player.cards is None or laid is None else player.cards - laid


def _shields(played: Iterable[Face]) -> int:
    return sum(face.kind == Kind.SHELL for face in played)


def _check_events(position: Position) -> None:
    if position.has_events and not position.rules.pepper:
        raise SeasimError("events belong to Extra Pepper; add the expansion 'pepper'")
    held = {place: p.event for place, p in enumerate(position.seats) if p.event is not None}
    for place, event in held.items():
        handicap = HANDICAPS >> event & 1
        holder = "the sole leader" if handicap else "a player who is alone in last place"
        if [position.event, *held.values()].count(event) > 1:
            raise SeasimError(f"there is only one {event.label} event, but it is named twice")
        if sum(HANDICAPS >> other & 1 == handicap for other in held.values()) > 1:
            raise SeasimError(f"two players hold events that only {holder} can hold")
        if score := position.score:
            extreme = max(score) if handicap else min(score)
            if score[place] != extreme or score.count(extreme) > 1:
                raise SeasimError(
                    f"{name_of(position, place)} cannot hold the {event.label}: only {holder} can"
                )


def _check_player(position: Position, player: Player, name: str) -> None:
    group_played(player.played or (), position.events_of(player))
    if known_score(position, player).wins_by_mermaids:
        raise SeasimError(f"the match is already over: the mermaids have won it for {name}")
    laid, held, known = laid_size(player), hand_size(player), len(player.hand or ())
    problem = ""
    if player.hand_size is not None and held != player.hand_size:
        problem = f"{player.hand_size} cards in hand and {laid} laid are not {player.cards}"
    elif laid is not None and (laid < 0 or (held or 0) < 0):
        problem = (
            f"more cards are {'in hand' if laid < 0 else 'laid'} than the {player.cards} in all"
        )
    elif laid == 1 or (laid and laid % 2 and not position.rules.salt):
        problem = f"that leaves {laid} laid, but cards are laid in twos"
    elif (most := player.cards if held is None else held) is not None and known > most:
        problem = f"{known} cards are known in a hand of at most {most}"
    if problem:
        raise SeasimError(f"the counts do not add up for {name}: {problem}")


def _fewest_and_exact(player: Player, mine: bool) -> tuple[int, bool]:
    """The fewest cards that a player has, and whether they cannot have more."""
    shields, held = _shields(player.played or ()), hand_size(player)
    if player.cards is not None:
        return player.cards + shields, True
    whole_hand = held is not None or (mine and player.hand is not None)
    fewest = max(held or 0, len(player.hand or ())) + len(player.played or ())
    return fewest, whole_hand and player.played is not None


def _check_card_counts(position: Position) -> None:
    size = len(FULL_DECK if position.rules.salt else BASE_DECK)
    counts = [_fewest_and_exact(p, not place) for place, p in enumerate(position.seats)]
    owned = sum(fewest for fewest, _ in counts) + len(position.drawn)
    deck, tops = position.deck or 0, sum(len(top or ()) for top in position.tops)
    problem = ""
    if owned + deck + tops > size:
        problem = f"that makes at least {owned + deck + tops} cards, but the game has {size}"
    elif deck > size - 2:
        problem = f"the deck never has more than {size - 2} cards, once the piles are turned up"
    elif position.deck is not None and all(exact for _, exact in counts):
        piled = size - owned - deck
        most = 0 if position.tops == ((), ()) else owned + 2
        if piled > most:
            problem = (
                f"the players have {owned} cards and the deck {deck}, which leaves {piled} for "
                f"the piles, but those cannot have more than {most}"
            )
    if not problem and position.deck is not None and position.me.hand is None:
        left = size - deck - tops - owned + counts[0][0]
        if (position.points or 0) > most_described(position, position.me, left):
            problem = f"that leaves you at most {left} cards, too few for {position.points} points"
    if problem:
        raise SeasimError(f"the counts do not add up: {problem}")


def _check_decision(position: Position) -> None:
    decision, drawn = position.decision, position.drawn
    if decision in _DRAWN and len(drawn) != (2 if decision == Phase.KEEP else 1):
        raise SeasimError(f"for a {decision.label} decision, name {_DRAWN[decision]} as 'drawn'")
    if drawn and decision not in _DRAWN:
        raise SeasimError(f"a {decision.label} decision has no drawn cards; add them to the hand")
    if decision == Phase.KEEP and drawn[0].kind == drawn[1].kind:
        if drawn[0].card is None or drawn[1].card is None:
            raise SeasimError("the drawn cards differ only in colour, so give both colours")
        if drawn[0] == drawn[1]:
            raise SeasimError("the drawn cards are the same, so there is nothing to decide")
    if decision == Phase.DISCARD and () in position.tops:
        raise SeasimError("an empty pile must get the discard, so there is nothing to decide")
    if decision == Phase.TAKE and position.tops.count(()) + (position.deck == 0) > 1:
        raise SeasimError("with no second place to take from, there is nothing to decide")
    if decision == Phase.LAY and position.me.hand is None:
        raise SeasimError("for a lay decision, name the cards of your hand")


def _check_points(position: Position) -> None:
    me, score = position.me, known_score(position, position.me)
    for what, given, (least, most) in (
        ("points", position.points, score.points_range),
        ("as a colour bonus", position.colour_bonus, score.colour_bonus_range),
    ):
        if given is not None and (given < least or (given > most and me.hand is not None)):
            span = f"{least} to {most}" if least < most else str(least)
            scored = span if me.hand is not None else f"at least {least}"
            raise SeasimError(f"your cards score {scored} {what}, not {given}")
    points = position.points
    if points is None and me.hand is not None:
        points = score.points_range[1]
    if position.decision == Phase.CALL and points is not None and points < score.points_to_call:
        chest = " under the treasure chest" * (Event.TREASURE_CHEST in position.events_of(me))
        raise SeasimError(
            f"too few points to call: you have {points}, and a call needs {score.points_to_call}"
            f"{chest}; to ask about another choice, name the decision: take, keep, discard or lay"
        )
