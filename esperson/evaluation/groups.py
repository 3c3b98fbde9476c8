"""Extended B-Cubed, purity and the share swallowed, for groups that may overlap."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields, replace
from statistics import fmean
from typing import Self

import numpy as np
from numpy.typing import NDArray

Grouping = Sequence[Collection[str]]


@dataclass(frozen=True, slots=True)
class Scores:
    """`others` are the judged hits that are not about the name's largest person.

    `swallowed` is the share of them in that person's best group. B-Cubed hardly sees it, yet it is what hides a private
    person behind a famous one.
    """

    precision: float
    recall: float
    f: float
    purity: float
    inverse_purity: float
    purity_f: float
    swallowed: float = 0.0
    others: int = 0

    @classmethod
    def mean(cls, scores: Sequence[Self]) -> Self:
        """Over names, except that `swallowed` is pooled."""
        means = {measure.name: fmean(getattr(each, measure.name) for each in scores) for measure in fields(cls)}
        others = sum(each.others for each in scores)
        swallowed = sum(each.swallowed * each.others for each in scores) / max(others, 1)
        return replace(scores[0], **{**means, "swallowed": swallowed, "others": others})  # type: ignore[arg-type]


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
    largest = theirs.sum(1).argmax()
    best, others = overlap[:, largest].argmax(), len(judged) - int(theirs[largest].sum())
    swallowed = float(ours[best].sum() - overlap[best, largest]) / max(others, 1)
    f, purity_f = _harmonic(precision, recall), _harmonic(purity, inverse)
    return Scores(precision, recall, f, purity, inverse, purity_f, swallowed, others)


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
