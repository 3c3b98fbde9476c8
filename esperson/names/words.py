"""The words of a name, and the keys that stay the same however it is spaced."""

import re
from collections.abc import Sequence
from functools import lru_cache
from operator import add

import regex
from anyascii import anyascii

from esperson.text.folding import fold_japanese, fold_token, has_japanese

Words = tuple[str, ...]

MINOR_WORDS = frozenset({"of", "the", "and", "for", "de", "on", "in", "at", "to"})

_JAPANESE = r"\p{Han}\p{Hiragana}\p{Katakana}ー〆"
_WORD = regex.compile(rf"[{_JAPANESE}]+|[[\p{{L}}\p{{N}}\p{{M}}]--[{_JAPANESE}]]+", regex.V1)
_PLAIN_JAPANESE = re.compile("[ぁ-ゖァ-ヺー一-龥々 ]+")
_UNSOUNDED = regex.compile(r"['’‘ʼʿʾ`\p{Cf}\p{Variation_Selector}]")
_CYRILLIC_OR_GREEK = re.compile("[\u0370-\u052f]")
_BEFORE_A_COMPLEMENT = re.compile(r"(?: (?:of|in|at|for|on|to|from)(?: the)?|,) $")


@lru_cache(maxsize=1 << 16)
def split_words(text: str) -> Words:
    """Folded, and in Latin letters if they were Cyrillic or Greek. A run of Japanese is one word."""
    if text.isascii() and text.isalpha():
        return (text.lower(),)
    if _PLAIN_JAPANESE.fullmatch(text):
        return tuple(fold_japanese(text).split())
    if _CYRILLIC_OR_GREEK.search(text):
        text = "".join(anyascii(letter) if _CYRILLIC_OR_GREEK.match(letter) else letter for letter in text)
    return tuple(map(fold_token, _WORD.findall(_UNSOUNDED.sub("", text).replace("&", " and "))))


def is_cyrillic(text: str) -> bool:
    return not text.isascii() and any("\u0400" <= letter <= "\u052f" for letter in text)


def is_complement(said: str, name: str) -> bool:
    """Whether it only completes the name, as Sichuan does in "Music of Sichuan"."""
    return said in name and _BEFORE_A_COMPLEMENT.search(name.partition(said)[0]) is not None


def name_key(words: Sequence[str]) -> str:
    """One spelling for a whole name, whatever its spacing."""
    key = "".join(words)
    return "".join(map(without_umlauts, words)) if "e" in key else key


def without_umlauts(word: str) -> str:
    """Müller folds to Muller, so Mueller must too."""
    return word.replace("ue", "u").replace("oe", "o").replace("ae", "a")


@lru_cache(maxsize=1 << 16)
def word_parts(word: str) -> Words:
    """What a partial name is found by: a word in the singular, or the pairs of characters in Japanese."""
    if has_japanese(word):
        return tuple(map(add, word, word[1:])) or (word,)
    word = without_umlauts(word)
    return (word[:-1] if len(word) > 3 and word[-1] == "s" else word,)


def name_parts(words: Words) -> list[str]:
    return [part for word in words for part in word_parts(word)]


def acronyms(words: Words) -> set[str]:
    """With and without the minor words: the Department of Justice is DOJ, and the University of Texas UT."""
    if len(words) < 2 or not "".join(words).isascii():
        return set()
    both = {"".join(word[0] for word in words), "".join(word[0] for word in words if word not in MINOR_WORDS)}
    return {letters for letters in both if 2 <= len(letters) <= 7}


def rejoined(words: Words, others: Words) -> Words:
    """With neighbours joined where the other name has them as one word: De Luca beside DeLuca."""
    joined, at = [], 0
    while at < len(words):
        size = next(
            (size for size in (3, 2) if at + size <= len(words) and "".join(words[at : at + size]) in others), 1
        )
        joined.append("".join(words[at : at + size]))
        at += size
    return tuple(joined)
