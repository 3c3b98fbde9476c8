"""What the readers of both languages gather for one mention."""

from typing import NamedTuple

from esperson.facts.dates import age_value, date_value
from esperson.facts.organisations import organisation_value
from esperson.facts.places import place_value
from esperson.facts.values import Fact

_LONGEST_QUOTE = 200
_OLDEST = 115


class Statement(NamedTuple):
    """A fact that has no source yet."""

    kind: str
    text: str
    value: str
    sure: bool = True


def statement(kind: str, text: str, *, sure: bool = True) -> Statement:
    """Of a date, a place or an organisation."""
    if kind in ("born", "died"):
        return Statement(kind, text, date_value(text), sure)
    return Statement(kind, text, (organisation_value if kind in ("employer", "school") else place_value)(text), sure)


def age(written: str, on: str | None) -> Statement:
    return Statement("age", written, age_value(int(written), on) if 0 < int(written) <= _OLDEST else "")


def quoted(statements: list[Statement], text: str, start: int, end: int, page: str) -> list[Fact]:
    """Those with a value, as facts that quote this stretch of the text."""
    if not statements:
        return []
    quote = text[start : min(end, start + _LONGEST_QUOTE)].replace("\n", " ").strip()
    return [Fact(kind, written, value, quote, page, "", sure) for kind, written, value, sure in statements if value]
