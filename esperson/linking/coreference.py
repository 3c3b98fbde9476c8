"""Lets "Woods" mean whoever "Tiger Woods" means in the same text, even if that is nobody in the table."""

from collections.abc import Iterator, Sequence

from esperson.facts.kinds import PERSON
from esperson.linking.passages import Mention
from esperson.linking.scores import Score
from esperson.names.verdicts import Relation
from esperson.names.words import acronyms, name_key

_LONGEST_PERSONAL_NAME = 4
_NOT_IN_PERSONAL_NAMES = frozenset({"of", "the", "and", "for", "in", "at"})
_LIKELY = 0.3


def share_answers(mentions: Sequence[Mention], scores: dict[Mention, list[Score]]) -> None:
    """Give each short mention the scores of the closest full one before it, or else the first one after it."""
    fuller: dict[str, list[Mention]] = {}
    for mention in sorted(mentions, key=lambda each: each.start):
        for short in _short_forms(mention):
            fuller.setdefault(short, []).append(mention)
    for mention in mentions:
        own = scores[mention]
        if not (fulls := fuller.get(name_key(mention.words))) or (own and own[0].cue):
            continue
        full = next((each for each in reversed(fulls) if each.start < mention.start), fulls[0])
        if _refers_to(mention, own, full, scores[full]):
            inherited = {score.option.profile.id for score in scores[full]}
            rest = [score._replace(confidence=0.0) for score in own if score.option.profile.id not in inherited]
            scores[mention] = [*scores[full], *rest]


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
    if short.words[-1] != full.words[-1] and short.passage.text.endswith((" in ", "In "), 0, short.start):
        return False  # "in Boston" is not Boston University
    best = theirs[0] if theirs and theirs[0].confidence >= _LIKELY else None
    if (best and best.option.profile.kind == PERSON) or not any(
        each.option.match.relation is Relation.SAME for each in own
    ):
        return True
    # "Virginia" has its own record, and is no short form of "West Virginia". Only a surname overrides that.
    return not best and key.isascii() and short.words[-1] == full.words[-1]
