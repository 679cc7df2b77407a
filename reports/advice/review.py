"""The review of one match: its costliest decisions, and the chance to win as it went."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from reports import wording
from reports.advice import judged, luck
from reports.document import Bullets, Chart, Document, Part, Section
from reports.drawing import charts, palette
from reports.results.estimate import UNKNOWN
from reports.results.review import GRADES, Choice, MatchReview, Round
from reports.tables import Estimates, Labels, Numbers, Row, Table
from simulator.errors import listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_COSTLIEST, _ON_SCREEN = 10, 5
_MARKS = dict(zip(GRADES, [("X", 9), ("v", 7), ("o", 5.5)], strict=True))
_MOST_ROUND_LABELS = 16
_MOVERS = {"luck": "Luck", "skill": "Own choices", "rest": "The rest"}
_MOVED = wording.Style(0, 100, sign=True)


def document(data: MatchReview, everything: bool = False, details: bool = False) -> Document:
    """`everything` lists each decision, and `details` shows the table at each error."""
    errors = [choice for choice in data.decisions if choice.is_error]
    errors = errors if everything else errors[:_COSTLIEST]
    table = _decisions(data, data.decisions if everything else errors)
    in_order = sorted(data.decisions, key=lambda choice: choice.number)
    rounds = [next(group) for _, group in groupby(in_order, key=lambda choice: choice.round)]
    course = Table(
        "rounds",
        "Each round: the chance to win the match, and the points by which it was moved",
        [*map(_adding_up, data.rounds)],
        [
            Numbers("round", "Round"),
            Numbers("start", "Before", wording.whole_percent),
            *(Numbers(key, heading, _MOVED) for key, heading in _MOVERS.items()),
            Numbers("end", "After", wording.whole_percent),
        ],
    )
    chart = Chart(
        "win-chance",
        course_of(data),
        partial(_draw, in_order, rounds),
        "The chance to win the match after each decision, from what the player knew then.",
    )
    cases = [(f"Round {choice.round}, move {choice.move}", choice) for choice in errors]
    explained = judged.explained("errors", "Each error, and its reason", cases)
    sections = [
        Section("The match", [chart, *judged.scale_chart(data, data.names[data.seat])]),
        Section("Luck and skill", [luck.chart(data), course]),
        Section("The decisions", [explained, table] if errors else [table]),
    ]
    part = f", round {data.round}" if data.round else ""
    told, whole = findings(data), f"The whole {'round' if data.round else 'match'}"
    summary: list[Part] = [
        table if everything else _decisions(data, errors[:_ON_SCREEN]),
        Bullets("The costliest, explained", errors[0].why or () if errors else ()),
        Bullets(whole, [_rate(data), luck.in_brief(data), judged.method(data)]),
    ]
    if details:
        summary = [*[table] * everything, explained, course, Bullets("", told[1 + bool(errors) :])]
    return Document.of(data, f"Review of {_who(data)}{part}", told, sections, summary)


def _adding_up(played: Round) -> Row:
    """In whole points, with the rest as whatever makes the row add up as it is shown."""
    figures = played.start, played.luck.value, played.skill.value, played.end
    start, lucky, skill, end = (round(figure, 2) for figure in figures)
    shown = {"start": start, "luck": lucky, "skill": skill, "end": end}
    return {**played.to_json(), **shown, "rest": round(end - start - lucky - skill, 2)}


def _decisions(data: MatchReview, shown: Sequence[Choice]) -> Table:
    columns = [
        Labels("place", "Round, move"),
        Labels("told", "Played"),
        Estimates("lost", "Win chance lost", wording.percent),
        Labels("verdict", "Verdict"),
    ]
    more = sum(choice.is_error and choice not in shown for choice in data.decisions)
    note = f"--all lists every decision, with {wording.counted(more, 'more error')}." * bool(more)
    return Table("decisions", "Decisions, the costliest first", [*map(_told, shown)], columns, note)


def _rate(data: MatchReview) -> str:
    if predicted := judged.prediction(data, "you"):
        return f"Playing like this, {predicted}."
    return f"Counting small losses too, the choices cost {judged.rate_sentence(data)}."


def findings(data: MatchReview) -> list[str]:
    verdicts = Counter(choice.verdict for choice in data.decisions)
    errors = [choice for choice in data.decisions if choice.is_error]
    made = wording.counted(len(data.decisions), "decision")
    if errors:
        tally = listed(wording.counted(verdicts[v], v) for v in GRADES if verdicts[v])
        cost, worst = judged.points.estimate(data.total_loss), errors[0]
        sentences = [
            f"In {made}, {tally} cost {cost} percentage points of win chance in all.",
            f"The costliest choice, in round {worst.round}, was to {judged.played(worst)}; "
            f"it was better to {judged.better(worst)}.",
        ]
    else:
        sentences = [f"No mistake stands out from the noise in {made}."]
    sentences += [
        _rate(data),
        f"The best option found was played in {wording.counted(verdicts['best'], 'decision')}"
        + (f", and one within noise of it in {verdicts['close']}." if verdicts["close"] else "."),
        luck.sentence(data),
        judged.method(data),
    ]
    if vague := sum(choice.views > 1 for choice in data.decisions):
        sentences.append(
            f"At {wording.counted(vague, 'decision')} the player saw more than the record says, "
            "such as a colour or a revealed hand, so those figures are averages."
        )
    return sentences


def _score(data: MatchReview) -> str:
    """The seat's total and the best other, with whatever decided the match if they did not."""
    others = list(data.totals)
    own, best = others.pop(data.seat), max(others)
    score = f"{own} to {best}"
    if data.conceded is not None:
        return f"by concession at {score}"
    if data.outcome in ("unfinished", "tied"):
        return score
    if max(own, best) < data.rules["target"]:
        return f"by mermaids at {score}"
    return f"{score} on the tie-break" if own == best else score


def course_of(data: MatchReview) -> str:
    """How the match went for the seat, in a sentence."""
    chances = [choice.win_probability.value for choice in data.decisions]
    score = _score(data)
    low, high = wording.whole_percent(min(chances)), wording.whole_percent(max(chances))
    if data.round:
        return f"In round {data.round}, the chance to win the match was between {low} and {high}"
    if data.outcome == "unfinished":
        return f"Unfinished at {score}, with a chance to win between {low} and {high}"
    if data.outcome == "lost":
        return f"Lost {score}; the chance to win peaked at {high}"
    return f"{data.outcome.title()} {score}; the chance to win was never under {low}"


def _who(data: MatchReview) -> str:
    name = data.names[data.seat]
    unnamed = data.seated and name == f"seat {data.seat}"
    return f"{name} ({data.seated[data.seat]})" if data.seated and unnamed else name


def _told(choice: Choice) -> Row:
    is_best = choice.verdict == "best"
    better = f" {'Better' if choice.is_error else 'Or'}: {judged.better(choice)}." * (not is_best)
    return {
        **{key: value for key, value in choice.to_json().items() if key != "position"},
        **judged.lost(choice.loss).fields("loss"),
        **(UNKNOWN if is_best else choice.loss).fields("lost"),
        "place": f"{choice.round}, {choice.move}",
        "told": f"{wording.capital(judged.played(choice))}.{better}",
        "played_text": judged.played(choice),
        "best_text": None if is_best else judged.better(choice),
    }


def _draw(choices: list[Choice], rounds: list[Choice], ax: "Axes") -> None:
    charts.curves(
        ax,
        [choice.number for choice in choices],
        [charts.Series("", [c.win_probability for c in choices], palette.STRATEGIES[0])],
        xlabel="Round",
        ylabel="Chance to win the match",
    )
    for verdict, (marker, size) in _MARKS.items():
        places = [(c.number, c.win_probability.value) for c in choices if c.verdict == verdict]
        if places:
            xs, ys = zip(*places, strict=True)
            ax.plot(xs, ys, marker, ms=size, c=palette.WARNING, mec="white", label=verdict)
    labelled = rounds[:: -(-len(rounds) // _MOST_ROUND_LABELS)]
    charts.ticks(ax.xaxis, [c.number for c in labelled], [str(c.round) for c in labelled])
    ax.xaxis.grid(visible=True)
    ax.set_ylim(-0.03, 1.03)
