"""The fitted numbers of the default method. `python -m training.grouping --write` makes them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

import numpy as np
import orjson
from numpy.typing import NDArray

from esperson.grouping.background import Background, shipped_background
from esperson.grouping.entries import Matrix
from esperson.grouping.hitset import PAGE_WIDE

Conditions = Mapping[str, float]
"""How far each condition holds for a set of hits, from 0 to 1. That multiplies the numbers that are listed under it."""
Curve = Mapping[str, float]
"""Values at a few whole numbers, joined by lines that are straight on a logarithmic scale."""
Signals = Mapping[str, Matrix | float]


@dataclass(frozen=True)
class Model:
    """`curves` add up to the logarithm of a feature's weight. `merging` and `confidence` are logistic regressions.

    A page's weights are divided by `(pivot + their sum of squares) ** (power / 2)`.
    """

    background: Background
    curves: Mapping[str, Mapping[str, Curve]]
    pivot: float
    power: float
    merging: Mapping[str, Mapping[str, float]]
    confidence: Mapping[str, Mapping[str, float]]

    def log_weights(self, attribute: str, conditions: Conditions) -> NDArray[np.float32]:
        """For each value of an attribute."""
        total = np.zeros(PAGE_WIDE + 1, np.float32)
        for condition, tables in self._tables.items():
            if conditions[condition] and attribute in tables:
                total += conditions[condition] * tables[attribute]
        return total

    @cached_property
    def _tables(self) -> dict[str, dict[str, Matrix]]:
        return {key: {name: curve_table(curve) for name, curve in own.items()} for key, own in self.curves.items()}


def curve_table(curve: Curve) -> Matrix:
    table = np.interp(np.log1p(np.arange(PAGE_WIDE + 1)), np.log1p(list(map(int, curve))), list(curve.values()))
    table[PAGE_WIDE] = 0
    return table


def log_odds(regression: Mapping[str, Mapping[str, float]], conditions: Conditions, signals: Signals) -> Matrix:
    coefficients: dict[str, float] = {}
    for condition, own in regression.items():
        for name, coefficient in own.items() if conditions[condition] else ():
            coefficients[name] = coefficients.get(name, 0) + conditions[condition] * coefficient
    return np.asarray(sum(coefficient * signals[name] for name, coefficient in coefficients.items()))


def probability(odds: Matrix) -> Matrix:
    return np.tanh(odds / 2) / 2 + 0.5


@cache
def shipped_model() -> Model:
    numbers = orjson.loads(files("esperson.grouping").joinpath("data", "model.json").read_bytes())
    return Model(shipped_background(), **numbers)
