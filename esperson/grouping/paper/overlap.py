"""The paper's similarity: the greatest of the overlaps of entities, keywords and links."""

import numpy as np
from numpy.typing import NDArray

from esperson.features.pages.packed import FeatureKind
from esperson.grouping.background import Background
from esperson.grouping.entries import Entries, Matrix
from esperson.grouping.hitset import HitSet
from esperson.grouping.paper.windows import within
from esperson.grouping.settings import GroupingSettings

_ENTITY_WEIGHTS = {FeatureKind.PERSON: 0.78, FeatureKind.ORGANISATION: 0.16, FeatureKind.LOCATION: 0.06}
_SMALLEST_SET = 4
_FREQUENT_SPREAD = 8
_LINKS = (FeatureKind.LINK, FeatureKind.SITE_LINK)


def overlap_similarity(hits: HitSet, settings: GroupingSettings, background: Background) -> Matrix:
    rare = not_frequent(hits, background)
    similarities = [np.zeros((hits.size, hits.size), np.float32)]
    if "NE" not in settings.without:
        near = rare & within(hits, settings.entity_window)
        weighted = [weight * _overlap(hits, near & (hits.kind == kind)) for kind, weight in _ENTITY_WEIGHTS.items()]
        similarities.append(np.sum(weighted, axis=0))
    if "CKW" not in settings.without:
        keywords = hits.flr >= max(settings.keyword_flr * 10, 1)
        similarities.append(_overlap(hits, rare & keywords & within(hits, settings.keyword_window)))
    if "URL" not in settings.without:
        urls = np.isin(hits.kind, (*_LINKS, FeatureKind.ADDRESS))
        similarities += [_overlap(hits, rare & urls), direct_links(hits)]
    greatest: Matrix = np.max(similarities, axis=0)
    return greatest.clip(max=1)


def not_frequent(hits: HitSet, background: Background) -> NDArray[np.bool_]:
    """The stop lists: what is common on the web, or common in the language."""
    return background.spread(hits.key, hits.rarity) < _FREQUENT_SPREAD


def direct_links(hits: HitSet) -> Matrix:
    """1 where either page links to the other."""
    own = np.flatnonzero(hits.kind == FeatureKind.ADDRESS)
    links = np.flatnonzero((hits.kind == FeatureKind.LINK) | (hits.kind == FeatureKind.SITE_LINK))
    links = links[np.isin(hits.key[links], hits.key[own])]
    source, target = np.nonzero(hits.key[links, None] == hits.key[own])
    linked = np.zeros((hits.size, hits.size), np.float32)
    ends = hits.page[links[source]], hits.page[own[target]]
    linked[ends] = linked[ends[::-1]] = 1
    return linked


def _overlap(hits: HitSet, wanted: NDArray[np.bool_]) -> Matrix:
    entries = Entries.of(hits, wanted)
    ones = np.ones(len(entries.page))
    sizes = entries.totals(ones)
    return entries.products(ones) / np.maximum(np.minimum.outer(sizes, sizes), _SMALLEST_SET)
