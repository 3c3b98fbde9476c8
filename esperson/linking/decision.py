"""The one decision, for a mention and for a group: how likely each candidate is, its status, and why none is meant."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from esperson.linking.results import Candidate, Reason
from esperson.linking.scores import Score, candidate
from esperson.linking.settings import LinkingSettings
from esperson.linking.signals.rarity import is_rare

POSSIBLE_FROM = 0.02
KEY_PROBABILITY = 0.99
# The key is the record's, but the dates say that its bearer is not: a relative at the same address, perhaps.
_KEY_AGAINST_DATES = 0.2
_ONE_BRANCH = 0.5
_LARGEST_LOG_ODDS, _DOUBTFUL_LOG_ODDS = 30.0, -1.2
_TERMS, _FEW_TERMS = ("row_terms", "rare_terms", "prose_terms", "employer_terms"), 0.3
_SHARED_BY_MANY = frozenset({"entity", "gender", "place", "nationality"})


class Decision(NamedTuple):
    """Without a `reason`, the first candidate is the match."""

    candidates: tuple[Candidate, ...]
    reason: Reason | None


def rank(scores: Sequence[Score], weights: Mapping[str, float]) -> list[Score]:
    """Sets each confidence, and puts the likeliest first.

    The candidates compete with each other and with "none of them", which takes what is left of 1. No weight can save
    one whose name conflicts or whose facts are impossible.
    """
    odds = [_odds(score, weights) if is_open(score) else 0.0 for score in scores]
    whole = 1 + sum(odds)
    for score, own in zip(scores, odds, strict=True):
        score.confidence = own / whole
    if keyed := [score for score in scores if score.cue]:
        sure = _KEY_AGAINST_DATES if all(score.is_impossible for score in keyed) else KEY_PROBABILITY
        for score in scores:
            score.confidence = (1 - sure) * score.confidence + sure * (score in keyed) / len(keyed)
    if len(scores) == 1:
        return list(scores)
    _credit_parents(scores)
    return sorted(scores, key=lambda each: (-each.confidence, each.option.match.distance, each.option.record.id))


def is_open(score: Score) -> bool:
    """Whether the weights have a say."""
    return not (score.option.match.conflicts or score.is_impossible)


def _odds(score: Score, weights: Mapping[str, float]) -> float:
    log_odds = sum([weights[name] * value for name, value in score.signals.items()])
    is_doubtful = log_odds > _DOUBTFUL_LOG_ODDS and (
        score.is_mixed or score.has_another_gender or _is_only_a_neighbour(score)
    )
    return math.exp(min(log_odds, _DOUBTFUL_LOG_ODDS if is_doubtful else _LARGEST_LOG_ODDS))


def _is_only_a_neighbour(score: Score) -> bool:
    """Whether a private person has only a common name, and at most a town, in common with the text."""
    if not score.option.record.is_private or any(score.signals.get(name, 0) > _FEW_TERMS for name in _TERMS):
        return False
    agreeing = {each.kind for each in score.fields if each.verdict == "agrees"}
    return agreeing <= _SHARED_BY_MANY and not is_rare(score.written, score.option.record)


def _credit_parents(scores: Sequence[Score]) -> None:
    """A mention that could be any of a chain's branches means the chain."""
    branches = Counter(parent for score in scores if (parent := score.option.record.parent))
    if not branches or max(score.confidence for score in scores) >= _ONE_BRANCH:
        return
    by_id = {score.option.record.id: score for score in scores if is_open(score)}
    for score in scores:
        if (parent := score.option.record.parent) in by_id and branches[parent] > 1 and by_id[parent] is not score:
            by_id[parent].confidence += score.confidence
            score.confidence = 0.0


def decide(ranked: Sequence[Score], threshold: float, settings: LinkingSettings) -> Decision:
    if not ranked:
        return Decision((), "no candidate")
    best = ranked[0]
    rivalled = len(ranked) > 1 and best.confidence < settings.lead * ranked[1].confidence
    matched = best.confidence >= threshold and not rivalled and (is_open(best) or bool(best.cue))
    matched = matched and not best.is_impossible
    possible = [
        score
        for score in ranked
        if (is_open(score) or score.cue)
        and ((score.confidence >= POSSIBLE_FROM and not score.passed_over) or (score.unchecked and not matched))
    ]
    # The name that a reader would have taken it for is worth showing, if only to say why it is not meant.
    closest = min(ranked, key=lambda score: score.option.match.distance)
    candidates = tuple(
        candidate(score, "match" if matched and score is best else "possible" if score in possible else "no")
        for place, score in enumerate(ranked)
        if place < settings.listed or score is closest
    )
    if matched:
        return Decision(candidates, None)
    if rivalled and ranked[1] in possible:
        return Decision(candidates, "tie")
    return Decision(candidates, "conflict" if (possible or [closest])[0].has_conflict else "too little evidence")
