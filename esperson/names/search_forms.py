"""What to ask an index of pages, to find a name in all its forms. `page_keys` is the other half."""

from collections.abc import Iterator, Set
from functools import lru_cache
from typing import NamedTuple

import regex

from esperson.names import lexicon
from esperson.names.comparison import may_be_personal
from esperson.names.forms import given_names, short_forms, usual_surnames
from esperson.names.page_keys import ANY, NOT, romanised_pair, spelt_out
from esperson.names.parsing import Name, parse_name
from esperson.names.people import reads_both_ways
from esperson.names.personal import GENERATIONS
from esperson.names.romanisation import is_pinyin, origin_of
from esperson.names.scripts import romaji_of
from esperson.names.words import Words, split_words
from esperson.text.folding import terms

_SAINT = {"st": "saint", "saint": "st"}
_WRITTEN_WORD = regex.compile(r"[\p{L}\p{N}\p{M}\p{Cf}]+(?:['’ʼ][\p{L}\p{M}]+)*")


class SearchForms(NamedTuple):
    """A page has the name if it has one of the `phrases` or of the three kinds of keys, and none of `ruled_out`.

    A phrase does not count in a page that has its key in `only_inside`.
    """

    phrases: Words
    only_inside: Words
    keys: Words = ()
    nicknames: Words = ()
    initials: Words = ()
    ruled_out: Words = ()


@lru_cache(maxsize=1 << 10)
def search_forms(name: Name) -> SearchForms:
    """Of this name alone, and not of its aliases."""
    phrases = tuple(sorted(set(filter(None, _phrases(name)))))
    forms = SearchForms(phrases, tuple(NOT + phrase for phrase in phrases))
    if name.japanese:
        return forms._replace(keys=_romanised_from_kana(name))
    if not may_be_personal(name):
        return forms
    spellings = [name] if name.text.isascii() else [name, parse_name(spelt_out(name.text), name.kind)]
    families = {family for each in spellings for family in usual_surnames(each)}
    middle = name.middle[0][0] if name.middle and name.middle[-1] not in families else ""
    middles = (" ", f" {middle or ANY} ")

    def keys(givens: Set[str]) -> Words:
        return tuple(sorted(given + between + family for given in givens for between in middles for family in families))

    given = "".join(name.given)
    words = (given, *name.middle, *name.family)
    romanised = sorted({key for family in families if len(given) > 1 and (key := romanised_pair(given, family, words))})
    others = set(GENERATIONS.values()) - ({"jr", "ii"} if name.generation in ("jr", "ii") else {name.generation})
    return forms._replace(
        keys=(*keys({each for spelling in spellings for each in given_names(spelling)}), *romanised),
        nicknames=keys(short_forms(given)),
        initials=keys({given[0]}) if len(given) > 1 else tuple(f"{given}{ANY} {each}" for each in sorted(families)),
        ruled_out=tuple(f"{NOT}{phrase}/{each}" for phrase in phrases for each in sorted(others) if name.generation),
    )


def _phrases(name: Name) -> Iterator[str]:
    is_personal = not name.japanese and may_be_personal(name)
    if not (is_personal and (name.ordered or name.generation or len(name.given[0]) == 1)):
        yield terms(name.text)
    if name.text.isascii() and name.text.replace(" ", "").isalpha():
        yield from map(" ".join, _orders(name) if is_personal else [name.words])
        return
    for text in {name.text, spelt_out(name.text)}:
        parsed = parse_name(text, name.kind)
        # The index splits O'Brien in two, and keeps Cyrillic as it is.
        written = {"".join(split_words(word)): terms(word) for word in _WRITTEN_WORD.findall(text)}
        for words in _orders(parsed) if is_personal and parsed.given else [parsed.words]:
            yield terms(" ".join(words))
            yield " ".join(written.get(word) or terms(word) for word in words if word != "and" or "&" not in text)


def _orders(name: Name) -> Iterator[Words]:
    if len(name.given[0]) == 1 and len(name.given) == 1:
        # The "J. Smith" of "Mary J. Smith" is no name, so initials are only found by key.
        yield from [(*name.given, *name.middle, *name.family)] if name.middle else []
        return
    spoken = (*name.given, *name.middle, *name.family)
    yield spoken
    if not _SAINT.keys().isdisjoint(spoken):
        yield tuple(_SAINT.get(word, word) for word in spoken)
    if len(spoken) == 3 and lexicon.is_given_name(spoken[1]):
        yield spoken[0] + spoken[1], spoken[2]
    words = ("".join(name.given), name.family[-1])
    is_eastern = origin_of(words) in ("japanese", "slavic") or all(map(is_pinyin, words))
    is_turned = (is_eastern or not lexicon.is_given_name(words[0])) and not reads_both_ways(words)
    for given in {name.given, words[:1]}:
        for family in {name.family, *((each,) for each in usual_surnames(name))}:
            yield (*given, *family)
            if (is_turned and not name.middle) or (is_turned and is_eastern):
                yield (*family, *given)


def _romanised_from_kana(name: Name) -> Words:
    words = [romaji_of(word) for word in name.words]
    key = romanised_pair(words[0], words[1], words) if len(words) == 2 and all(words) else ""
    return (key,) if key else ()
