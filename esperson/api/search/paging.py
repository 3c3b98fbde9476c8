"""Which of a name's hits are grouped: the best, a few unlike them, and on request those that follow."""

from dataclasses import replace
from itertools import islice

from esperson.api.search.reranker import Reranker
from esperson.api.search.retrieval import Finder
from esperson.errors import InputError
from esperson.features.pages.packed import Part
from esperson.grouping.results import Groups
from esperson.names.parsing import Name
from esperson.values import Filters

_ROUNDS = 3
_HITS_FOR_EACH_FURTHER_ONE = 10
_FEWEST_FURTHER = 3
_CROWDING_SHARE = 0.2


def grouped_hits(finder: Finder, reranker: Reranker, name: Name, filters: Filters, size: int, offset: int) -> Groups:
    """Every hit has one place, given `size`. So later places are only known once the first ones are filled."""
    if offset < 0:
        raise InputError(f"The offset is {offset}. Give 0, or the `next` of an earlier answer.")
    total, hits = finder.by_name(reranker, name, filters, size)
    found, kept, step = reranker.rerank(hits, name), len(hits), size // _HITS_FOR_EACH_FURTHER_ONE
    seen, latest = set(hits), set(hits)
    further: dict[str, Part] = {}
    for _ in range(_ROUNDS if total > size and step >= _FEWEST_FURTHER else 0):
        if not _is_crowded(found, latest):
            break
        from esperson.api.search.known_people import known_people

        if not (others := finder.unlike(reranker, name, filters, seen, known_people(found), step)):
            break
        further |= others
        kept -= len(others)
        seen.update(latest := set(others))
        hits = dict(islice(hits.items(), kept)) | further
        found = reranker.rerank(hits, name)
        if len(others) < step:
            break
    if offset:
        rest = dict(islice(hits.items(), offset, None))
        rest |= finder.after(reranker, name, filters, hits, max(offset - len(hits), 0), size - len(rest))
        found = _moved_down(reranker.rerank(rest, name), offset)
    unseen = max(total - offset - size, 0)
    return replace(found, total=total, unseen=unseen, next=offset + size if unseen else None)


def _is_crowded(found: Groups, latest: set[str]) -> bool:
    """Whether one person took enough of the latest hits to be hiding others."""
    most = max((sum(hit.id in latest for hit in group.hits) for group in found.groups), default=0)
    return most > 1 and most >= len(latest) * _CROWDING_SHARE


def _moved_down(found: Groups, places: int) -> Groups:
    groups = (
        replace(group, hits=tuple(replace(hit, rank=hit.rank + places) for hit in group.hits)) for group in found.groups
    )
    return replace(found, groups=tuple(groups))
