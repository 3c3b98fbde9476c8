"""The fitted numbers of the default method, and its background. `python -m training.grouping` makes both."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

import numpy as np
import orjson
from numpy.typing import NDArray

from esperson.features.pages.packed import FeatureKind
from esperson.grouping.background import Background, shipped_background
from esperson.grouping.hitset import PAGE_WIDE

Curve = Mapping[str, float]
"""Values at a few whole numbers, joined by lines that are straight on a logarithmic scale."""


@dataclass(frozen=True)
class Model:
    """`kinds` and `curves` add up to the logarithm of a feature's weight. The rest are logistic regressions."""

    background: Background
    kinds: Mapping[str, float]
    curves: Mapping[str, Curve]
    cosine: Mapping[str, float]
    pages: Mapping[str, float]
    fragments: Mapping[str, float]

    @cached_property
    def tables(self) -> dict[str, NDArray[np.float32]]:
        """For each attribute of a feature, what each of its values multiplies the weight by."""
        logarithms = {name: curve_table(curve) for name, curve in self.curves.items()}
        logarithms["kind"] = np.array([self.kinds[kind.name.lower()] for kind in FeatureKind])
        return {name: np.exp(table).astype(np.float32) for name, table in logarithms.items()}


def curve_table(curve: Curve) -> NDArray[np.float64]:
    knots = np.log1p([int(knot) for knot in curve])
    table = np.interp(np.log1p(np.arange(PAGE_WIDE + 1)), knots, list(curve.values()))
    table[PAGE_WIDE] = 0
    return table


@cache
def shipped_model() -> Model:
    return Model(shipped_background(), **orjson.loads(files(__package__).joinpath("model.json").read_bytes()))
