"""Which of a name's hits are grouped: the best, a few unlike them, and on request those that follow."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from esperson.api.search.reranker import Reranker
from esperson.api.search.retrieval import Finder
from esperson.errors import InputError
from esperson.features.pages.packed import Part
from esperson.grouping.crowding import crowding_words
from esperson.grouping.results import Groups
from esperson.names.parsing import Name
from esperson.text.folding import terms, tokens
from esperson.values import Filters

_HITS_FOR_EACH_FURTHER_ONE = 10
_FEWEST_FURTHER = 3
_FEWEST_WORDS = 2
_CROWDING_SHARES = 0.25, 0.4, 0.4
"""For each round, how many of the latest hits a word must be on."""


def grouped_hits(finder: Finder, reranker: Reranker, name: Name, filters: Filters, size: int, offset: int) -> Groups:
    """Every hit has one place, given `size`. So later places are only known once the first ones are filled."""
    if offset < 0:
        raise InputError(f"The offset is {offset}. Give 0, or the `next` of an earlier answer.")
    total, hits = finder.by_name(reranker, name, filters, size)
    if total > size:
        further = _further_hits(finder, reranker, name, filters, hits)
        hits = dict(islice(hits.items(), len(hits) - len(further))) | further
    if offset:
        rest = dict(islice(hits.items(), offset, None))
        hits = rest | finder.after(reranker, name, filters, hits, max(offset - len(hits), 0), size - len(rest))
    found, unseen = reranker.rerank(hits, name), max(total - offset - size, 0)
    found = _moved_down(found, offset) if offset else found
    return replace(found, total=total, unseen=unseen, next=offset + size if unseen else None)


def _further_hits(
    finder: Finder, reranker: Reranker, name: Name, filters: Filters, best: Mapping[str, Part]
) -> dict[str, Part]:
    """Each round looks past whoever filled the one before, as a second famous namesake may."""
    step, own = len(best) // _HITS_FOR_EACH_FURTHER_ONE, {*tokens(name.text), terms(name.text)}
    further: dict[str, Part] = {}
    words: dict[str, int] = {}
    latest = best
    for share in _CROWDING_SHARES if step >= _FEWEST_FURTHER else ():
        new_words = crowding_words(list(latest.values()), share, own | words.keys())
        if len(new_words) < _FEWEST_WORDS or len(latest) < step:
            break
        words |= new_words
        latest = finder.unlike(reranker, name, filters, [*best, *further], words, step)
        further |= latest
    return further


def _moved_down(found: Groups, places: int) -> Groups:
    groups = (
        replace(group, hits=tuple(replace(hit, rank=hit.rank + places) for hit in group.hits)) for group in found.groups
    )
    return replace(found, groups=tuple(groups))
