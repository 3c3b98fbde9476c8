"""The path from a collection's ranked hits to groups. Searches, screening, the service and evaluation take it."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from esperson.api.search.samples import FEWEST_STRANGERS, sample_of
from esperson.api.workspace import Workspace
from esperson.features.pages.packed import Heading, Part, featureless
from esperson.grouping.background import Strangers
from esperson.grouping.constraints import Constraints
from esperson.grouping.grouper import Linker, group_pages
from esperson.grouping.named_pages import NamedParts, NameReader
from esperson.grouping.results import Groups
from esperson.grouping.settings import GroupingSettings
from esperson.names.parsing import Name
from esperson.store.engine import Engine
from esperson.store.indices import Index
from esperson.store.pages import PageStore

if TYPE_CHECKING:
    from esperson.linking.groups import GroupLinker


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
        first_parts = self.store.first_parts(list(hits))
        return {id_: first_parts.get(id_) or featureless(heading) for id_, heading in hits.items()}

    def rerank(
        self,
        hits: Mapping[str, Part],
        name: Name,
        *,
        constraints: Constraints | None = None,
        linker: Linker | None = None,
    ) -> Groups:
        """`hits` are in order of rank. A `linker` takes the place of the one for the collection's records."""
        pages = self._read(hits, name)
        return group_pages(
            pages,
            name,
            self._settings,
            constraints=constraints,
            linker=linker or self._linker(name),
            strangers=self._strangers(pages, name),
            search_terms=lambda ids: partial(self._pages_with, ids),
        )

    def _read(self, hits: Mapping[str, Part], name: Name) -> dict[str, NamedParts]:
        reader = NameReader(name)
        pages = {id_: reader.read(first) for id_, first in hits.items()}
        lengths = {id_: hits[id_].heading.parts for id_ in pages if hits[id_].heading.parts > 1}
        if self._settings.whole_pages:
            pages |= {id_: reader.whole(pages[id_], own) for id_, own in self.store.later_parts(list(lengths)).items()}
        for loosely in (False, True) if not self._settings.whole_pages else ():
            unnamed = {id_: count for id_, count in lengths.items() if not reader.has_name(pages[id_].mentions)}
            later = self.store.parts_with(unnamed, name, loosely=loosely)
            pages |= {id_: reader.with_the_name(pages[id_], own) for id_, own in later.items()}
        return pages

    def _strangers(self, pages: Mapping[str, NamedParts], name: Name) -> Strangers | None:
        if self._settings.similarity != "weighted" or len(pages) < 2 or self._size - len(pages) < FEWEST_STRANGERS:
            return None
        forms = {name.text, *(page.form.name.text for page in pages.values() if page.form)}
        return sample_of(self._workspace.engine, self.pages, self._size).strangers(pages, forms)

    @cached_property
    def _size(self) -> int:
        return self.store.size()

    def _pages_with(self, ids: Sequence[str], terms: Sequence[str], among: Collection[int]) -> dict[str, set[int]]:
        return self.store.pages_with(ids, terms, [place for place in among if ids[place] not in self.withheld])

    def _linker(self, name: Name) -> "GroupLinker | None":
        if not self._records:
            return None
        from esperson.api.link.groups import group_linker

        settings = self._settings.linking
        return group_linker(self._workspace, self._records, self.pages, name, settings, reader=self._reader)
