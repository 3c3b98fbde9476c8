"""The terms on which a record's context meets a mention's. No model is needed, so this is quick.

A term is the stem of a word, two adjacent stems, a number, a decade, a katakana word, or two adjacent kanji.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import regex
from Stemmer import Stemmer

from esperson.text.folding import fold_token
from esperson.text.rarity import word_rarity

Occurrence = tuple[str, int, int]
"""A term, and where it starts and ends in its text."""

_MOST_BITS = 24
DECADE = "~"

_KANJI, _KATAKANA = r"\p{Han}〆", r"\p{Katakana}ーｰﾞﾟ"
_UNIT = regex.compile(
    rf"([[\p{{L}}\p{{M}}]--[{_KANJI}{_KATAKANA}\p{{Hiragana}}]]{{2,40}})"
    rf"|([{_KANJI}]+)|(\p{{Katakana}}[{_KATAKANA}]{{1,40}})"
    r"|(\d{1,20}(?:(?:[-‐−－ー]|丁目|番地?の?)\d{1,20}){0,4})",
    regex.V1,
)
_NUMERALS = re.compile(r"\d+")
_YEAR = re.compile(r"(?:1[0-9]|20|[5-9])\d\d")
# Without a cache of its own it keeps no state between calls, so threads may share it.
_STEMMER = Stemmer("english", 0)
_FEWEST_BITS = 10.5
_PAIR_BITS = 3
_UNKNOWN_KANJI_BITS = 18
_DECADE_BITS, _YEAR_BITS = 13, 15
_MOST_TERMS = 1000


class Context(NamedTuple):
    """Terms in order, each with its rarity in the language at large, in bits, and the number of its phrase."""

    terms: list[str]
    rarities: list[int]
    phrases: list[int]


def terms_in(text: str) -> Iterator[Occurrence]:
    """In order. The words of a pair are terms too."""
    previous, previous_start, previous_end = "", 0, -2
    for unit in _UNIT.finditer(text):
        start, end = unit.span()
        if unit.lastindex == 1:
            word = stem(unit[0])
            if start == previous_end + 1 and text[previous_end] in " -":
                yield f"{previous} {word}", previous_start, end
            yield word, start, end
            previous, previous_start, previous_end = word, start, end
        elif unit.lastindex == 2:
            for at in range(start, max(start + 1, end - 1)):
                stop = min(at + 2, end)
                yield fold_token(text[at:stop]), at, stop
        elif unit.lastindex == 3:
            yield fold_token(unit[0]), start, end
        else:
            yield from _numbers(unit[0], start, end, followed_by=text[end : end + 1])


@lru_cache(maxsize=1 << 17)
def stem(word: str) -> str:
    """Snowball's, which joins "cardiology" to "cardiologist" but not "international" to "internet"."""
    return str(_STEMMER.stemWord(fold_token(word)))


def _numbers(written: str, start: int, end: int, followed_by: str) -> Iterator[Occurrence]:
    numbers = [str(int(number)) for number in _NUMERALS.findall(written)]
    years = [number for number in numbers if _YEAR.fullmatch(number) and (len(number) == 4 or followed_by == "年")]
    for year in years:
        yield year, start, end
        yield DECADE + year[:-1], start, end
    # Both 2丁目5番3号 and 2-5-3 are one house.
    if len(numbers) > len(years) and len(whole := "-".join(numbers)) > 1:
        yield whole, start, end


def context_in(text: str) -> Context:
    """The terms worth keeping for a record."""
    context, seen, phrase, reached = Context([], [], []), set(), 0, 0
    for term, start, end in terms_in(text):
        if term not in seen and (bits := _rarity(term, text[start:end])) >= _FEWEST_BITS:
            phrase += start > reached and text[reached:start] not in (" ", "-")
            reached = end
            seen.add(term)
            context.terms.append(term)
            context.rarities.append(bits)
            context.phrases.append(phrase)
            if len(seen) == _MOST_TERMS:
                break
    return context


@lru_cache(maxsize=1 << 17)
def _rarity(term: str, written: str) -> int:
    if term[0] == DECADE:
        return _DECADE_BITS
    if term[0].isdigit():
        return _YEAR_BITS if len(term) == 4 and _YEAR.fullmatch(term) else min(_MOST_BITS, 1 + 5 * len(term))
    if " " in term:
        # Only a proper name says more as a pair than its words do.
        words = re.split("[ -]", written)
        rarities = [bits_of(word) if word[0].isupper() else 0 for word in words]
        return min(_MOST_BITS, round(max(rarities)) + _PAIR_BITS) if min(rarities) >= 8 else 0
    return round(bits_of(written))


def bits_of(word: str) -> float:
    """How rare a word is, as written."""
    word = unicodedata.normalize("NFKC", word).lower()
    if word < "\u3000":
        return word_rarity(word, "en")
    bits = word_rarity(word, "ja")
    # Most pairs of kanji that are no word straddle two words, and are far from rare.
    return min(bits, _UNKNOWN_KANJI_BITS) if len(word) <= 2 else bits
