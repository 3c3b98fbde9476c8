"""Reads from a user's own index. Nothing here writes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from esperson.sources.pages.source_index import SourceIndex
from esperson.store.engine import Engine
from esperson.store.page_queries import among
from esperson.values import Json

ISO_DATE = "strict_date_optional_time"
# A scroll must be continued within minutes, however slowly the model reads.
_DOCUMENTS_AT_ONCE = 100


class Slice(NamedTuple):
    """Share `number` of `of`. It counts from 0, as the engine's slices do."""

    number: int = 0
    of: int = 1


class Field(NamedTuple):
    """How a field is mapped, and in which indices."""

    types: set[str]
    aggregatable: bool
    indices: set[str]


def target(index: str) -> str:
    """An index name or pattern as part of a URL."""
    return quote(index, safe="*,:")


def scan_slice(engine: Engine, index: str, part: Slice, body: Json, batch: int = 1000) -> Iterator[Json]:
    sliced = {"slice": {"id": part.number, "max": part.of}} if part.of > 1 else {}
    return engine.scan(index, {"_source": False, **body, **sliced}, batch)


def mapped_fields(engine: Engine, index: str, names: Sequence[str]) -> dict[str, Field]:
    """Those of the fields that exist and that this engine's user may read."""
    options = {"fields": ",".join(names), "include_unmapped": True, "allow_no_indices": False}
    # Field capabilities pass over a closed index or a cluster that is down, where a search fails.
    engine.search(target(index), {"size": 0, "track_total_hits": False})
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
        body = {"query": among(ids), **self._content(), **self._stamp()}
        return scan_slice(self._engine, self._index, Slice(), body, _DOCUMENTS_AT_ONCE)

    def copies(self, ids: Sequence[str]) -> Counter[str]:
        """How many documents have each id. Behind an alias or a pattern, several may."""
        body = {"query": among(ids), "_source": False, "size": len(ids) + 1}
        # A pattern that matches nothing is a mistake or an outage, not proof that all was deleted.
        hits = self._engine.search(self._index, body, allow_no_indices=False)["hits"]["hits"]
        if len(hits) > len(ids):
            hits = scan_slice(self._engine, self._index, Slice(), {"query": among(ids)})
        return Counter(hit["_id"] for hit in hits)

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
        return {"docvalue_fields": [self._as_iso(field) if field == self._source.date else field]}

    @staticmethod
    def _as_iso(field: str) -> Json:
        return {"field": field, "format": ISO_DATE}


def page_labels(engine: Engine, pages: str, ids: Sequence[str]) -> dict[str, list[str]]:
    """The metadata of those pages that are stored, as `meta_labels` writes it."""
    body = {"query": among(ids), "size": len(ids), "stored_fields": "_none_", "docvalue_fields": ["id", "labels"]}
    found = (hit["fields"] for hit in engine.search(pages, body)["hits"]["hits"])
    return {fields["id"][0]: fields.get("labels", []) for fields in found}
