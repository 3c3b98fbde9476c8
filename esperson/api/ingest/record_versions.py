"""Compares the records that are handed in with those that are stored under their ids."""

from collections.abc import Iterable, Iterator

from esperson.api.workers import batched
from esperson.features.records.documents import GIVEN_FIELDS, record_document, record_of
from esperson.store.bulk import Change
from esperson.store.engine import Engine
from esperson.store.indices import Index
from esperson.text.folding import tokens
from esperson.values import Language, Record

_LOOKUP_RECORDS = 1000


def with_changes(
    engine: Engine, index: Index | None, records: Iterable[Record], language: Language | None
) -> Iterator[tuple[Record, Change, Record | None]]:
    """Each record, what storing it would do to `index`, and the record that has its id there."""
    if index:
        engine.refresh(index.alias)
    if not (index and engine.count(index.alias)):
        yield from ((record, "added", None) for record in records)
        return
    for batch in batched(records, _LOOKUP_RECORDS):
        stored = engine.get(index.alias, [each.id for each in batch], _source=",".join((*GIVEN_FIELDS, "language")))
        for record in batch:
            if not (source := stored.get(record.id)):
                yield record, "added", None
                continue
            before = record_of(record.id, source)
            is_same = before == record and (
                language in (None, source["language"])
                or record_document(record, language)["language"] == source["language"]
            )
            yield record, "unchanged" if is_same else "updated", before


def are_strangers(one: Record, other: Record) -> bool:
    """Whether they share no word of a name and no key, and at most half of their other details."""
    if _name_words(one) & _name_words(other) or _keys(one) & _keys(other):
        return False
    details = [{value for value in (each.description, *each.columns.values()) if value} for each in (one, other)]
    return len(set.intersection(*details)) <= max(map(len, details)) / 2


def _name_words(record: Record) -> set[str]:
    return {word for name in (record.name, *record.aliases, *record.readings) for word in tokens(name)}


def _keys(record: Record) -> set[str]:
    return {value for values in record.keys.values() for value in values}
