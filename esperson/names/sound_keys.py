"""Keys on which a name in kana meets its spelling in Latin letters."""

from collections.abc import Iterator
from typing import NamedTuple

from esperson.names.parsing import Name
from esperson.names.scripts import KANA, LATIN, romaji_key, script_runs
from esperson.names.sounds import sought_outlines, spoken, stored_outline
from esperson.names.words import Words

_OTHER_SCRIPT = {LATIN: KANA, KANA: LATIN}
_CONSONANTS = "bdghkmnprst"
_SHORTEST_OF_A_WORD = 3
_CROWDED_UP_TO = 4
_LONGEST_WITH_A_SLIP = 14
_MOST_WORDS = 8


class SoundKeys(NamedTuple):
    """From the keys that few other names have, to those of the whole outline and of each word."""

    close: Words
    near: Words
    loose: tuple[Words, ...]


def stored_sound_keys(name: Name, *, in_detail: bool) -> Iterator[str]:
    for script, run in script_runs(name.words):
        yield script + (outline := stored_outline(run))
        if in_detail:
            yield from _finer(script + outline, run)
        if in_detail and len(run) > 1:
            yield from (script + each for word in run if len(each := stored_outline((word,))) >= _SHORTEST_OF_A_WORD)
    if name.kind == "person":
        yield from _romaji_keys(name.words)[:1]


def sought_sound_keys(name: Name, *, widely: bool) -> SoundKeys:
    words, whole = name.words, _sought(name.words)
    close = _romaji_keys(words)
    near: list[str] = []
    loose = [tuple(whole)]
    for code, run in whole.items():
        finer = _finer(code, run)
        close.append(finer[-1] if finer else code)
        near += finer[:1]
    if widely:
        by_length = sorted(whole, key=len)
        near += sorted({each for code in by_length[:1] + by_length[-1:] for each in _a_consonant_away(code)})
        for word in words[:_MOST_WORDS] if len(words) > 1 else ():
            loose.append(tuple(code for code in _sought((word,)) if len(code) >= len(LATIN) + _SHORTEST_OF_A_WORD))
    return SoundKeys(tuple(close), tuple(near), tuple(loose))


def _romaji_keys(words: Words) -> list[str]:
    """In the order written, and then in the other."""
    keys = [romaji_key(word) for word in words[:3]]
    return ["r:" + "".join(keys), "r:" + "".join(keys[::-1])] if keys and all(keys) else []


def _sought(words: Words) -> dict[str, Words]:
    """Codes of the other script, each with the words that it stands for."""
    runs = [(script, run) for script, run in script_runs(words) if len("".join(run)) * 3 >= len("".join(words))]
    # The family name comes first in one script, and last in the other.
    runs += [(script, run[::-1]) for script, run in runs if len(run) == len(words) == 2]
    return {_OTHER_SCRIPT[script] + each: run for script, run in runs for each in sorted(sought_outlines(run))}


def _finer(code: str, run: Words) -> Words:
    """Many names share a short outline. Its first vowel, or all its vowels, tell them apart."""
    if len(code) - len(LATIN) > _CROWDED_UP_TO:
        return ()
    vowels = "".join(letter for letter in spoken(run) if letter in "aeiou")
    return f"{code}/{vowels[:1]}", f"{code}//{vowels}"


def _a_consonant_away(code: str) -> Iterator[str]:
    if _SHORTEST_OF_A_WORD < len(code) - len(LATIN) <= _LONGEST_WITH_A_SLIP:
        for at in range(len(LATIN), len(code) + 1):
            yield from (code[:at] + new + code[at + gone :] for new in ("", *_CONSONANTS) for gone in (0, 1))
