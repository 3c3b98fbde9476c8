"""Queries on a user's own index. They do no I/O, and users' text only ever goes in as phrases or whole values."""

from collections.abc import Iterator, Sequence

from esperson.errors import InputError
from esperson.names.parsing import Name
from esperson.sources.pages.source_index import SourceIndex
from esperson.store.documents import ISO_DATE
from esperson.text.folding import terms
from esperson.text.metadata import meta_values
from esperson.values import Filters, Json

_MOST_NAMES = 20
_DECIDES_THE_RANKING = ("query", "knn", "post_filter", "sort", "min_score", "rescore", "collapse", "indices_boost")


def name_query(source: SourceIndex, name: Name, filters: Filters, known: Sequence[str], wrong: Sequence[str]) -> Json:
    """`known` are the pages in which esperson found the name, in spellings that the index's analyzer may miss.

    `wrong` are those that only have it inside a longer name, which the analyzer cannot tell.
    """
    is_known = {"ids": {"values": list(known)}}
    narrowing = [*_field_clauses(filters.meta), *_date_clauses(source, filters), *([is_known] if filters.site else [])]
    words = [phrase(source, word) for word in filters.words.split() if terms(word)]
    named = {"bool": {"should": [*name_phrases(source, name), is_known], "must_not": {"ids": {"values": list(wrong)}}}}
    return {"bool": {"must": [named, *words], "filter": narrowing}}


def name_phrases(source: SourceIndex, name: Name) -> list[Json]:
    return [phrase(source, each.text) for each in (name, *name.aliases)[:_MOST_NAMES]]


def ranked_ids(query: Json, size: int) -> Json:
    """On a pages index. The id is each hit's last sort value."""
    return {"query": query, "size": size, "sort": ["_score", "id"], "stored_fields": "_none_"}


def top_hits(body: Json, size: int) -> Json:
    """The first hits of a search, whichever page of them it asks for."""
    ranking = {key: body[key] for key in _DECIDES_THE_RANKING if key in body}
    return {**ranking, "size": size, "_source": False, "track_total_hits": True}


def phrase(source: SourceIndex, text: str) -> Json:
    return {"multi_match": {"query": text, "type": "phrase", "fields": source.searched, "lenient": True}}


def _field_clauses(meta: object) -> list[Json]:
    return [{"match_phrase": {field: {"query": value}}} for field, value in meta_values(meta)]


def _date_clauses(source: SourceIndex, filters: Filters) -> Iterator[Json]:
    if bounds := {bound: date for bound, date in (("gte", filters.since), ("lte", filters.until)) if date}:
        if not source.date:
            raise InputError(f"No date field of {source.index} is known. Index it again with --date-field.")
        yield {"range": {source.date: {**bounds, "format": ISO_DATE}}}
