"""What the cards and the choices each did to a player's chance to win."""

from dataclasses import replace
from functools import partial

from reports import wording
from reports.document import Chart
from reports.drawing import charts, palette
from reports.results.estimate import Estimate
from reports.results.review import Judgement

moved = wording.percent_gap
chosen = replace(moved, most=0)  # the best choices lose nothing, and none gain


def to_blame(luck: Estimate, skill: Estimate) -> str | None:
    """Which clearly cost more: "cards" or "choices"."""
    if luck.high < min(0, skill.low):
        return "cards"
    return "choices" if skill.high < min(0, luck.low) else None


def verdict(data: Judgement) -> str:
    cards = "the cards seen" if data.one_seat else "the cards"
    if data.luck.side() < 0 and to_blame(data.luck, data.skill) == "cards":
        return f"More was lost to {cards} than to the choices"
    if data.luck.side() < 0 and to_blame(data.luck, data.skill) == "choices":
        return f"More was lost to the choices than to {cards}"
    luck = {-1: "unlucky", 0: "not clearly good or bad", 1: "lucky"}[data.luck.side()]
    skill = "lost ground" if data.skill.high < 0 else "lost no clear ground"
    return f"{wording.capital(cards)} were {luck}, and the choices {skill}"


def in_brief(data: Judgement, per: str = "") -> str:
    return (
        f"{verdict(data)}: luck moved the chance to win by {moved.estimate(data.luck)} points"
        f"{per}, and the choices by {chosen.estimate(data.skill)}."
    ) + " Losses can add up to over 100 points, as chances come again." * (data.skill.value < -1)


def sentence(data: Judgement, per: str = "") -> str:
    rest = "the opponents' hidden cards and errors" if data.one_seat else "the opponents' errors"
    return f"{in_brief(data, per)} The rest is {rest}, and what the review misses."


def chart(data: Judgement, per: str = "") -> Chart:
    names = ["Luck", "Own choices", "The opponents, and the rest"]
    draw = partial(
        charts.bars,
        labels=names,
        estimates=[data.luck, data.skill, data.rest],
        xlabel=f"Points of win chance{per}",
        colours=[*palette.STRATEGIES[:2], palette.NEUTRAL],
        style=moved,
        reference=0,
    )
    note = f"Together they lead from the chance at the start to the result. {wording.WHISKERS}"
    return Chart("luck", verdict(data), draw, note, charts.bars_height(names))
