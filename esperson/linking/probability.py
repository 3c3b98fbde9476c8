"""The default scoring: the probability of each candidate, from all the evidence at once."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from esperson.linking.context_evidence import company_of, conflict_evidence, overlap_evidence, table_evidence
from esperson.linking.name_evidence import kind_evidence, mention_evidence, name_evidence
from esperson.linking.passages import Mention, Option
from esperson.linking.records import Counts
from esperson.linking.scores import KEY_PROBABILITY, Score
from esperson.linking.surroundings import Surroundings
from esperson.linking.weights import Signals, probabilities
from esperson.names.verdicts import RESPELT, WHOLE

_COMPARED = ("support", "close_support", "close_leading_terms", "kind_nearby", "like_its_company")
_ONE_BRANCH = 0.5


class Weighed(NamedTuple):
    evidence: Signals
    terms: dict[str, float]


def weigh(mention: Mention, counts: Counts) -> list[Weighed]:
    """The evidence for each of the mention's options."""
    near = Surroundings(mention)
    general, company = mention_evidence(near), company_of(mention, mention.others)
    matches = Counter(option.match.relation for option in mention.options)
    weighed = []
    for option in mention.options:
        profile = option.profile
        terms = {shared.term: counts.weight(shared.term, profile) for shared in option.shared}
        evidence = {
            **general,
            **name_evidence(mention, option, near, matches),
            **kind_evidence(option, near),
            **overlap_evidence(mention, option, terms, near),
            **conflict_evidence(mention, profile, near),
            **table_evidence(profile, company, counts),
        }
        weighed.append(Weighed(evidence, terms))
    if len(weighed) > 1:
        _compare(mention.options, [each.evidence for each in weighed])
    return weighed


def _compare(options: Sequence[Option], all_evidence: Sequence[Signals]) -> None:
    """Note how far each candidate trails the best of those whose names fit."""
    serious = [
        evidence
        for option, evidence in zip(options, all_evidence, strict=True)
        if option.match.relation in WHOLE or option.match.relation in RESPELT or evidence.get("surname")
    ]
    for name in _COMPARED:
        if best := max((evidence.get(name, 0) for evidence in serious), default=0):
            for evidence in all_evidence:
                evidence[f"trails_in_{name}"] = max(0, best - evidence.get(name, 0))


def score(mention: Mention, counts: Counts, key_holder: Option | None, weights: Mapping[str, float]) -> list[Score]:
    """The most likely candidate comes first."""
    weighed = weigh(mention, counts)
    chances = probabilities((each.evidence for each in weighed), weights)
    if key_holder:
        rest = 1 - KEY_PROBABILITY
        chances = [
            KEY_PROBABILITY * (option is key_holder) + rest * chance
            for option, chance in zip(mention.options, chances, strict=True)
        ]
    _credit_parents(mention.options, chances)
    scores = []
    for option, chance, (_, terms) in zip(mention.options, chances, weighed, strict=True):
        telling = sorted(option.shared, key=lambda shared: -terms[shared.term])
        cosine = len(terms) / math.sqrt(len(option.profile.terms) * len(mention.passage.terms)) if terms else 0.0
        scores.append(
            Score(option, chance, math.fsum(terms.values()), cosine, telling, "key" if option is key_holder else None)
        )
    return sorted(scores, key=lambda each: (-each.confidence, each.option.profile.id))


def _credit_parents(options: Sequence[Option], chances: list[float]) -> None:
    """A mention that could be any of a chain's branches means the chain."""
    if max(chances) >= _ONE_BRANCH:
        return
    places = {option.profile.id: at for at, option in enumerate(options)}
    branches = Counter(option.profile.parent for option in options)
    for at, option in enumerate(options):
        if (parent := option.profile.parent) in places and branches[parent] > 1 and parent != option.profile.id:
            chances[places[parent]] += chances[at]
            chances[at] = 0.0
