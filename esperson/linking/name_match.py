"""How a mention relates to a record's names."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA, Indel, Prefix
from rapidfuzz.process import extractOne

from esperson.features.records.lookups import script_runs
from esperson.linking.records import KnownRecord
from esperson.names.sounds import sought_outlines, spoken, stored_outline
from esperson.names.words import Words, acronyms, name_key, name_keys, name_parts, without_titles, word_parts

_LOWEST_SIMILARITY = 0.6
_LOWEST_SOUND_SIMILARITY = 0.7


class MatchKind(Enum):
    """From the closest to the loosest."""

    SAME = auto()
    NICKNAME = auto()
    VARIANT = auto()
    ACRONYM = auto()
    ENDING = auto()
    BEGINNING = auto()
    INSIDE = auto()
    SOUND = auto()
    MISSPELT = auto()
    LONGER = auto()
    LOOSE = auto()


WHOLE = frozenset({MatchKind.SAME, MatchKind.NICKNAME, MatchKind.VARIANT})
PARTIAL = frozenset({MatchKind.ENDING, MatchKind.BEGINNING, MatchKind.INSIDE})
RESPELT = frozenset({MatchKind.MISSPELT, MatchKind.SOUND})


class Match(NamedTuple):
    """`similarity` runs from 0 to 1. For a partial name it is the share that the mention covers."""

    kind: MatchKind
    similarity: float = 1.0


def match_of(words: Words, profile: KnownRecord, *, clipped: bool = False) -> Match | None:
    """`clipped` says that the mention ends with a full stop, as "Calif." does."""
    match = compare(words, profile.words)
    if match and match.kind is MatchKind.SAME:
        return match
    matches = [match, *(compare(words, alias) for alias in profile.aliases)]
    if profile.nicknames and name_key(words) in map(name_key, profile.nicknames):
        matches.append(Match(MatchKind.NICKNAME))
    if clipped and _is_clipped(words, profile.words):
        matches.append(Match(MatchKind.VARIANT))
    return min(filter(None, matches), key=lambda each: (each.kind.value, -each.similarity), default=None)


@lru_cache(maxsize=1 << 15)
def compare(mention: Words, name: Words) -> Match | None:
    if not mention or not name:
        return None
    said, full = name_key(mention), name_key(name)
    if full in name_keys(mention) or sorted(mention) == sorted(name):
        return Match(MatchKind.SAME) if _same_but_for_umlauts(mention, name) else Match(MatchKind.VARIANT)
    untitled = without_titles(mention)
    if _is_variant(untitled, name) or untitled == name:
        return Match(MatchKind.VARIANT)
    if (len(mention) == 1 and mention[0] in acronyms(name)) or (len(name) == 1 and name[0] in acronyms(mention)):
        return Match(MatchKind.ACRONYM)
    return (
        _partial(mention, name)
        or _misspelt(said, full)
        or _misspelt("".join(mention), "".join(name))
        or (_partial(untitled, name) if untitled != mention else None)
        or (None if (said + full).isascii() else _alike_in_sound(mention, name))
        or _distant(mention, name)
    )


def _same_but_for_umlauts(mention: Words, name: Words) -> bool:
    """Keys join Mueller to Muller, but also Joe to Jo."""
    return len(mention) != len(name) or all(len(word) > 4 for word in set(mention) ^ set(name) if word.isascii())


def _is_variant(mention: Words, name: Words) -> bool:
    """Initials, short first names, and middle names that one side lacks."""
    if not (1 < len(mention) < 5 and 1 < len(name) < 5) or word_parts(mention[-1]) != word_parts(name[-1]):
        return False
    if not mention[0].isascii() or not _shortens(mention[0], name[0]):
        return False
    return all(map(_shortens, mention[1:-1], name[1:-1]))


def _is_clipped(mention: Words, name: Words) -> bool:
    return len(mention) == len(name) and len(mention[-1]) > 2 and all(map(str.startswith, name, mention))


def _shortens(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one)


def _partial(mention: Words, name: Words) -> Match | None:
    said, full = name_parts(mention), name_parts(name)
    share = len(name_key(mention)) / len(name_key(name))
    if not set(said) <= set(full) and (mention[0].isascii() or name_key(mention) not in name_key(name)):
        return None
    kind = MatchKind.BEGINNING if full[0] == said[0] else MatchKind.ENDING if full[-1] == said[-1] else MatchKind.INSIDE
    return Match(kind, min(share, 1.0))


def _misspelt(said: str, full: str) -> Match | None:
    edits = OSA.distance(said, full, score_cutoff=2)
    similarity = 1 - edits / max(len(said), len(full))
    close = edits <= 2 and similarity >= (0.75 if edits == 2 else _LOWEST_SIMILARITY)
    return Match(MatchKind.MISSPELT, similarity) if close else None


def _distant(mention: Words, name: Words) -> Match | None:
    said, full = name_key(mention), name_key(name)
    said_parts, full_parts = set(name_parts(mention)), set(name_parts(name))
    if full_parts <= said_parts:
        return Match(MatchKind.LONGER, min(len(full) / len(said), 1.0))
    if (same_start := Prefix.similarity(said, full)) >= min(len(said), max(5, len(said) - 3)):
        return Match(MatchKind.LOOSE, same_start / max(len(said), len(full)))
    shared = len(said_parts & full_parts)
    return Match(MatchKind.LOOSE, shared / len(said_parts | full_parts)) if shared * 2 >= len(said_parts) else None


def _alike_in_sound(mention: Words, name: Words) -> Match | None:
    pairs = [
        (said, full)
        for script, said in script_runs(mention)
        for other, run in script_runs(name)
        if script != other
        for full in {run, run[::-1] if len(run) == 2 else run, *((word,) for word in run)}
    ]
    best = 0.0
    for said, full in pairs:
        closest = extractOne(stored_outline(full), sought_outlines(said), scorer=Indel.normalized_similarity)
        if closest and closest[1] >= _LOWEST_SIMILARITY:
            # Spelling says little of vowels, so they mostly break ties.
            alike = 0.8 * closest[1] + 0.2 * Indel.normalized_similarity(spoken(said), spoken(full))
            best = max(best, alike * (0.7 + 0.3 * min(_share(said, mention), _share(full, name))))
    return Match(MatchKind.SOUND, best) if best >= _LOWEST_SOUND_SIMILARITY else None


def _share(some: Words, words: Words) -> float:
    return sum(map(len, some)) / sum(len(word) for word in words if word != "and")
