"""How likely each page is to belong where it was put."""

import math
from collections.abc import Sequence

import numpy as np

from esperson.grouping.default.comparison import ComparedPages, log_link, topic_signals
from esperson.grouping.default.model import Signals, log_odds, probability
from esperson.grouping.entries import BLOCK, Matrix

_SUREST = 0.999


def confidences(pages: ComparedPages, clusters: Sequence[Sequence[int]]) -> list[dict[int, float]]:
    """For each cluster, by page. A page that is alone is left out, and so is a copy."""
    members = [[page for page in own if pages.counted[page]] for own in clusters]
    members = [own if len(own) > 1 else [] for own in members]
    if not any(members):
        return [{} for _ in clusters]
    odds = log_odds(pages.model.confidence, pages.conditions, member_signals(pages, [own for own in members if own]))
    chances = iter(probability(odds).astype(float).clip(max=_SUREST).round(3).tolist())
    return [{page: next(chances) for page in own} for own in members]


def member_signals(pages: ComparedPages, clusters: Sequence[Sequence[int]]) -> Signals:
    """For each page of each of these clusters, which have two or more: how it stands to the others there."""
    links: list[Matrix] = []
    for own in clusters:
        for start in range(0, len(own), BLOCK):
            rows = pages.similarity[own[start : start + BLOCK]]
            inside = rows[:, own]
            rows[:, own] = 0
            links.append(np.stack([inside.max(1), inside.sum(1) / (len(own) - 1), rows.max(1)]))
    best, mean, outside = log_link(np.concatenate(links, axis=1))
    members, sizes = np.concatenate(clusters), np.array(list(map(len, clusters)))
    others = np.repeat(sizes - 1, sizes).astype(np.float32)
    topics = {name: rows[members] for name, rows in pages.topics.items()}
    rest = {
        name: (np.add.reduceat(rows, sizes.cumsum() - sizes).repeat(sizes, 0) - rows) / others[:, None]
        for name, rows in topics.items()
    }
    return {
        "base": 1.0,
        "best link": best,
        "mean link": mean,
        "best link elsewhere": outside,
        **topic_signals(topics, rest),
        "others": np.log(others),
        "hits": math.log(min(pages.counted.sum(), 150) / 100),
    }
