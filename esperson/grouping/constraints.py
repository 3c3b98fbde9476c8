"""What is known of some pages beforehand, and which no similarity overrules."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Constraints:
    """By page id. Ids that are not among the hits are ignored, and `together` wins where the two contradict.

    Each set in `together` is one person. In each pair in `apart`, no page of one side joins a page of the other.
    """

    together: Sequence[Collection[str]] = ()
    apart: Sequence[tuple[Collection[str], Collection[str]]] = ()

    def among(self, ids: Sequence[str]) -> "PageConstraints":
        number = {id_: page for page, id_ in enumerate(ids)}
        known = PageConstraints(np.arange(len(ids)))
        for same in self.together:
            known.join([number[id_] for id_ in same if id_ in number])
        sides: list[set[tuple[int, int]]] = [set() for _ in ids]
        for pair, both in enumerate(self.apart):
            for side, own in enumerate(both):
                for id_ in number.keys() & own:
                    sides[number[id_]].add((pair, side))
        known.part_by(list(map(frozenset, sides)), _on_opposite_sides, inferred=False)
        return known


@dataclass(slots=True)
class PageConstraints:
    """By page number. Pages with one `block` are one person."""

    block: NDArray[np.intp]
    _rules: list[tuple[dict[int, int], Callable[[int, int], bool]]] = field(default_factory=list)

    def join(self, pages: Sequence[int]) -> None:
        if pages:
            blocks = self.block[pages]
            self.block[np.isin(self.block, blocks)] = blocks.min()

    def part_by(
        self, marks: Sequence[Hashable], conflict: Callable[[Any, Any], bool], *, inferred: bool = True
    ) -> None:
        """Two pages stay apart if their marks conflict. Only pairs that are asked about are compared, each once.

        What was `inferred` of a joined page is ignored, or one misread page would cut its person's group in two.
        """
        if inferred:
            is_joined = (np.bincount(self.block)[self.block] > 1).tolist()
            marks = [None if joined else mark for mark, joined in zip(marks, is_joined, strict=True)]
        numbers: dict[Hashable, int] = {}
        marked = {page: numbers.setdefault(mark, len(numbers)) for page, mark in enumerate(marks) if mark}
        distinct = list(numbers)
        if len(distinct) > 1:
            self._rules.append((marked, cache(lambda one, other: conflict(distinct[one], distinct[other]))))

    def in_conflict(self, first: Sequence[int], second: Sequence[int]) -> tuple[set[int], set[int]]:
        """The pages of each side that must stay apart from some page of the other."""
        found: tuple[set[int], set[int]] = set(), set()
        for marked, conflict in self._rules:
            ours, theirs = ({marked[page] for page in side if page in marked} for side in (first, second))
            pairs = [(one, other) for one in ours for other in theirs if one != other and conflict(one, other)]
            for own, side, marks in zip(found, (first, second), map(set, zip(*pairs, strict=True)), strict=False):
                own.update(page for page in side if marked.get(page) in marks)
        return found

    def allow(self, first: Sequence[int], second: Sequence[int]) -> bool:
        """Whether these pages may be in one group with those."""
        return not self.in_conflict(first, second)[0]

    def dense(self) -> NDArray[np.bool_]:
        """For each two pages, whether they stay apart."""
        apart = np.zeros((len(self.block), len(self.block)), bool)
        for marked, conflict in self._rules:
            pages, marks, count = list(marked), list(marked.values()), max(marked.values()) + 1
            table = np.array(
                [[one != other and conflict(one, other) for other in range(count)] for one in range(count)]
            )
            apart[np.ix_(pages, pages)] |= table[np.ix_(marks, marks)]
        return apart


def _on_opposite_sides(one: frozenset[tuple[int, int]], other: frozenset[tuple[int, int]]) -> bool:
    return any((pair, 1 - side) in other for pair, side in one)
