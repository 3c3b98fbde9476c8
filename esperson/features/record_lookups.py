"""The two halves of finding a record by name: what is indexed for it, and what a mention asks for."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from esperson.features.record_names import (
    Words,
    acronyms,
    indexed_parts,
    name_key,
    name_keys,
    name_parts,
    name_words,
    without_titles,
)
from esperson.features.record_sounds import is_kana, sought_outlines, stored_outline
from esperson.values import Json

_ACRONYM, _LATIN, _KANA = "a:", "l:", "k:"
_TELLING_OUTLINE = 3
_MOST_PARTS = 40


class Lookup(NamedTuple):
    """One search for candidates. It is hashable, so that equal ones are sent once.

    The fields up to `near_codes` each admit a record. The last two only rank what is admitted.
    """

    keys: Words
    parts: Words
    variants: Words = ()
    codes: Words = ()
    loose_codes: Words = ()
    loose_parts: Words = ()
    other_parts: Words = ()
    near_key: str = ""
    prefix: str = ""
    near_codes: Words = ()
    context: Words = ()
    unique_keys: Words = ()


def name_fields(names: Sequence[str], nicknames: Sequence[str], *, described: bool, japanese: bool) -> Json:
    """The fields that find a record. Its own name comes first in `names`."""
    listed, mined = list(map(name_words, names)), list(map(name_words, nicknames))
    codes = {code for words in listed for code in _stored_sounds(words, each_word=japanese)}
    # Initials of two words are mostly a person's, which nobody is called by.
    if described or len(listed[0]) > 2:
        codes.update(_ACRONYM + letters for letters in acronyms(listed[0]))
    fields: Json = {
        "name_keys": list(map(name_key, listed)),
        "name_parts": " ".join(dict.fromkeys(part for words in listed for part in indexed_parts(words))),
        "name_codes": list(codes),
    }
    if mined:
        fields["nickname_keys"] = list(map(name_key, mined))
    return fields


def close_lookup(words: Words, *, may_be_acronym: bool, other_script: bool) -> Lookup:
    """Finds the name as it is, a longer name that holds it, and its usual short forms."""
    variants, codes = [], []
    if len(words) > 1 and words[0].isascii():
        variants += [name_key((words[0][0], words[-1])), name_key((words[0], words[-1])), name_key(words[::-1])]
        variants += [letters for letters in acronyms(words) if len(letters) > 2]
    if len(words) == 1 and may_be_acronym:
        codes.append(_ACRONYM + words[0])
    if other_script:
        codes += _sought_sounds(words)
    return Lookup(tuple(name_keys(words)), tuple(name_parts(words)[:_MOST_PARTS]), tuple(variants), tuple(codes))


def wide_lookup(close: Lookup, words: Words, *, other_script: bool) -> Lookup:
    """Also finds a misspelt or shortened name, and a name that the mention holds."""
    key = name_key(words)
    latin = key.isascii()
    shorter = [name_key(words[first:last]) for first, last in combinations(range(min(len(words), 8) + 1), 2)]
    if not latin:
        shorter += [piece for cut in range(2, min(len(key), 20) - 1) for piece in (key[:cut], key[cut:])]
    sounds = sorted(_sought_sounds(words), key=len) if other_script else []
    return close._replace(
        variants=(*close.variants, *(piece for piece in shorter if len(piece) * 4 >= len(key))),
        codes=tuple(dict.fromkeys((*close.codes, *_sought_sounds(words)))),
        loose_codes=tuple(
            code
            for word in (words if other_script and len(words) > 1 else ())
            for code in _sought_sounds((word,))
            if len(code) >= len(_LATIN) + _TELLING_OUTLINE
        )[:_MOST_PARTS],
        loose_parts=close.parts if len(close.parts) > 2 else (),
        near_key=key if len(key) >= (4 if latin else 3) else "",
        other_parts=tuple(name_parts(_surname_form(words))) if latin and len(words) > 1 else (),
        prefix=key[: max(5, len(key) - 3)] if latin and len(key) > 2 else "",
        near_codes=tuple({code for code in sounds[:1] + sounds[-1:] if len(code) > len(_LATIN) + _TELLING_OUTLINE}),
    )


def _surname_form(words: Words) -> Words:
    """Jon Klein may be listed as Jonathan, and President Bush as George."""
    untitled = without_titles(words)
    return (untitled[0][0], untitled[-1]) if len(untitled) > 1 else untitled


def script_runs(words: Words) -> Iterator[tuple[str, Words]]:
    """The stretches of a name that are all in Latin script or all in kana."""
    for script, run in groupby(words, lambda word: _LATIN if word.isascii() else _KANA if is_kana(word) else ""):
        if script:
            yield script, tuple(run)


def _stored_sounds(words: Words, *, each_word: bool) -> Iterator[str]:
    for script, run in script_runs(words):
        yield script + stored_outline(run)
        if each_word and len(run) > 1:
            yield from (script + each for word in run if len(each := stored_outline((word,))) >= _TELLING_OUTLINE)


def _sought_sounds(words: Words) -> list[str]:
    other = {_LATIN: _KANA, _KANA: _LATIN}
    return sorted(other[script] + outline for script, run in script_runs(words) for outline in sought_outlines(run))
