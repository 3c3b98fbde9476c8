"""The features that tell a cluster from the rest of the hits, which are its evidence."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from esperson.features.pages.packed import FeatureKind
from esperson.grouping.default.comparison import ComparedPages
from esperson.grouping.entries import stable_order
from esperson.grouping.expansion import Trait

# What a reader finds informative. A phrase's words carry most of its weight, so phrases need the larger factors.
_APPEAL = np.zeros(len(FeatureKind), np.float32)
_APPEAL[[FeatureKind.WORD, FeatureKind.PROPER_WORD, FeatureKind.KEYWORD, FeatureKind.TITLE]] = 0.5, 0.4, 1.8, 1.3
_APPEAL[[FeatureKind.PERSON, FeatureKind.ORGANISATION, FeatureKind.LOCATION]] = 1.0, 1.6, 0.9
_APPEAL[[FeatureKind.CONTACT, FeatureKind.LINK, FeatureKind.SITE]] = 0.9, 0.5, 0.1
# Seen for a third of unrelated names, as "Privacy Policy" is.
_COMMON_ON_THE_WEB = 20
_TRAITS_OF_A_GROUP = 12
_TRAITS_OF_A_PAGE = 3


def traits_of(pages: ComparedPages, clusters: Sequence[Sequence[int]]) -> list[list[Trait]]:
    """The best traits of each of these disjoint clusters. In one of several articles, a trait is in two or more."""
    entries, hits = pages.entries, pages.hits
    label = np.empty(hits.size, np.int32)
    label[np.concatenate(clusters)] = np.repeat(np.arange(len(clusters)), list(map(len, clusters)))
    is_alone = np.bincount(label, pages.counted) == 1
    # By the name, even a common word such as "baker" says something.
    is_dull = ((pages.web_spread >= _COMMON_ON_THE_WEB)[entries.feature] & ~hits.in_sentence[entries.row]) | (
        pages.is_boilerplate[entries.feature]
    )
    appeal = pages.weights * _APPEAL[hits.kind[entries.row]] * ~is_dull
    owner, pages_with = label[entries.page], entries.pages_with
    chosen = np.flatnonzero((appeal > 0) & (is_alone[owner] | (pages_with > 1)[entries.feature]))
    # Sorted so, the entries of one feature in one cluster are a run.
    chosen = chosen[stable_order(owner[chosen].astype(np.uint32))]
    owner, feature, appeal = owner[chosen], entries.feature[chosen], appeal[chosen]
    starts = np.flatnonzero(np.diff(owner, prepend=-1) | np.diff(feature, prepend=-1))
    inside, anywhere = np.diff(starts, append=len(chosen)), pages_with[feature[starts]]
    total = np.bincount(np.repeat(np.arange(len(starts)), inside), appeal)
    score = total * inside / anywhere * ((inside > 1) | is_alone[owner[starts]])
    first_run = owner[starts].searchsorted(np.arange(len(clusters) + 1)).tolist()
    rows, page = entries.row[chosen], entries.page[chosen]

    def trait(run: int) -> Trait:
        start, count = starts.item(run), inside.item(run)
        own = slice(start, start + count)
        return Trait(rows.item(start + appeal[own].argmax()), page[own].tolist(), anywhere.item(run) - count)

    found = []
    for alone, (start, end) in zip(is_alone.tolist(), pairwise(first_run), strict=True):
        best = start + (-score[start:end]).argsort()[: _TRAITS_OF_A_PAGE if alone else _TRAITS_OF_A_GROUP]
        found.append([trait(run) for run in best.tolist() if score.item(run) > 0])
    return found
