"""The steps from features to clusters, the same for every method."""

from collections.abc import Callable, Sequence

from esperson.grouping.clustering import cluster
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
from esperson.linking.results import LinkedRecord

Linker = Callable[[Sequence[str]], Sequence[LinkedRecord | None]]
"""Gives the record, if any, that each of these passages about the name is about."""

_ODDS_PER_STRICTNESS = 2.5
_OVERLAP_FACTOR_PER_STRICTNESS = 50.0
_LEAST_THRESHOLD = 1e-6
_CONTEXT_PAGES = 8
_CONTEXT_REACH = 300
_CONTEXT_MENTIONS = 2


def find_clusters(
    hits: HitSet,
    words: PageTexts,
    settings: GroupingSettings,
    model: Model,
    holders: Holders,
    link: Linker | None = None,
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
    clusters = [Cluster(pages) for pages in cluster(similarity, threshold)]
    if link:
        clusters = merge_by_record(clusters, link([_context(words, each) for each in clusters]))

    for each, traits in zip(clusters, telling_traits(hits, entries, weights, [c.pages for c in clusters]), strict=True):
        each.traits = traits
    if not settings.expansion:
        return clusters
    terms = (
        FlrTerms(hits, words, settings, model.background)
        if settings.expansion_terms == "flr"
        else TellingTerms(hits, words, clusters, similarity / max(threshold, _LEAST_THRESHOLD))
    )
    return expand(clusters, terms.query, holders, settings.expansion_size, hard=settings.expansion == "hard")


def merge_by_record(clusters: Sequence[Cluster], records: Sequence[LinkedRecord | None]) -> list[Cluster]:
    merged: dict[str | int, Cluster] = {}
    for number, (each, record) in enumerate(zip(clusters, records, strict=True)):
        whole = merged.setdefault(record.id if record else number, Cluster([], record))
        whole.pages = sorted(whole.pages + each.pages)
        if record and whole.record and record.confidence > whole.record.confidence:
            whole.record = record
    return list(merged.values())


def _context(words: PageTexts, own: Cluster) -> str:
    return "\n".join(words.passages(page, _CONTEXT_REACH, _CONTEXT_MENTIONS) for page in own.pages[:_CONTEXT_PAGES])
