"""Hit sets with features chosen by the test, packed as the indexer packs them."""

import numpy as np

from esperson.features.pages.packed import FEATURE, FeatureKind, key_of, pack, unpack
from esperson.grouping.hitset import HitSet
from esperson.names.parsing import Name
from esperson.text.folding import token_matches, tokens

RARE = 40


def part(text, kinds=None, flr=0):
    """Every token is a feature. `kinds` gives a kind by token, and the rest are words."""
    words = tokens(text)
    rows = [
        (key_of(word), at, 1, (kinds or {}).get(word, FeatureKind.WORD), RARE, flr) for at, word in enumerate(words)
    ]
    starts = [found.start() for found in token_matches(text)]
    return unpack(pack(None, text, [key_of(word) for word in words], starts, np.array(rows, FEATURE), []))


def links_part(address, links):
    rows = [(key_of(url), 0, 0, FeatureKind.LINK, RARE, 0) for url in links] + [
        (key_of(address), 0, 0, FeatureKind.ADDRESS, RARE, 0)
    ]
    return unpack(pack(None, "", [], [], np.array(rows, FEATURE), [address]))


def hit_set(texts, name="Ann Lee", **options):
    return HitSet([[part(text, **options)] for text in texts], Name.parse(name))
