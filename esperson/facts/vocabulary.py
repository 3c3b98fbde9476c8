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


def plain(phrase: str) -> str:
    """Folded words with one space between them: "St. John's" is "st johns"."""
    return " ".join(ascii_words(phrase)) if phrase.isascii() else _folded_words(phrase)


@lru_cache(maxsize=1 << 15)
def _folded_words(phrase: str) -> str:
    return " ".join(_WORD.findall(_DROPPED.sub("", fold(phrase))))


def plain_each(phrases: list[str]) -> list[str]:
    """`plain` for each of some phrases, which are words with single spaces and perhaps full stops."""
    joined = "\n".join(phrases).replace(".", "")
    return joined.lower().splitlines() if joined.isascii() and "_" not in joined else list(map(plain, phrases))


def ascii_words(text: str) -> list[str]:
    """In lower case. Other letters part words, which is quick, and enough for looking up English ones."""
    return text.encode("ascii", "replace").translate(_LETTERS, b"'.").decode().split()


def alternatives(phrases: list[str]) -> str:
    """A pattern for any of the phrases, which prefers the longest."""
    return "|".join(map(re.escape, sorted(set(phrases), key=lambda phrase: (-len(phrase), phrase))))
