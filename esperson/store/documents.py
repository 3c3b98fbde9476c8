"""Reads from a user's own index. Nothing here writes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from esperson.sources.pages.source_index import SourceIndex
from esperson.store.engine import Engine, in_halves
from esperson.store.page_queries import among
from esperson.values import Json

ISO_DATE = "strict_date_optional_time"
# A scroll must be continued within minutes, however slowly the model reads.
_DOCUMENTS_AT_ONCE = 100
_IDS_AT_ONCE = 5000


class Slice(NamedTuple):
    """Share `number` of `of`. It counts from 0, as the engine's slices do."""

    number: int = 0
    of: int = 1


class Field(NamedTuple):
    """How a field is mapped, and in which indices."""

    types: set[str]
    aggregatable: bool
    indices: set[str]


class Stamp(NamedTuple):
    """What tells whether a page was made from a document as it is now."""

    digest: str
    meta: Json


def target(index: str) -> str:
    """An index name or pattern as part of a URL."""
    return quote(index, safe="*,:")


def scan_slice(engine: Engine, index: str, part: Slice, body: Json, batch: int = 1000) -> Iterator[Json]:
    sliced = {"slice": {"id": part.number, "max": part.of}} if part.of > 1 else {}
    return engine.scan(index, {"_source": False, **body, **sliced}, batch)


def with_ids(engine: Engine, index: str, ids: Sequence[str], body: Json) -> list[Json]:
    """Every hit that has one of the ids. Behind an alias or a pattern, several may share one."""

    def search(some: Sequence[str]) -> list[Json]:
        whole = {"_source": False, **body, "query": among(some)}
        hits: list[Json] = engine.search(index, {**whole, "size": len(some) + 1})["hits"]["hits"]
        return list(engine.scan(index, whole, _DOCUMENTS_AT_ONCE)) if len(hits) > len(some) else hits

    chunks = (ids[start : start + _IDS_AT_ONCE] for start in range(0, len(ids), _IDS_AT_ONCE))
    return [hit for chunk in chunks for hit in in_halves(search, chunk)]


def mapped_fields(engine: Engine, index: str, names: Sequence[str]) -> dict[str, Field]:
    """Those of the fields that exist and that this engine's user may read."""
    options: Json = {"fields": ",".join(names), "include_unmapped": True, "allow_no_indices": False}
    answer = engine.request("GET", f"/{target(index)}/_field_caps", None, **options)
    found = {}
    for name, by_type in answer["fields"].items():
        lacking = by_type.pop("unmapped", {}).get("indices", ())
        if by_type and name in names:
            aggregatable = all(each["aggregatable"] for each in by_type.values())
            found[name] = Field(set(by_type), aggregatable, set(answer["indices"]).difference(lacking))
    return found


class DocumentStore:
    """Documents are found by searching, since a get would pass over an alias's filter and needs the routing."""

    def __init__(self, engine: Engine, source: SourceIndex) -> None:
        self._engine, self._source, self._index = engine, source, target(source.index)

    def documents(self, part: Slice) -> Iterator[Json]:
        return scan_slice(self._engine, self._index, part, self._content() | self._stamp(), _DOCUMENTS_AT_ONCE)

    def stamps(self, part: Slice) -> Iterator[Json]:
        """Every document's id and timestamp, without its content."""
        return scan_slice(self._engine, self._index, part, self._stamp())

    def with_ids(self, ids: Sequence[str]) -> Iterator[Json]:
        for start in range(0, len(ids), _DOCUMENTS_AT_ONCE):
            some = ids[start : start + _DOCUMENTS_AT_ONCE]
            yield from with_ids(self._engine, self._index, some, self._content() | self._stamp())

    def contents(self, ids: Sequence[str]) -> list[Json]:
        """The documents without their timestamps."""
        return with_ids(self._engine, self._index, ids, self._content())

    def copies(self, ids: Sequence[str]) -> Counter[str]:
        """How many documents have each id."""
        return Counter(hit["_id"] for hit in with_ids(self._engine, self._index, ids, {}))

    def lacks_text(self) -> bool:
        """Whether there are documents, and none has a value in a field that holds the text."""
        fields = [field for field in (*self._source.text, self._source.html) if field]
        has_text = {"bool": {"should": [{"exists": {"field": field}} for field in fields]}}
        return not self._engine.count(self._index, has_text) and bool(self._engine.count(self._index))

    def _content(self) -> Json:
        date = [self._as_iso(self._source.date)] if self._source.date else []
        return {"fields": [*self._source.content, *date]}

    def _stamp(self) -> Json:
        if not (field := self._source.timestamp):
            return {}
        timestamp = self._as_iso(field) if field == self._source.date else field
        return {"docvalue_fields": [timestamp], "seq_no_primary_term": True}

    @staticmethod
    def _as_iso(field: str) -> Json:
        return {"field": field, "format": ISO_DATE}


def page_stamps(engine: Engine, pages: str, ids: Sequence[str]) -> dict[str, Stamp]:
    """Of those pages that are stored. They come from doc values, so no page is decompressed."""
    body = {"stored_fields": "_none_", "docvalue_fields": ["id", "digest", "labels"]}
    stamps = {}
    for fields in (hit["fields"] for hit in with_ids(engine, pages, ids, body)):
        meta = dict(label.split("=", 1) for label in fields.get("labels", ()))
        stamps[fields["id"][0]] = Stamp(fields["digest"][0], meta)
    return stamps
