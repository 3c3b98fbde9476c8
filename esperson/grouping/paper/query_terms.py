"""The paper's Q: a cluster's keywords of highest FLR, with its pages taken as one text."""

import numpy as np

from esperson.features.pages.packed import FeatureKind
from esperson.grouping.background import Background
from esperson.grouping.expansion import Cluster, Query
from esperson.grouping.hitset import HitSet
from esperson.grouping.paper.overlap import not_frequent
from esperson.grouping.paper.windows import within
from esperson.grouping.settings import GroupingSettings
from esperson.text.flr import flr_scores
from esperson.text.folding import has_japanese, tokens


class FlrTerms:
    def __init__(self, hits: HitSet, settings: GroupingSettings, background: Background) -> None:
        self._hits = hits
        near = hits.usable & within(hits, settings.keyword_window) & not_frequent(hits, background)
        self._keywords = np.flatnonzero(near & (hits.flr > 0))

    def query(self, cluster: Cluster) -> Query:
        hits, pages = self._hits, cluster.pages
        rows = self._keywords[np.isin(hits.page[self._keywords], pages)].tolist()
        phrases = list(map(self._words, rows))
        row_of = dict(zip(phrases, rows, strict=True))
        scores = flr_scores(phrases)
        best = sorted(scores, key=lambda phrase: (-scores[phrase], phrase))[: len(pages)]
        return Query([hits.label(row_of[phrase]) for phrase in best], dict.fromkeys(range(hits.size), 1))

    def _words(self, row: int) -> tuple[str, ...]:
        """Japanese has no spaces, so there a keyword's words are the features of that kind that start inside it."""
        hits = self._hits
        if not has_japanese(label := hits.label(row)):
            return tuple(tokens(label))
        rows, start = hits.rows_of(hits.page.item(row)), hits.start.item(row)
        inside = (
            (hits.start[rows] >= start) & (hits.start[rows] < start + len(label)) & (hits.part[rows] == hits.part[row])
        )
        words = rows.start + np.flatnonzero(inside & (hits.kind[rows] == FeatureKind.WORD))
        return tuple(map(hits.label, words.tolist())) or (label,)
