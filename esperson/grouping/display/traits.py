"""The features that tell a cluster from the rest of the hits. They are its evidence, its label and the default's Q."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from esperson.features.pages.packed import FeatureKind
from esperson.grouping.entries import Entries
from esperson.grouping.expansion import Trait
from esperson.grouping.hitset import HitSet

# What a reader finds informative. A phrase's words carry most of its weight, so phrases need the larger factors.
_APPEAL = np.zeros(len(FeatureKind), np.float32)
_APPEAL[[FeatureKind.WORD, FeatureKind.KEYWORD, FeatureKind.TITLE, FeatureKind.PERSON]] = 0.5, 1.8, 1.6, 1.0
_APPEAL[[FeatureKind.ORGANISATION, FeatureKind.LOCATION, FeatureKind.CONTACT]] = 1.6, 0.9, 0.9
_APPEAL[[FeatureKind.LINK, FeatureKind.ADDRESS, FeatureKind.SITE]] = 0.5, 0.0, 0.15
_TRAITS_OF_A_GROUP = 12
_TRAITS_OF_A_PAGE = 3


def telling_traits(
    hits: HitSet, entries: Entries, salience: NDArray[np.float32], clusters: Sequence[Sequence[int]]
) -> list[list[Trait]]:
    """The best traits of each of these disjoint clusters. In one of several pages, a trait is on two or more."""
    sizes = np.array([len(pages) for pages in clusters])
    cluster_of = np.empty(hits.size, np.intp)
    cluster_of[np.concatenate(clusters)] = np.repeat(np.arange(len(clusters)), sizes)

    weight = salience * _APPEAL.take(hits.kind.take(entries.row))
    owner = cluster_of[entries.page]
    chosen = np.flatnonzero((weight > 0) & ((entries.pages_with > 1) | (sizes[owner] == 1)))
    if not len(chosen):
        return [[] for _ in clusters]
    # One sort brings each cluster's entries of a feature together.
    packed = np.sort(owner[chosen] << 32 | chosen)
    owner, chosen = packed >> 32, packed & 0xFFFFFFFF
    starts = np.flatnonzero(np.diff(owner << 32 | entries.feature[chosen], prepend=-1))
    inside, owners = np.diff(starts, append=len(chosen)), owner[starts]
    anywhere = entries.pages_with[chosen[starts]]
    score = np.add.reduceat(weight[chosen], starts) * (inside / anywhere) * ((inside > 1) | (sizes[owners] == 1))

    # Positive floats sort as their bits do.
    worst_last = (0x7FFFFFFF - score.astype(np.float32).view(np.int32).astype(np.intp)) >> 8
    ranked = np.sort(owners << 50 | worst_last << 27 | np.arange(len(starts))) & (1 << 27) - 1
    place = np.arange(len(starts)) - owners.searchsorted(np.arange(len(clusters)))[owners]
    best = ranked[(place < np.where(sizes > 1, _TRAITS_OF_A_GROUP, _TRAITS_OF_A_PAGE)[owners]) & (score[ranked] > 0)]

    pages = entries.page[chosen]
    strongest = np.maximum.reduceat(weight[chosen].view(np.int32).astype(np.intp) << 32 | chosen, starts) & 0xFFFFFFFF
    traits: list[list[Trait]] = [[] for _ in clusters]
    columns = owners[best], entries.row[strongest[best]], starts[best], inside[best], anywhere[best]
    for cluster, row, start, count, total in zip(*(column.tolist() for column in columns), strict=True):
        traits[cluster].append(Trait(row, pages[start : start + count].tolist(), total - count))
    return traits
