"""What is known of some pages beforehand, and which no similarity overrules."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components


class PageConstraints(NamedTuple):
    """By page number. Pages with one `block` are one person, and two that are `apart` are not."""

    block: NDArray[np.intp]
    apart: NDArray[np.bool_]

    def allow(self, first: Sequence[int], second: Sequence[int]) -> bool:
        """Whether these pages may be in one group with those."""
        return not self.apart[np.ix_(first, second)].any()


@dataclass(frozen=True, slots=True)
class Constraints:
    """By page id. Ids that are not among the hits are ignored, and `together` wins where the two contradict.

    Each set in `together` is one person. In each pair in `apart`, no page of one side joins a page of the other.
    """

    together: Sequence[Collection[str]] = ()
    apart: Sequence[tuple[Collection[str], Collection[str]]] = ()

    def among(self, ids: Sequence[str]) -> PageConstraints:
        number = {id_: page for page, id_ in enumerate(ids)}

        def pages(wanted: Collection[str]) -> list[int]:
            return [number[id_] for id_ in wanted if id_ in number]

        apart = np.zeros((len(ids), len(ids)), bool)
        for first, second in self.apart:
            apart[np.ix_(pages(first), pages(second))] = apart[np.ix_(pages(second), pages(first))] = True
        block = np.arange(len(ids))
        if links := [(own[0], page) for own in map(pages, self.together) for page in own]:
            graph = coo_matrix((np.ones(len(links)), np.array(links).T), apart.shape)
            block = connected_components(graph, directed=False)[1].astype(np.intp)
        return PageConstraints(block, apart & (block[:, None] != block))
