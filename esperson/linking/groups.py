"""Links groups of hits to records. Every group has the name, so only context and keys can tell which is whose."""

import math
from collections.abc import Sequence

from esperson.features.record_lookups import close_lookup
from esperson.features.record_names import name_words
from esperson.features.record_terms import terms_in
from esperson.linking.evidence import term_weight
from esperson.linking.name_match import Kind, match_of
from esperson.linking.profiles import Counts, Profile, Table
from esperson.linking.results import LinkedRecord
from esperson.linking.settings import LinkingSettings
from esperson.spelling import has_japanese


def link_groups(
    name: str, contexts: Sequence[str], table: Table, settings: LinkingSettings
) -> list[LinkedRecord | None]:
    words = name_words(name)
    (hits,) = table.candidates([close_lookup(words, in_capitals=False, other_script=has_japanese(name))], 1000)
    profiles = [
        p
        for p in map(Profile.of, hits)
        if (m := match_of(words, p)) and m.kind in (Kind.SAME, Kind.NICKNAME, Kind.VARIANT)
    ]
    if not profiles:
        return [None] * len(contexts)
    wanted = {t for p in profiles for t in p.terms} - {t for t, _, _ in terms_in(name)}
    held = [{t for t, _, _ in terms_in(c)} & wanted for c in contexts]
    records, found = table.counts({"context": sorted(set().union(*held))})
    counts = Counts(records, found["context"], {})
    out: list[LinkedRecord | None] = []
    for terms in held:
        odds = [
            math.exp(min(30, -4 + 0.25 * sum(term_weight(t, p, counts) for t in terms if t in p.terms)))
            for p in profiles
        ]
        best = max(range(len(odds)), key=odds.__getitem__)
        confidence = odds[best] / (1 + sum(odds))
        out.append(
            LinkedRecord(profiles[best].id, profiles[best].name, round(confidence, 4)) if confidence >= 0.5 else None
        )
    return out
