import math

from esperson.linking.evidence import term_weight
from esperson.linking.name_match import Kind
from esperson.linking.scores import Score


def score(mention, counts, holder):
    raw = []
    for o in mention.options:
        w = {s: term_weight(s.term, o.profile, counts) for s in o.shared}
        z = (0 if o.match.kind is Kind.SAME else -2) + math.log1p(sum(w.values()) / 5) * 2 - 1
        raw.append((o, math.exp(z), sum(w.values()), sorted(w, key=w.get, reverse=True)))
    t = 1 + sum(r[1] for r in raw)
    return sorted((Score(o, e / t, s, 0, w) for o, e, s, w in raw), key=lambda s: -s.confidence)
