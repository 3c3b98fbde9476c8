"""The published scoring: choose by cosine, then trust the choice as far as strsim × support."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from esperson.linking.passages import REACH_WORDS, Mention, Option
from esperson.linking.records import Counts
from esperson.linking.scores import Score, strsim
from esperson.linking.settings import LinkingSettings
from esperson.names.parsing import name_words
from esperson.names.verdicts import RESPELT, Relation
from esperson.names.words import name_key
from esperson.text.terms import terms_in

Item = TypeVar("Item")

# The paper has no such candidates, so they are chosen only for want of others.
_FUZZY = RESPELT | {Relation.ACRONYM, Relation.LONGER, Relation.LOOSE}

CUE_CONFIDENCE = 1_000_000.0
"""A cue skips rejection, so it passes any threshold."""


def _context(mention: Mention, settings: LinkingSettings) -> Counter[str]:
    """The terms of the whole text's entities, and of the nouns and numbers in a window."""
    analysis = mention.passage.analysis
    entities = _within(REACH_WORDS, mention, analysis.entities, lambda entity: entity.start)
    phrases = _within(settings.window_words, mention, analysis.phrases, lambda phrase: phrase[0][0])
    stretches = [(entity.start, entity.end) for entity in entities] + [(each[0][0], each[-1][1]) for each in phrases]
    text = mention.passage.text
    places = {(term, start + at) for start, end in stretches for term, at, _ in terms_in(text[start:end])}
    numbers = (each for each in mention.around(settings.window_words) if each[0][-1].isdigit())
    places.update(
        (term, start) for term, start, end in numbers if mention.distance(start, end) <= settings.window_words
    )
    own = {term for term, _, _ in terms_in(mention.text)}
    return Counter(term for term, _ in places if term not in own)


def _within(words: int, mention: Mention, items: Sequence[Item], start_of: Callable[[Item], int]) -> Sequence[Item]:
    reach = words * mention.passage.word_length
    first, last = (bisect_left(items, edge, key=start_of) for edge in (mention.start - reach, mention.end + reach))
    return items[first:last]


def score(mention: Mention, counts: Counts, key_owner: Option | None, settings: LinkingSettings) -> list[Score]:
    """The chosen candidate comes first."""

    def ief(term: str) -> float:
        held = counts.terms.get(term)
        weight = math.log(counts.records / held) if held else math.log(counts.records)
        return weight if weight >= min(settings.lowest_ief, math.log(counts.records)) else 0.0

    context = _context(mention, settings)
    length = math.hypot(*(count * ief(term) for term, count in context.items() if term in counts.terms))
    scores = []
    for option in mention.options:
        weights = {each: context[each.term] * ief(each.term) for each in option.shared if context.get(each.term)}
        support = math.fsum(weights.values())
        dot = sum(weight * ief(each.term) for each, weight in weights.items())
        cosine = dot / (length * math.hypot(*map(ief, option.record.terms))) if dot and length else 0.0
        shared = sorted(filter(weights.__getitem__, weights), key=weights.__getitem__, reverse=True)
        scores.append(
            Score(
                option,
                mention.name,
                shared=shared,
                support=support,
                cosine=cosine,
                confidence=0.0 if option.match.conflicts else strsim(mention.name, option) * support,
            )
        )
    cued = key_owner or (_named_in_full(mention) if settings.full_name_cue else None)
    scores = [
        replace(each, confidence=CUE_CONFIDENCE, cue="key" if key_owner else "full name")
        if each.option is cued
        else each
        for each in scores
    ]

    def rank(each: Score) -> tuple[bool, bool, bool, float, float, str]:
        guessed = each.option.match.relation in _FUZZY
        return (
            not each.cue,
            each.option.match.conflicts,
            guessed,
            -each.cosine,
            -strsim(mention.name, each.option),
            each.option.record.id,
        )

    return sorted(scores, key=rank)


def _named_in_full(mention: Mention) -> Option | None:
    """For a person: the one candidate whose full name is in the text."""
    entities = _within(REACH_WORDS, mention, mention.passage.analysis.entities, lambda entity: entity.start)
    people = [entity for entity in entities if entity.kind == "person"]
    if not any(person.start < mention.end and mention.start < person.end for person in people):
        return None
    written = [name_words(mention.passage.text[person.start : person.end]) for person in people]
    names = {
        name_key(words)
        for words in written
        if len(words) > 1 or (len(key := name_key(words)) > 2 and not key.isascii())
    }
    named = [
        option
        for option in mention.options
        if name_key(option.record.words) in names
        and option.match.relation is not Relation.LOOSE
        and not option.match.conflicts
    ]
    return named[0] if len(named) == 1 else None
