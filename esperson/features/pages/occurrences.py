"""Turns an analysed text into its tokens, and its features with their places."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex

from esperson.features.analyser import Analysis, EntityKind, Stretch
from esperson.features.pages.packed import FeatureKind, identity_of, key_of
from esperson.features.stop_words import stop_words
from esperson.names.parsing import HONORIFICS
from esperson.text.folding import fold_token, has_japanese, token_matches
from esperson.text.rarity import word_rarity
from esperson.text.word_lists import words as word_list
from esperson.values import Language

_KINDS: dict[EntityKind, FeatureKind] = {
    "person": FeatureKind.PERSON,
    "organisation": FeatureKind.ORGANISATION,
    "location": FeatureKind.LOCATION,
    "other": FeatureKind.TITLE,
}
_MOST_TOKENS = {"en": 8, "ja": 30}
_LONGEST_FEATURE = 255
_JAPANESE_HONORIFICS = ("さん", "氏", "様", "君", "くん", "ちゃん")
_KANJI_RUN = regex.compile(r"\p{Han}{2,}")
_FIELD_LABEL = regex.compile(r"(?:^|[|｜] ?)(\p{L}[\p{L}.-]{0,15}+(?: \p{L}{1,12}+){0,2}+) ?(?:: |：)", regex.MULTILINE)
_YEAR = regex.compile(r"(?<![\d,.$£€#-])(?:1\d{3}|20\d\d|[5-9]\d\d(?=年))(?!\d)")


class Occurrence(NamedTuple):
    """In the order of `packed.Features`."""

    key: int
    start: int
    length: int
    kind: int
    rarity: int
    flr: int = 0


class _Word(NamedTuple):
    folded: str
    key: int
    rarity: int
    informative: bool


class Tokenised:
    """After `occurrences`, `keywords` has the words of each noun phrase of two or more, by its start and length."""

    def __init__(self, text: str, language: Language) -> None:
        self.text, self._language = text, language
        matches = list(token_matches(text))
        self.starts = [found.start() for found in matches]
        self.ends = [found.end() for found in matches]
        self.words = [_word(found[0]) for found in matches]
        self.keywords: list[tuple[tuple[int, int] | None, tuple[str, ...]]] = []

    def occurrences(self, analysis: Analysis) -> list[Occurrence]:
        """In order of place. Where several stand in one place, the most particular kind stays."""
        found: dict[tuple[int, int], Occurrence] = {}
        for kinds in (self._entities(analysis), self._phrases(analysis), self._words(), self._kanji_pairs()):
            for each in filter(None, kinds):
                found.setdefault((each.start, each.length), each)
        return without_field_labels(self.text, [found[place] for place in sorted(found)])

    def _entities(self, analysis: Analysis) -> Iterator[Occurrence | None]:
        for start, end, kind in analysis.entities:
            for honorific in _JAPANESE_HONORIFICS if kind == "person" else ():
                end -= len(honorific) * self.text.endswith(honorific, start + 1, end)
            yield self._span(start, end, _KINDS[kind])

    def _phrases(self, analysis: Analysis) -> Iterator[Occurrence | None]:
        for phrase in analysis.phrases:
            if len(phrase) > 1:
                keyword = self._span(phrase[0][0], phrase[-1][1], FeatureKind.KEYWORD, fewest_tokens=2)
                words = tuple(self.text[start:end].lower() for start, end in phrase)
                self.keywords.append((keyword and (keyword.start, keyword.length), words))
                yield keyword
            if self._language == "ja":
                yield from (self._span(*word, FeatureKind.WORD) for word in self._japanese_words(phrase))

    def _japanese_words(self, phrase: Sequence[Stretch]) -> Iterator[Stretch]:
        """A single character is no word by itself: the 器 of 循環器 only counts with what it follows."""
        phrase = [word for word in phrase if self.text[slice(*word)] not in _JAPANESE_HONORIFICS]
        words = [word for word in phrase if word[1] - word[0] > 1]
        words += [(first[0], second[1]) for first, second in pairwise(phrase) if second[1] - second[0] == 1]
        return (word for word in words if has_japanese(self.text[slice(*word)]))

    def _words(self) -> Iterator[Occurrence]:
        text = self.text
        for word, start, end in zip(self.words, self.starts, self.ends, strict=True):
            if not word.informative:
                continue
            if word.folded.isdigit():
                kind = (
                    FeatureKind.YEAR if _YEAR.match(text, start) and text[start:end].isdecimal() else FeatureKind.NUMBER
                )
            elif text[start].isupper() and start and not text.endswith(("\n", ". "), 0, start):
                kind = FeatureKind.PROPER_WORD
            else:
                kind = FeatureKind.WORD
            yield Occurrence(word.key, start, end - start, kind, word.rarity)

    def _kanji_pairs(self) -> Iterator[Occurrence]:
        """They meet where the tokenizer cut one name in two ways."""
        for run in _KANJI_RUN.finditer(self.text) if self._language == "ja" else ():
            for start in range(run.start(), run.end() - 1):
                pair = self.text[start : start + 2]
                key = key_of(" ".join(map(fold_token, pair)))
                yield Occurrence(key, start, 2, FeatureKind.KANJI_PAIR, round(word_rarity(pair, "ja")))

    def _span(self, start: int, end: int, kind: FeatureKind, fewest_tokens: int = 1) -> Occurrence | None:
        first, after = bisect_right(self.ends, start), bisect_left(self.starts, end)
        while first < after and _is_trimmed(self.words[first].folded):
            first += 1
        while first < after and _is_trimmed(self.words[after - 1].folded):
            after -= 1
        words = self.words[first:after]
        if not fewest_tokens <= len(words) <= _MOST_TOKENS[self._language]:
            return None
        start, end = self.starts[first], self.ends[after - 1]
        if has_japanese(written := self.text[start:end]):
            rarity = word_rarity(unicodedata.normalize("NFKC", written).lower(), "ja")
        elif any(word.informative and not word.folded.isdigit() for word in words):
            # Words of a phrase predict one another, so the others add only half of their surprise.
            rarities = [word.rarity for word in words]
            rarity = (max(rarities) + sum(rarities)) / 2
        else:
            return None
        if not 1 < end - start <= _LONGEST_FEATURE:
            return None
        key = key_of(identity_of(" ".join(word.folded for word in words)))
        return Occurrence(key, start, end - start, kind, min(round(rarity), 255))


def without_field_labels(text: str, rows: list[Occurrence]) -> list[Occurrence]:
    """Every card or form has "Occupation:" and "Phone:". One such line alone is more often a heading."""
    labels = [found.span(1) for found in _FIELD_LABEL.finditer(text)]
    if len(labels) < 2:
        return rows
    inside = {at for start, end in labels for at in range(start, end)}
    return [row for row in rows if row.start not in inside or row.kind == FeatureKind.PERSON]


def _is_trimmed(word: str) -> bool:
    return word in HONORIFICS or word in word_list("esperson.features", "phrase_edges.txt")


@lru_cache(maxsize=1 << 16)
def _word(token: str) -> _Word:
    folded = fold_token(token)
    informative = len(folded) > 1 + folded.isdigit() and folded not in stop_words() and not has_japanese(folded)
    return _Word(folded, key_of(identity_of(folded)), round(word_rarity(folded, "en")), informative)
