"""One player's go: take a card, lay duos, then pass or call. effects.py has the duos."""

from simulator import deck, rounds, tracking
from simulator.cards import COLOUR_OF, KIND_OF, NO_CARD, UNIT
from simulator.events import TREASURE_CHEST_POINTS, Event
from simulator.holding import Holding
from simulator.kinds import KIND_SHIFT, SALT_KINDS, Colour, Kind, count, fields_of
from simulator.moves import PROCEED, Call, Ending, Phase, Place, Play, named_card
from simulator.native import choose, entry, kernel
from simulator.rounds import wait
from simulator.scoring import COLLECTIONS
from simulator.state import NOBODY, Game, Setup

_DOLPHIN_BAIT = COLLECTIONS | 1 << Kind.SEAHORSE
_PAIRS = sum(
    fields_of(kind) - (1 << KIND_SHIFT[kind]) for kind in (Kind.CRAB, Kind.BOAT, Kind.FISH)
)
_LAYABLE = _PAIRS | fields_of(Kind.LOBSTER)
_SWIMMERS, _PARTNERS = fields_of(Kind.SWIMMER), fields_of(Kind.SHARK, Kind.JELLYFISH)
_SALT_FIELDS = fields_of(*SALT_KINDS)
_LAYING_EVENTS = 1 << Event.WATER_RODEO | 1 << Event.CORAL_REEF
BOTH_PILES = 1 << Place.LEFT | 1 << Place.RIGHT


@kernel
def under(game: Game, event: int) -> int:
    """Whether `event` applies to the acting player."""
    return game.seats[game.match.turn].holding.events >> event & 1


@kernel
def receive(game: Game, seat: int, card: int) -> None:
    game.seats[seat].holding.add(card)
    game.table.shown[seat].hand_size += 1


@kernel
def wins_by_mermaids(game: Game, seat: int) -> bool:
    """End the match if `seat` has the mermaids for it."""
    if not game.seats[seat].holding.has_winning_mermaids:
        return False
    rounds.win_by_mermaids(game, seat)
    return True


@kernel
def filled_piles(game: Game) -> int:
    piles = game.table.piles
    return (piles[Place.LEFT].height > 0) | (piles[Place.RIGHT].height > 0) << Place.RIGHT


@kernel
def begin_go(game: Game, seat: int) -> None:
    table = game.table
    game.match.turn = seat
    table.goes += 1
    if table.stinger != NOBODY:
        if table.stinger == seat:
            table.stinger = NOBODY
        table.stung = table.stinger != NOBODY and not table.shielded >> seat & 1
        if table.stung:
            owe(game, 1)
            return
    begin_take(game)


@kernel
def begin_take(game: Game) -> None:
    game.table.effect = Play.NOTHING
    places = filled_piles(game) | (game.table.deck_size > 0) << Place.DECK
    if places:
        wait(game.match, Phase.TAKE, places)
    else:
        resume_laying(game)


@kernel
def take(game: Game, place: int) -> None:
    table, seat = game.table, game.match.turn
    if place != Place.DECK:
        receive(game, seat, tracking.take_top(game, place, seat))
        after_take(game)
        return
    left, right = table.piles[Place.LEFT].top, table.piles[Place.RIGHT].top
    table.shown[seat].declined |= 1 << left | 1 << right
    wait_for_cards(game, Phase.DRAW, 2)


@kernel
def wait_for_cards(game: Game, phase: int, cards: int) -> None:
    """Have chance give deck cards, as far as the deck goes."""
    game.table.owed = min(cards, game.table.deck_size)
    wait(game.match, phase, 1 << PROCEED)


@kernel
def draw(game: Game, action: int) -> None:
    first, me = deck.draw(game, named_card(action, 0)), game.seats[game.match.turn]
    if game.table.owed == 1:
        take_last_card(game, first)
        return
    second = deck.draw(game, named_card(action, 1))
    me.offered[0], me.offered[1], me.offered_count = first, second, 2
    me.aside_kinds += UNIT[first] + UNIT[second]
    wait(game.match, Phase.KEEP, 1 << first | 1 << second)


@entry
def take_last_card(game: Game, card: int) -> int:
    receive(game, game.match.turn, card)
    return resume_laying(game)


@kernel
def keep(game: Game, card: int) -> None:
    me = game.seats[game.match.turn]
    me.offered[0] += me.offered[1] - card
    me.offered[1], me.offered_count = card, 1
    me.aside_kinds -= UNIT[card]
    receive(game, game.match.turn, card)
    empty = filled_piles(game) ^ BOTH_PILES
    wait(game.match, Phase.DISCARD, choose(empty, empty, BOTH_PILES))


@kernel
def discard(game: Game, side: int) -> None:
    seat = game.match.turn
    card = game.seats[seat].offered[0]
    game.seats[seat].offered_count = 0
    game.seats[seat].aside_kinds -= UNIT[card]
    tracking.put_on_pile(game.table, side, card)
    game.table.shown[seat].declined |= 1 << card
    if not under(game, Event.DOLPHINS) & _DOLPHIN_BAIT >> KIND_OF[card]:
        after_take(game)
    elif not wins_by_mermaids(game, seat):
        owe(game, 1)


@kernel
def after_take(game: Game) -> None:
    if wins_by_mermaids(game, game.match.turn):
        return
    if under(game, Event.ANGELFISH) and _tops_match(game):
        wait(game.match, Phase.ANGELFISH, BOTH_PILES)
    else:
        begin_lay(game)


@kernel
def _tops_match(game: Game) -> bool:
    left, right = game.table.piles[Place.LEFT].top, game.table.piles[Place.RIGHT].top
    coloured = game.match.setup.white_counts or COLOUR_OF[left] != Colour.WHITE
    return left != NO_CARD and COLOUR_OF[left] == COLOUR_OF[right] and coloured != 0


@kernel
def take_for_angelfish(game: Game, side: int) -> None:
    receive(game, game.match.turn, tracking.take_top(game, side, game.match.turn))
    resume_laying(game)


@entry
def owe(game: Game, cards: int) -> int:
    """Have the player take deck cards unseen, as far as the deck goes."""
    if game.table.deck_size:
        wait_for_cards(game, Phase.TOP, cards)
    else:
        _after_top(game)
    return 0


@kernel
def take_owed(game: Game, action: int) -> None:
    for at in range(game.table.owed):
        receive(game, game.match.turn, deck.draw(game, named_card(action, at)))
    _after_top(game)


@kernel
def _after_top(game: Game) -> None:
    if game.table.stung:
        if not wins_by_mermaids(game, game.match.turn):
            wait(game.match, Phase.CALL, 1 << Call.CONTINUE)
    elif game.table.effect == Play.NOTHING:  # the dolphins' card, within the take step
        after_take(game)
    else:
        resume_laying(game)


@entry
def resume_laying(game: Game) -> int:
    """Go on to the lay step after an effect, unless that won the match."""
    if not wins_by_mermaids(game, game.match.turn):
        begin_lay(game)
    return 0


@kernel
def possible_plays(holding: Holding, shielded: int) -> int:
    """A bit for each `Play` that a hand allows."""
    hand = holding.hand_kinds
    crabs, swimmers = count(hand, Kind.CRAB), count(hand, Kind.SWIMMER)
    sharks = count(hand, Kind.SHARK)
    plays = (
        (count(hand, Kind.FISH) > 1) << Play.FISH
        | (crabs > 1) << Play.CRABS
        | (swimmers * sharks > 0) << Play.SWIMMER_SHARK
        | (count(hand, Kind.BOAT) > 1) << Play.BOATS
    )
    if not (hand & _SALT_FIELDS | holding.events):
        return plays
    plays |= (swimmers * count(hand, Kind.JELLYFISH) > 0) << Play.SWIMMER_JELLYFISH
    plays |= (crabs * count(hand, Kind.LOBSTER) > 0) << Play.CRAB_LOBSTER
    rodeo = holding.events >> Event.WATER_RODEO & 1
    plays |= rodeo * ((swimmers > 1) << Play.SWIMMERS | (sharks > 1) << Play.SHARKS)
    plays |= (count(hand, Kind.STARFISH) > 0) * plays << Play.TRIO
    reef = holding.events >> Event.CORAL_REEF & ~shielded & 1
    return plays | reef * (count(hand, Kind.SHELL) > 0) << Play.SHIELD


@kernel
def begin_lay(game: Game) -> None:
    seat = game.match.turn
    holding = game.seats[seat].holding
    hand = holding.hand_kinds
    # Most goes have nothing to lay, and this rules that out in a few instructions.
    if hand & _LAYABLE | (hand & _SWIMMERS) * (hand & _PARTNERS) | holding.events & _LAYING_EVENTS:
        plays = possible_plays(holding, game.table.shielded >> seat)
        if plays:
            wait(game.match, Phase.LAY, plays | 1 << Play.NOTHING)
            return
    begin_call(game)


@kernel
def points_to_call(setup: Setup, events: int) -> int:
    return max(setup.call_points, (events >> Event.TREASURE_CHEST & 1) * TREASURE_CHEST_POINTS)


@kernel
def begin_call(game: Game) -> None:
    holding = game.seats[game.match.turn].holding
    calls = 0
    if holding.points >= game.match.setup.call_points and game.table.caller == NOBODY:
        calls = 1 << Call.LAST_CHANCE | (under(game, Event.DIODON) ^ 1) << Call.STOP
        calls *= holding.points >= points_to_call(game.match.setup, holding.events)
    wait(game.match, Phase.CALL, 1 << Call.CONTINUE | calls)


@kernel
def end_go(game: Game, call: int) -> None:
    match, table = game.match, game.table
    following = match.setup.next_seat(match.turn)
    if call == Call.STOP:
        table.caller = match.turn
        rounds.end_round(game, Ending.STOP)
        return
    if call == Call.LAST_CHANCE:
        table.caller, table.cards_faced = match.turn, table.most_rival_cards(match.turn)
    betting = table.caller != NOBODY
    if not table.deck_size and not (betting and match.setup.bet_survives_empty_deck):
        rounds.end_round(game, Ending.EMPTY_DECK)
    elif following == table.caller:
        rounds.end_round(game, Ending.LAST_CHANCE)
    else:
        if betting:
            tracking.reveal(game, match.turn)
        begin_go(game, following)
