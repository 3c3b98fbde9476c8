"""Lists, rebuilds and deletes whole collections."""

from dataclasses import dataclass

from esperson.api import saving
from esperson.api.workspace import Workspace
from esperson.errors import EspersonError, ForbiddenError, NotFoundError
from esperson.sources.pages.source_index import SourceIndex
from esperson.store.documents import target
from esperson.store.engine import Engine
from esperson.values import Json, Progress, Report


@dataclass(frozen=True, slots=True)
class Collection:
    """`source` is the user's index that its pages were built from, if any."""

    name: str
    pages: int = 0
    records: int = 0
    source: str | None = None


def list_collections(workspace: Workspace, reader: Engine) -> list[Collection]:
    workspace.indices.sweep()
    is_caller = reader is not workspace.engine
    counts: dict[str, Json] = {}
    for index in workspace.indices.live():
        source, shown = SourceIndex.noted_in(index.meta), dict[str, object]()
        if index.kind in ("pages", "records"):
            try:
                # A caller's right to a source's pages is their right to its documents.
                shown[index.kind] = reader.count(target(source.index) if source and is_caller else index.alias)
            except EspersonError as error:
                if not (is_caller and (source or isinstance(error, ForbiddenError))) or error.status == 401:
                    raise
        if shown or not is_caller:
            counts.setdefault(index.collection, {}).update(shown, **({"source": source.index} if source else {}))
    return [Collection(name, **own) for name, own in sorted(counts.items())]


def delete_collection(workspace: Workspace, collection: str) -> None:
    workspace.indices.sweep()
    if not workspace.indices.delete(collection):
        raise _missing(collection)


def rebuild_collection(workspace: Workspace, collection: str, progress: Progress | None = None) -> Report:
    from esperson.api.ingest.pages import rebuild_pages
    from esperson.api.ingest.records import rebuild_records

    found = workspace.indices.find_all(collection, ("pages", "records", *saving.SAVED_KINDS), any_format=True)
    if not found:
        raise _missing(collection)
    reports = [rebuild_pages(workspace, found["pages"], progress)] if "pages" in found else []
    reports += [rebuild_records(workspace, collection, progress)] if "records" in found else []
    for kind in saving.SAVED_KINDS:
        if kind in found:
            saving.rebuild_saved(workspace, found[kind])
    written = sum(each.written for each in reports)
    return Report(written, problems=[one for each in reports for one in each.problems])


def _missing(collection: str) -> NotFoundError:
    return NotFoundError(f"There is no collection {collection!r}. `esperson collections` lists them.")
