"""Matches of the master against itself, turned into examples for its network.

With open hands it learns who wins, by TD(lambda) (Sutton, 1988). From a seat it learns by a short
search: the options that might be best are played on, on the same chance, and judged with open
hands. Some goes are played by bad habits, so that it also meets positions that it would avoid.
"""

from typing import Annotated

from simulator import deck, go
from simulator.cards import KIND_OF, MERMAID_CARD
from simulator.chance import Stream
from simulator.engine import step
from simulator.kinds import Kind
from simulator.moves import DECISIONS, Phase
from simulator.native import (
    POINTER,
    Row,
    Single,
    Struct,
    copy,
    entry,
    kernel,
    local,
    members,
    popcount,
    struct,
)
from simulator.play import Lineup, decide, view_from, view_of
from simulator.rollouts.judge import CERTAIN
from simulator.rollouts.loop import Rollouts, branch
from simulator.rounds import dictate_start, start_match
from simulator.rules import MAX_PLAYERS
from simulator.state import Game, Match
from simulator.view import View, knowledge_of
from strategies.features import Marks
from strategies.master.calls import Rival
from strategies.master.evaluator import (
    POINTS_PER_SCORE,
    ByOption,
    BySeat,
    chance_of,
    chances_of,
    describe_open_hands,
    open_chances,
    open_topic,
    score_options,
    sharpness,
    stake,
)
from strategies.master.mixing import SCORE_PER_POINT, favourite, pick
from strategies.master.network import ONE, TOPIC_OF, Evaluator, output_for
from strategies.master.options import describe_option
from strategies.master.public import next_to_act
from strategies.master.seat import describe_position

MOST_OPTIONS, TABLES, ROOM = 4, 64, 2048  # ROOM is for one table's examples of each sort
_CLOSE = 1.5 * SCORE_PER_POINT  # an option this far behind is studied half as often as an equal
_LEAST_INTEREST = 0.08
_DISCARDS_STUDIED = 0.4  # they are nearly all close, and matter least
_MID_GO_KEPT, _BYSTANDERS = 0.08, 0.05
_ANY_SCORE, _ODD_DEAL = 0.35, 0.04
_CALL_TRIALS = 3
_TRACE = 0.7  # lambda, for each go
_STUDIED, _CALLS_STUDIED = 0.7, 2  # times the stake, the share of decisions


@struct
class Choice(Struct):
    """An example from a seat: a position's marks, then each option's."""

    marks: Marks
    topic: int
    options: int
    ends: Annotated[Row[int], MOST_OPTIONS + 1]  # of the position's marks, then each option's
    outputs: Annotated[Row[int], MOST_OPTIONS]
    scores: Annotated[Row[Single], MOST_OPTIONS]
    win: Single


@struct
class Verdict(Struct):
    """An example with open hands."""

    marks: Marks
    topic: int
    players: int
    sharpness: Single
    wins: Annotated[Row[Single], MAX_PLAYERS]  # by place
    mover: int
    judged: BySeat
    begins_go: bool
    strays: bool  # what follows is not how the master plays, so there is nothing to learn


@struct
class Examples(Struct):
    choices: Annotated[Row[Choice], TABLES * ROOM]
    verdicts: Annotated[Row[Verdict], TABLES * ROOM]


@struct
class SelfPlay(Struct):
    """One table's share of a step."""

    evaluator: Annotated[Evaluator, POINTER]
    examples: Annotated[Examples, POINTER]
    choices: int  # where the next example of each sort goes
    verdicts: int
    end: int  # of the room for them
    learners: int  # a bit for each seat that `evaluator` plays
    habits: Lineup  # who plays the goes that stray
    straying: Annotated[Row[float], MAX_PLAYERS]  # the share of each seat's goes
    rollouts: Rollouts
    stream: Stream


@kernel
def _worth_studying(play: SelfPlay, view: View, scores: ByOption, best: int) -> int:
    """A bit for the best option and some others. The closer one is, the likelier."""
    studied, close = 1 << best, _CLOSE * (3 if knowledge_of(view).phase == Phase.CALL else 1)
    for option in view.options:
        interest = 1 / (1 + ((scores.of[best] - scores.of[option]) / close) ** 2)
        studied |= (play.stream.fraction() < max(_LEAST_INTEREST, interest)) << option
    while popcount(studied) > MOST_OPTIONS:
        studied ^= 1 << play.stream.one_of(studied ^ 1 << best)
    return studied


@kernel
def _search(play: SelfPlay, game: Game, lineup: Lineup, options: int, wins: ByOption) -> None:
    """Calls are played to the end of the round, which is noisy, and so more than once."""
    trials, shuffled = _CALL_TRIALS if game.match.phase == Phase.CALL else 1, local(Game)
    copy(shuffled, game)
    for option in members(options):
        wins.of[option] = 0
    for _ in range(trials):
        shuffled.secrets.shuffle.state = play.stream.bits()
        shuffled.secrets.steals.state = play.stream.bits()
        branch(shuffled, lineup, options, play.rollouts)
        for option in members(options):
            wins.of[option] += play.rollouts.outcomes[option].win // trials


@entry
def _study(play: SelfPlay, game: Game, lineup: Lineup) -> int:
    """Perhaps make an example of a decision. Returns what the master would do."""
    view, scores, wins = view_of(game, local(View)), local(ByOption), local(ByOption)
    score_options(play.evaluator, view, scores)
    best, phase = favourite(view, scores), game.match.phase
    studied = _worth_studying(play, view, scores, best)
    if studied != 1 << best:
        choice, rival = play.examples.choices[play.choices], local(Rival)
        play.choices += 1
        describe_position(view, choice.marks, rival)
        choice.topic, choice.options, choice.ends[0] = TOPIC_OF[phase], 0, choice.marks.count
        # The scale must not depend on anything that the seat cannot see.
        scale = stake(game.match, chance_of(play.evaluator, choice.marks) / ONE)
        _search(play, game, lineup, studied, wins)
        choice.win = wins.of[best] / CERTAIN
        for option in members(studied):
            describe_option(view, choice.marks, phase, option, rival)
            choice.outputs[choice.options] = output_for(phase, option)
            points = 100 * (wins.of[option] - wins.of[best]) / CERTAIN
            choice.scores[choice.options] = points / scale / POINTS_PER_SCORE
            choice.options += 1
            choice.ends[choice.options] = choice.marks.count
    return pick(view, scores, 0.0)


@entry
def _note_verdict(play: SelfPlay, game: Game, begins_go: int, strays: int) -> int:
    verdict, players = play.examples.verdicts[play.verdicts], game.match.setup.players
    play.verdicts += 1
    describe_open_hands(play.evaluator, game, verdict.marks)
    chances_of(play.evaluator, game, verdict.marks, verdict.judged)
    verdict.topic, verdict.players = open_topic(game), players
    verdict.mover, verdict.sharpness = next_to_act(game.match), sharpness(game.match) / ONE
    verdict.begins_go, verdict.strays = begins_go != 0, strays != 0
    if play.stream.fraction() < _BYSTANDERS:
        seat, choice = play.stream.one_of(play.learners), play.examples.choices[play.choices]
        play.choices += 1
        describe_position(view_from(game, seat, local(View)), choice.marks, local(Rival))
        choice.options, choice.ends[0] = 0, choice.marks.count
        choice.win = verdict.judged.of[seat] / ONE
    return 0


@kernel
def _back_up(play: SelfPlay, game: Game, first: int) -> None:
    """Give the verdicts from `first` on their targets, from the end of the match backwards."""
    returns, players = local(BySeat), game.match.setup.players
    open_chances(play.evaluator, game, returns)
    for at in range(play.verdicts - 1, first - 1, -1):
        verdict = play.examples.verdicts[at]
        trace = 0.0 if verdict.strays else _TRACE if verdict.begins_go else 1.0
        for place in range(players):
            seat = (verdict.mover + place) % players
            verdict.wins[place] = returns.of[seat] / ONE
            judged = verdict.judged.of[seat]
            returns.of[seat] = judged + int(trace * (returns.of[seat] - judged))


@entry
def _deal_oddly(game: Game, stream: Stream) -> int:
    """Give out cards as no play would, as a described position might: often duos or mermaids."""
    for seat in range(game.match.setup.players):
        holding, theme = game.seats[seat].holding, stream.below(6)
        for _ in range(stream.below(3) and stream.below(11)):
            card = MERMAID_CARD
            if theme or not deck.copies_left(game, card):
                card = game.secrets.deck.cards[stream.below(game.table.deck_size)]
            if theme == 1 and KIND_OF[card] > Kind.SHARK:
                card = game.secrets.deck.cards[stream.below(game.table.deck_size)]
            if card == MERMAID_CARD and holding.one_mermaid_short:
                theme = 2
            else:
                go.receive(game, seat, deck.draw(game, card))
    return 0


@kernel
def _interest(match: Match, at_deal: BySeat) -> float:
    """How often to study a decision: as much as its round matters, which is public."""
    share = _CALLS_STUDIED if match.phase == Phase.CALL else _STUDIED
    share *= _DISCARDS_STUDIED if match.phase == Phase.DISCARD else match.phase != Phase.PILE
    return share * stake(match, at_deal.of[match.turn] / ONE)


@kernel
def _start_anywhere(game: Game, stream: Stream) -> None:
    match = game.match
    start_match(game, stream.bits(), stream.bits())
    dictate_start(game, stream.below(match.setup.players), match.event)
    if stream.fraction() < _ANY_SCORE:
        for seat in range(match.setup.players):
            match.totals[seat] = stream.below(match.setup.target)


@entry
def play_matches(play: SelfPlay, game: Game, lineup: Lineup, count: int) -> int:
    """Add the examples of `count` matches, as far as there is room."""
    match, stream, at_deal = game.match, play.stream, local(BySeat)
    for _ in range(count):
        _start_anywhere(game, stream)
        first, go_seen, strays = play.verdicts, 0, False
        while match.phase != Phase.MATCH_OVER and max(play.choices, play.verdicts) + 2 < play.end:
            phase = match.phase
            begins_go = game.table.goes != go_seen or phase >= Phase.ROUND_OVER
            if begins_go:  # settled before its chance, or the goes that count would be a biased lot
                share = play.straying[match.turn] * (phase != Phase.ROUND_OVER)
                strays = stream.fraction() < (_ODD_DEAL if phase == Phase.DEAL else share)
                go_seen = game.table.goes
            if begins_go or (phase < DECISIONS and stream.fraction() < _MID_GO_KEPT):
                _note_verdict(play, game, begins_go, strays)
            if phase == Phase.DEAL:
                copy(at_deal, play.examples.verdicts[play.verdicts - 1].judged)
            learning = match.legal & match.legal - 1 and play.learners >> match.turn & 1
            if learning and not strays and stream.fraction() < _interest(match, at_deal):
                step(game, _study(play, game, lineup))
            else:
                step(game, decide(game, play.habits if strays else lineup))
            if phase == Phase.DEAL and strays:
                _deal_oddly(game, stream)
        _back_up(play, game, first)
    return 0
