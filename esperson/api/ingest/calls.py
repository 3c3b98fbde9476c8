"""The calls that add, rebuild and delete."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from esperson.api import saving
from esperson.api.base import DEFAULT, Client
from esperson.api.ingest.collections import Collection, delete_collection, list_collections, rebuild_collection
from esperson.api.inputs import Source, many, values_of
from esperson.api.search import by_name
from esperson.sources.pages.source_index import SourceIndex
from esperson.store.documents import Slice
from esperson.values import Language, Page, Progress, Record, Report


class IngestCalls(Client):
    def index(
        self,
        pages: Source[Page],
        *,
        collection: str = DEFAULT,
        language: Language | None = None,
        progress: Progress | None = None,
    ) -> Report:
        """Add or update pages, given as files, folders, dictionaries or `Page` values."""
        from esperson.api.ingest.pages import add_pages

        return add_pages(self.workspace, collection, self._pages(pages), language=language, progress=progress)

    def index_from(
        self,
        source: str | SourceIndex,
        *,
        collection: str = DEFAULT,
        slice: tuple[int, int] = (0, 1),
        progress: Progress | None = None,
    ) -> Report:
        """Build a collection from an existing index, or bring it up to date. `slice` is share I of N, from 0."""
        from esperson.api.ingest.source_index import follow_index

        given = SourceIndex(source) if isinstance(source, str) else source
        return follow_index(self.workspace, collection, given, Slice(*slice), progress)

    def delete_pages(self, ids: Iterable[str], *, collection: str = DEFAULT) -> Report:
        from esperson.api.ingest.pages import delete_pages

        return delete_pages(self.workspace, by_name.indices_of(self.workspace, collection)["pages"], many(ids))

    def load_records(
        self,
        records: Source[Record],
        *,
        collection: str = DEFAULT,
        language: Language | None = None,
        replace: bool = False,
        columns: Mapping[str, str] | None = None,
        keys: Sequence[str] = (),
        progress: Progress | None = None,
    ) -> Report:
        """Add or update records, given as tables, dictionaries or `Record` values. `replace` swaps the whole table."""
        from esperson.api.ingest.records import load_records
        from esperson.sources.tables.records import read_records, record_from_json

        limits = self.settings.limits
        read = partial(read_records, limits=limits, columns=columns, keys=keys)
        values = values_of(records, Record, read, partial(record_from_json, limits=limits))
        report = load_records(self.workspace, collection, values, language=language, replace=replace, progress=progress)
        if replace:
            saving.forget_replaced_records(self.workspace, collection)
        return report

    def record(self, id: str, *, collection: str = DEFAULT) -> Record:
        from esperson.api.ingest.records import get_record

        return get_record(self.workspace, collection, id)

    def delete_records(self, ids: Iterable[str], *, collection: str = DEFAULT) -> Report:
        from esperson.api.ingest.records import delete_records

        doomed = list(many(ids))
        saving.forget_records(self.workspace, collection, doomed)
        return delete_records(self.workspace, collection, doomed)

    def collections(self) -> list[Collection]:
        return list_collections(self.workspace)

    def rebuild_collection(self, collection: str, *, progress: Progress | None = None) -> Report:
        """Make all features again from what is stored. Searches use the old ones until the new are whole."""
        return rebuild_collection(self.workspace, collection, progress)

    def delete_collection(self, collection: str) -> None:
        """Delete its pages and records, and all that was derived from them."""
        delete_collection(self.workspace, collection)
