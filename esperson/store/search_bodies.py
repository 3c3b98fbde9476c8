"""What a caller's search body may hold. Whatever is not listed is refused, so nothing runs a script or names an index.

A rule gives, for each key that an object may have, the rule for its value. `ANY` stands for a name that the caller
chooses, such as a field's. Strings, numbers and booleans pass every rule, and a list passes if its items do.
"""

from collections.abc import Mapping

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.fields import too_deep

Rule = dict[str | None, "Rule"]
ANY = None


def _options(names: str = "", **nested: Rule) -> Rule:
    """An object with these plain options, and those that hold more."""
    return {name: nested.get(name, {}) for name in (*names.split(), *nested)}


def _clause(names: str = "", **nested: Rule) -> Rule:
    return _options(f"boost _name {names}", **nested)


QUERY: Rule = {}
AGGREGATION: Rule = {}
_NAMED_QUERIES: Rule = {ANY: QUERY}

_PLAIN_VALUES: Rule = {ANY: {}}
_POINT = _options("lat lon")
_FIELD = _options("field format include_unmapped")
_FUZZY = "fuzziness prefix_length max_expansions fuzzy_transpositions fuzzy_rewrite"
_TEXT = f"query analyzer lenient minimum_should_match auto_generate_synonyms_phrase_query {_FUZZY}"
_MATCH = _clause(f"{_TEXT} operator slop zero_terms_query")
_TERM = _clause(f"value wildcard case_insensitive rewrite flags max_determinized_states transpositions {_FUZZY}")
_QUERY_SYNTAX = (
    f"{_TEXT} fields default_field default_operator analyze_wildcard allow_leading_wildcard flags phrase_slop type "
    "tie_breaker quote_analyzer quote_field_suffix fuzzy_max_expansions fuzzy_prefix_length time_zone"
)
_NESTED_SORT = _options("path max_children", filter=QUERY)
_NESTED_SORT["nested"] = _NESTED_SORT
_SORT: Rule = {
    ANY: _options("order mode missing unmapped_type numeric_type format", nested=_NESTED_SORT),
    "_geo_distance": {ANY: _POINT},
}
_HIGHLIGHT = _options(
    "type pre_tags post_tags tags_schema encoder order fragmenter fragment_size fragment_offset number_of_fragments "
    "no_match_size require_field_match matched_fields phrase_limit max_analyzed_offset "
    "boundary_chars boundary_max_scan boundary_scanner boundary_scanner_locale",
    highlight_query=QUERY,
)
_HITS = _options(
    "from size explain version seq_no_primary_term stored_fields track_scores",
    _source=_options("includes excludes include exclude"),
    fields=_FIELD,
    docvalue_fields=_FIELD,
    sort=_SORT,
    highlight=_HIGHLIGHT | {"fields": {ANY: _HIGHLIGHT}},
)
_INNER_HITS = _HITS | _options("name ignore_unmapped")
_DECAY: Rule = {ANY: _options("scale offset decay", origin=_POINT)}
_SCORE_FUNCTION = _options(
    "weight",
    filter=QUERY,
    field_value_factor=_options("field factor modifier missing"),
    random_score=_options("seed field"),
    **dict.fromkeys(("gauss", "linear", "exp"), _DECAY),
)
_KNN = _clause("field query_vector k num_candidates similarity", filter=QUERY)

QUERY |= {name: {ANY: _MATCH} for name in ("match", "match_phrase", "match_phrase_prefix", "match_bool_prefix")}
QUERY |= {name: {ANY: _TERM} for name in ("term", "prefix", "wildcard", "regexp", "fuzzy")}
QUERY |= _options(
    match_all=_clause(),
    match_none=_clause(),
    multi_match=_MATCH | _options("fields type tie_breaker"),
    combined_fields=_MATCH | _options("fields"),
    query_string=_clause(_QUERY_SYNTAX),
    simple_query_string=_clause(_QUERY_SYNTAX),
    terms=_PLAIN_VALUES,
    ids=_clause("values"),
    exists=_clause("field"),
    range={ANY: _clause("gt gte lt lte from to include_lower include_upper format time_zone relation")},
    bool=_clause("minimum_should_match adjust_pure_negative", must=QUERY, should=QUERY, filter=QUERY, must_not=QUERY),
    dis_max=_clause("tie_breaker", queries=QUERY),
    constant_score=_clause(filter=QUERY),
    boosting=_clause("negative_boost", positive=QUERY, negative=QUERY),
    function_score=_SCORE_FUNCTION
    | _clause("score_mode boost_mode max_boost min_score", query=QUERY, functions=_SCORE_FUNCTION),
    nested=_clause("path score_mode ignore_unmapped", query=QUERY, inner_hits=_INNER_HITS),
    distance_feature=_clause("field pivot", origin=_POINT),
    geo_distance={ANY: _POINT},
    geo_bounding_box={ANY: {ANY: _POINT}},
    knn=_KNN | {ANY: _clause("vector k", filter=QUERY)},
)

_ON_A_FIELD = _options(
    "field missing missing_bucket format keyed size shard_size min_doc_count shard_min_doc_count max_doc_count "
    "collect_mode execution_hint show_term_doc_count_error value_type interval calendar_interval fixed_interval "
    "offset time_zone buckets minimum_interval precision precision_threshold percents values sigma unit path",
    order=_PLAIN_VALUES,
    include=_options("partition num_partitions"),
    exclude={},
    ranges=_options("key from to mask"),
    extended_bounds=_options("min max"),
    hard_bounds=_options("min max"),
    origin=_POINT,
)
_FIELD_AGGREGATIONS = _options(
    "terms rare_terms significant_terms missing range date_range ip_range histogram date_histogram "
    "auto_date_histogram geo_distance geohash_grid geotile_grid geo_bounds geo_centroid nested reverse_nested "
    "global sampler min max avg sum stats extended_stats value_count cardinality percentiles percentile_ranks"
)
_AGGREGATIONS: Rule = {name: {ANY: AGGREGATION} for name in ("aggs", "aggregations")}
AGGREGATION |= dict.fromkeys(_FIELD_AGGREGATIONS, _ON_A_FIELD) | _AGGREGATIONS
AGGREGATION |= _options(
    meta=_PLAIN_VALUES,
    filter=QUERY,
    filters=_options("other_bucket other_bucket_key keyed", filters=_NAMED_QUERIES),
    multi_terms=_ON_A_FIELD | {"terms": _ON_A_FIELD},
    composite=_options("size", sources={ANY: dict.fromkeys(_FIELD_AGGREGATIONS, _ON_A_FIELD)}, after=_PLAIN_VALUES),
    top_hits=_HITS,
    bucket_sort=_options("from size gap_policy", sort=_SORT),
)

_SUGGESTER = _options(
    "field analyzer size shard_size sort suggest_mode max_edits prefix_length min_word_length skip_duplicates "
    "gram_size confidence max_errors",
    highlight=_options("pre_tag post_tag"),
    fuzzy=_options("fuzziness transpositions min_length prefix_length unicode_aware"),
    direct_generator=_options("field size suggest_mode max_edits prefix_length min_word_length"),
)
_RESCORER = _options("query_weight rescore_query_weight score_mode", rescore_query=QUERY)
_BODY = _options(
    "min_score search_after track_total_hits timeout",
    groups=_options("from size", _source=_HITS["_source"]),
    query=QUERY,
    post_filter=QUERY,
    knn=_KNN,
    indices_boost=_PLAIN_VALUES,
    collapse=_options("field max_concurrent_group_searches", inner_hits=_INNER_HITS),
    rescore=_options("window_size", query=_RESCORER),
    suggest={ANY: _options("text prefix", term=_SUGGESTER, phrase=_SUGGESTER, completion=_SUGGESTER)},
)
_BODY |= _HITS | _AGGREGATIONS


def check_search_body(body: object, limits: Limits) -> None:
    if not isinstance(body, Mapping):
        raise InputError('A search body must be a JSON object. Write it as {"query": {...}}.')
    _check(body, _BODY, (), limits)


def _check(value: object, rule: Rule, path: tuple[str, ...], limits: Limits) -> None:
    if len(path) > limits.nesting:
        raise too_deep(limits)
    if isinstance(value, list | tuple):
        for number, item in enumerate(value):
            # In a list, the queries of a `filters` aggregation have no names.
            _check(item, QUERY if rule is _NAMED_QUERIES else rule, (*path, str(number)), limits)
    elif isinstance(value, Mapping):
        for key, inner in value.items():
            if (allowed := rule.get(key, rule.get(ANY))) is None:
                raise InputError(
                    f"{'.'.join((*path, key))} is not allowed in a search body, which may neither run scripts nor "
                    "read other indices. Remove it: docs/service.md lists what is allowed."
                )
            _check(inner, allowed, (*path, key), limits)
