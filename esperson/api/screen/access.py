"""One collection, as whoever is asking may see it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Self

from esperson.api.review.reranker import ReviewedReranker
from esperson.api.screen.table import stored_records
from esperson.api.search.by_name import indices_of
from esperson.api.search.retrieval import Finder
from esperson.api.search.visibility import visible_indices
from esperson.api.workspace import Workspace
from esperson.errors import ForbiddenError, NotFoundError
from esperson.grouping.settings import GroupingSettings
from esperson.linking.settings import LinkingSettings
from esperson.review.decisions import Decision
from esperson.store.decisions import DecisionStore
from esperson.store.indices import Index, IndexKind
from esperson.store.users import User, signed_in


class Access:
    """`own` has the settings' credentials, and `reader` those of whoever is asking."""

    def __init__(self, own: Workspace, asking: Workspace, indices: Mapping[IndexKind, Index]) -> None:
        self.own, self.asking, self.indices = own, asking, indices
        self.collection, self.is_caller = indices["pages"].collection, asking is not own
        self.reader = asking.engine
        self.finder = Finder(own, self.reader, indices["pages"])

    @classmethod
    def of(cls, own: Workspace, asking: Workspace, collection: str) -> Self:
        return cls(own, asking, indices_of(own, collection))

    @cached_property
    def table(self) -> Index:
        """With an alias or a birth date hidden from the reader, a record could look clear when it is not."""
        if not (index := self.indices.get("records")):
            raise NotFoundError(
                f"The collection {self.collection!r} has no records. Load some with `esperson records load`."
            )
        if not visible_indices(self.own, self.reader, {"records": index}):
            raise ForbiddenError(f"You may not read all fields of {index.alias}. Ask for `read` on it.")
        return index

    @cached_property
    def caller(self) -> User | None:
        """None for the settings' own credentials, and where the cluster has no users."""
        return signed_in(self.reader) if self.is_caller else None

    @property
    def caller_name(self) -> str | None:
        return self.caller.name if self.caller else None

    def reranker(self, settings: GroupingSettings, linking: LinkingSettings | None = None) -> ReviewedReranker:
        return ReviewedReranker(self.own, self.indices, settings, linking, self.reader)

    def visible_decisions(self, decisions: Sequence[Decision]) -> list[Decision]:
        """Those that the reader may read, with their record and all their pages, since a note may quote any."""
        if not (self.is_caller and decisions):
            return list(decisions)
        alias = self.own.indices.alias("decisions", self.collection)
        named = list({each.record for each in decisions if each.record is not None})
        try:
            # Read again, since a role may also hide a decision's fields.
            stored = DecisionStore(self.reader, alias).get([each.id for each in decisions])
            records = stored_records(self.reader, self.table, named) if named else {}
        except (ForbiddenError, NotFoundError):
            return []
        pages = self.finder.readable(list({page for each in decisions for page in (*each.pages, *each.others)}))
        return [
            replace(
                each,
                others=tuple(page for page in each.others if page in pages),
                by=stored[each.id].get("by", ""),
                note=stored[each.id].get("note", ""),
            )
            for each in decisions
            if each.id in stored and pages.issuperset(each.pages) and (each.record is None or each.record in records)
        ]
