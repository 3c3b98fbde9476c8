"""Which page has which feature: occurrences gathered into one entry for each pair."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from esperson.grouping.hitset import HitSet
from esperson.grouping.name_positions import Indices

Matrix = NDArray[np.floating[Any]]

# A feature on more than this share of the pages is cheaper to multiply as a dense row.
_DENSE_SHARE = 0.05


@dataclass(frozen=True, slots=True)
class Entries:
    """Sorted by feature, then page. `row` is the entry's nearest occurrence, and `count` its occurrences."""

    size: int
    feature: Indices
    page: Indices
    row: Indices
    count: Indices
    pages_with: Indices
    """For each entry, how many pages have its feature."""

    @classmethod
    def of(cls, hits: HitSet, wanted: NDArray[np.bool_]) -> Self:
        rows = np.flatnonzero(wanted & hits.usable)
        # Sorting numbers that carry their row is several times faster than an argsort.
        packed = np.empty((len(rows), 2), "<u4")
        packed[:, 0], packed[:, 1] = rows, hits.key.take(rows)
        packed.view("<u8").sort(axis=0)
        keys, rows[:] = packed[:, 1], packed[:, 0]
        pages = hits.page.take(rows)
        new_feature = np.ones(len(rows), bool)
        new_feature[1:] = keys[1:] != keys[:-1]
        new_entry = new_feature.copy()
        new_entry[1:] |= pages[1:] != pages[:-1]
        starts = np.flatnonzero(new_entry)
        feature = new_feature.take(starts).astype(np.intp).cumsum() - 1
        ranked, repeats = hits.distance.take(rows).astype(np.intp) << 32 | rows, np.flatnonzero(~new_entry)
        # Most entries have one occurrence, and `reduceat` is slow on such short runs.
        nearest = ranked.take(starts)
        np.minimum.at(nearest, repeats - np.arange(1, len(repeats) + 1), ranked[repeats])
        count = np.diff(starts, append=len(rows))
        return cls(hits.size, feature, pages[starts], nearest & 0xFFFFFFFF, count, np.bincount(feature)[feature])

    def products(self, weights: NDArray[np.floating]) -> Matrix:
        """For each two pages, the sum over their shared features of the product of the weights."""
        shared = np.flatnonzero((self.pages_with > 1) & (weights != 0))
        dense = self.pages_with[shared] > self.size * _DENSE_SHARE
        few, many = shared[~dense], shared[dense]
        products = self._upper_products(few, weights[few].astype(np.float32))
        block = self._dense_rows(many, weights[many])
        products = products + products.T
        products += block.T @ block
        np.fill_diagonal(products, 0)
        return products

    def totals(self, weights: NDArray[np.floating]) -> Matrix:
        """The sum of the weights on each page."""
        return np.bincount(self.page, weights, self.size).astype(np.float32)

    def _upper_products(self, chosen: Indices, weights: Matrix) -> Matrix:
        """Pairs each entry with the next of its feature, then with the one after, and so on: half a sparse product."""
        feature, page = self.feature[chosen], self.page[chosen]
        later = np.bincount(feature).cumsum()[feature] - np.arange(1, len(chosen) + 1)
        products = np.zeros(self.size * self.size, np.float32)
        first = np.arange(len(chosen))
        for step in range(1, later.max(initial=0) + 1):
            first = first.compress(later.take(first) >= step)
            second = first + step
            np.add.at(products, page[first] * self.size + page[second], weights[first] * weights[second])
        return products.reshape(self.size, self.size)

    def _dense_rows(self, chosen: Indices, weights: Matrix) -> Matrix:
        row = (np.diff(self.feature[chosen], prepend=-1) > 0).cumsum()
        rows = np.zeros((row.max(initial=0), self.size), np.float32)
        rows[row - 1, self.page[chosen]] = weights
        return rows
