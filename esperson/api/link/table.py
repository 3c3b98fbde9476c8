"""A collection's records as the linker reads them, with the pages that lend them context."""

from esperson.api.search.visibility import Visibility
from esperson.api.workspace import Workspace
from esperson.errors import ForbiddenError, NotFoundError
from esperson.sources.pages.source_index import SourceIndex
from esperson.store.engine import Engine
from esperson.store.indices import Index
from esperson.store.records import Pages, RecordStore


def record_store(
    workspace: Workspace, records: Index, pages: Index | None, reader: Engine | None = None
) -> RecordStore:
    """A page lends its words only while the reader can see them in its document."""
    own = workspace.engine
    if not pages:
        return RecordStore(reader or own, records.alias)
    if reader in (None, own) and not SourceIndex.noted_in(pages.meta):
        return RecordStore(own, records.alias, Pages(own, pages.alias))
    visibility = Visibility(workspace, reader or own, pages)

    def usable(ids: list[str]) -> set[str]:
        try:
            return visibility.current(ids)
        except (ForbiddenError, NotFoundError):
            return set()

    return RecordStore(reader or own, records.alias, Pages(own, pages.alias, usable))
