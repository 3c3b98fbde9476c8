import re

import pytest

from esperson.errors import InputError, LimitError
from esperson.settings import Limits
from esperson.store.search_bodies import check_search_body

SCRIPT = {"source": "1"}
ELSEWHERE = {"index": "other", "id": "1", "path": "field"}
REFUSED_QUERIES = [
    {"script": {"script": SCRIPT}},
    {"script_score": {"query": {"match_all": {}}, "script": "1"}},
    {"function_score": {"functions": [{"script_score": {"script": "1"}}]}},
    {"terms_set": {"tags": {"terms": ["a"], "minimum_should_match_script": SCRIPT}}},
    {"terms": {"tags": ELSEWHERE}},
    {"terms": {"tags": [ELSEWHERE]}},
    {"more_like_this": {"like": [{"_index": "other", "_id": "1"}]}},
    {"geo_shape": {"area": {"indexed_shape": ELSEWHERE}}},
    {"percolate": {"field": "query", **ELSEWHERE}},
    {"wrapper": {"query": "e30="}},
]
PLACES_FOR_A_QUERY = [
    lambda query: {"query": query},
    lambda query: {"query": {"bool": {"should": [{"nested": {"path": "a", "query": query}}]}}},
    lambda query: {"post_filter": query},
    lambda query: {"knn": [{"field": "a", "filter": query}]},
    lambda query: {"query": {"knn": {"a": {"filter": query}}}},
    lambda query: {"aggs": {"a": {"global": {}, "aggregations": {"b": {"filter": query}}}}},
    lambda query: {"aggs": {"a": {"filters": {"filters": {"match": query}}}}},
    lambda query: {"aggs": {"a": {"filters": {"filters": [query]}}}},
    lambda query: {"aggs": {"a": {"top_hits": {"highlight": {"fields": [{"a": {"highlight_query": query}}]}}}}},
    lambda query: {"sort": [{"a": {"nested": {"nested": {"filter": query}}}}]},
    lambda query: {"collapse": {"field": "a", "inner_hits": {"sort": {"a": {"nested": {"filter": query}}}}}},
    lambda query: {"rescore": [{"query": {"rescore_query": query}}]},
]


@pytest.mark.parametrize("place", PLACES_FOR_A_QUERY)
def test_a_query_is_checked_wherever_it_stands(place):
    check_search_body(place({"match": {"script": {"query": "wrapper"}}}), Limits())
    for query in REFUSED_QUERIES:
        with pytest.raises(InputError, match="is not allowed"):
            check_search_body(place(query), Limits())


@pytest.mark.parametrize(
    ("body", "where"),
    [
        ({"script_fields": {"a": {"script": SCRIPT}}}, "script_fields"),
        ({"runtime_mappings": {"a": {"type": "lookup", "target_index": "other"}}}, "runtime_mappings"),
        ({"pit": {"id": "abc"}}, "pit"),
        ({"sort": [{"_script": {"script": "1"}}]}, "sort.0._script.script"),
        ({"aggs": {"a": {"terms": {"script": "1"}}}}, "aggs.a.terms.script"),
        ({"aggs": {"a": {"scripted_metric": {}}}}, "aggs.a.scripted_metric"),
        ({"aggs": {"a": {"composite": {"sources": [{"b": {"terms": {"script": "1"}}}]}}}}, "b.terms.script"),
        ({"suggest": {"a": {"phrase": {"collate": {"query": SCRIPT}}}}}, "suggest.a.phrase.collate"),
    ],
)
def test_the_refusal_says_where(body, where):
    with pytest.raises(InputError, match=re.escape(f"{where} is not allowed")):
        check_search_body(body, Limits())


def test_nesting_is_limited():
    query = {"match_all": {}}
    for _ in range(500):
        query = {"bool": {"must": query}}
    with pytest.raises(LimitError):
        check_search_body({"query": query}, Limits())
