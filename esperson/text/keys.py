"""A record's unique keys, and where a text has such keys."""

import re
from collections.abc import Iterator
from itertools import combinations

from esperson.text.contacts import Key, find_keys, keys_in
from esperson.text.folding import tokens
from esperson.text.urls import normalise_url
from esperson.values import Language, Record

URL, CODE = "url:", "code:"

_URL = re.compile(
    r"(?:https?://|(?<![\w@./-])(?=[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){0,4}\.[a-z]{2,12}\b))[!#-;=?-~]{4,2000}",
    re.ASCII,
)
_LETTER, _DIGIT = "A-Za-zＡ-Ｚａ-ｚ", "0-9０-９"
_PIECE = rf"(?:[{_LETTER}]{{1,12}}[-－_/]?){{0,2}}[{_DIGIT}](?:[-－_/.]?[{_LETTER}{_DIGIT}]){{0,40}}"
_CODES = re.compile(rf"(?<![{_LETTER}{_DIGIT}])(?:[A-Z]{{1,5}} )?{_PIECE}(?: {_PIECE}){{0,3}}|(?<!\w)@\w{{4,40}}")
_DIGITS = re.compile(rf"[{_DIGIT}@]")
# A shorter code, such as A1 or 1999, would be in many texts by chance.
_SHORTEST_CODE = 4
_SHORTEST_NUMBER = 5


def keys_of(record: Record, language: Language) -> list[str]:
    """Placeholders such as "TEL." and "0000000000" give no key."""
    found: set[str] = set()
    for kind, values in record.keys.items():
        for value in values:
            if kind == "url":
                found.update(key.value for key in urls_in(value.strip()))
            elif contacts := keys_in(value, language):
                found |= contacts
            elif _DIGITS.search(value) and (code := _code(value)):
                found.add(code)
    return sorted(found)


def possible_keys(text: str, language: Language, *, urls: bool = True, codes: bool = True) -> Iterator[Key]:
    """Whatever in a text could be some record's key."""
    if urls:
        yield from urls_in(text)
    if _DIGITS.search(text) or "＠" in text:
        yield from find_keys(text, language)
        for run in _CODES.finditer(text) if codes else ():
            pieces = run[0].split(" ")
            for first, last in combinations(range(len(pieces) + 1), 2):
                if code := _code("".join(pieces[first:last])):
                    yield Key(code, *run.span())


def urls_in(text: str) -> Iterator[Key]:
    for found in _URL.finditer(text) if "." in text else ():
        written = found[0].rstrip(".,;:!?)]'")
        if url := normalise_url(written if "://" in written else f"https://{written}"):
            yield Key(URL + url, found.start(), found.start() + len(written))


def _code(written: str) -> str | None:
    code = "".join(tokens(written))
    long_enough = len(code) >= (_SHORTEST_NUMBER if code.isdigit() else _SHORTEST_CODE)
    return CODE + code if long_enough and len(set(code)) > 1 else None
