"""Compares a name in kana with one in Latin letters."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from anyascii import anyascii
from rapidfuzz.distance import Indel
from rapidfuzz.process import extractOne

from esperson.names.parsing import Name
from esperson.names.romanisation import is_romaji, romanised_key
from esperson.names.sounds import is_kana, sought_outlines, spoken, stored_outline
from esperson.names.verdicts import UNRELATED, Comparison, Relation, conflict
from esperson.names.words import Words

LATIN, KANA = "l:", "k:"

_UNSOUNDED = ("and", "ざ")
_SMALL_KANA = re.compile("(?=[ゃゅょ])")
_BEFORE_SMALL_KANA = re.compile("(?:(?<=[sc]h)|(?<=j))i<y|i<")
_LOWEST_OUTLINE_SIMILARITY = 0.6
_LOWEST_SIMILARITY = 0.7
_LOWEST_FOR_A_PERSON = 0.88


def compare_across_scripts(written: Name, listed: Name, *, are_people: bool) -> Comparison:
    if found := _compare_romaji(written.words, listed.words, are_people=are_people):
        return found
    if _scripts(written) == _scripts(listed) and set(written.words) & set(listed.words):
        return UNRELATED
    best = max((_similarity(*pair, written.words, listed.words) for pair in _pairs(written, listed)), default=0.0)
    if best < (_LOWEST_FOR_A_PERSON if are_people else _LOWEST_SIMILARITY):
        return UNRELATED
    ours, theirs = ("".join(word for word in name.words if not _script(word)) for name in (written, listed))
    if ours.endswith("店") and theirs.endswith("店") and not (ours.endswith(theirs) or theirs.endswith(ours)):
        return conflict("branch", ours, theirs)
    return Comparison(Relation.SOUND, "the same sound in another script", best)


def romaji_of(word: str) -> str:
    """A word in kana, in Hepburn's letters. Empty for any other word."""
    if not is_kana(word):
        return ""
    return _BEFORE_SMALL_KANA.sub("", anyascii(_SMALL_KANA.sub("<", word.replace("ー", ""))))


@lru_cache(maxsize=1 << 16)
def romaji_key(word: str) -> str:
    """What a Japanese word in kana shares with all its romanisations. Empty for any other word."""
    word = romaji_of(word) or word
    return romanised_key(word, "japanese") if word.isascii() and is_romaji(word) else ""


def script_runs(words: Words) -> Iterator[tuple[str, Words]]:
    """The stretches of a name that are all in Latin script or all in kana. Neither has "&", or ザ for "the"."""
    if "".join(words).isascii() and "and" not in words:
        yield from ((LATIN, words),) if words else ()
        return
    for script, run in groupby((word for word in words if word not in _UNSOUNDED), _script):
        if script:
            yield script, tuple(run)


def _scripts(name: Name) -> list[str]:
    return [script for script, _ in script_runs(name.words)]


def _script(word: str) -> str:
    return LATIN if word.isascii() else KANA if is_kana(word) else ""


def _compare_romaji(ours: Words, theirs: Words, *, are_people: bool) -> Comparison | None:
    said, full = ([romaji_key(word) for word in words] for words in (ours, theirs))
    if not all(said) or not all(full):
        return None
    if "".join(full) in ("".join(said), "".join(said[::-1])) or "".join(said) == "".join(full[::-1]):
        return Comparison(Relation.VARIANT, "the same name in another script")
    if not are_people:
        return None
    if len(said) == 1 and said[0] in full:
        return Comparison(Relation.ENDING, "only one word of the name", len(said[0]) / len("".join(full)))
    is_near = any(word in "".join(full) for word in said)
    return conflict("name", " ".join(ours), " ".join(theirs)) if is_near else UNRELATED


def _pairs(written: Name, listed: Name) -> Iterator[tuple[Words, Words]]:
    for script, said in script_runs(written.words):
        for other, run in script_runs(listed.words):
            if script != other:
                yield from ((said, full) for full in {run, run[::-1] if len(run) == 2 else run, *zip(run)})


def _similarity(said: Words, full: Words, ours: Words, theirs: Words) -> float:
    closest = extractOne(stored_outline(full), sought_outlines(said), scorer=Indel.normalized_similarity)
    if not closest or closest[1] < _LOWEST_OUTLINE_SIMILARITY:
        return 0.0
    # Spelling says little of vowels, so they mostly break ties.
    alike = 0.8 * closest[1] + 0.2 * Indel.normalized_similarity(spoken(said), spoken(full))
    return float(alike * (0.7 + 0.3 * min(_share(said, ours), _share(full, theirs))))


def _share(some: Words, words: Words) -> float:
    return sum(map(len, some)) / sum(len(word) for word in words if word != "and")
