"""Reads a name: a person's, a company's or anything else's."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from esperson.errors import InputError
from esperson.names import lexicon
from esperson.names.personal import HONORIFICS as HONORIFICS
from esperson.names.personal import Parts, japanese_parts, plain_parts, western_parts
from esperson.names.words import Words, split_words
from esperson.text.folding import has_japanese, tokens

NameKind = Literal["person", "organisation"]

ALIAS_MARK = re.compile(
    r"(?<![\w.])(?:[afn][./]k[./]a\b\.?|aka|AKA|[fn]ka|A[./]K[./]A\b\.?|F[./]K[./]A\b\.?|d[./]b[./]a\b\.?|dba|DBA|t/a"
    r"|[Aa]lias(?:es)?|n[ée]e|(?i:(?:also|formerly|previously|better|otherwise) known as|maiden name|former name"
    r"|trading as|doing business as)|formerly):? +"
)
"""What stands before another name of the same bearer."""

_BRACKETS = re.compile(r"[(【〔\[]([^()【】〔〕\[\]]*)[)】〕\]]")
JAPANESE_LEGAL_FORM = re.compile(
    r"(?:株式|有限|合同|合資|合名)会社|(?:一般|公益)?(?:社団|財団)法人|(?:医療|学校|社会福祉|NPO)法人|[(（][株有同][)）]|[㈱㈲]"
)
_DOTTED_LETTERS = re.compile(r"\b(?:[A-Za-zÀ-žА-я][./]){2,}(?:[A-Za-z]\b)?|\b[A-Z][./][A-Z]\b")
_NOT_WORDS_OF_A_NAME = frozenset({"jr", "sr", "phd", "esq"})
_MOST_WORDS = 24
_LONGEST_LEGAL_FORM = 5


class Name(NamedTuple):
    """A name in folded words.

    `words` are in the order written, without brackets, honorifics and legal forms. `given`, `middle` and `family` read
    it as a person's, whatever it is: a single word is a family name. `ordered` says that a comma, capitals or initials
    marked the family name. `kind` is known from the caller, a legal form or an honorific, or else None.
    """

    text: str
    words: Words
    given: Words = ()
    middle: Words = ()
    family: Words = ()
    generation: str = ""
    ordered: bool = False
    kind: NameKind | None = None
    japanese: bool = False
    aliases: tuple["Name", ...] = ()

    @staticmethod
    def parse(text: str) -> "Name":
        """A name to search for."""
        text = " ".join(text.encode(errors="replace").decode().split())
        if not tokens(text):
            raise InputError('The name has no letters or digits. Give one such as "John Smith".')
        return parse_name(text)

    def with_aliases(self, texts: Iterable[str]) -> "Name":
        """The same name, to be searched for under these names too."""
        others = {name.words: name for text in texts if tokens(text) and (name := parse_name(text, self.kind)).words}
        others.pop(self.words, None)
        return self._replace(aliases=(*self.aliases, *others.values()))

    @property
    def whole(self) -> Words:
        """Its tokens in the order that they are spoken, which "Smith, John" and "Dr. John Smith" share."""
        spoken = (*self.given, *self.middle, *self.family) if self.ordered and not self.japanese else self.words
        written = {"".join(split_words(word)): word for word in re.split(r"[\s,-]+", self.text)}
        return tuple(token for word in spoken for token in tokens(written.get(word, word)))


@lru_cache(maxsize=1 << 15)
def parse_name(text: str, kind: NameKind | None = None) -> Name:
    """Any text can be read. One with no letters or digits, such as a shop called ☆, keeps its marks as words."""
    if kind == "organisation":
        return Name(*parse_name(text)[:7], kind, parse_name(text).japanese)
    if (parts := plain_parts(text)) and _legal_forms()[2].isdisjoint(words := parts.given + parts.family):
        return Name(text, words, parts.given, (), parts.family, "", False, kind)
    plain = text if text.isascii() else unicodedata.normalize("NFKC", text)
    # Studio Alias Tokyo is one name.
    if plain.count(" ") > 2 and (alias := ALIAS_MARK.search(plain, plain.index(" ", plain.index(" ") + 1))):
        plain = plain[: alias.start()].rstrip(" ,;(")
    if japanese := has_japanese(plain):
        plain, legal_forms = JAPANESE_LEGAL_FORM.subn(" ", plain)
        kind = "organisation" if legal_forms else kind
    if _BRACKETS.search(plain):
        outside = _BRACKETS.sub(" ", plain)
        plain = outside if any(map(str.isalnum, outside)) else plain
    if japanese := japanese and has_japanese(plain):
        words, parts = japanese_parts(plain, is_person=kind == "person")
    else:
        words, is_company = _without_legal_forms(plain)
        parts = western_parts(plain) if len(words) < _MOST_WORDS else Parts()
        kind = "organisation" if is_company else kind
    kind = kind or ("person" if parts.addressed else None)
    words = words[:_MOST_WORDS] or tuple((plain if plain.strip() else text).split())
    return Name(text, words, *parts[:5], kind, japanese)


def name_words(text: str) -> Words:
    return parse_name(text).words


def bracketed(name: str) -> list[str]:
    """What the words of "Mercury (planet)" leave out."""
    return _BRACKETS.findall(name if name.isascii() else unicodedata.normalize("NFKC", name))


def _without_legal_forms(text: str) -> tuple[Words, bool]:
    """The words, and whether a legal form proves that they name a company."""
    if "." in text or "/" in text:
        text = _DOTTED_LETTERS.sub(lambda letters: re.sub("[./]", "", letters[0]) + " ", text)
    if text.rstrip().endswith("SpA"):
        text = text.replace("SpA", "societa per azioni")
    words = tuple(word for chunk in text.split() for word in split_words(chunk))
    starts, ends, edges = _legal_forms()
    is_company = False
    while len(words) > 1 and (words[0] in HONORIFICS or words[0] == "the"):
        words = words[1:]
    while len(words) > 1 and words[-1] in _NOT_WORDS_OF_A_NAME:
        words = words[:-1]
    while len(words) > 1 and not (edges.isdisjoint(words)):
        sizes = range(min(len(words) - 1, _LONGEST_LEGAL_FORM), 0, -1)
        if size := next((size for size in sizes if words[-size:] in ends), 0):
            is_company, words = is_company or ends[words[-size:]], words[:-size]
        elif (size := next((size for size in sizes if words[:size] in starts), 0)) and (
            # Sia and Pao are given names too.
            size > 1 or not text.split()[0].istitle() or words[0] == "gmbh"
        ):
            is_company, words = is_company or starts[words[:size]], words[size:]
        else:
            break
    return words, is_company


@cache
def _legal_forms() -> tuple[dict[Words, bool], dict[Words, bool], frozenset[str]]:
    """Those that start a name and those that end one, each with whether it is sure, and then all their last words."""
    forms = [(tuple(form.split()), where) for form, where in lexicon.rows("legal_forms")]
    starts = {form: where == "either" for form, where in forms if where in ("either", "doubtful start")}
    ends = {form: where != "doubtful" for form, where in forms if where != "doubtful start"}
    return starts, ends, frozenset(form[-1] for form, _ in forms)
