"""The steps from features to clusters, the same for every method."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from esperson.grouping.background import Strangers
from esperson.grouping.constraints import PageConstraints
from esperson.grouping.copies import originals
from esperson.grouping.default.comparison import ComparedPages
from esperson.grouping.default.confidence import confidences
from esperson.grouping.default.merging import merged_labels, pages_by_label
from esperson.grouping.default.model import Model, log_odds, probability
from esperson.grouping.default.page_traits import add_conflicts
from esperson.grouping.default.pairs import Pairs
from esperson.grouping.default.query_terms import evidence_query
from esperson.grouping.display.traits import traits_of
from esperson.grouping.entries import Matrix
from esperson.grouping.expansion import Cluster, TermSearch, expand
from esperson.grouping.hitset import HitSet, Indices
from esperson.grouping.settings import GroupingSettings
from esperson.linking.results import GroupLink

_ODDS_PER_STRICTNESS = 2.5
_OVERLAP_FACTOR_PER_STRICTNESS = 50.0


class Clustering(NamedTuple):
    """`original` is, for each page, the one that it is a copy of, or itself."""

    clusters: list[Cluster]
    original: list[int]


def find_clusters(
    hits: HitSet,
    settings: GroupingSettings,
    model: Model,
    known: PageConstraints,
    strangers: Strangers,
    search_terms: TermSearch | None = None,
    link: Callable[[Sequence[Cluster]], Sequence[GroupLink]] | None = None,
) -> Clustering:
    """`known` gains what the hits themselves show."""
    decided = np.bincount(known.block)[known.block] > 1
    original = np.arange(hits.size)
    if settings.similarity == "weighted":
        add_conflicts(hits, known)
        original = originals(hits, known)
    pages = ComparedPages(hits, original == np.arange(hits.size), strangers, model)
    clusters = list(map(Cluster, stage_one(pages, settings, known)))
    if link:
        clusters = merge_by_record(clusters, link(clusters), known)
    for each, traits in zip(clusters, traits_of(pages, [each.pages for each in clusters]), strict=True):
        each.traits = traits
    if settings.expansion and search_terms:
        clusters = _expanded(clusters, pages, settings, known, search_terms)
    for each, found in zip(clusters, confidences(pages, [each.pages for each in clusters]), strict=True):
        by_record = each.confidence
        each.confidence = {page: max(own, by_record.get(page, 0)) for page, own in found.items() if not decided[page]}
    return Clustering(clusters, original.tolist())


def stage_one(pages: ComparedPages, settings: GroupingSettings, known: PageConstraints) -> list[list[int]]:
    if settings.similarity == "overlap":
        # SciPy's clustering takes long to import, and the default has no use for it.
        from esperson.grouping.paper.clustering import cluster
        from esperson.grouping.paper.overlap import overlap_similarity

        threshold = min(settings.threshold * _OVERLAP_FACTOR_PER_STRICTNESS**settings.strictness, 1)
        return cluster(overlap_similarity(pages.hits, settings, pages.model.background), threshold, known)

    def chance_of(pairs: Pairs, _: Indices) -> Matrix:
        odds = log_odds(pages.model.merging, pages.conditions, pairs.signals)
        return probability(odds - settings.strictness * _ODDS_PER_STRICTNESS)

    return pages_by_label(merged_labels(pages, known, chance_of, settings.threshold))


def _expanded(
    clusters: Sequence[Cluster],
    pages: ComparedPages,
    settings: GroupingSettings,
    known: PageConstraints,
    search_terms: TermSearch,
) -> list[Cluster]:
    from esperson.grouping.paper.query_terms import FlrTerms

    by_flr = settings.expansion_terms == "flr"
    query = (
        FlrTerms(pages.hits, settings, pages.model.background).query if by_flr else partial(evidence_query, pages.hits)
    )
    return expand(
        clusters, query, search_terms, settings.expansion_size, hard=settings.expansion == "hard", known=known
    )


def merge_by_record(
    clusters: Sequence[Cluster], links: Sequence[GroupLink], known: PageConstraints | None = None
) -> list[Cluster]:
    """Clusters of one record become one. Of two that must stay apart, the one with less support loses the record."""
    linked = [
        Cluster(each.pages, link.record, candidates=link.candidates, reason=link.reason)
        for each, link in zip(clusters, links, strict=True)
    ]
    owners: dict[str, Cluster] = {}
    for each in sorted(linked, key=_support, reverse=True):
        if not each.record or (owner := owners.setdefault(each.record.id, each)) is each:
            continue
        if not known or known.allow(owner.pages, each.pages):
            # The record vouches for a page that is like no other of its group.
            for side in (owner, each):
                owner.confidence |= dict.fromkeys(side.pages if len(side.pages) == 1 else (), each.record.confidence)
            owner.pages, each.pages = sorted(owner.pages + each.pages), []
            if owner.record and each.record.confidence > owner.record.confidence:
                owner.take_link(each)
        else:
            each.record, each.reason = None, "tie"
            each.candidates = tuple(
                replace(one, status="possible") if one.status == "match" else one for one in each.candidates
            )
    return sorted((each for each in linked if each.pages), key=lambda each: each.pages[0])


def _support(cluster: Cluster) -> tuple[bool, float]:
    """A reviewer's certainty first, and then the expected number of the record's pages."""
    confidence = cluster.record.confidence if cluster.record else 0
    return confidence == 1, confidence * len(cluster.pages)
