"""Finds the given, middle and family names in a name that may be a person's."""

import re
from functools import cache
from typing import NamedTuple

import regex

from esperson.names import lexicon
from esperson.names.romanisation import is_pinyin_syllable
from esperson.names.words import Words, split_words

HONORIFICS = lexicon.listed("honorifics")
PARTICLES = lexicon.listed("particles")
PATRONYMIC_ENDINGS = ("vich", "vna", "ichna", "ovic", "ogly", "oglu", "kyzy")
GENERATIONS = {
    **{each: each for each in ("jr", "sr", "ii", "iii", "iv", "v", "vi", "vii", "viii", "xiv", "xvi")},
    "junior": "jr",
    "senior": "sr",
    "jnr": "jr",
    "snr": "sr",
    "2nd": "ii",
    "3rd": "iii",
    "4th": "iv",
}

_SUFFIXES = lexicon.listed("degrees").union(GENERATIONS)
_PLAIN = re.compile("[A-Z][a-z]+ [A-Z][a-z]+")
_ROMAN_NUMBER = re.compile("X{0,2}(?:IX|IV|V?I{0,3})")
_QUOTED = re.compile(r"""(?<=\w\s|\.\s)["“'‘][^"”'’]{1,20}["”'’](?=\s+\w)""")
_INITIALS = regex.compile(r"(?:\p{L}\.-?){1,3}\p{L}?|\p{Lu}(?:-\p{Lu})?")
_CHUNK = re.compile(r"(?:[^\W\d_]\.-?)+(?:[^\W\d_]\b)?|[^\s,]+")
_KATAKANA_NAME = regex.compile(r"[\p{Katakana}ー\p{Latin}・=. ]+")
_JAPANESE_NAME = regex.compile(r"\p{Han}[\p{Han}\p{Hiragana}]{1,7}")
_JAPANESE_GENERATION = re.compile(
    r"^([初一二三四五六七八九十\d]{1,3})(?:代目?|世) ?(?=..)|(?<=..) ?([一二三四五六七八九十\d]{1,3})(?:代目|世)$"
)
_JAPANESE_HONORIFICS = ("さん", "様", "くん", "先生", "選手", "容疑者", "被告")
_JAPANESE_HONORIFIC = re.compile(f"(?<=[一-龥]{{2}})(?:{'|'.join(_JAPANESE_HONORIFICS)})$")
_KANJI_NUMBERS = {"初": "1", **{kanji: str(number) for number, kanji in enumerate("一二三四五六七八九十", 1)}}


class Parts(NamedTuple):
    """`addressed` says that it came with an honorific, as only a person's name does."""

    given: Words = ()
    middle: Words = ()
    family: Words = ()
    generation: str = ""
    ordered: bool = False
    addressed: bool = False


class _Chunk(NamedTuple):
    """What stands between two spaces."""

    written: str
    words: Words

    @property
    def joined(self) -> str:
        return "".join(self.words)


def western_parts(text: str) -> Parts:
    """Reads "Dr. John Q. Smith Jr.", "SMITH, John", "SMITH John" and "Smith JQ"."""
    sections = [_chunks(section) for section in _QUOTED.sub(" ", text).split(",")]
    generation = _take_suffixes(sections)
    sections = [chunks for chunks in sections if chunks]
    if not sections:
        return Parts()
    ordered = len(sections) == 2
    chunks = sections[1] if ordered else [chunk for chunks in sections for chunk in chunks]
    addressed = len(chunks) > 1 and chunks[0].joined in HONORIFICS
    chunks = _without_titles(chunks)
    if ordered:
        first, family = chunks, sections[0]
    elif cut := _family_name_first(chunks):
        first, family, ordered = chunks[cut:], chunks[:cut], True
    else:
        cut = len(chunks) - 1
        while cut > 1 and chunks[cut - 1].joined in PARTICLES and len(chunks[cut - 1].joined) > 1:
            cut -= 1
        first, family = chunks[:cut], chunks[cut:]
    given, middle = _given_and_middle(first, shouted=text.isupper() and not ordered)
    surnames = tuple(word for chunk in family for word in chunk.words)
    return Parts(given, middle, surnames, generation, ordered, addressed)


def japanese_parts(text: str, *, is_person: bool) -> tuple[Words, Parts]:
    """The words of a name in Japanese, and its parts. They are left empty if it cannot be a person's."""
    if (text := text.strip()).endswith(_JAPANESE_HONORIFICS):
        text = _JAPANESE_HONORIFIC.sub("", text)
    words = split_words(text)
    if not is_person and text.endswith("店"):
        return words, Parts()
    generation = ""
    if found := _JAPANESE_GENERATION.search(text) if "代" in text or "世" in text else None:
        generation = _KANJI_NUMBERS.get(number := found[1] or found[2], number)
        text = text.replace(found[0], "")
    own = split_words(_japanese_title().sub("", text) if is_person else text) if is_person or found else words
    if _KATAKANA_NAME.fullmatch(text):
        return words, Parts(own[:-1][:1], own[1:-1], own[-1:], generation)
    if len(own) == 2 and (is_person or _JAPANESE_NAME.fullmatch("".join(own))):
        return words, Parts(own[1:], (), own[:1], generation, ordered=True)
    if is_person or (len(own) == 1 and _JAPANESE_NAME.fullmatch(own[0])):
        whole = "".join(own)
        cut = family_name_length(whole)
        given = (whole[cut:],) if 0 < cut < len(whole) else ()
        return words, Parts(given, (), (whole[:cut] if given else whole,), generation)
    return words, Parts()


def family_name_length(folded: str) -> int:
    """Of the known family name that a Japanese name begins with, or 0."""
    known = lexicon.japanese_family_names()
    return next((size for size in (3, 2, 1) if size <= len(folded) and folded[:size] in known), 0)


def is_title(word: str) -> bool:
    return word in _titles()


def plain_parts(text: str) -> Parts | None:
    """Of two ordinary words, as most names are."""
    if not _PLAIN.fullmatch(text):
        return None
    given, family = text.lower().split()
    return None if given in _titles() or given == "the" or family in _SUFFIXES else Parts((given,), (), (family,))


def _chunks(section: str) -> list[_Chunk]:
    return [_Chunk(written, words) for written in _CHUNK.findall(section) if (words := split_words(written))]


def _take_suffixes(sections: list[list[_Chunk]]) -> str:
    """Removes generations and degrees, and returns the generation."""
    generation = ""
    for chunks in reversed(sections):
        while chunks and (left := sum(map(len, sections)) - 1):
            word = chunks[-1].joined
            # In "Pellerin JR", "Smith, V" and "Smith, John V." they are initials.
            is_initials = chunks[-1].written.isupper() and word not in ("ii", "iii", "phd") and left < 2
            if is_initials and _is_regnal(chunks):
                return chunks.pop().joined
            if is_initials or (word == "v" and len(chunks) > 1 and chunks is not sections[0]):
                break
            if word in GENERATIONS and (left > 1 or len(word) < 4) and chunks[-1].written != "Vi":
                generation = generation or GENERATIONS[word]
            elif word not in _SUFFIXES or left < 2:
                break
            del chunks[-1]
    return generation


def _is_regnal(chunks: list[_Chunk]) -> bool:
    """As Elizabeth I is."""
    if len(chunks) != 2 or not _ROMAN_NUMBER.fullmatch(chunks[1].written):
        return False
    return len(chunks[1].written) > 2 or lexicon.is_western_given_name(chunks[0].joined)


def _without_titles(chunks: list[_Chunk]) -> list[_Chunk]:
    """Through the last title that starts the name or that two more words follow. Anna Bishop Lee keeps her name."""
    for at in range(len(chunks) - 2, -1, -1):
        if chunks[at].joined in _titles() and not (at and lexicon.is_given_name(chunks[at - 1].joined)):
            return chunks[at + 1 :]
    return chunks


def _family_name_first(chunks: list[_Chunk]) -> int:
    """How many chunks the family name has, if capitals or initials show that it comes first."""
    cut = len(chunks)
    while cut and _are_initials(chunks[cut - 1].written, shouted=chunks[0].written.isupper()):
        cut -= 1
    if 0 < cut < len(chunks):
        surnames = [chunk for chunk in chunks[:cut] if chunk.joined not in PARTICLES]
        if len(surnames) <= 1 or not lexicon.is_given_name(surnames[0].joined):
            return cut
    cut = 0
    while cut < len(chunks) and chunks[cut].written.isupper() and "." not in chunks[cut].written:
        cut += 1
    is_surname = sum(len(chunk.joined) for chunk in chunks[:cut]) > 2 + (len(chunks) > 2)
    return cut if is_surname and cut < len(chunks) and not _are_initials(chunks[cut].written, shouted=True) else 0


def _are_initials(written: str, *, shouted: bool) -> bool:
    if _INITIALS.fullmatch(written):
        return True
    letters = written.rstrip(".")
    if not (letters.isupper() and letters.isalpha() and len(letters) <= 3):
        return False
    # "Wei LI" and "Ann LEE" have their family names in capitals.
    has_vowel = any(letter in "AEIOUY" for letter in letters[1:])
    return not has_vowel or (not shouted and len(letters) == 2)


def _given_and_middle(chunks: list[_Chunk], *, shouted: bool) -> tuple[Words, Words]:
    """A hyphenated given name is one name, and so are the two syllables of a Chinese one."""
    split = [
        tuple(chunk.joined) if _are_initials(chunk.written, shouted=shouted or len(chunks) > 1) else chunk.words
        for chunk in chunks
    ]
    if not split:
        return (), ()
    words = tuple(word for each in split for word in each)
    size = 1 if len(words[0]) == 1 else len(split[0])
    if len(words) == 2 and all(map(is_pinyin_syllable, words)) and words[0] not in lexicon.english_given_names():
        size = 2
    elif len(words) > 2 and words[1] in PARTICLES and words[2] in ("din", "deen", "dine"):
        size = 3
    elif len(words) > 1 and words[0] in ("abd", "abdul", "abdel", "abdal", "abu", "abou"):
        size = max(size, 3 if words[1] in PARTICLES else 2)
    return words[:size], words[size:]


@cache
def _titles() -> frozenset[str]:
    return HONORIFICS | lexicon.listed("titles")


@cache
def _japanese_title() -> re.Pattern[str]:
    titles = sorted(lexicon.listed("japanese_titles") - {"氏"}, key=len, reverse=True)
    # 氏 also ends given names, as in 足利尊氏.
    return re.compile(rf"(?<=..) ?(?:元|前)?(?:{'|'.join(titles)})$|(?<=....)氏$")
