"""How a mention relates to a record's names."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA, Indel, Prefix

from esperson.features.record_lookups import script_runs
from esperson.features.record_names import Words, acronyms, name_key, name_keys, name_parts, without_titles, word_parts
from esperson.features.record_sounds import sought_outlines, sound, stored_outline
from esperson.linking.profiles import Profile

_LOWEST_SIMILARITY = 0.6


class Kind(Enum):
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


class Match(NamedTuple):
    """`similarity` runs from 0 to 1. For a partial name it is the share that the mention covers."""

    kind: Kind
    similarity: float = 1.0


def match_of(words: Words, profile: Profile) -> Match | None:
    match = compare(words, profile.words)
    if match and match.kind is Kind.SAME:
        return match
    matches = [match, *(compare(words, alias) for alias in profile.aliases)]
    if profile.nicknames and name_key(words) in map(name_key, profile.nicknames):
        matches.append(Match(Kind.NICKNAME))
    return min(filter(None, matches), key=lambda each: (each.kind.value, -each.similarity), default=None)


@lru_cache(maxsize=1 << 15)
def compare(mention: Words, name: Words) -> Match | None:
    if not mention or not name:
        return None
    said, full = name_key(mention), name_key(name)
    if full in name_keys(mention) or sorted(mention) == sorted(name):
        return Match(Kind.SAME) if _same_but_for_umlauts(mention, name) else Match(Kind.VARIANT)
    untitled = without_titles(mention)
    if _is_variant(untitled, name) or untitled == name:
        return Match(Kind.VARIANT)
    if (len(mention) == 1 and mention[0] in acronyms(name)) or (len(name) == 1 and name[0] in acronyms(mention)):
        return Match(Kind.ACRONYM)
    may_differ_in_script = not (said + full).isascii() and said not in full
    if may_differ_in_script and (alike := _sound_similarity(mention, name)) >= _LOWEST_SIMILARITY:
        return Match(Kind.SOUND, alike)
    return (
        _partial(mention, name)
        or (_partial(untitled, name) if untitled != mention else None)
        or _distant(mention, name)
    )


def _same_but_for_umlauts(mention: Words, name: Words) -> bool:
    """Keys join Mueller to Muller, but also Joe to Jo."""
    return all(len(word) > 4 or word in "".join(name) for word in mention if word.isascii())


def _is_variant(mention: Words, name: Words) -> bool:
    """Initials, short first names, and middle names that one side lacks."""
    if not (1 < len(mention) < 5 and 1 < len(name) < 5) or word_parts(mention[-1]) != word_parts(name[-1]):
        return False
    if not mention[0].isascii() or not _shortens(mention[0], name[0]):
        return False
    return all(map(_shortens, mention[1:-1], name[1:-1]))


def _shortens(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one)


def _partial(mention: Words, name: Words) -> Match | None:
    said, full = name_parts(mention), name_parts(name)
    share = len(name_key(mention)) / len(name_key(name))
    if not set(said) <= set(full) and (mention[0].isascii() or name_key(mention) not in name_key(name)):
        return None
    kind = Kind.BEGINNING if full[0] == said[0] else Kind.ENDING if full[-1] == said[-1] else Kind.INSIDE
    return Match(kind, min(share, 1.0))


def _distant(mention: Words, name: Words) -> Match | None:
    said, full = name_key(mention), name_key(name)
    edits = OSA.distance(said, full, score_cutoff=2)
    similarity = 1 - edits / max(len(said), len(full))
    said_parts, full_parts = set(name_parts(mention)), set(name_parts(name))
    if edits <= 2 and similarity >= (0.75 if edits == 2 else _LOWEST_SIMILARITY):
        return Match(Kind.MISSPELT, similarity)
    if full_parts <= said_parts:
        return Match(Kind.LONGER, min(len(full) / len(said), 1.0))
    if (same_start := Prefix.similarity(said, full)) >= min(len(said), max(5, len(said) - 3)):
        return Match(Kind.LOOSE, same_start / max(len(said), len(full)))
    shared = len(said_parts & full_parts)
    return Match(Kind.LOOSE, shared / len(said_parts | full_parts)) if shared * 2 >= len(said_parts) else None


def _sound_similarity(mention: Words, name: Words) -> float:
    best = 0.0
    for script, said in script_runs(mention):
        for other, run in script_runs(name):
            for full in {run, *((word,) for word in run)} if script != other else ():
                stored = stored_outline(full)
                outline = max((Indel.normalized_similarity(each, stored) for each in sought_outlines(said)), default=0)
                whole = Indel.normalized_similarity(*("".join(map(sound, each)).lower() for each in (said, full)))
                covered = min(_share(said, mention), _share(full, name))
                best = max(best, (2 * outline + whole) / 3 * (0.75 + 0.25 * covered))
    return best


def _share(some: Words, words: Words) -> float:
    return sum(map(len, some)) / sum(map(len, words))
