"""From pages that have been read to the groups that users see."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Protocol

from esperson.features.pages.packed import FeatureKind
from esperson.grouping.background import Strangers
from esperson.grouping.constraints import Constraints
from esperson.grouping.default.model import shipped_model
from esperson.grouping.display.presentation import Presenter
from esperson.grouping.expansion import Cluster, TermSearch
from esperson.grouping.hitset import HitSet
from esperson.grouping.named_pages import NamedParts
from esperson.grouping.pipeline import find_clusters
from esperson.grouping.results import Groups
from esperson.grouping.settings import GroupingSettings
from esperson.linking.excerpts import Excerpt
from esperson.linking.results import GroupLink
from esperson.names import Name
from esperson.values import Span

# NumPy takes ten times as long to compare with an enum.
_CONTACT = FeatureKind.CONTACT.value


class Linker(Protocol):
    """As `linking.groups.GroupLinker`."""

    def has_candidates(self) -> bool: ...

    def has_keys(self) -> bool: ...

    def key_owners(self, pages: Sequence[Excerpt]) -> list[str | None]: ...

    def __call__(self, groups: Sequence[Sequence[Excerpt]]) -> list[GroupLink]: ...


def group_pages(
    pages: Mapping[str, NamedParts],
    name: Name,
    settings: GroupingSettings,
    *,
    constraints: Constraints | None = None,
    linker: Linker | None = None,
    strangers: Strangers | None = None,
    search_terms: Callable[[Sequence[str]], TermSearch] | None = None,
) -> Groups:
    """`pages` are by id, in order of rank. Stage two needs `search_terms`, which is given the ids by page number."""
    if not pages:
        return Groups(name.text, 0, 0, ())
    # Working in the order of ids makes the groups independent of the ranking.
    ids = sorted(pages)
    rank = {id_: place for place, id_ in enumerate(pages, 1)}
    hits = HitSet([pages[id_] for id_ in ids], name)
    known = (constraints or Constraints()).among(ids)
    excerpt = cache(partial(_excerpt, hits, ids))
    if linker and settings.similarity == "weighted" and linker.has_candidates() and linker.has_keys():
        known.part_by(linker.key_owners(list(map(excerpt, range(hits.size)))), str.__ne__)
    link = partial(_links, linker, excerpt) if linker else None
    clusters, original = find_clusters(
        hits,
        settings,
        shipped_model(),
        known,
        strangers or Strangers(),
        search_terms(ids) if search_terms else None,
        link,
    )
    groups = Presenter(hits, ids, [rank[id_] for id_ in ids], original).groups(clusters)
    return Groups(name.text, len(ids), len(ids), groups)


def _links(linker: Linker, excerpt: Callable[[int], Excerpt], clusters: Sequence[Cluster]) -> list[GroupLink]:
    if not linker.has_candidates():
        return [GroupLink(reason="no candidate")] * len(clusters)
    return linker([list(map(excerpt, each.pages)) for each in clusters])


def _excerpt(hits: HitSet, ids: Sequence[str], number: int) -> Excerpt:
    page = hits.pages[number]
    first = page.parts[0]
    contacts = [first.labels[at] for at in first.features.start[first.features.kind == _CONTACT].tolist()]
    mentions = [Span(each.start, each.end) for each in page.mentions]
    form = page.form.name.text if page.form else None
    url, date = first.heading.url, first.heading.date
    return Excerpt(page.text, mentions, form, url, date, contacts, ids[number], hits.stating[number].read)
