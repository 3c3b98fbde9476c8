"""Keys for the names in a page, where a phrase query would miss them or find too much.

"Smith, John" and "John Smith" have the key "john smith". "John Q. Smith" has "john q smith" and "john * smith". A
phrase query with slop would find them too, but also "John met Smith". A key that starts with "!" says that a phrase is
no name wherever the page has it: "!li xu" for a page that only has Mei-Li Xu.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

import regex

from esperson.names import lexicon
from esperson.names.boundaries import inside_longer_names
from esperson.names.forms import ROMANISED
from esperson.names.personal import GENERATIONS, PARTICLES
from esperson.names.romanisation import is_pinyin, is_pinyin_syllable, origin_of, romanised_key
from esperson.names.runs import INITIAL, RUN, WORD, items_in
from esperson.names.words import split_words
from esperson.text.folding import has_japanese, terms

ANY = "*"
NOT = "!"

_UMLAUTS = str.maketrans(dict(zip("äöüøåÄÖÜØÅ", ("ae", "oe", "ue", "oe", "aa") * 2, strict=True)))
_REVERSED = regex.compile(rf"({WORD}(?: {WORD})?), ?({WORD}|{INITIAL})(?: ?(\p{{Lu}}))?")
_IN_LOWER_CASE = regex.compile(r"\b(\p{Ll}{2,30}+) (\p{Ll})\.? (\p{Ll}{2,})")
_LOWER_CASE_INITIAL = re.compile(r" (?:[a-z]\.|[b-hj-z]) ")
_JOINT = regex.compile(r"[-'’]")
_BEFORE_A_FAMILY_NAME = PARTICLES | {"mac", "mc"}
# Particles that the lists have as given names, as in "Von Essen, Karl".
_ALSO_GIVEN_NAMES = frozenset({"von", "van", "del", "de", "di", "da", "la", "le"})
_WADE_GILES = ("hs", "ts", "tz", "chi", "ku")
_LONGEST_RUN = 200
_MOST_WORDS = 5
_MOST_CHECKED = 2000


def name_keys_in(text: str, indexed_terms: str) -> set[str]:
    """`indexed_terms` is the text as phrase queries see it."""
    keys: set[str] = set()
    inside: Counter[tuple[str, str]] = Counter()
    for run in RUN.finditer(text):
        if " " in (written := run[0]) or "." in written:
            found, glued = _read_run(written[:_LONGEST_RUN])
            keys.update(found)
            inside.update(glued)
        if text.startswith(",", run.end()) and (turned := _REVERSED.match(text, run.start())):
            family, given, next_letter = turned.groups("")
            if not _is_a_whole_name(family):
                keys.update(_reversed_keys(family, given, next_letter))
            elif next_letter and len(given) > 2:
                inside[terms(f"{family.split()[1]} {given}"), ""] += 1
    for initial in _LOWER_CASE_INITIAL.finditer(text):
        if parts := _IN_LOWER_CASE.search(text, max(0, initial.start() - 30), initial.end() + 30):
            keys.update(person_keys(*map(_plain, parts.groups())))
    if has_japanese(text):
        inside.update((terms(stretch), "") for stretch in inside_longer_names(text))
    padded = f" {indexed_terms}"
    checked = inside.most_common(_MOST_CHECKED)
    return keys | {f"{NOT}{phrase}{why}" for (phrase, why), count in checked if padded.count(f" {phrase}") <= count}


def person_keys(given: str, middle: str, family: str) -> list[str]:
    """`middle` is an initial, or empty."""
    middles = (f" {middle} ", f" {ANY} ") if middle else (" ",)
    keys = [given + between + family for between in middles]
    return keys if len(given) == 1 else [*keys, f"{given[0]}{ANY} {family}"]


def romanised_pair(given: str, family: str, words: Sequence[str]) -> str:
    """One key for all the romanisations of a name, in either order. Empty for other names."""
    if not (origin := origin_of(words)):
        return ""
    if origin == "arabic" and family[:2] in ("al", "el") and len(family) > 5:
        family = family[2:]
    return ROMANISED + " ".join(sorted(romanised_key(word, origin) for word in (given, family)))


def spelt_out(text: str) -> str:
    """Müller as Mueller."""
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(_UMLAUTS)


@lru_cache(maxsize=1 << 15)
def _read_run(run: str) -> tuple[frozenset[str], tuple[tuple[str, str], ...]]:
    """The keys of a run of capitalised words, and the phrases in it that are only part of a name."""
    items = [item for item in items_in(run) if _plain(item)]
    keys = set(_run_keys(items, [_plain(item) for item in items]))
    if spelt_out(run) != run:
        keys.update(_run_keys(items, [_plain(spelt_out(item)) for item in items]))
    return frozenset(keys), tuple(_glued(items))


def _run_keys(items: list[str], words: list[str]) -> Iterator[str]:
    """`items` are as written, and `words` are the same folded."""
    for at, word in enumerate(words[:-1]):
        ahead = slice(at, at + _MOST_WORDS)
        if len(word) > 1:
            yield from _given_name_first(items[ahead], words[ahead], is_alone=len(words) <= 3)
            yield from _family_name_first(items[ahead], words[ahead], is_alone=len(words) == 2)
        if not _is_named(words[:at]):
            yield from _initials_first(items[ahead], words[ahead]) if len(word) == 1 else _initials_last(items[at:])


def _given_name_first(items: list[str], words: list[str], *, is_alone: bool) -> Iterator[str]:
    """Two plain words get no key unless the first is a known given name, since a phrase finds them."""
    given, is_known = words[0], lexicon.is_given_name(words[0])
    is_plain = all(item.isascii() and item.isalpha() for item in items[:2]) and not _is_particle(words[1])
    for at in range(1, len(words)):
        middle = words[1:at]
        if words[at] in GENERATIONS or any(map(_is_particle, middle[-1:])) or sum(len(each) > 1 for each in middle) > 1:
            break
        is_likely = (is_alone or min(map(len, middle)) == 1) if middle else not is_plain
        for family in _families(words[at:]):
            if is_known or is_likely:
                yield from person_keys(given, middle[0][0] if middle else "", family)
            if len(middle) < 2 and (romanised := romanised_pair(given, family, (given, *middle, family))):
                yield romanised


def _family_name_first(items: list[str], words: list[str], *, is_alone: bool) -> Iterator[str]:
    """With no comma: SMITH John, Smith John, and a Chinese name in either order with its syllables apart."""
    family, given = words[:2]
    if len(words) > 2 and is_pinyin_syllable(family) and is_pinyin_syllable(given):
        yield from (f"{family}{given} {words[2]}", f"{given}{words[2]} {family}")
    if items[0].isupper() and not items[1].isupper():
        yield from person_keys(given, "", family)
    elif "-" in items[1] or (is_alone and lexicon.is_given_name(given) and not lexicon.is_given_name(family)):
        yield f"{given} {family}"


def _initials_first(items: list[str], words: list[str]) -> Iterator[str]:
    count = next((count for count, word in enumerate(words) if len(word) > 1), 0)
    # "A" and "I" are words too.
    if count > 1 or (count and ("." in items[0] or words[0] not in "ai")):
        for family in _families(words[count:]):
            yield from person_keys(words[0], words[1] if count > 1 else "", family)


def _initials_last(items: list[str]) -> Iterator[str]:
    """As in "Pellerin JA" and "Pellerin J. A.", when they end the run."""
    letters = "".join(items[1:]).replace(".", "").replace("-", "")
    if letters.isupper() and len(letters) <= 3 and (initials := _plain(letters)):
        yield from person_keys(initials[0], initials[1:2], _plain(items[0]))


def _is_particle(word: str) -> bool:
    return len(word) > 1 and word in _BEFORE_A_FAMILY_NAME


def _families(words: list[str]) -> list[str]:
    """The family name that begins these words, with its particles and without."""
    size = next((at for at, word in enumerate(words) if word not in _BEFORE_A_FAMILY_NAME or at == len(words) - 1), 0)
    if len(words[size]) < 2 or len(words[0]) < 2:
        return []
    return list(dict.fromkeys(("".join(words[: size + 1]), words[size])))


def _is_named(before: list[str]) -> bool:
    return bool(before) and (len(before[-1]) == 1 or lexicon.is_given_name(before[-1]))


def _is_a_whole_name(words: str) -> bool:
    """In "Hao Zhou, Ming Li" the comma only divides a list, and there is no Zhou Ming."""
    first, space, _ = words.partition(" ")
    word = _plain(first)
    return bool(space) and word not in _ALSO_GIVEN_NAMES and (lexicon.is_given_name(word) or is_pinyin(word))


def _reversed_keys(family: str, given: str, next_letter: str) -> Iterator[str]:
    for spell in (str, spelt_out):
        for word in {family, *family.split()}:
            if (surname := _plain(spell(word))) not in PARTICLES and _plain(given):
                yield from person_keys(_plain(spell(given)), _plain(next_letter), surname)


def _glued(items: list[str]) -> Iterator[tuple[str, str]]:
    for at, item in enumerate(items):
        if (word := _plain(item)) in GENERATIONS and at > 1 and word != "v":
            if len(given := items[at - 2].rstrip(".")) == 1 and at > 2:
                given = items[at - 3]
            yield terms(f"{given} {items[at - 1]}"), f"/{GENERATIONS[word]}"
        if len(pieces := _JOINT.split(item.removesuffix("'s").removesuffix("’s"))) == 2:
            one, other = map(_plain, pieces)
            is_one_name = len(one) == 1 or is_pinyin_syllable(one) or lexicon.is_given_name(one)
            is_one_name |= is_pinyin_syllable(other) and one.startswith(_WADE_GILES)
            if at + 1 < len(items) and (is_one_name or (len(one) <= 5 and not lexicon.is_given_name(other))):
                yield terms(f"{pieces[1]} {items[at + 1]}"), ""
            if at and is_pinyin_syllable(one) and is_pinyin_syllable(other):
                yield terms(f"{items[at - 1]} {pieces[0]}"), ""


@lru_cache(maxsize=1 << 16)
def _plain(item: str) -> str:
    return "".join(split_words(item.removesuffix("'s").removesuffix("’s")))
