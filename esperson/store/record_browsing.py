"""Reads records for people to look through, not for linking."""

from collections.abc import Sequence

from esperson.features.records.documents import GIVEN_FIELDS, record_of
from esperson.store.engine import Engine
from esperson.text.folding import terms
from esperson.values import Json, Record


def with_ids(engine: Engine, index: str, ids: Sequence[str]) -> list[Record]:
    found = engine.get(index, [id_ for id_ in ids if id_], _source=",".join(GIVEN_FIELDS))
    return [record_of(id_, source) for id_, source in found.items()]


def starting_with(engine: Engine, index: str, typed: str, start: int, size: int) -> list[Record]:
    """The records whose name, or a word of it, begins as typed, and the one with that id."""
    ways: list[Json] = [
        {"ids": {"values": [typed], "boost": 100}},
        {"prefix": {"name": {"value": typed, "case_insensitive": True, "boost": 10}}},
        {"match_bool_prefix": {"name_parts": {"query": terms(typed), "operator": "and"}}},
    ]
    return _records(engine, index, {"bool": {"should": ways}}, start, size)


def sample(engine: Engine, index: str, size: int) -> list[Record]:
    """At random but always the same, so that rows from each of several loaded tables are among them."""
    return _records(engine, index, {"function_score": {"random_score": {"seed": 1, "field": "_seq_no"}}}, 0, size)


def _records(engine: Engine, index: str, query: Json, start: int, size: int) -> list[Record]:
    hits = engine.search(index, {"query": query, "from": start, "size": size, "_source": GIVEN_FIELDS})["hits"]["hits"]
    return [record_of(hit["_id"], hit["_source"]) for hit in hits]
