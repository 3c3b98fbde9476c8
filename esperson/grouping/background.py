"""What strangers share: on the web at large, and in the collection that is searched."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from esperson.features.pages.packed import Part, key_of
from esperson.text.word_lists import rows

SAMPLE_PAGES = 200
"""Enough to know the words that one page in fifty has."""

# The background is English. For what it lacks, a word is taken to spread as English words of its rarity do.
_SPREAD_BY_RARITY = np.interp(range(256), (9, 11, 13, 15, 17, 19), (55, 37, 27, 16, 7, 0)).astype(np.uint8)


class Counts(NamedTuple):
    """A number for each of some sorted keys."""

    keys: NDArray[np.uint32]
    counts: NDArray[np.intp]

    def of(self, keys: NDArray[np.uint32]) -> NDArray[np.intp]:
        """0 for a key that is not listed. It is several times quicker if `keys` are sorted too."""
        if not len(self.keys):
            return np.zeros(len(keys), np.intp)
        places = self.keys.searchsorted(keys) % len(self.keys)
        return np.where(self.keys[places] == keys, self.counts[places], 0)


class Background:
    """For each feature that is common on the web, in the results for how many unrelated names it was seen."""

    def __init__(self, spread: Mapping[int, int]) -> None:
        keys = sorted(spread)
        self.listed = Counts(np.array(keys, np.uint32), np.array([spread[key] for key in keys], np.intp))

    def spread(self, keys: NDArray[np.uint32], rarity: NDArray[np.uint8]) -> NDArray[np.intp]:
        listed = self.listed.of(keys)
        return np.where(listed, listed, _SPREAD_BY_RARITY.take(rarity))


@cache
def shipped_background() -> Background:
    lines = rows("esperson.grouping", "background.tsv")
    return Background({key_of(feature): int(spread) for spread, *features in lines for feature in features})


class Strangers(NamedTuple):
    """How many of some `pages` that are not about the name have each feature."""

    pages: int = 0
    having: Counts = Counts(np.zeros(0, np.uint32), np.zeros(0, np.intp))


class CollectionSample:
    """Some pages of a collection, by id, taken without regard to any name."""

    def __init__(self, pages: Mapping[str, Part]) -> None:
        self._ids, self._texts = list(pages), [part.text.lower() for part in pages.values()]
        own = [np.unique(part.features.key) for part in pages.values()]
        self._page = np.repeat(np.arange(len(own)), list(map(len, own)))
        self._keys, self._feature = np.unique(np.concatenate([np.zeros(0, np.uint32), *own]), return_inverse=True)

    def strangers(self, hits: Collection[str], forms: Iterable[str]) -> Strangers:
        """Without the hits and the other pages that have the name, so that a famous person's employer stays rare."""
        words = {max(form.lower().split()[::-1], key=len).strip(",.") for form in forms}
        pages = zip(self._ids, self._texts, strict=True)
        kept = np.array([id_ not in hits and not any(word in text for word in words) for id_, text in pages], bool)
        having = np.bincount(self._feature[kept[self._page]], minlength=len(self._keys))
        return Strangers(int(kept.sum()), Counts(self._keys, having))
