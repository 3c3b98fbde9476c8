"""Shows in a search's groups what was decided."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from esperson.grouping.display.group_ids import group_id
from esperson.grouping.results import Evidence, Group, Hit, ProfileEntry
from esperson.review.implications import Implications

Entry = TypeVar("Entry", Evidence, ProfileEntry)


def marked(groups: Sequence[Group], implied: Implications) -> tuple[Group, ...]:
    """Each decided hit says so. A page that is confirmed for several records is in the group of each."""
    hits = {hit.id: hit for group in groups for hit in group.hits}
    several = {page for page in hits if sum(page in pages for pages in implied.confirmed.values()) > 1}
    kept = [each for group in groups if (each := _without_rejected(group, implied)).hits]
    homeless = hits.keys() - {hit.id for group in kept for hit in group.hits}
    ranked = sorted([*kept, *(_alone(hits[page]) for page in homeless)], key=lambda group: group.hits[0].rank)
    return tuple(_marked(group, implied, {page: hits[page] for page in several}) for group in ranked)


def _without_rejected(group: Group, implied: Implications) -> Group:
    """Query expansion comes after linking, and may have pulled a rejected page back in."""
    records = [each.id for each in group.candidates if each.status != "no"] + (
        [group.record.id] if group.record else []
    )
    rejected = frozenset[str]().union(*(implied.rejected.get(record, ()) for record in records))
    if rejected.isdisjoint(hit.id for hit in group.hits):
        return group

    def shown(entries: Sequence[Entry]) -> tuple[Entry, ...]:
        narrowed = (replace(each, hits=tuple(id_ for id_ in each.hits if id_ not in rejected)) for each in entries)
        return tuple(each for each in narrowed if each.hits)

    hits = tuple(hit for hit in group.hits if hit.id not in rejected)
    return replace(group, hits=hits, evidence=shown(group.evidence), profile=shown(group.profile))


def _alone(hit: Hit) -> Group:
    own = replace(hit, shared=False, added_by=None, copy_of=None, confidence=1.0)
    return Group(hit.title or hit.url or hit.id, (own,), (), id=group_id([(0, hit.id)]), reason="too little evidence")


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
