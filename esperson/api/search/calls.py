"""The calls that search and group."""

from dataclasses import replace

from esperson.api import saving
from esperson.api.base import DEFAULT, Client
from esperson.api.inputs import Source, many
from esperson.api.search import by_body, by_name
from esperson.api.search.page_features import PageFeatures, page_features
from esperson.grouping.results import Groups
from esperson.grouping.settings import GroupingSettings
from esperson.sources.pages.engine_hits import hits_in
from esperson.values import Filters, Json, Language, Method, Page, Progress


class SearchCalls(Client):
    def search(
        self,
        name: str,
        *,
        collection: str = DEFAULT,
        filters: Filters | None = None,
        size: int | None = None,
        offset: int = 0,
        method: Method | GroupingSettings = "default",
        threshold: float | None = None,
        save: bool = False,
    ) -> Groups:
        """`size` hits for a name, grouped by individual, and linked if the collection has records.

        For the hits after them, give the answer's `next` as `offset`, with the same `size`.
        `threshold` is the lowest confidence that links a group.
        `save` also writes the groups to the index that the dashboard shows.
        """
        settings, reader = GroupingSettings.of(method), self.workspace.engine
        if threshold is not None:
            settings = replace(settings, link_threshold=threshold)
        found = by_name.search(self._own, collection, name, filters or Filters(), size, settings, reader, offset)
        if save:
            saving.save_groups(self.workspace, collection, found)
        return found

    def search_body(
        self, name: str, body: Json, *, collection: str = DEFAULT, method: Method | GroupingSettings = "default"
    ) -> Json:
        """The engine's own answer to a search body, plus the `groups` of its first `Settings.size` hits.

        The body's own `groups` may hold `from`, `size` and `_source`. With `_source`, the groups are dictionaries.
        """
        settings = GroupingSettings.of(method)
        return by_body.search_body(self._own, collection, name, body, settings, self.workspace.engine)

    def rerank(
        self,
        hits: Source[Page],
        name: str,
        *,
        collection: str | None = None,
        method: Method | GroupingSettings = "default",
        language: Language | None = None,
        encoding: str | None = None,
        progress: Progress | None = None,
    ) -> Groups:
        """Group exactly these ranked hits.

        With a `collection`, they are ids of its pages, or the engine's own hits with `_id`. Without one, they are
        pages as `index` takes them.
        """
        parsed, settings = by_name.checked_name(name, self.settings.limits), GroupingSettings.of(method)
        if collection is not None:
            ranked = many(hits) if (inner := hits_in(hits)) is None else inner
            return by_name.rerank_stored(self._own, collection, ranked, parsed, settings, self.workspace.engine)
        from esperson.api.search.unseen_hits import group_unseen

        return group_unseen(self.workspace, self._pages(hits, encoding), parsed, settings, language, progress)

    def page(self, id: str, *, collection: str = DEFAULT) -> PageFeatures:
        """The entities, keywords and links that were found in a page."""
        pages = by_name.indices_of(self._own, collection)["pages"]
        return page_features(self._own, self.workspace.engine, pages, id)
