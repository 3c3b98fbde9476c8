"""Compares every two pages once. All later steps work from that."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from esperson.features.pages.packed import FeatureKind
from esperson.grouping.background import Strangers
from esperson.grouping.default import page_traits
from esperson.grouping.default.model import Model
from esperson.grouping.default.weights import Described, conditions_of, describe, log_weights
from esperson.grouping.entries import Entries, Matrix
from esperson.grouping.hitset import HitSet

_NEAR = 300
_UNSEEN_PAGES = 10
_USUAL_COSINE = 0.25


class ComparedPages:
    """`counted` is false for copies, whose features are left out so that an article is evidence once.

    `similarity` is the weighted cosine of each two pages. `weights` are by entry.
    """

    def __init__(self, hits: HitSet, counted: NDArray[np.bool_], strangers: Strangers, model: Model) -> None:
        self.hits, self.counted, self.model, self._strangers = hits, counted, model, strangers
        self.entries = entries = Entries.of(hits, (hits.kind != FeatureKind.SITE_LINK) & counted[hits.page])
        self.conditions = conditions_of(hits, int(counted.sum()), strangers)
        described = self.described()
        full = np.exp(log_weights(entries, described, self.conditions, model))
        self.weights = weights = full * described.kept[entries.feature]
        self.is_boilerplate = described.kept < 1
        self.web_spread = described.of_features["spread on the web"]
        near = hits.distance[entries.row] < _NEAR
        # A topic vector was made of boilerplate too, and says so much less.
        self._trust = (entries.totals(weights * near) + 1e-6) / (entries.totals(full * near) + 1e-6)
        # The pivot keeps two nearly empty pages from looking alike.
        scale = (entries.totals(weights * weights) + np.float32(model.pivot)) ** np.float32(-model.power / 2)
        self.similarity = entries.products(weights * scale[entries.page])

    def described(self) -> Described:
        return describe(self.hits, self.entries, int(self.counted.sum()), self.model.background, self._strangers)

    @cached_property
    def topics(self) -> dict[str, Matrix]:
        """Rows whose products say how alike two pages' topics are: plainly, and beyond what all the hits share."""
        vectors = page_traits.topics(self.hits)
        trust = (self._trust * vectors.any(1))[:, None].astype(np.float32)
        usual = vectors[self.counted].sum(0) / np.float32(self.counted.sum() + _UNSEEN_PAGES)
        return {"plain": vectors * trust, "trust": trust, "own": page_traits.unit_rows(vectors - usual) * trust}

    @cached_property
    def measures(self) -> dict[str, Matrix]:
        return page_traits.measures(self.hits)

    @cached_property
    def choices(self) -> dict[str, page_traits.Choices]:
        return page_traits.choices(self.hits)


def topic_signals(one: dict[str, Matrix], other: dict[str, Matrix]) -> dict[str, Matrix]:
    """Of rows of `ComparedPages.topics`, or means of them. A page without a vector says nothing either way."""
    products = {name: np.einsum("ij,ij->i", one[name], other[name]) for name in one}
    return {"topic": products["plain"] - _USUAL_COSINE * products["trust"], "own topic": products["own"]}


def log_link(similarity: Matrix) -> Matrix:
    """About 0 where pages begin to be of one person."""
    return np.asarray(np.log(similarity + np.float32(0.002)) + 3)
