"""The baseline that a user would write: TF-IDF over the hits, and agglomerative clustering.

It is given the linkage and the threshold that score best on the whole set, which no user knows.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from itertools import pairwise
from typing import Final

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from esperson.evaluation.groups import Grouping, Scores, score
from esperson.text.folding import has_japanese, tokens

TFIDF = "tfidf"

_CHARACTERS = 20_000
_LINKAGES: Final = "single", "average"
_THRESHOLDS = np.geomspace(0.02, 0.6, 30).tolist()


class TfidfBaseline:
    def __init__(self, stop_words: Collection[str]) -> None:
        self._stop_words = stop_words
        self._scores: dict[tuple[str, float], dict[str, Scores]] = {}

    def add(self, name: str, texts: Mapping[str, str], people: Grouping) -> None:
        ids = list(texts)
        distances = squareform(1 - self._cosines(list(texts.values())), checks=False).clip(0) if ids else np.zeros(0)
        for method in _LINKAGES:
            tree = linkage(distances, method) if len(ids) > 1 else None
            for threshold in _THRESHOLDS:
                labels = range(len(ids)) if tree is None else fcluster(tree, 1 - threshold, "distance").tolist()
                groups: dict[int, list[str]] = {}
                for id_, label in zip(ids, labels, strict=True):
                    groups.setdefault(label, []).append(id_)
                self._scores.setdefault((method, threshold), {})[name] = score(list(groups.values()), people)

    def best(self) -> dict[str, Scores]:
        return max(self._scores.values(), key=lambda by_name: sum(each.f for each in by_name.values()))

    def _cosines(self, texts: list[str]) -> NDArray[np.float64]:
        columns: dict[str, int] = {}
        cells = [
            (row, columns.setdefault(term, len(columns)), count)
            for row, text in enumerate(texts)
            for term, count in self._terms(text[:_CHARACTERS]).items()
        ]
        rows, terms, counts = np.array(cells, np.intp).reshape(-1, 3).T
        weights = (1 + np.log(counts)) * (1 + np.log((1 + len(texts)) / (1 + np.bincount(terms)[terms])))
        weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
        vectors = csr_array((weights, (rows, terms)), (len(texts), len(columns) + 1))
        return np.asarray((vectors @ vectors.T).toarray())

    def _terms(self, text: str) -> Counter[str]:
        """Words, and in Japanese pairs of characters."""
        words = tokens(text)
        pairs = (one + other for one, other in pairwise(words) if has_japanese(one) and has_japanese(other))
        return Counter([*(word for word in words if len(word) > 1 and word not in self._stop_words), *pairs])
