import numpy as np

from esperson.grouping.entries import Entries
from esperson.sketch import Kind


class Weights:
    def __init__(self, hits, background):
        self.entries = e = Entries.of(hits, hits.kind != Kind.SITE_LINK)
        r = e.row
        self.salience = (
            np.clip(hits.rarity[r] - 10.0, 0, 14) / (1 + hits.distance[r] / 30) / (1 + background.spread(hits.key[r]))
        ).astype(np.float32)
