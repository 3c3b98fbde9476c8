"""The name that is searched for, and the ways that pages spell it."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import regex

from esperson.errors import InputError
from esperson.text.folding import has_japanese, tokens

Tokens = tuple[str, ...]

HONORIFICS = frozenset({"mr", "mrs", "ms", "dr", "prof", "rev"})
SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv", "phd", "md", "esq"})
_UMLAUTS = str.maketrans(dict(zip("äöüøåÄÖÜØÅ", ("ae", "oe", "ue", "oe", "aa") * 2, strict=True)))
_SPELT_OUT_UMLAUT = regex.compile(r"(?<=[aou])e(?=[^aeiou])|(?<=a)a")
_USUAL_FAMILY_NAME_CHARACTERS = 2
# "Smith, John" may be John Q. Smith, but "Smith, John R." is not.
_NO_INITIAL = "none"

_WORD = r"\p{Lu}[\p{L}\p{M}]*+(?:['’-]\p{L}[\p{L}\p{M}]++)*+"
_INITIAL = r"\p{L}(?:\. ?| )"
_MIDDLE = rf"""(?:{_INITIAL}){{1,3}}|{_WORD} (?:{_INITIAL})?|(?:{_INITIAL})?["“(]{_WORD}["”)] |(?:van|von|de|der) """
_WITH_MIDDLE = regex.compile(rf"\b({_WORD}) ({_MIDDLE})({_WORD})|\b(\p{{Ll}}{{2,30}}+) (\p{{Ll}}\. )(\p{{Ll}}{{2,}})")
# In "Mary Smith, John Adams" the comma only divides a list.
_REVERSED = regex.compile(
    rf"\b(?<!\p{{Lu}}\p{{Ll}}{{1,20}} )({_WORD}), ?({_WORD})|\b(\p{{Lu}}{{2,}}+) (\p{{Lu}}\p{{Ll}}+)"
)
_COMPOUND = regex.compile(rf"\b({_WORD}) ({_WORD})")


@dataclass(frozen=True, slots=True)
class Name:
    """A name in folded tokens. One of a single word, or in Japanese, is all in `family` and `middle`."""

    text: str
    given: Tokens
    middle: Tokens
    family: Tokens
    japanese: bool = False

    @classmethod
    def parse(cls, text: str) -> Self:
        text = " ".join(text.encode(errors="replace").decode().split())
        if not tokens(text):
            raise InputError('The name has no letters or digits. Give one such as "John Smith".')
        if has_japanese(text):
            whole, first_word = tuple(tokens(text)), tokens(text.split()[0])
            cut = len(first_word) if 0 < len(first_word) < len(whole) else _USUAL_FAMILY_NAME_CHARACTERS
            return cls(text, (), whole[cut:], whole[:cut], japanese=True)
        words = _in_speaking_order(text)
        if len(words) == 1:
            return cls(text, (), (), words[0])
        return cls(text, words[0], tuple(token for word in words[1:-1] for token in word), words[-1])

    @property
    def whole(self) -> Tokens:
        return self.family + self.middle if self.japanese else self.given + self.middle + self.family

    def spellings(self) -> tuple["Name", ...]:
        """Itself, and itself as written without umlauts or apostrophes: Mueller, OBrien."""
        return _spellings(self)

    def forms(self) -> tuple["Name", ...]:
        """Its spellings, and how it may stand in a page that an outline found: Müller for Mueller, O'Brien for OBrien.

        These are too loose to search by, since Bauer is not Baur.
        """
        return _forms(self)

    def phrases(self) -> set[str]:
        """Token sequences that are this name wherever they stand."""
        short = {" ".join(name.given + name.family) for name in self.spellings() if name.given}
        return short | {" ".join(name.whole) for name in self.spellings()}

    def outlines(self) -> set[str]:
        """What `outlines_in` gives for a text that has this name."""
        found = set()
        for name in self.spellings():
            if name.given:
                middles = (name.middle[0][0], _NO_INITIAL) if name.middle else ("",)
                found |= {_outline("".join(name.given), middle, "".join(name.family)) for middle in middles}
        return found


@lru_cache(maxsize=256)
def _spellings(name: Name) -> tuple[Name, ...]:
    lower = name.text.lower()
    others = (_spelt_out(lower), regex.sub(r"(?<=\w)['’ʼ](?=\w)", "", lower))
    return tuple({each.whole: each for each in (*map(Name.parse, others), name)}.values())


@lru_cache(maxsize=256)
def _forms(name: Name) -> tuple[Name, ...]:
    def with_umlauts(word: Tokens) -> list[Tokens]:
        return [word, tuple(_SPELT_OUT_UMLAUT.sub("", token) for token in word)]

    forms: list[Name] = []
    for each in name.spellings():
        families = with_umlauts(each.family)
        if prefixed := regex.fullmatch(r"([od])(\w{3,})", " ".join(each.family)):
            families.append(prefixed.groups())
        forms += (replace(each, given=given, family=own) for given in with_umlauts(each.given) for own in families)
    return tuple(dict.fromkeys(forms))


def outlines_in(text: str) -> set[str]:
    """Names that a phrase query would miss, in a plain form: "Smith, John" and "John Q. Smith" give "john smith".

    A phrase query with slop would find them too, but also "John met Smith".
    """
    found = set(_name_parts(text))
    found |= {(_spelt_out(given), middle, _spelt_out(family)) for given, middle, family in found}
    return {_outline(*map(_joined, parts)) for parts in found}


def _name_parts(text: str) -> Iterator[tuple[str, str, str]]:
    for found in _WITH_MIDDLE.finditer(text, overlapped=True):
        given, middle, family = filter(None, found.groups())
        yield given, "", family
        yield given, middle.lstrip('"“(')[:1], family
    for found in _REVERSED.finditer(text, overlapped=True):
        family, given = filter(None, found.groups())
        yield given, "", family
        after = regex.match(r" (\p{Lu})", text[found.end() : found.end() + 2])
        yield given, after[1] if after else _NO_INITIAL, family
    for found in _COMPOUND.finditer(text, overlapped=True):
        if not (found[1].isalpha() and found[2].isalpha()) or _spelt_out(found[0]) != found[0]:
            yield found[1], "", found[2]


def _spelt_out(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(_UMLAUTS)


def _joined(word: str) -> str:
    return "".join(tokens(word.removesuffix("'s").removesuffix("’s")))


def _outline(*words: str) -> str:
    return " ".join(filter(None, words))


def _in_speaking_order(text: str) -> list[Tokens]:
    sections = [[tuple(found) for word in section.split() if (found := tokens(word))] for section in text.split(",")]
    sections = sections[:1] + [words for words in sections[1:] if not all("".join(word) in SUFFIXES for word in words)]
    if len(sections) == 2 and all(sections):
        sections = [_without_suffix(sections[1]), _without_suffix(sections[0])]
    words = _without_suffix([word for section in sections for word in section], keep=2)
    return words[1:] if len(words) > 2 and "".join(words[0]) in HONORIFICS else words


def _without_suffix(words: list[Tokens], keep: int = 1) -> list[Tokens]:
    return words[:-1] if len(words) > keep and "".join(words[-1]) in SUFFIXES else words
