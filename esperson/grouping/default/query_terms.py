"""The default's Q: terms that tell a cluster from the other hits.

One generic term can wreck a group, so a page must also have been a near miss in stage one. The further it was from
joining, the more terms it must hold.
"""

from collections.abc import Sequence

import numpy as np

from esperson.features.pages.packed import FeatureKind
from esperson.grouping.display.page_texts import PageTexts
from esperson.grouping.entries import Matrix
from esperson.grouping.expansion import Cluster, Query
from esperson.grouping.hitset import HitSet

_MOST_TERMS = 6
_ENOUGH = 0.8
_MOST_NEEDED = 4
_NEEDED_FOR_A_SECOND_GROUP = 3


class TellingTerms:
    """`nearness` is the similarity of pages as a share of the threshold."""

    def __init__(self, hits: HitSet, words: PageTexts, clusters: Sequence[Cluster], nearness: Matrix) -> None:
        self._hits, self._words, self._nearness = hits, words, nearness
        self._least = np.full(hits.size, _NEEDED_FOR_A_SECOND_GROUP)
        self._least[[each.pages[0] for each in clusters if len(each.pages) == 1]] = 1

    def query(self, cluster: Cluster) -> Query:
        nearness = self._nearness[cluster.pages].mean(0)
        nearness[cluster.pages] = 0
        near = np.flatnonzero(nearness * _MOST_NEEDED >= _ENOUGH)
        if not len(near):
            return Query((), {})
        needed = np.maximum(np.ceil(_ENOUGH / nearness[near]).astype(int), self._least[near])
        rows = [
            trait.row
            for trait in cluster.traits
            if 0 < trait.elsewhere <= len(trait.pages) and self._hits.kind.item(trait.row) < FeatureKind.CONTACT
        ]
        terms = [self._words.label(row) for row in rows[:_MOST_TERMS]]
        return Query(terms, dict(zip(near.tolist(), needed.tolist(), strict=True)))
