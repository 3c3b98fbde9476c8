"""The calls that add, rebuild and delete."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from esperson.api.base import DEFAULT, Client
from esperson.api.ingest.collections import Collection, delete_collection, list_collections, rebuild_collection
from esperson.api.inputs import Source, many, values_of
from esperson.sources.frames import is_frame
from esperson.sources.pages.source_index import SourceIndex
from esperson.store.documents import Slice
from esperson.values import File, Language, Page, Problem, Progress, Record, Report

if TYPE_CHECKING:
    from esperson.sources.tables.records import RecordReader


class IngestCalls(Client):
    def index(
        self,
        pages: Source[Page],
        *,
        collection: str = DEFAULT,
        language: Language | None = None,
        overwrite: bool = False,
        prune: bool = False,
        encoding: str | None = None,
        progress: Progress | None = None,
    ) -> Report:
        """Add or update pages, given as files, folders, a DataFrame, dictionaries or `Page` values.

        A stored page is kept from one with its id but another address and unrelated text, unless `overwrite` is set.
        `prune` deletes the pages whose files are gone from the given folders. `encoding` is that of the files which
        are not Unicode.
        """
        from esperson.api.ingest.page_deletion import settle_gone
        from esperson.api.ingest.pages import add_pages

        pages = list(pages) if prune and isinstance(pages, Iterator) else pages
        skipped: list[Problem] = []
        values = self._pages(pages, encoding, skipped)
        report = add_pages(
            self.workspace, collection, values, language=language, overwrite=overwrite, progress=progress
        )
        report.skipped += skipped
        paths = [Path(each) for each in _files_in(pages) if not isinstance(each, File)]
        settle_gone(self.workspace, collection, paths, report, prune)
        return report

    def index_from(
        self,
        source: str | SourceIndex,
        *,
        collection: str = DEFAULT,
        slice: tuple[int, int] = (0, 1),
        progress: Progress | None = None,
    ) -> Report:
        """Build a collection from an existing index, or bring it up to date. `slice` is share I of N, from 0."""
        from esperson.api.ingest.source_index import sync_with_source

        given = SourceIndex(source) if isinstance(source, str) else source
        return sync_with_source(self.workspace, collection, given, Slice(*slice), progress)

    def delete_pages(self, ids: Iterable[str | PathLike[str]] | PathLike[str], *, collection: str = DEFAULT) -> Report:
        """A file or folder stands for all that was read from it. What names no page is among the `problems`."""
        from esperson.api.ingest.page_deletion import delete_named

        return delete_named(self.workspace, collection, many(ids))

    def load_records(
        self,
        records: Source[Record],
        *,
        collection: str = DEFAULT,
        language: Language | None = None,
        replace: bool = False,
        overwrite: bool = False,
        columns: Mapping[str, str | int | Sequence[str | int]] | None = None,
        keys: Sequence[str | int] = (),
        header: bool | None = None,
        sheets: Sequence[str] = (),
        encoding: str | None = None,
        progress: Progress | None = None,
    ) -> Report:
        """Add or update records, given as files, a DataFrame, dictionaries or `Record` values.

        `replace` swaps the whole table. `columns` gives roles to headers, or to columns by their number from 1.
        A stored record is kept from a file's row that has only its id in common with it, unless `overwrite` is set.
        """
        from esperson.api.ingest.records import Strangers, load_records
        from esperson.sources.tables.records import RecordReader

        limits = self.settings.limits
        reader = RecordReader(limits, columns=columns, keys=keys, header=header, sheets=sheets, encoding=encoding)
        strangers: Strangers = "overwrite" if overwrite else "report" if _files_in(records) else "update"
        report = load_records(
            self.workspace,
            collection,
            _records_of(records, reader),
            language=language,
            replace=replace,
            strangers=strangers,
            progress=progress,
        )
        report.tables, report.skipped = reader.tables, reader.skipped
        return report

    def record(self, id: str, *, collection: str = DEFAULT) -> Record:
        from esperson.api.ingest.records import get_record

        return get_record(self.workspace, collection, id)

    def delete_records(self, ids: Iterable[str], *, collection: str = DEFAULT) -> Report:
        from esperson.api.ingest.records import delete_records

        return delete_records(self.workspace, collection, many(ids))

    def collections(self) -> list[Collection]:
        """The collections that may be read, with the sizes of what may be read of them."""
        return list_collections(self._own, self.workspace.engine)

    def rebuild_collection(self, collection: str, *, progress: Progress | None = None) -> Report:
        """Make all features again from what is stored. Searches use the old ones until the new are whole."""
        return rebuild_collection(self.workspace, collection, progress)

    def delete_collection(self, collection: str) -> None:
        """Delete its pages and records, and all that was derived from them."""
        delete_collection(self.workspace, collection)


def _records_of(source: Source[Record], reader: "RecordReader") -> Iterator[Record | Problem]:
    if is_frame(source):
        yield from reader.frame(source)
    else:
        yield from values_of(source, Record, reader.files, reader.from_json)
        reader.end_objects("items")


def _files_in(source: object) -> list[str | PathLike[str] | File]:
    items = source if isinstance(source, Sequence | Set) and not isinstance(source, str) else [source]
    return [item for item in items if isinstance(item, str | PathLike | File)]
