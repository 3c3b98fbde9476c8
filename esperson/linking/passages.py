"""A text as linking reads it, and the mentions in it."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from esperson import facts
from esperson.facts.keys import namesakes_of
from esperson.features.analyser import Analysis
from esperson.linking.records import KnownRecord
from esperson.names import Comparison, Name
from esperson.names.words import Words
from esperson.text.contacts import Key
from esperson.text.keys import possible_keys
from esperson.text.terms import Occurrence, terms_in
from esperson.values import Language

CHARACTERS_PER_WORD = {"en": 6.0, "ja": 2.0}
# Beyond this, a text is about something else.
REACH_WORDS = 1500
_NAMESAKE_CHARACTERS = 2000


class Passage:
    """Each view of the text is made when first needed. The default method with given mentions never runs the model."""

    def __init__(
        self, text: str, language: Language, analyse: Callable[[str, Language], Analysis], date: str | None = None
    ) -> None:
        self.text, self.language, self._analyse, self.date = text, language, analyse, date
        self.has_capitals = not text.islower()
        self._held: dict[str, bool] = {}
        self.word_length = CHARACTERS_PER_WORD[language]

    def holds(self, name: str) -> bool:
        if name not in self._held:
            self._held[name] = name in self.text
        return self._held[name]

    @cached_property
    def analysis(self) -> Analysis:
        return self._analyse(self.text, self.language)

    @cached_property
    def occurrences(self) -> list[Occurrence]:
        """In the order of their ends."""
        return list(terms_in(self.text))

    @cached_property
    def terms(self) -> dict[str, list[Occurrence]]:
        found: dict[str, list[Occurrence]] = {}
        for occurrence in self.occurrences:
            found.setdefault(occurrence[0], []).append(occurrence)
        return found

    @cached_property
    def keys_in_order(self) -> list[Key]:
        return sorted(possible_keys(self.text, self.language), key=_start)

    @cached_property
    def keys(self) -> dict[str, list[Key]]:
        found: dict[str, list[Key]] = {}
        for key in self.keys_in_order:
            found.setdefault(key.value, []).append(key)
        return found


class Shared(NamedTuple):
    """A term of a record, at its closest to the mention. `distance` is in words, and the offsets are into `text`."""

    term: str
    start: int
    end: int
    distance: float
    text: str


@dataclass(slots=True, eq=False)
class Option:
    """A record that a mention might mean."""

    record: KnownRecord
    match: Comparison
    shared: list[Shared] = field(default_factory=list)


@dataclass(eq=False)
class Mention:
    passage: Passage
    start: int
    end: int
    text: str
    name: Name
    options: list[Option] = field(default_factory=list)
    others: Sequence["Mention"] = ()
    """The mentions next to it in the text."""

    @property
    def words(self) -> Words:
        return self.name.words

    @property
    def is_lower_case(self) -> bool:
        """Case says something only in a text that has both."""
        return self.text.islower() and self.passage.has_capitals

    @property
    def follows_in(self) -> bool:
        text = self.passage.text
        return text.endswith((" in ", "In "), 0, self.start) and self.text[0].isupper()

    @cached_property
    def reading(self) -> facts.Reading:
        """A repeat of the name may be a namesake, whether or not it was given as a mention."""
        text, others = self.passage.text, {(other.start, other.end) for other in self.others}
        at, limit = max(0, self.start - _NAMESAKE_CHARACTERS), self.end + _NAMESAKE_CHARACTERS
        while (at := text.find(self.text, at, limit)) >= 0:
            end = at + len(self.text)
            if (end <= self.start or at >= self.end) and not (text[end : end + 1].isalpha() and self.text.isascii()):
                others.add((at, end))
            at = end
        return facts.Reading(facts.Passage(text, self.start, self.end, self.passage.date, others=tuple(sorted(others))))

    def has_key(self, key: str) -> bool:
        """Whether the text has it, and not with a namesake."""
        return key in self.passage.keys and (self._own_keys is None or key in self._own_keys)

    @cached_property
    def _own_keys(self) -> set[str] | None:
        return {fact.value for fact in self.reading.keys} if namesakes_of(self.reading.passage) else None

    def distance(self, start: int, end: int) -> float:
        """In words, roughly."""
        return max(start - self.end, self.start - end, 0) / self.passage.word_length

    def keys_around(self, count: int) -> list[str]:
        found = self.passage.keys_in_order
        at = bisect_left(found, self.start, key=_start)
        return sorted({key.value for key in found[max(0, at - count) : at + count]})

    def keys_after(self, words: float) -> list[Key]:
        found = self.passage.keys_in_order
        first, last = (
            bisect_left(found, edge, key=_start) for edge in (self.end, self.end + words * self.passage.word_length)
        )
        return found[first:last]

    def find_shared_terms(self) -> None:
        """Fill in each option's shared terms. The mention's own words tell nothing, wherever they stand."""
        own = {term for term, _, _ in terms_in(self.text)}
        held = self.passage.terms.keys()
        common = [(option.record.terms.keys() & held) - own for option in self.options]
        places = {}
        for term in set().union(*common):
            if (place := self._nearest(term)) and (distance := self.distance(*place[1:])) <= REACH_WORDS:
                places[term] = Shared(*place, distance, self.passage.text)
        for option, terms in zip(self.options, common, strict=True):
            option.shared = sorted(places[term] for term in terms if term in places)

    def _nearest(self, term: str) -> Occurrence | None:
        """The closest place of a term outside the mention."""
        places = self.passage.terms[term]
        at = bisect_left(places, self.start + 1, key=_end)
        before = places[at - 1] if at else None
        while at < len(places) and places[at][1] < self.end:
            at += 1
        if at == len(places) or (before and self.start - before[2] < places[at][1] - self.end):
            return before
        return places[at]

    def around(self, count: int) -> list[Occurrence]:
        """About `count` occurrences of terms on each side."""
        everything = self.passage.occurrences
        before, after = (bisect_left(everything, edge + 1, key=_end) for edge in (self.start, self.end))
        return everything[max(0, before - count) : before] + everything[after : after + count]


def _start(key: Key) -> int:
    return key.start


def _end(occurrence: Occurrence) -> int:
    return occurrence[2]
