"""Patterns for the runs of capitalised words in which a text in Latin or Cyrillic letters has its names."""

import regex

from esperson.names.personal import PARTICLES

_LETTERS = r"[\p{Ll}\p{Lu}\p{M}\u00ad]"
WORD = rf"(?:(?:[ae]l-|d['’])?\p{{Lu}}(?:['’]{_LETTERS})?{_LETTERS}+(?:['’-]{_LETTERS}{{2,}})*(?!{_LETTERS}))"
INITIAL = r"\p{Lu}(?:\.|(?![\p{L}\p{N}'’]))"
PARTICLE = rf"(?:{'|'.join(sorted(word for word in PARTICLES if len(word) > 1))})(?= )"
QUOTED = rf"""["“(]{WORD}["”)]"""
SUFFIX = r"(?:[JS]n?r|I[IV]|III|V)(?![\p{L}-])"

_SPACE = r"(?:[ \u00a0]|(?<=\.)-?)"
RUN = regex.compile(
    rf"(?<!{_LETTERS})(?:{WORD}|{INITIAL})"
    rf"(?:{_SPACE}(?:{PARTICLE} ){{0,2}}(?:{WORD}|{INITIAL}|{QUOTED})|, (?!V){SUFFIX})*+",
)
_ITEM = regex.compile(rf"{WORD}|{INITIAL}|\p{{Ll}}+")


def items_in(run: str) -> list[str]:
    """Its words, initials and particles."""
    return _ITEM.findall(run)
