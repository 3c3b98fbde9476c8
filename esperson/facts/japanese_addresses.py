"""Splits a Japanese address into its prefecture, city, ward, district and block numbers."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

_DIGITS = "一二三四五六七八九"
_KANJI_NUMBER = f"[{_DIGITS}十]{{1,3}}"
_DASH = "[-‐−－ー―–]"
_NUMERAL = rf"(?:\d{{1,5}}|{_KANJI_NUMBER}(?=丁目|番地|番(?![町丁])|号))"
_MORE_NUMBERS = rf"(?:(?:丁目|番地?)?(?:{_DASH}|の(?=\d))?{_NUMERAL}){{0,3}}"
_BLOCK = re.compile(_NUMERAL + _MORE_NUMBERS)
_NOISE = re.compile(r"^〒?\s?\d{3}-\d{4}|(?<!\d)\s|大字")
_UNITS = re.compile(
    r"(東京都|北海道|京都府|大阪府|.{2,3}県)?(?:([^市区]{1,4}郡)(?!山市|市)(.{1,5}?[町村]町?)|([^区]{1,7}?市市?)?(.{1,4}?区)?)(.*)",
    re.DOTALL,
)
_GRID_STREET = re.compile(r"(\d{1,2})(?=条)")
_NUMBERS = re.compile(rf"\d+|{_KANJI_NUMBER}")
_LONGEST = 100


class Address(NamedTuple):
    """`units` run from the broadest place to the district."""

    units: tuple[str, ...]
    numbers: tuple[int, ...]


@lru_cache(maxsize=1 << 10)
def split_address(text: str) -> Address:
    text = _NOISE.sub("", unicodedata.normalize("NFKC", text[:_LONGEST])).replace("ヶ", "ケ")
    # Sapporo's 北6条 is a district, and no block.
    text = _GRID_STREET.sub(lambda number: _in_kanji(int(number[0])), text) if "条" in text else text
    block = _BLOCK.search(text)
    units = _UNITS.match(text, 0, block.start() if block else len(text))
    numbers = tuple(map(_number, _NUMBERS.findall(block[0]))) if block else ()
    return Address(tuple(filter(None, units.groups())) if units else (), numbers)


def addresses_in_prose(text: str) -> Iterator[str]:
    """Those with a number. Hiragana is a particle, unless it follows a city or a ward, as in 西区みなとみらい."""
    return (found[0] for found in _in_prose().finditer(text) if re.search("[市区町村]|丁目|番地", found[0]))


@cache
def _in_prose() -> re.Pattern[str]:
    letter = r"(?:[一-龥々ヶノァ-ヴ]|\d{1,2}条|(?<=[市区])(?![のにではをがとへ])[ぁ-ん]{2,8})"
    first = rf"(?:{_NUMERAL}(?=丁目|番|{_DASH}\d)|(?<=[町村])\d{{1,5}}(?![\d年月日人店軒]))"
    return re.compile(rf"{letter}{{1,24}}?{first}{_MORE_NUMBERS}(?:丁目|番地?|号)?")


def _number(written: str) -> int:
    if written.isdigit():
        return int(written)
    tens, ten, units = written.rpartition("十")
    return (_DIGITS.find(tens) + 1 if ten else 0) * 10 + (_DIGITS.find(units) + 1 if units else 0)


def _in_kanji(number: int) -> str:
    tens, units = divmod(number, 10)
    return (_DIGITS[tens - 1] if tens > 1 else "") + "十" * bool(tens) + (_DIGITS[units - 1] if units else "")
