"""The words behind the arrays: labels of features, and passages round the name. Parts are unpacked only as needed."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from esperson.features.pages.packed import FeatureKind, Wording, wording_of
from esperson.grouping.hitset import HitSet
from esperson.text.folding import token_end
from esperson.values import Span

_SNIPPET_BEFORE = 70
_SNIPPET_AFTER = 150
_ELLIPSIS = "…"

Marks = tuple[tuple[int, int], ...]


class PageTexts:
    def __init__(self, hits: HitSet, leads: Sequence[Wording] = ()) -> None:
        """`leads` are the pages' first parts, if they are unpacked already."""
        self._hits = hits
        self._first_part: list[int] = hits.page_of_part.searchsorted(range(hits.size + 1)).tolist()
        self._unpacked = dict(zip(self._first_part, leads, strict=False))
        parts, offsets = hits.part_of_mention, hits.first_token[hits.part_of_mention]
        self._mentions_from: list[int] = hits.page_of_part[parts].searchsorted(range(hits.size + 1)).tolist()
        self._mentions = list(
            zip(
                parts.tolist(),
                (hits.mentions.start - offsets).tolist(),
                (hits.mentions.end - offsets).tolist(),
                strict=True,
            )
        )

    def label(self, row: int) -> str:
        hits = self._hits
        part, position = hits.part.item(row), hits.position.item(row)
        if hits.kind.item(row) >= FeatureKind.CONTACT:
            return self._wording(part).labels[position]
        start, end = self._stretch(part, position, position + hits.length.item(row))
        return self._wording(part).text[start:end]

    def opening(self, part: int, token: int) -> str:
        """Two characters from where a token starts."""
        wording = self._wording(part)
        return wording.text[wording.starts[token] : wording.starts[token] + 2]

    def up_to_the_name(self, row: int) -> str:
        """The text between a feature and the nearest mention."""
        hits = self._hits
        part, position, distance = hits.part.item(row), hits.position.item(row), hits.distance.item(row)
        wording = self._wording(part)
        if any(mention[:2] == (part, position + distance) for mention in self._mentions_of(hits.page.item(row))):
            return wording.text[wording.starts[position] : wording.starts[position + distance]]
        return wording.text[wording.starts[max(position - distance, 0)] : wording.starts[position]]

    def snippet(self, page: int, skip: int) -> tuple[str, Marks]:
        """The text round the first mention past the page's first `skip` characters, and the name's places in it."""
        own = self._mentions_of(page)
        lead = self._first_part[page]
        starts = self._wording(lead).starts
        chosen = next((n for n, (part, first, _) in enumerate(own) if part != lead or starts[first] >= skip), None)
        if chosen is None:
            text = self._wording(lead).text
            return _cut(text, skip if len(text) > skip + 1 else 0, skip + _SNIPPET_BEFORE + _SNIPPET_AFTER)[0], ()
        part = own[chosen][0]
        places = [self._stretch(*mention) for mention in own[chosen : chosen + 3] if mention[0] == part]
        wording, (name_start, name_end) = self._wording(part), places[0]
        begin = max(wording.starts[bisect_left(wording.starts, name_start - _SNIPPET_BEFORE)], skip * (part == lead))
        # A line is the best place to begin, if one starts within reach.
        begin = max(begin, wording.text.rfind("\n", max(begin - 1, 0), name_start) + 1)
        end = wording.starts[bisect_right(wording.starts, name_end + _SNIPPET_AFTER) - 1]
        snippet, shift = _cut(
            wording.text, begin, end if end > name_end + _SNIPPET_AFTER // 2 else name_end + _SNIPPET_AFTER
        )
        return snippet, tuple((start + shift, end + shift) for start, end in places if end + shift <= len(snippet))

    def marks_in(self, page: int, snippet: str) -> Marks:
        """The name's places in a snippet that came with the page."""
        lead = self._first_part[page]
        if (offset := self._wording(lead).text.find(snippet)) < 0:
            return ()
        places = (self._stretch(*mention) for mention in self._mentions_of(page) if mention[0] == lead)
        return tuple(
            (start - offset, end - offset) for start, end in places if offset <= start < end <= offset + len(snippet)
        )

    def text(self, page: int) -> tuple[str, list[Span]]:
        """The parts that were read of a page, and the name's places in them."""
        text, offsets = "", {}
        for part in range(self._first_part[page], self._first_part[page + 1]):
            offsets[part] = len(text)
            text += self._wording(part).text
        places = ((offsets[mention[0]], self._stretch(*mention)) for mention in self._mentions_of(page))
        return text, [Span(offset + start, offset + end) for offset, (start, end) in places]

    def contacts(self, page: int) -> tuple[str, ...]:
        hits = self._hits
        start, end = hits.page.searchsorted([page, page + 1]).tolist()
        return tuple(self.label(start + row) for row in (hits.kind[start:end] == FeatureKind.CONTACT).nonzero()[0])

    def _mentions_of(self, page: int) -> list[tuple[int, int, int]]:
        """Each as its part, its first token there, and the token after its last."""
        return self._mentions[self._mentions_from[page] : self._mentions_from[page + 1]]

    def _stretch(self, part: int, first: int, after: int) -> tuple[int, int]:
        wording = self._wording(part)
        return wording.starts[first], token_end(wording.text, wording.starts[min(after, len(wording.starts)) - 1])

    def _wording(self, part: int) -> Wording:
        if (wording := self._unpacked.get(part)) is None:
            wording = self._unpacked[part] = wording_of(self._hits.parts[part])
        return wording


def _cut(text: str, start: int, end: int) -> tuple[str, int]:
    """A stretch on one line, with ellipses where lines were cut, and what to add to an offset to find it there."""
    while text.startswith("\n", start):
        start += 1
    before = _ELLIPSIS if start and text[start - 1] != "\n" else ""
    after = _ELLIPSIS if end < len(text) and text[end - 1] != "\n" else ""
    return before + text[start:end].replace("\n", " ").rstrip() + after, len(before) - start
