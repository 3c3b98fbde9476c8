"""Links the groups of a search to the collection's records. No model is loaded."""

from esperson.api.workspace import Workspace
from esperson.linking import groups
from esperson.linking.excerpts import Sought
from esperson.linking.settings import LinkingSettings
from esperson.names import Name
from esperson.store.engine import Engine
from esperson.store.indices import Index
from esperson.store.records import RecordStore


def group_linker(
    workspace: Workspace,
    records: Index,
    pages: Index | None,
    name: str | Name,
    settings: LinkingSettings,
    sought: Sought | None = None,
    reader: Engine | None = None,
) -> groups.GroupLinker:
    """It makes no request until it is used. A `reader` with other credentials links to the records that it may see."""
    engine = reader or workspace.engine
    # Pages that hold a record's keys lend it their words. They may be hidden from a caller, or redacted in a source.
    may_lend = pages and engine is workspace.engine and "source" not in pages.meta
    store = RecordStore(engine, records.alias, pages.alias if pages and may_lend else None)
    return groups.GroupLinker(name, store, settings, sought)
