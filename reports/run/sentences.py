"""What a run shows, in words. One figure is said to exceed another only if the intervals agree."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import TypeVar

from reports.moves import CALL_NAMES
from reports.results.common import Named
from reports.results.estimate import Estimate, ranked
from reports.results.run import (
    Bets,
    MatchLength,
    RoundLength,
    RunResult,
    ScoreShare,
    StrategyRow,
    contenders,
)
from reports.wording import counted, number, percent, tenths, whole_percent
from simulator.errors import listed

_ENDINGS = CALL_NAMES | {"empty-deck": "an empty deck", "mermaids": "a mermaid win"}
SEATS = ("starter", "second", "third", "fourth")
_SOURCES = {"colour-bonus": "the colour bonus", "seahorse": "the seahorse"}
_UNITS = {"turns": ("go", "goes"), "rounds": ("round", "rounds")}
_MOST_SOURCES = 3
_MIDDLE = 0.8  # the share of cases that "most" stands for
_Row = TypeVar("_Row")
_Named = TypeVar("_Named", bound=Named)
Bin = RoundLength | MatchLength | ScoreShare
_Bin = TypeVar("_Bin", bound=Bin)


def _clear_top(rows: Sequence[_Row], figure: Callable[[_Row], Estimate]) -> _Row | None:
    order = ranked(rows, figure)
    clear = order and all(figure(order[0]).low > figure(other).high for other in order[1:])
    return order[0] if clear else None


def verdict(data: RunResult) -> str:
    if data.unfinished == data.games:
        return "Nobody wins: no match was finished"
    best, second, *rest = ranked(data.strategies, lambda row: row.win_rate)
    rate, level = best.win_rate, contenders(data.strategies, data.leads)
    if len(level) > 1:
        return (
            f"It is too close to call between {listed(level)}: {best.name} wins "
            f"{percent.estimate(rate)} of matches"
        )
    if rest:
        return (
            f"{best.name} is the strongest here: it wins {percent.estimate(rate)} of matches, "
            f"ahead of {second.name} with {percent.estimate(second.win_rate)}"
        )
    return f"{best.name} beats {second.name}, winning {percent.estimate(rate)} of matches"


def unfinished(data: RunResult) -> str:
    if not data.unfinished:
        return ""
    return (
        f"{data.unfinished:,} of {counted(data.games, 'match')} reached the limit on rounds "
        "unfinished, which counts as a win for nobody."
    )


def shortfall(data: RunResult) -> str:
    if not data.precision or data.precision_reached or data.partial:
        return ""
    return f"The limit on matches came before the precision of {percent.tick(data.precision)}."


def starter(data: RunResult) -> str:
    rate, fair = data.starter_win_rate, 1 / data.players
    if not rate.known:
        return "With no finished match, the effect of starting is unknown"
    effect = "helps" if rate.low > fair else "hurts" if rate.high < fair else "has no clear effect"
    return (
        f"Starting {effect}: the starter wins {percent.estimate(rate)} of matches, "
        f"where an even share is {percent.tick(round(fair, 3))}"
    )


def seats(data: RunResult) -> str:
    """Each seat's share of the wins, by its place in the first round."""
    rates = [row.win_rate for row in data.seats]
    if not all(rate.known for rate in rates):
        return ""
    margin, shares = percent.column(rates)
    matters = any(rate.as_one_of(len(rates)).side(1 / data.players) for rate in rates)
    others = (f"the {seat} {share}" for seat, share in zip(SEATS[1:], shares[1:], strict=False))
    each = listed([f"the starter wins {shares[0]}", *others])
    verdict = "The seat matters" if matters else "No seat has a clear advantage"
    return f"{verdict}: {each}{f' ({margin})' * bool(margin)}."


def endings(data: RunResult) -> str:
    first, second, *_ = ranked(data.endings, lambda row: row.share)
    if first.share.low > second.share.high:
        how = _ENDINGS[first.ending]
        return f"Rounds most often end in {how}: {percent.estimate(first.share)} of them"
    return (
        f"No way of ending a round is clearly the commonest: {_ENDINGS[first.ending]} ends "
        f"{percent(first.share)} and {_ENDINGS[second.ending]} {percent(second.share)}"
    )


def callers(data: RunResult) -> str:
    if not any(row.stops + row.last_chances for row in data.strategies):
        return "Nobody ever called"
    stopper = _clear_top(data.strategies, lambda row: row.stops_per_round)
    bettor = _clear_top(data.strategies, lambda row: row.last_chances_per_round)
    if stopper and stopper is bettor:
        return f"{stopper.name} makes both calls more often than anyone else"
    if stopper and bettor:
        return f"STOP comes most often from {stopper.name}, and LAST CHANCE from {bettor.name}"
    if keenest := stopper or bettor:
        return f"{keenest.name} calls {'STOP' if stopper else 'LAST CHANCE'} most often"
    return "No strategy clearly calls more than the rest"


def bets(data: RunResult) -> str:
    if not data.bets:
        return "No LAST CHANCE bet was played out"
    won = percent.estimate(data.bets_won_per_bet)
    return f"The caller won {won} of {counted(data.bets, 'LAST CHANCE bet')}"


def _bet_trend(rows: Sequence[Bets]) -> tuple[str, Bets, Bets] | None:
    """Whether the bet is clearly "safer" or "riskier" in a late row than in the first.

    The last rows are the rarest, so one that is too vague to tell gives way to the one before.
    """
    solid = [row for row in rows if not row.thin]
    for row in reversed(solid[1:]):
        low, high = (end.bets_won_per_bet for end in (solid[0], row))
        if high.low > low.high or high.high < low.low:
            return ("safer" if high.value > low.value else "riskier"), solid[0], row
        if high.margin <= 2 * low.margin:
            break
    return None


def bets_by_points(rows: Sequence[Bets]) -> str:
    found = _bet_trend(rows)
    if not found:
        return "These bets show no clear effect of the caller's points"
    trend, fewest, most = found
    return (
        f"More points make the bet {trend}: {percent(fewest.bets_won_per_bet)} won at "
        f"{counted(fewest.points, 'point')}, "
        f"{percent(most.bets_won_per_bet)} at {most.points}"
    )


def bets_by_cards(data: RunResult) -> str:
    """Judged at the points with which most bets were made."""
    usual = max(data.bets_by_points, key=lambda row: row.bets).points
    rows = [row for row in data.bets_by_position if row.points == usual]
    found, points = _bet_trend(rows), counted(usual, "point")
    if not found:
        return f"At {points}, these bets show no clear effect of the opponents' cards"
    trend, fewest, most = found
    return (
        f"The bet is {trend} against more cards: at {points} it was won "
        f"{whole_percent(fewest.bets_won_per_bet)} of the time against "
        f"{counted(fewest.opponent_cards or 0, 'card')} and "
        f"{whole_percent(most.bets_won_per_bet)} against {most.opponent_cards}"
    )


def _top_two(data: RunResult) -> list[StrategyRow]:
    return ranked(data.strategies, lambda row: row.win_rate)[:2]


def _apart(one: Estimate, other: Estimate) -> int:
    return (one.low > other.high) - (one.high < other.low)


def scoring(data: RunResult) -> str:
    """How the two with most wins score."""
    if not any(row.points_per_round.value for row in data.strategies):
        return "Nobody scored a point"
    best, second = _top_two(data)
    mine, theirs = best.points_per_round, second.points_per_round
    figures = f"{number(mine)} points a round to {number(theirs)}"
    how = {1: "more than", 0: "about as much as", -1: "less than"}[_apart(mine, theirs)]
    yet = ", yet wins more often" * (how == "less than" and data.winner == best.name)
    return f"{best.name} scores {how} {second.name}{yet}: {figures}"


def _gains(data: RunResult) -> str:
    """Where the strategy with most wins most outscores the next."""
    best, second = _top_two(data)
    pairs = zip(own(data.sources, best.name), own(data.sources, second.name), strict=True)
    found = {
        _SOURCES.get(mine.source, mine.source): mine.points_per_round.value
        - theirs.points_per_round.value
        for mine, theirs in pairs
        if _apart(mine.points_per_round, theirs.points_per_round) > 0
    }
    return listed(sorted(found, key=lambda source: -found[source])[:_MOST_SOURCES])


def gains(data: RunResult) -> str:
    (best, second), most = _top_two(data), _gains(data)
    return f"{best.name} outscores {second.name} most on {most}." if most else ""


def reasons(data: RunResult) -> str:
    """Where the strategy with most wins gains on the next, and how both end their rounds."""
    (best, second), most = _top_two(data), _gains(data)
    gained = f"It gains most on {most}. " if most else ""
    if _habit(best) != _habit(second):
        mine, theirs = (_habit(row) + _success(row) for row in (best, second))
        return f"{gained}It {mine}, while {second.name} {theirs}."
    if not (_success(best) and _success(second)):
        return f"{gained}Each of them {_habit(best)}."
    won = listed([whole_percent(row.bets_won_per_bet) for row in (best, second)])
    return f"{gained}Each of them {_habit(best)}, and they win {won} of their bets."


def _habit(row: StrategyRow) -> str:
    if not (row.stops and row.last_chances):
        only = "STOP" if row.stops else "LAST CHANCE"
        return f"only calls {only}" if row.stops + row.last_chances else "never calls"
    habits = {1: "mostly calls LAST CHANCE", 0: "makes both calls", -1: "mostly calls STOP"}
    return habits[_apart(row.last_chances_per_round, row.stops_per_round)]


def _success(row: StrategyRow) -> str:
    """Of a strategy's bets, unless it seldom makes any."""
    seldom = not row.bets or _apart(row.last_chances_per_round, row.stops_per_round) < 0
    return "" if seldom else f" and wins {whole_percent(row.bets_won_per_bet)} of its bets"


def scorers(data: RunResult) -> str:
    top = _clear_top(data.strategies, lambda row: row.points_per_round)
    if not top:
        return "No strategy clearly scores most in a round"
    return f"{top.name} scores most: {number.estimate(top.points_per_round)} points a round"


def final_scores(data: RunResult) -> str:
    medians = [quantile(own(data.final_scores, row.name), 0.5) for row in data.strategies]
    least, *_, most = sorted(medians, key=lambda row: row.points)
    if least.points == most.points:
        return f"The median final total is {_label(most, 'points')} for every strategy"
    ends = " to ".join(f"{_label(row, 'points')} for {row.name}" for row in (least, most))
    return f"The median final total runs from {ends}"


def length(rows: Sequence[Bin], key: str, of: str) -> str:
    """As "Most rounds last 9 to 16 goes"."""
    ends = (quantile(rows, share) for share in ((1 - _MIDDLE) / 2, (1 + _MIDDLE) / 2))
    span = " to ".join(dict.fromkeys(_label(row, key) for row in ends))
    return f"Most {of} last {span} {_UNITS[key][span != '1']}"


def pace(data: RunResult) -> str:
    rounds, goes = data.rounds_per_game, data.turns_per_round
    return f"A match averages {number.estimate(rounds)} rounds of {tenths.estimate(goes)} goes"


def mermaids(data: RunResult) -> str:
    if not data.mermaid_win_rate.value:
        return ""
    rate = data.mermaid_win_rate
    return f"Mermaids win {percent.estimate(rate)} of matches outright."


def events(data: RunResult) -> str:
    order = ranked(data.events, lambda row: row.points_per_round)
    richest, poorest = order[0], order[-1]
    most, least = richest.points_per_round, poorest.points_per_round
    if not most.as_one_of(len(order)).low > least.as_one_of(len(order)).high:
        return "No event clearly changes the points scored in a round"
    return (
        f"Events change the scoring, from {number(least)} points a player under "
        f"{poorest.event} to {number(most)} under {richest.event}"
    )


def precision(data: RunResult) -> str:
    widest = max(row.win_rate.margin for row in data.strategies)
    return (
        f"After {counted(data.games, 'match')}, each win rate is known to about "
        f"{float(f'{100 * widest:.1g}'):g} percentage points either way"
    )


def own(rows: Sequence[_Named], name: str) -> list[_Named]:
    return [row for row in rows if row.name == name]


def quantile(rows: Sequence[_Bin], share: float) -> _Bin:
    """The bin of a distribution that `share` of the cases do not exceed."""
    reached = accumulate(row.share.value for row in rows)
    return next(row for row, so_far in zip(rows, reached, strict=True) if so_far >= share)


def _label(row: Bin, key: str) -> str:
    return f"{getattr(row, key)}{'+' * row.or_more}"
