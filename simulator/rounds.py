"""Between goes: dealing, scoring a round, moving the events, and ending the match."""

from simulator import deck, tracking
from simulator.cards import NO_CARD
from simulator.chance import Stream, derive
from simulator.events import ALL_EVENTS, HANDICAPS, NO_EVENT
from simulator.moves import PROCEED, Ending, Phase, named_card
from simulator.native import choose, clear, copy, entry, kernel, local, popcount
from simulator.rules import MAX_PLAYERS
from simulator.state import NOBODY, Game, Match

_EVENT_KEYS = 1 << 32  # apart from the rounds' own keys


@kernel
def wait(match: Match, phase: int, legal: int) -> None:
    match.phase = phase
    match.legal = legal


@entry
def start_match(game: Game, key: int, coin_key: int) -> int:
    """Begin a match under `game.match.setup`, with seat 0 to start."""
    match, secrets = game.match, game.secrets
    secrets.key, secrets.coin_key = key, coin_key
    match.round = match.starter = match.turn = match.winners = match.event_discards = 0
    match.event, match.event_deck = NO_EVENT, ALL_EVENTS
    for seat in range(MAX_PLAYERS):
        match.totals[seat] = match.held[seat] = 0
    if match.setup.pepper:
        _turn_up_event(game, PROCEED)
    _gather_cards(game)
    return 0


@entry
def dictate_start(game: Game, starter: int, event: int) -> int:
    """Say who begins a match that has just been started, and under which event, if any."""
    match = game.match
    match.starter, match.event, match.event_deck = starter, event, ALL_EVENTS & ~(1 << event)
    _gather_cards(game)
    return 0


@kernel
def _gather_cards(game: Game) -> None:
    match, table, secrets = game.match, game.table, game.secrets
    clear(table)
    table.caller = table.stinger = NOBODY
    table.deck_size = match.setup.deck_size
    copy(secrets.deck, match.setup.deck)
    secrets.gone[0] = secrets.gone[1] = 0
    seed_round(game)
    for seat in range(match.setup.players):
        private = game.seats[seat]
        clear(private)
        private.shield = NO_CARD
        private.coin.state = derive(secrets.coin_key, match.round * MAX_PLAYERS + seat)
        private.holding.begin(match.events_of(seat), match.setup.white_counts)
    match.turn = match.starter
    wait(match, Phase.DEAL, 1 << PROCEED)


@kernel
def seed_round(game: Game) -> None:
    secrets = game.secrets
    secrets.shuffle.state = derive(secrets.key, 2 * game.match.round)
    secrets.steals.state = derive(secrets.key, 2 * game.match.round + 1)


@kernel
def turn_up_piles(game: Game, action: int) -> None:
    for side in range(2):
        game.table.piles[side].cards[0] = NO_CARD
        tracking.put_on_pile(game.table, side, deck.draw(game, named_card(action, side)))


@kernel
def win_by_mermaids(game: Game, seat: int) -> None:
    game.table.ending = Ending.MERMAIDS
    game.match.winners = 1 << seat
    wait(game.match, Phase.MATCH_OVER, 0)


@entry
def end_round(game: Game, ending: int) -> int:
    match, table = game.match, game.table
    table.ending = ending
    match.starter = match.setup.next_seat(
        match.turn if ending == Ending.EMPTY_DECK else table.caller
    )
    if ending == Ending.STOP:
        for seat in range(match.setup.players):
            table.scored[seat] = game.seats[seat].holding.points
    elif ending == Ending.LAST_CHANCE:
        _settle_bet(game)
    best = 0
    for seat in range(match.setup.players):
        match.totals[seat] += table.scored[seat]
        best = max(best, match.totals[seat])
    if best >= match.setup.target:
        match.winners = _winners(game)
    if match.winners or match.round + 1 >= match.setup.max_rounds:
        wait(match, Phase.MATCH_OVER, 0)
    else:
        wait(match, Phase.ROUND_OVER, 1 << PROCEED)
    return 0


@kernel
def _settle_bet(game: Game) -> None:
    table, players = game.table, game.match.setup.players
    most = 0
    for seat in range(players):
        most = max(most, game.seats[seat].holding.points)
    won = game.seats[table.caller].holding.points == most
    table.bet_won = won
    for seat in range(players):
        holding, called = game.seats[seat].holding, seat == table.caller
        table.scored[seat] = (called == won) * holding.points + (
            called | won
        ) * holding.colour_bonus


@kernel
def _winners(game: Game) -> int:
    match = game.match
    best, winners, seat = -1, 0, match.turn
    for lateness in range(match.setup.players):
        seat = match.setup.next_seat(seat)
        tie_break = lateness if match.setup.last_player_wins_ties else game.table.scored[seat]
        rank = match.totals[seat] << 16 | tie_break
        winners = choose(rank > best, 0, winners) | (rank >= best) << seat
        best = max(best, rank)
    return winners


@kernel
def events_to_come(match: Match) -> int:
    """A bit for each event that could follow a round that is over."""
    later = local(Match)
    copy(later, match)
    _hand_out_event(later)
    return (later.event_deck or later.event_discards) if match.setup.pepper else 0


@kernel
def next_round(game: Game, action: int) -> None:
    match = game.match
    match.round += 1
    if match.setup.pepper:
        holder = _hand_out_event(match)
        _turn_up_event(game, action)
        if holder != NOBODY and popcount(match.held[holder]) == 2:
            match.turn = holder
            wait(match, Phase.EVENT, match.held[holder])
            return
    _gather_cards(game)


@kernel
def keep_event(game: Game, event: int) -> None:
    match = game.match
    match.event_discards |= match.held[match.turn] ^ 1 << event
    match.held[match.turn] = 1 << event
    _gather_cards(game)


@kernel
def _sole(match: Match, sign: int) -> int:
    """The seat with the highest total (`sign` 1) or the lowest (-1), or NOBODY on a tie."""
    found, best = 0, sign * match.totals[0]
    for seat in range(1, match.setup.players):
        total = sign * match.totals[seat]
        found = choose(total > best, seat, choose(total == best, NOBODY, found))
        best = max(best, total)
    return found


@kernel
def deserved_events(match: Match, seat: int) -> int:
    """A bit for each event that a seat may hold at these totals."""
    return (seat == _sole(match, 1)) * HANDICAPS | (seat == _sole(match, -1)) * ~HANDICAPS


@kernel
def _hand_out_event(match: Match) -> int:
    """Discard the events that their holders no longer deserve, and give out the round's."""
    holder = NOBODY
    for seat in range(match.setup.players):
        deserved = deserved_events(match, seat)
        match.event_discards |= match.held[seat] & ~deserved
        match.held[seat] &= deserved
        holder = choose(deserved >> match.event & 1, seat, holder)
    if holder == NOBODY:
        match.event_discards |= 1 << match.event
    else:
        match.held[holder] |= 1 << match.event
    return holder


@kernel
def _turn_up_event(game: Game, action: int) -> None:
    match, secrets = game.match, game.secrets
    if not match.event_deck:
        match.event_deck, match.event_discards = match.event_discards, 0
    stream = local(Stream)
    stream.state = derive(secrets.key, _EVENT_KEYS + match.round)
    match.event = stream.one_of(match.event_deck) if action == PROCEED else named_card(action, 0)
    match.event_deck &= ~(1 << match.event)
