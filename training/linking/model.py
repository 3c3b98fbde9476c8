"""The evidence that linking weighs, and the fit of its weights: a conditional logit with "no record" as one choice."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

FOR, AGAINST, EITHER = (0, None), (None, 0), (None, None)

Meanings = Mapping[str, tuple[tuple[int | None, int | None], str]]

# A weight's sign is fixed by common sense, so that no one set can teach the model something that holds only there.
MENTION_EVIDENCE: dict[str, Meanings] = {
    "constant": {"constant": (EITHER, "The odds before any evidence")},
    "how the name matches": {
        "other_name": (AGAINST, "A mined nickname, initials, other middle names, or the other script"),
        "acronym": (AGAINST, "One is the other's acronym"),
        "edge_of_name": (AGAINST, "The mention is the start or the end of the name"),
        "middle_of_name": (AGAINST, "The mention is elsewhere in the name"),
        "unspaced_part": (AGAINST, "Part of a Japanese name, which may not be a word of it"),
        "misspelt": (AGAINST, "One or two slips"),
        "longer_than_name": (AGAINST, "The mention holds the name, and more"),
        "loose_match": (AGAINST, "They only share some words, or a start"),
        "spelling_gap": (AGAINST, "How far a respelling is from the name"),
        "share_unsaid": (AGAINST, "The share of the name that the mention lacks"),
        "telling_words_unsaid": (AGAINST, "The rarity of the words that the mention lacks"),
        "complement": (AGAINST, "The mention only completes the name, as in 'Music of Sichuan'"),
        "full_name_in_text": (FOR, "The whole name is elsewhere in the text"),
        "rest_of_name_in_text": (FOR, "The share of the missing words that are in the text"),
        "name_of_a_row": (FOR, "The whole name of a record that has no description"),
    },
    "rivals": {
        "namesakes": (AGAINST, "Log of the number of records with exactly this name"),
        "exact_rival": (AGAINST, "Another record has exactly this name"),
        "inexact_rivals": (AGAINST, "Log of the number of other partial matches"),
        "trails_in_support": (AGAINST, "The gap to the best rival"),
        "trails_in_close_support": (AGAINST, "The gap to the best rival"),
        "trails_in_close_leading_terms": (AGAINST, "The gap to the best rival"),
    },
    "rarity of the name": {
        "rare_proper_name": (FOR, "The rarity of a capitalised mention's words"),
        "rare_whole_name": (FOR, "The same, where the mention is the whole name"),
        "common_personal_name": (AGAINST, "A person's name is made of common words"),
    },
    "lower-case mentions": {
        "lower_case": (EITHER, "The mention is in lower case, in a text that has capitals"),
        "inside_a_clause": (AGAINST, "It is followed by another lower-case word"),
        "lower_case_support": (FOR, "Shared terms close by, which count for more when case gives no sign of a name"),
        "lower_case_kind": (FOR, "A word for the record's kind close by, likewise"),
        "item_of_a_list": (FOR, "It stands between commas or the like"),
        "among_names": (FOR, "The share of its neighbours that are not in lower case"),
    },
    "kind of entity": {
        "kind_nearby": (FOR, "How close a word for the record's kind is"),
        "trails_in_kind_nearby": (AGAINST, "The gap to the best rival"),
        "person": (EITHER, "The record is a person"),
        "place_in_a_name": (AGAINST, "The mention follows 'in', and is only part of a name that is no place's"),
        "surname": (FOR, "The mention ends a person's name"),
        "given_name": (FOR, "The mention starts a person's name"),
        "short_for_organisation": (FOR, "The mention starts or ends an organisation's name"),
        "common_noun": (FOR, "A lower-case mention, and a record of a common noun"),
        "unquoted_title": (AGAINST, "The record is a work or the like, and the mention has no quotes"),
    },
    "shared terms": {
        "support": (FOR, "The weight of the shared terms"),
        "close_support": (FOR, "The same, by closeness to the mention"),
        "leading_support": (FOR, "The same, by how early the record has them"),
        "close_leading_terms": (FOR, "The number of shared terms, by both"),
        "best_term": (FOR, "The weight of the rarest shared term"),
        "chance_overlap": (AGAINST, "How much texts of these lengths share by chance"),
        "long_record": (EITHER, "The record has much to say"),
        "unmatched_neighbours": (AGAINST, "Rare words by the mention that a long record lacks"),
        "unsupported_private_person": (AGAINST, "A person without life dates, whom nothing in the text points to"),
        "qualifier_missing": (AGAINST, "The record lacks the words that qualify the mention"),
    },
    "years, areas and phones": {
        "same_year": (FOR, "One of the record's first years is by the mention"),
        "years_apart": (AGAINST, "Log of the decades between the text and the record"),
        "before_its_time": (AGAINST, "The text's years all precede the record's"),
        "other_area": (AGAINST, "The text names a Japanese town, and the record another"),
        "other_phone": (AGAINST, "The phone after the mention is not the record's"),
    },
    "references from other records": {
        "referred_to": (FOR, "Log of the number of records that use the name"),
        "referred_to_in_full": (FOR, "The same, for a name of several words"),
    },
    "the text's other mentions": {
        "like_its_company": (FOR, "Terms shared with the candidates of the mentions nearby"),
        "trails_in_like_its_company": (AGAINST, "The gap to the best rival"),
    },
}
GROUP_EVIDENCE: Meanings = {
    "constant": (EITHER, "The odds before any evidence"),
    "support": (FOR, "The weight of the terms that the group and the record share"),
    "share_of_facts": (FOR, "The share of the record's phrases that they are in, squared"),
    "trails_another_group": (AGAINST, "The gap to the group that fits the record best"),
}
_SHRINKAGE = 5e-4


class Choices(NamedTuple):
    """One row of evidence for each candidate. `owner` numbers the choice that a row belongs to."""

    rows: Sequence[Mapping[str, float]]
    owner: NDArray[np.int64]
    right: NDArray[np.float64]
    share: float


def choices(cases: Sequence[tuple[Mapping[str, Mapping[str, float]], str | None]], share: float) -> Choices:
    rows = [(evidence, at, id_ == gold) for at, (by_id, gold) in enumerate(cases) for id_, evidence in by_id.items()]
    evidence, owner, right = zip(*rows, strict=True)
    return Choices(evidence, np.array(owner), np.array(right, float), share)


def fit(sets: Sequence[Choices], meanings: Meanings) -> dict[str, float]:
    tables = [np.array([[row.get(name, 0) for name in meanings] for row in each.rows], float) for each in sets]

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        total, slope = _SHRINKAGE * weights @ weights / 2, _SHRINKAGE * weights
        for each, table in zip(sets, tables, strict=True):
            sums = table @ weights
            odds = np.exp(np.minimum(sums, 30))
            wholes = 1 + np.bincount(each.owner, odds)
            scale = each.share / len(wholes)
            total += scale * (np.log(wholes).sum() - sums @ each.right)
            slope = slope + scale * table.T @ (odds / wholes[each.owner] - each.right)
        return float(total), slope

    bounds = [bound for bound, _ in meanings.values()]
    best = minimize(loss, np.zeros(len(meanings)), jac=True, method="L-BFGS-B", bounds=bounds)
    return {name: round(float(weight), 2) + 0.0 for name, weight in zip(meanings, best.x, strict=True)}
