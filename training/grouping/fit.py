"""Fits the default method's two regressions: first for pairs of pages, then for pairs of fragments."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array, hstack
from scipy.special import expit

from esperson.features.pages.packed import FeatureKind
from esperson.grouping.background import Background
from esperson.grouping.default.fragments import SURE_ODDS, WEAKEST_LINK, fragment_signals, fragments_of
from esperson.grouping.default.model import Model, curve_table
from esperson.grouping.default.pairs import log_lengths, page_odds, pair_signals
from esperson.grouping.default.weights import attributes, weigh, weighed_entries
from esperson.grouping.display.page_texts import PageTexts
from esperson.grouping.hitset import FAR
from training.grouping.sets import ResultSet

KNOTS = {
    "spread": (0, 8, 20, 40, 60),
    "distance": (2, 12, 40, 150, 600, FAR),
    "count": (1, 2, 4, 16),
    "pages": (1, 2, 10, 80),
}
_BASES = {
    name: csr_array(np.stack([curve_table({str(k): k == knot for k in knots}) for knot in knots], 1, dtype=np.float32))
    for name, knots in KNOTS.items()
} | {"kind": csr_array(np.eye(len(FeatureKind), dtype=np.float32))}
_COLUMNS = [(name, str(knot)) for name, knots in KNOTS.items() for knot in knots]
_COLUMNS += [("kind", kind.name.lower()) for kind in FeatureKind]
_SHAPE_START = (2.0, 0.8, -4.5, 1.0)  # weight, power, and the logarithms of floor and pivot
# Snippets would otherwise be outnumbered by the sets that are derived from pages.
_CORPUS_WEIGHTS = {"snippets": 2}
_STEPS, _STEPS_FROM_NEAR = 120, 20
_PENALTY = 0.03
_SMALLEST_FULL_SET = 15


class Example:
    """A result set as the fit needs it. `without` names kinds, attributes and signals to leave out."""

    def __init__(self, source: ResultSet, background: Background, without: Collection[str] = ()) -> None:
        self.source, self.background, self.without = source, background, without
        self.hits = hits = source.hits()
        hits.usable &= ~np.isin(hits.kind, [kind for kind in FeatureKind if kind.name.lower() in without])
        self.words, self.entries = PageTexts(hits), weighed_entries(hits)
        values = attributes(hits, self.entries, background)
        self.design = hstack([_BASES[name][values[name]] * (name not in without) for name in _BASES], "csr")
        signals = pair_signals(hits, self.words)
        self.signal_names = list(signals)
        self.signals = _stacked({name: each * (name not in without) for name, each in signals.items()}, hits.size)
        self.shared = np.flatnonzero(self.entries.pages_with > 1)
        self.cells = (
            np.unique(self.entries.feature[self.shared], return_inverse=True)[1],
            self.entries.page[self.shared],
        )

        member = np.array([[id_ in person for id_ in source.ids] for person in map(set, source.people)], np.float32)
        self.same, self.judged = member.T @ member > 0, member.any(0)
        self.share = _CORPUS_WEIGHTS.get(source.corpus, 1) / max(self.judged.sum(), _SMALLEST_FULL_SET)
        # As in B-Cubed, a pair counts for less the more pages its person has.
        size = np.maximum(self.same.sum(1), 1)[:, None]
        weight = np.where(self.same, 1 / size, 1 / np.sqrt(size * self.judged.sum()))
        self.weight = ((weight + weight.T) * np.outer(self.judged, self.judged) * self.share).astype(np.float32)
        np.fill_diagonal(self.weight, 0)

    def loss(self, numbers: np.ndarray) -> tuple[float, np.ndarray]:
        """The logistic loss of `page_odds`, and its gradient."""
        curves, (slope, power, floor, pivot), coefficients = _split(numbers.astype(np.float32))
        floor, pivot, page = np.exp(floor), np.exp(pivot), self.entries.page
        weights = np.exp(self.design @ curves)
        matrix = np.zeros((self.cells[0].max(initial=0) + 1, self.hits.size), np.float32)
        matrix[self.cells] = weights[self.shared]
        norm = self.entries.totals(weights * weights) + pivot
        log_norms = np.add.outer(np.log(norm), np.log(norm)) / 2
        scale = np.exp(-power * log_norms)
        cosine = matrix.T @ matrix * scale
        odds = slope * np.log(cosine + floor) + self.signals @ coefficients

        by_odds = self.weight * (expit(odds) - self.same)
        by_cosine = by_odds * slope / (cosine + floor)
        by_norm = -power * (by_cosine * cosine).sum(1) / norm
        by_weight = 2 * weights * by_norm[page]
        by_weight[self.shared] += 2 * (matrix @ (by_cosine * scale))[self.cells]
        by_shape = (by_odds * np.log(cosine + floor)).sum(), -(by_cosine * cosine * log_norms).sum()
        gradient = np.r_[
            self.design.T @ (by_weight * weights),
            (*by_shape, by_cosine.sum() * floor, by_norm.sum() * pivot),
            np.tensordot(by_odds, self.signals, 2),
        ]
        return float((self.weight * (np.logaddexp(0, odds) - self.same * odds)).sum()), gradient


def fit(examples: Sequence[Example], near: Model | None = None) -> Model:
    """A model that is `near` the answer saves most of the steps."""
    names = examples[0].signal_names
    start = np.r_[np.zeros(len(_COLUMNS)), _SHAPE_START, [7.0 * (name == "base") for name in names]]
    penalty = _PENALTY * np.r_[np.full(len(_COLUMNS), 3), 0, 0, 0, 1, [name != "base" for name in names]]

    def objective(numbers: np.ndarray) -> tuple[float, np.ndarray]:
        losses, gradients = zip(*(each.loss(numbers) for each in examples), strict=True)
        return sum(losses) + penalty @ (numbers - start) ** 2, sum(gradients) + 2 * penalty * (numbers - start)

    first, steps = (_numbers(near), _STEPS_FROM_NEAR) if near else (start, _STEPS)
    found = minimize(objective, first, jac=True, method="L-BFGS-B", options={"maxiter": steps, "maxcor": 40}).x
    values, (slope, power, floor, pivot), coefficients = _split(found)
    curves: dict[str, dict[str, float]] = {}
    for (name, knot), value in zip(_COLUMNS, values.round(3).tolist(), strict=True):
        curves.setdefault(name, {})[knot] = value
    shape = _named(("weight", "power", "floor", "pivot"), [slope, power, np.exp(floor), np.exp(pivot)])
    model = Model(examples[0].background, curves.pop("kind"), curves, shape, _named(names, coefficients), {})
    return replace(model, fragments=_fit_fragments(examples, model))


def _fit_fragments(examples: Sequence[Example], model: Model) -> dict[str, float]:
    rows = []
    for each in examples:
        own = replace(model, background=each.background)
        odds = page_odds(each.hits, each.words, each.entries, weigh(each.hits, each.words, each.entries, own), own)
        fragment = fragments_of(odds, SURE_ODDS)
        signals = fragment_signals(odds, fragment, log_lengths(each.hits))
        member = np.eye(fragment.max() + 1)[fragment] * each.judged[:, None]
        size = member.sum(0)
        pairs = np.triu(np.outer(size, size), 1)
        known = (pairs > 0) & (signals["best link"] > WEAKEST_LINK)
        weight = pairs[known] / np.add.outer(size, size)[known] * each.share
        rows.append(
            (_stacked(signals, len(size))[known], (member.T @ each.same @ member)[known] / pairs[known], weight)
        )
    design, same, weight = (np.concatenate(column) for column in zip(*rows, strict=True))

    def objective(numbers: np.ndarray) -> tuple[float, np.ndarray]:
        odds = design @ numbers
        loss = weight @ (np.logaddexp(0, odds) - same * odds) + 5 * _PENALTY * numbers @ numbers
        return loss, design.T @ (weight * (expit(odds) - same)) + 10 * _PENALTY * numbers

    return _named(list(signals), minimize(objective, np.zeros(len(signals)), jac=True).x)


def _numbers(model: Model) -> np.ndarray:
    curves = {**model.curves, "kind": model.kinds}
    slope, power, floor, pivot = model.cosine.values()
    shape = slope, power, np.log(floor), np.log(pivot)
    return np.array([*(curves[name][knot] for name, knot in _COLUMNS), *shape, *model.pages.values()])


def _split(numbers: np.ndarray) -> list[np.ndarray]:
    return np.split(numbers, [len(_COLUMNS), len(_COLUMNS) + len(_SHAPE_START)])


def _stacked(signals: dict, size: int) -> np.ndarray:
    return np.stack([np.broadcast_to(each, (size, size)) for each in signals.values()], -1).astype(np.float32)


def _named(names: Sequence[str], values: Sequence[float]) -> dict[str, float]:
    return {name: round(float(value), 4) for name, value in zip(names, values, strict=True)}
