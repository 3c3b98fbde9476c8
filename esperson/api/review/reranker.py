"""The reranker of a collection that has decisions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from esperson.api.link.groups import group_linker
from esperson.api.review.ledger import Ledger
from esperson.api.search.reranker import Reranker
from esperson.api.workspace import Workspace
from esperson.features.pages.packed import Part
from esperson.grouping.constraints import Constraints
from esperson.grouping.grouper import Linker
from esperson.grouping.results import Groups
from esperson.grouping.settings import GroupingSettings
from esperson.linking.excerpts import Sought
from esperson.linking.settings import LinkingSettings
from esperson.names import Name
from esperson.review.decisions import Decision
from esperson.review.implications import Implications
from esperson.review.linker import ReviewedLinker
from esperson.review.marking import marked
from esperson.review.subjects import name_texts
from esperson.store.engine import Engine
from esperson.store.indices import Index, IndexKind
from esperson.values import Record


class ReviewedReranker(Reranker):
    """Only decisions about the hits themselves count, so a page that the reader may not see teaches nothing."""

    def __init__(
        self,
        workspace: Workspace,
        indices: Mapping[IndexKind, Index],
        settings: GroupingSettings,
        linking: LinkingSettings | None = None,
        reader: Engine | None = None,
    ) -> None:
        super().__init__(workspace, indices["pages"], indices.get("records"), settings, reader)
        self._indices, self._linking = indices, linking or settings.linking
        self.ledger = Ledger(workspace.engine, indices, reader)

    def rerank(
        self,
        hits: Mapping[str, Part],
        name: Name,
        *,
        constraints: Constraints | None = None,
        linker: Linker | None = None,
    ) -> Groups:
        if constraints or linker or not (decisions := self.ledger.about([name.text], hits.keys())):
            return super().rerank(hits, name, constraints=constraints, linker=linker)
        records = {each.record: self.ledger.records[each.record] for each in decisions if each.record is not None}
        return self._obeying(decisions, hits, name, records, self._linker(name))

    def rerank_for(self, record: Record, hits: Mapping[str, Part], name: Name) -> Groups:
        """The same, where only this record is of interest."""
        if not (decisions := self.ledger.about(name_texts(record), hits.keys())):
            return super().rerank(hits, name, linker=self._seeking(name, Sought(record)))
        return self._obeying(decisions, hits, name, {record.id: record}, None, first=record.id)

    def _obeying(
        self,
        decisions: Sequence[Decision],
        hits: Mapping[str, Part],
        name: Name,
        records: Mapping[str, Record],
        usual: Linker | None,
        first: str | None = None,
    ) -> Groups:
        implied = Implications(decisions)
        constraints = Constraints(list(implied.people(first)), implied.apart(first))
        linker = ReviewedLinker(implied, records, partial(self._seeking, name), usual, self._linking.group_threshold)
        found = super().rerank(hits, name, constraints=constraints, linker=linker if records or usual else None)
        return replace(found, groups=marked(found.groups, implied))

    def _seeking(self, name: Name, sought: Sought) -> Linker:
        return group_linker(
            self._workspace, self._indices["records"], self.pages, name, self._linking, sought, self._reader
        )
