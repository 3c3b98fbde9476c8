"""Reads from a pages index."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from pybase64 import b64decode

from esperson.features.pages.packed import PART_FIELDS, Part, unpack
from esperson.names.parsing import Name
from esperson.store import page_queries
from esperson.store.engine import MAX_CLAUSES, Engine, in_halves
from esperson.text import folding
from esperson.values import Filters, Json

_OWN_CLAUSES = 8


class PageStore:
    def __init__(self, engine: Engine, index: str) -> None:
        self._engine, self._index = engine, index

    def search(self, name: Name, filters: Filters, size: int) -> tuple[int, dict[str, Part]]:
        """How many pages match, and the first part of the best ones, by id in order of rank."""
        return self.best(page_queries.name_query(name, filters), size)

    def first_parts(self, ids: Sequence[str]) -> dict[str, Part]:
        return dict(in_halves(lambda some: list(self.best(page_queries.among(some), len(some))[1].items()), ids))

    def later_parts(self, ids: Sequence[str]) -> dict[str, list[Part]]:
        return _later_parts([self._engine.search(self._index, page_queries.later_parts(ids))]) if ids else {}

    def parts_with(self, lengths: Mapping[str, int], name: Name, *, loosely: bool) -> dict[str, list[Part]]:
        """The later parts that may hold the name, of pages that have so many parts, in one round trip."""
        asked = ([id_ for id_, count in lengths.items() if count > field + 1] for field in range(PART_FIELDS))
        bodies = [page_queries.parts_with(ids, name, field, loosely=loosely) for field, ids in enumerate(asked) if ids]
        return _later_parts(self._engine.msearch(self._index, bodies)) if bodies else {}

    def size(self) -> int:
        return int(self._engine.search(self._index, {"size": 0, "track_total_hits": True})["hits"]["total"]["value"])

    def sample(self, size: int) -> dict[str, Part]:
        return _first_parts(self._engine.search(self._index, page_queries.sample(size))["hits"]["hits"])

    def pages_with(self, ids: Sequence[str], terms: Sequence[str], among: Collection[int]) -> dict[str, set[int]]:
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

    def best(self, query: Json, size: int, order: str = "desc") -> tuple[int, dict[str, Part]]:
        hits = self._engine.search(self._index, page_queries.ranked_first_parts(query, size, order))["hits"]
        return hits["total"]["value"], _first_parts(hits["hits"])


def _first_parts(hits: list[Json]) -> dict[str, Part]:
    # Each hit's packed form is let go as soon as it has been read.
    return {hit["sort"][1]: _part(hit.pop("fields")["first_part"][0], hit["sort"][2]) for hit in hits}


def _later_parts(answers: Sequence[Json]) -> dict[str, list[Part]]:
    found: dict[str, list[Part]] = {}
    for hit in (hit for answer in answers for hit in answer["hits"]["hits"]):
        found.setdefault(hit["sort"][0], []).extend(
            _part(each) for own in hit.get("fields", {}).values() for each in own
        )
    return {id_: sorted(parts, key=lambda part: part.number) for id_, parts in found.items()}


def _part(encoded: str, indexed_at: int = 0) -> Part:
    # Some servers leave out the padding.
    return unpack(b64decode(encoded + "=" * (-len(encoded) % 4), validate=True), indexed_at)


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
