"""The public class. Each job is imported when first used, so a search never pays for the indexer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, Self

from esperson.api import saving, searching
from esperson.api.callers import CallerWorkspace
from esperson.api.collections import Collection, delete_collection, list_collections, rebuild_collection
from esperson.api.inputs import Source, values_of
from esperson.api.page_features import PageFeatures, page_features
from esperson.api.workspace import Workspace
from esperson.filters import Filters
from esperson.grouping.results import Groups
from esperson.grouping.settings import GroupingSettings
from esperson.linking.results import LinkedText
from esperson.linking.settings import LinkingSettings
from esperson.settings import Settings
from esperson.sources.documents import SourceIndex
from esperson.store.documents import Slice
from esperson.values import Json, Language, Method, Page, Problem, Progress, Record, Report, Text

DEFAULT = "default"


class Esperson:
    """Tells namesakes apart. Threads may share one. Without `settings`, the ESPERSON_* variables are read."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings.from_environment()
        self.workspace = self._own = Workspace(self.settings)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.workspace.close()

    def as_caller(self, authorization: str) -> Self:
        """The same, with someone else's permissions. `authorization` is the header that they would send the cluster.

        To search, they need only be allowed to read the documents. Features and records are joined for them.
        """
        other = copy(self)
        other.workspace = CallerWorkspace(self._own, authorization)
        return other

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

    def index_from(
        self,
        source: str | SourceIndex,
        *,
        collection: str = DEFAULT,
        slice: tuple[int, int] = (0, 1),
        progress: Progress | None = None,
    ) -> Report:
        """Build a collection from an existing index, or bring it up to date. `slice` is share I of N, from 0."""
        from esperson.api.following import follow_index

        given = SourceIndex(source) if isinstance(source, str) else source
        return follow_index(self.workspace, collection, given, Slice(*slice), progress)

    def page(self, id: str, *, collection: str = DEFAULT) -> PageFeatures:
        """The entities, keywords and links that were found in a page."""
        pages = searching.indices_of(self._own, collection)["pages"]
        return page_features(self._own, self.workspace.engine, pages, id)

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
        save: bool = False,
    ) -> Groups:
        """The best `size` hits for a name, grouped by individual, and linked if the collection has records.

        `save` also writes the groups to the index that the dashboard shows.
        """
        settings, reader = GroupingSettings.of(method), self.workspace.engine
        found = searching.search(self._own, collection, name, filters or Filters(), size, settings, reader)
        if save:
            saving.save_groups(self.workspace, collection, found)
        return found

    def search_body(
        self, name: str, body: Json, *, collection: str = DEFAULT, method: Method | GroupingSettings = "default"
    ) -> Json:
        """The engine's own answer to a search body, plus the `groups` of its first `Settings.size` hits."""
        settings = GroupingSettings.of(method)
        return searching.search_body(self._own, collection, name, body, settings, self.workspace.engine)

    def search_record(
        self,
        record_id: str,
        *,
        collection: str = DEFAULT,
        filters: Filters | None = None,
        size: int | None = None,
        method: Method | GroupingSettings = "default",
        save: bool = False,
    ) -> Groups:
        """The pages about one record, and not its namesakes: one group, or none. `save` saves the namesakes' too."""
        from esperson.api.records import get_record

        name = get_record(self._own, collection, record_id).name
        size = size or min(searching.HITS_FOR_A_RECORD, self.settings.limits.hits)
        found = self.search(name, collection=collection, filters=filters, size=size, method=method, save=save)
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
        report = load_records(self.workspace, collection, values, language=language, replace=replace, progress=progress)
        if replace:
            saving.forget_replaced_records(self.workspace, collection)
        return report

    def record(self, id: str, *, collection: str = DEFAULT) -> Record:
        from esperson.api.records import get_record

        return get_record(self.workspace, collection, id)

    def delete_records(self, ids: Iterable[str], *, collection: str = DEFAULT) -> Report:
        from esperson.api.records import delete_records

        doomed = list(_many(ids))
        saving.forget_records(self.workspace, collection, doomed)
        return delete_records(self.workspace, collection, doomed)

    def link(
        self,
        texts: str | Text | Mapping[str, Any] | Iterable[str | Text | Mapping[str, Any]],
        *,
        collection: str = DEFAULT,
        method: Method | LinkingSettings = "default",
        language: Language | None = None,
        save: bool = False,
    ) -> list[LinkedText]:
        """Link each text's mentions to the collection's records. A string is a text, and its id is its number.

        `save` also writes the links to the index that the dashboard shows.
        """
        return list(self.iter_links(texts, collection=collection, method=method, language=language, save=save))

    def iter_links(
        self,
        texts: str | Text | Mapping[str, Any] | Iterable[str | Text | Mapping[str, Any]],
        *,
        collection: str = DEFAULT,
        method: Method | LinkingSettings = "default",
        language: Language | None = None,
        save: bool = False,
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
        linked = link_texts(self.workspace, collection, checked(), settings, language=language)
        return saving.saving_links(self.workspace, collection, linked) if save else linked

    def collections(self) -> list[Collection]:
        return list_collections(self.workspace)

    def rebuild_collection(self, collection: str, *, progress: Progress | None = None) -> Report:
        """Make all features again from what is stored. Searches use the old ones until the new are whole."""
        return rebuild_collection(self.workspace, collection, progress)

    def delete_collection(self, collection: str) -> None:
        """Delete its pages and records, and all that was derived from them."""
        delete_collection(self.workspace, collection)

    def _pages(self, source: Source[Page]) -> Iterator[Page | Problem]:
        from esperson.sources.page_fields import checked_page
        from esperson.sources.pages import page_from_json, read_pages

        limits = self.settings.limits
        read, from_json = partial(read_pages, limits=limits), partial(page_from_json, limits=limits)
        return values_of(source, Page, read, from_json, partial(checked_page, limits=limits))


def _many(items: Any) -> Iterable[Any]:
    """One id, hit or text where several may stand. Otherwise a string would be taken letter by letter."""
    return [items] if isinstance(items, str | Mapping) or not isinstance(items, Iterable) else items
