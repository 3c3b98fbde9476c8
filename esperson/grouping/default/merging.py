"""Merges clusters in rounds, surest first, and judges them anew as they grow."""

from collections.abc import Callable, Sequence

import numpy as np

from esperson.grouping.constraints import PageConstraints
from esperson.grouping.default.comparison import ComparedPages
from esperson.grouping.default.pairs import Pairs, candidate_pairs
from esperson.grouping.default.stray_words import StrayWords
from esperson.grouping.entries import Matrix
from esperson.grouping.hitset import Indices

# The probability that a merge needs in each round, unless the threshold is higher.
_BARS = 0.93, 0.85, 0.75, 0.65, 0.55, 0, 0, 0, 0, 0
# Pages in conflict give way to a merge this likely, if they are at most this share of their cluster.
_SURE, _FEW = 0.7, 1 / 5


def merged_labels(
    pages: ComparedPages, known: PageConstraints, chance_of: Callable[[Pairs, Indices], Matrix], threshold: float
) -> Indices:
    """Each page's cluster. `chance_of` gives the probability that each pair is one person."""
    label = _numbered(known.block)
    strays = StrayWords(pages)
    pairs = None
    for bar in _BARS:
        if pairs is None:
            pairs = candidate_pairs(pages, label)
            chances = chance_of(pairs, label)
        likely = np.flatnonzero(chances >= max(bar, threshold))
        likely = likely[strays.share_more(label, pairs.smaller[likely], pairs.larger[likely])]
        likely = likely[(-chances[likely]).argsort(kind="stable")]
        ends = list(
            zip(pairs.smaller[likely].tolist(), pairs.larger[likely].tolist(), chances[likely] >= _SURE, strict=True)
        )
        merged = _merged(label, ends, pairs.size.tolist(), known) if ends else label
        if (merged != label).any():
            label, pairs = merged, None
        elif bar <= threshold:
            break
    return label


def pages_by_label(label: Indices) -> list[list[int]]:
    clusters: list[list[int]] = [[] for _ in range(label.max(initial=-1) + 1)]
    for page, own in enumerate(label.tolist()):
        clusters[own].append(page)
    return clusters


def _merged(
    label: Indices, pairs: Sequence[tuple[int, int, bool]], size: Sequence[float], known: PageConstraints
) -> Indices:
    """A cluster joins one other in a round, so that a page that is like two people does not make them one."""
    members, home = pages_by_label(label), list(range(len(size)))
    settled: set[int] = set()
    for smaller, larger, is_sure in pairs:
        if smaller in settled and (size[smaller] < size[larger] or larger in settled):
            continue
        one, other = _root(home, smaller), _root(home, larger)
        if one == other or (leaving := _giving_way(members[one], members[other], known, is_sure)) is None:
            continue
        members[other] += members[one]
        members[one], home[one] = [], other
        settled |= {smaller, larger}
        if leaving:
            members[other] = [page for page in members[other] if page not in leaving]
            members += ([page] for page in leaving)
    merged = np.empty_like(label)
    for own in filter(None, members):
        merged[own] = min(own)
    return _numbered(merged)


def _giving_way(one: list[int], other: list[int], known: PageConstraints, is_sure: bool) -> set[int] | None:
    """The pages that must leave for two clusters to merge, if any. None if they cannot merge.

    One misread page that joined early would otherwise keep two halves of a person apart.
    """
    conflicts = known.in_conflict(one, other)
    if not conflicts[0]:
        return set()
    if not is_sure:
        return None
    for cluster, own, against in zip((one, other), conflicts, conflicts[::-1], strict=True):
        are_free = (np.bincount(known.block)[known.block[list(own)]] == 1).all()
        if are_free and len(own) <= min(len(against), len(cluster) * _FEW):
            return own
    return None


def _root(home: Sequence[int], cluster: int) -> int:
    while home[cluster] != cluster:
        cluster = home[cluster]
    return cluster


def _numbered(labels: Indices) -> Indices:
    return np.unique(labels, return_inverse=True)[1]
