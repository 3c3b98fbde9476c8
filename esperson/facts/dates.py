"""Dates of birth and death, as prose and tables write them, and whether two can be one person's.

A value is "1937-04-13", "1937-04" or "1937". A span of years is "1935~1939". Where the spelling leaves a doubt, as in
03/04/1988, the value holds each reading, parted by "|".
"""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date, timedelta
from functools import lru_cache
from itertools import product

from esperson.facts.values import UNKNOWN, Match

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th)?", r"(?:1\d|20)\d\d"
_ERAS = {"明治": 1868, "大正": 1912, "昭和": 1926, "平成": 1989, "令和": 2019}
_ERA = "|".join(_ERAS)
_FIRST_YEARS = _ERAS | dict(zip("MTSHR", _ERAS.values(), strict=True))
_ABOUT = r"(?:circa|about|abt\.?|approx\.?|approximately|ca?\.) ?"

DATE = (
    rf"(?<!\d)(?:{_DAY}(?: of)?[ -]?{_MONTH},?[ -]?{_YEAR}|\b{_MONTH} (?:{_DAY},? ?)?{_YEAR}"
    rf"|{_YEAR}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]{_YEAR}"
    rf"|(?:(?:{_ERA})(?:元|\d\d?)|\d{{3,4}})年(?: ?\d\d?月(?: ?\d\d?日)?)?|(?:{_ABOUT})?{_YEAR})(?!\d)"
)
"""A pattern without groups, for the readers to build on."""

_DATE = re.compile(DATE)
_ERA_YEAR = re.compile(rf"({_ERA}|\b[MTSHR])\s*(元|\d\d?)(?=\s*[年./-])")
_SPAN = re.compile(rf"({_YEAR})(?: to | ?[-–~〜] ?)({_YEAR})")
_DECADE = re.compile(r"(\d{3})0(?:'?s\b|年代)")
_PARTS = re.compile(rf"\d+|{_MONTH}")
_TIME = re.compile(r"[T ]\d\d?:\d\d.*")
_CIRCA = re.compile(rf"(?i)\b{_ABOUT}\d|頃|ごろ|\?")
_CIRCA_YEARS = 3
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_LONGEST_LIFE = 115
_PLACEHOLDERS = frozenset({"1900-01-01", "1899-12-30", "1899-12-31", "1753-01-01", "1800-01-01", "1970-01-01"})


@lru_cache(maxsize=1 << 14)
def date_value(written: str) -> str:
    """The value of one date, or "" if it is none."""
    text = _TIME.sub("", unicodedata.normalize("NFKC", written).strip()).removesuffix(".0")
    text = without_eras(text)
    if span := _SPAN.fullmatch(text):
        return f"{span[1]}~{span[2]}"
    if decade := _DECADE.search(text):
        return f"{decade[1]}0~{decade[1]}9"
    readings = sorted(set(_readings(_PARTS.findall(text))) - _PLACEHOLDERS)
    if readings and _CIRCA.search(text):
        year = int(readings[0][:4])
        return f"{year - _CIRCA_YEARS:04}~{year + _CIRCA_YEARS:04}"
    return "|".join(readings)


def without_eras(text: str) -> str:
    """昭和50年 becomes 1975年, and S50.4.1 becomes 1975.4.1."""
    return _ERA_YEAR.sub(lambda era: str(_FIRST_YEARS[era[1]] + int(era[2].replace("元", "1")) - 1), text)


def dates_in(text: str) -> Iterator[re.Match[str]]:
    return _DATE.finditer(text)


def _readings(parts: list[str]) -> Iterator[str]:
    if len(parts) == 1 and parts[0].isdigit():
        digits = parts[0]
        if len(digits) == 5:
            yield (_SPREADSHEET_EPOCH + timedelta(int(digits))).isoformat()
        elif len(digits) == 8:
            yield from _readings([digits[:4], digits[4:6], digits[6:]])
            yield from _readings([digits[:2], digits[2:4], digits[4:]])
        elif len(digits) in (3, 4) and 100 < int(digits) < 2200:
            yield digits.zfill(4)
        return
    months = [_MONTHS.index(part[:3].lower()) + 1 for part in parts if not part.isdigit()]
    numbers = [int(part) for part in parts if part.isdigit() and len(part) < 5]
    if not numbers or parts[0] in ("0000", "0001") or len(parts) > 3 or len(months) > 1:
        return
    year_first = numbers[0] > 31
    year, rest = (numbers[0], numbers[1:]) if year_first else (numbers[-1], numbers[:-1])
    if year < 100 and len(parts) < 3:
        return
    orders = [[*months, *rest]] if months or year_first else [rest, rest[::-1]]
    # Two digits leave the century open.
    years = [year] if year >= 100 else [each for each in (1900 + year, 2000 + year) if each <= date.today().year]
    for full_year, order in product(years, orders):
        known = [number for number in order if number] if order and order[0] else []
        if full_year < 2200 and all(number <= most for number, most in zip(known, (12, 31), strict=False)):
            yield "-".join([f"{full_year:04}", *(f"{number:02}" for number in known)])


def years_of(value: str) -> tuple[int, int]:
    """The earliest and the latest year that a value may mean."""
    years = [int(reading[:4]) for reading in value.replace("~", "|").split("|")]
    return min(years), max(years)


def same_date(one: str, other: str) -> Match:
    """Of two births, or two deaths."""
    matches = [_same_reading(*pair) for pair in product(one.split("|"), other.split("|"))]
    agreeing = [match for match in matches if match.verdict == "agrees"]
    return max(agreeing) if agreeing else min(matches, key=lambda match: match.strength)


def _same_reading(one: str, other: str) -> Match:
    (first, last), (other_first, other_last) = years_of(one), years_of(other)
    gap = max(first - other_last, other_first - last, 0)
    if "~" in one or "~" in other:
        return Match("conflicts", min(1.0, 0.3 * gap), gap > 2) if gap else Match("agrees", 0.3)
    if one.startswith(other) or other.startswith(one):
        return Match("agrees", {4: 0.6, 7: 0.8, 10: 1.0}[min(len(one), len(other))])
    whole = len(one) == len(other) == 10
    if not gap and "-01-01" in (one[4:], other[4:]):
        # Tables write the first of January where only the year is known.
        return Match("agrees", 0.4)
    if whole and not gap and one[5:7] == other[8:] and one[8:] == other[5:7]:
        return Match("agrees", 0.7)
    # A slip of one digit, or a year worked out from an age, is too common to rule anyone out.
    slip = sum(a != b for a, b in zip(one, other, strict=True)) == 1 if whole else gap <= 1
    return Match("conflicts", 0.6) if slip else Match("conflicts", 1.0, True)


def one_life(born: str, died: str) -> Match:
    """A death never shows that two people are one, but it can show that they are not."""
    (earliest, latest), (first, last) = years_of(born), years_of(died)
    return Match("conflicts", 1.0, True) if last < earliest or first - latest > _LONGEST_LIFE else UNKNOWN


def age_value(age: int, on: str | None) -> str:
    """The years in which someone of that age was born. Without a date, all that is known is the latest."""
    if on and on[:4].isdigit():
        return f"{int(on[:4]) - age - 1:04}~{int(on[:4]) - age:04}"
    return f"0000~{date.today().year - age:04}"


def fits_age(born: str, age: str) -> Match:
    (earliest, latest), (first, last) = years_of(born), years_of(age)
    gap = max(earliest - last, first - latest, 0)
    if gap > 1:
        # A page may tell of an earlier time than its date, so too young an age is less sure than too old a one.
        return Match("conflicts", min(1.0, 0.25 * gap), earliest - last > 2 or gap > 10)
    if first and earliest:
        return Match("agrees", 0.25 if gap else 0.5)
    return UNKNOWN
