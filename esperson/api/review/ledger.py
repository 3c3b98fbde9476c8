"""Fetches the decisions that bear on some pages, with the records that they name."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from esperson.api.screen.table import stored_records
from esperson.review.decisions import Decision
from esperson.review.subjects import is_about
from esperson.store.decisions import DecisionStore
from esperson.store.engine import Engine
from esperson.store.indices import Index, IndexKind
from esperson.values import Record


class Ledger:
    """It asks for nothing twice, so it is as old as its first request: make one for each search."""

    def __init__(self, engine: Engine, indices: Mapping[IndexKind, Index], reader: Engine | None = None) -> None:
        """Decisions about a record that `reader` may not see are left out."""
        self._engine, self._indices, self._reader = engine, indices, reader or engine
        self._by_page: defaultdict[str, dict[str, Decision]] = defaultdict(dict)
        self._by_record: defaultdict[str, dict[str, Decision]] = defaultdict(dict)
        self._asked_pages: set[str] = set()
        self._asked_records: set[str] = set()
        self.records: dict[str, Record] = {}

    def load(self, pages: Iterable[str] = (), records: Iterable[str] = ()) -> None:
        new_pages, new_records = set(pages) - self._asked_pages, set(records) - self._asked_records
        self._asked_pages |= new_pages
        self._asked_records |= new_records
        if index := self._indices.get("decisions"):
            store = DecisionStore(self._engine, index.alias)
            self.add(list(map(Decision.from_json, store.touching(new_pages, new_records))))

    def add(self, decisions: Sequence[Decision]) -> None:
        for each in decisions:
            for page in (*each.pages, *each.others):
                self._by_page[page][each.id] = each
            if each.record is not None:
                self._by_record[each.record][each.id] = each
        unknown = {each.record for each in decisions if each.record is not None} - self.records.keys()
        if unknown and (table := self._indices.get("records")):
            self.records |= stored_records(self._reader, table, list(unknown))

    def of_record(self, record: str) -> list[Decision]:
        self.load(records=[record])
        return oldest_first(self._by_record[record].values())

    def about(
        self, names: Sequence[str], pages: Collection[str], records: Collection[str] = (), *, whole: bool = False
    ) -> list[Decision]:
        """The decisions about these names on these pages and records, and on the pages merged with them.

        With `whole`, also all that can be reached from those, through any page or record.
        """
        found: dict[str, Decision] = {}
        seen_pages, seen_records = set(pages), set(records)
        while pages or records:
            self.load(pages, records)
            met = [self._by_page[page] for page in pages] + [self._by_record[record] for record in records]
            fresh = {id_: each for some in met for id_, each in some.items() if id_ not in found}
            new = [each for each in fresh.values() if is_about(each, names, self.records)]
            found |= {each.id: each for each in new}
            followed = [each for each in new if whole or each.kind == "merge"]
            pages = {page for each in followed for page in (*each.pages, *each.others)} - seen_pages
            records = {each.record for each in followed if each.record is not None} - seen_records
            seen_pages |= pages
            seen_records |= records
        return oldest_first(found.values())


def oldest_first(decisions: Iterable[Decision]) -> list[Decision]:
    return sorted(decisions, key=lambda each: (each.at, each.id))
