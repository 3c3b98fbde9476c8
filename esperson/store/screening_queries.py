"""Searches for the pages of one record. They do no I/O."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from esperson.values import Json

_FACT_BOOST = 20
_DECIDED_BOOST = 1e6


class Preferred(NamedTuple):
    """What is read first where a name has too many hits: the `decided` pages, then those with the record's `facts`.

    The `confirmed` pages are hits even without the name.
    """

    facts: Sequence[str] = ()
    decided: Collection[str] = ()
    confirmed: Collection[str] = ()


def preferring(named: Json, preferred: Preferred, phrase: Callable[[str], Json]) -> Json:
    """A rare fact counts for more than a common one, and any for more than how often a page has the name."""
    first = [{"bool": {"should": list(map(phrase, preferred.facts)), "boost": _FACT_BOOST}}] if preferred.facts else []
    if preferred.decided:
        first.append({"constant_score": {"filter": _ids(preferred.decided), "boost": _DECIDED_BOOST}})
    if preferred.confirmed:
        named = {"bool": {"should": [named, _ids(preferred.confirmed)]}}
    return {"bool": {"must": named, "should": first}} if first else named


def _ids(ids: Collection[str]) -> Json:
    return {"ids": {"values": list(ids)}}
