"""The rules as a state machine: read `match.phase` and `match.legal`, then `step`."""

from collections.abc import Iterator

from simulator import deck, effects, go, rounds
from simulator.cards import distinct
from simulator.moves import DECISIONS, Phase, named_card, names_at_most, option_of
from simulator.native import entry, kernel, members
from simulator.rules import Rules
from simulator.state import Game, Match, make_setup


def new_game(rules: Rules, players: int) -> Game:
    """A game under these rules, for `rounds.start_match` to begin."""
    game = Game()
    game.match.setup = make_setup(rules, players)
    return game


@kernel
def rivals_of(match: Match, seat: int) -> Iterator[int]:
    return members((1 << match.setup.players) - 1 ^ 1 << seat)


@kernel
def best_rival_total(match: Match, seat: int) -> int:
    best = 0
    for rival in rivals_of(match, seat):
        best = max(best, match.totals[rival])
    return best


@kernel
def is_legal(game: Game, action: int) -> bool:
    if not game.match.legal >> option_of(action) & 1:
        return False
    return action == option_of(action) or may_name_cards(game, action) != 0


@entry
def may_name_cards(game: Game, action: int) -> int:
    """Whether the cards that a play names, or that are dictated to chance, can be had."""
    phase, first = game.match.phase, named_card(action, 0)
    if phase < DECISIONS:
        return phase == Phase.LAY and effects.holds_named_cards(game, action)
    if phase == Phase.STEAL:
        possible = distinct(game.seats[game.table.victim].holding.hand)
    elif phase == Phase.ROUND_OVER:
        possible = rounds.events_to_come(game.match)
    else:
        return deck.holds_named_cards(game, action, 2 if phase == Phase.DEAL else game.table.owed)
    return possible >> first & names_at_most(action, 1)


@entry
def step(game: Game, action: int) -> int:
    """Play one action. Returns False, and changes nothing, if it is not legal."""
    if not is_legal(game, action):
        return False
    phase = game.match.phase
    if phase == Phase.TAKE:
        go.take(game, action)
    elif phase == Phase.DRAW:
        go.draw(game, action)
    elif phase == Phase.KEEP:
        go.keep(game, action)
    elif phase == Phase.DISCARD:
        go.discard(game, action)
    elif phase == Phase.LAY:
        effects.lay(game, action)
    elif phase == Phase.CALL:
        go.end_go(game, action)
    elif phase == Phase.PILE:
        effects.open_pile(game, action)
    elif phase == Phase.SEARCH:
        effects.search(game, action)
    elif phase == Phase.VICTIM:
        effects.choose_victim(game, action)
    elif phase == Phase.PEEK:
        effects.keep_peeked(game, action)
    elif phase == Phase.SWAP:
        effects.ask_for(game, action)
    elif phase == Phase.GIVE:
        effects.give(game, action)
    elif phase == Phase.ROB:
        effects.rob(game, action)
    elif phase == Phase.ANGELFISH:
        go.take_for_angelfish(game, action)
    elif phase == Phase.EVENT:
        rounds.keep_event(game, action)
    elif phase == Phase.TOP:
        go.take_owed(game, action)
    elif phase == Phase.STEAL:
        effects.steal(game, action)
    elif phase == Phase.LOBSTER:
        effects.peek(game, action)
    elif phase == Phase.ROUND_OVER:
        rounds.next_round(game, action)
    else:
        rounds.turn_up_piles(game, action)
        go.begin_go(game, game.match.starter)
    return True
