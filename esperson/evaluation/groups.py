"""Extended B-Cubed and purity, for groups that may overlap."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from statistics import fmean
from typing import Self

import numpy as np
from numpy.typing import NDArray

Grouping = Sequence[Collection[str]]


@dataclass(frozen=True, slots=True)
class Scores:
    precision: float
    recall: float
    f: float
    purity: float
    inverse_purity: float
    purity_f: float

    @classmethod
    def mean(cls, scores: Sequence[Self]) -> Self:
        return cls(*(fmean(getattr(each, measure.name) for each in scores) for measure in fields(cls)))


def score(predicted: Grouping, true: Grouping) -> Scores:
    """Only pages in a true group are scored. One of them that is in no predicted group counts as a group of its own."""
    judged = sorted({page for group in true for page in group})
    placed = {page for group in predicted for page in group}
    ours = _membership([*predicted, *([page] for page in judged if page not in placed)], judged)
    theirs = _membership(true, judged)

    together, truly = ours.T @ ours, theirs.T @ theirs
    shared = np.minimum(together, truly)
    precision, recall = _mean_share(shared, together), _mean_share(shared, truly)
    overlap = ours @ theirs.T
    purity, inverse = float(overlap.max(1).sum() / ours.sum()), float(overlap.max(0).sum() / theirs.sum())
    return Scores(precision, recall, _harmonic(precision, recall), purity, inverse, _harmonic(purity, inverse))


def baselines(ids: Sequence[str]) -> dict[str, Grouping]:
    alone = [[id_] for id_ in ids]
    return {"all_in_one": [ids], "one_in_one": alone, "combined": [ids, *alone]}


def _membership(groups: Grouping, pages: Sequence[str]) -> NDArray[np.float64]:
    return np.array([[page in members for page in pages] for members in map(set, groups)], float)


def _mean_share(shared: NDArray[np.float64], groups_in_common: NDArray[np.float64]) -> float:
    shares = shared / np.maximum(groups_in_common, 1)
    return float((shares.sum(1) / (groups_in_common > 0).sum(1)).mean())


def _harmonic(first: float, second: float) -> float:
    return 2 * first * second / (first + second)
