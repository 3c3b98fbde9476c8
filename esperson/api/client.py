"""The public class. Each job is imported when first used, so a search never pays for the indexer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Self

from esperson.api import searching
from esperson.api.collections import Collection, delete_collection, list_collections, rebuild_collection
from esperson.api.inputs import Source, values_of
from esperson.api.workspace import Workspace
from esperson.filters import Filters
from esperson.grouping.results import Groups
from esperson.grouping.settings import GroupingSettings
from esperson.linking.results import LinkedText
from esperson.linking.settings import LinkingSettings
from esperson.settings import Settings
from esperson.values import Language, Method, Page, Problem, Progress, Record, Report, Text

DEFAULT = "default"


class Esperson:
    """Tells namesakes apart. Threads may share one. Without `settings`, the ESPERSON_* variables are read."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings.from_environment()
        self.workspace = Workspace(self.settings)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.workspace.close()

    def index(
        self,
        pages: Source[Page],
        *,
        collection: str = DEFAULT,
        language: Language | None = None,
        progress: Progress | None = None,
    ) -> Report:
        """Add or update pages, given as files, folders, dictionaries or `Page` values."""
        from esperson.api.indexing import add_pages

        return add_pages(self.workspace, collection, self._pages(pages), language=language, progress=progress)

    def delete_pages(self, ids: Iterable[str], *, collection: str = DEFAULT) -> Report:
        from esperson.api.indexing import delete_pages

        return delete_pages(self.workspace, searching.indices_of(self.workspace, collection)["pages"], _many(ids))

    def search(
        self,
        name: str,
        *,
        collection: str = DEFAULT,
        filters: Filters | None = None,
        size: int | None = None,
        method: Method | GroupingSettings = "default",
    ) -> Groups:
        """The best `size` hits for a name, grouped by individual, and linked if the collection has records."""
        return searching.search(
            self.workspace, collection, name, filters or Filters(), size, GroupingSettings.of(method)
        )

    def search_record(
        self,
        record_id: str,
        *,
        collection: str = DEFAULT,
        filters: Filters | None = None,
        size: int | None = None,
        method: Method | GroupingSettings = "default",
    ) -> Groups:
        """The pages about one record, and not its namesakes: one group, or none."""
        from esperson.api.records import get_record

        name = get_record(self.workspace, collection, record_id).name
        size = size or min(searching.HITS_FOR_A_RECORD, self.settings.limits.hits)
        found = self.search(name, collection=collection, filters=filters, size=size, method=method)
        return replace(
            found, groups=tuple(each for each in found.groups if each.record and each.record.id == record_id)
        )

    def rerank(
        self,
        hits: Source[Page],
        name: str,
        *,
        collection: str | None = None,
        method: Method | GroupingSettings = "default",
        language: Language | None = None,
        progress: Progress | None = None,
    ) -> Groups:
        """Group exactly these ranked hits.

        With a `collection`, they are ids of its pages, or the engine's own hits with `_id`. Without one, they are
        pages as `index` takes them, and they go through a temporary index.
        """
        parsed, settings = searching.checked_name(name, self.settings.limits), GroupingSettings.of(method)
        if collection is not None:
            return searching.rerank_stored(self.workspace, collection, _many(hits), parsed, settings)
        from esperson.api.grouping import given_hits

        with given_hits(self.workspace, self._pages(hits), language, progress) as given:
            return given.group(parsed, settings)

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
        from esperson.api.records import load_records
        from esperson.sources.records import read_records, record_from_json

        limits = self.settings.limits
        read = partial(read_records, limits=limits, columns=columns, keys=keys)
        values = values_of(records, Record, read, partial(record_from_json, limits=limits))
        return load_records(self.workspace, collection, values, language=language, replace=replace, progress=progress)

    def delete_records(self, ids: Iterable[str], *, collection: str = DEFAULT) -> Report:
        from esperson.api.records import delete_records

        return delete_records(self.workspace, collection, _many(ids))

    def link(
        self,
        texts: str | Text | Mapping[str, Any] | Iterable[str | Text | Mapping[str, Any]],
        *,
        collection: str = DEFAULT,
        method: Method | LinkingSettings = "default",
        language: Language | None = None,
    ) -> list[LinkedText]:
        """Link each text's mentions to the collection's records. A string is a text, and its id is its number."""
        return list(self.iter_links(texts, collection=collection, method=method, language=language))

    def iter_links(
        self,
        texts: str | Text | Mapping[str, Any] | Iterable[str | Text | Mapping[str, Any]],
        *,
        collection: str = DEFAULT,
        method: Method | LinkingSettings = "default",
        language: Language | None = None,
    ) -> Iterator[LinkedText]:
        """`link`, for more texts than fit in memory."""
        from esperson.api.linking import link_texts
        from esperson.sources.texts import text_from_json

        def checked() -> Iterator[Text]:
            for number, text in enumerate(_many(texts), 1):
                data = {"text": text} if isinstance(text, str) else text
                yield (
                    data
                    if isinstance(data, Text)
                    else text_from_json({"id": str(number), **data}, self.settings.limits)
                )

        settings = method if isinstance(method, LinkingSettings) else LinkingSettings.of(method)
        return link_texts(self.workspace, collection, checked(), settings, language=language)

    def collections(self) -> list[Collection]:
        return list_collections(self.workspace)

    def rebuild_collection(self, collection: str, *, progress: Progress | None = None) -> Report:
        """Make all features again from what is stored. Searches use the old ones until the new are whole."""
        return rebuild_collection(self.workspace, collection, progress)

    def delete_collection(self, collection: str) -> None:
        """Delete its pages and records, and all that was derived from them."""
        delete_collection(self.workspace, collection)

    def _pages(self, source: Source[Page]) -> Iterator[Page | Problem]:
        from esperson.sources.pages import page_from_json, read_pages

        limits = self.settings.limits
        return values_of(source, Page, partial(read_pages, limits=limits), partial(page_from_json, limits=limits))


def _many(items: Any) -> Iterable[Any]:
    """One id, hit or text where several may stand. Otherwise a string would be taken letter by letter."""
    return [items] if isinstance(items, str | Mapping) or not isinstance(items, Iterable) else items
