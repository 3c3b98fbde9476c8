"""The features of a set of hits as flat arrays, with a row for each occurrence, seen from the name."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from esperson.features.pages.packed import FEATURE, FeatureKind, Part, key_of
from esperson.grouping.name_positions import Indices, find_name
from esperson.names.parsing import Name

FAR = 1 << 12
"""The distance of a feature whose part does not hold the name."""
PAGE_WIDE = FAR + 1
"""The distance of a feature that is not in the text."""


class HitSet:
    """Each page is given as its parts, and is known from here on by its number."""

    def __init__(self, pages: Sequence[Sequence[Part]], name: Name) -> None:
        self.name = name
        self.size = len(pages)
        self.parts = [part for page in pages for part in page]
        self.page_of_part = np.repeat(np.arange(self.size), [len(page) for page in pages])
        self.first_token = np.cumsum([0, *(len(part.tokens) // 2 for part in self.parts)])
        self.codes = np.frombuffer(b"".join(part.tokens for part in self.parts), "<u2")
        self.mentions = find_name(self.codes, name, self.first_token)
        self.part_of_mention = self.part_at(self.mentions.start)

        features = np.frombuffer(b"".join(part.features for part in self.parts), FEATURE)
        per_part = [len(part.features) // FEATURE.itemsize for part in self.parts]
        self.part = np.repeat(np.arange(len(self.parts)), per_part)
        self.page = np.repeat(self.page_of_part, per_part)
        self.key: NDArray[np.uint32] = features["key"].copy()
        self.kind: NDArray[np.uint8] = features["kind"].copy()
        self.length: NDArray[np.uint8] = features["length"].copy()
        self.position: NDArray[np.uint16] = features["position"]
        self.rarity: NDArray[np.uint8] = features["rarity"]
        self.flr: NDArray[np.uint8] = features["flr"]

        in_text = self.kind < FeatureKind.CONTACT
        self.token = np.repeat(self.first_token[:-1], per_part) + self.position * in_text
        self.distance = np.where(in_text, self._token_distances().take(self.token), PAGE_WIDE)
        self.usable = ~self._is_name()
        """False for the name itself, which is never evidence."""

    def part_at(self, tokens: Indices) -> Indices:
        return self.first_token.searchsorted(tokens, "right") - 1

    def sift(self, rows: Indices, keys: NDArray[np.uint32]) -> Indices:
        """The rows that have one of the keys, and a few others. It is many times faster than an exact search."""
        wanted = np.zeros(1 << 16, bool)
        wanted[keys.astype(np.uint16)] = True
        return rows[wanted.take(self.key.take(rows).astype(np.uint16))]

    def _token_distances(self) -> NDArray[np.int32]:
        """Tokens to the nearest mention. On a page with no mention, the family name stands in, or else the top."""
        named = np.zeros(self.size, bool)
        named[self.page_of_part[self.part_of_mention]] = True
        family_pages = self.page_of_part[self.part_at(self.mentions.family)]
        stand_ins = self.mentions.family[~named[family_pages]]
        named[family_pages] = True
        leads = self.page_of_part.searchsorted(np.flatnonzero(~named))
        # An empty page's top would be the next page's first token.
        tops = self.first_token[leads[self.first_token[leads] < self.first_token[leads + 1]]]
        anchors = np.sort(np.concatenate([self.mentions.start, stand_ins, tops]))
        if not len(anchors):
            return np.zeros(len(self.codes) + 1, np.int32)

        # On a line where parts lie far apart, each anchor owns the tokens up to halfway to the next.
        lengths = np.diff(self.first_token)
        lengths[-1] += 1
        spread = np.arange(len(self.codes) + 1) + np.repeat(np.arange(len(self.parts)) * 2 * FAR, lengths)
        places = spread[anchors]
        borders = spread.searchsorted((places[1:] + places[:-1]) // 2)
        nearest = np.repeat(places, np.diff(borders, prepend=0, append=len(spread)))
        spread -= nearest
        return np.asarray(np.abs(spread, out=spread).clip(0, FAR, out=spread), np.int32)

    def _is_name(self) -> NDArray[np.bool_]:
        marked = np.zeros(len(self.codes) + 1, bool)
        marked[self.mentions.family] = True
        for offset in range(int((self.mentions.end - self.mentions.start).max(initial=0))):
            marked[np.minimum(self.mentions.start + offset, self.mentions.end - 1)] = True
        before = np.concatenate([[0], marked.cumsum(dtype=np.int32)], dtype=np.int32)
        is_name: NDArray[np.bool_] = before.take(self.token + self.length) > before.take(self.token)
        for key in _name_keys(self.name):
            is_name |= self.key == key
        return is_name


def _name_keys(name: Name) -> set[int]:
    pieces: set[str] = set()
    for each in name.spellings():
        pieces |= {" ".join(each.given), " ".join(each.middle), "".join(each.given + each.family)}
        if each.japanese:
            pieces |= {" ".join(each.whole[cut:]) for cut in range(1, len(each.whole))}
        else:
            pieces |= set(each.whole)
    return {key_of(piece) for piece in pieces if piece}
