"""Which mention a phone, an email, a URL or a code stands with, where a text has several namesakes."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from esperson.facts.values import Fact, Passage
from esperson.text.folding import language_of, tokens
from esperson.text.keys import URL, possible_keys
from esperson.text.urls import normalise_url

Span = tuple[int, int]

# From the narrowest unit to the widest: a sentence, a line, a paragraph.
_BREAKS = (re.compile(r"(?<=[\w)]{3})[.!?]\s|[。;\n]"), re.compile(r"\n"), re.compile(r"\n\s*\n"))
_REACH = 2000
_QUOTED = 40


def namesakes_of(passage: Passage) -> list[Span]:
    """The other mentions with the same name."""
    text, start, end = passage[:3]
    own = tokens(text[start:end]) if passage.others else []
    near = (span for span in passage.others if span != (start, end) and abs(span[0] - start) < 2 * _REACH)
    return [span for span in near if tokens(text[span[0] : span[1]]) == own]


def keys_at(passage: Passage) -> list[Fact]:
    """The keys that stand with this mention, before or after it, and the address of its page."""
    first = max(passage.start - _REACH, 0)
    text = passage.text[first : passage.end + _REACH]
    own = (passage.start - first, passage.end - first)
    mentions = sorted({own, *((start - first, end - first) for start, end in namesakes_of(passage))})
    keys = list(possible_keys(text, language_of(text)))
    spans = [(key.start, key.end) for key in keys]
    facts = [
        Fact("contact", text[start:end], value, text[max(start - _QUOTED, 0) : end + _QUOTED], passage.page)
        for value, start, end in keys
        if len(mentions) == 1 or _owner(text, (start, end), spans, mentions) == own
    ]
    if passage.url and (url := normalise_url(passage.url)):
        facts.append(Fact("contact", passage.url, URL + url, passage.url, passage.page))
    return facts


def _owner(text: str, key: Span, keys: Sequence[Span], mentions: Sequence[Span]) -> Span:
    """Within the narrowest unit that has a mention, keys follow their names, unless the unit opens with a key."""
    low, high = 0, len(text)
    for breaks in _BREAKS:
        edges = [0, *(found.end() for found in breaks.finditer(text)), len(text) + 1]
        at = bisect_right(edges, key[0])
        if any(edges[at - 1] <= start < edges[at] for start, _ in mentions):
            low, high = edges[at - 1], edges[at]
            break
    inside = [span for span in mentions if low <= span[0] < high] or list(mentions)
    starts = [start for start, _ in keys if low <= start < high]
    before, after = [span for span in inside if span[0] <= key[0]], [span for span in inside if span[0] > key[0]]
    keys_lead = min(starts) < inside[0][0] and max(starts) < inside[-1][0]
    return after[0] if after and (keys_lead or not before) else before[-1]
