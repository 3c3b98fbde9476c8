"""Whether two pieces of text that touch in HTML are one word. A style sheet that parts them is never seen."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from esperson.text.folding import has_japanese


class Piece(NamedTuple):
    """Text, and the inline element that it ends or starts. `role` is that element's class, property or target."""

    text: str
    tag: str = ""
    role: str = ""


# Without a class, these only change how letters look.
_STYLES = frozenset(("b", "big", "em", "font", "i", "ins", "mark", "rb", "ruby", "s", "strong", "sub", "u", "wbr"))
_NAME_PREFIX = re.compile(r"(?<![^\W\d_])(?:Ma?c|Fitz|D[aeiu]|L[aeo]|Van)\Z")
_ORDINAL_ENDING = re.compile(r"(?:st|nd|rd|th|s)\b")
_ADDRESS = re.compile(r"https?://|www\.|[\w.+-]{1,64}@\w|@\w|\+\d|\(\d")
_HIRAGANA = re.compile("[ぁ-ゖー]")
_STOPS = ".,:;!?)]"


def role_of(attributes: Mapping[str, str]) -> str:
    return attributes.get("href") or attributes.get("itemprop") or attributes.get("class", "")


def are_apart(left: Piece, right: Piece) -> bool:
    """True for a name and the date beside it, and false for a drop capital and the rest of its word."""
    last, first = left.text[-1], right.text[0]
    if last.isspace() or first.isspace():
        return False
    if left.tag == right.tag == "a" and left.role != right.role:
        return True
    if right.tag == "sup":
        return not (last.isdigit() and first.isalnum())  # a name and its footnote mark, but not "2nd"
    if _is_style(left) and _is_style(right):
        return last.islower() and first.isupper() and " " in left.text and not _NAME_PREFIX.search(left.text[-5:])
    if not (last.isalnum() or last in _STOPS):
        return False
    if left.tag and right.tag and _ADDRESS.match(right.text):
        return True
    return first.isalnum() and _starts_anew(left, right)


def _is_style(piece: Piece) -> bool:
    return not piece.tag or (piece.tag in _STYLES and not piece.role)


def _starts_anew(left: Piece, right: Piece) -> bool:
    last, first = left.text[-1], right.text[0]
    neighbours = bool(left.tag and right.tag)
    if last in _STOPS:
        return first.isupper() and len(left.text) > 2
    if len(left.text) == 1 or (neighbours and len(right.text) == 1):
        return False  # a drop capital, or letters that are styled one by one
    if has_japanese(last + first):
        return neighbours and not _HIRAGANA.match(first)
    if last.isdigit() != first.isdigit():
        return not _ORDINAL_ENDING.match(right.text)
    if first.isupper():
        return not _NAME_PREFIX.search(left.text[-5:]) and (last.islower() or neighbours or right.text[1:2].islower())
    return neighbours and _differ(left.role, right.role)


def _differ(role: str, other: str) -> bool:
    """Word processors number their styles, as in "c3", and change them in the middle of a word."""
    if not role or not other or any(map(str.isdigit, role + other)):
        return False
    return set(role.split()).isdisjoint(other.split())
