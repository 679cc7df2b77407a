"""Refusing a position that cannot arise, or that leaves nothing to decide, with the reason."""

from collections import Counter
from dataclasses import replace

from seasim.advice.describing.bounds import known_score, most_described
from seasim.advice.describing.choices import NothingToDecide, choices_of
from seasim.advice.describing.position import SIDES, SWAPPING, KnownPlayer, Position
from seasim.reading.card_text import check_deck, colours_of
from seasim.reading.laid import group_played
from simulator.errors import SeasimError, listed
from simulator.events import Event
from simulator.moves import Phase, Play
from simulator.state import PEEK_SIZE

_DRAWN = {
    Phase.KEEP: ((2,), "two drawn cards"),
    Phase.DISCARD: ((1,), "one drawn card, the one to discard"),
    Phase.PEEK: (range(2, PEEK_SIZE + 1), f"2 to {PEEK_SIZE} drawn cards, the lobster's"),
}
_ONLY_FOR = {
    "pile": (Phase.SEARCH,),
    "duo": (Phase.VICTIM,),
    "victim": SWAPPING,
    "wanted": (Phase.GIVE,),
    "new_event": (Phase.EVENT,),
}
_BETWEEN_ROUNDS = {"players", "decision", "score", "starter", "event", "held_event", "new_event"}


def check(position: Position) -> Position:
    """The position, with the round's event if that was left out and it makes no sense without."""
    if position.rules.pepper and position.event is None:
        position = replace(position, event=_missing_event(position))
    try:
        _check(position)
    except SeasimError:
        if events := _fitting_events(position):
            return replace(position, event=events[0])
        raise
    return position


def possible_events(position: Position) -> list[Event]:
    """What the round's event could be in a checked position, and still leave all its options."""
    if position.event is not None:
        return [position.event]
    options = {choice.option for choice in choices_of(position)}
    return [
        event
        for event in _fitting_events(position)
        if options <= {choice.option for choice in choices_of(replace(position, event=event))}
    ]


def _missing_event(position: Position) -> Event | None:
    """The event that gives the decision, unless it is known to apply."""
    rodeo = position.effect in (Play.SWIMMERS, Play.SHARKS)
    if not rodeo and position.decision != Phase.ANGELFISH:
        return None
    needed = Event.WATER_RODEO if rodeo else Event.ANGELFISH
    return None if needed in position.events_of(position.me) else needed


def _fitting_events(position: Position) -> list[Event]:
    def fits(event: Event) -> bool:
        try:
            _check(replace(position, event=event))
        except SeasimError:
            return False
        return True

    return list(filter(fits, Event)) if position.rules.pepper and position.event is None else []


def _check(position: Position) -> None:
    _check_events(position)
    _check_decision(position)
    check_deck(position.faces(), position.rules.salt)
    _check_moment(position)
    for place, player in enumerate(position.seats):
        _check_player(position, player, position.name_of(place))
    _check_piles(position)
    _check_card_counts(position)
    choices_of(position)
    for place in range(len(position.seats)):
        _check_points(position, place)


def _check_events(position: Position) -> None:
    if position.has_events and not position.rules.pepper:
        raise SeasimError("events belong to Extra Pepper; turn on the expansion 'pepper'")
    events = [*enumerate(player.event for player in position.seats), (0, position.new_event)]
    held = [(place, event) for place, event in events if event is not None]
    if len({event.hinders for place, event in held if not place}) > 1:
        raise SeasimError("you cannot have both events: one is the leader's, and the other is not")
    for place, event in held:
        holder = "the sole leader" if event.hinders else "a player who is alone in last place"
        if [position.event, *(other for _, other in held)].count(event) > 1:
            raise SeasimError(f"there is only one {event.words} event, but it is named twice")
        if any(other.hinders == event.hinders for at, other in held if at != place):
            raise SeasimError(f"two players hold events that only {holder} can hold")
        if score := position.score:
            extreme = max(score) if event.hinders else min(score)
            if score[place] != extreme or score.count(extreme) > 1:
                raise SeasimError(
                    f"{position.name_of(place)} cannot hold the {event.words}: only {holder} can"
                )


def _check_player(position: Position, player: KnownPlayer, name: str) -> None:
    group_played(player.played or (), position.events_of(player))
    if known_score(position, player).wins_by_mermaids:
        raise SeasimError(f"the match is already over: the mermaids have won it for {name}")
    laid, held, known = player.laid, player.held, len(player.hand or ())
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


def _check_piles(position: Position) -> None:
    for side, pile in zip(SIDES, position.piles, strict=True):
        if pile.least > (0 if pile.is_empty else pile.size or pile.least):
            size = "is empty" if pile.is_empty else f"has {pile.size}"
            raise SeasimError(f"the {side.label} pile {size}, but also {pile.least} or more cards")


def _check_card_counts(position: Position) -> None:
    size, me, piles = position.deck_in_all, position.me, position.piles
    owned = sum(player.fewest for player in position.seats) + len(position.drawn)
    deck, least = position.deck or 0, sum(pile.least for pile in piles)
    problem = ""
    if position.unplaced < 0:
        problem = f"that makes at least {owned + deck + least} cards, but the game has {size}"
    elif deck > size - 2:
        problem = f"the deck never has more than {size - 2} cards, once the piles are turned up"
    elif position.deck is not None and all(player.is_counted for player in position.seats):
        piled, counted = size - owned - deck, all(p.is_empty or p.size for p in piles)
        most = min(owned + 2, least if counted else size)
        if piled > most:
            problem = (
                f"the players have {owned} cards and the deck {deck}, which leaves {piled} for "
                f"the piles, but those cannot have more than {most}"
            )
    if not problem and position.deck is not None and me.hand is None:
        left = position.unplaced + me.fewest
        if (me.points or 0) > most_described(position, me, left):
            problem = f"that leaves you at most {left} cards, too few for {me.points} points"
    if problem:
        raise SeasimError(f"the counts do not add up: {problem}")


def _check_decision(position: Position) -> None:
    decision, drawn, given = position.decision, position.drawn, position.to_dict()
    name = f"{'an' if decision.label[0] in 'ae' else 'a'} {decision.label} decision"
    if decision in _DRAWN and len(drawn) not in _DRAWN[decision][0]:
        raise SeasimError(f"{name} needs {_DRAWN[decision][1]}")
    if drawn and decision not in _DRAWN:
        instead = "the pile" if decision == Phase.SEARCH else "the hand"
        raise SeasimError(f"{name} has no drawn cards; add them to {instead}")
    spare = [key for key, only in _ONLY_FOR.items() if key in given and decision not in only]
    if decision == Phase.EVENT:
        spare += [key for key in given if key not in (*_BETWEEN_ROUNDS, "opponent_event")]
    if spare:
        raise SeasimError(f"{name} has no {spare[0].replace('_', ' ')}; leave it out")
    if (needed := _missing_event(position)) is not None:
        raise SeasimError(f"{name} like this needs Extra Pepper's {needed.label} event")
    if decision == Phase.PILE and Event.HERMIT_CRAB in position.events_of(position.me):
        raise NothingToDecide("the hermit crab has you search both piles")
    if decision == Phase.ANGELFISH:
        tops = [face for pile in position.piles for face in pile.top or ()]
        colours = [colours_of(top.kind) if top.colour is None else [top.colour] for top in tops]
        if len(tops) == 2 and not set(colours[0]) & set(colours[1]):
            raise SeasimError("the angelfish gives a card only if both piles' tops share a colour")


def _check_moment(position: Position) -> None:
    """A bet, a sting and a duo's effect, against what else is said."""
    me = position.me
    if position.caller == 0:
        raise SeasimError(
            "once you have called you have no more choices; the caller is an opponent"
        )
    if position.caller and position.decision == Phase.CALL:
        raise SeasimError("nobody may call in a last go; ask about a take, keep, discard or lay")
    if position.stinger is not None and not position.rules.salt:
        raise SeasimError("the jellyfish is from Extra Salt; turn on the expansion 'salt'")
    if position.stinger and not (me.shields and Event.CORAL_REEF in position.events_of(me)):
        raise SeasimError(
            "stung, you take the top deck card and have nothing to decide, unless the coral reef's "
            "shell shields you; if you laid the jellyfish yourself, say 'me' for who did"
        )
    laid = Counter(face.kind for face in me.played or ())
    if Counter(face.kind for face in position.implied) - laid:
        cards = listed(face.words() for face in position.implied)
        raise SeasimError(f"this comes after laying a {cards}, so add them to your played duos")
    if position.victim == 0 or (position.victim and position.is_protected(position.victim)):
        raise SeasimError(
            "the victim is an opponent who has no shield and has not shown their hand"
        )


def _check_points(position: Position, place: int) -> None:
    player, name = position.seats[place], position.name_of(place)
    if place and not position.is_shown(place):
        if player.points is not None:
            raise SeasimError(
                f"you cannot know the points of {name} until LAST CHANCE shows that hand; "
                "name the caller, or the cards that you know"
            )
        return
    score, whole = known_score(position, player), player.is_all_named
    for what, given, (least, most) in (
        ("points", player.points, score.points_range),
        ("as a colour bonus", None if place else position.colour_bonus, score.colour_bonus_range),
    ):
        if given is not None and (given < least or (given > most and whole)):
            span = f"{least} to {most}" if least < most else str(least)
            cards = f"the cards of {name}" if place else "your cards"
            scored = span if whole else f"at least {least}"
            raise SeasimError(f"{cards} score {scored} {what}, not {given}")
    points = score.points_range[1] if player.points is None and whole else player.points
    calls = place == position.caller if place else position.decision == Phase.CALL
    if calls and points is not None and points < score.points_to_call:
        chest = " under the treasure chest" * (Event.TREASURE_CHEST in position.events_of(player))
        other = "; or ask about another decision: take, keep, discard or lay"
        raise SeasimError(
            f"too few points to call: {name} {'has' if place else 'have'} {points}, and a call "
            f"needs {score.points_to_call}{chest}{other * (not place)}"
        )
