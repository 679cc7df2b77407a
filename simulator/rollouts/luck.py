"""Luck: for each chance event, the win chance after it less the one expected before it.

It averages to nothing whatever the judge's errors, so a result less its luck is a less noisy
measure of the same thing. GNU Backgammon does this in rollouts, and AIVAT (Burch and others, 2018)
for poker.
"""

from simulator.chance import Stream, derive
from simulator.engine import step
from simulator.moves import DECISIONS, PROCEED, Phase, naming
from simulator.native import copy, entry, kernel, local
from simulator.play import Lineup, apply, decide
from simulator.rollouts.judge import Judge
from simulator.state import Deck, Game


@kernel
def is_chance(game: Game) -> bool:
    phase = game.match.phase
    eventless = phase == Phase.ROUND_OVER and not game.match.setup.pepper
    return DECISIONS <= phase < Phase.MATCH_OVER and not eventless


@entry
def expected_chance(judge: Judge, game: Game, seat: int, outcomes: int, key: int) -> int:
    """A seat's mean chance over so many other outcomes of the chance event that `game` awaits.

    They are dealt from one shuffle until it runs out, so that they cover the deck evenly.
    """
    trial, deck, stream, phase = local(Game), local(Deck), local(Stream), game.match.phase
    cards = 2 if phase == Phase.DEAL else game.table.owed
    cards *= phase != Phase.STEAL and phase != Phase.ROUND_OVER
    copy(deck, game.secrets.deck)
    stream.state, left, total = key, 0, 0
    for _ in range(outcomes):
        copy(trial, game)
        trial.secrets.key, trial.secrets.steals.state = stream.bits(), stream.bits()
        action, left = PROCEED, left if left >= cards else game.table.deck_size
        for position in range(cards):
            at, left = stream.below(left), left - 1
            deck.cards[at], deck.cards[left] = deck.cards[left], deck.cards[at]
            action |= naming(deck.cards[left], position)
        step(trial, action)
        total += judge.glance(trial, seat)
    return (total + stream.below(outcomes)) // outcomes  # rounded at random, and so without bias


@entry
def luck_of(judge: Judge, game: Game, action: int, seat: int, outcomes: int, key: int) -> int:
    """How much a chance event's `action` helps a seat, in units of CERTAIN."""
    after = local(Game)
    copy(after, game)
    step(after, action)
    return judge.glance(after, seat) - expected_chance(judge, game, seat, outcomes, key)


@entry
def round_with_luck(game: Game, lineup: Lineup, judge: Judge, seat: int, outcomes: int) -> int:
    """`play_round`, but it returns the seat's luck."""
    match, luck = game.match, 0
    while match.phase < Phase.MATCH_OVER:
        chance = is_chance(game)
        if chance:  # options that share their chance then share its noise too
            key = derive(game.secrets.shuffle.state, game.secrets.steals.state + match.phase)
            luck -= expected_chance(judge, game, seat, outcomes, key)
        if not apply(game, lineup, decide(game, lineup)):
            break
        if chance:
            luck += judge.glance(game, seat)
        if match.phase == Phase.ROUND_OVER:
            break
    return luck
