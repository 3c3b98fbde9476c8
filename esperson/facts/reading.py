"""All that one mention offers for comparison: its facts, its keys, and the words round it."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from esperson.facts.addresses import addresses_in
from esperson.facts.cues import entity_at
from esperson.facts.dates import date_value, dates_in
from esperson.facts.english.subject import about_the_subject
from esperson.facts.keys import keys_at, namesakes_of
from esperson.facts.lifetimes import lifetime_facts
from esperson.facts.occupations import occupations_in
from esperson.facts.pages import facts_at, is_in_title, on_page
from esperson.facts.places import places_in
from esperson.facts.values import Fact, Passage
from esperson.facts.vocabulary import plain

# A name or a whole date says something from far away. A common noun or a city does so only from close by.
_REACH, _CLOSE = 4000, 500
_LONGEST_DATE = 24
_SENTENCE_END = re.compile(r"(?<=[\w)]{3})[.!?]\s|[。\n]")
_NEAR_CHARACTERS, _LEAST_CLOSENESS = 350, 0.35


class Nearby(NamedTuple):
    """Something near the name, which the text does not say is its bearer's. A mere hint has less `weight`."""

    text: str
    value: str
    weight: float = 1.0


class Reading:
    """Each part is worked out when it is first needed, so one reading should serve all of a mention's candidates."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage

    @cached_property
    def facts(self) -> list[Fact]:
        """With the kind of entity, where the name or the other facts show it."""
        text, start, end, date, _, page, _, stated = self.passage
        low, high = self._bounds
        own = text[low:high]
        facts = facts_at(own, start - low, end - low, date, page) if stated is None else on_page(stated, page)
        if is_in_title(text, start):
            facts += about_the_subject(own, start - low, end - low, date, page)
        entity = entity_at(self.passage, facts)
        implied = lifetime_facts(self.passage)
        return [*(fact for fact in facts if fact.kind != "entity"), *([entity] if entity else ()), *implied]

    @cached_property
    def keys(self) -> list[Fact]:
        return keys_at(self.passage)

    @cached_property
    def window(self) -> str:
        """The text round the name, up to its namesakes' sentences. The name itself is blanked."""
        text, start, end = self.passage[:3]
        low, high = self._bounds
        return text[low:high].replace(text[start:end], "\0" * (end - start))

    @cached_property
    def name_words(self) -> frozenset[str]:
        """They are no evidence: Mr Baker need be no baker, nor Ms York from York."""
        return frozenset(plain(self.passage.text[self.passage.start : self.passage.end]).split())

    @cached_property
    def lower(self) -> str:
        """The window in lower case, at the same offsets."""
        lower = self.window.lower()
        return lower if len(lower) == len(self.window) else self.window.replace("İ", "I").lower()

    @cached_property
    def occupations(self) -> list[Nearby]:
        found = {text: (concept, named) for concept, text, named in occupations_in(self._close)}
        return [
            Nearby(text, concept, 1 if named else 0.8)
            for text, (concept, named) in found.items()
            if text not in self.name_words
        ]

    @cached_property
    def places(self) -> list[Nearby]:
        found = {text: value for text, value in places_in(self._close) if text.lower() not in self.name_words}
        return [Nearby(text, value) for text, value in found.items()]

    @cached_property
    def addresses(self) -> list[Nearby]:
        return [Nearby(text, value) for text, value in addresses_in(self._close)]

    def days(self, year: str) -> Iterator[tuple[Nearby, float]]:
        """The whole dates of a year, each with its closeness. A year alone may be that of anything."""
        for use in re.finditer(year, self.window):
            begin = max(use.start() - _LONGEST_DATE, 0)
            for found in dates_in(self.window[begin : use.end() + _LONGEST_DATE]):
                if (value := date_value(found[0])).count("-") > 1:
                    yield Nearby(found[0], value), self.closeness(*use.span())

    def closeness(self, start: int, end: int) -> float:
        """Of a stretch of the window. It is 1 beside the name."""
        low = self._bounds[0]
        gap = max(self.passage.start - low - end, start - (self.passage.end - low), 0)
        return max(_LEAST_CLOSENESS, 1 / (1 + gap / _NEAR_CHARACTERS))

    def closeness_of(self, words: str) -> float:
        """Of their nearest use."""
        words, middle = words.lower(), self.passage.start - self._bounds[0]
        before, after = self.lower.rfind(words, 0, middle), self.lower.find(words, middle)
        return max([self.closeness(at, at + len(words)) for at in (before, after) if at >= 0] or [0.5])

    def quote(self, words: str) -> str:
        """The text round their first use."""
        at = self._bounds[0] + max(self.lower.find(words.lower()), 0)
        return " ".join(self.passage.text[max(at - 40, 0) : at + len(words) + 40].split())

    @cached_property
    def _close(self) -> str:
        low = self._bounds[0]
        return self.window[max(self.passage.start - low - _CLOSE, 0) : self.passage.end - low + _CLOSE]

    @cached_property
    def _bounds(self) -> tuple[int, int]:
        text, start, end = self.passage[:3]
        low, high = max(start - _REACH, 0), min(end + _REACH, len(text))
        for other_start, other_end in namesakes_of(self.passage):
            if low < other_end <= start:
                ends = [found.end() for found in _SENTENCE_END.finditer(text, other_end, start)]
                low = ends[-1] if ends else other_end
            elif end <= other_start < high:
                ends = [found.end() for found in _SENTENCE_END.finditer(text, end, other_start)]
                high = ends[-1] if ends else other_start
        return low, high
