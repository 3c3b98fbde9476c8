"""Which decisions are about a name. A page may name several people, and each has decisions of their own."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from rapidfuzz import fuzz

from esperson.names import are_in_conflict, names_of, parse_name
from esperson.review.decisions import Decision
from esperson.values import Record

_CORRECTED_SPELLING = 85


def name_texts(record: Record) -> tuple[str, ...]:
    return record.name, *(alias.text for alias in names_of(record).aliases)


def subject_of(decision: Decision, records: Mapping[str, Record]) -> tuple[str, ...]:
    """The names that it is about. There are none while the table lacks its record, or gives the id to someone else."""
    if decision.record is None:
        return (decision.name,)
    names = name_texts(records[decision.record]) if decision.record in records else ()
    is_same = any(
        _may_be_one(decision.name, name) or fuzz.ratio(decision.name, name) >= _CORRECTED_SPELLING for name in names
    )
    return (decision.name, *names) if is_same else ()


def is_about(decision: Decision, names: Sequence[str], records: Mapping[str, Record]) -> bool:
    return any(_may_be_one(own, name) for own in subject_of(decision, records) for name in names)


@lru_cache(maxsize=4096)
def _may_be_one(one: str, other: str) -> bool:
    return one == other or not are_in_conflict(parse_name(one), parse_name(other))
