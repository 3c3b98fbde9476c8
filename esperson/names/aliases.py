"""All the names that a record goes by: those in its columns of names, and those that its remarks state."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

import regex

from esperson.names import lexicon
from esperson.names.comparison import looks_personal, may_be_personal
from esperson.names.parsing import ALIAS_MARK, Name, parse_name
from esperson.names.runs import PARTICLE
from esperson.values import Record

_READ_CHARACTERS = 5000
_WORD = r"\p{Lu}(?:\.|[\p{L}\p{M}\p{N}'’&-]*[\p{L}\p{M}\p{N}]|\b)"
_WORDS = rf"(?:[ae]l-)?{_WORD}(?: ?(?:(?:{PARTICLE}|of|and|&) |[ae]l-){{0,2}}{_WORD}){{0,7}}"
# Sanctions lists write "a.k.a. 'EL FLACO'; a.k.a. RUIZ PARDO, Luis".
_STATED = regex.compile(
    rf"""["“'‘]([^"”;\n]{{2,80}}?)["”'’](?!\w)|(?:the )?((?:\p{{Lu}}[\p{{Lu}}'’ -]+, (?=\p{{Lu}}))?{_WORDS})"""
)
_NEXT_IN_LIST = re.compile(r",? (?:or|and) | ?/ ?")
_JAPANESE_FORMER_NAME = regex.compile(r"旧姓[ :は]?[「]?(\p{Han}{1,4})")
_JAPANESE_STATED = regex.compile(r"(?:別名|通名|本名|旧名|旧社名|旧商号|芸名|筆名)[ :]「?([^、。,;()「」\n]{2,30})")
_OF_A_SURNAME = ("née", "nee", "maiden", "former", "previously")


def names_of(record: Record, kind: str | None = None) -> Name:
    """To search for a record by. An alias of one word, such as Red, would find too much without the family name."""
    name = record_names(record.name, (), kind)
    given = (*record.aliases, *record.readings, *stated_names(record))
    is_person = may_be_personal(name) and not name.japanese and (name.kind or looks_personal(name))
    return name.with_aliases(text for text in given if not is_person or parse_name(text).given or not text.isascii())


def record_names(name: str, aliases: Sequence[str], kind: str | None) -> Name:
    """`kind` is what the record is known to be. Any kind but a person is compared as an organisation is."""
    parsed = parse_name(name)
    # A row can look like a person's by its headers, but Tarn Capital Partners IV is not the fourth of his name.
    if kind == "person" and len(lexicon.listed("generic_words").intersection(parsed.words[1:])) < 2:
        parsed = parse_name(name, "person")
    # A kind is partly guessed, and a wrong one would rule out every "Dr" and "Ms".
    if kind and not parsed.kind and not looks_personal(parsed):
        parsed = parse_name(name, "organisation")
    return parsed.with_aliases(aliases) if aliases else parsed


def stated_names(record: Record) -> Iterator[str]:
    """Those after "a.k.a." and the like in any of its cells, and its one-word aliases with the family name added."""
    for alias in record.aliases:
        if alias.istitle() and " " not in alias:
            yield from _in_full(alias, record.name, is_surname=False)
    cells = "\n".join((record.name, record.description, *record.columns.values()))[:_READ_CHARACTERS]
    for mark in ALIAS_MARK.finditer(cells):
        at = mark.end()
        while found := _STATED.match(cells, at):
            yield from _as_names(found[1] or found[2], mark[0].lower(), record.name)
            at = joint.end() if (joint := _NEXT_IN_LIST.match(cells, found.end())) else len(cells)
    if any(mark in cells for mark in "名姓号"):
        cells = unicodedata.normalize("NFKC", cells)
        yield from _JAPANESE_STATED.findall(cells)
        if given := parse_name(record.name, "person").given:
            yield from (f"{family} {given[0]}" for family in _JAPANESE_FORMER_NAME.findall(cells))


def _as_names(stated: str, mark: str, name: str) -> list[str]:
    if mark.startswith("formerly") and "known" not in mark and looks_personal(parse_name(name)):
        # More often a job follows, as in "formerly Head of Sales".
        return [stated] if looks_personal(parse_name(stated)) else []
    is_surname = mark.startswith(_OF_A_SURNAME)
    in_full = [] if " " in stated else _in_full(stated, name, is_surname=is_surname)
    return in_full if is_surname and in_full else [stated, *in_full]


def _in_full(word: str, name: str, *, is_surname: bool) -> list[str]:
    """Benny Felder, alias Billy, is also Billy Felder. Nora Pike, née Vance, was Nora Vance."""
    parsed = parse_name(name)
    if parsed.japanese or not may_be_personal(parsed) or word.lower() in parsed.words:
        return []
    given, family = (" ".join(words).title() for words in (parsed.given, parsed.family))
    return [f"{given} {word}" if is_surname else f"{word} {family}"]
