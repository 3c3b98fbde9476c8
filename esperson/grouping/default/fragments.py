"""The default's similarity. Pages that surely belong together form fragments, and fragments are compared as wholes.

Two pages about one person often share nothing, which drags a plain group average down, while one stray link is
enough to chain strangers. Comparing fragments sees both the best link and how many pages back it. It also sees
whether the result set is one celebrity or a crowd, which is how one threshold serves both.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components

from esperson.grouping.default.pairs import Signals, add_signals, log_hits
from esperson.grouping.entries import Matrix
from esperson.grouping.name_positions import Indices

SURE_ODDS = 2.5
"""Log odds: a probability of 0.92."""

WEAKEST_LINK = -5.0
"""Fragments with no better link than this never merge, however likely the rest of the result set makes it."""

_SMALL_SET = 10


def fragment_similarity(
    odds: Matrix, lengths: NDArray[np.float32], sure: float, coefficients: Mapping[str, float]
) -> Matrix:
    """For each two pages, the probability that their fragments are about the same person."""
    fragment = fragments_of(odds, sure)
    count = int(fragment.max()) + 1
    signals = fragment_signals(odds, fragment, lengths)
    together = _probability(add_signals(np.zeros((count, count), np.float32), signals, coefficients))
    together *= np.greater(signals["best link"], WEAKEST_LINK)
    np.fill_diagonal(together, 1)
    return together.take(fragment, 0).take(fragment, 1)


def fragments_of(odds: Matrix, sure: float) -> Indices:
    links = csr_matrix(odds > sure, dtype=np.int8)
    return connected_components(links, connection="strong")[1].astype(np.intp)


def fragment_signals(odds: Matrix, fragment: Indices, lengths: NDArray[np.float32]) -> Signals:
    order = fragment.argsort(kind="stable")
    counts = np.bincount(fragment)
    starts, size = counts.cumsum() - counts, counts.astype(np.float32)
    members = csr_matrix((np.ones(len(order), np.float32), order, np.append(starts, len(order))))

    best_into = np.ascontiguousarray(_greatest_rows(odds, order, starts, counts).T)
    best = _greatest_rows(best_into, order, starts, counts).clip(WEAKEST_LINK, -WEAKEST_LINK)
    np.fill_diagonal(best, WEAKEST_LINK)
    mean = _log_odds(members @ (members @ _probability(odds)).T / np.outer(size, size))
    # How well the pages of the row's fragment each link into the column's.
    cover = _log_odds(members @ _probability(best_into) / size[:, None])
    smaller = np.sign(size - size[:, None]) / 2 + 0.5

    log_size, rival = np.log(size), best.max(1)
    larger_size = np.maximum.outer(log_size, log_size)
    length = np.add.reduceat(lengths[order], starts) / size / 2
    length = length[:, None] + length
    crowd = len(fragment) + _SMALL_SET
    return {
        "base": 1.0,
        "hits": log_hits(len(fragment)),
        "best link": best,
        "mean link": mean,
        "smaller's links": cover * smaller + (cover * smaller).T,
        "larger's links": cover * smaller.T + (cover * smaller.T).T,
        "both have better": (np.minimum.outer(rival, rival) - best).clip(0, 4),
        "one has better": (np.maximum.outer(rival, rival) - best).clip(0, 4),
        "smaller size": np.minimum.outer(log_size, log_size),
        "larger size": larger_size,
        "larger's share": np.maximum.outer(size, size) / crowd,
        "dominance": float(size @ size) / len(fragment) / crowd,
        "length by size": length * larger_size,
        "length by mean link": length * mean,
    }


def _greatest_rows(matrix: Matrix, order: Indices, starts: Indices, counts: Indices) -> Matrix:
    """The maximum of each fragment's rows. Most have one page, which makes this faster than `reduceat`."""
    greatest = matrix.take(order[starts], 0)
    for number in np.flatnonzero(counts > 1).tolist():
        greatest[number] = matrix.take(order[starts[number] : starts[number] + counts[number]], 0).max(0)
    return greatest


def _probability(odds: Matrix) -> Matrix:
    return np.tanh(odds / 2) / 2 + 0.5


def _log_odds(probability: Matrix) -> Matrix:
    return np.log((probability + 0.005) / (1.005 - probability))
