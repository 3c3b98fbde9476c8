"""Street addresses, so that 芝三丁目4番1号 is 芝3-4-1, and "12 North Elm Street" is "12 N. Elm St".

A value is the street or district, "#", and its numbers.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from esperson.facts.values import UNKNOWN, Match
from esperson.facts.vocabulary import plain

_STREETS = {"street": "st", "avenue": "ave", "road": "rd", "boulevard": "blvd", "drive": "dr", "lane": "ln"}
_STREETS |= {"court": "ct", "place": "pl", "square": "sq", "highway": "hwy", "parkway": "pkwy", "terrace": "ter"}
_SHORT = _STREETS | {"north": "n", "south": "s", "east": "e", "west": "w"}
_KINDS = "|".join([*_STREETS, *_STREETS.values(), "way", "close", "crescent", "row", "broadway", "plaza"])
STREET = rf"\d{{1,5}}[A-Za-z]? (?:[A-Z0-9][\w'’]*\.? ){{1,4}}(?=[A-Z])(?i:{_KINDS})\b\.?"
_STREET = re.compile(rf"\b{STREET}")
_STREET_IN_A_CELL = re.compile(rf"\b{STREET}", re.IGNORECASE)

_NUMERAL = r"(?:\d{1,5}|[一二三四五六七八九十]{1,3}(?=丁目|番|号))"
_DASH = "[-‐−－ー―–]"
_JAPANESE = re.compile(
    rf"([一-龥々ヶケノァ-ヴ]{{1,20}}?)({_NUMERAL}(?:丁目|番地|番(?![一-龥])|(?={_DASH}\d))"
    rf"(?:(?:{_DASH}|の(?=\d))?{_NUMERAL}(?:番地?|号)?){{0,3}}|(?<=[町村])\d{{1,5}}(?![\d年月日人店]))"
)
_DISTRICT = re.compile(r".*[都道府県市区郡](?=.)")
_NUMBERS = re.compile(r"\d+|[一二三四五六七八九十]+")
_DIGITS = "一二三四五六七八九"


def addresses_in(text: str) -> Iterator[tuple[str, str]]:
    """Each as written, with its value."""
    for found in _STREET.finditer(text):
        yield found[0], address_value(found[0])
    if not text.isascii():
        for found in _JAPANESE.finditer(text):
            if re.search("[市区町村]|丁目|番地", found[0]):
                yield found[0], address_value(found[0])


@lru_cache(maxsize=1 << 12)
def address_value(text: str) -> str:
    """Empty without a number."""
    text = unicodedata.normalize("NFKC", text)
    if street := _STREET_IN_A_CELL.search(text):
        number, *words = plain(street[0]).split()
        return f"{' '.join(_SHORT.get(word, word) for word in words)}#{number}"
    if found := _JAPANESE.search(text):
        district = _DISTRICT.sub("", found[1]).replace("大字", "").replace("ヶ", "ケ")
        return f"{plain(district)}#{'-'.join(map(_number, _NUMBERS.findall(found[2])))}"
    return ""


def _number(written: str) -> str:
    if written.isdigit():
        return str(int(written))
    tens, ten, units = written.rpartition("十")
    return str((_DIGITS.find(tens) + 1 if ten else 0) * 10 + (_DIGITS.find(units) + 1 if units else 0))


def same_address(one: str, other: str) -> Match:
    (street, numbers), (other_street, other_numbers) = one.split("#"), other.split("#")
    if not (street.endswith(other_street) or other_street.endswith(street)):
        return Match("conflicts", 0.4) if street.isascii() == other_street.isascii() else UNKNOWN
    pairs = list(zip(numbers.split("-"), other_numbers.split("-"), strict=False))
    if any(mine != theirs for mine, theirs in pairs):
        return Match("conflicts", 0.7)
    return Match("agrees", 0.95 if len(pairs) > 1 or numbers == other_numbers else 0.75)
