"""Stage one: group-average agglomerative clustering."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from esperson.grouping.entries import Matrix

# Keeps rounding from merging clusters of similarity 0, or from parting those that are just at the threshold.
_TOLERANCE = 1e-9


def cluster(similarity: Matrix, threshold: float) -> list[list[int]]:
    """Merge until the best pair is below the threshold. Similarities are from 0 to 1, and 0 never merges."""
    if len(similarity) < 2:
        return [[page] for page in range(len(similarity))]
    tree = linkage(1 - squareform(similarity, checks=False).astype(np.float64), "average")
    labels = fcluster(tree, 1 - max(float(np.float32(threshold)) - _TOLERANCE, _TOLERANCE), "distance")
    clusters: dict[int, list[int]] = {}
    for page, label in enumerate(labels.tolist()):
        clusters.setdefault(label, []).append(page)
    return list(clusters.values())
