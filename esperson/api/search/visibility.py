"""What may be shown of a page: only what its document says now, to whoever is asking.

Features are a copy. The document may have been redacted since, and the cluster may hide or mask its fields for a
caller. Comparing what the reader gets with what the features were made from covers all of these alike.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from esperson.api.ingest.page_versions import document_digest
from esperson.api.workers import batched
from esperson.api.workspace import Workspace
from esperson.errors import ForbiddenError
from esperson.sources.pages.source_index import SourceIndex, field_text, page_from_document
from esperson.store.documents import DocumentStore, mapped_fields, page_stamps, with_ids
from esperson.store.engine import Engine
from esperson.store.indices import Index, IndexKind
from esperson.store.templates import template
from esperson.values import Page

_DOCUMENTS_AT_ONCE = 250
_PAGE_CONTENT = ("url", "title", "snippet", "text", "links", "emails", "date")


class SeenDocument(NamedTuple):
    """A document as the reader sees it. `is_current` says that its page was made from just that."""

    url: str
    title: str
    is_current: bool


class Visibility:
    """Serves one search, and looks at each document once."""

    def __init__(self, workspace: Workspace, reader: Engine, pages: Index) -> None:
        self._own, self._limits = workspace.engine, workspace.settings.limits
        self._reader, self._pages, self._source = reader, pages.alias, SourceIndex.noted_in(pages.meta)
        self._seen: dict[str, SeenDocument] = {}

    def of(self, ids: Iterable[str]) -> dict[str, SeenDocument]:
        """Those of the documents that the reader can find, in the same order."""
        ids = list(dict.fromkeys(ids))
        for some in batched((id_ for id_ in ids if id_ not in self._seen), _DOCUMENTS_AT_ONCE):
            for id_, document in self._in_source(self._source, some) if self._source else self._in_pages(some):
                # Behind a pattern, several documents may have the id.
                if id_ not in self._seen or not document.is_current:
                    self._seen[id_] = document
        return {id_: self._seen[id_] for id_ in ids if id_ in self._seen}

    def current(self, ids: Iterable[str]) -> set[str]:
        return {id_ for id_, document in self.of(ids).items() if document.is_current}

    def _in_source(self, source: SourceIndex, ids: Sequence[str]) -> Iterator[tuple[str, SeenDocument]]:
        documents = DocumentStore(self._reader, source).contents(ids)
        stamps = page_stamps(self._own, self._pages, ids)
        for hit in documents:
            page, stamp = page_from_document(hit, source, self._limits), stamps.get(hit["_id"])
            is_current = False
            if stamp and isinstance(page, Page):
                # A new timestamp alone changes nothing that is shown.
                is_current = document_digest(replace(page, meta=stamp.meta), source.language) == stamp.digest
            yield hit["_id"], SeenDocument(field_text(hit, source.url), field_text(hit, source.title), is_current)

    def _in_pages(self, ids: Sequence[str]) -> Iterator[tuple[str, SeenDocument]]:
        theirs, ours = (
            {
                hit["_id"]: hit.get("_source", {})
                for hit in with_ids(engine, self._pages, ids, {"_source": _PAGE_CONTENT})
            }
            for engine in (self._reader, self._own)
        )
        for id_, seen in theirs.items():
            yield id_, SeenDocument(seen.get("url", ""), seen.get("title", ""), seen == ours.get(id_))


def visible_indices(workspace: Workspace, reader: Engine, found: dict[IndexKind, Index]) -> dict[IndexKind, Index]:
    """Without the records, if the reader is a caller who may not search them with all their fields."""
    if reader is workspace.engine or "records" not in found or _has_all_fields(reader, found["records"]):
        return found
    return {kind: index for kind, index in found.items() if kind != "records"}


def _has_all_fields(reader: Engine, index: Index) -> bool:
    mapped = template(index.kind)["template"]["mappings"]["properties"]
    names = [name for name, field in mapped.items() if field.get("type", "object") not in ("object", "nested")]
    try:
        return mapped_fields(reader, index.alias, names).keys() == set(names)
    except ForbiddenError:
        return False
