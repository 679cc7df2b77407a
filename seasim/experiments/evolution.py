"""CMA-ES over a strategy's parameters, as a search that depends on its seed alone."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from strategies.parameters import Value

# With a smaller spread, every candidate would round to the same whole number for good.
_LEAST_WHOLE_SPREAD = 0.3
_LEAST_SPREAD = 0.01


@dataclass(frozen=True)
class Tunable:
    """A parameter to tune. The search measures it in steps from its start."""

    name: str
    start: float
    low: float
    high: float
    step: float
    whole: bool

    def value(self, steps: float) -> Value:
        """Rounded to a hundredth of a step or finer, which keeps the saved file readable."""
        exact = self.start + float(steps) * self.step
        if self.whole:
            return int(min(max(round(exact), self.low), self.high))
        tidy = round(exact, 2 - math.floor(math.log10(self.step)))
        return float(min(max(tidy, self.low), self.high)) + 0.0

    @property
    def bounds(self) -> tuple[float, float]:
        slack = 0.5 * self.whole  # gives the end values as much room as the others
        return (
            (self.low - slack - self.start) / self.step,
            (self.high + slack - self.start) / self.step,
        )


class Evolution:
    """Call `ask` for a generation of candidates, then `tell` it their scores."""

    def __init__(self, tunables: Sequence[Tunable], population: int, seed: int) -> None:
        with warnings.catch_warnings(action="ignore"):
            import cma

        self._tunables = tunables
        # CMA-ES needs two dimensions, so a lone parameter gets an idle twin.
        axes = [*tunables, *tunables] if len(tunables) == 1 else tunables
        generator = np.random.default_rng(seed)
        options = {
            "popsize": population,
            "bounds": [[axis.bounds[side] for axis in axes] for side in (0, 1)],
            "minstd": [
                _LEAST_WHOLE_SPREAD / axis.step if axis.whole else _LEAST_SPREAD for axis in axes
            ],
            "randn": lambda *shape: generator.standard_normal(shape),
            "seed": math.nan,  # leaves numpy's global generator alone
            "CMA_mirrors": 0,
            "AdaptSigma": cma.sigma_adaptation.CMAAdaptSigmaCSA,  # TPA would use that generator
            "verbose": -10,
            "verb_log": 0,
            "signals_filename": "",
        }
        with warnings.catch_warnings(action="ignore"):
            self._search = cma.CMAEvolutionStrategy([0.0] * len(axes), 1.0, options)
        self._asked: list[Sequence[float]] = []

    def ask(self) -> list[dict[str, Value]]:
        with warnings.catch_warnings(action="ignore"):
            self._asked = self._search.ask()
        return [self._values(point) for point in self._asked]

    def tell(self, scores: Sequence[float]) -> None:
        """Higher is better."""
        with warnings.catch_warnings(action="ignore"):
            self._search.tell(self._asked, [-score for score in scores])

    @property
    def centre(self) -> dict[str, Value]:
        """The best guess so far. Unlike the best candidate, it averages the luck away."""
        return self._values(self._search.to_phenotype(self._search.mean))

    def _values(self, point: Sequence[float]) -> dict[str, Value]:
        return {
            tunable.name: tunable.value(steps)
            for tunable, steps in zip(self._tunables, point, strict=False)
        }
