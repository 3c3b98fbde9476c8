"""Queries on a pages index. They do no I/O, and users' text only ever goes in as folded tokens or whole values."""

from collections.abc import Sequence

from esperson.names import Name, outlines
from esperson.text.folding import terms
from esperson.text.metadata import meta_labels
from esperson.values import Filters, Json

_TITLE_BOOST = 0.5
# Even `_id` would make the engine decompress the whole page, so ids come back as sort values.
_NOTHING_STORED: Json = {"_source": False, "stored_fields": "_none_"}
MOST_PARTS = 100
"""The engine's default limit on inner hits."""


def phrase(folded: str, field: str = "terms", **options: object) -> Json:
    return {"match_phrase": {field: {"query": folded, **options}}}


def name_query(name: Name, filters: Filters) -> Json:
    phrases = sorted(outlines.Name.parse(name.text).phrases())
    spelt = [phrase(each) for each in phrases] + [
        {"term": {"outlines": each}} for each in sorted(outlines.Name.parse(name.text).outlines())
    ]
    words = [phrase(folded) for word in filters.words.split() if (folded := terms(word))]
    return {
        "bool": {
            "must": [{"dis_max": {"queries": spelt, "tie_breaker": 0.3}}, *words],
            "should": [phrase(each, "title_terms", boost=_TITLE_BOOST) for each in phrases],
            "filter": filter_clauses(filters),
        }
    }


def filter_clauses(filters: Filters) -> list[Json]:
    clauses: list[Json] = [{"term": {"labels": label}} for label in meta_labels(filters.meta)]
    if filters.site:
        clauses.append({"term": {"domains": filters.site}})
    if dates := {bound: date for bound, date in (("gte", filters.since), ("lte", filters.until)) if date}:
        clauses.append({"range": {"date": dates}})
    return clauses


def ranked_leads(query: Json, size: int) -> Json:
    """Ties go by id, so that the hits do not depend on the order of indexing."""
    return {
        **_NOTHING_STORED,
        "query": query,
        "size": size,
        "sort": ["_score", "id"],
        "track_total_hits": True,
        "docvalue_fields": ["sketch"],
    }


def among(ids: Sequence[str]) -> Json:
    return {"bool": {"filter": {"ids": {"values": list(ids)}}}}


def later_parts(ids: Sequence[str], name: Name, most: int, *, only_named: bool) -> Json:
    """The parts of long pages after the first, with those that hold the name taken first."""
    spelt = [
        " ".join(each.whole if each.japanese else each.given + each.family)
        for each in outlines.Name.parse(name.text).forms()
    ]
    # A constant score keeps the choice of parts independent of what else is in the index.
    named = [
        {"constant_score": {"filter": {"match": {"parts.words": {"query": each, "operator": "and"}}}}} for each in spelt
    ]
    wanted = {"bool": {"should": named, "filter": [] if only_named else [{"match_all": {}}]}}
    inner = {"_source": False, "size": most, "docvalue_fields": ["parts.sketch"]}
    nested = {"nested": {"path": "parts", "query": wanted, "score_mode": "max", "inner_hits": inner}}
    return {
        **_NOTHING_STORED,
        "query": {"bool": {"filter": among(ids), "must": nested}},
        "size": len(ids),
        "sort": ["id"],
    }


def expansion(ids: Sequence[str], folded_terms: Sequence[str]) -> Json:
    """NAME+Q: the result set stands for NAME, and each term of Q is named so that a match says which it had."""
    any_term = [phrase(term, _name=str(number)) for number, term in enumerate(folded_terms)]
    return {
        **_NOTHING_STORED,
        "query": {"bool": {"filter": [among(ids), {"bool": {"should": any_term}}]}},
        "size": len(ids),
        "sort": ["id"],
        "track_total_hits": False,
    }
