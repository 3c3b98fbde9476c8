"""Lists, rebuilds and deletes whole collections."""

from dataclasses import dataclass

from esperson.api import saving
from esperson.api.workspace import Workspace
from esperson.errors import NotFoundError
from esperson.sources.pages.source_index import SourceIndex
from esperson.values import Json, Progress, Report


@dataclass(frozen=True, slots=True)
class Collection:
    """`source` is the user's index that its pages were built from, if any."""

    name: str
    pages: int = 0
    records: int = 0
    source: str | None = None


def list_collections(workspace: Workspace) -> list[Collection]:
    workspace.indices.sweep()
    counts: dict[str, Json] = {}
    for index in workspace.indices.live():
        own = counts.setdefault(index.collection, {})
        if index.kind in ("pages", "records"):
            own[index.kind] = workspace.engine.count(index.alias)
        if source := SourceIndex.noted_in(index.meta):
            own["source"] = source.index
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
