"""Evidence from what a text and a record have in common, and from where they disagree."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice
from math import log1p

from esperson.facts.kinds import PERSON
from esperson.linking.passages import Mention, Option
from esperson.linking.records import Counts, KnownRecord
from esperson.linking.surroundings import Surroundings, is_area, is_year
from esperson.linking.weights import Signals
from esperson.names.verdicts import WHOLE
from esperson.text.terms import DECADE, stem

_LEAD_TERMS = 40
_KEY_WORDS = 25


def overlap_evidence(mention: Mention, option: Option, weights: Mapping[str, float], near: Surroundings) -> Signals:
    """`weights` has the weight of each shared term. Logarithms keep the tenth term from counting as the first did."""
    profile = option.profile
    size = len(profile.terms)
    if not size:
        return {}
    close = leading = both = 0.0
    for shared in option.shared:
        weight, place = weights[shared.term], profile.terms[shared.term]
        close += weight / (1 + shared.distance / 5)
        leading += weight / (1 + place / 15)
        both += 1 / (1 + place / 8) / (1 + shared.distance / 4)
    unmatched = log1p(sum(weight for term, weight in near.neighbours.items() if term not in profile.terms) / 5)
    evidence = {
        "support": log1p(profile.by_phrase(weights) / 8),
        "close_support": log1p(close / 4),
        "leading_support": log1p(leading / 4),
        "close_leading_terms": log1p(both * 4),
        "best_term": max(weights.values(), default=0) / 10,
        "chance_overlap": log1p(min(len(mention.passage.terms), 200) * size / 1000),
        "long_record": log1p(max(0, size - 30) / 30),
        "unmatched_neighbours": unmatched * log1p(size / 30) / 2,
    }
    if near.lower_case:
        evidence["lower_case_support"] = evidence["close_leading_terms"]
    if profile.kind == PERSON and not any(term[0] == DECADE for term in islice(profile.terms, _LEAD_TERMS)):
        # Someone listed without life dates is seldom the best known bearer of the name, as a celebrity is.
        evidence["unsupported_private_person"] = max(0, 1 - sum(weights.values()) / 8) * min(1, 0.3 + 2 * unmatched)
    if any(profile.terms.keys().isdisjoint(terms) for terms in near.qualifiers):
        evidence["qualifier_missing"] = log1p(size / 30)
    return evidence


def conflict_evidence(mention: Mention, profile: KnownRecord, near: Surroundings) -> Signals:
    """Years, areas and phone numbers can speak against a record, where other words can only fail to speak for it."""
    evidence: Signals = {}
    lead = list(islice(profile.terms, _LEAD_TERMS))
    if near.decades and (decades := [int(term[1:]) for term in lead if term[0] == DECADE]):
        evidence["years_apart"] = log1p(min(abs(ours - theirs) for ours in decades for theirs in near.decades))
        years = list(filter(is_year, lead))
        evidence["same_year"] = max((near.years.get(year, 0) for year in years[:2]), default=0)
        evidence["before_its_time"] = max(near.decades) < min(decades) or bool(
            years and near.years and int(max(near.years)) < int(min(years)) - 1
        )
    if near.areas and near.areas.isdisjoint(profile.terms):
        evidence["other_area"] = any(map(is_area, lead))
    if any(key.startswith("tel:") for key in profile.keys):
        phones = mention.keys_after(_KEY_WORDS)
        evidence["other_phone"] = any(key.startswith("tel:") for key in phones) and phones.isdisjoint(profile.keys)
    return evidence


def company_of(mention: Mention, others: Sequence[Mention]) -> dict[str, float]:
    """The leading terms of the records that the mentions near this one may mean."""
    company: dict[str, float] = defaultdict(float)
    for other in {each.words: each for each in others if set(each.words).isdisjoint(mention.words)}.values():
        likely = [option for option in other.options if option.match.relation in WHOLE] or other.options
        for option in likely:
            for term in islice(option.profile.terms, _LEAD_TERMS):
                company[term] += 1 / len(likely)
    return company


def table_evidence(profile: KnownRecord, company: Mapping[str, float], counts: Counts) -> Signals:
    references = log1p(max(0, counts.terms.get(profile.name_term, 0) - 1)) / 2
    evidence = {"referred_to": references, "referred_to_in_full": references * (len(profile.words) > 1)}
    if company:
        own = set(map(stem, profile.words))
        lead = islice(zip(profile.terms, profile.rarities, strict=True), _LEAD_TERMS)
        alike = (
            min(company[term], 1.5) * max(0, min(bits, 18) - 10)
            for term, bits in lead
            if term in company and term not in own and term[0] != DECADE
        )
        evidence["like_its_company"] = log1p(sum(alike) / 8)
    return evidence
