"""What most hits share is a famous person's employer if it stands by the name, and otherwise a site's furniture.

The fit cannot learn this, since the hits of a web search come from many sites. Those of an archive or intranet do not.
"""

import numpy as np
from numpy.typing import NDArray

from esperson.grouping.display.page_texts import PageTexts
from esperson.grouping.entries import Entries
from esperson.grouping.hitset import HitSet

# The weight falls as the share of the hits goes from the first of these to the second.
_SHARES = 0.5, 0.8
_LEAST_WEIGHT = 0.05
_FEWEST_PAGES = 4
_REACH_WORDS = 12
_CHARACTERS_IN_A_WORD = 1.5
_USUALLY = 0.5
_SAMPLES = 5
_BREAKS = ("\n", "|", "｜", " - ", " – ")


def discount_boilerplate(hits: HitSet, words: PageTexts, entries: Entries, weights: NDArray[np.float32]) -> None:
    wide = np.flatnonzero(entries.pages_with >= max(hits.size * _SHARES[0], _FEWEST_PAGES))
    _, starts, feature, counts = np.unique(entries.feature[wide], True, True, True)
    rows = entries.row[wide]
    near = hits.distance[rows] <= _REACH_WORDS * (_CHARACTERS_IN_A_WORD if hits.name.japanese else 1)
    by_the_name = np.bincount(feature, near) / counts >= _USUALLY
    # A site's name at the end of a title is near a name that opens the text, but not in its sentence.
    for each in np.flatnonzero(by_the_name).tolist():
        own = slice(starts[each], starts[each] + counts[each])
        sample = rows[own][near[own]][:_SAMPLES].tolist()
        joined = [not any(mark in between for mark in _BREAKS) for between in map(words.up_to_the_name, sample)]
        by_the_name[each] = sum(joined) >= len(joined) * _USUALLY
    far = wide[~by_the_name[feature]]
    weights[far] *= np.interp(entries.pages_with[far] / hits.size, _SHARES, (1, _LEAST_WEIGHT))
