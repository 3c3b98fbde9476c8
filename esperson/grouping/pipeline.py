"""The steps from features to clusters, the same for every method."""

from collections.abc import Callable, Sequence

from esperson.grouping.background import Background
from esperson.grouping.clustering import cluster
from esperson.grouping.expansion import Cluster, Holders, expand
from esperson.grouping.flr_terms import FlrTerms
from esperson.grouping.hitset import HitSet
from esperson.grouping.overlap import overlap_similarity
from esperson.grouping.settings import GroupingSettings
from esperson.grouping.telling import telling_traits
from esperson.grouping.weights import Weights
from esperson.grouping.wording import Words
from esperson.linking.results import LinkedRecord

Linker = Callable[[Sequence[str]], Sequence[LinkedRecord | None]]
"""Gives the record, if any, that each of these passages about the name is about."""

_TRAITS_OF_A_GROUP = 12
_TRAITS_OF_A_PAGE = 3
_CONTEXT_PAGES = 8
_CONTEXT_REACH = 300
_CONTEXT_MENTIONS = 2


def find_clusters(
    hits: HitSet,
    words: Words,
    settings: GroupingSettings,
    background: Background,
    holders: Holders,
    link: Linker | None,
) -> list[Cluster]:
    weights = Weights(hits, background)
    similarity = overlap_similarity(hits, settings, background)
    clusters = [Cluster(pages) for pages in cluster(similarity, settings.threshold)]
    if link:
        clusters = merge_by_record(clusters, link([_context(words, each) for each in clusters]))

    members = [each.pages for each in clusters]
    most = [_TRAITS_OF_A_GROUP if len(pages) > 1 else _TRAITS_OF_A_PAGE for pages in members]
    for each, traits in zip(
        clusters, telling_traits(hits, weights.entries, weights.salience, members, most), strict=True
    ):
        each.traits = traits
    if not settings.expansion:
        return clusters

    flr_terms = FlrTerms(hits, words, settings, background)

    def terms_of(own: Cluster) -> Sequence[str]:
        return flr_terms.of(own.pages) if len(own.pages) > settings.expansion_size else ()

    def admits(own: Cluster, page: int, other: Cluster) -> bool:
        return not (own.record and other.record)

    return expand(clusters, terms_of, holders, admits, hard=settings.expansion == "hard")


def merge_by_record(clusters: Sequence[Cluster], records: Sequence[LinkedRecord | None]) -> list[Cluster]:
    merged: dict[str | int, Cluster] = {}
    for number, (each, record) in enumerate(zip(clusters, records, strict=True)):
        whole = merged.setdefault(record.id if record else number, Cluster([], record))
        whole.pages = sorted(whole.pages + each.pages)
        if record and whole.record and record.confidence > whole.record.confidence:
            whole.record = record
    return list(merged.values())


def _context(words: Words, own: Cluster) -> str:
    return "\n".join(words.passages(page, _CONTEXT_REACH, _CONTEXT_MENTIONS) for page in own.pages[:_CONTEXT_PAGES])
