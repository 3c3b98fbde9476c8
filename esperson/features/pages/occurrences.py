"""Turns an analysed text into its tokens, and its features with their token positions."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from esperson.features.analyser import Analysis, EntityKind
from esperson.features.keywords import keyword_scores
from esperson.features.pages.packed import FeatureKind, key_of
from esperson.features.stop_words import stop_words
from esperson.names.parsing import HONORIFICS
from esperson.text.folding import fold_token, has_japanese, token_matches
from esperson.text.rarity import word_rarity
from esperson.values import Language

_KINDS: dict[EntityKind, FeatureKind] = {
    "person": FeatureKind.PERSON,
    "organisation": FeatureKind.ORGANISATION,
    "location": FeatureKind.LOCATION,
    "other": FeatureKind.TITLE,
}
_MOST_TOKENS = {"en": 8, "ja": 30}
_TRIMMED = HONORIFICS | {
    "s",
    "the",
    "a",
    "an",
    "and",
    "of",
    "for",
    "other",
    "many",
    "more",
    "such",
    "own",
    "several",
    "same",
}
_JAPANESE_HONORIFICS = ("さん", "氏", "様", "君", "くん", "ちゃん")


class Occurrence(NamedTuple):
    """In the order of `sketch.FEATURE`."""

    key: int
    position: int
    length: int
    kind: int
    rarity: int
    flr: int


class _Word(NamedTuple):
    folded: str
    key: int
    rarity: int
    telling: bool


class Tokenised:
    def __init__(self, text: str, language: Language) -> None:
        self.text, self._language = text, language
        matches = list(token_matches(text))
        self.starts = [found.start() for found in matches]
        self.ends = [found.end() for found in matches]
        self.words = [_word(found[0]) for found in matches]

    def label(self, occurrence: Occurrence) -> str:
        return self.text[self.starts[occurrence.position] : self.ends[occurrence.position + occurrence.length - 1]]

    def occurrences(self, analysis: Analysis) -> list[Occurrence]:
        """Entities, keywords and words, in order of position. An entity that is also a keyword has its FLR."""
        spans: dict[tuple[int, int], Occurrence] = {}
        words = [
            Occurrence(word.key, position, 1, FeatureKind.WORD, word.rarity, 0)
            for position, word in enumerate(self.words)
            if word.telling
        ]
        for span in filter(None, self._spans(analysis)):
            if span.kind == FeatureKind.WORD:
                words.append(span)
            else:
                spans[span.position, span.length] = spans.get((span.position, span.length), span)._replace(flr=span.flr)
        return sorted([*spans.values(), *words], key=lambda occurrence: occurrence.position)

    def _spans(self, analysis: Analysis) -> Iterator[Occurrence | None]:
        for start, end, kind in analysis.entities:
            for honorific in _JAPANESE_HONORIFICS if kind == "person" else ():
                end -= len(honorific) * self.text.endswith(honorific, start + 1, end)
            yield self._span(start, end, _KINDS[kind])
        scores = keyword_scores(self.text, analysis.phrases)
        for phrase in analysis.phrases:
            start, end = phrase[0][0], phrase[-1][1]
            if len(phrase) > 1 and (
                keyword := self._span(start, end, FeatureKind.KEYWORD, scores[self.text[start:end]])
            ):
                yield keyword if keyword.length > 1 else None
            if self._language == "ja":
                yield from (
                    self._span(*word, FeatureKind.WORD) for word in phrase if has_japanese(self.text[slice(*word)])
                )

    def _span(self, start: int, end: int, kind: FeatureKind, flr: float = 0) -> Occurrence | None:
        first, after = bisect_right(self.ends, start), bisect_left(self.starts, end)
        while first < after and self.words[first].folded in _TRIMMED:
            first += 1
        while first < after and self.words[after - 1].folded in _TRIMMED:
            after -= 1
        words = self.words[first:after]
        if not 0 < len(words) <= _MOST_TOKENS[self._language]:
            return None
        if has_japanese(written := self.text[start:end]):
            rarity = word_rarity(unicodedata.normalize("NFKC", written).lower(), "ja")
        elif any(word.telling for word in words):
            # Words of a phrase predict one another, so the others add only half of their surprise.
            rarities = [word.rarity for word in words]
            rarity = (max(rarities) + sum(rarities)) / 2
        else:
            return None
        key = key_of(" ".join(word.folded for word in words))
        return Occurrence(key, first, len(words), kind, min(round(rarity), 255), min(int(flr * 10), 255))


@lru_cache(maxsize=1 << 16)
def _word(token: str) -> _Word:
    folded = fold_token(token)
    telling = len(folded) > 1 + folded.isdigit() and folded not in stop_words() and not has_japanese(folded)
    return _Word(folded, key_of(folded), round(word_rarity(folded, "en")), telling)
