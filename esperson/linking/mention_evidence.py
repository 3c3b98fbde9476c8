"""The evidence for and against each candidate of a mention."""

import math
from collections.abc import Sequence

from esperson import facts
from esperson.linking.decision import is_open
from esperson.linking.keys import contacts_at
from esperson.linking.passages import Mention, Option, Shared
from esperson.linking.records import Counts
from esperson.linking.scores import Score
from esperson.linking.signals.fields import field_signals, other_place_nearby
from esperson.linking.signals.names import name_signals
from esperson.linking.signals.terms import Surroundings, row_support
from esperson.names.verdicts import PARTIAL, RESPELT, WHOLE, Relation
from esperson.names.words import is_complement
from esperson.text.terms import terms_in

_COMPARED = ("rare_terms", "opening_terms", "like_other_mentions")


def assess_mention(mention: Mention, counts: Counts, key_owner: Option | None) -> list[Score]:
    surroundings = Surroundings(mention, counts)
    scores = [Score(option, mention.name, fields=_fields(mention, option)) for option in mention.options]
    rivals = [score.option.match for score in scores if is_open(score)]
    is_named_exactly = any(match.relation is Relation.SAME for match in rivals)
    for score in scores:
        option, record = score.option, score.option.record
        if option.match.relation in PARTIAL and record.is_described:
            option.shared = _about_the_record(mention, option, is_named_exactly=is_named_exactly)
        weights = {shared.term: counts.weight(shared.term, record) for shared in option.shared}
        if weights:
            score.shared = sorted(option.shared, key=lambda shared: -weights[shared.term])
            score.support = math.fsum(weights.values())
            score.cosine = len(weights) / math.sqrt(len(record.terms) * len(mention.passage.terms))
        score.cue = "key" if option is key_owner else None
        if not is_open(score):
            continue
        score.unchecked = not option.match.loose and not score.has_conflict
        score.signals = name_signals(mention, option, rivals)
        score.signals |= field_signals(score.fields, record, described=record.is_described)
        score.signals["other_place_nearby"] = other_place_nearby(mention.reading, score.fields, record)
        if record.is_described:
            score.signals |= surroundings.signals(record, option.shared, weights)
        elif weights:
            score.signals["row_terms"] = math.log1p(row_support(record, option.shared, weights) / 6)
    if len(rivals) > 1:
        _compare([score for score in scores if "rare_terms" in score.signals])
    return scores


def _about_the_record(mention: Mention, option: Option, *, is_named_exactly: bool) -> list[Shared]:
    """Of the terms that a part of a name shares with a description, those that speak for the whole name."""
    if option.record.kind != facts.PERSON and is_complement(mention.text, option.record.name):
        # Any text on Sichuan shares much with "Music of Sichuan".
        return []
    # If Cornell University has a record, a "Press" nearby does not make it Cornell University Press.
    own = {term for term, _, _ in terms_in(option.record.name)} if is_named_exactly else ()
    return [shared for shared in option.shared if shared.term not in own]


def _fields(mention: Mention, option: Option) -> list[facts.FieldComparison]:
    fields = facts.compare(option.record.facts, [mention.reading])
    if option.record.contacts:
        fields += contacts_at(mention, option.record)
    return fields


def _compare(scores: Sequence[Score]) -> None:
    """Note how far each candidate trails the best of those whose names fit."""
    serious = [
        score.signals
        for score in scores
        if score.option.match.relation in WHOLE | RESPELT or score.signals.get("surname_or_given_name")
    ]
    for name in _COMPARED:
        if best := max((signals[name] for signals in serious), default=0):
            for score in scores:
                score.signals[f"trails_in_{name}"] = max(0, best - score.signals[name])
