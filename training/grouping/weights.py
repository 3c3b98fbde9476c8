"""Fits the curves that weigh features, so that the cosine of two pages best says whether they are of one person."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.linalg import block_diag
from scipy.optimize import minimize
from scipy.special import expit

from esperson.features.pages.packed import FeatureKind
from esperson.grouping.default.model import Model, curve_table
from training.grouping.sets import AS_GIVEN, IN_A_COLLECTION, ResultSet

_SHARES = 0, 10, 30, 100, 300, 800
_SPREADS = 0, 8, 20, 40, 60
_DISTANCES = 2, 12, 50, 150, 600, 3000
KNOTS = {
    "always": {
        "kind": range(len(FeatureKind)),
        "rarity": (8, 11, 14, 18, 24, 34),
        "distance": _DISTANCES,
        "in the name's sentence": (0, 1),
        "count": (1, 2, 4, 16),
        "near the name elsewhere": (50, 300, 700),
        "share of the hits": _SHARES,
        "spread on the web": _SPREADS,
    },
    "many sites": {"share of the hits": _SHARES, "spread on the web": _SPREADS, "distance": _DISTANCES},
    "known collection": {"share of the hits": _SHARES, "share of the collection": _SHARES},
    "Japanese": {"rarity": (8, 14, 20, 24)},
}
_CURVES = [(condition, name, knots) for condition, own in KNOTS.items() for name, knots in own.items()]
_BASES = [
    sparse.csr_array(
        np.column_stack([curve_table({str(each): each == knot for each in knots}) for knot in knots]), dtype=np.float32
    )
    for _, _, knots in _CURVES
]
# Second differences along each curve. Kinds are in no order.
_BENDS = block_diag(*(np.diff(np.eye(len(knots)), 2, axis=0) * (name != "kind") for _, name, knots in _CURVES))
_PENALTY = 0.003 * np.eye(_BENDS.shape[1]) + 0.02 * _BENDS.T @ _BENDS
_FLOOR = 0.004
_SET_SHRINKAGE = 0.002
_FEWEST_JUDGED = 16
_STEPS = 40


class PairExample:
    """A result set's judged pages, with each entry's place on every curve."""

    def __init__(self, source: ResultSet, blank: Model) -> None:
        self.source, pages = source, source.compared(blank)
        entries, described = pages.entries, pages.described()
        judged = source.truth.any(0) & pages.counted
        own = np.flatnonzero(judged[entries.page])
        feature, self.page, self.size = entries.feature[own], (judged.cumsum() - 1)[entries.page[own]], judged.sum()
        values = {name: each[own] for name, each in described.of_entries.items()}
        values |= {name: each[feature] for name, each in described.of_features.items()}
        blocks = [
            basis[values[name]] * pages.conditions[key] for (key, name, _), basis in zip(_CURVES, _BASES, strict=True)
        ]
        self.design = sparse.hstack(blocks, "csr", np.float32)
        self.design.eliminate_zeros()
        self.kept = described.kept[feature]
        self.shared = np.flatnonzero(np.bincount(feature)[feature] > 1)
        self.column = np.unique(feature[self.shared], return_inverse=True)[1]
        truth = source.truth[:, judged]
        self.same = (truth.T @ truth > 0).astype(np.float32)
        # As in B-Cubed, a pair of a large person's pages counts for less.
        partners = self.same.sum(1)
        self.weight = (1 - np.eye(self.size, dtype=np.float32)) / np.sqrt(np.outer(partners, partners)) / self.size


def pair_examples(sets: Sequence[ResultSet], blank: Model) -> list[PairExample]:
    """Each name once, and every third in a collection."""
    names = sorted({each.name for each in sets})
    wanted = {name: AS_GIVEN if number % 3 else IN_A_COLLECTION for number, name in enumerate(names)}
    chosen = [each for each in sets if each.variant == wanted[each.name] and each.source != "kyoto"]
    return [PairExample(each, blank) for each in chosen if len(each.truth) > 1 and each.truth.sum() >= _FEWEST_JUDGED]


def fit_weights(examples: Sequence[PairExample], model: Model) -> Model:
    """Each set has an intercept of its own, since how many people a name has is not for the weights to explain."""
    names = Counter(each.source.source for each in examples)
    intercepts = np.zeros(len(examples))

    def loss(numbers: np.ndarray) -> tuple[float, np.ndarray]:
        curves = numbers[4:]
        total, gradient = curves @ _PENALTY @ curves, np.append(np.zeros(4), 2 * _PENALTY @ curves)
        for number, each in enumerate(examples):
            own, slope, intercepts[number] = _loss(each, numbers, intercepts[number])
            total, gradient = total + own / names[each.source.source], gradient + slope / names[each.source.source]
        return total, gradient

    start = np.zeros(4 + sum(len(knots) for _, _, knots in _CURVES))
    numbers = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS, "maxfun": _STEPS + 10}).x
    values, curves = iter(numbers[4:].round(3).tolist()), {}
    for condition, name, knots in _CURVES:
        curves.setdefault(condition, {})[name] = {str(knot): next(values) for knot in knots}
    _, pivot, power, _ = _shape(numbers)
    return replace(model, curves=curves, pivot=round(pivot, 3), power=round(power, 3))


def _shape(numbers: np.ndarray) -> tuple[float, float, float, float]:
    """The slope of the log odds, the pivot, the power, and the log odds at a usual cosine."""
    return float(2 + numbers[0]), float(np.exp(numbers[1])), float(1 + 0.3 * numbers[2]), float(numbers[3])


def _loss(example: PairExample, numbers: np.ndarray, intercept: float) -> tuple[float, np.ndarray, float]:
    (slope, pivot, power, base), page, shared = _shape(numbers), example.page, example.shared
    weights = np.exp(example.design @ numbers[4:].astype(np.float32)) * example.kept
    norms = np.bincount(page, weights * weights, example.size) + pivot
    unit = (weights * (norms ** (-power / 2))[page]).astype(np.float32)[shared]
    matrix = sparse.csr_array((unit, (page[shared], example.column)), (example.size, example.column.max() + 1))
    dense = matrix.toarray()
    cosine = matrix @ dense.T + _FLOOR
    logs = np.log(cosine) + 4
    for _ in range(3 if intercept else 15):
        chance = expit(slope * logs + base + intercept)
        step = (example.weight * (chance - example.same)).sum() + 2 * _SET_SHRINKAGE * intercept
        intercept -= float(
            np.clip(step / ((example.weight * chance * (1 - chance)).sum() + 2 * _SET_SHRINKAGE), -1.5, 1.5)
        )
    odds = slope * logs + base + intercept
    total = (example.weight * (np.logaddexp(0, odds) - example.same * odds)).sum() + _SET_SHRINKAGE * intercept**2
    by_odds = example.weight * (expit(odds) - example.same)
    by_log_unit = 2 * ((by_odds * slope / cosine).astype(np.float32) @ dense)[page[shared], example.column] * unit
    by_page = np.bincount(page[shared], by_log_unit, example.size)
    by_log_weight = -power * (by_page / norms)[page] * weights * weights
    by_log_weight[shared] += by_log_unit
    by_pivot, by_power = -power / 2 * (by_page / norms).sum() * pivot, -0.15 * by_page @ np.log(norms)
    shape = (by_odds * logs).sum(), by_pivot, by_power, by_odds.sum()
    return total, np.append(shape, example.design.T @ by_log_weight.astype(np.float32)), intercept
