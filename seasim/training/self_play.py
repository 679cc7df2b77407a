"""Matches of the master against itself, turned into examples for its two networks.

The open-hands network learns who wins, by TD(lambda) (Sutton, 1988). The seat's network learns
from a short search: the options that might be best are played on, on the same chance, and the
other network judges where they lead.
"""

from typing import Annotated

from simulator import deck, go
from simulator.cards import KIND_OF, MERMAID_CARD, Kind
from simulator.chance import Stream, derive
from simulator.engine import step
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
from simulator.play import Lineup, decide, seat_match, view_from, view_of
from simulator.rules import MAX_PLAYERS
from simulator.state import NOBODY, Game, Match
from simulator.view import View, knowledge_of
from strategies.expert.features import head_of
from strategies.features import Marks
from strategies.master.calls import Rival
from strategies.master.evaluator import (
    POINTS_PER_SCORE,
    ByOption,
    BySeat,
    Evaluator,
    chance_of,
    chances_of,
    describe_open_hands,
    open_chances,
    score_options,
    sharpness,
    stake,
)
from strategies.master.mixing import SCORE_PER_POINT, favourite, pick
from strategies.master.network import ONE
from strategies.master.options import describe_option
from strategies.master.public import next_to_act
from strategies.master.seat import describe_position

MOST_OPTIONS, CAPACITY = 4, 1 << 15
_CLOSE = 1.5 * SCORE_PER_POINT  # an option this far behind is studied half as often as an equal
_LEAST_INTEREST = 0.08
_DISCARDS_STUDIED = 0.5  # they are nearly all close, and matter least
_EXPLORATION = 0.03
_MID_GO_KEPT, _BYSTANDERS = 0.2, 0.15
_ANY_SCORE, _ODD_DEAL = 0.35, 0.06
_CALL_TRIALS, _WHOLE_ROUND = 3, 100
_STUDIED, _CALLS_STUDIED = 0.7, 2  # times the stake, the share of decisions
_TRACE = 0.7  # lambda, for each go


@struct
class Choice(Struct):
    """An example for the seat's network: a position's marks, then each option's."""

    marks: Marks
    options: int
    ends: Annotated[Row[int], MOST_OPTIONS + 1]  # of the position's marks, then each option's
    heads: Annotated[Row[int], MOST_OPTIONS]
    scores: Annotated[Row[Single], MOST_OPTIONS]
    win: Single  # below zero if there is nothing to learn of it


@struct
class Standing(Struct):
    """An example for the open-hands network."""

    marks: Marks
    players: int
    sharpness: Single
    wins: Annotated[Row[Single], MAX_PLAYERS]  # by place; all zero if there is nothing to learn
    mover: int
    judged: BySeat
    begins_go: bool
    strays: bool  # whether what follows is not how the master plays


@struct
class Examples(Struct):
    choice_count: int
    standing_count: int
    choices: Annotated[Row[Choice], CAPACITY]
    standings: Annotated[Row[Standing], CAPACITY]


@struct
class SelfPlay(Struct):
    evaluator: Annotated[Evaluator, POINTER]
    examples: Annotated[Examples, POINTER]
    temperaments: Annotated[Row[int], MAX_PLAYERS]  # of the line-up; those of 0 are learning
    stream: Stream


@kernel
def _among_equals(play: SelfPlay) -> bool:
    return not play.temperaments[0] | play.temperaments[1] | play.temperaments[2]


@kernel
def _stray(examples: Examples) -> None:
    examples.standings[examples.standing_count - 1].strays = True


@entry
def _play_goes(game: Game, lineup: Lineup, last_go: int) -> int:
    table = game.table
    while game.match.phase < Phase.ROUND_OVER and (table.goes <= last_go or table.caller != NOBODY):
        step(game, decide(game, lineup))
    return 0


@entry
def _search(play: SelfPlay, game: Game, lineup: Lineup, option: int) -> int:
    """The mover's chance after an option.

    All are judged as a go begins, where the judge's errors cancel. Calls end the round or not, so
    for them that is the next round.
    """
    trial, chances = local(Game), local(BySeat)
    total, calling = 0, game.match.phase == Phase.CALL
    for repeat in range(_CALL_TRIALS if calling else 1):
        copy(trial, game)
        trial.secrets.shuffle.state = shuffle = derive(game.secrets.shuffle.state, repeat)
        trial.secrets.steals.state = steals = derive(game.secrets.steals.state, repeat)
        step(trial, option)
        _play_goes(trial, lineup, game.table.goes + _WHOLE_ROUND * calling)
        open_chances(play.evaluator, trial, chances)
        total += chances.of[game.match.turn]
        if trial.secrets.shuffle.state == shuffle and trial.secrets.steals.state == steals:
            break  # chance had no part, so it would go the same way again
    return total // (repeat + 1)


@kernel
def _worth_studying(play: SelfPlay, view: View, scores: ByOption, best: int) -> int:
    """A bit for the best option and some others. The closer one is, the likelier."""
    studied, close = 1 << best, _CLOSE * (3 if knowledge_of(view).phase == Phase.CALL else 1)
    for option in view.options:
        interest = max(
            _LEAST_INTEREST, 1 / (1 + ((scores.of[best] - scores.of[option]) / close) ** 2)
        )
        studied |= (play.stream.fraction() < interest) << option
    while popcount(studied) > MOST_OPTIONS:
        studied ^= 1 << play.stream.one_of(studied ^ 1 << best)
    return studied


@entry
def _study(play: SelfPlay, game: Game, lineup: Lineup) -> int:
    """Perhaps make an example of a decision. Returns the action to go on with."""
    view, scores, stream = view_of(game, local(View)), local(ByOption), play.stream
    score_options(play.evaluator, view, scores)
    best, phase = favourite(view, scores), game.match.phase
    studied = _worth_studying(play, view, scores, best)
    if studied == 1 << best or (phase == Phase.DISCARD and stream.fraction() > _DISCARDS_STUDIED):
        return pick(view, scores, 0.0)
    examples, rival = play.examples, local(Rival)
    choice = examples.choices[examples.choice_count]
    examples.choice_count += 1
    describe_position(view, choice.marks, rival)
    choice.options, choice.ends[0], choice.win = 0, choice.marks.count, -1
    # The scale must not depend on anything that the seat cannot see.
    scale = stake(game.match, chance_of(play.evaluator.seat, choice.marks) / ONE)
    for option in members(studied):
        win = _search(play, game, lineup, option) / ONE
        describe_option(view, choice.marks, phase, option, rival)
        choice.heads[choice.options] = head_of(phase, option)
        choice.scores[choice.options] = 100 * win / scale / POINTS_PER_SCORE
        choice.options += 1
        choice.ends[choice.options] = choice.marks.count
        if option == best and _among_equals(play):
            choice.win = win
    if stream.fraction() < _EXPLORATION:
        _stray(examples)
        return stream.one_of(studied ^ 1 << best)
    return pick(view, scores, 0.0)


@entry
def _note_standing(play: SelfPlay, game: Game, begins_go: int) -> int:
    examples, players = play.examples, game.match.setup.players
    standing = examples.standings[examples.standing_count]
    examples.standing_count += 1
    describe_open_hands(play.evaluator, game, standing.marks)
    chances_of(play.evaluator.open_hands, game, standing.marks, standing.judged)
    standing.players, standing.mover = players, next_to_act(game.match)
    standing.sharpness = sharpness(game.match) / ONE
    standing.begins_go, standing.strays = begins_go != 0, False
    if _among_equals(play) and play.stream.fraction() < _BYSTANDERS * _STUDIED:
        seat, choice = play.stream.below(players), examples.choices[examples.choice_count]
        examples.choice_count += 1
        describe_position(view_from(game, seat, local(View)), choice.marks, local(Rival))
        choice.options, choice.ends[0] = 0, choice.marks.count
        choice.win = standing.judged.of[seat] / ONE
    return 0


@kernel
def _back_up(play: SelfPlay, game: Game, first: int) -> None:
    """Give the standings from `first` on their targets, from the end of the match backwards."""
    returns, players = local(BySeat), game.match.setup.players
    open_chances(play.evaluator, game, returns)
    for at in range(play.examples.standing_count - 1, first - 1, -1):
        standing = play.examples.standings[at]
        trace = 0.0 if standing.strays else _TRACE if standing.begins_go else 1.0
        for place in range(players):
            seat = (standing.mover + place) % players
            standing.wins[place] = (not standing.strays) * returns.of[seat] / ONE
            judged = standing.judged.of[seat]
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
    return share * stake(match, at_deal.of[match.turn] / ONE) * (match.phase != Phase.PILE)


@entry
def play_matches(play: SelfPlay, game: Game, lineup: Lineup, seed: int, count: int) -> int:
    """Add the examples of `count` matches, as far as there is room."""
    match, examples, stream, at_deal = game.match, play.examples, play.stream, local(BySeat)
    for number in range(count):
        seat_match(game, lineup, seed, number)
        anywhere, first, go_seen = stream.fraction() < _ANY_SCORE, examples.standing_count, 0
        for seat in range(match.setup.players):
            play.evaluator.temperaments[seat] = play.temperaments[lineup.seats[seat].strategy]
            match.totals[seat] = anywhere * stream.below(match.setup.target)
        while (
            match.phase != Phase.MATCH_OVER
            and max(examples.choice_count, examples.standing_count) < CAPACITY - 2 * MOST_OPTIONS
        ):
            phase, open_choice = match.phase, match.legal & match.legal - 1
            begins_go = game.table.goes != go_seen or phase >= Phase.ROUND_OVER
            go_seen = game.table.goes
            if begins_go or (phase < DECISIONS and stream.fraction() < _MID_GO_KEPT):
                _note_standing(play, game, begins_go)
            if phase == Phase.DEAL:
                copy(at_deal, examples.standings[examples.standing_count - 1].judged)
            learning = open_choice and not play.evaluator.temperaments[match.turn]
            studying = learning and stream.fraction() < _interest(match, at_deal)
            step(game, _study(play, game, lineup) if studying else decide(game, lineup))
            if phase == Phase.DEAL and stream.fraction() < _ODD_DEAL:
                _stray(examples)
                _deal_oddly(game, stream)
        _back_up(play, game, first)
    return 0
