"""The one path from ranked hits to groups. Searches, `group`, the service and evaluation all take it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

from esperson.api.workspace import Workspace
from esperson.features.pages.packed import Heading, Part, featureless, heading_of
from esperson.grouping.default.model import shipped_model
from esperson.grouping.display.page_texts import PageTexts
from esperson.grouping.display.presentation import Presenter
from esperson.grouping.hitset import HitSet
from esperson.grouping.name_positions import packed_spellings
from esperson.grouping.results import Groups
from esperson.grouping.settings import GroupingSettings
from esperson.linking.excerpts import Excerpt
from esperson.linking.results import GroupLink
from esperson.names.parsing import Name
from esperson.store.engine import Engine
from esperson.store.indices import Index
from esperson.store.page_queries import MOST_PARTS
from esperson.store.pages import PageStore

if TYPE_CHECKING:
    from esperson.grouping.constraints import Constraints
    from esperson.grouping.expansion import Cluster
    from esperson.linking.groups import GroupLinker

_PARTS_WITH_THE_NAME = 2


class Reranker:
    """Groups hits by the features in `pages`, and links the groups to those `records` that `reader` may see."""

    def __init__(
        self,
        workspace: Workspace,
        pages: Index,
        records: Index | None,
        settings: GroupingSettings,
        reader: Engine | None = None,
    ) -> None:
        self._reader = reader
        self._workspace, self._records, self._settings = workspace, records, settings
        self.pages = pages
        self.store = PageStore(workspace.engine, pages.alias)
        self.withheld: set[str] = set()
        """Hits whose stored text must not be looked at, since their documents no longer show it."""

    def join(self, hits: Mapping[str, Heading]) -> dict[str, Part]:
        """Each hit's features, by id and in the same order. A hit that has none yet keeps the heading given here."""
        leads = self.store.leads(list(hits))
        return {id_: leads.get(id_) or featureless(heading) for id_, heading in hits.items()}

    def rerank(
        self,
        hits: Mapping[str, Part],
        name: Name,
        *,
        constraints: "Constraints | None" = None,
        linker: "GroupLinker | None" = None,
    ) -> Groups:
        """`hits` are in order of rank. A `linker` takes the place of the one for the collection's records."""
        # SciPy takes longer to import than a small `link` or `records load` takes to run.
        from esperson.grouping.pipeline import find_clusters

        if not hits:
            return Groups(name.text, 0, 0, ())
        # Working in the order of ids makes the groups independent of the ranking.
        ids = sorted(hits)
        rank = {id_: place for place, id_ in enumerate(hits, 1)}
        headings = [heading_of(hits[id_]) for id_ in ids]
        long_pages = {id_: hits[id_] for id_, each in zip(ids, headings, strict=True) if each.parts > 1}
        later = self.later_parts(long_pages, name)
        features = HitSet([[hits[id_], *later.get(id_, ())] for id_ in ids], name)
        words = PageTexts(features)
        holders = partial(self._holders, ids)
        presenter = Presenter(features, words, ids, [rank[id_] for id_ in ids], headings)
        linker = linker or self._linker(name)
        link = partial(_links, linker, cache(presenter.excerpt)) if linker else None
        known = constraints.among(ids) if constraints else None
        clusters = find_clusters(features, words, self._settings, shipped_model(), holders, link, known)
        return Groups(name.text, len(ids), len(ids), presenter.groups(clusters))

    def later_parts(self, long_pages: Mapping[str, Part], name: Name) -> dict[str, list[Part]]:
        """What else the method reads of these pages, given their first parts."""
        if self._settings.whole_pages:
            return self.store.later_parts(list(long_pages), name, MOST_PARTS, only_named=False)
        spellings = packed_spellings(name)
        unnamed = [id_ for id_, lead in long_pages.items() if not any(each in lead.tokens for each in spellings)]
        return self.store.later_parts(unnamed, name, _PARTS_WITH_THE_NAME, only_named=True)

    def _holders(self, ids: Sequence[str], terms: Sequence[str], among: Collection[int]) -> dict[str, set[int]]:
        return self.store.holders(ids, terms, [place for place in among if ids[place] not in self.withheld])

    def _linker(self, name: Name) -> "GroupLinker | None":
        if not self._records:
            return None
        from esperson.api.link.groups import group_linker

        return group_linker(
            self._workspace, self._records, self.pages, name.text, self._settings.linking, reader=self._reader
        )


def _links(linker: "GroupLinker", excerpt: Callable[[int], Excerpt], clusters: "Sequence[Cluster]") -> list[GroupLink]:
    if not linker.has_candidates():
        return [GroupLink(reason="no candidate")] * len(clusters)
    return linker([list(map(excerpt, each.pages)) for each in clusters])
