"""The evidence for each candidate, as named numbers."""

import math

from esperson.linking.profiles import Counts, Profile

_RECORD_BITS = 6
_IMAGINED_RECORDS = 200


def term_weight(term: str, profile: Profile, counts: Counts) -> float:
    others = max(counts.terms.get(term, 1) - 1, 0) / (counts.records + _IMAGINED_RECORDS)
    return max(0.0, -math.log2(others + 2.0 ** (_RECORD_BITS - profile.rarities[profile.terms[term]])))
