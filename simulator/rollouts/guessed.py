"""Adding up what each option of a decision leads to, over many guesses at the hidden cards."""

from typing import Annotated

from simulator.cards import CARD_NUMBERS
from simulator.chance import Stream, derive
from simulator.engine import rivals_of
from simulator.inference.belief import Belief, Beliefs, about_all
from simulator.inference.guess import guess_each
from simulator.inference.opponents import Opponents, seat_styles
from simulator.moves import Call, Phase
from simulator.native import Row, Struct, copy, entry, kernel, local, members, struct
from simulator.play import Lineup, view_of
from simulator.rollouts.loop import Branches, Outcome, branch
from simulator.rollouts.tally import Explanation
from simulator.state import NOBODY, Game
from simulator.tally import BATCHES, CARDS_BINS, POINTS_BINS
from simulator.view import View


@struct
class Sums(Struct):
    """`Outcome`s, added up."""

    win: int
    points: int
    margin: int
    bets: int
    bets_won: int
    decided: int

    def add(self, outcome: Outcome) -> None:
        self.win += outcome.win
        self.points += outcome.points
        self.margin += outcome.margin
        self.bets += outcome.bet
        self.bets_won += outcome.bet_won
        self.decided += outcome.decided


@struct
class RolloutBatch(Struct):
    """One batch of samples. The histograms are of the opponent who has the most."""

    samples: int
    rival_cards: Annotated[Row[int], CARDS_BINS]
    rival_points: Annotated[Row[int], POINTS_BINS]
    rival_points_after_bet: Annotated[Row[int], POINTS_BINS]
    options: Annotated[Row[Sums], CARD_NUMBERS]

    def note_rivals(self, game: Game, branches: Branches) -> None:
        """Count a sample whose options have just been branched."""
        match, most = game.match, 0
        for other in rivals_of(match, match.turn):
            most = max(most, game.seats[other].holding.points)
        self.samples += 1
        self.rival_cards[min(game.table.most_rival_cards(match.turn), CARDS_BINS - 1)] += 1
        self.rival_points[min(most, POINTS_BINS - 1)] += 1
        if match.phase == Phase.CALL and match.legal >> Call.LAST_CHANCE & 1:
            after = branches.outcomes[Call.LAST_CHANCE].rival_points
            self.rival_points_after_bet[min(after, POINTS_BINS - 1)] += 1


@struct
class Rollouts(Struct):
    belief: Belief  # about the opponents that are not unknown
    opponents: Opponents
    branches: Branches
    batches: Annotated[Row[RolloutBatch], BATCHES]
    explanation: Explanation

    def note_rivals(self, batch: int, game: Game) -> None:
        self.batches[batch].note_rivals(game, self.branches)
        self.explanation.note_hands(batch, game)

    def add(self, batch: int, option: int, outcome: Outcome) -> None:
        self.batches[batch].options[option].add(outcome)
        self.explanation.add(batch, option, outcome)


@kernel
def guess_by_seat(game: Game, beliefs: Beliefs, key: int, guessed: Game) -> None:
    stream = local(Stream)
    stream.state = key
    guess_each(view_of(game, local(View)), beliefs, stream, guessed)


@kernel
def guess_anew(game: Game, belief: Belief, key: int, guessed: Game) -> None:
    guess_by_seat(game, about_all(belief, local(Beliefs)), key, guessed)


@entry
def weigh_samples(
    game: Game, lineup: Lineup, rollouts: Rollouts, seed: int, first: int, end: int
) -> int:
    """Branch every option in guesses `first` to `end` - 1 at the acting seat's position.

    Returns NOBODY, or the number of the sample that was cancelled or left `game` in a fault.
    """
    guessed, options = local(Game), game.match.legal
    rollouts.branches.explains = True
    beliefs, players = about_all(rollouts.belief, local(Beliefs)), game.match.setup.players
    for sample in range(first, end):
        seat_styles(rollouts.opponents, lineup, players, derive(~seed, sample), False, beliefs)
        guess_by_seat(game, beliefs, derive(seed, sample), guessed)
        if not branch(guessed, lineup, options, rollouts.branches) or lineup.cancelled:
            copy(game, guessed)
            return sample
        rollouts.note_rivals(sample % BATCHES, guessed)
        for option in members(options):
            rollouts.add(sample % BATCHES, option, rollouts.branches.outcomes[option])
    return NOBODY
