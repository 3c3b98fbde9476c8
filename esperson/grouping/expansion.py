"""Stage two: each cluster, largest first, pulls in the pages that a NAME+Q query finds."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from esperson.grouping.constraints import PageConstraints
from esperson.linking.results import Candidate, LinkedRecord, Reason

TermSearch = Callable[[Sequence[str], Collection[int]], Mapping[str, set[int]]]
"""Asks the engine which of these pages hold each of these terms."""


class Trait(NamedTuple):
    """A feature by one of its occurrences, the cluster's pages that have it, and how many other pages do."""

    row: int
    pages: list[int]
    elsewhere: int


@dataclass(eq=False, slots=True)
class Cluster:
    """`added` gives the term of Q that pulled in each page that stage one had put elsewhere.

    `confidence` is that each page belongs here. It leaves out those that are certain, and copies.
    """

    pages: list[int]
    record: LinkedRecord | None = None
    traits: list[Trait] = field(default_factory=list)
    added: dict[int, str] = field(default_factory=dict)
    candidates: tuple[Candidate, ...] = ()
    reason: Reason | None = None
    confidence: dict[int, float] = field(default_factory=dict)

    def take_link(self, other: "Cluster") -> None:
        self.record, self.candidates, self.reason = other.record, other.candidates, other.reason


class Query(NamedTuple):
    """A cluster's Q, best term first, and for each page that may join, how many of the terms it must hold."""

    terms: Sequence[str]
    needed: Mapping[int, int]


def expand(
    clusters: Sequence[Cluster],
    query_of: Callable[[Cluster], Query],
    search_terms: TermSearch,
    small: int,
    *,
    hard: bool,
    known: PageConstraints | None = None,
) -> list[Cluster]:
    """Clusters of up to `small` pages ask nothing. Two that are linked to different records stay apart."""
    home = {page: cluster for cluster in clusters for page in cluster.pages}
    waiting = set(home)
    found: dict[Cluster, dict[int, str]] = {}
    queue, done = sorted(clusters, key=_turn, reverse=True), []
    turns_left = {page: left for left, cluster in enumerate(queue) for page in cluster.pages}

    def useful_query(cluster: Cluster) -> Query:
        """Leaves out the pages that cannot join, since the engine's work grows with pages times terms."""
        terms, needed = query_of(cluster) if len(cluster.pages) > small else Query((), {})
        # Only hard expansion changes the order of turns.
        own = len(clusters) if hard else turns_left[cluster.pages[0]]
        needed = {page: count for page, count in needed.items() if count <= len(terms) and turns_left[page] < own}
        return Query(terms if needed else (), needed)

    def ask(asking: Sequence[Cluster]) -> None:
        queries = {each: useful_query(each) for each in asking}
        terms = list(dict.fromkeys(term for query in queries.values() for term in query.terms))
        pages_with = search_terms(terms, {page for query in queries.values() for page in query.needed}) if terms else {}
        found.update({each: _matches(query, pages_with) for each, query in queries.items()})

    # Only hard expansion changes a cluster before its turn, so soft expansion needs just this one request.
    ask(clusters)
    while queue:
        cluster = queue.pop()
        if waiting.isdisjoint(cluster.pages):
            continue
        waiting.difference_update(cluster.pages)
        if cluster not in found:
            ask([cluster])
        for page, term in found[cluster].items():
            if page in waiting and _may_join(page, home[page], cluster, known):
                cluster.added[page] = term
                if len(home[page].pages) == 1 and _standing(home[page]) > _standing(cluster):
                    cluster.take_link(home[page])
        waiting.difference_update(cluster.added)
        cluster.pages = sorted([*cluster.pages, *cluster.added])
        done.append(cluster)
        if hard and cluster.added:
            for page in cluster.added:
                home[page].pages.remove(page)
                found.pop(home[page], None)
            queue.sort(key=_turn, reverse=True)
    return done


def _standing(cluster: Cluster) -> tuple[bool, bool]:
    """A page that is absorbed takes its record, or its doubt, to a cluster that has less."""
    return bool(cluster.record), any(each.status != "no" for each in cluster.candidates)


def _may_join(page: int, home: Cluster, cluster: Cluster, known: PageConstraints | None) -> bool:
    if cluster.record and home.record:
        return False
    return not known or (
        known.allow([page], [*cluster.pages, *cluster.added])
        and np.count_nonzero(known.block == known.block[page]) == 1
    )


def _matches(query: Query, pages_with: Mapping[str, set[int]]) -> dict[int, str]:
    """The pages that hold enough terms, each with the best one."""
    held: dict[int, list[str]] = {}
    for term in query.terms:
        for page in pages_with[term] & query.needed.keys():
            held.setdefault(page, []).append(term)
    return {page: held[page][0] for page in sorted(held) if len(held[page]) >= query.needed[page]}


def _turn(cluster: Cluster) -> tuple[int, list[int]]:
    return -len(cluster.pages), cluster.pages
