"""What is frequent everywhere, and so tells no one apart. It is fixed, so a user's own pages never change it."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from esperson.features.pages.packed import key_of

_SLOT_BITS = 18
# The background is English. For what it lacks, a word is taken to spread as English words of its rarity do.
_SPREAD_BY_RARITY = np.interp(range(256), (9, 11, 13, 15, 17, 19), (55, 37, 27, 16, 7, 0)).astype(np.uint8)


class Background:
    """For each common feature's key, in the results for how many unrelated names it was seen."""

    def __init__(self, spread: Mapping[int, int]) -> None:
        # A direct table is far quicker to look up than a sorted one. Of two keys in a slot, the commoner stays.
        self._keys = np.zeros(1 << _SLOT_BITS, np.uint32)
        self._spread = np.zeros(1 << _SLOT_BITS, np.uint8)
        ordered = sorted(spread, key=spread.__getitem__)
        keys = np.array(ordered, np.uint32)
        self._keys[keys >> 32 - _SLOT_BITS] = keys
        self._spread[keys >> 32 - _SLOT_BITS] = [spread[key] for key in ordered]

    def spread(self, keys: NDArray[np.uint32], rarity: NDArray[np.uint8]) -> NDArray[np.uint8]:
        slots = (keys >> 32 - _SLOT_BITS).astype(np.intp)
        return np.where(self._keys.take(slots) == keys, self._spread.take(slots), _SPREAD_BY_RARITY.take(rarity))


@cache
def shipped_background() -> Background:
    lines = files(__package__).joinpath("background.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return Background({key_of(feature): int(spread) for spread, *features in rows for feature in features})
