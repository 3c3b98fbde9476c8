"""The package's word lists, and the plain form in which phrases are looked up in them."""

import re
from functools import cache, lru_cache

from esperson.text.folding import fold
from esperson.text.word_lists import rows

_DROPPED = re.compile(r"['’.]")
_LETTERS = bytes(ord(char.lower()) if char.isalnum() and char.isascii() else 32 for char in map(chr, range(256)))
_WORD = re.compile(r"[^\W_]+")


def table(file: str) -> tuple[tuple[str, ...], ...]:
    return rows("esperson.facts", file)


def entries(cell: str) -> list[str]:
    return cell.split(", ") if cell else []


@cache
def word_class(name: str) -> frozenset[str]:
    return frozenset(word for row in table("words.tsv") if row[0] == name for word in row[1].split())


@lru_cache(maxsize=1 << 15)
def plain(phrase: str) -> str:
    """Folded words with one space between them: "St. John's" is "st johns"."""
    return " ".join(_WORD.findall(_DROPPED.sub("", fold(phrase))))


def ascii_words(text: str) -> list[str]:
    """In lower case. This is several times as quick as `plain`, and enough for looking up English words."""
    return text.encode("ascii", "replace").translate(_LETTERS, b"'.").decode().split()


def alternatives(phrases: list[str]) -> str:
    """A pattern for any of the phrases, which prefers the longest."""
    return "|".join(map(re.escape, sorted(set(phrases), key=lambda phrase: (-len(phrase), phrase))))
