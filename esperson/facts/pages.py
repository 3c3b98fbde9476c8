"""The facts that a text states of one mention, or a page of one name. No model is needed."""

import re
from collections.abc import Sequence

from esperson.facts.english.reader import read_english
from esperson.facts.english.subject import about_the_subject
from esperson.facts.guesses import guess_occupation
from esperson.facts.japanese import read_japanese
from esperson.facts.values import Fact
from esperson.facts.vocabulary import JAPANESE

_REACH = 400
_JAPANESE = re.compile(f"[{JAPANESE}]")
_USUAL_MENTIONS, _MOST_MENTIONS = 3, 10
_LONGEST_TITLE, _TOP = 200, 600


def facts_at(text: str, start: int, end: int, date: str | None = None, page: str = "") -> list[Fact]:
    """Of the name at `text[start:end]`. An age counts from the page's `date`."""
    japanese = not text.isascii() and _JAPANESE.search(text, max(start - 3, 0), end + 3)
    return (read_japanese if japanese else read_english)(text, start, end, min(end + _REACH, len(text)), date, page)


def page_facts(text: str, spans: Sequence[tuple[int, int]], date: str | None = None, page: str = "") -> list[Fact]:
    """Of the one person whom a page names at these places. Its first line is its title.

    It reads on only until it knows what the person does, since every hit of a search may be read.
    """
    facts: list[Fact] = []
    known = False
    for number, (start, end) in enumerate(spans[:_MOST_MENTIONS]):
        if known and number >= _USUAL_MENTIONS:
            break
        if found := facts_at(text, start, end, date, page):
            facts += found
            known = known or _has_occupation(found)
    if known or not spans:
        return facts
    start, end = spans[0]
    if is_subject := _is_subject(text, spans):
        facts += about_the_subject(text, start, end, date, page)
    return facts if _has_occupation(facts) else facts + guess_occupation(text, start, end, page, is_subject=is_subject)


def _has_occupation(facts: list[Fact]) -> bool:
    return any(fact.kind == "occupation" for fact in facts)


def _is_subject(text: str, spans: Sequence[tuple[int, int]]) -> bool:
    """Whether the title names the person, or a heading near the top does and the text then goes on about them."""
    start = spans[0][0]
    if start < _LONGEST_TITLE and "\n" not in text[:start]:
        return True
    return len(spans) > 2 and any(
        text[start - 1] == "\n" == text[end : end + 1] for start, end in spans[:3] if start < _TOP
    )
