"""Which page has which feature: occurrences gathered into one entry for each pair."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from esperson.grouping.hitset import HitSet
from esperson.grouping.mentions import Indices

Matrix = NDArray[np.floating[Any]]

# A feature on more than this share of the pages is cheaper to multiply as a dense row.
_DENSE_SHARE = 0.06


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
        packed = np.sort(hits.key[rows].astype(np.uint64) << np.uint64(32) | rows.astype(np.uint64))
        keys, rows = packed >> np.uint64(32), (packed & np.uint64(0xFFFFFFFF)).astype(np.intp)
        pages = hits.page[rows]
        new_feature = np.ones(len(rows), bool)
        new_feature[1:] = keys[1:] != keys[:-1]
        new_entry = new_feature.copy()
        new_entry[1:] |= pages[1:] != pages[:-1]
        starts = np.flatnonzero(new_entry)
        feature = new_feature[starts].cumsum() - 1
        nearest = np.minimum.reduceat(hits.distance[rows].astype(np.intp) << 32 | rows, starts) & 0xFFFFFFFF
        count = np.diff(starts, append=len(rows))
        return cls(hits.size, feature, pages[starts], nearest, count, np.bincount(feature)[feature])

    def products(self, weights: NDArray[np.floating]) -> Matrix:
        """For each two pages, the sum over their shared features of the product of the weights."""
        shared = (self.pages_with > 1) & (weights != 0)
        dense = self.pages_with > self.size * _DENSE_SHARE
        few, many = (self._matrix(weights, np.flatnonzero(shared & which)) for which in (~dense, dense))
        block = many.toarray()
        products: Matrix = (few.T.tocsr() @ few).toarray() + block.T @ block
        np.fill_diagonal(products, 0)
        return products

    def totals(self, weights: NDArray[np.floating]) -> Matrix:
        """The sum of the weights on each page."""
        return np.bincount(self.page, weights, self.size).astype(np.float32)

    def _matrix(self, weights: NDArray[np.floating], chosen: Indices) -> "csr_array[np.float32, tuple[int, int]]":
        starts = np.flatnonzero(np.diff(self.feature[chosen], prepend=-1, append=-2))
        data = weights[chosen].astype(np.float32), self.page[chosen], starts
        return csr_array(data, shape=(len(starts) - 1, self.size))
