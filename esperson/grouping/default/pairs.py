"""The odds that two pages are about the same person."""

import math
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from esperson.features.pages.packed import FeatureKind, key_of, token_codes
from esperson.grouping.default.model import Model
from esperson.grouping.default.weights import USUAL_HITS
from esperson.grouping.display.page_texts import PageTexts
from esperson.grouping.entries import Entries, Matrix
from esperson.grouping.hitset import HitSet
from esperson.grouping.paper.overlap import direct_links

Signals = Mapping[str, NDArray[Any] | float]

NOTHING_SHARED = -20.0
"""The odds of two pages that have nothing of weight in common. No prior makes up for that."""

_FEWEST_HITS = 25
_USUAL_LOG_LENGTH = 5
_YEARS = range(1000, 2100)
_YEAR_REACH = 25
_LIFETIME = 70
_LONG_AGO = 1930
_JUNIOR_CODES = token_codes([key_of(suffix) for suffix in ("jr", "ii", "iii", "iv")])


def page_odds(hits: HitSet, words: PageTexts, entries: Entries, weights: NDArray[np.float32], model: Model) -> Matrix:
    """Log odds, from the weighted cosine of the pages and from `pair_signals`."""
    shape = model.cosine
    # The pivot keeps two nearly empty pages from looking alike, and the power softens the penalty for length.
    scale = (entries.totals(weights * weights) + shape["pivot"]) ** (-shape["power"] / 2)
    cosine = entries.products(weights * scale[entries.page])
    odds = add_signals(shape["weight"] * np.log(cosine + shape["floor"]), pair_signals(hits, words), model.pages)
    return np.where(cosine > shape["floor"], odds, np.float32(NOTHING_SHARED))


def add_signals(odds: Matrix, signals: Signals, coefficients: Mapping[str, float]) -> Matrix:
    for name, signal in signals.items():
        odds += np.float32(coefficients[name]) * signal
    return odds


def pair_signals(hits: HitSet, words: PageTexts) -> Signals:
    """What counts for or against two pages, besides the features that they share."""
    initial, site, year = _middle_initials(hits, words), _sites(hits), _years(hits)
    has_initial, dated, long_ago = initial > 0, year > 0, (year > 0) & (year < _LONG_AGO)
    mentions = np.log1p(np.bincount(hits.page_of_part[hits.part_of_mention], minlength=hits.size), dtype=np.float32)
    length, junior = log_lengths(hits), _juniors(hits)
    return {
        "base": 1.0,
        "hits": log_hits(hits.size),
        "same middle initial": (initial[:, None] == initial) & has_initial,
        "other middle initial": (initial[:, None] != initial) & has_initial & has_initial[:, None],
        "one middle initial": has_initial[:, None] ^ has_initial,
        "one junior": junior[:, None] ^ junior,
        "both junior": junior[:, None] & junior,
        "a lifetime apart": (np.abs(year[:, None] - year) > _LIFETIME) & dated & dated[:, None],
        "one long ago": long_ago[:, None] ^ long_ago,
        "both long ago": long_ago[:, None] & long_ago,
        "same site": (site[:, None] == site) & (site > 0),
        "direct link": direct_links(hits),
        "length": length[:, None] + length,
        "mentions": np.minimum.outer(mentions, mentions),
    }


def log_hits(count: int) -> float:
    """Among more hits, any two are less likely to be about one person. A very few must still earn their merges."""
    return math.log(min(max(count, _FEWEST_HITS), USUAL_HITS) / USUAL_HITS)


def log_lengths(hits: HitSet) -> NDArray[np.float32]:
    tokens = np.bincount(hits.page_of_part, np.diff(hits.first_token), hits.size)
    return np.log(tokens + 10, dtype=np.float32) - _USUAL_LOG_LENGTH


def _middle_initials(hits: HitSet, words: PageTexts) -> NDArray[np.int32]:
    """Each page's usual middle initial for the name. A page with several lists namesakes, and has none."""
    inside = np.flatnonzero(hits.mentions.middle_length)
    parts = hits.part_of_mention[inside]
    positions = hits.mentions.middle_start[inside] - hits.first_token[parts]
    seen: dict[int, list[str]] = {}
    for page, part, position in zip(hits.page_of_part[parts].tolist(), parts.tolist(), positions.tolist(), strict=True):
        opening = words.opening(part, position)
        if opening[0].isupper() or not opening[1:].isalpha():
            seen.setdefault(page, []).append(opening.casefold()[0])
    initials = np.zeros(hits.size, np.int32)
    for page, letters in seen.items():
        if len(set(letters)) <= 2:
            initials[page] = ord(max(letters, key=letters.count))
    return initials


def _juniors(hits: HitSet) -> NDArray[np.bool_]:
    """The pages on which the name is mostly followed by "Jr." or the like."""
    suffixed = np.isin(hits.codes.take(hits.mentions.end, mode="clip"), _JUNIOR_CODES)
    return np.bincount(hits.page_of_part[hits.part_of_mention], suffixed - 0.4, hits.size) > 0


def _sites(hits: HitSet) -> NDArray[np.uint32]:
    rows = np.flatnonzero(hits.kind == FeatureKind.SITE)
    sites = np.zeros(hits.size, np.uint32)
    sites[hits.page[rows]] = hits.key[rows]
    return sites


def _years(hits: HitSet) -> NDArray[np.int16]:
    """The median of the years that stand near the name on each page, or 0."""
    keys, values = _year_keys()
    rows = hits.sift(np.flatnonzero(hits.distance < _YEAR_REACH), keys)
    slots = keys.searchsorted(hits.key[rows]) % len(keys)
    found = keys[slots] == hits.key[rows]
    ordered = np.sort(hits.page[rows[found]] << 16 | values[slots[found]])
    pages, first, count = np.unique(ordered >> 16, return_index=True, return_counts=True)
    years = np.zeros(hits.size, np.int16)
    years[pages] = ordered[first + count // 2] & 0xFFFF
    return years


@cache
def _year_keys() -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
    keys, years = zip(*sorted((key_of(str(year)), year) for year in _YEARS), strict=True)
    return np.array(keys, np.uint32), np.array(years)
