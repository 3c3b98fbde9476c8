"""Asks of many queries at once which have any hit."""

from collections.abc import Sequence

from esperson.store.engine import Engine
from esperson.values import Json


def any_hits(engine: Engine, index: str, queries: Sequence[Json]) -> list[bool]:
    bodies = [{"query": {"bool": {"filter": query}}, "size": 0, "track_total_hits": 1} for query in queries]
    return [bool(answer["hits"]["total"]["value"]) for answer in engine.msearch(index, bodies)]
