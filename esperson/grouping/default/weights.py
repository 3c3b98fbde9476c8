"""How much each feature of each page says about the person who is named there."""

import numpy as np
from numpy.typing import NDArray

from esperson.features.pages.packed import FeatureKind
from esperson.grouping.background import Background
from esperson.grouping.default.boilerplate import discount_boilerplate
from esperson.grouping.default.model import Model
from esperson.grouping.display.page_texts import PageTexts
from esperson.grouping.entries import Entries
from esperson.grouping.hitset import HitSet

USUAL_HITS = 120
"""Counts of pages in a larger result set are scaled down to one of this size, which is what the model knows."""


def weighed_entries(hits: HitSet) -> Entries:
    return Entries.of(hits, hits.kind != FeatureKind.SITE_LINK)


def attributes(hits: HitSet, entries: Entries, background: Background) -> dict[str, NDArray[np.integer]]:
    """What a weight depends on, for each entry."""
    row, pages_with = entries.row, entries.pages_with
    if hits.size > USUAL_HITS:
        pages_with = 1 - (1 - pages_with) * USUAL_HITS // hits.size
    return {
        "kind": hits.kind.take(row),
        "spread": background.spread(hits.key.take(row), hits.rarity.take(row)),
        "distance": hits.distance.take(row),
        "count": np.minimum(entries.count, USUAL_HITS),
        "pages": pages_with,
    }


def weigh(hits: HitSet, words: PageTexts, entries: Entries, model: Model) -> NDArray[np.float32]:
    weights = np.ones(len(entries.row), np.float32)
    for name, values in attributes(hits, entries, model.background).items():
        weights *= model.tables[name].take(values)
    discount_boilerplate(hits, words, entries, weights)
    return weights
