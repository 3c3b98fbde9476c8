"""Queries on a records index. They only propose candidates: every score that counts is made in Python."""

from collections.abc import Sequence

from esperson.features.records.lookups import Lookup
from esperson.values import Json

PROFILE_FIELDS = (
    *("name", "aliases", "readings", "nicknames", "parent", "kind", "described", "keys"),
    *("context", "rarities", "phrases"),
)
MOST_CONTEXT_TERMS = 150

# A tier's weight is above what context can add, so an exact name is crowded out only by a record whose key is at hand.
_UNIQUE_KEY, _EXACT, _NICKNAME, _CLOSE = 100_000, 10_000, 60, 12


def candidates(lookup: Lookup, size: int) -> Json:
    query: Json = {"bool": {"should": _admitting(lookup)}}
    ranking = [{"term": {"context": term}} for term in lookup.context[:MOST_CONTEXT_TERMS]]
    if lookup.context:
        words = " ".join(term for term in lookup.context[:MOST_CONTEXT_TERMS] if " " not in term)
        ranking.append({"match": {"name_parts": words}})
    if lookup.unique_keys:
        ranking.append(_any("keys", lookup.unique_keys, _UNIQUE_KEY))
    if ranking:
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


def _admitting(lookup: Lookup) -> list[Json]:
    clauses = [
        _any("name_keys", lookup.keys, _EXACT),
        _any("nickname_keys", lookup.keys, _NICKNAME),
        _all_parts(lookup.parts, 1),
    ]
    if lookup.variants:
        clauses.append(_any("name_keys", lookup.variants, _CLOSE / 2))
    if lookup.codes:
        clauses.append(_any("name_codes", lookup.codes, _CLOSE * 2))
    clauses += [_any("name_codes", [code], _CLOSE / 2) for code in lookup.finer_codes]
    clauses += [{"term": {"name_codes": {"value": code, "boost": 0.3}}} for code in lookup.loose_codes]
    if lookup.loose_parts:
        loose = {"query": " ".join(lookup.loose_parts), "minimum_should_match": "2<67%", "boost": 0.3}
        clauses.append({"match": {"name_parts": loose}})
    if lookup.other_parts:
        clauses.append(_all_parts(lookup.other_parts, 0.3))
    if lookup.near_key:
        clauses.append(_near("name_keys", lookup.near_key, 1, 0, _CLOSE * 4))
        if lookup.edits > 1:
            clauses.append(_near("name_keys", lookup.near_key, 2, 2, _CLOSE))
    if lookup.prefix:
        clauses.append({"prefix": {"name_keys": lookup.prefix}})
    clauses += [_near("name_codes", code, 1, 2, _CLOSE) for code in lookup.near_codes]
    return clauses


def _any(field: str, values: Sequence[str], weight: float) -> Json:
    return {"terms": {field: values, "boost": weight}}


def _all_parts(parts: Sequence[str], weight: float) -> Json:
    return {"match": {"name_parts": {"query": " ".join(parts), "operator": "and", "boost": weight}}}


def _near(field: str, value: str, edits: int, exact_start: int, weight: float) -> Json:
    """The constant-score rewrite is one clause, and does not stop at some number of expansions."""
    options = {"value": value, "fuzziness": edits, "prefix_length": exact_start, "rewrite": "constant_score"}
    return {"fuzzy": {field: {**options, "boost": weight}}}
