"""What is known of real names: which spellings are names at all, and which are short for which.

Each list is read on first use, since most comparisons are settled without any.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal

import orjson
from anyascii import anyascii

from esperson.text import word_lists
from esperson.text.rarity import frequency_bands, word_rarity

Role = Literal["given", "family"]

_SECTIONS = {"given": "names", "family": "surnames"}
_WESTERN = ("en", "de", "fr", "es", "it")
_WORLD = (
    *_WESTERN,
    *("az", "cs", "da", "de-at", "de-ch", "en-ca", "es-mx", "et", "fi", "hr", "hu", "is", "nl", "no", "pl", "pt"),
    *("pt-br", "ru", "sk", "sv", "tr", "uk"),
)
# wordfreq's unit: a word of 700 centibels is one in ten million.
_RAREST_CENTIBELS = 700
# A spelling a hundred times rarer than its neighbour is in the corpus as a slip for it.
_SLIP_CENTIBELS = 200
_USUAL_BITS = 20
_SHORTEST_FROM_A_CORPUS = {"given": 5, "family": 4}


def listed(file: str) -> frozenset[str]:
    """The words of one of this package's lists."""
    return word_lists.words("esperson.names", f"{file}.txt")


def rows(file: str) -> tuple[tuple[str, ...], ...]:
    return word_lists.rows("esperson.names", f"{file}.txt")


@cache
def first_of_line(file: str) -> dict[str, str]:
    """For a list whose lines are spellings of one word: each spelling's first."""
    return {word: row[0].split()[0] for row in rows(file) for word in row[0].split()}


def is_real_name(word: str, role: Role, *, beside: str) -> bool:
    """Whether a folded word is a name in its own right, rather than a slip for the similar word `beside`."""
    if word in _names(_WORLD, role) or (role == "given" and word in _nicknames()):
        return True
    # Nearly every short string is somewhere in a corpus.
    rarity = _centibels().get(word) if len(word) >= _SHORTEST_FROM_A_CORPUS[role] else None
    return rarity is not None and rarity - _centibels().get(beside, rarity) < _SLIP_CENTIBELS


def is_attested(word: str, role: Role) -> bool:
    """Whether English texts have it at all. Rare names are among such words, and so are the commonest slips."""
    return len(word) >= _SHORTEST_FROM_A_CORPUS[role] and (is_word(word) or word in _rarest_words())


def is_word(word: str) -> bool:
    """Whether English texts have it, as a word or as the name of anything."""
    return word in _centibels()


def is_plain_word(word: str) -> bool:
    """Whether it is a usual word of English, and nobody's given name."""
    return word_rarity(word, "en") < _USUAL_BITS and word not in _names(_WORLD, "given")


def is_given_name(word: str) -> bool:
    return is_western_given_name(word) or word in first_of_line("arabic_names") or word in first_of_line("slavic_names")


def is_western_given_name(word: str) -> bool:
    return word in _names(_WESTERN, "given") or (word in _nicknames() and not is_western_family_name(word))


def is_western_family_name(word: str) -> bool:
    return word in _names(_WESTERN, "family")


@cache
def english_given_names() -> frozenset[str]:
    return _names(("en",), "given").union(_nicknames())


def differ_in_gender(one: str, other: str) -> bool:
    men, women = _names(("en",), "given", "male"), _names(("en",), "given", "female")
    return {(word in men, word in women) for word in (one, other)} == {(True, False), (False, True)}


def nicknames(given: str) -> frozenset[str]:
    """Both ways: Bill for William, and William for Bill."""
    return _nicknames().get(given, frozenset())


@cache
def japanese_family_names() -> frozenset[str]:
    from esperson.text.folding import fold

    return frozenset(fold(" ".join(_entries("ja", "family"))).split())


@cache
def _nicknames() -> dict[str, frozenset[str]]:
    # Importing the package would take longer than reading its one file.
    file = word_lists.file_of_package("nicknames", "names.csv")
    lines = (line.split(",") for line in file.read_text("utf-8").splitlines())
    pairs = {(line[0], line[2]) for line in lines if line[1:2] == ["has_nickname"]}
    for name, changes in rows("nicknames"):
        pairs |= {(name, short) for short in changes.split() if short[0] != "-"}
        pairs -= {pair for word in changes.split() if word[0] == "-" for pair in ((name, word[1:]), (word[1:], name))}
    both_ways = defaultdict(set)
    for name, short in pairs:
        if short.isalpha() and len(short) > 1:
            both_ways[name].add(short)
            both_ways[short].add(name)
    return {name: frozenset(others) for name, others in both_ways.items()}


@cache
def _names(locales: Iterable[str], role: Role, gender: str = "") -> frozenset[str]:
    names = (name for locale in locales for name in _entries(locale, role, gender))
    return frozenset((name if name.isascii() else anyascii(name)).lower().replace("'", "") for name in names)


def _entries(locale: str, role: Role, gender: str = "") -> Iterator[str]:
    """From the files of `mimesis`, whose API only draws names at random."""
    file = word_lists.file_of_package("mimesis", f"datasets/{locale}/person.json")
    section = orjson.loads(file.read_bytes()).get(_SECTIONS[role], [])
    for key, names in section.items() if isinstance(section, dict) else [(gender, section)]:
        if gender in ("", key):
            yield from names


@cache
def _centibels() -> dict[str, int]:
    bands = frequency_bands("en", "large")[: _RAREST_CENTIBELS + 1]
    return {word: centibels for centibels, band in enumerate(bands) for word in band}


@cache
def _rarest_words() -> frozenset[str]:
    return frozenset().union(*frequency_bands("en", "large")[_RAREST_CENTIBELS + 1 :])
