"""From the forced choices to a rough cheat sheet: one bonus a card, and calls by the lead."""

import math
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seasim.experiments.guide.choices import CASES, TOTAL, kinds_in
from seasim.running.jobs import Counts
from simulator.cards import Kind
from simulator.measurements.choices import MOST_LEAD
from simulator.measurements.sheet import DUOS, MOST_BONUS
from simulator.measurements.situations import ALWAYS, NEVER, Zone, call_for, lead_names
from simulator.moves import Call
from simulator.rules import Rules

Leads = tuple[int, int]
"""From which to call STOP, and from which LAST CHANCE."""

STEP = 0.5  # of the bonuses, so that they add up in the head
_LEADS = range(-MOST_LEAD, MOST_LEAD + 1)


def sheet_parameters(counts: Counts, rules: Rules) -> dict[str, Any]:
    """The parameters of `cheat-sheet` that would have done best in the choices counted."""
    bonuses = card_bonuses(counts["keeps_by_gain"], rules)
    leads: dict[str, int] = {}
    usual = call_leads(counts["stops"][:, Zone.USUAL], counts["bets"][:, Zone.USUAL])
    for zone in Zone:
        found = call_leads(counts["stops"][:, zone], counts["bets"][:, zone], usual)
        leads.update(zip(lead_names(zone), found, strict=True))
    return {**leads, "pile_worth": pile_worth(counts["takes_by_gain"], bonuses), **bonuses}


def _cells(edges: NDArray[np.int64]) -> list[tuple[Any, ...]]:
    """For each cell that has cases: the name of its bonus, its gain, its cases and their total."""
    return [
        (DUOS[Kind(kind)] if duo else Kind(kind).label, gain, *edges[kind, duo, gain])
        for kind, duo, gain in np.argwhere(edges[..., CASES]).tolist()
    ]


def card_bonuses(keeps: NDArray[np.int64], rules: Rules) -> dict[str, float]:
    """Fit a card's value as so much a point, times the points that it adds plus its bonus."""
    names = [kind.label for kind in kinds_in(rules)] + list(dict.fromkeys(DUOS.values()))
    bonuses, cells = dict.fromkeys(names, 0.0), _cells(keeps)
    seen = sorted({name for name, *_ in cells})
    terms = np.array([[gain, *(name == one for one in seen)] for name, gain, *_ in cells], float)
    cases, totals = np.array([cell[2:] for cell in cells], float).T
    weights = np.sqrt(cases)
    per_point, *values = np.linalg.lstsq(terms * weights[:, None], totals / weights)[0]
    if per_point > 0:  # or else the sample is too small to tell anything
        for name, value in zip(seen, values, strict=True):
            points = float((value - min(values)) / per_point)
            bonuses[name] = min(float(MOST_BONUS), round(points / STEP) * STEP)
    return bonuses


def pile_worth(takes: NDArray[np.int64], bonuses: dict[str, float]) -> float:
    """The worth from which taking a pile's card, instead of drawing, gained the most in all."""
    cells = [(gain + bonuses[name], total) for name, gain, _, total in _cells(takes)]
    worths: set[float] = {worth for worth, _ in cells}
    return max(
        sorted({*worths, max(worths) + STEP}),
        key=lambda least: sum(total for worth, total in cells if worth >= least),
    )


def call_leads(
    stops: NDArray[np.int64], bets: NDArray[np.int64], usual: Leads | None = None
) -> Leads:
    """The simplest rule that did within a standard error of the best. `usual` is the simplest."""
    totals = np.zeros((len(stops), len(_LEADS), len(Call)))
    totals[..., Call.STOP], totals[..., Call.LAST_CHANCE] = stops[..., TOTAL], bets[..., TOTAL]
    starts = [ALWAYS, NEVER, *_LEADS[1:]]
    rules = [(stop, bet) for stop, bet in product(starts, starts) if stop != bet or stop == NEVER]
    gained = {
        rule: totals[:, range(len(_LEADS)), [call_for(lead, *rule) for lead in _LEADS]].sum(axis=1)
        for rule in rules
    }
    best = max(gained.values(), key=np.sum)

    def as_good(rule: Leads) -> bool:
        lost = best - gained[rule]
        return bool(lost.sum() <= lost.std(ddof=1) * math.sqrt(len(lost)))

    def complexity(rule: Leads) -> tuple[int, float]:
        numbers = -1 if rule == usual else sum(lead in _LEADS for lead in rule)
        return numbers, -gained[rule].sum()

    return min(filter(as_good, rules), key=complexity)
