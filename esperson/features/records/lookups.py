"""The two halves of finding a record by name: what is indexed for it, and what a mention asks for."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from esperson.names.sounds import is_kana, sought_outlines, spoken, stored_outline
from esperson.names.words import (
    Words,
    acronyms,
    indexed_parts,
    name_key,
    name_keys,
    name_parts,
    name_words,
    without_titles,
)
from esperson.values import Json

_ACRONYM, _LATIN, _KANA = "a:", "l:", "k:"
_TELLING_OUTLINE = 3
_CROWDED_OUTLINE = 4
_LONGEST_NEAR_KEY = 60
_MOST_PARTS = 40
_TWO_EDITS_FROM = 8


class Lookup(NamedTuple):
    """One search for candidates. It is hashable, so that equal ones are sent once.

    The fields up to `near_codes` each admit a record. The last two only rank what is admitted.
    """

    keys: Words
    parts: Words
    variants: Words = ()
    codes: Words = ()
    finer_codes: Words = ()
    loose_codes: Words = ()
    loose_parts: Words = ()
    other_parts: Words = ()
    near_key: str = ""
    edits: int = 1
    prefix: str = ""
    near_codes: Words = ()
    context: Words = ()
    unique_keys: Words = ()


def name_fields(names: Sequence[str], nicknames: Sequence[str], *, described: bool, japanese: bool) -> Json:
    """The fields that find a record. Its own name comes first in `names`."""
    listed, mined = list(map(name_words, names)), list(map(name_words, nicknames))
    codes = {code for words in listed for code in _stored_sounds(words, in_detail=japanese)}
    # Initials of two words are mostly a person's, which nobody is called by.
    if described or len(listed[0]) > 2:
        codes.update(_ACRONYM + letters for letters in acronyms(listed[0]))
    fields: Json = {
        # A slip is one edit from the plain spelling, but may be two from the key.
        "name_keys": list({spelling: None for words in listed for spelling in (name_key(words), "".join(words))}),
        "name_parts": " ".join(dict.fromkeys(part for words in listed for part in indexed_parts(words))),
        "name_codes": list(codes),
    }
    if mined:
        fields["nickname_keys"] = list(map(name_key, mined))
    return fields


def close_lookup(words: Words, *, may_be_acronym: bool = False) -> Lookup:
    """Finds the name as it is, a longer name that holds it, and its usual short forms."""
    variants = []
    if len(words) > 1 and words[0].isascii():
        variants += [name_key((words[0][0], words[-1])), name_key((words[0], words[-1])), name_key(words[::-1])]
        variants += sorted(letters for letters in acronyms(words) if len(letters) > 2)
    codes = (_ACRONYM + words[0],) if len(words) == 1 and may_be_acronym else ()
    return Lookup(tuple(name_keys(words)), tuple(name_parts(words)[:_MOST_PARTS]), tuple(variants), codes)


def with_other_script(lookup: Lookup, words: Words) -> Lookup:
    """Also finds a name that sounds the same, in Latin script for kana and in kana for Latin script."""
    sounds = _sought_sounds(words)
    finer = sorted(fine for code, run in sounds.items() for fine in _finer_sounds(code, run))
    return lookup._replace(codes=(*lookup.codes, *sounds), finer_codes=tuple(finer[:_MOST_PARTS]))


def near_lookup(close: Lookup, words: Words) -> Lookup:
    """Also finds the name with one slip, or in the other script."""
    key = "".join(words)
    return with_other_script(close, words)._replace(near_key=key if 2 < len(key) <= _LONGEST_NEAR_KEY else "")


def wide_lookup(near: Lookup, words: Words, *, japanese: bool) -> Lookup:
    """Also finds a name that is shortened or further off, and a name that the mention holds."""
    key = name_key(words)
    latin = key.isascii()
    shorter = [name_key(words[first:last]) for first, last in combinations(range(min(len(words), 8) + 1), 2)]
    if not latin:
        shorter += [piece for cut in range(2, min(len(key), 20) - 1) for piece in (key[:cut], key[cut:])]
    sounds = sorted(_sought_sounds(words), key=len) if japanese else []
    word_sounds = (code for word in words for code in _sought_sounds((word,))) if japanese and len(words) > 1 else ()
    return near._replace(
        variants=(*near.variants, *(piece for piece in shorter if len(piece) * 4 >= len(key))),
        near_key=near.near_key or (key if len(key) == 2 and not latin else ""),
        edits=2 if len(key) >= _TWO_EDITS_FROM else 1,
        loose_codes=tuple(code for code in word_sounds if len(code) >= len(_LATIN) + _TELLING_OUTLINE)[:_MOST_PARTS],
        loose_parts=near.parts if len(near.parts) > 2 else (),
        other_parts=tuple(name_parts(_surname_form(words))) if latin and len(words) > 1 else (),
        prefix=key[: max(5, len(key) - 3)] if latin and len(key) > 2 else "",
        near_codes=tuple(
            code
            for code in sounds[:1] + sounds[1:][-1:]
            if _TELLING_OUTLINE < len(code) - len(_LATIN) <= _LONGEST_NEAR_KEY
        ),
    )


def _surname_form(words: Words) -> Words:
    """Jon Klein may be listed as Jonathan, and President Bush as George."""
    untitled = without_titles(words)
    return (untitled[0][0], untitled[-1]) if len(untitled) > 1 else untitled


def script_runs(words: Words) -> Iterator[tuple[str, Words]]:
    """The stretches of a name that are all in Latin script or all in kana. An "&" belongs to both."""
    for script, run in groupby((word for word in words if word != "and"), _script):
        if script:
            yield script, tuple(run)


def _script(word: str) -> str:
    return _LATIN if word.isascii() else _KANA if is_kana(word) else ""


def _stored_sounds(words: Words, *, in_detail: bool) -> Iterator[str]:
    for script, run in script_runs(words):
        yield script + (outline := stored_outline(run))
        if in_detail:
            yield from _finer_sounds(script + outline, run)
        if in_detail and len(run) > 1:
            yield from (script + each for word in run if len(each := stored_outline((word,))) >= _TELLING_OUTLINE)


def _sought_sounds(words: Words) -> dict[str, Words]:
    """Codes of the other script, each with the words that it stands for."""
    other = {_LATIN: _KANA, _KANA: _LATIN}
    runs = list(script_runs(words))
    # The family name comes first in one script, and last in the other.
    runs += [(script, run[::-1]) for script, run in runs if len(run) == len(words) == 2]
    return {other[script] + each: run for script, run in runs for each in sorted(sought_outlines(run))}


def _finer_sounds(code: str, run: Words) -> set[str]:
    """Many names share a short outline. Its first vowel, or all its vowels, tell them apart."""
    vowels = "".join(letter for letter in spoken(run) if letter in "aeiou")
    return {f"{code}/{vowels[:1]}", f"{code}//{vowels}"} if len(code) - len(_LATIN) <= _CROWDED_OUTLINE else set()
