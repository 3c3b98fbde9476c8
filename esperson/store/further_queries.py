"""Searches for the hits past those that were seen. They do no I/O."""

from collections.abc import Callable, Collection, Mapping

from esperson.values import Json

RESULT_WINDOW = 10_000
"""The engine refuses `from` and `size` that add up to more."""


def without(query: Json, seen: Collection[str]) -> Json:
    return {"bool": {"must": query, "must_not": {"ids": {"values": list(seen)}}}}


def resemblance(query: Json, words: Mapping[str, int], phrase: Callable[[str], Json]) -> Json:
    """Scores the query's hits by these weighted words alone.

    Refusing the words outright would lose everyone where they are a site's furniture.
    """
    alike = [{"constant_score": {"filter": phrase(word), "boost": weight}} for word, weight in words.items()]
    return {"bool": {"filter": query, "should": alike}}
