"""Finds the earlier decisions that a new one contradicts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from esperson.review.decisions import Decision
from esperson.review.implications import Implications

_PAGES_SHOWN = 3


class Contradiction(NamedTuple):
    """`earlier` are the decisions without any one of which it would not arise."""

    reason: str
    earlier: list[Decision]

    def __str__(self) -> str:
        undo = " ".join(each.id for each in self.earlier[-1:])
        return (
            f"{self.reason} It contradicts {'; and '.join(map(_described, self.earlier))}. "
            f"If that was wrong, run `esperson review undo {undo}` first."
        )


def contradiction(new: Decision, earlier: Sequence[Decision]) -> Contradiction | None:
    """`earlier` are about the same name, oldest first."""
    if not (after := set(_faults([*earlier, new]))) or not (caused := after.difference(_faults(earlier))):
        return None
    reason, needed = min(caused), list(earlier)
    for each in earlier:
        rest = [other for other in needed if other is not each]
        if reason in _faults([*rest, new]):
            needed = rest
    return Contradiction(reason, needed)


def _faults(decisions: Sequence[Decision]) -> Iterator[str]:
    implied = Implications(decisions)
    for record, pages in implied.confirmed.items():
        for page in pages & implied.rejected.get(record, frozenset()):
            yield f"The page {page!r} would be both about the record {record!r} and not about it."
    yield from _merged_strangers(implied)
    yield from _joined_after_a_split(implied)


def _merged_strangers(implied: Implications) -> Iterator[str]:
    records: defaultdict[str, set[str | None]] = defaultdict(set)
    for each in implied.of_kind("confirm"):
        for page in each.pages:
            records[page].add(each.record)
    for person in {implied.with_merged(each.pages) for each in implied.of_kind("merge")}:
        for one, other in combinations(sorted(person & records.keys()), 2):
            if records[one].isdisjoint(records[other]):
                yield f"The pages {one!r} and {other!r} would be one person, but about different records."


def _joined_after_a_split(implied: Implications) -> Iterator[str]:
    splits = list(implied.of_kind("split"))
    people = {implied.with_merged(each.pages) for each in implied.of_kind("merge")}.union(implied.confirmed.values())
    for at, split in enumerate(splits):
        # Strangers are taken out of a group one by one, and two of them may well be the same stranger.
        later = (each.pages for each in splits[at + 1 :] if not set(each.others).isdisjoint(split.others))
        stayed = set(split.others).difference(*later)
        for person in people:
            for page in person.intersection(split.pages):
                for other in person & stayed:
                    yield f"The pages {page!r} and {other!r} would be both one person and two."


def _described(decision: Decision) -> str:
    pages = ", ".join(map(repr, decision.pages[:_PAGES_SHOWN]))
    if (more := len(decision.pages) - _PAGES_SHOWN) > 0:
        pages += f" and {more:,} more"
    did = {
        "confirm": f"confirmed {pages} for {decision.record!r}",
        "reject": f"rejected {pages} for {decision.record!r}",
        "merge": f"merged {pages}",
        "split": f"split off {pages}",
    }[decision.kind]
    note = f" (“{decision.note}”)" if decision.note else ""
    return f"decision {decision.id}, in which {decision.by or 'someone'} {did} on {decision.at[:10]}{note}"
