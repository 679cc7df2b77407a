"""A source of games: those that a seat could be in, guessed from its view."""

from simulator.chance import Stream, derive
from simulator.inference.belief import Belief, Beliefs, about_all
from simulator.inference.guess import guess_each
from simulator.inference.opponents import Drawn, Opponents
from simulator.native import entry, kernel, local, members
from simulator.play import Lineup, view_of
from simulator.rollouts.tally import Sample, Weighing, weigh_sample
from simulator.state import NOBODY, Game
from simulator.tally import BATCHES
from simulator.view import View


@kernel
def guess_by_seat(game: Game, beliefs: Beliefs, key: int, guessed: Game) -> None:
    stream = local(Stream)
    stream.state = key
    guess_each(view_of(game, local(View)), beliefs, stream, guessed)


@kernel
def guess_anew(game: Game, belief: Belief, key: int, guessed: Game) -> None:
    guess_by_seat(game, about_all(belief, local(Beliefs)), key, guessed)


@entry
def weigh_guesses(
    game: Game,
    lineup: Lineup,
    opponents: Opponents,
    weighing: Weighing,
    asked: Game,
    seed: int,
    first: int,
    end: int,
) -> int:
    """Weigh guesses `first` to `end` - 1 at the position of the seat that acts in `asked`.

    Returns NOBODY, or the number of the sample that was cancelled or left `game` in a fault.
    """
    sample, drawn = local(Sample), local(Drawn)
    sample.options, sample.with_discard = asked.match.legal, False
    for option in members(sample.options):
        sample.actions[option] = option
    for number in range(first, end):
        sample.group = opponents.draw(derive(~seed, number), False, drawn).group
        opponents.seat_from_here(drawn, lineup)
        guess_by_seat(asked, drawn.beliefs, derive(seed, number), sample.game)
        if not weigh_sample(weighing, sample, number % BATCHES, game, lineup):
            return number
    return NOBODY
