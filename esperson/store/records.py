"""Reads from a records index, and from the pages that hold records' keys."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from esperson.features.records.lookups import Lookup
from esperson.store import record_queries
from esperson.store.engine import Engine
from esperson.text.keys import URL
from esperson.values import Json

_VALUES_PER_SEARCH = 10_000
_SEARCHES_PER_REQUEST = 500
_PAGES_PER_KEY = 5


class Pages(NamedTuple):
    """A pages index, who reads it, and which of some ids may be used."""

    engine: Engine
    alias: str
    usable: Callable[[list[str]], set[str]] = set


class RecordStore:
    def __init__(self, engine: Engine, records: str, pages: Pages | None = None) -> None:
        self._engine, self._records, self._pages = engine, records, pages

    def candidates(self, lookups: Sequence[Lookup], size: int) -> list[list[Json]]:
        """The hits of each lookup, with `_id` and `_source`."""
        bodies = [record_queries.candidates(lookup, size) for lookup in lookups]
        return [answer["hits"]["hits"] for answer in _search(self._engine, self._records, bodies)]

    def by_id(self, ids: Sequence[str]) -> list[Json]:
        found = self._engine.get(self._records, ids, _source=",".join(record_queries.PROFILE_FIELDS))
        return [{"_id": id_, "_source": source} for id_, source in found.items()]

    def counts(self, wanted: Mapping[str, Sequence[str]]) -> tuple[int, dict[str, dict[str, int]]]:
        """The number of records, and by field how many hold each value. Values that none holds are left out."""
        return _counts(self._engine, self._records, wanted)

    def pages_with(self, keys: Sequence[str]) -> dict[str, list[str]]:
        """The ids of some pages that hold each key, or are at that URL."""
        if not self._pages or not keys:
            return {}
        addresses = [key.removeprefix(URL) for key in keys if key.startswith(URL)]
        held = _counts(self._pages.engine, self._pages.alias, {"keys": keys, "address": addresses})[1]
        found = [(field, value) for field, values in held.items() for value in values]
        bodies = [
            {"query": {"term": {field: value}}, "size": _PAGES_PER_KEY, "sort": "id", "_source": False}
            for field, value in found
        ]
        answers = _search(self._pages.engine, self._pages.alias, bodies)
        ids = [[hit["_id"] for hit in answer["hits"]["hits"]] for answer in answers]
        usable = self._pages.usable([id_ for some in ids for id_ in some])
        return {
            URL + value if field == "address" else value: [id_ for id_ in some if id_ in usable]
            for (field, value), some in zip(found, ids, strict=True)
        }

    def pages(self, ids: Sequence[str]) -> dict[str, Json]:
        """The title and text of each."""
        return self._pages.engine.get(self._pages.alias, ids, _source="title,text") if self._pages else {}


def _search(engine: Engine, index: str, bodies: Sequence[Json]) -> Iterator[Json]:
    for start in range(0, len(bodies), _SEARCHES_PER_REQUEST):
        yield from engine.msearch(index, bodies[start : start + _SEARCHES_PER_REQUEST])


def _counts(engine: Engine, index: str, wanted: Mapping[str, Sequence[str]]) -> tuple[int, dict[str, dict[str, int]]]:
    pieces = [
        (field, values[start : start + _VALUES_PER_SEARCH])
        for field, values in wanted.items()
        for start in range(0, len(values), _VALUES_PER_SEARCH)
    ]
    bodies = [record_queries.total(), *(record_queries.counts(*piece) for piece in pieces)]
    total, *answers = _search(engine, index, bodies)
    held: dict[str, dict[str, int]] = {field: {} for field in wanted}
    for (field, _), answer in zip(pieces, answers, strict=True):
        held[field].update((each["key"], each["doc_count"]) for each in answer["aggregations"]["held"]["buckets"])
    return total["hits"]["total"]["value"], held
