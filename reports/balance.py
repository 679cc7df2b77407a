"""The report of `seasim balance`: what a game is like, or what a change does to it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from reports import character
from reports.document import Bullets, Chart, Document, Section
from reports.drawing import charts, palette
from reports.results.balance import BalanceResult, Figure, Side
from reports.results.common import Named
from reports.results.estimate import UNKNOWN, Estimate, ranked
from reports.tables import Column, Labels, Table
from reports.wording import WHISKERS, Style, capital, counted, percent, percent_gap, signed
from simulator.errors import listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MEASURES: dict[str, tuple[str, Style]] = character.MEASURES | {
    "worth": ("the {}'s worth", signed),
    "chase": ("the edge of chasing every {}", percent_gap),
    "seat": ("the {}'s edge", percent_gap),
    "skill": ("the edge of skill", percent_gap),
    "stop_share": ("rounds that end in STOP", percent),
    "stops_won_per_stop": ("STOPs that score most", percent),
    "comeback_rate": ("comebacks", percent),
    "unfinished_share": ("matches given up", character.RARE),
}
_FLOW = (
    *("rounds_per_game", "turns_per_round", "points_per_round", "empty_deck_share"),
    *("mermaid_win_rate", "unfinished_share", "last_chance_share", "bets_won_per_bet"),
    *("stop_share", "stops_won_per_stop", "comeback_rate", "skill"),
)
_EDGE = "An edge is the wins in 100 matches beyond an even share."
_WORTH = "A card's worth is the points that keeping it gains over an average card."
_TERMS = f"{_WORTH} {_EDGE}"
_MOST_NAMED, _MOST_SHOWN = 2, 5
_RARE = 0.0005


class _Words(Labels):
    def written(self, rows: Sequence[Any]) -> list[str]:
        return [self.heading, *(capital(_words(row)) for row in rows)]


class _Figures(Column):
    """Each row has a style of its own."""

    def written(self, rows: Sequence[Any]) -> list[str]:
        return [self.heading, *(_figure(row, self.key) for row in rows)]


def _words(row: Figure) -> str:
    return MEASURES[row.measure][0].format(row.of)


def _figure(row: Figure, key: str = "value") -> str:
    style = MEASURES[row.measure][1]
    if key == "change":
        style = Style(style.digits, style.scale, sign=True)
    return style.estimate(getattr(row, key)) + " *" * (key == "change" and bool(row.clear))


def _rows(data: BalanceResult, *measures: str) -> list[Figure]:
    return [row for measure in measures for row in data.measures if row.measure == measure]


def _best_first(data: BalanceResult, measure: str) -> list[Figure]:
    return ranked(_rows(data, measure), lambda row: row.value)


def _changes(data: BalanceResult) -> list[Figure]:
    """The largest first, going by the near end of each interval."""

    def size(row: Figure) -> float:
        change = row.change or UNKNOWN
        return (abs(change.value) - change.margin) / (row.least or 1)

    return sorted((row for row in data.measures if row.clear), key=size, reverse=True)


def _what_changed(data: BalanceResult) -> str:
    rows = _changes(data)[:_MOST_NAMED]
    moves = [(_words(r), MEASURES[r.measure][1], r.before or UNKNOWN, r.value) for r in rows]
    return f"The change {character.moved(moves)}."


def _alarms(side: Side) -> str:
    return "; ".join(
        f"the {listed(cards)} {verbs[len(cards) > 1]}"
        for cards, verbs in (
            (side.dominant, ("dominates", "dominate")),
            (side.dead, ("is dead", "are dead")),
        )
        if cards
    )


def _cards(data: BalanceResult) -> str:
    before, after = _alarms(data.sides[0]), _alarms(data.sides[-1])
    said = after or "no card clearly dominates or is dead"
    if before == after:
        both = " in both games" if after else " in either game"
        return capital(said) + both * (len(data.sides) - 1)
    return f"Now {said}" + f". Before, {before}" * bool(before)


def _best_and_worst(data: BalanceResult) -> str:
    if not (rows := _best_first(data, "worth")):
        return ""
    return (
        f"The {rows[0].of} is worth most, {_figure(rows[0])}, "
        f"and the {rows[-1].of} least, {_figure(rows[-1])}."
    )


def _chase_title(data: BalanceResult, best: Figure) -> str:
    said = {
        1: "chasing one set beats flexible play",
        0: "chasing one set may be as good as flexible play",
        -1: "flexible play beats chasing any one set",
    }[best.value.side()]
    return capital("after the change, " * (len(data.sides) - 1) + said)


def _chasing(data: BalanceResult) -> str:
    if not (rows := _best_first(data, "chase")):
        return ""
    best = f"Of the sets, taking every {rows[0].of} does best, with an edge of {_figure(rows[0])}"
    return f"{_chase_title(data, rows[0])}. {best}."


def _new_cards(data: BalanceResult) -> str:
    new = [row for row in _best_first(data, "worth") if row.before and not row.before.known]
    worths = listed(f"{row.of} {signed(row.value)}" for row in new)
    return worths and f"The new cards' worth: {worths}."


def _habits(data: BalanceResult) -> str:
    if all(side.learnt for side in data.sides):
        return ""
    return f"The player, {data.strategy}, has not learnt these rules, so its habits play a part."


def _flow(data: BalanceResult) -> list[str]:
    of = {row.measure: MEASURES[row.measure][1](row.value) for row in data.measures}
    starter, skill, void = _rows(data, "seat")[0], *_rows(data, "skill", "empty_deck_share")
    voids = (
        f"{of['empty_deck_share']} of rounds are"
        if void.value.value >= _RARE
        else "hardly any round is"
    )
    return [
        f"The starter's edge is {_figure(starter)}, and that of {data.strategy} over a simple "
        f"player is {_figure(skill)}.",
        f"A match has {of['rounds_per_game']} rounds of {of['turns_per_round']} goes, and "
        f"{voids} void. Whoever trails at half-way wins {of['comeback_rate']} of the time.",
        f"{of['last_chance_share']} of rounds end in a bet, and {of['bets_won_per_bet']} of bets "
        f"are won. {of['stop_share']} end in STOP, and in {of['stops_won_per_stop']} of those "
        "the caller scores most.",
    ]


def _missable(data: BalanceResult) -> str:
    parts = []
    for measure, style, words in (
        ("worth", Style(1), "points in a card's worth"),
        ("seat", Style(0, 100), "in a seat's edge"),
        ("rounds_per_game", Style(1), "rounds in a match"),
    ):
        if sizes := [row.could_miss for row in _rows(data, measure) if row.could_miss]:
            ends = dict.fromkeys(map(style, (min(sizes), max(sizes))))
            parts.append(f"{' to '.join(ends)} {words}")
    return f"Changes could have been missed below about {listed(parts)}." if parts else ""


def _table(data: BalanceResult, name: str, title: str, rows: list[Figure], note: str) -> Table:
    keys = {"before": "Before", "value": "After", "change": "Change"}
    columns = [*map(_Figures, keys, keys.values())] if data.sides[1:] else [_Figures("value", "")]
    marked = "* marks a clear change. " * any(row.clear for row in rows)
    return Table(name, title, rows, [_Words("measure", ""), *columns], marked + note)


def _chart(data: BalanceResult, rows: list[Figure], title: str, label: str) -> list[Chart]:
    if not rows:
        return []
    measure, figures = rows[0].measure, [row.value for row in rows]
    earlier: list[Estimate] = [row.before or UNKNOWN for row in rows]
    series = [
        charts.Series("Before", earlier, palette.STRATEGIES[1]),
        charts.Series("After" * (len(data.sides) > 1), figures, palette.STRATEGIES[0]),
    ][-len(data.sides) :]

    def draw(ax: "Axes") -> None:
        names, style = [row.of for row in rows], MEASURES[measure][1]
        charts.grouped_bars(ax, names, series, xlabel="", ylabel=label, style=style)
        ax.axhline(0, color=palette.MUTED, linewidth=0.9)
        if measure == "worth":
            for limit in (data.sides[-1].dominant_above, data.sides[-1].dead_below):
                ax.axhline(limit, color=palette.WARNING, linestyle="--", linewidth=0.9)

    limits = " A card clearly beyond a dashed line dominates, or is dead." * (measure == "worth")
    return [Chart(measure, title, draw, WHISKERS + limits, 3 if limits else 1.8)]


def _sections(data: BalanceResult) -> list[Section]:
    cards = _best_first(data, "worth")
    cards += [row for row in _rows(data, "worth") if row not in cards]
    chases, seats, best = _rows(data, "chase"), _rows(data, "seat"), _best_first(data, "chase")[:1]
    forcing = (
        f"{_WORTH} At every draw of two kinds, the player was made to keep each in turn, and the "
        "round was played on with the same deck. The points are the lead over the best opponent."
    )
    chasing = f"A chaser is {data.strategy}, made to take that set's cards whenever it can. {_EDGE}"
    flow = (
        "A comeback is a win from last place when the leader first has half the target. "
        f"Skill is the edge of {data.strategy} over {data.simple_strategy}."
    )
    return [
        Section(
            "What each card is worth",
            [
                *_chart(data, cards, _cards(data), "Points"),
                _table(data, "cards", "Every kind of card", cards, forcing),
            ],
        ),
        Section(
            "Chasing one set",
            [
                *_chart(
                    data,
                    chases,
                    "".join(_chase_title(data, row) for row in best),
                    "Edge, in 100 matches",
                ),
                _table(data, "chases", "", chases, chasing),
            ]
            * bool(chases),
        ),
        Section(
            "Seats, lengths, calls and skill",
            [_table(data, "game", "", [*seats, *_rows(data, *_FLOW)], f"{_EDGE} {flow}")],
        ),
    ]


def _comparison(data: BalanceResult) -> Document:
    before, after = data.sides
    changes = _changes(data)
    shown = changes[:_MOST_SHOWN]
    heading = f"The {len(shown)} largest of {len(changes)} changes" * (shown != changes)
    table = _table(data, "changes", heading, shown, _TERMS)
    notes = [_new_cards(data), _chasing(data), _missable(data), _habits(data)]
    method = (
        f"{sum(row.could_miss is not None for row in data.measures)} figures were compared. The "
        "intervals of changes are widened for that, so that at most 1 report in 20 finds any "
        "between two equal games. Those too slight to matter do not count as clear."
    )
    made = Document.of(
        data,
        f"Balance. Before: {before.name}. After: {after.name}",
        [f"{_what_changed(data)} {_cards(data)}.", *notes, method],
        [Section("What changed", [table] * bool(shown)), *_sections(data)],
        [replace(table, columns=table.columns[:-1], note=""), Bullets("", [*notes, _TERMS])],
        [("Rules", ""), ("Before", before.rules_text), ("After", after.rules_text)],
        games=data.games,
        strategies=[Named(name=data.strategy)],
    )
    return replace(made, subtitle=f"{counted(data.games, 'match')} · both: {data.shared}")


def document(data: BalanceResult) -> Document:
    if len(data.sides) == 2:
        return _comparison(data)
    notes = [_best_and_worst(data), _chasing(data), *_flow(data), _TERMS]
    return Document.of(
        data,
        "Balance of the standard game",
        [f"{_cards(data)}.", *notes],
        _sections(data),
        [Bullets("", notes)],
        games=data.games,
        strategies=[Named(name=data.strategy)],
    )
