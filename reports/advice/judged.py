"""What both kinds of review say in the same way: errors, the error rate, and who judged."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from reports import wording
from reports.advice.styles import UNKNOWN
from reports.document import Chart
from reports.drawing import charts, palette
from reports.results.estimate import Estimate
from reports.results.review import Choice, Judgement, SeenPlayer
from reports.tables import Labels, Row, Table
from reports.wording import capital
from simulator.errors import listed

points = wording.percent_loss
rate = replace(points, digits=2)
_ROUGH = ", as measured in the two-player base game"
RATE = "Points of win chance lost per decision"


def lost(gap: Estimate) -> Estimate:
    """A sum of gaps as it is shown. Nobody loses less than nothing, so the rest is noise."""
    return Estimate(*(max(end, 0) for end in gap))


def played(choice: Choice) -> str:
    return choice.options[choice.played].label


def better(choice: Choice) -> str:
    return choice.options[choice.best].label


def explained(name: str, title: str, cases: Sequence[tuple[str, Choice]]) -> Table:
    """Errors, each under its place in the record, with the table as it was and the reasons."""
    rows: list[Row] = []
    for place, choice in cases:
        loss = f"{points.estimate(choice.loss)} points lost"
        rows += [{"part": " ", "text": " "}] * bool(rows)
        rows += [
            {
                "part": "Where",
                "text": f"{place}: {loss}" + f", a {choice.verdict}" * choice.is_error,
            }
        ]
        rows += [{"part": part, "text": text} for part, text in _account(choice)]
    return Table(name, title, rows, [Labels("part", ""), Labels("text", "")])


def _account(choice: Choice) -> Iterator[tuple[str, str]]:
    if position := choice.position:
        left, right = (top or "empty" for top in position.tops)
        yield "Piles", f"left: {left}; right: {right}; {position.deck_size} in the deck"
        me, *others = position.players
        yield "You", _cards_of(me)
        yield from (("Against", f"{other.name}: {_cards_of(other)}") for other in others)
    yield "Played", capital(played(choice))
    yield "Better", capital(better(choice))
    if choice.why:
        yield "Why", " ".join(choice.why)


def _cards_of(player: SeenPlayer) -> str:
    known = [card for card in player.hand if card and card != "?"]
    unknown = player.hand_size - len(known)
    held = [*known, *[f"{unknown} unknown"] * bool(unknown)]
    parts = [
        f"total {player.total}",
        "" if player.points is None else wording.counted(player.points, "card point"),
        f"holding {', '.join(held) or 'nothing'}",
        f"laid {', '.join(player.laid)}" if player.laid else "",
        f"under {listed(player.events)}" if player.events else "",
        "called LAST CHANCE" * player.betting,
    ]
    return "; ".join(filter(None, parts))


def on_the_scale(data: Judgement) -> str:
    """Where the error rate stands among the built-in strategies', to follow a comma."""
    value = data.error_rate.value
    below = [a for a in data.scale if a.error_rate.value <= value]
    above = [a for a in data.scale if a.error_rate.value > value]
    nearest = [f"{a.name} ({rate(a.error_rate)})" for a in below[-1:] + above[:1]]
    if len(nearest) == 2:
        return f"between {nearest[0]} and {nearest[1]}"
    return f"{'more' if below else 'no more'} than {nearest[0]}" if nearest else ""


def rate_sentence(data: Judgement) -> str:
    figure = f"{rate.estimate(data.error_rate)} percentage points of win chance per decision"
    return ", ".join(filter(None, [figure, on_the_scale(data)])) + _ROUGH * data.rough_scale


def prediction(data: Judgement, who: str) -> str:
    """Empty if the review makes none."""
    if data.predicted_win_rate is None:
        return ""
    share = wording.whole_percent.estimate(data.predicted_win_rate, about=True)
    return f"{who} would win {share} of matches against the master{_ROUGH * data.rough_scale}"


def scale_chart(data: Judgement, who: str) -> list[Chart]:
    if not data.scale:
        return []
    bars = [(a.name, a.error_rate, palette.NEUTRAL) for a in data.scale]
    bars.append((who, lost(data.error_rate), palette.STRATEGIES[1]))
    bars.sort(key=lambda bar: bar[1].value)
    names, rates, colours = zip(*bars, strict=True)
    draw = partial(
        charts.bars, labels=names, estimates=rates, xlabel=RATE, colours=colours, style=rate
    )
    rough = " These matches are of another kind, so the comparison is rough." * data.rough_scale
    note = (
        "Each strategy was judged in the same way, playing the two-player base game against "
        f"itself.{rough} {wording.WHISKERS}"
    )
    title = f"The error rate is {on_the_scale(data)}"
    return [Chart("scale", title, draw, note, charts.bars_height(names))]


def method(data: Judgement) -> str:
    me, *others = (strategy.name for strategy in data.strategies)
    others = ["opponents of unknown style" if name == UNKNOWN else name for name in others]
    horizon = "" if data.played_out else ", with later rounds estimated"
    return (
        f"Each decision is judged from what the player knew, as if {me} played on "
        f"against {listed(dict.fromkeys(others))}{horizon}."
    )
