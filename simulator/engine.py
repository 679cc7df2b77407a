"""The rules as a state machine: read `match.phase` and `match.legal`, then `step`."""

from collections.abc import Iterator

from simulator import effects, go, rounds
from simulator.moves import Phase, option_of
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
    if action == option_of(action):
        return True
    return game.match.phase == Phase.LAY and effects.holds_named_cards(game, action)


@entry
def step(game: Game, action: int) -> int:
    """Play one action. Returns False, and changes nothing, if it is not legal."""
    if not is_legal(game, action):
        return False
    phase = game.match.phase
    if phase == Phase.TAKE:
        go.take(game, action)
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
        go.take_owed(game)
    elif phase == Phase.ROUND_OVER:
        rounds.next_round(game)
    else:
        rounds.turn_up_piles(game)
        go.begin_go(game, game.match.starter)
    return True
