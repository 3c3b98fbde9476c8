"""Which page has which feature: occurrences gathered into one entry for each pair."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from esperson.grouping.hitset import HitSet, Indices

Matrix = NDArray[np.floating[Any]]

FEW_PAGES = 200
"""Up to here dense matrices are as quick as sparse ones, and SciPy takes longer to import than such a search."""
BLOCK = 512
"""Matrices of all pages by all pages are worked on this many rows at a time, to spare memory."""

# A feature on more than this share of the pages is cheaper to multiply as a dense row.
_DENSE_SHARE = 0.03


@dataclass(frozen=True, slots=True)
class Entries:
    """Sorted by feature, then page. `row` is the entry's occurrence nearest to the name, and `count` how many it has.

    A feature's entries start at its place in `first`.
    """

    size: int
    feature: NDArray[np.int32]
    page: NDArray[np.int32]
    row: NDArray[np.int32]
    count: NDArray[np.int32]
    first: Indices

    @classmethod
    def of(cls, hits: HitSet, wanted: NDArray[np.bool_]) -> Self:
        rows = np.flatnonzero(wanted & hits.usable).astype(np.int32)
        rows = rows[stable_order(hits.key[rows])]
        keys, pages = hits.key[rows], hits.page[rows]
        new_feature = np.ones(len(rows), bool)
        new_feature[1:] = keys[1:] != keys[:-1]
        new_entry = new_feature.copy()
        new_entry[1:] |= pages[1:] != pages[:-1]
        starts = np.flatnonzero(new_entry)
        # The least of these numbers is the entry's nearest occurrence, and the first of several as near.
        nearest = np.full(len(starts), np.iinfo(np.intp).max)
        np.minimum.at(nearest, new_entry.cumsum() - 1, hits.distance[rows].astype(np.intp) * len(hits.key) + rows)
        feature = new_feature[starts].cumsum(dtype=np.int32) - 1
        count = np.diff(starts, append=len(rows)).astype(np.int32)
        first = np.append(np.flatnonzero(new_feature[starts]), len(starts))
        return cls(hits.size, feature, pages[starts], (nearest % max(len(hits.key), 1)).astype(np.int32), count, first)

    @property
    def pages_with(self) -> Indices:
        """How many pages have each feature."""
        return np.diff(self.first)

    def products(self, weights: Matrix) -> Matrix:
        """For each two pages, the sum over their shared features of the product of the weights."""
        pages_with = self.pages_with
        is_dense = pages_with > (1 if self.size <= FEW_PAGES else self.size * _DENSE_SHARE)
        chosen = np.flatnonzero(is_dense[self.feature])
        dense = np.zeros((is_dense.sum(), self.size), np.float32)
        dense[(is_dense.cumsum() - 1)[self.feature[chosen]], self.page[chosen]] = weights[chosen]
        products: Matrix = dense.T @ dense
        del dense
        if self.size > FEW_PAGES:
            from scipy.sparse import csr_array

            matrix = csr_array((weights.astype(np.float32), self.page, self.first), (len(pages_with), self.size))
            sparse = matrix[np.flatnonzero(~is_dense & (pages_with > 1))]
            by_page = sparse.T.tocsr()
            for start in range(0, self.size, BLOCK):
                products[start : start + BLOCK] += (by_page[start : start + BLOCK] @ sparse).toarray()
        np.fill_diagonal(products, 0)
        return products

    def totals(self, weights: Matrix) -> Matrix:
        """The sum of the weights on each page."""
        return np.bincount(self.page, weights, self.size).astype(np.float32)


def stable_order(keys: NDArray[np.uint32]) -> Indices:
    """`keys.argsort(kind="stable")`, several times faster: NumPy sorts plain numbers with vector instructions."""
    with_places = keys.astype(np.uint64) << np.uint64(32) | np.arange(len(keys), dtype=np.uint64)
    with_places.sort()
    return with_places.astype(np.uint32).astype(np.intp)


def distinct(numbers: NDArray[Any]) -> NDArray[Any]:
    """`np.unique(numbers)`, which hashes them and is many times slower than a sort."""
    ordered = np.sort(numbers)
    return ordered.compress(np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)])
