"""Shows in a search's groups what was decided."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from esperson.grouping.results import Group, Hit
from esperson.review.implications import Implications


def marked(groups: Sequence[Group], implied: Implications) -> tuple[Group, ...]:
    """Each decided hit says so. A page that is confirmed for several records is in the group of each."""
    hits = {hit.id: hit for group in groups for hit in group.hits}
    several = {page for page in hits if sum(page in pages for pages in implied.confirmed.values()) > 1}
    return tuple(_marked(group, implied, {page: hits[page] for page in several}) for group in groups)


def _marked(group: Group, implied: Implications, of_several: Mapping[str, Hit]) -> Group:
    record = group.record.id if group.record else None
    marks, confirmed = implied.marks(record), implied.confirmed.get(record or "", frozenset())
    hits = {hit.id: hit for hit in group.hits}
    hits |= {page: replace(hit, shared=True) for page, hit in of_several.items() if page in confirmed}
    if marks.keys().isdisjoint(hits):
        return group
    return replace(group, hits=tuple(sorted(_with_marks(hits, marks), key=lambda hit: hit.rank)))


def _with_marks(hits: Mapping[str, Hit], marks: Mapping[str, str]) -> Iterator[Hit]:
    for page, hit in hits.items():
        if (mark := marks.get(page)) in ("confirmed", "merged"):
            yield replace(hit, decided=mark, confidence=1.0)
        else:
            yield replace(hit, decided=mark)
