"""Measures of screening. Only judged pages count."""

from collections.abc import Collection, Iterable, Sequence, Set
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple, Self

GROUPS_LOOKED_AT = 3


class Offer(NamedTuple):
    """A group that matches a client, or else is possible. Its pages are in order of rank."""

    pages: Sequence[str]
    matches: bool


@dataclass(frozen=True, slots=True)
class Outcome:
    """One client's. `reached` is whether one of the first three groups offered has a page of theirs."""

    present: bool
    page_f1: float
    alarm: bool
    reached: bool
    offered: int

    @classmethod
    def of(cls, offers: Sequence[Offer], own: Set[str], judged: Set[str]) -> Self:
        """`offers` are best first."""
        matching = {page for offer in offers if offer.matches for page in offer.pages if page in judged}
        f1 = 2 * len(matching & own) / (len(matching) + len(own)) if own else 0.0
        reached = any(not own.isdisjoint(offer.pages) for offer in offers[:GROUPS_LOOKED_AT])
        return cls(bool(own), f1, bool(matching), reached, len(offers))


@dataclass(frozen=True, slots=True)
class Scores:
    """`page_f1` and `reach` are means over the clients who are `present`, and the other two over those `absent`.

    A measure is None if there is no such client.
    """

    page_f1: float | None
    false_alarms: float | None
    reach: float | None
    offered: float | None
    present: int
    absent: int

    @classmethod
    def of(cls, outcomes: Collection[Outcome]) -> Self:
        present, absent = ([each for each in outcomes if each.present == wanted] for wanted in (True, False))
        return cls(
            _mean(each.page_f1 for each in present),
            _mean(each.alarm for each in absent),
            _mean(each.reached for each in present),
            _mean(each.offered for each in absent),
            len(present),
            len(absent),
        )


def next_question(offers: Sequence[Offer], judged: Set[str], asked: Set[str]) -> str | None:
    """What a reviewer is shown: the first judged page of the best group that they have not answered for."""
    open_pages = (page for offer in offers if asked.isdisjoint(offer.pages) for page in offer.pages)
    return next((page for page in open_pages if page in judged), None)


def _mean(values: Iterable[float]) -> float | None:
    return fmean(own) if (own := list(values)) else None
