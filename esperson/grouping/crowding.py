"""The words of whoever fills a set of hits, so that a further query can look past them without grouping first."""

from collections.abc import Collection, Sequence

import numpy as np

from esperson.features.pages.packed import FeatureKind, Part
from esperson.grouping.entries import stable_order
from esperson.text.folding import terms

_FEWEST_PAGES = 3
_MOST_WORDS = 60
_EVERYDAY_BITS = 11
_RAREST_BITS = 18


def crowding_words(pages: Sequence[Part], share: float, ignored: Collection[str]) -> dict[str, int]:
    """The folded words on at least `share` of the pages, weighed by how many have them and how rare they are."""
    if len(pages) < _FEWEST_PAGES:
        return {}
    sizes = np.array([len(page.features.key) for page in pages])
    key, kind, rarity = (
        np.concatenate([getattr(page.features, column) for page in pages]) for column in ("key", "kind", "rarity")
    )
    page_of = np.repeat(np.arange(len(pages)), sizes)
    rows = np.flatnonzero((kind <= FeatureKind.PROPER_WORD) & (rarity > _EVERYDAY_BITS))
    rows = rows[stable_order(key[rows])]
    is_new_word = np.diff(key[rows].astype(np.int64), prepend=-1) != 0
    is_new_page = is_new_word | (np.diff(page_of[rows], prepend=-1) != 0)
    firsts, spread = rows[is_new_word], np.bincount(is_new_word.cumsum() - 1, is_new_page)
    usual = spread >= max(len(pages) * share, _FEWEST_PAGES)
    firsts = firsts[usual]
    weights = 100 * spread[usual] / len(pages) * (np.minimum(rarity[firsts], _RAREST_BITS) - _EVERYDAY_BITS)

    words: dict[str, int] = {}
    for best in np.argsort(-weights, kind="stable"):
        number = page_of[firsts[best]]
        page, row = pages[number], firsts[best] - sizes[:number].sum()
        start = int(page.features.start[row])
        word = terms(page.text[start : start + int(page.features.length[row])])
        if word not in ignored:
            words[word] = round(weights[best])
        if len(words) == _MOST_WORDS:
            break
    return words
