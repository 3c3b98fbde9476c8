"""Phone numbers and emails, in one spelling each, so that records, pages and texts meet on them.

A phone's key is its national number. Tables seldom say which country they are about, and this way none is assumed.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from esperson.values import Language

_REGIONS = {"en": "US", "ja": "JP"}
# One character for one, so that offsets hold.
_NARROW = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "‐‑‒–—―−ーｰ─"), ord("-")),
    **dict.fromkeys(map(ord, "\u3000\u00a0・･"), ord(" ")),
}
_WIDE = re.compile(f"[{''.join(map(chr, _NARROW))}]+")
_DIGITS = re.compile(r"\d{2}")
_NUMBER = re.compile(r"[+0-9](?:[ ().\-/]{0,3}[0-9]){8,600}")
_CHUNK = re.compile(r"[+0-9](?:[().\-]{0,2}[0-9])*")
_GROUP = re.compile(r"\+?[0-9]+")
_EMAIL = re.compile(r"(?<![\w.%+-])[\w.%+-]{1,64}@(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24}", re.ASCII | re.IGNORECASE)
_NORTH_AMERICAN = ([3, 3, 4], [1, 3, 3, 4], [3, 7])
_MOST_CHUNKS = 7


class Key(NamedTuple):
    value: str
    start: int
    end: int


def keys_in(text: str, language: Language) -> set[str]:
    """The phones and emails in a text. The language says how a call abroad is dialled."""
    return {key.value for key in find_keys(text, language)}


def find_keys(text: str, language: Language) -> Iterator[Key]:
    if not text.isascii():
        if "＠" not in text and "@" not in text and not _DIGITS.search(text):
            return
        text = _WIDE.sub(lambda run: run[0].translate(_NARROW), text)
    if "@" in text:
        yield from (Key(found[0].lower(), *found.span()) for found in _EMAIL.finditer(text))
    for run in _NUMBER.finditer(text):
        yield from _phones(list(_CHUNK.finditer(text, *run.span())), language)


def _phones(chunks: Sequence[re.Match[str]], language: Language) -> Iterator[Key]:
    """A run of digits may hold more than a phone: a postcode before it, say, or a fax number after it."""
    first = 0
    while first < len(chunks):
        for last in range(first, min(first + _MOST_CHUNKS, len(chunks))):
            parts = [part for chunk in chunks[first : last + 1] for part in _GROUP.findall(chunk[0])]
            if number := _national(parts, language, alone=last - first + 1 == len(chunks)):
                yield Key(f"tel:{number}", chunks[first].start(), chunks[last].end())
                first = last
                break
        first += 1


def _national(parts: Sequence[str], language: Language, *, alone: bool) -> str | None:
    digits = "".join(parts) or "+"
    if digits.startswith(("+", "00")) or (digits[0] == "0" and len(digits) > 12):
        number = _international(digits, language, alone=alone)
    elif digits[0] == "0":
        number = digits[1:] if len(digits) in (10, 11) or (alone and len(digits) > 8) else ""
    elif list(map(len, parts)) in _NORTH_AMERICAN or (alone and 9 <= len(digits) <= 11):
        number = digits.removeprefix("1") if len(digits) == 11 else digits
    else:
        return None
    # 000-000-0000 and the like stand for a missing number.
    return number if len(set(number)) > 1 else None


def _international(digits: str, language: Language, *, alone: bool) -> str:
    if not 9 <= len(digits) <= 18:
        return ""
    import phonenumbers  # slow to import, and most searches meet no number

    try:
        number = phonenumbers.parse(re.sub("^00", "+", digits), _REGIONS[language])
    except phonenumbers.NumberParseException:
        return ""
    fits = phonenumbers.is_possible_number if alone else phonenumbers.is_valid_number
    return str(number.national_number) if fits(number) else ""
