"""Runs searches where the documents are, as whoever is asking, and joins esperson's features to the hits."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import islice

from esperson.api.search.reranker import Reranker
from esperson.api.workers import batched
from esperson.api.workspace import Workspace
from esperson.features.pages.packed import Heading, Part, featureless
from esperson.names.parsing import Name
from esperson.sources.pages.source_index import SourceIndex, field_text
from esperson.store import document_queries, further_queries, page_queries
from esperson.store.documents import mapped_fields, target
from esperson.store.engine import Engine
from esperson.store.indices import Index
from esperson.store.ruling_out import any_hits
from esperson.store.screening_queries import Preferred, preferring
from esperson.text.folding import terms
from esperson.values import Filters, Json

_KNOWN_SPELLINGS = 1000
_IDS_AT_ONCE = 2000


class Finder:
    """`reader` decides which hits there are. Their features are read with the workspace's own credentials."""

    def __init__(self, workspace: Workspace, reader: Engine, pages: Index) -> None:
        self._workspace, self._reader, self._pages = workspace, reader, pages
        self._is_own = reader is workspace.engine
        self._source = SourceIndex.noted_in(pages.meta)
        self._documents = self._source or SourceIndex(pages.alias, ("text",), title="title", url="url")

    def by_name(self, reranker: Reranker, name: Name, filters: Filters, size: int) -> tuple[int, dict[str, Part]]:
        """How many documents match, and the features of the best ones, by id in order of rank."""
        if not self._source and self._is_own:
            return reranker.store.search(name, filters, size)
        top = self._top_hits({"query": self._name_query(name, filters, size)}, size)
        hits = self._reader.search(target(self._documents.index), top)["hits"]
        return hits["total"]["value"], self._joined(reranker, hits["hits"])

    def for_record(
        self, reranker: Reranker, name: Name, filters: Filters, size: int, preferred: Preferred
    ) -> tuple[int, dict[str, Part], int]:
        """As `by_name`, with the `preferred` hits first. The last value counts the hits that have no features."""
        query = preferring(self._name_query(name, filters, size), preferred, self._phrase)
        if not self._source and self._is_own:
            return *reranker.store.best(query, size), 0
        found = self._reader.search(target(self._documents.index), self._top_hits({"query": query}, size))["hits"]
        hits = self._joined(reranker, found["hits"])
        return found["total"]["value"], hits, sum(not part.tokens for part in hits.values())

    def has_hits(self, names: Sequence[Name]) -> list[bool]:
        """False for each name that surely has no hit, in a round trip or two for all of them."""
        queries = [page_queries.name_query(name, Filters()) for name in names]
        if not self._source:
            return any_hits(self._reader, self._pages.alias, queries)
        phrases = [document_queries.name_query(self._source, name, Filters(), []) for name in names]
        in_source = any_hits(self._reader, target(self._source.index), phrases)
        return list(map(any, zip(in_source, any_hits(self._workspace.engine, self._pages.alias, queries), strict=True)))

    def after(
        self, reranker: Reranker, name: Name, filters: Filters, seen: Collection[str], start: int, size: int
    ) -> dict[str, Part]:
        """The hits from place `start` on, among those that were not `seen`."""
        query = further_queries.without(self._name_query(name, filters, len(seen)), seen)
        body, index = self._in_order(query, "desc", size), target(self._documents.index)
        if start + size <= further_queries.RESULT_WINDOW:
            return self._joined(reranker, self._reader.search(index, {**body, "from": start})["hits"]["hits"])
        return self._joined(reranker, list(islice(self._reader.scan(index, body), start, start + size)))

    def unlike(
        self,
        reranker: Reranker,
        name: Name,
        filters: Filters,
        seen: Collection[str],
        known: further_queries.Known,
        size: int,
    ) -> dict[str, Part]:
        """The unseen hits that are least like the `known` people's."""
        query = further_queries.without(self._name_query(name, filters, len(seen)), seen)
        body = self._in_order(further_queries.unlike(query, known, self._phrase), "asc", size)
        return self._joined(reranker, self._reader.search(target(self._documents.index), body)["hits"]["hits"])

    def by_body(self, reranker: Reranker, name: Name, body: Json, size: int) -> tuple[Json, dict[str, Part]]:
        """The engine's answer to a search body, and the features of its first `size` hits."""
        if "query" not in body and "knn" not in body:
            body = {**body, "query": self._name_query(name, Filters(), size)}
        answer, top = self._reader.msearch(target(self._documents.index), [body, self._top_hits(body, size)])
        answer.pop("status", None)
        return answer, self._joined(reranker, top["hits"]["hits"])

    def may_read(self, id_: str) -> bool:
        return id_ in self.readable([id_])

    def readable(self, ids: Sequence[str]) -> set[str]:
        """Those documents that the reader sees, with all that their features were made from."""
        bodies = [
            {"query": page_queries.among(some), "_source": False, "size": further_queries.RESULT_WINDOW}
            for some in batched(ids, _IDS_AT_ONCE)
        ]
        answers = self._reader.msearch(target(self._documents.index), bodies)
        return {hit["_id"] for each in answers for hit in each["hits"]["hits"] if hit["_index"] not in self._screened}

    def _name_query(self, name: Name, filters: Filters, size: int) -> Json:
        if not self._source:
            return page_queries.name_query(name, filters)
        most = self._workspace.settings.limits.hits if filters.site else max(size, _KNOWN_SPELLINGS)
        body = document_queries.ranked_ids(page_queries.name_query(name, Filters(site=filters.site)), most)
        known = [] if self._screened else self._workspace.engine.search(self._pages.alias, body)["hits"]["hits"]
        return document_queries.name_query(self._source, name, filters, [hit["sort"][-1] for hit in known])

    def _phrase(self, text: str) -> Json:
        return document_queries.phrase(self._source, text) if self._source else page_queries.phrase(terms(text))

    def _in_order(self, query: Json, order: str, size: int) -> Json:
        return self._top_hits({"query": query, "sort": [{"_score": order}, "_doc" if self._source else "id"]}, size)

    def _top_hits(self, body: Json, size: int) -> Json:
        return document_queries.top_hits(body, size, self._documents.heading)

    def _joined(self, reranker: Reranker, hits: list[Json]) -> dict[str, Part]:
        headings: dict[str, Heading] = {}
        for hit in hits:
            heading = Heading(field_text(hit, self._documents.url), field_text(hit, self._documents.title))
            headings.setdefault(hit["_id"], heading)
        if any(hit["_index"] in self._screened for hit in hits):
            # Not just those hits: query expansion would show which terms of the others their hidden text holds.
            return {id_: featureless(heading) for id_, heading in headings.items()}
        return reranker.join(headings)

    @cached_property
    def _screened(self) -> set[str]:
        """The indices in which field-level security hides, from the reader, a field that features were made from."""
        if self._is_own:
            return set()
        seen, ours = (
            mapped_fields(engine, self._documents.index, self._documents.content)
            for engine in (self._reader, self._workspace.engine)
        )
        return {
            index
            for name, field in ours.items()
            for index in field.indices
            if name not in seen or index not in seen[name].indices
        }
