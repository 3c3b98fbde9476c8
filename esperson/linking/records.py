"""What linking knows of a record, and the searches that it needs to learn it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, Self

from esperson.features.records.lookups import Lookup
from esperson.names import Name, parse_name
from esperson.names.aliases import record_names
from esperson.names.words import Words, name_key
from esperson.text.terms import Context, stem
from esperson.values import Json

_LESSER_TERMS = 0.3
# A record's worth of text, about 64 words, makes any word that much likelier than it is at one place.
_RECORD_BITS = 6
# In a table of three, a term that two records hold is still rare in the world.
_IMAGINED_RECORDS = 200


class Table(Protocol):
    """The user's records, and the pages beside them. `store.records.RecordStore` describes the methods."""

    def candidates(self, lookups: Sequence[Lookup], size: int) -> list[list[Json]]: ...

    def by_id(self, ids: Sequence[str]) -> list[Json]: ...

    def counts(self, wanted: Mapping[str, Sequence[str]]) -> tuple[int, dict[str, dict[str, int]]]: ...

    def pages_with(self, keys: Sequence[str]) -> dict[str, list[str]]: ...

    def pages(self, ids: Sequence[str]) -> dict[str, Json]: ...


@dataclass(slots=True, eq=False)
class KnownRecord:
    """`terms` gives each context term's place in the record, which is also its place in `rarities` and `phrases`."""

    id: str
    name: str
    names: Name
    """Its name, parsed, with its aliases and readings."""
    nicknames: list[str]
    """The keys of the names that were mined from it."""
    parent: str | None
    kind: str | None
    described: bool
    keys: list[str]
    terms: dict[str, int]
    rarities: list[int]
    phrases: list[int]

    @classmethod
    def of(cls, hit: Json) -> Self:
        source = hit["_source"]
        context = source.get("context", ())
        return cls(
            hit["_id"],
            source["name"],
            record_names(source["name"], [*source.get("aliases", ()), *source.get("readings", ())], source.get("kind")),
            [name_key(parse_name(nickname).words) for nickname in source.get("nicknames", ())],
            source.get("parent"),
            source.get("kind"),
            source.get("described", False),
            source.get("keys", []),
            dict(zip(context, range(len(context)), strict=True)),
            source.get("rarities", []),
            source.get("phrases", []),
        )

    @property
    def words(self) -> Words:
        return self.names.words

    @property
    def name_term(self) -> str:
        """The context term by which other records would refer to this one."""
        words = [word for word in self.words if word not in ("of", "the", "and")][-2:]
        return " ".join(map(stem, words))

    def add(self, context: Context) -> None:
        first_phrase = len(self.terms)
        for term, bits, phrase in zip(*context, strict=True):
            if term not in self.terms:
                self.terms[term] = len(self.terms)
                self.rarities.append(bits)
                self.phrases.append(first_phrase + phrase)

    def by_phrase(self, weights: Mapping[str, float]) -> float:
        """Sums terms' weights. "San" and "Francisco" are one fact, so only a phrase's best counts in full."""
        best: dict[int, float] = {}
        for term, weight in weights.items():
            phrase = self.phrases[self.terms[term]]
            best[phrase] = max(best.get(phrase, 0), weight)
        return _LESSER_TERMS * sum(weights.values()) + (1 - _LESSER_TERMS) * sum(best.values())


@dataclass(frozen=True, slots=True)
class Counts:
    """How many records there are, and how many hold each term and key that matters to a batch."""

    records: int
    terms: Mapping[str, int]
    keys: Mapping[str, int]

    def weight(self, term: str, profile: KnownRecord) -> float:
        """In bits, the surprise of meeting a record's term by chance, in other records or in the language."""
        others = max(self.terms.get(term, 0) - 1, 0) / (self.records + _IMAGINED_RECORDS)
        return max(0.0, -math.log2(others + 2.0 ** (_RECORD_BITS - profile.rarities[profile.terms[term]])))
