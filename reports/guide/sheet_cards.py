"""The cheat sheet in words: everything that the `cheat-sheet` strategy does with its numbers."""

from reports.document import Section
from reports.guide import sheet_calls
from reports.results.guide import GuideResult, SheetResult
from reports.tables import Labels, Table
from simulator.kinds import SALT_KINDS, Kind
from simulator.measurements.situations import LATE_CARDS
from strategies.guide.form import (
    CRAB_WORTHS,
    DUOS,
    MORE,
    MOST_BONUS,
    MOST_CARDS,
    PILE_WORTHS,
    STEP,
)

_PER_POINT = f"{1 / STEP:g}"
_BEFORE = f"Up to {LATE_CARDS - 1} cards"
_BONUS_COLUMNS = {
    "early": _BEFORE,
    "early_matched": "If matched",
    "late": "Late",
    "late_matched": "If matched",
    "last_matched": "Last go, matched",
}


def _has(data: SheetResult, expansion: str) -> bool:
    return expansion in data.rules["expansions"]


def _number(data: SheetResult, name: str) -> str:
    """Nothing, if the sheet has no such number."""
    value = data.cheat_sheet.values.get(name)
    return "" if value is None else "any" if value == -MOST_BONUS else f"{value / STEP + 0:g}"


def bonus_table(data: SheetResult) -> Table:
    rows = []
    for kind in Kind:
        matched = (DUOS | MORE).get(kind, "")
        names = kind.label, matched, f"{kind.label}_late", f"{matched}_late", f"{matched}_last"
        numbers = {key: _number(data, n) for key, n in zip(_BONUS_COLUMNS, names, strict=True)}
        if _has(data, "salt") or kind not in SALT_KINDS:
            rows.append({"card": kind.label, **numbers})
    return Table(
        "sheet_bonuses",
        "Bonuses",
        rows,
        [Labels("card", "Card"), *(Labels(*pair) for pair in _BONUS_COLUMNS.items())],
        f"Late is once you have {LATE_CARDS} cards, held or laid. A card is matched if it "
        "completes a duo in your hand, or if you already have such a shell, octopus, penguin, "
        "sailor or mermaid. In your last go, after LAST CHANCE, other cards have no bonus.",
    )


def worth_table(data: SheetResult) -> Table:
    thief = "a shark or jellyfish" if _has(data, "salt") else "a shark"
    extras = {
        "colour": "for each card of its colour that you have",
        "reach": f"if it brings you the {data.rules['call_points']} points to call *",
        "deny_swimmer": f"if it would give the next player a swimmer with {thief} *",
        "deny": "if it would score for them otherwise *",
    }
    rows = [
        {"add": _PER_POINT, "for": "for each point that it adds at once"},
        {"add": "Bonus", "for": "in the table"},
    ]
    rows += [
        {"add": _number(data, name), "for": words}
        for name, words in extras.items()
        if data.cheat_sheet.values[name]
    ]
    starred = any(row["for"].endswith("*") for row in rows)
    return Table(
        "sheet_worth",
        "A card's worth is the sum of",
        rows,
        [Labels("add", "Add"), Labels("for", "")],
        "* Not in your last go. Judge the next player by the sets, duos and multipliers that you "
        "have seen them get. "
        * starred
        + "Of two cards of equal worth, take your commoner colour.",
    )


def threshold_table(data: SheetResult) -> Table:
    counts = [*map(str, range(MOST_CARDS)), f"{MOST_CARDS}+", "Last go"]
    piles = [_number(data, name) for name in (*PILE_WORTHS, "pile_worth_last")]
    crabs = [_number(data, CRAB_WORTHS.get(cards, "")) for cards in range(MOST_CARDS + 1)]
    rules = {"Take a pile's card worth": piles, "Lay crabs for a card worth": [*crabs, "any"]}
    return Table(
        "sheet_thresholds",
        "The least that a card must be worth",
        [{"rule": rule, **dict(zip(counts, row, strict=True))} for rule, row in rules.items()],
        [Labels("rule", "Your cards, held and laid"), *(Labels(n, n) for n in counts)],
    )


def steps(data: SheetResult) -> list[tuple[str, str]]:
    """The rest of a go."""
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
            "The better pile card if it is worth enough. Otherwise draw two, and keep the better.",
        ),
        (
            "Discard",
            "Cover the card that is better for the next player: its bonus in the first column, "
            f"plus {_PER_POINT} for each point that it adds to the sets, duos and multipliers that "
            "you have seen them get.",
        ),
        (
            "Lay",
            f"Duos in this order: {', '.join(order)}. Hold two crabs until you remember a card in "
            f"a pile that is worth enough.{trios}",
        ),
        (
            "Effects",
            "Take the card that is worth most, and send crabs to its pile. "
            "Steal from the largest hand.",
        ),
        *[("Events", events)] * _has(data, "pepper"),
    ]


def section(data: GuideResult) -> Section:
    rest = [{"step": step, "rule": rule} for step, rule in steps(data)]
    return Section(
        "The full cheat sheet",
        [
            sheet_calls.lead_table(data),
            *sheet_calls.grid_items(data),
            sheet_calls.OPPONENT,
            worth_table(data),
            bonus_table(data),
            threshold_table(data),
            Table(
                "sheet_steps",
                "The rest of your go",
                rest,
                [Labels("step", "Step"), Labels("rule", "Rule")],
            ),
            Table("calls_by_lead", "Calls by lead", data.choices.calls_by_lead),
        ],
    )
