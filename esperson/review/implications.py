"""What follows from the decisions about one name, taken together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from esperson.review.decisions import Decision

Pages = frozenset[str]

_MARKS = {"confirm": "confirmed", "reject": "rejected", "merge": "merged", "split": "split"}


class Implications:
    """Merged pages are one person, so what is decided of one of them holds for all.

    A page may be confirmed for several records: it may name a father and a son, or the table may list someone twice.
    `decisions` are oldest first.
    """

    def __init__(self, decisions: Sequence[Decision]) -> None:
        self.decisions = decisions
        self._merged: dict[str, Pages] = {}
        for merge in self.of_kind("merge"):
            whole = self.with_merged(merge.pages)
            self._merged.update(dict.fromkeys(whole, whole))
        self.confirmed, self.rejected = self._by_record("confirm"), self._by_record("reject")

    def of_kind(self, kind: str) -> Iterator[Decision]:
        return (each for each in self.decisions if each.kind == kind)

    def with_merged(self, pages: Sequence[str]) -> Pages:
        return frozenset(pages).union(*{self._merged[page] for page in pages if page in self._merged})

    def people(self, first: str | None = None) -> dict[Pages, str | None]:
        """Disjoint sets of pages that are one person each, with the record if it is known.

        A page of several records goes to `first`, or else to the record that it was first confirmed for.
        """
        people: dict[Pages, str | None] = {}
        taken: set[str] = set()
        for record in sorted(self.confirmed, key=lambda record: record != first):
            if own := self.confirmed[record] - taken:
                people[own] = record
                taken |= own
        return people | {pages: None for pages in self._merged.values() if taken.isdisjoint(pages)}

    def apart(self, first: str | None = None) -> list[tuple[Pages, Pages]]:
        """Pairs of sets that no group may join. None of them parts one of `people`."""
        people = self.people(first)
        known = [pages for pages, record in people.items() if record]
        pairs = [(one, other) for at, one in enumerate(known) for other in known[:at]]
        pairs += [(pages, self.rejected[record]) for pages, record in people.items() if record in self.rejected]
        pairs += [(frozenset(each.pages), self.left_behind(each)) for each in self.decisions if each.others]
        person = {page: pages for pages in people for page in pages}
        kept = [(one, other.difference(one, *{person[p] for p in one if p in person})) for one, other in pairs]
        return [(one, other) for one, other in kept if other]

    def left_behind(self, decision: Decision) -> Pages:
        """The pages that it left in their group, less those that were rejected in their turn."""
        return frozenset(decision.others) - self.rejected.get(decision.record or "", frozenset())

    def marks(self, record: str | None) -> dict[str, str]:
        """How each decided page is marked in a group of this record, or of none. The latest decision counts."""
        ordered = sorted(self.decisions, key=lambda each: record is not None and each.record == record)
        return {
            page: _MARKS[each.kind]
            for each in ordered
            if each.kind != "reject" or record is None or each.record == record
            for page in each.pages
        }

    def _by_record(self, kind: str) -> dict[str, Pages]:
        pages: defaultdict[str, list[str]] = defaultdict(list)
        for each in self.of_kind(kind):
            pages[each.record or ""] += each.pages
        return {record: self.with_merged(own) for record, own in pages.items()}
