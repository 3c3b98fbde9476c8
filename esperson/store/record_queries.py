"""Queries on a records index. They only propose candidates: every score that counts is made in Python."""

from collections.abc import Sequence

from esperson.features.records.lookups import Lookup
from esperson.values import Json

PROFILE_FIELDS = (
    *("name", "aliases", "readings", "nicknames", "parent", "kind", "encyclopedic", "keys", "facts"),
    *("context", "rarities", "phrases"),
)
MOST_CONTEXT_TERMS = 150

# A tier's weight is above what context can add, so an exact name is crowded out only by a record whose key is at hand.
_UNIQUE_KEY, _EXACT, _NICKNAME, _CLOSE = 100_000, 10_000, 60, 12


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
        ("name_codes", lookup.codes, _CLOSE * 2),
        ("name_codes", lookup.loose_codes, _CLOSE / 2),
        *(("name_codes", (code,), _CLOSE / 2) for code in lookup.finer_codes),
    )
    clauses = [{"terms": {field: values, "boost": weight}} for field, values, weight in by_value if values]
    clauses.append({"match": {"name_parts": {"query": " ".join(lookup.parts), "operator": "and"}}})
    if lookup.given:
        clauses.append(_both(("name_parts", lookup.given), ("name_parts", lookup.family), _CLOSE))
    if lookup.slips:
        # Scored, since a key that few records have is likelier to be the one with the slip.
        clauses.append({"dis_max": {"queries": [{"term": {"name_codes": key}} for key in lookup.slips], "boost": 4}})
    if lookup.loose_parts:
        loose = {"query": " ".join(lookup.loose_parts), "minimum_should_match": "2<67%", "boost": 0.3}
        clauses.append({"match": {"name_parts": loose}})
    if lookup.kin and context:
        clauses.append(_both(("name_parts", lookup.kin), ("context", context), 0.1))
    return clauses


def _both(one: tuple[str, Sequence[str]], other: tuple[str, Sequence[str]], weight: float) -> Json:
    """Any value of one field with any value of the other."""
    both = [{"terms": {field: values}} for field, values in (one, other)]
    return {"constant_score": {"filter": {"bool": {"filter": both}}, "boost": weight}}
