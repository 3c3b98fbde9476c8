"""Asks of thousands of names at once which have any hit.

A search costs the engine several times what one more name in it does. So names share a search, as named clauses, and
its hits say which of them they matched.
"""

from collections.abc import Iterator, Sequence

from esperson.store.engine import Engine
from esperson.values import Json

_CLAUSES_A_SEARCH = 250
_HITS_A_SEARCH = 100
_PARTS = 4


def any_hits(engine: Engine, index: str, wanted: Sequence[Sequence[Json]], fields: int = 1) -> list[bool]:
    """Whether a document matches any clause of each. A clause may search this many `fields`."""
    found = [False] * len(wanted)
    groups = list(_grouped(wanted, _CLAUSES_A_SEARCH // fields))
    while groups:
        answers = engine.msearch(index, [_any_of(group, wanted) for group in groups])
        unsettled = []
        for group, hits in zip(groups, (answer["hits"]["hits"] for answer in answers), strict=True):
            for place in {int(name) for hit in hits for name in hit["matched_queries"]}:
                found[place] = True
            # Those that were found may have crowded out others. Smaller groups keep the rounds few.
            if len(hits) == _HITS_A_SEARCH:
                rest = [place for place in group if not found[place]]
                unsettled += [rest[start::_PARTS] for start in range(min(_PARTS, len(rest)))]
        groups = unsettled
    return found


def _grouped(wanted: Sequence[Sequence[Json]], most_clauses: int) -> Iterator[list[int]]:
    group, clauses = list[int](), 0
    for place, own in enumerate(wanted):
        if group and clauses + len(own) > most_clauses:
            yield group
            group, clauses = [], 0
        if own:
            group.append(place)
            clauses += len(own)
    if group:
        yield group


def _any_of(group: Sequence[int], wanted: Sequence[Sequence[Json]]) -> Json:
    named = [{"bool": {"should": wanted[place], "_name": str(place)}} for place in group]
    return {
        "query": {"bool": {"filter": {"bool": {"should": named}}}},
        "size": _HITS_A_SEARCH,
        "sort": ["_doc"],
        "track_total_hits": False,
        "stored_fields": "_none_",
    }
