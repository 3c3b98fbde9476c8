"""One ordinary word never joins two people, however little else their pages say."""

import numpy as np
from numpy.typing import NDArray

from esperson.features.pages.packed import FeatureKind
from esperson.grouping.default.comparison import ComparedPages
from esperson.grouping.entries import distinct
from esperson.grouping.hitset import Indices

_ENOUGH = 2
_WORTH = np.ones(len(FeatureKind), np.float32)
_WORTH[[FeatureKind.CONTACT, FeatureKind.LINK, FeatureKind.ADDRESS, FeatureKind.FOLDER]] = _ENOUGH
_WORTH[FeatureKind.KANJI_PAIR] = 0
_NAMES = FeatureKind.PROPER_WORD, FeatureKind.PERSON, FeatureKind.ORGANISATION, FeatureKind.LOCATION, FeatureKind.TITLE
# A name that is rarer than one word in 250,000 is no ordinary word.
_RARE_BITS = 18
# A page that shares more features than this with the other hits never comes near another by just one.
_MOST_SHARED = 40


class StrayWords:
    def __init__(self, pages: ComparedPages) -> None:
        entries, hits = pages.entries, pages.hits
        is_shared = ((entries.pages_with > 1) & ~pages.is_boilerplate)[entries.feature]
        self._is_short = np.bincount(entries.page[is_shared], minlength=hits.size) <= _MOST_SHARED
        self._features = len(entries.first)
        wanted = np.zeros(self._features, bool)
        wanted[entries.feature[is_shared & self._is_short[entries.page]]] = True
        chosen = np.flatnonzero(wanted[entries.feature])
        self._page, self._feature = entries.page[chosen], entries.feature[chosen]
        rows = entries.row[chosen]
        is_rare_name = np.isin(hits.kind[rows], _NAMES) & (hits.rarity[rows] >= _RARE_BITS)
        self._worth = np.zeros(self._features, np.float32)
        np.maximum.at(self._worth, self._feature, np.where(is_rare_name, np.float32(_ENOUGH), _WORTH[hits.kind[rows]]))

    def share_more(self, label: Indices, one: Indices, other: Indices) -> NDArray[np.bool_]:
        """For each pair of clusters, whether they have more than a stray word in common."""
        is_short = np.bincount(label, ~self._is_short) == 0
        enough: NDArray[np.bool_] = ~(is_short[one] | is_short[other])
        if enough.all():
            return enough
        short, partner = np.where(is_short[one], one, other), np.where(is_short[one], other, one)
        held = distinct(label[self._page] * self._features + self._feature)
        starts = held.searchsorted(short * self._features)
        counts = (held.searchsorted((short + 1) * self._features) - starts) * ~enough
        pair = np.repeat(np.arange(len(one)), counts)
        features = held[np.arange(len(pair)) + (starts - counts.cumsum() + counts)[pair]] % self._features
        wanted = partner[pair] * self._features + features
        shared = held.take(held.searchsorted(wanted), mode="clip") == wanted if len(held) else wanted > 0
        return enough | (np.bincount(pair, self._worth[features] * shared, len(one)) >= _ENOUGH)
