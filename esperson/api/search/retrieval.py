"""Runs searches where the documents are, as whoever is asking, and joins esperson's features to the hits."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice

from esperson.api.search.reranker import Reranker
from esperson.api.search.visibility import Visibility
from esperson.api.workspace import Workspace
from esperson.features.pages.packed import Heading, Part, featureless
from esperson.names.parsing import Name
from esperson.sources.pages.source_index import SourceIndex
from esperson.store import document_queries, further_queries, page_queries
from esperson.store.documents import target, with_ids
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
        self._source = SourceIndex.noted_in(pages.meta)
        self._index = target(self._source.index) if self._source else pages.alias
        # With our own pages and credentials, features and document are one.
        is_direct = reader is workspace.engine and not self._source
        self._visibility = None if is_direct else Visibility(workspace, reader, pages)

    def by_name(self, reranker: Reranker, name: Name, filters: Filters, size: int) -> tuple[int, dict[str, Part]]:
        """How many documents match, and the features of the best ones, by id in order of rank."""
        if not self._visibility:
            return reranker.store.search(name, filters, size)
        top = document_queries.top_hits({"query": self._name_query(name, filters, size)}, size)
        hits = self._reader.search(self._index, top)["hits"]
        return hits["total"]["value"], self._joined(reranker, hits["hits"])

    def for_record(
        self, reranker: Reranker, name: Name, filters: Filters, size: int, preferred: Preferred
    ) -> tuple[int, dict[str, Part], int]:
        """As `by_name`, with the `preferred` hits first. The last value counts the hits that have no features."""
        query = preferring(self._name_query(name, filters, size), preferred, self._phrase)
        if not self._visibility:
            return *reranker.store.best(query, size), 0
        found = self._reader.search(self._index, document_queries.top_hits({"query": query}, size))["hits"]
        hits = self._joined(reranker, found["hits"])
        return found["total"]["value"], hits, len(reranker.withheld.intersection(hits))

    def has_hits(self, names: Sequence[Name]) -> list[bool]:
        """False for each name that surely has no hit, in a few round trips for all of them."""
        signs = list(map(page_queries.signs_of, names))
        if not self._source:
            return any_hits(self._reader, self._pages.alias, signs)
        phrases = [document_queries.name_phrases(self._source, name) for name in names]
        in_source = any_hits(self._reader, self._index, phrases, len(self._source.searched))
        return list(map(any, zip(in_source, any_hits(self._workspace.engine, self._pages.alias, signs), strict=True)))

    def after(
        self, reranker: Reranker, name: Name, filters: Filters, seen: Collection[str], start: int, size: int
    ) -> dict[str, Part]:
        """The hits from place `start` on, among those that were not `seen`."""
        query = further_queries.without(self._name_query(name, filters, len(seen)), seen)
        body, index = self._in_order(query, "desc", size), self._index
        if start + size <= further_queries.RESULT_WINDOW:
            return self._joined(reranker, self._reader.search(index, {**body, "from": start})["hits"]["hits"])
        return self._joined(reranker, list(islice(self._reader.scan(index, body), start, start + size)))

    def unlike(
        self,
        reranker: Reranker,
        name: Name,
        filters: Filters,
        seen: Collection[str],
        words: Mapping[str, int],
        size: int,
    ) -> dict[str, Part]:
        """The unseen hits that have the least weight of these `words`."""
        query = further_queries.without(self._name_query(name, filters, len(seen)), seen)
        query = further_queries.resemblance(query, words, self._phrase)
        if not self._visibility:
            return reranker.store.best(query, size, order="asc")[1]
        body = self._in_order(query, "asc", size)
        return self._joined(reranker, self._reader.search(self._index, body)["hits"]["hits"])

    def by_body(self, reranker: Reranker, name: Name, body: Json, size: int) -> tuple[Json, dict[str, Part]]:
        """The engine's answer to a search body, and the features of its first `size` hits."""
        if "query" not in body and "knn" not in body:
            body = {**body, "query": self._name_query(name, Filters(), size)}
        answer, top = self._reader.msearch(self._index, [body, document_queries.top_hits(body, size)])
        answer.pop("status", None)
        return answer, self._joined(reranker, top["hits"]["hits"])

    def join(self, reranker: Reranker, hits: Mapping[str, Heading]) -> dict[str, Part]:
        """The features of hits that were found elsewhere. One that has none to show keeps the heading given here."""
        if not self._visibility:
            return reranker.join(hits)
        readable = self.readable(hits)
        found = reranker.join({id_: heading for id_, heading in hits.items() if id_ in readable})
        # Query expansion would otherwise tell which terms of the other hits their stored text holds.
        reranker.withheld.update(hits.keys() - readable)
        return {id_: found.get(id_) or featureless(heading) for id_, heading in hits.items()}

    def readable(self, ids: Iterable[str]) -> set[str]:
        """The pages whose documents the reader sees, with just the content that their features were made from."""
        if self._visibility:
            return self._visibility.current(ids)
        return {hit["_id"] for hit in with_ids(self._reader, self._index, list(ids), {})}

    def _name_query(self, name: Name, filters: Filters, size: int) -> Json:
        if not self._source:
            return page_queries.name_query(name, filters)
        most = self._workspace.settings.limits.hits if filters.site else max(size, _KNOWN_SPELLINGS)
        bodies = [
            document_queries.ranked_ids(page_queries.name_query(name, Filters(site=filters.site)), most),
            document_queries.ranked_ids(page_queries.only_inside_other_names(name), further_queries.RESULT_WINDOW),
        ]
        answers = self._workspace.engine.msearch(self._pages.alias, bodies)
        known, wrong = ([hit["sort"][-1] for hit in answer["hits"]["hits"]] for answer in answers)
        # A document that only its features find must still hold the name, and not hide it from the reader.
        body = {"post_filter": {"bool": {"must_not": self._phrase(name.text)}}}
        doubtful = {hit["_id"] for hit in with_ids(self._reader, self._index, known, body)}
        outdated = doubtful - self.readable(doubtful)
        current = [id_ for id_ in known if id_ not in outdated]
        return document_queries.name_query(self._source, name, filters, current, wrong)

    def _phrase(self, text: str) -> Json:
        return document_queries.phrase(self._source, text) if self._source else page_queries.phrase(terms(text))

    def _in_order(self, query: Json, order: str, size: int) -> Json:
        return document_queries.top_hits(
            {"query": query, "sort": [{"_score": order}, "_doc" if self._source else "id"]}, size
        )

    def _joined(self, reranker: Reranker, hits: list[Json]) -> dict[str, Part]:
        ids = [hit["_id"] for hit in hits]
        if not self._visibility:
            return reranker.join(dict.fromkeys(ids, Heading()))
        documents = self._visibility.of(ids)
        return self.join(reranker, {id_: Heading(document.url, document.title) for id_, document in documents.items()})
