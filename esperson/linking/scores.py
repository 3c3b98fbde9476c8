"""What both scorings give for a candidate, and the cue that both obey."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from esperson.linking.passages import Mention, Option, Shared
from esperson.linking.records import Counts
from esperson.linking.results import Candidate
from esperson.names.verdicts import RESPELT, WHOLE, Relation
from esperson.names.words import name_key

KEY_PROBABILITY = 0.99

_TERMS_SHOWN = 8
_ALIAS_HITS = frozenset({Relation.SAME, Relation.NICKNAME})


class Score(NamedTuple):
    option: Option
    confidence: float
    support: float
    cosine: float
    telling: list[Shared]
    """The shared terms that counted, the weightiest first."""
    cue: str | None = None


def strsim(mention: Mention, option: Option) -> float:
    if option.match.relation in _ALIAS_HITS:
        return 1.0
    if option.match.relation is Relation.SOUND:
        return option.match.similarity
    name = name_key(option.profile.words)
    return max(0.0, 1 - Levenshtein.distance(name_key(mention.words), name) / max(len(name), 1))


def key_holder(mention: Mention, counts: Counts) -> Option | None:
    """The candidate whose unique key is in the text. Of several, as in a list, it is the one whose key comes next."""
    in_text = mention.passage.keys
    found = [
        (place.start < mention.start, mention.distance(place.start, place.end), at)
        for at, option in enumerate(mention.options)
        for key in option.profile.keys
        if key in in_text and counts.keys.get(key) == 1
        for place in in_text[key]
    ]
    return mention.options[min(found)[2]] if found else None


def key_holders(mentions: Sequence[Mention], counts: Counts) -> dict[Mention, Option]:
    """In "Boston Pizza of Boston, 555-0100", the key speaks for the whole name, and not for the city as well."""
    holders = {mention: holder for mention in mentions if (holder := key_holder(mention, counts))}
    named = {holder.profile.id for holder in holders.values() if holder.match.relation in WHOLE | RESPELT}
    return {
        mention: holder
        for mention, holder in holders.items()
        if holder.match.relation in WHOLE | RESPELT or holder.profile.id not in named
    }


def candidate(mention: Mention, score: Score) -> Candidate:
    profile = score.option.profile
    return Candidate(
        profile.id,
        profile.name,
        round(score.confidence, 4),
        round(strsim(mention, score.option), 4),
        round(score.support, 2),
        round(score.cosine, 4),
        _as_written(mention.passage.text, score.telling) if score.telling else (),
        score.cue,
    )


def _as_written(text: str, shared: Iterable[Shared]) -> tuple[str, ...]:
    """Terms that overlap in the text are shown as one, so pairs of kanji read as words again."""
    stretches: list[tuple[int, int, int]] = []
    for start, end, rank in sorted((each.start, each.end, rank) for rank, each in enumerate(shared)):
        if stretches and start < stretches[-1][2]:
            best, start, reached = stretches.pop()
            rank, end = min(rank, best), max(end, reached)
        stretches.append((rank, start, end))
    return tuple(dict.fromkeys(text[start:end] for _, start, end in sorted(stretches)[:_TERMS_SHOWN]))
