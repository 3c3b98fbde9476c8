"""The paper's windows, which count words where the rest of grouping counts characters."""

import numpy as np
from numpy.typing import NDArray

from esperson.grouping.hitset import HitSet
from esperson.text.folding import token_matches


def within(hits: HitSet, words: int | None) -> NDArray[np.bool_]:
    """The rows that start at most so many words from a mention, or from the top of a page that has none."""
    if words is None:
        return np.ones(len(hits.key), bool)
    mentions: dict[int, list[int]] = {}
    for number, page in enumerate(hits.pages):
        for start in [each.start for each in page.mentions] or [0]:
            part, offset = hits.place_of(number, start)
            mentions.setdefault(part, []).append(offset)
    near = np.zeros(len(hits.key), bool)
    for part, offsets in mentions.items():
        rows = slice(*hits.part.searchsorted(np.array([part, part + 1], np.int32)))
        starts = np.array([found.start() for found in token_matches(hits.parts[part].text)])
        near[rows] = (
            np.abs(starts.searchsorted(hits.start[rows])[:, None] - starts.searchsorted(offsets)).min(1) <= words
        )
    return near & hits.in_text
