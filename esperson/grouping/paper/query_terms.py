"""The paper's Q: a cluster's keywords of highest FLR, with its pages taken as one text."""

import numpy as np

from esperson.features.pages.packed import FeatureKind
from esperson.grouping.background import Background
from esperson.grouping.display.page_texts import PageTexts
from esperson.grouping.expansion import Cluster, Query
from esperson.grouping.hitset import HitSet
from esperson.grouping.paper.overlap import not_frequent, within
from esperson.grouping.settings import GroupingSettings
from esperson.text.flr import flr_scores


class FlrTerms:
    def __init__(self, hits: HitSet, words: PageTexts, settings: GroupingSettings, background: Background) -> None:
        self._hits, self._words = hits, words
        near = hits.usable & within(hits, settings.keyword_window) & not_frequent(hits, background)
        self._keywords = np.flatnonzero(near & (hits.flr > 0))
        word_rows = np.flatnonzero(hits.kind == FeatureKind.WORD)
        self._word_tokens, self._word_keys = hits.token[word_rows], hits.key[word_rows].tolist()

    def query(self, cluster: Cluster) -> Query:
        hits, pages = self._hits, cluster.pages
        rows = self._keywords[np.isin(hits.page[self._keywords], pages)]
        firsts = self._word_tokens.searchsorted(hits.token[rows]).tolist()
        afters = self._word_tokens.searchsorted(hits.token[rows] + hits.length[rows]).tolist()
        phrases = [tuple(self._word_keys[first:after]) for first, after in zip(firsts, afters, strict=True)]
        row_of = dict(zip(phrases, rows.tolist(), strict=True))
        scores = flr_scores(phrase for phrase in phrases if phrase)
        best = sorted(scores, key=lambda phrase: (-scores[phrase], phrase))[: len(pages)]
        return Query([self._words.label(row_of[phrase]) for phrase in best], dict.fromkeys(range(hits.size), 1))
