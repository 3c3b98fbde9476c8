"""The facts that a text states of one mention. This needs no model, and is quick enough for every hit of a search."""

import re

from esperson.facts.english.reader import read_english
from esperson.facts.japanese import read_japanese
from esperson.facts.values import Fact
from esperson.facts.vocabulary import JAPANESE

_REACH = 400
_JAPANESE = re.compile(f"[{JAPANESE}]")


def facts_at(text: str, start: int, end: int, date: str | None = None, page: str = "") -> list[Fact]:
    """Of the name at `text[start:end]`. An age counts from the page's `date`."""
    japanese = not text.isascii() and _JAPANESE.search(text, max(start - 3, 0), end + 3)
    return (read_japanese if japanese else read_english)(text, start, end, min(end + _REACH, len(text)), date, page)
