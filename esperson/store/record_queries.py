"""Queries on a records index. They only propose candidates: every score that counts is made in Python."""

from collections.abc import Sequence

from esperson.features.records.lookups import Lookup
from esperson.values import Json

PROFILE_FIELDS = (
    *("name", "aliases", "readings", "nicknames", "parent", "kind", "described", "private", "keys", "facts"),
    *("context", "rarities", "phrases"),
)
MOST_CONTEXT_TERMS = 150

# A tier's weight is above what context can add, so an exact name is crowded out only by a record whose key is at hand.
_UNIQUE_KEY, _EXACT, _NICKNAME, _CODE, _SLIP, _CLOSE = 100_000, 10_000, 60, 45, 40, 12
_PARTS_WITH_A_SLIP = 3


def candidates(lookup: Lookup, size: int) -> Json:
    context = lookup.context[:MOST_CONTEXT_TERMS]
    query: Json = {"bool": {"should": _admitting(lookup, context)}}
    if context:
        ranking = [{"term": {"context": term}} for term in context]
        ranking.append({"match": {"name_parts": " ".join(term for term in context if " " not in term)}})
        query = {"bool": {"must": query, "should": ranking}}
    return {"query": query, "size": size, "track_total_hits": False, "_source": PROFILE_FIELDS}


def counts(field: str, values: Sequence[str]) -> Json:
    """How many records hold each value. Lucene's own statistics would also count deleted and replaced records."""
    return {
        "size": 0,
        "track_total_hits": False,
        "query": {"terms": {field: values}},
        "aggs": {"held": {"terms": {"field": field, "include": values, "size": len(values)}}},
    }


def total() -> Json:
    return {"size": 0, "track_total_hits": True}


def _admitting(lookup: Lookup, context: Sequence[str]) -> list[Json]:
    by_value = (
        ("keys", lookup.unique_keys, _UNIQUE_KEY),
        ("name_keys", lookup.keys, _EXACT),
        ("nickname_keys", lookup.keys, _NICKNAME),
        ("name_keys", lookup.variants, _CLOSE / 2),
        ("name_codes", lookup.slips, _SLIP),
        ("name_codes", lookup.codes, _CODE),
        ("name_codes", lookup.near_codes, _CLOSE * 2),
        *(("name_codes", codes, _CLOSE / 2) for codes in lookup.loose_codes),
    )
    clauses = [{"terms": {field: values, "boost": weight}} for field, values, weight in by_value if values]
    clauses.append({"match": {"name_parts": {"query": " ".join(lookup.parts), "operator": "and"}}})
    if lookup.given:
        clauses.append(_both(("name_parts", lookup.given), ("name_parts", lookup.family), _CLOSE))
    if lookup.loose_parts:
        text = " ".join(lookup.loose_parts)
        clauses.append({"match": {"name_parts": {"query": text, "minimum_should_match": "2<67%", "boost": 0.3}}})
        if not lookup.slips and len(lookup.loose_parts) > 2 * _PARTS_WITH_A_SLIP:
            nearly = {"match": {"name_parts": {"query": text, "minimum_should_match": -_PARTS_WITH_A_SLIP}}}
            clauses.append({"constant_score": {"filter": nearly, "boost": _SLIP}})
    if lookup.kin and context:
        clauses.append(_both(("name_parts", lookup.kin), ("context", context), 0.1))
    return clauses


def _both(one: tuple[str, Sequence[str]], other: tuple[str, Sequence[str]], weight: float) -> Json:
    """Any value of one field with any value of the other."""
    both = [{"terms": {field: values}} for field, values in (one, other)]
    return {"constant_score": {"filter": {"bool": {"filter": both}}, "boost": weight}}
