"""What linking knows of a record, and the searches that it needs to learn it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, Self

from esperson.features.record_lookups import Lookup
from esperson.features.record_names import Words, name_words
from esperson.features.record_terms import stem
from esperson.values import Json


class Table(Protocol):
    """The user's records, and the pages beside them. `store.records.RecordStore` describes the methods."""

    def candidates(self, lookups: Sequence[Lookup], size: int) -> list[list[Json]]: ...

    def counts(self, wanted: Mapping[str, Sequence[str]]) -> tuple[int, dict[str, dict[str, int]]]: ...

    def pages_with(self, keys: Sequence[str]) -> dict[str, list[Json]]: ...


@dataclass(slots=True, eq=False)
class Profile:
    """`terms` gives each context term's place in the record, which is also its place in `rarities`."""

    id: str
    name: str
    words: Words
    aliases: list[Words]
    nicknames: list[Words]
    parent: str | None
    is_person: bool
    keys: list[str]
    terms: dict[str, int]
    rarities: list[int]

    @classmethod
    def of(cls, hit: Json) -> Self:
        source = hit["_source"]
        context = source.get("context", ())
        return cls(
            hit["_id"],
            source["name"],
            name_words(source["name"]),
            [name_words(alias) for field in ("aliases", "readings") for alias in source.get(field, ())],
            list(map(name_words, source.get("nicknames", ()))),
            source.get("parent"),
            source.get("is_person", False),
            source.get("keys", []),
            dict(zip(context, range(len(context)), strict=True)),
            source.get("rarities", []),
        )

    @property
    def name_term(self) -> str:
        """The context term by which other records would refer to this one."""
        words = [word for word in self.words if word not in ("of", "the", "and")][-2:]
        return " ".join(map(stem, words))

    def add_terms(self, rarities: Mapping[str, int]) -> None:
        for term, bits in rarities.items():
            if self.terms.setdefault(term, len(self.rarities)) == len(self.rarities):
                self.rarities.append(bits)


@dataclass(frozen=True, slots=True)
class Counts:
    """How many records there are, and how many hold each term and key that matters to a batch."""

    records: int
    terms: Mapping[str, int]
    keys: Mapping[str, int]
