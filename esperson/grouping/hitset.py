"""The features of a set of hits as flat arrays, with a row for each occurrence, seen from the name."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from esperson.facts import Fact, NamedPage, stated_facts
from esperson.features.pages.packed import FeatureKind, identity_of, key_of
from esperson.grouping.named_pages import NamedParts
from esperson.names import Name
from esperson.text.folding import has_japanese, tokens

Indices = NDArray[np.intp]

FAR = 4000
"""The greatest distance, and that of a feature whose part does not hold the name."""
PAGE_WIDE = FAR + 1
"""The distance of a feature that is not in the text."""
JAPANESE_WIDTH = 2.5
"""A Japanese character says about as much as this many English ones. Distances and lengths are in the English."""

_PART_SPACING = 1 << 14


class HitSet:
    """Pages are known by their number here, and rows are in order of page.

    `distance` is the characters to the nearest anchor, and `in_sentence` says that one is in the same sentence.
    `usable` is false for the name itself, which is never evidence.
    """

    def __init__(self, pages: Sequence[NamedParts], name: Name) -> None:
        self.pages, self.name, self.size = pages, name, len(pages)
        self.parts = [part for page in pages for part in page.parts]
        self.first_part: list[int] = np.cumsum([0, *(len(page.parts) for page in pages)]).tolist()
        columns = [np.concatenate(each) for each in zip(*(part.features for part in self.parts), strict=True)]
        self.key, self.start, self.length, self.kind, self.rarity, self.flr = columns
        per_part = [len(part.features.key) for part in self.parts]
        self.first_row: list[int] = np.cumsum([0, *per_part])[self.first_part].tolist()
        self.part = np.repeat(np.arange(len(self.parts), dtype=np.int32), per_part)
        self.page = np.repeat(np.arange(self.size, dtype=np.int32), np.diff(self.first_row))
        self.japanese = np.array([page.parts[0].japanese for page in pages])
        self.in_text: NDArray[np.bool_] = self.kind < FeatureKind.CONTACT
        self.distance, self.in_sentence, overlaps = self._seen_from_the_name()
        self.usable = ~(overlaps | np.isin(self.key, _name_keys(name), kind="sort"))

    def label(self, row: int) -> str:
        part, start = self.parts[self.part.item(row)], self.start.item(row)
        return part.text[start : start + length] if (length := self.length.item(row)) else part.labels[start]

    def rows_of(self, page: int) -> slice:
        return slice(self.first_row[page], self.first_row[page + 1])

    def place_of(self, page: int, offset: int) -> tuple[int, int]:
        """An offset in a page's text, as a part and an offset in that."""
        part = self.first_part[page]
        while part + 1 < self.first_part[page + 1] and offset >= len(self.parts[part].text):
            offset, part = offset - len(self.parts[part].text), part + 1
        return part, offset

    @cached_property
    def stating(self) -> list[NamedPage]:
        """The pages as facts are read from them. A fact's `page` is the page's number, as text."""
        return [
            NamedPage(page.text, [each[:2] for each in page.mentions], page.parts[0].heading.date, str(number))
            for number, page in enumerate(self.pages)
        ]

    @cached_property
    def facts(self) -> list[list[Fact]]:
        return list(map(stated_facts, self.stating))

    def _seen_from_the_name(self) -> tuple[NDArray[np.int16], NDArray[np.bool_], NDArray[np.bool_]]:
        """Positions are on one line, on which the parts lie far apart. A page without the name is seen from its top."""
        spans = [(-1, 0, 0)]
        for number, page in enumerate(self.pages):
            own = [(*self.place_of(number, each.start), each.end - each.start) for each in page.anchors]
            spans += own or [(self.first_part[number], 0, 0)]
        parts, offsets, lengths = np.array([*spans, (len(self.parts), 0, 0)]).T
        starts = parts * _PART_SPACING + offsets
        edges = [np.append(part.sentences, len(part.text)) for part in self.parts]
        sentences = np.concatenate(edges) + np.repeat(np.arange(len(edges)) * _PART_SPACING, list(map(len, edges)))
        after = sentences.searchsorted(starts, "right")
        opens = np.where(lengths, sentences.take(after - 1, mode="clip"), starts)
        closes = np.where(lengths, sentences.take(after, mode="clip"), starts)

        # Each row takes its values from the anchors on either side, and the rows between two anchors are a run.
        position = self.part.astype(np.intp) * _PART_SPACING + self.start * self.in_text
        run = np.diff(np.maximum.accumulate(position).searchsorted(starts))
        gap = position - (starts + lengths)[:-1].repeat(run)
        np.minimum(gap, starts[1:].repeat(run) - position - self.length, out=gap)
        in_sentence = (position < closes[:-1].repeat(run)) | (position >= opens[1:].repeat(run))
        if self.japanese.any():
            gap = np.where(self.japanese[self.page], gap * JAPANESE_WIDTH, gap)
        distance = np.where(self.in_text, gap.clip(0, FAR), PAGE_WIDE).astype(np.int16)
        return distance, in_sentence & self.in_text, (gap < 0) & self.in_text


def _name_keys(name: Name) -> list[int]:
    pieces: set[str] = set()
    for each in (name, *name.aliases):
        words = tokens(each.text)
        if has_japanese(each.text):
            pieces |= {" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)}
        else:
            pieces |= {*words, *each.words, "".join(each.given + each.family), " ".join(words)}
    return [key_of(identity_of(piece)) for piece in pieces]
