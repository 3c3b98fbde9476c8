"""How much each feature of each page says about the person who is named there."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from esperson.features.pages.packed import FeatureKind
from esperson.grouping.background import Background, Strangers
from esperson.grouping.default.model import Conditions, Model
from esperson.grouping.entries import Entries, Matrix
from esperson.grouping.hitset import HitSet

Attributes = dict[str, NDArray[np.integer[Any]]]

_PER_MILLE = 1000
# Among a thousand hits, a feature of two would otherwise pass for a feature of one.
_LEAST_SHARE = 6
_MOST_COUNTED = 100
_NEAR = 100
_FEW_HITS, _MANY_HITS = (8, 40), (200, 600)
_SNIPPET_LENGTH = 500
# A share of a few hits, or of a few strangers, is taken as one of this many more.
_UNSEEN_PAGES = 20
# Boilerplate loses weight as its share of the hits goes from the first of these to the second.
_BOILERPLATE_SHARES = 0.6, 0.9
_EVERYDAY_SHARES = 0.3, 0.7  # the same, by its share of the collection
_BOILERPLATE_WEIGHT = 0.05
_FEWEST_BOILERPLATE_PAGES = 4
# The chance that two hits are from different sites, at which they begin to count as from many, and count fully.
_SITE_DIVERSITY = 0.5, 0.85


class Described(NamedTuple):
    """What a weight depends on, for each entry and for each feature. `kept` is below 1 for boilerplate."""

    of_entries: Attributes
    of_features: Attributes
    kept: Matrix


def describe(hits: HitSet, entries: Entries, pages: int, background: Background, strangers: Strangers) -> Described:
    """`pages` is how many hits count, without copies."""
    row, pages_with = entries.row, entries.pages_with
    keys, distance, in_sentence = hits.key[row[entries.first[:-1]]], hits.distance[row], hits.in_sentence[row]
    near = distance < _NEAR
    near_elsewhere = np.bincount(entries.feature, near)[entries.feature] - near
    of_entries: Attributes = {
        "kind": hits.kind[row],
        "rarity": hits.rarity[row],
        "distance": distance,
        "in the name's sentence": in_sentence.view(np.uint8),
        "count": np.minimum(entries.count, _MOST_COUNTED),
        "near the name elsewhere": _per_mille(near_elsewhere + 0.5, pages_with[entries.feature] + 1),
    }
    of_features: Attributes = {
        "share of the hits": np.maximum(
            _per_mille(pages_with - 1, pages + _UNSEEN_PAGES), (pages_with > 1) * _LEAST_SHARE
        ),
        "spread on the web": background.listed.of(keys),
        "share of the collection": _per_mille(strangers.having.of(keys), strangers.pages + _UNSEEN_PAGES),
    }
    # What most hits share is a famous person's employer if it stands with the name, and otherwise a site's furniture.
    is_apart = (np.bincount(entries.feature, in_sentence) < pages_with / 2) & (pages_with >= _FEWEST_BOILERPLATE_PAGES)
    share = is_apart * pages_with / pages * (1 - _from_many_sites(hits))
    kept = np.interp(share, _BOILERPLATE_SHARES, (1, _BOILERPLATE_WEIGHT)).astype(np.float32)
    kept *= np.interp(of_features["share of the collection"] / _PER_MILLE, _EVERYDAY_SHARES, (1, _BOILERPLATE_WEIGHT))
    return Described(of_entries, of_features, kept)


def log_weights(entries: Entries, described: Described, conditions: Conditions, model: Model) -> Matrix:
    """For each entry, before boilerplate is discounted."""

    def total(attributes: Attributes) -> Matrix:
        return np.asarray(sum(model.log_weights(name, conditions).take(values) for name, values in attributes.items()))

    return total(described.of_entries) + total(described.of_features)[entries.feature]


def conditions_of(hits: HitSet, pages: int, strangers: Strangers) -> Conditions:
    """Hits from many sites have no everyday words of their own, and those of a known collection are known."""
    return {
        "always": 1.0,
        "many sites": (many_sites := _from_many_sites(hits)),
        "snippets": many_sites * sum(len(page.text) < _SNIPPET_LENGTH for page in hits.pages) / hits.size,
        "known collection": strangers.pages / (strangers.pages + _UNSEEN_PAGES),
        "no vectors": sum(not len(page.parts[0].vectors) for page in hits.pages) / hits.size,
        "few hits": float(np.interp(np.log(pages), np.log(_FEW_HITS), (1, 0))),
        "many hits": float(np.interp(np.log(pages), np.log(_MANY_HITS), (0, 1))),
        "Japanese": float(hits.japanese.mean()),
    }


def _from_many_sites(hits: HitSet) -> float:
    sites = Counter(hits.key[hits.kind == FeatureKind.SITE].tolist())
    unknown = hits.size - sites.total()
    diversity = 1 - (sum(count**2 for count in sites.values()) + unknown**2) / hits.size**2
    return float(np.interp(diversity, _SITE_DIVERSITY, (0, 1)))


def _per_mille(counts: NDArray[Any], total: NDArray[Any] | int) -> NDArray[np.int16]:
    return np.asarray(counts * _PER_MILLE / total, np.int16)
