"""The paper's stage one: group-average agglomerative clustering."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from esperson.grouping.constraints import PageConstraints
from esperson.grouping.entries import Matrix

# Keeps rounding from merging clusters of similarity 0, or from parting those that are just at the threshold.
_TOLERANCE = 1e-9
# One such distance puts the mean of any two clusters past the threshold.
_NEVER = 1e12


def cluster(similarity: Matrix, threshold: float, known: PageConstraints | None = None) -> list[list[int]]:
    """Merge until the best pair is below the threshold. Similarities are from 0 to 1, and 0 never merges."""
    if len(similarity) < 2:
        return [[page] for page in range(len(similarity))]
    distance = 2 - squareform(similarity, checks=False).astype(np.float64)
    if known:
        distance[squareform(known.dense(), checks=False)] = _NEVER
        distance[squareform(known.block[:, None] == known.block, checks=False)] = 0
    tree = linkage(distance, "average")
    labels = fcluster(tree, 2 - max(float(np.float32(threshold)) - _TOLERANCE, _TOLERANCE), "distance")
    clusters: dict[int, list[int]] = {}
    for page, label in enumerate(labels.tolist()):
        clusters.setdefault(label, []).append(page)
    return list(clusters.values())
