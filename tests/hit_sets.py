"""Hit sets with features chosen by the test, packed as the indexer packs them."""

import numpy as np

from esperson.features.pages.cutting import sentence_starts
from esperson.features.pages.packed import FeatureKind, Features, Heading, Part, identity_of, key_of, pack, unpack
from esperson.grouping.hitset import HitSet
from esperson.grouping.named_pages import NameReader
from esperson.names import Name
from esperson.text.folding import fold_token, token_matches

RARE = 24


def part(text, kinds=None, flr=0, **fields):
    """Every token is a feature. `kinds` gives a kind by token, and the rest are words."""
    rows = [
        (key_of(identity_of(word)), found.start(), len(found[0]), (kinds or {}).get(word, FeatureKind.WORD), RARE, flr)
        for found in token_matches(text)
        if (word := fold_token(found[0]))
    ]
    return unpack(pack(Part(text, Features.of(rows), sentences=np.array(sentence_starts(text), "<u2"), **fields)))


def links_part(address, links):
    rows = [(key_of(url), 0, 0, FeatureKind.LINK, RARE, 0) for url in links]
    rows.append((key_of(address), 0, 0, FeatureKind.ADDRESS, RARE, 0))
    return unpack(pack(Part("", Features.of(rows), Heading(address), labels=[address])))


def named(pages, name="Ann Lee"):
    """Each page is a list of parts."""
    reader = NameReader(Name.parse(name))
    return [reader.whole(reader.read(first), later) for first, *later in pages]


def hits_of(pages, name="Ann Lee"):
    return HitSet(named(pages, name), Name.parse(name))


def hit_set(texts, name="Ann Lee", **options):
    return hits_of([[part(text, **options)] for text in texts], name)
