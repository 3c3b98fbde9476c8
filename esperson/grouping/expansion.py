"""Stage two: each cluster, largest first, pulls in the pages that a NAME+Q query finds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from esperson.grouping.telling import Trait
from esperson.linking.results import LinkedRecord

Holders = Callable[[Sequence[str]], Mapping[str, set[int]]]
"""Asks the engine which pages of the result set hold each term."""


@dataclass(eq=False, slots=True)
class Cluster:
    """`added` gives the term of Q that pulled in each page that stage one had put elsewhere."""

    pages: list[int]
    record: LinkedRecord | None = None
    traits: list[Trait] = field(default_factory=list)
    added: dict[int, str] = field(default_factory=dict)


def expand(
    clusters: Sequence[Cluster],
    terms_of: Callable[[Cluster], Sequence[str]],
    holders_of: Holders,
    admits: Callable[[Cluster, int, Cluster], bool],
    *,
    hard: bool,
) -> list[Cluster]:
    """`terms_of` gives a cluster's Q. `admits` says whether a cluster may take a page from another."""
    home = {page: cluster for cluster in clusters for page in cluster.pages}
    waiting = set(home)
    terms = {cluster: terms_of(cluster) for cluster in clusters}
    holders: dict[str, set[int]] = {}

    def ask(wanted: Sequence[str]) -> None:
        if new := [term for term in dict.fromkeys(wanted) if term not in holders]:
            holders.update(holders_of(new))

    # Only hard expansion changes a cluster before its turn, so soft expansion needs just this one request.
    ask([term for own in terms.values() for term in own])
    queue, done = sorted(clusters, key=_turn, reverse=True), []
    while queue:
        cluster = queue.pop()
        if waiting.isdisjoint(cluster.pages):
            continue
        waiting.difference_update(cluster.pages)
        own = terms[cluster] if cluster in terms else terms_of(cluster)
        ask(own)
        for term in own:
            for page in sorted(holders[term] & waiting):
                if admits(cluster, page, home[page]):
                    cluster.added[page] = term
                    cluster.record = cluster.record or home[page].record
                    waiting.remove(page)
        cluster.pages = sorted([*cluster.pages, *cluster.added])
        done.append(cluster)
        if hard and cluster.added:
            for page in cluster.added:
                home[page].pages.remove(page)
                terms.pop(home[page], None)
            queue.sort(key=_turn, reverse=True)
    return done


def _turn(cluster: Cluster) -> tuple[int, list[int]]:
    return -len(cluster.pages), cluster.pages
