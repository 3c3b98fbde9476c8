"""Dates as people write them, turned into ISO 8601. One that could mean two days is refused."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime

from dateutil import parser

from esperson.errors import InputError
from esperson.facts.dates import without_eras

_JAPANESE_DAY = re.compile(r"^(\d{4})\s*年\s*(?:(\d{1,2})\s*月\s*(?:(\d{1,2})\s*日)?)?")
_JAPANESE_TIME = re.compile(r"(午前|午後)?\s*(\d{1,2})\s*[時:]\s*(\d{1,2}|半)?\s*[分:]?\s*(?:(\d{1,2})\s*秒?)?")
_WEEKDAY = re.compile(r"\([月火水木金土日](?:曜日?)?\)|[月火水木金土日]曜日?")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_YEAR_FIRST = re.compile(r"\d{4}")
# dateutil follows POSIX, in which "GMT+9" is nine hours behind. Nobody who writes a date means that.
_ZONE_BEFORE_OFFSET = re.compile(r"(?:GMT|UTC)(?=[+-]\d)")
_ZONE_HOURS = {"UTC": 0, "UT": 0, "GMT": 0, "Z": 0, "JST": 9, "KST": 9, "CET": 1, "CEST": 2, "BST": 1}
_ZONE_HOURS |= {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_LONGEST_DATE = 100
_REMEDY = "Write it year first, as in 2024-03-31."


def parse_date(value: object, *, last: bool = False) -> str:
    """The day, with the time and offset if they are given. A month or a year stands for its first or `last` day."""
    if isinstance(value, date):
        return value.isoformat()
    written = str(value).strip()[: _LONGEST_DATE + 1]
    text = unicodedata.normalize("NFKC", written)
    if unix_time := _UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(unix_time[1]), UTC).isoformat()
    if _ISO_DAY.match(text):
        with suppress(ValueError):
            return (datetime if len(text) > 10 else date).fromisoformat(text).isoformat()
    readings = _readings(_ZONE_BEFORE_OFFSET.sub("", _from_japanese(text)), last) if len(text) <= _LONGEST_DATE else []
    if not readings:
        raise InputError(f"{written!r} is not a date with a year. {_REMEDY}")
    if len(readings) > 1:
        raise InputError(f"The date {written!r} is ambiguous: it could be {' or '.join(readings)}. {_REMEDY}")
    return readings[0]


def _from_japanese(text: str) -> str:
    text = without_eras(text)
    text = _WEEKDAY.sub(" ", text)
    if not (day := _JAPANESE_DAY.match(text)):
        return text
    return "-".join(filter(None, day.groups())) + " " + _JAPANESE_TIME.sub(_clock, text[day.end() :], count=1)


def _clock(time: re.Match[str]) -> str:
    half, hour, minute, second = time.groups("0")
    return f"{int(hour) % 12 + 12 if half == '午後' else hour}:{minute.replace('半', '30'):0>2}:{second:0>2} "


def _readings(text: str, last: bool) -> list[str]:
    # A leading full year fixes the order. Otherwise try month first, day first and year first.
    orders = [(False, True)] if _YEAR_FIRST.match(text) else [(False, False), (True, False), (False, True)]
    return sorted({reading for order in orders if (reading := _read(text, last, *order))})


def _read(text: str, last: bool, day_first: bool, year_first: bool) -> str | None:
    # dateutil cuts the 31st down to the length of the month.
    month, day = (12, 31) if last else (1, 1)
    try:
        # Whatever differs between two defaults was not in the text.
        one, other = (
            parser.parse(text, default=default, dayfirst=day_first, yearfirst=year_first, tzinfos=_offset)
            for default in (datetime(2000, month, day, 0), datetime(2004, month, day, 1))
        )
        if one.year != other.year or one.year < 1000:
            return None
        return (one if one.hour == other.hour else one.date()).isoformat()
    except (ValueError, ArithmeticError):
        return None


def _offset(zone: str | None, seconds: int | None) -> int | None:
    if seconds is not None or zone is None:
        return seconds
    if zone not in _ZONE_HOURS:
        raise InputError(f"The time zone {zone} is unknown or ambiguous. Write its offset, as in +05:30.")
    return _ZONE_HOURS[zone] * 3600
