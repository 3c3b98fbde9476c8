"""Searches for the hits past those that were seen. They do no I/O."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from esperson.values import Json

RESULT_WINDOW = 10_000
"""The engine refuses `from` and `size` that add up to more."""

# One word may be shared by chance, such as a city.
_MARKS_OF_ONE_PERSON = 2


class Known(NamedTuple):
    """Who was found already. `marks` are each one's surest phrases, and `usual` weighs what else their pages say."""

    marks: list[list[str]]
    usual: Mapping[str, float]


def without(query: Json, seen: Collection[str]) -> Json:
    return {"bool": {"must": query, "must_not": {"ids": {"values": list(seen)}}}}


def unlike(query: Json, known: Known, phrase: Callable[[str], Json]) -> Json:
    """Leaves out the known people's pages. The score is how much the rest resemble them, so sort it ascending."""
    theirs = [
        {"bool": {"should": list(map(phrase, marks)), "minimum_should_match": _MARKS_OF_ONE_PERSON}}
        for marks in known.marks
        if len(marks) >= _MARKS_OF_ONE_PERSON
    ]
    alike = [{"constant_score": {"filter": phrase(text), "boost": weight}} for text, weight in known.usual.items()]
    return {"bool": {"filter": query, "must_not": theirs, "should": alike}}
