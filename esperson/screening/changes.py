"""What a run remembers of a record, and what has changed when the next one looks.

Pages' own dates play no part, since many have none and an old article may be indexed today.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from esperson.grouping.results import Group
from esperson.screening.results import Screening
from esperson.values import Json


def offered_pages(result: Screening, digests: Mapping[str, str]) -> list[Json]:
    """Each page that matches or is possible, with a digest of what was indexed."""
    return [
        {"id": page, "status": status, "digest": digests.get(page)}
        for status in ("match", "possible")
        for page in result.pages(status)
    ]


def changes(result: Screening, now: Sequence[Json], before: Sequence[Json]) -> Screening | None:
    """None if nothing is new, nothing left, and the search was whole.

    A page is new again when its content changes, or its status does without a reviewer having confirmed it.
    """
    if result.failed:
        return result
    earlier = {page["id"]: page for page in before}
    confirmed = {page for each in result.decisions if each.kind == "confirm" for page in each.pages}

    def is_new(page: Json) -> bool:
        was = earlier.get(page["id"])
        if not was or was["digest"] != page["digest"]:
            return True
        return was["status"] != page["status"] and page["id"] not in confirmed

    new = tuple(page["id"] for page in now if is_new(page))
    left = tuple(sorted(earlier.keys() - {page["id"] for page in now}))
    if not (new or left or result.problem):
        return None
    groups = (_only(group, set(new)) for group in result.groups)
    return replace(result, groups=tuple(group for group in groups if group.hits), new=new, left=left)


def _only(group: Group, pages: set[str]) -> Group:
    """A copy of an article that was seen before stands for itself."""
    hits = (hit if hit.copy_of in pages else replace(hit, copy_of=None) for hit in group.hits if hit.id in pages)
    return replace(group, hits=tuple(hits))
