"""The Q of `expansion_terms="telling"`: a cluster's evidence that some other hits have too.

One generic term can wreck a group, so a page must hold several.
"""

from esperson.grouping.expansion import Cluster, Query
from esperson.grouping.hitset import HitSet

_MOST_TERMS = 6
_NEEDED = 3


def evidence_query(hits: HitSet, cluster: Cluster) -> Query:
    shared = (each.row for each in cluster.traits if 0 < each.elsewhere <= len(each.pages))
    terms = [hits.label(row) for row in shared if hits.in_text[row]][:_MOST_TERMS]
    return Query(terms, dict.fromkeys(range(hits.size), _NEEDED))
