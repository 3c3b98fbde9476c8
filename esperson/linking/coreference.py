"""Lets "Woods" mean whoever "Tiger Woods" means in the same text, even if that is nobody in the table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from esperson.facts import PERSON
from esperson.linking.decision import is_open
from esperson.linking.passages import Mention
from esperson.linking.scores import Score
from esperson.names import Relation
from esperson.names.words import acronyms, name_key

_LONGEST_PERSONAL_NAME = 4
_NOT_IN_PERSONAL_NAMES = frozenset({"of", "the", "and", "for", "in", "at"})
_LIKELY = 0.3
# How often a name that a text repeats means the same again.
_ONE_SENSE = 0.95
_ANOTHER = re.compile(r"(?i)\b(?:another|different|namesake|unrelated|no relation)\b|別[の人]|同姓同名|もう一人")
_ANOTHER_CHARACTERS = 60


def share_answers(mentions: Sequence[Mention], scores: dict[Mention, list[Score]]) -> None:
    """`scores` are ranked, and stay so."""
    in_order = sorted(mentions, key=lambda each: each.start)
    _share_between_repeats(in_order, scores)
    _share_with_short_forms(in_order, scores)


def _share_between_repeats(mentions: Sequence[Mention], scores: dict[Mention, list[Score]]) -> None:
    """A text says who someone is once. A repeat with no evidence of its own follows, if only one record is likely."""
    repeats: dict[str, list[Mention]] = {}
    for mention in mentions:
        if scores[mention]:
            repeats.setdefault(mention.text, []).append(mention)
    for same in repeats.values():
        surest = max((scores[mention][0] for mention in same), key=lambda score: score.confidence)
        likely = {scores[mention][0].option.record for mention in same if scores[mention][0].confidence >= _LIKELY}
        if len(same) == 1 or len(likely) != 1:
            continue
        for mention in same:
            own = next((score for score in scores[mention] if score.option.record in likely), None)
            inherited = surest.confidence * _ONE_SENSE
            if own and own.confidence < inherited and not own.has_conflict and not _is_set_apart(mention):
                share = min(1, (1 - inherited) / (1 - own.confidence))
                rest = [
                    replace(each, confidence=each.confidence * share) for each in scores[mention] if each is not own
                ]
                ranked = [replace(surest, confidence=inherited, cue=None), *rest]
                scores[mention] = sorted(ranked, key=lambda score: -score.confidence)


def _is_set_apart(mention: Mention) -> bool:
    first, last = max(0, mention.start - _ANOTHER_CHARACTERS), mention.end + _ANOTHER_CHARACTERS // 3
    return _ANOTHER.search(mention.passage.text, first, last) is not None


def _share_with_short_forms(mentions: Sequence[Mention], scores: dict[Mention, list[Score]]) -> None:
    """Give each short mention the scores of the closest full one before it, or else the first one after it."""
    fuller: dict[str, list[Mention]] = {}
    for mention in mentions:
        for short in _short_forms(mention):
            fuller.setdefault(short, []).append(mention)
    for mention in mentions:
        own = scores[mention]
        if not (fulls := fuller.get(name_key(mention.words))) or (own and own[0].cue):
            continue
        full = next((each for each in reversed(fulls) if each.start < mention.start), fulls[0])
        if _refers_to(mention, own, full, scores[full]):
            inherited = {score.option.record.id for score in scores[full]}
            rest = (score for score in own if score.option.record.id not in inherited)
            scores[mention] = [*scores[full], *(replace(score, confidence=0.0, unchecked=False) for score in rest)]


def _short_forms(mention: Mention) -> Iterator[str]:
    words = mention.words
    key = name_key(words)
    if not key.isascii():
        yield from {piece for size in (2, 3) if size + 1 <= len(key) <= 6 for piece in (key[:size], key[-size:])}
    elif len(words) > 1:
        yield from acronyms(words)
        if len(words) <= _LONGEST_PERSONAL_NAME and _NOT_IN_PERSONAL_NAMES.isdisjoint(words):
            yield from {name_key(words[:1]), name_key(words[-1:]), name_key(words[1:])}


def _refers_to(short: Mention, own: Sequence[Score], full: Mention, theirs: Sequence[Score]) -> bool:
    key = name_key(short.words)
    if key in acronyms(full.words):
        return short.text.isupper()
    if short.text.islower() and not full.text.islower():
        return False
    if short.words[-1] != full.words[-1] and short.follows_in:
        return False  # "in Boston" is not Boston University
    best = theirs[0] if theirs and theirs[0].confidence >= _LIKELY else None
    others = {each.option.record for each in own if not is_open(each) or each.has_another_gender}
    if best and best.option.record in others:
        return False  # Mrs Okonjo is not Daniel Okonjo
    if (best and best.option.record.kind == PERSON) or not any(
        each.option.match.relation is Relation.SAME for each in own
    ):
        return True
    # "Virginia" has its own record, and is no short form of "West Virginia". Only a surname overrides that.
    return not best and key.isascii() and short.words[-1] == full.words[-1]
