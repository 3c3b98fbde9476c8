"""The two halves of finding a record by name: what is indexed for it, and what a mention asks for.

Every form has a key that is looked up whole, so a cluster that forbids fuzzy and prefix queries serves as well.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from esperson.names import Name, lexicon
from esperson.names.comparison import looks_personal
from esperson.names.forms import given_names, romanised_words, surnames
from esperson.names.japanese import standard_key
from esperson.names.near_keys import sought_slip_keys, stored_slip_keys
from esperson.names.organisations import is_distinctive, standard_words
from esperson.names.sound_keys import sought_sound_keys, stored_sound_keys
from esperson.names.words import Words, acronyms, name_key, name_parts, word_parts
from esperson.values import Json

_ACRONYM, _CLIPPED = "a:", "c:"
_MOST_PARTS = 40
_CLIPPED_LETTERS = 3
_PLACE_ENDINGS = ("", "a", "e", "y", "o", "ia")


class Lookup(NamedTuple):
    """One search for candidates. It is hashable, so that equal ones are sent once.

    A record is admitted by one of `keys`, `variants`, `slips`, `unique_keys` or the codes, by all of `parts`, by most
    of `loose_parts`, or by one of `given` with one of `family`. One that has any of `kin` is admitted if it shares some
    `context`: it is likely a relative or a sibling, and the answer should say why it is not meant.
    """

    keys: Words
    parts: Words
    variants: Words = ()
    given: Words = ()
    family: Words = ()
    codes: Words = ()
    near_codes: Words = ()
    slips: Words = ()
    loose_codes: tuple[Words, ...] = ()
    loose_parts: Words = ()
    kin: Words = ()
    context: Words = ()
    unique_keys: Words = ()


def name_fields(names: Sequence[Name], nicknames: Sequence[Name], *, described: bool, japanese: bool) -> Json:
    """The fields that find a record. Its own name comes first in `names`."""
    keys: list[str] = []
    parts: list[str] = []
    codes: list[str] = []
    for name in names:
        keys += _keys(name)
        parts += _indexed_parts(name)
        codes += stored_sound_keys(name, in_detail=japanese)
        for spelling in _spellings(name):
            codes += stored_slip_keys(spelling)
    for name in nicknames:
        parts += _indexed_parts(name) if name.given and not name.japanese else ()
    words = names[0].words
    # Initials of two words are mostly a person's, which nobody is called by.
    if described or len(words) > 2:
        codes += (_ACRONYM + letters for letters in acronyms(words))
    if described and len(words) == 1 and words[0].isascii():
        codes.append(_CLIPPED + words[0][:_CLIPPED_LETTERS])
    fields: Json = {
        "name_keys": list(dict.fromkeys(keys)),
        "name_parts": " ".join(dict.fromkeys(parts)),
        "name_codes": list(dict.fromkeys(codes)),
    }
    if nicknames:
        fields["nickname_keys"] = [name_key(name.words) for name in nicknames]
    return fields


def close_lookup(name: Name) -> Lookup:
    """Finds the name as it is, a longer name that holds it, and its other forms."""
    words, keys = name.words, _keys(name)
    parts = tuple(name_parts(words)[:_MOST_PARTS])
    if name.japanese:
        return Lookup((*keys, name_key(words[::-1])) if len(words) == 2 else keys, parts)
    if len(words) == 1:
        # To Python, "U.S." is in title case.
        may_be_acronym = name.text.isupper() or not name.text.istitle()
        return Lookup(keys, parts, codes=(_ACRONYM + words[0],) if may_be_acronym else ())
    variants = tuple(sorted(letters for letters in acronyms(words) if len(letters) > 2))
    if name.kind == "organisation" or not name.given:
        return Lookup(keys, parts, variants)
    given = [*given_names(name), *lexicon.nicknames("".join(name.given))]
    initial = name.given[0][0] + ("." if len(name.given[0]) > 1 else "")
    romanised = romanised_words(name)
    return Lookup(
        keys,
        parts,
        (*variants, name_key(words[::-1])),
        given=(*sorted({*name_parts(tuple(given)), initial}), *romanised[:1]),
        family=(*name_parts(surnames(name)), *romanised[1:]),
    )


def wide_lookup(close: Lookup, name: Name, *, in_japanese: bool) -> Lookup:
    """Also finds the name with a slip, in another script or shortened, and a name that the mention holds."""
    sounds = sought_sound_keys(name, widely=in_japanese)
    is_clipped = name.text.endswith(".") and len(name.words) == 1
    return close._replace(
        variants=(*close.variants, *_shorter_keys(name)),
        codes=(*close.codes, *sounds.close, *([_CLIPPED + name.words[0][:_CLIPPED_LETTERS]] if is_clipped else ())),
        near_codes=sounds.near,
        slips=tuple(key for spelling in _spellings(name) for key in sought_slip_keys(spelling)),
        loose_codes=sounds.loose,
        loose_parts=close.parts if len(close.parts) > 2 else (),
        kin=() if name.japanese else close.family[:1] if looks_personal(name) else _distinctive_parts(name),
    )


def _keys(name: Name) -> Words:
    key = name_key(name.words)
    if name.japanese:
        other = standard_key(name.words)
    elif name.ordered:
        other = name_key((*name.given, *name.middle, *name.family))
    else:
        other = key if name.kind == "person" else name_key(standard_words(name.words))
    return (key,) if other == key else (key, other)


def _spellings(name: Name) -> Iterator[str]:
    """What a slip is made in: the whole name, and a person's as it is mostly written."""
    yield "".join(name.words)
    if not name.japanese and (name.middle or name.ordered) and looks_personal(name):
        yield "".join((*name.given, name.family[0] if name.ordered else name.family[-1]))


def _indexed_parts(name: Name) -> list[str]:
    words = name.words
    parts = name_parts(words)
    if name.japanese:
        parts += (left[-1] + right[0] for left, right in pairwise(words) if not right.isascii())
    elif name.given and name.kind != "organisation":
        # "j" stands for any given name in J, and "j." for the initial alone.
        initial = name.given[0][0]
        parts += (initial, f"{initial}.") if len(name.given[0]) == 1 else (initial,)
        parts += romanised_words(name)
        for joined in (name.given, name.family):
            parts += word_parts("".join(joined)) if len(joined) > 1 else ()
    return parts


def _shorter_keys(name: Name) -> list[str]:
    words, key = name.words, name_key(name.words)
    pieces = [name_key(words[first:last]) for first, last in combinations(range(min(len(words), 8) + 1), 2)]
    if name.japanese:
        pieces += [piece for cut in range(2, min(len(key), 20) - 1) for piece in (key[:cut], key[cut:])]
        pieces += [key[:-1], key[1:]]
    elif len(words) == 1 and key.endswith(("an", "ese", "ish", "i")):
        pieces += [key[:-cut] + ending for cut in (1, 2, 3) for ending in _PLACE_ENDINGS]
    return [piece for piece in dict.fromkeys(pieces) if len(piece) * 4 >= len(key) and len(piece) > 1]


def _distinctive_parts(name: Name) -> Words:
    return (
        tuple(name_parts(tuple(filter(is_distinctive, standard_words(name.words)))))[:2] if len(name.words) > 1 else ()
    )
