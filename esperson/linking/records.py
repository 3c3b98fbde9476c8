"""What linking knows of a record, and the searches that it needs to learn it."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Protocol, Self

from esperson.facts import PERSON, Fact
from esperson.features.records.documents import record_document, stored_facts
from esperson.features.records.lookups import Lookup
from esperson.names.aliases import record_names
from esperson.names.words import Words
from esperson.text.terms import DECADE, Context, stem, terms_in
from esperson.values import Json, Record

# A record's worth of text, about 64 words, makes any word that much likelier than it is at one place.
_RECORD_BITS = 6
# In a table of three, a term that two records hold is still rare in the world.
_IMAGINED_RECORDS = 200
_DATES, _PLACES = ("born", "died", "age", "gender"), ("place", "birthplace", "nationality")


class Table(Protocol):
    """The user's records, and the pages beside them. `store.records.RecordStore` describes the methods."""

    def candidates(self, lookups: Sequence[Lookup], size: int) -> list[list[Json]]: ...

    def by_id(self, ids: Sequence[str]) -> list[Json]: ...

    def counts(self, wanted: Mapping[str, Sequence[str]]) -> tuple[int, dict[str, dict[str, int]]]: ...

    def pages_with(self, keys: Sequence[str]) -> dict[str, list[str]]: ...

    def pages(self, ids: Sequence[str]) -> dict[str, Json]: ...


class KnownRecord:
    """`terms` gives each context term's place in the record, which is also its place in `rarities` and `phrases`.

    The first `own_terms` are from the record itself, and the rest from pages. `names` is its name, parsed, with its
    aliases and readings. `nicknames` are the names that were mined from it.
    """

    def __init__(self, id_: str, source: Json) -> None:
        self.id, self._source = id_, source
        self.name: str = source["name"]
        self.kind: str | None = source.get("kind")
        self.names = record_names(self.name, [*source.get("aliases", ()), *source.get("readings", ())], self.kind)
        self.nicknames: list[str] = source.get("nicknames", [])
        self.parent: str | None = source.get("parent")
        self.is_described: bool = source.get("described", False)
        self.is_private: bool = source.get("private", False)
        self.keys: list[str] = source.get("keys", [])
        self.terms: dict[str, int] = {term: place for place, term in enumerate(source.get("context", ()))}
        self.own_terms = len(self.terms)
        self.rarities: list[int] = source.get("rarities", [])
        self.phrases: list[int] = source.get("phrases", [])

    @classmethod
    def of(cls, hit: Json) -> Self:
        return cls(hit["_id"], hit["_source"])

    @classmethod
    def given(cls, record: Record) -> Self:
        return cls(record.id, record_document(record, None))

    @property
    def words(self) -> Words:
        return self.names.words

    @property
    def is_person(self) -> bool:
        return self.is_private or self.kind == PERSON

    @property
    def name_term(self) -> str:
        """The context term by which other records would refer to this one."""
        words = [word for word in self.words if word not in ("of", "the", "and")][-2:]
        return " ".join(map(stem, words))

    @cached_property
    def facts(self) -> list[Fact]:
        """All but its keys."""
        return [fact for fact in stored_facts(self._source) if fact.kind != "contact"]

    @cached_property
    def contacts(self) -> dict[str, list[Fact]]:
        """Its keys, by column."""
        found: dict[str, list[Fact]] = {}
        for fact in stored_facts(self._source) if self.keys else ():
            if fact.kind == "contact":
                found.setdefault(fact.column, []).append(fact)
        return found

    @cached_property
    def kinds_of_terms(self) -> dict[str, str]:
        """The kind of the fact that each term is from, for those that are from one."""
        return {term: fact.kind for fact in self.facts for term, _, _ in terms_in(fact.text)}

    @cached_property
    def settled_terms(self) -> frozenset[str]:
        """Those of its dates and of a person's places. They count as facts alone: a year only as a year of birth."""
        kinds = _DATES + _PLACES if self.is_person else _DATES
        texts = " | ".join(fact.text for fact in self.facts if fact.kind in kinds)
        return frozenset(term for term, _, _ in terms_in(texts))

    @cached_property
    def phrase_bits(self) -> Counter[int]:
        """The rarity of each phrase's terms, summed."""
        bits: Counter[int] = Counter()
        for phrase, rarity in zip(self.phrases, self.rarities, strict=True):
            bits[phrase] += rarity
        return bits

    @cached_property
    def years(self) -> list[int]:
        """In the order that it gives them."""
        numbers = (term for term in islice(self.terms, self.own_terms) if term.isdigit())
        return [int(number) for number in numbers if DECADE + number[:-1] in self.terms]

    def add(self, context: Context) -> None:
        """Only before it is scored."""
        first_phrase = max(self.phrases, default=0) + 1
        for term, bits, phrase in zip(*context, strict=True):
            if term not in self.terms:
                self.terms[term] = len(self.terms)
                self.rarities.append(bits)
                self.phrases.append(first_phrase + phrase)


@dataclass(frozen=True, slots=True)
class Counts:
    """How many records there are, and how many hold each term and key that matters to a batch."""

    records: int
    terms: Mapping[str, int]
    keys: Mapping[str, int]

    def weight(self, term: str, record: KnownRecord) -> float:
        """In bits, the surprise of meeting a record's term by chance, in other records or in the language."""
        others = max(self.terms.get(term, 0) - 1, 0) / (self.records + _IMAGINED_RECORDS)
        return max(0.0, -math.log2(others + 2.0 ** (_RECORD_BITS - record.rarities[record.terms[term]])))
