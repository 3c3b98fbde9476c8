"""Reads from a pages index."""

from collections.abc import Collection, Iterator, Sequence

from pybase64 import b64decode

from esperson.features.pages.packed import Part, unpack
from esperson.names.parsing import Name
from esperson.store import page_queries
from esperson.store.engine import MAX_CLAUSES, Engine
from esperson.text import folding
from esperson.values import Filters, Json

_OWN_CLAUSES = 8


class PageStore:
    def __init__(self, engine: Engine, index: str) -> None:
        self._engine, self._index = engine, index

    def search(self, name: Name, filters: Filters, size: int) -> tuple[int, dict[str, Part]]:
        """How many pages match, and the first part of the best ones, by id in order of rank."""
        return self.best(page_queries.name_query(name, filters), size)

    def leads(self, ids: Sequence[str]) -> dict[str, Part]:
        return self.best(page_queries.among(ids), len(ids))[1] if ids else {}

    def later_parts(self, ids: Sequence[str], name: Name, most: int, *, only_named: bool) -> dict[str, list[Part]]:
        if not ids:
            return {}
        answer = self._engine.search(self._index, page_queries.later_parts(ids, name, most, only_named=only_named))
        parts = {hit["sort"][0]: hit["inner_hits"]["parts"]["hits"]["hits"] for hit in answer["hits"]["hits"]}
        return {
            id_: [_part(part, "parts.sketch") for part in sorted(found, key=lambda part: part["_nested"]["offset"])]
            for id_, found in parts.items()
        }

    def holders(self, ids: Sequence[str], terms: Sequence[str], among: Collection[int]) -> dict[str, set[int]]:
        """Which pages hold each term, in one round trip. Pages go by their place in `ids`."""
        place = {ids[number]: number for number in among}
        folded = {term: folding.terms(term) for term in terms}
        found: dict[str, set[int]] = {term: set() for term in folded.values()}
        batches = list(_within_clause_limit(list(found)))
        answers = self._engine.msearch(self._index, [page_queries.expansion(list(place), batch) for batch in batches])
        for batch, answer in zip(batches, answers, strict=True):
            for hit in answer["hits"]["hits"]:
                for number in hit["matched_queries"]:
                    found[batch[int(number)]].add(place[hit["sort"][0]])
        return {term: found[folded[term]] for term in terms}

    def digests(self, ids: Sequence[str]) -> dict[str, str]:
        return {id_: source["digest"] for id_, source in self._engine.get(self._index, ids, _source="digest").items()}

    def best(self, query: Json, size: int) -> tuple[int, dict[str, Part]]:
        hits = self._engine.search(self._index, page_queries.ranked_leads(query, size))["hits"]
        return hits["total"]["value"], {hit["sort"][1]: _part(hit, "sketch") for hit in hits["hits"]}


def _part(hit: Json, field: str) -> Part:
    # Some servers leave out the padding.
    encoded = hit["fields"][field][0]
    return unpack(b64decode(encoded + "=" * (-len(encoded) % 4), validate=True))


def _within_clause_limit(terms: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    clauses = _OWN_CLAUSES
    for term in terms:
        size = term.count(" ") + 1
        if clauses + size > MAX_CLAUSES:
            yield batch
            batch, clauses = [], _OWN_CLAUSES
        batch.append(term)
        clauses += size
    if batch:
        yield batch
