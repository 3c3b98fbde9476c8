"""Brings a collection up to date with the user's index that it was built from."""

from collections.abc import Iterator
from dataclasses import asdict, replace

from esperson.api.ingest.page_deletion import delete_pages, withdraw_pages
from esperson.api.ingest.page_versions import REVISION
from esperson.api.ingest.pages import index_pages
from esperson.api.ingest.source_fields import settled
from esperson.api.workers import batched
from esperson.api.workspace import Workspace
from esperson.errors import ConflictError, InputError
from esperson.settings import Limits
from esperson.sources.ids import content_id
from esperson.sources.pages.source_index import SourceIndex, page_from_document, version_of
from esperson.store.documents import DocumentStore, Slice, Stamp, page_stamps, scan_slice, target
from esperson.store.indices import Index
from esperson.values import Json, Page, Problem, Progress, Report

_IDS_AT_ONCE = 1000


def sync_with_source(
    workspace: Workspace, collection: str, given: SourceIndex, part: Slice, progress: Progress | None = None
) -> Report:
    if not 0 <= part.number < part.of:
        raise InputError(
            f"There is no slice {part.number}/{part.of}. Of N slices, the first is 0/N and the last N-1/N."
        )
    index, source = _bound(workspace, collection, given)
    job = _Job(workspace, index, source, part, progress or (lambda _: None))
    documents = job.changed() if source.timestamp else job.store.documents(part)
    pages = (_page(each, source, workspace.settings.limits) for each in documents)
    report = index_pages(workspace, index, pages, language=source.language, progress=progress)
    report.unchanged += job.unread
    gone = list(job.gone())
    # The features of a document that can no longer be read are those of text that it no longer has.
    report.deleted = withdraw_pages(workspace, index, [each.where for each in report.problems + job.problems]).deleted
    # An empty source is more likely being filled again than given up.
    remove = delete_pages if workspace.engine.count(target(source.index)) else withdraw_pages
    report.deleted += remove(workspace, index, gone).deleted
    report.problems = list({problem.where: problem for problem in report.problems + job.problems}.values())
    return report


def _page(document: Json, source: SourceIndex, limits: Limits) -> Page | Problem:
    page = page_from_document(document, source, limits)
    if isinstance(page, Page) and page.meta:
        return replace(page, meta={**page.meta, REVISION: _revision(document)})
    return page


def _revision(document: Json) -> str:
    """What the engine changes at each write, even one that leaves the timestamp as it was, as a redaction may."""
    return content_id(*(str(document.get(key)) for key in ("_index", "_primary_term", "_seq_no")))


def _bound(workspace: Workspace, collection: str, given: SourceIndex) -> tuple[Index, SourceIndex]:
    """The collection's pages, marked as built from this source."""
    found = workspace.indices.find("pages", collection)
    source = settled(workspace.engine, given, _own_source(found, given) if found else None)
    index = found or workspace.indices.ensure("pages", collection, {"source": asdict(source)})
    if _own_source(index, given) != source:
        workspace.indices.note(index, source=asdict(source))
    return index, source


def _own_source(index: Index, given: SourceIndex) -> SourceIndex:
    source = SourceIndex.noted_in(index.meta)
    if not source or source.index != given.index:
        holds = f"was built from {source.index}" if source else "holds pages of its own"
        raise ConflictError(f"The collection {index.collection!r} {holds}. Choose another with -c, or delete it first.")
    return source


class _Job:
    """One worker's share of the comparison between the source and the stored pages."""

    def __init__(
        self, workspace: Workspace, index: Index, source: SourceIndex, part: Slice, progress: Progress
    ) -> None:
        self._engine, self._pages, self._source = workspace.engine, index.alias, source
        self._part, self._progress = part, progress
        self.store = DocumentStore(workspace.engine, source)
        self.unread = 0
        self.problems: list[Problem] = []

    def changed(self) -> Iterator[Json]:
        """The documents whose timestamp or revision is not the one stored with their page.

        A high-water mark would miss those that arrive late, or from a machine whose clock is behind.
        """
        self._engine.refresh(self._pages)
        for stamps in batched(self.store.stamps(self._part), _IDS_AT_ONCE):
            stored = page_stamps(self._engine, self._pages, [each["_id"] for each in stamps])
            stale = [each["_id"] for each in stamps if not self._is_as_stored(each, stored.get(each["_id"]))]
            self.unread += len(stamps) - len(stale)
            self._progress(len(stamps) - len(stale))
            yield from self.store.with_ids(stale)

    def _is_as_stored(self, document: Json, page: Stamp | None) -> bool:
        version = version_of(document, self._source)
        # Format 1 has no revisions.
        return bool(page and version and page.meta in (version, {**version, REVISION: _revision(document)}))

    def gone(self) -> Iterator[str]:
        """The pages that no longer stand for any document. Those that stand for several become `problems`."""
        pages = scan_slice(self._engine, self._pages, self._part, {})
        for ids in batched((page["_id"] for page in pages), _IDS_AT_ONCE):
            copies = self.store.copies(ids)
            # Features are joined by id, so one document's would be shown to those who may only see the other.
            cause = "Several documents have this _id, so none of them has features. Give each its own."
            self.problems += [Problem(id_, cause) for id_ in ids if copies[id_] > 1]
            yield from (id_ for id_ in ids if not copies[id_])
