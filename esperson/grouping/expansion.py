"""Stage two: each cluster, largest first, pulls in the pages that a NAME+Q query finds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from esperson.linking.results import LinkedRecord

Holders = Callable[[Sequence[str]], Mapping[str, set[int]]]
"""Asks the engine which pages of the result set hold each term."""


class Trait(NamedTuple):
    """A feature by one of its occurrences, the cluster's pages that have it, and how many other pages do."""

    row: int
    pages: list[int]
    elsewhere: int


@dataclass(eq=False, slots=True)
class Cluster:
    """`added` gives the term of Q that pulled in each page that stage one had put elsewhere."""

    pages: list[int]
    record: LinkedRecord | None = None
    traits: list[Trait] = field(default_factory=list)
    added: dict[int, str] = field(default_factory=dict)


class TermChooser(Protocol):
    def terms(self, cluster: Cluster) -> Sequence[str]:
        """The cluster's Q, best first."""

    def admits(self, cluster: Cluster, page: int, home: Cluster, terms_held: int) -> bool:
        """Whether a page from `home` that holds this many terms of Q joins the cluster."""


def expand(
    clusters: Sequence[Cluster], chooser: TermChooser, holders_of: Holders, small: int, *, hard: bool
) -> list[Cluster]:
    """Clusters of up to `small` pages ask nothing. Two that are linked to different records stay apart."""
    home = {page: cluster for cluster in clusters for page in cluster.pages}
    waiting = set(home)
    terms: dict[Cluster, Sequence[str]] = {}
    holders: dict[str, set[int]] = {}

    def ask(asking: Sequence[Cluster]) -> None:
        terms.update({each: chooser.terms(each) if len(each.pages) > small else () for each in asking})
        if new := list(dict.fromkeys(term for each in asking for term in terms[each] if term not in holders)):
            holders.update(holders_of(new))

    # Only hard expansion changes a cluster before its turn, so soft expansion needs just this one request.
    ask(clusters)
    queue, done = sorted(clusters, key=_turn, reverse=True), []
    while queue:
        cluster = queue.pop()
        if waiting.isdisjoint(cluster.pages):
            continue
        waiting.difference_update(cluster.pages)
        if cluster not in terms:
            ask([cluster])
        for page, held in sorted(_matches(terms[cluster], holders, waiting).items()):
            apart = cluster.record and home[page].record and cluster.record != home[page].record
            if not apart and chooser.admits(cluster, page, home[page], len(held)):
                cluster.added[page] = held[0]
                if len(home[page].pages) == 1:
                    cluster.record = cluster.record or home[page].record
        waiting.difference_update(cluster.added)
        cluster.pages = sorted([*cluster.pages, *cluster.added])
        done.append(cluster)
        if hard and cluster.added:
            for page in cluster.added:
                home[page].pages.remove(page)
                terms.pop(home[page], None)
            queue.sort(key=_turn, reverse=True)
    return done


def _matches(terms: Sequence[str], holders: Mapping[str, set[int]], among: set[int]) -> dict[int, list[str]]:
    held: dict[int, list[str]] = {}
    for term in terms:
        for page in holders[term] & among:
            held.setdefault(page, []).append(term)
    return held


def _turn(cluster: Cluster) -> tuple[int, list[int]]:
    return -len(cluster.pages), cluster.pages
