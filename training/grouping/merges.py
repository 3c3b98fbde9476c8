"""Fits the regressions for merging and for confidence, on the choices that clustering itself comes to face."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from esperson import GroupingSettings
from esperson.grouping.default.comparison import ComparedPages
from esperson.grouping.default.confidence import member_signals
from esperson.grouping.default.merging import merged_labels, pages_by_label
from esperson.grouping.default.model import Conditions, Model, Signals, log_odds
from esperson.grouping.default.pairs import Pairs
from training.grouping.sets import AS_GIVEN, ResultSet

_LINKS = "base", "smaller's links"
_MORE_LINKS = "larger's links", "mean link"
_FACTS = (
    "same fuller name", "other fuller name", "same occupation", "other occupation", "same employer or dates",
    "other employer or dates", "years apart", "one long ago",
)  # fmt: skip
# What describes a whole result set, or its pages' length, tells corpora apart. In `always` it would not carry over.
MERGING = {
    "always": (*_LINKS, *_MORE_LINKS, *_FACTS, "topic", "larger's share"),
    "many sites": (
        *_LINKS, *_MORE_LINKS, "topic", "own topic", "lead over the larger's others", "smaller's size",
        "other occupation", "one has fuller name", "length", "mentions", "hits",
    ),
    "snippets": (*_LINKS, *_MORE_LINKS, "topic", "own topic", "smaller's size", "hits", "clusters by hits"),
    "many hits": (*_LINKS, *_MORE_LINKS, "topic"),
    "known collection": _LINKS,
    "no vectors": _LINKS,
    "few hits": (*_LINKS, "topic"),
    "Japanese": (*_LINKS, *_MORE_LINKS, "smaller's size", "years apart"),
}  # fmt: skip
CONFIDENCE = {
    "always": ("base", "best link", "mean link", "best link elsewhere", "topic", "own topic", "others", "hits"),
    "many sites": ("base", "mean link"),
    "no vectors": ("base",),
}
FIRST_GUESS = {"always": {"base": 1.0, "smaller's links": 1.4, "topic": 3.0}}

SHRINKAGE = {
    "always": 1e-4,
    "many sites": 1e-4,
    "known collection": 1e-3,
    "no vectors": 1e-3,
    "few hits": 5e-4,
    "many hits": 3e-4,
    "snippets": 1e-4,
    "Japanese": 3e-4,
}
# A stranger who is merged into a cluster with all the hits costs this much more than a missed merge.
SWALLOWING_COST = 2.0
_DRAWN_SET_WEIGHT = 0.3
_SET_WEIGHTS = {"kyoto": 0.3}
_EXPLORING_THRESHOLD = 0.4
_HOPELESS = 0.04


class Rows(NamedTuple):
    """Examples from one result set. `same` is the share of each that is right."""

    signals: Signals
    conditions: Conditions
    same: np.ndarray
    weight: np.ndarray


def fit_merging(sets: Sequence[ResultSet], compared: Sequence[ComparedPages], model: Model, passes: int = 2) -> Model:
    counts = Counter((each.source, each.variant) for each in sets)
    for _ in range(passes):
        rows = [
            own._replace(weight=own.weight * _weight(each) / counts[each.source, each.variant])
            for each, pages in zip(sets, compared, strict=True)
            for own in _merge_rows(each, pages, model)
        ]
        model = replace(model, merging=regression(rows, MERGING))
    return model


def fit_confidence(sets: Sequence[ResultSet], compared: Sequence[ComparedPages], model: Model) -> Model:
    counts = Counter((each.source, each.variant) for each in sets)
    rows = [
        own._replace(weight=own.weight * _weight(each) / counts[each.source, each.variant])
        for each, pages in zip(sets, compared, strict=True)
        if (own := member_rows(each, pages, model))
    ]
    return replace(model, confidence=regression(rows, CONFIDENCE))


def labels_of(source: ResultSet, pages: ComparedPages, model: Model, threshold: float) -> np.ndarray:
    def chance_of(pairs: Pairs, _: np.ndarray) -> np.ndarray:
        return expit(log_odds(model.merging, pages.conditions, pairs.signals))

    return merged_labels(pages, source.known[0], chance_of, threshold)


def member_rows(source: ResultSet, pages: ComparedPages, model: Model) -> Rows | None:
    """A page is right if it is of the person who has the most pages in its cluster."""
    members = (
        [page for page in own if pages.counted[page]]
        for own in pages_by_label(labels_of(source, pages, model, GroupingSettings().threshold))
    )
    if not (clusters := [own for own in members if len(own) > 1]):
        return None
    truth, same, weight = source.truth, [], []
    for own in clusters:
        counts = truth[:, own].sum(1)
        leading = truth[counts == counts.max()][:, own]
        # In a cluster of two strangers, neither is right.
        same.append(leading.mean(0) * (counts.max() > 1))
        weight.append(truth[:, own].any(0) * (counts.sum() > 1) / (truth.sum() + 10))
    return Rows(member_signals(pages, clusters), pages.conditions, np.concatenate(same), np.concatenate(weight))


def regression(rows: Sequence[Rows], layout: Mapping[str, Sequence[str]]) -> dict[str, dict[str, float]]:
    columns = [(condition, name) for condition, names in layout.items() for name in names]
    table = np.zeros((sum(len(each.same) for each in rows), len(columns)), np.float32)
    start = 0
    for each in rows:
        for column, (condition, name) in enumerate(columns):
            if each.conditions[condition]:
                table[start : start + len(each.same), column] = each.conditions[condition] * each.signals[name]
        start += len(each.same)
    same, weight = (np.concatenate(own).astype(np.float32) for own in zip(*(each[2:] for each in rows), strict=True))
    weight /= weight.sum()
    shrinkage, numbers = np.array([SHRINKAGE[condition] for condition, _ in columns]), np.zeros(len(columns))
    for _ in range(8):
        chance = expit(table @ numbers.astype(np.float32))
        curvature = (table * (weight * chance * (1 - chance))[:, None]).T @ table + np.diag(shrinkage)
        numbers -= np.linalg.solve(curvature, table.T @ (weight * (chance - same)) + shrinkage * numbers)
    fitted: dict[str, dict[str, float]] = {}
    for (condition, name), number in zip(columns, numbers.round(3).tolist(), strict=True):
        fitted.setdefault(condition, {})[name] = number
    return fitted


def _merge_rows(source: ResultSet, pages: ComparedPages, model: Model) -> list[Rows]:
    rows, truth = [], source.truth * pages.counted

    def chance_of(pairs: Pairs, label: np.ndarray) -> np.ndarray:
        chance = expit(log_odds(model.merging, pages.conditions, pairs.signals))
        people = np.zeros((len(pairs.size), len(truth)), np.float32)
        np.add.at(people, label, truth.T)
        judged = np.bincount(label, truth.any(0))
        one, other = judged[pairs.smaller], judged[pairs.larger]
        same = ((people[pairs.smaller] * people[pairs.larger]).sum(1) / np.maximum(one * other, 1)).clip(0, 1)
        cost = same + (1 - same) * (1 + SWALLOWING_COST * pairs.signals["larger's share"])
        weight = np.minimum(one, other) / (judged.sum() + 10) * cost
        kept = np.flatnonzero((weight > 0) & (chance > _HOPELESS))
        signals = {name: own[kept] if np.ndim(own) else own for name, own in pairs.signals.items()}
        rows.append(Rows(signals, pages.conditions, (same / cost)[kept], weight[kept]))
        return chance

    merged_labels(pages, source.known[0], chance_of, _EXPLORING_THRESHOLD)
    return [each._replace(weight=each.weight / len(rows)) for each in rows]


def _weight(source: ResultSet) -> float:
    return (1 if source.variant == AS_GIVEN else _DRAWN_SET_WEIGHT) * _SET_WEIGHTS.get(source.source, 1)
