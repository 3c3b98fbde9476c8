"""The steps from features to clusters, the same for every method."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from esperson.grouping.clustering import cluster
from esperson.grouping.constraints import PageConstraints
from esperson.grouping.default.fragments import SURE_ODDS, fragment_similarity
from esperson.grouping.default.model import Model
from esperson.grouping.default.pairs import log_lengths, page_odds
from esperson.grouping.default.query_terms import TellingTerms
from esperson.grouping.default.weights import weigh, weighed_entries
from esperson.grouping.display.page_texts import PageTexts
from esperson.grouping.display.traits import telling_traits
from esperson.grouping.expansion import Cluster, Holders, expand
from esperson.grouping.hitset import HitSet
from esperson.grouping.paper.overlap import overlap_similarity
from esperson.grouping.paper.query_terms import FlrTerms
from esperson.grouping.settings import GroupingSettings
from esperson.linking.results import GroupLink

_ODDS_PER_STRICTNESS = 2.5
_OVERLAP_FACTOR_PER_STRICTNESS = 50.0
_LEAST_THRESHOLD = 1e-6


def find_clusters(
    hits: HitSet,
    words: PageTexts,
    settings: GroupingSettings,
    model: Model,
    holders: Holders,
    link: Callable[[Sequence[Cluster]], Sequence[GroupLink]] | None = None,
    known: PageConstraints | None = None,
) -> list[Cluster]:
    entries = weighed_entries(hits)
    weights = weigh(hits, words, entries, model)
    if settings.similarity == "overlap":
        similarity = overlap_similarity(hits, settings, model.background)
        threshold = min(settings.threshold * _OVERLAP_FACTOR_PER_STRICTNESS**settings.strictness, 1)
    else:
        odds = page_odds(hits, words, entries, weights, model) - settings.strictness * _ODDS_PER_STRICTNESS
        similarity = fragment_similarity(odds, log_lengths(hits), SURE_ODDS, model.fragments)
        threshold = settings.threshold
    clusters = [Cluster(pages) for pages in cluster(similarity, threshold, known)]
    if link:
        clusters = merge_by_record(clusters, link(clusters), known)

    for each, traits in zip(clusters, telling_traits(hits, entries, weights, [c.pages for c in clusters]), strict=True):
        each.traits = traits
    if not settings.expansion:
        return clusters
    terms = (
        FlrTerms(hits, words, settings, model.background)
        if settings.expansion_terms == "flr"
        else TellingTerms(hits, words, clusters, similarity / max(threshold, _LEAST_THRESHOLD))
    )
    return expand(
        clusters, terms.query, holders, settings.expansion_size, hard=settings.expansion == "hard", known=known
    )


def merge_by_record(
    clusters: Sequence[Cluster], links: Sequence[GroupLink], known: PageConstraints | None = None
) -> list[Cluster]:
    """Clusters of one record become one, surest first. One that must stay apart from it loses the record."""
    linked = [
        Cluster(each.pages, link.record, candidates=link.candidates, reason=link.reason)
        for each, link in zip(clusters, links, strict=True)
    ]
    owners: dict[str, Cluster] = {}
    for each in sorted(linked, key=lambda each: -each.record.confidence if each.record else 0):
        if not each.record or (owner := owners.setdefault(each.record.id, each)) is each:
            continue
        if not known or known.allow(owner.pages, each.pages):
            owner.pages, each.pages = sorted(owner.pages + each.pages), []
        else:
            each.record, each.reason = None, "tie"
            each.candidates = tuple(
                replace(one, status="possible") if one.status == "match" else one for one in each.candidates
            )
    return sorted((each for each in linked if each.pages), key=lambda each: each.pages[0])
