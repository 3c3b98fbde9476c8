"""Links the groups of a search to the collection's records. No model is loaded."""

from esperson.api.link.table import record_store
from esperson.api.workspace import Workspace
from esperson.linking import groups
from esperson.linking.excerpts import Sought
from esperson.linking.settings import LinkingSettings
from esperson.names import Name
from esperson.store.engine import Engine
from esperson.store.indices import Index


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
    return groups.GroupLinker(name, record_store(workspace, records, pages, reader), settings, sought)
