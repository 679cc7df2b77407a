"""What each card is worth, early and late."""

from functools import partial

from reports.document import Chart, Section
from reports.drawing import charts, palette
from reports.results.estimate import ranked
from reports.results.guide import CardValue, GuideResult
from reports.tables import Table
from reports.wording import counted, percent_gap
from simulator.errors import listed
from simulator.measurements.situations import MIDDLE_CARDS

_NAMED = 3


def stages(data: GuideResult) -> str:
    return (
        f"Early is while you have up to {MIDDLE_CARDS - 1} cards. "
        f"Late is from {data.late_cards} cards, and after LAST CHANCE."
    )


def _best_first(cards: list[CardValue], stage: str) -> list[CardValue]:
    return ranked((row for row in cards if row.stage == stage), lambda row: row.value)


def best(cards: list[CardValue], stage: str) -> str:
    """Names those that cannot be told from the best."""
    rows = _best_first(cards, stage)
    level = [row.card for row in rows if rows[0].value.minus(row.value).side() < 1]
    if len(level) > _NAMED or len(level) == len(rows):
        return f"{stage.capitalize()} in a round, no card is clearly the best"
    are = "card is" if len(level) == 1 else "cards are"
    return f"{stage.capitalize()} in a round, the best {are} the {listed(level)}"


def findings(data: GuideResult) -> list[str]:
    return [
        f"{best(rows, stage)}. Against an average card, the {rows[0].card} is worth "
        f"{percent_gap.estimate(rows[0].value)} percentage points of win chance, and the "
        f"{rows[-1].card} least: {percent_gap.estimate(rows[-1].value)}."
        for stage in ("early", "late")
        if (rows := _best_first(data.choices.cards, stage))
    ]


def _chart(data: GuideResult, stage: str) -> list[Chart]:
    rows = _best_first(data.choices.cards, stage)
    draw = partial(
        charts.bars,
        labels=[row.card for row in rows],
        estimates=[row.value for row in rows],
        xlabel="Win chance gained by keeping it (percentage points)",
        colours=[palette.STRATEGIES[0 if row.value.value > 0 else 1] for row in rows],
        style=percent_gap,
        reference=0,
    )
    height = 0.5 + 0.175 * len(rows)
    return [Chart(f"cards_{stage}", best(rows, stage), draw, stages(data), height)] if rows else []


def section(data: GuideResult) -> Section:
    method = (
        f"At every draw of {counted(data.forced_games, 'match')} between {data.player}s, "
        "the player was made to keep each of the two cards in turn, and the round was played on "
        "with the same deck. A card's value is the chance to win the match when it is kept, less "
        "the chance when it is discarded for the other. It is an average over all the hands that "
        "the player had."
    )
    return Section(
        "What each card is worth",
        [
            *_chart(data, "early"),
            *_chart(data, "late"),
            method,
            Table("cards", "Card values", data.choices.cards),
        ],
    )
