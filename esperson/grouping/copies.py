"""Finds the hits that are copies of one article, whatever each site has put round it."""

import re
from bisect import bisect_right
from functools import cache

import numpy as np

from esperson.grouping.constraints import PageConstraints
from esperson.grouping.hitset import JAPANESE_WIDTH, HitSet, Indices

_NOT_LETTERS = re.compile(r"\W+")
_LONG_SENTENCE = 60
_MENTIONS_TRIED = 4
_PASSAGE = 400
_FEWEST_FEATURES = 5
_PASSAGE_OVERLAP, _PAGE_OVERLAP = 0.8, 0.6
_ORIGINALS_TRIED = 3


def originals(hits: HitSet, known: PageConstraints) -> Indices:
    """For each page, the first one that it is a copy of, or itself.

    Copies have the same sentence with the name, nearly the same passage from there on, and mostly the same features.
    Forms that were filled in for two namesakes are alike too, but have the name in a short line: then the passage
    must be just the same.
    """
    original = np.arange(hits.size)
    sentences = [_sentence(hits, page) for page in range(hits.size)]

    @cache
    def passage(page: int) -> set[int]:
        _, part, start = sentences[page]
        features = hits.parts[part].features
        inside = (features.start >= start) & (features.start < start + _PASSAGE / _width(hits, page))
        return set(features.key[inside & (features.length > 0)].tolist())

    def whole(page: int) -> set[int]:
        rows = hits.rows_of(page)
        return set(hits.key[rows][hits.in_text[rows]].tolist())

    def is_copy(page: int, other: int) -> bool:
        is_long = len(sentences[page][0]) * _width(hits, page) >= _LONG_SENTENCE
        return (
            len(passage(page)) >= _FEWEST_FEATURES
            and _overlap(passage(page), passage(other)) >= (_PASSAGE_OVERLAP if is_long else 1)
            and _overlap(whole(page), whole(other)) >= _PAGE_OVERLAP
        )

    earlier: dict[str, list[int]] = {}
    for page, (sentence, _, _) in enumerate(sentences):
        alike = earlier.setdefault(sentence, [])
        for other in alike[-_ORIGINALS_TRIED:] if sentence else ():
            if is_copy(page, other) and _may_join(known, page, other):
                original[page] = other
                known.join([page, other])
                break
        else:
            alike.append(page)
    return original


def _may_join(known: PageConstraints, page: int, other: int) -> bool:
    return known.allow(*(np.flatnonzero(known.block == known.block[each]).tolist() for each in (page, other)))


def _sentence(hits: HitSet, page: int) -> tuple[str, int, int]:
    """The first long sentence with the name, or else the longest, with its part and its start there."""
    best = "", 0, 0
    for mention in hits.pages[page].mentions[:_MENTIONS_TRIED]:
        number, offset = hits.place_of(page, mention.start)
        part = hits.parts[number]
        starts = [*part.sentences.tolist(), len(part.text)]
        after = bisect_right(starts, offset)
        if len(text := part.text[starts[after - 1] : starts[after]]) > len(best[0]):
            best = text, number, starts[after - 1]
        # A title is often rewritten.
        if len(text) * _width(hits, page) >= _LONG_SENTENCE and mention.start >= len(part.heading.title):
            best = text, number, starts[after - 1]
            break
    return _NOT_LETTERS.sub(" ", best[0]).strip().lower(), best[1], best[2]


def _width(hits: HitSet, page: int) -> float:
    return JAPANESE_WIDTH if hits.pages[page].parts[0].japanese else 1


def _overlap(one: set[int], other: set[int]) -> float:
    shared = len(one & other)
    return shared / max(len(one) + len(other) - shared, 1)
