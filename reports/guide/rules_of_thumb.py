"""The cheat sheet in words: everything that the `cheat-sheet` strategy does with its numbers."""

from itertools import groupby
from typing import TYPE_CHECKING

from reports.document import Chart, Column, Section, Table
from reports.drawing import charts, palette
from reports.drawing.charts import Series
from reports.results.guide import (
    GuideResult,
)
from reports.wording import counted, percent, percent_gap, tenths
from simulator.cards import Kind
from simulator.errors import listed
from simulator.measurements.situations import ALWAYS, NEVER, Zone, call_for, lead_names, short_deck
from simulator.moves import Call

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CALL_WORDS = {Call.CONTINUE: "play on", Call.STOP: "STOP", Call.LAST_CHANCE: "LAST CHANCE"}
_DUO_WORDS = {
    "crab_duo": "two crabs",
    "boat_duo": "two boats",
    "fish_duo": "two fish",
    "swimmer_duo": "swimmer + shark",
}
_SALT_DUO_WORDS = {
    "crab_duo": "crab + crab or lobster",
    "swimmer_duo": "swimmer + shark or jellyfish",
}
_GRID_POINTS, _GRID_CARDS = 6, 11
_LEAST_SHARE = 0.002  # of the calls, for a lead to be charted


def cost(data: GuideResult) -> str:
    rate, fair = data.cheat_sheet.win_rate, 1 / data.players
    gap = tenths(100 * abs(rate.value - fair))
    outcome = {
        -1: f"so following it costs {gap} percentage points",
        0: "so following it costs nothing that this run can detect",
        1: f"so following it gains {gap} percentage points",
    }[rate.side(fair)]
    opponents = "the expert" if data.players == 2 else f"{data.players - 1} experts"
    return (
        f"The cheat sheet wins {percent.estimate(rate)} of fresh matches against {opponents}. "
        f"An expert wins {percent.tick(round(fair, 3))}, {outcome}."
    )


def _call_at(data: GuideResult, zone: Zone, lead: int) -> Call:
    stop, bet = (data.cheat_sheet.parameters[name] for name in lead_names(zone))
    return Call(call_for(lead, stop, bet))


def _signed(lead: int) -> str:
    return f"{lead:+}" if lead else "0"


def bands(data: GuideResult, zone: Zone) -> dict[Call, str]:
    """The leads at which each call is made, from the lowest up."""
    found, leads = {}, range(ALWAYS, NEVER)
    for call, run in groupby(leads, lambda lead: _call_at(data, zone, lead)):
        band = list(run)
        low, high = _signed(band[0]), _signed(band[-1])
        found[call] = {
            (True, True): "any lead",
            (True, False): f"{high} or less",
            (False, True): f"{low} or more",
            (False, False): low if low == high else f"{low} to {high}",
        }[band[0] == leads[0], band[-1] == leads[-1]]
    return found


def usual_rule(data: GuideResult) -> str:
    steps = [f"{CALL_WORDS[call]} at {band}" for call, band in bands(data, Zone.USUAL).items()]
    return "; ".join(reversed(steps))


def _rival(data: GuideResult) -> str:
    return "your opponent" if data.players == 2 else "the opponent with the most"


def lead_meaning(data: GuideResult) -> str:
    if data.players == 2:
        return "Your lead is your card points less your opponent's number of cards"
    return "Your lead is your card points less the most cards that an opponent has"


def call_table(data: GuideResult) -> Table:
    target = data.rules["target"]
    situations = {
        Zone.FINISH: f"Your total plus your points reaches {target} *",
        Zone.DANGER: f"An opponent's total plus their cards reaches {target}",
        Zone.SHORT_DECK: f"The deck has {short_deck(data.players)} cards or fewer",
        Zone.USUAL: "Otherwise",
    }
    rows = [
        {"situation": words} | {call.label: bands(data, zone).get(call, "never") for call in Call}
        for zone, words in situations.items()
    ]
    forbidden = " If STOP is forbidden, call LAST CHANCE in its place." * _has(data, "pepper")
    seen = {row.zone for row in data.choices.calls_by_lead}
    unseen = [("first", "second", "third", "last")[zone] for zone in Zone if zone.label not in seen]
    guess = f" No position came up for the {listed(unseen, 'or')} row." if unseen else ""
    return Table(
        "sheet_calls",
        lead_meaning(data),
        rows,
        [Column("situation", "When")]
        + [Column(c.label, w[0].upper() + w[1:]) for c, w in CALL_WORDS.items()],
        "Laid cards count too. Use the first row that fits. * Here, your lead is your total plus "
        f"your points, less the highest total plus cards of an opponent.{forbidden}{guess}",
    )


def call_grid(data: GuideResult, height: float) -> Chart:
    least = data.rules["call_points"]
    points = range(least, least + _GRID_POINTS)
    cards = range(max(0, least - 4), max(0, least - 4) + _GRID_CARDS)
    grid = [[CALL_WORDS[_call_at(data, Zone.USUAL, p - c)] for c in cards] for p in points]

    def draw(ax: "Axes") -> None:
        charts.choice_map(
            ax,
            grid,
            cards,
            points,
            colours={words: palette.CALLS[call.label] for call, words in CALL_WORDS.items()},
            xlabel=f"Cards, held and laid, of {_rival(data)}",
            ylabel="Your card points",
            texts=[[words.removesuffix(" CHANCE") for words in row] for row in grid],
        )

    return Chart("sheet_grid", f"In ordinary positions: {usual_rule(data)}", draw, height=height)


def bonus_table(data: GuideResult) -> Table:
    numbers = data.cheat_sheet.parameters
    lone = {kind.label: numbers[kind.label] for kind in Kind if kind.label in numbers}
    words_for = _DUO_WORDS | (_SALT_DUO_WORDS if _has(data, "salt") else {})
    duos = {words: numbers[name] for name, words in words_for.items()}
    rows = [
        {
            "bonus": f"+{bonus:g}" if bonus else "0",
            "cards": ", ".join(card for card in lone if lone[card] == bonus),
            "completes": ", ".join(duo for duo in duos if duos[duo] == bonus),
        }
        for bonus in sorted({*lone.values(), *duos.values()}, reverse=True)
    ]
    return Table(
        "sheet_bonuses",
        "A card's worth is the points that it adds at once, plus its bonus",
        rows,
        [
            Column("bonus", "Bonus"),
            Column("completes", "A card that completes"),
            Column("cards", "Any other"),
        ],
        "After LAST CHANCE is called, only a card that completes a duo has a bonus. "
        "Of two cards of equal worth, take the colour that you have more of.",
    )


def _has(data: GuideResult, expansion: str) -> bool:
    return expansion in data.rules["expansions"]


def steps(data: GuideResult) -> list[tuple[str, str]]:
    """The rest of a go."""
    least = data.cheat_sheet.parameters["pile_worth"]
    order = ["fish", "crabs", "swimmer and shark", "boats"]
    order += ["jellyfish", "lobster"] * _has(data, "salt")
    order += ["two swimmers", "two sharks"] * _has(data, "pepper")
    trios = " Add a starfish whenever you can, before any plain duo." * _has(data, "salt")
    events = (
        "Never swap or hide a shell. Two sharks rob the duo that adds most points. "
        "Of two events, keep either."
    )
    return [
        (
            "Take",
            f"The better pile card if it is worth {least:g} or more. "
            "Otherwise draw two, and keep the one that is worth more.",
        ),
        (
            "Discard",
            "Cover the card that is worth more to the next player: its bonus under Any other, plus "
            "what it adds to the sets, duos and multipliers that you have seen them get.",
        ),
        ("Lay", f"Every duo at once, in this order: {', '.join(order)}.{trios}"),
        (
            "Effects",
            "Always take the card that is worth most, and send crabs to the pile where you "
            "remember it. Steal from the largest hand.",
        ),
        *[("Events", events)] * _has(data, "pepper"),
    ]


def _evidence(data: GuideResult) -> list[Chart]:
    usual = [r for r in data.choices.calls_by_lead if r.zone == Zone.USUAL.label]
    cases = sum(row.cases for row in usual)
    rows = [row for row in usual if row.cases >= _LEAST_SHARE * cases]
    series = [
        Series(
            CALL_WORDS[call],
            [row.stop if call == Call.STOP else row.last_chance for row in rows],
            palette.CALLS[call.label],
        )
        for call in (Call.STOP, Call.LAST_CHANCE)
    ]

    def draw(ax: "Axes") -> None:
        charts.curves(
            ax,
            [row.lead for row in rows],
            series,
            xlabel="Your lead",
            ylabel="Gain over playing on\n(percentage points)",
            style=percent_gap,
            reference=0,
        )

    note = (
        f"{lead_meaning(data)}. All three options were played from each of "
        f"{counted(cases, 'position')} in the sheet's last row. The dashed line is playing on."
    )
    if Call.CONTINUE not in bands(data, Zone.USUAL):
        note += " An expert weighs more than the lead, so it may gain by waiting where this cannot."
    return [Chart("calls_by_lead", f"By your lead: {usual_rule(data)}", draw, note)] if rows else []


def section(data: GuideResult) -> Section:
    rest = [{"step": step, "rule": rule} for step, rule in steps(data)]
    return Section(
        "The cheat sheet",
        [
            call_table(data),
            *_evidence(data),
            bonus_table(data),
            Table(
                "sheet_steps",
                "The rest of your go",
                rest,
                [Column("step", "Step"), Column("rule", "Rule")],
            ),
            Table("calls_by_lead", "Calls by lead", data.choices.calls_by_lead),
        ],
    )
