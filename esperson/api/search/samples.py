"""Keeps a sample of each collection's pages between searches, to know its everyday words."""

import math
from functools import lru_cache

from esperson.grouping.background import SAMPLE_PAGES, CollectionSample
from esperson.store.engine import Engine
from esperson.store.indices import Index
from esperson.store.pages import PageStore

FEWEST_STRANGERS = 20
"""A collection with fewer pages besides the hits is not sampled."""

_GROWTH = 1.01


def sample_of(engine: Engine, pages: Index, size: int) -> CollectionSample:
    """It is taken anew once the collection, of `size` pages, has grown or shrunk by a hundredth."""
    return _sample(engine, pages.meta.get("made_at"), pages.alias, round(math.log(size, _GROWTH)))


@lru_cache(maxsize=8)
def _sample(engine: Engine, _made_at: int | None, alias: str, _size: int) -> CollectionSample:
    return CollectionSample(PageStore(engine, alias).sample(SAMPLE_PAGES))
