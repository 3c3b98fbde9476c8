"""The pairs of clusters that might merge, and what speaks for and against each."""

import math
from typing import Any, NamedTuple

import numpy as np

from esperson.grouping.default.comparison import ComparedPages, log_link, topic_signals
from esperson.grouping.default.model import Signals
from esperson.grouping.entries import BLOCK, FEW_PAGES, Matrix, distinct
from esperson.grouping.hitset import Indices

_NEIGHBOURS = 3
_FEWEST_HITS, _USUAL_HITS, _MOST_HITS = 10, 100, 150
# Without a floor, each merge would make the next one likelier, until all were one.
_FEWEST_CLUSTERS_BY_HITS = 0.3
_YEARS_APART = 30, 100
_GREATEST_LEAD = 2


class Pairs(NamedTuple):
    """Of each pair, the `smaller` cluster has no more pages than the `larger`. `size` is by cluster."""

    smaller: Indices
    larger: Indices
    size: Matrix
    signals: Signals


def candidate_pairs(pages: ComparedPages, label: Indices) -> Pairs:
    """Each cluster with its nearest few. `label` numbers the clusters from 0, without gaps."""
    counted = np.flatnonzero(pages.counted)
    order = counted[label[counted].argsort(kind="stable")]
    counts = np.bincount(label[counted])
    size, first = counts.astype(np.float32), np.append(0, counts.cumsum())
    mean_of = _averaging_matrix(label, order, size)
    cover, mean = _links(pages.similarity, mean_of, order, first)
    smaller, larger = _nearest(cover, size)
    # Where the two are of one size, neither is the smaller.
    blend = (size[smaller] == size[larger]) * np.float32(0.5)
    forth, back = cover[smaller, larger], cover[larger, smaller]
    link = log_link(forth + (back - forth) * blend)
    topics = {name: mean_of @ rows for name, rows in pages.topics.items()}
    leads = _leads(smaller, larger, link)
    signals: dict[str, Matrix | float] = {
        "base": 1.0,
        "smaller's links": link,
        "larger's links": log_link(back + (forth - back) * blend),
        "mean link": log_link(mean[smaller, larger]),
        "lead over the larger's others": np.where(blend, np.minimum(*leads), leads[1]),
        **topic_signals(*({name: rows[side] for name, rows in topics.items()} for side in (smaller, larger))),
        "smaller's size": np.log(size[smaller]),
        "larger's share": size[larger] / (len(counted) + _FEWEST_HITS),
        "hits": math.log(min(max(len(counted), _FEWEST_HITS), _MOST_HITS) / _USUAL_HITS),
        "clusters by hits": math.log(max((len(size) + 5) / (len(counted) + 5), _FEWEST_CLUSTERS_BY_HITS)),
    }
    measures = mean_of @ np.column_stack(list(pages.measures.values()))
    signals |= _measure_signals(
        *(dict(zip(pages.measures, measures[side].T, strict=True)) for side in (smaller, larger))
    )
    for name, (stated, agreement) in pages.choices.items():
        shares = mean_of @ stated
        states = shares.any(1)
        shares /= shares.max(1, keepdims=True, initial=1e-9)
        agree = np.einsum("ij,ij->i", (shares @ agreement)[smaller], shares[larger]).clip(max=1)
        signals[f"same {name}"] = agree
        signals[f"other {name}"] = states[smaller] * states[larger] * (agree == 0).astype(np.float32)
        signals[f"one has {name}"] = (states[smaller] ^ states[larger]).astype(np.float32)
    return Pairs(smaller, larger, size, signals)


def _averaging_matrix(label: Indices, pages: Indices, size: Matrix) -> Any:
    """Clusters by pages. Times a table of pages, it gives each cluster's mean."""
    places, shape = (label[pages], pages), (len(size), len(label))
    if len(label) > FEW_PAGES:
        from scipy.sparse import csr_array

        return csr_array((1 / size[label[pages]], places), shape)
    matrix = np.zeros(shape, np.float32)
    matrix[places] = 1 / size[label[pages]]
    return matrix


def _links(similarity: Matrix, mean_of: Any, order: Indices, first: Indices) -> tuple[Matrix, Matrix]:
    """For each two clusters, the mean over the first one's pages of their best link into the second, and of all links.

    Two pages about one person often share nothing, which drags a plain mean down, while one best link is enough to
    chain strangers. The first measure asks that every page finds some good partner.
    """
    clusters, counts = len(first) - 1, np.diff(first)
    if clusters == len(similarity) and (order == np.arange(clusters)).all():
        return similarity, similarity
    cover, mean = np.empty((clusters, clusters), np.float32), np.empty((clusters, clusters), np.float32)
    for start in range(0, clusters, BLOCK):
        block = slice(start, start + BLOCK)
        best = similarity[order[first[:-1][block]]]
        total = best.copy()
        for row in np.flatnonzero(counts[block] > 1).tolist():
            others = order[first[start + row] + 1 : first[start + row + 1]]
            for at in range(0, len(others), BLOCK):
                links = similarity[others[at : at + BLOCK]]
                np.maximum(best[row], links.max(0), out=best[row])
                total[row] += links.sum(0)
        cover[:, block] = mean_of @ best.T
        mean[:, block] = mean_of @ total.T / counts[block]
    np.fill_diagonal(cover, 0)
    return cover, mean


def _nearest(cover: Matrix, size: Matrix) -> tuple[Indices, Indices]:
    found = []
    for start in range(0, len(cover), BLOCK):
        block = cover[start : start + BLOCK].copy()
        rows = np.arange(len(block))
        for _ in range(_NEIGHBOURS):
            best = block.argmax(1)
            found.append(np.stack([rows + start, best])[:, block[rows, best] > 0])
            block[rows, best] = 0
    ends = np.sort(np.concatenate(found, axis=1), axis=0)
    one, other = np.divmod(distinct(ends[0] * len(cover) + ends[1]), len(cover))
    turned = size[one] > size[other]
    return np.where(turned, other, one), np.where(turned, one, other)


def _leads(smaller: Indices, larger: Indices, link: Matrix) -> tuple[Matrix, Matrix]:
    """For each side of each pair, by how much its link beats the best other one that the cluster has."""
    ends, links = np.concatenate([smaller, larger]), np.concatenate([link, link])
    best, second = np.full((2, ends.max(initial=0) + 1), -np.inf, np.float32)
    np.maximum.at(best, ends, links)
    is_best = links == best[ends]
    np.maximum.at(second, ends[~is_best], links[~is_best])
    lead = (links - np.where(is_best, second[ends], best[ends])).clip(-_GREATEST_LEAD, _GREATEST_LEAD)
    return lead[: len(link)], lead[len(link) :]


def _measure_signals(one: dict[str, Matrix], other: dict[str, Matrix]) -> dict[str, Matrix]:
    years = [each["year"] / np.maximum(each["dated"], 1e-9) for each in (one, other)]
    dated = one["dated"] * other["dated"] > 0
    return {
        "years apart": np.interp(np.abs(years[0] - years[1]), _YEARS_APART, (0, 1)) * dated,
        "one long ago": np.abs(one["long ago"] - other["long ago"]),
        "length": (one["length"] + other["length"]) / 2,
        "mentions": np.minimum(one["mentions"], other["mentions"]),
    }
