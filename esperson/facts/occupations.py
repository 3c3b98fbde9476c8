"""Occupations and trades by meaning: an attorney is a lawyer, a cardiologist a doctor, and a boxer no dentist.

A value is a concept of `data/occupations.tsv`, or else the plain words.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import compress, count
from typing import NamedTuple

from esperson.facts.values import UNKNOWN, Match
from esperson.facts.vocabulary import alternatives, ascii_words, entries, plain, table, word_class
from esperson.text.folding import has_japanese

_RELATIONS = ("any", "overlap", "apart")
_LEARNED = ("ologist", "ographer", "tician", "iatrist")
_LONGEST = 3


class Lexicon(NamedTuple):
    """`nouns` and `hints` give each phrase's concept, and `lineage` leads from a concept to how its root relates."""

    nouns: dict[str, str]
    hints: dict[str, str]
    lineage: dict[str, tuple[str, ...]]
    openers: frozenset[str]
    closers: frozenset[str]


@cache
def lexicon() -> Lexicon:
    nouns: dict[str, str] = {}
    hints: dict[str, str] = {}
    lineage: dict[str, tuple[str, ...]] = {relation: (relation,) for relation in _RELATIONS}
    for concept, broader, own, pointing, *_ in ((*row, "", "") for row in table("occupations.tsv")):
        lineage[concept] = (concept, *lineage[broader])
        nouns |= dict.fromkeys(entries(own), concept)
        hints |= dict.fromkeys(entries(pointing), concept)
    openers = frozenset(phrase.split()[0] for phrase in (*nouns, *hints, *(f"{noun}s" for noun in nouns)))
    return Lexicon(nouns, hints, lineage, openers, frozenset(noun.split()[-1] for noun in nouns))


@cache
def japanese_nouns() -> str:
    """A pattern for them."""
    return alternatives([noun for noun in lexicon().nouns if not noun.isascii()])


@cache
def _japanese_phrases() -> re.Pattern[str]:
    return re.compile(alternatives([phrase for phrase in (*lexicon().nouns, *lexicon().hints) if not phrase.isascii()]))


def noun_at(words: Sequence[str], at: int) -> tuple[str, int]:
    """The concept of the longest noun that starts at this lower-case word, and its number of words, or 0."""
    known = lexicon()
    word = words[at]
    if word in known.openers:
        for length in range(min(_LONGEST, len(words) - at), 0, -1):
            if concept := known.nouns.get(" ".join(words[at : at + length])):
                return concept, length
    return (word, 1) if len(word) > 8 and word.endswith(_LEARNED) else ("", 0)


def may_name_an_occupation(text: str) -> bool:
    return bool(_openings(ascii_words(text)))


def _openings(words: Sequence[str]) -> list[int]:
    """Where an occupation may begin."""
    found = list(compress(count(), map(lexicon().openers.__contains__, words)))
    if any(map(" ".join(words).__contains__, _LEARNED)):
        return sorted({*found, *(at for at, word in enumerate(words) if word.endswith(_LEARNED))})
    return found


def occupations_in(text: str) -> Iterator[tuple[str, str, bool]]:
    """Each concept that a text names or points to, with its words, and whether they name it."""
    known = lexicon()
    if has_japanese(text):
        for phrase in _japanese_phrases().findall(text):
            yield known.nouns.get(phrase) or known.hints[phrase], phrase, phrase in known.nouns
    words, reached = ascii_words(text), 0
    for at in _openings(words):
        if at < reached:
            continue
        word = words[at]
        concept, length = noun_at(words, at)
        if length:
            reached = at + length
            yield concept, " ".join(words[at:reached]), True
        elif (hint := " ".join(words[at : at + 2])) in known.hints:
            yield known.hints[hint], hint, False
        elif word in known.hints:
            yield known.hints[word], word, False
        elif word[-1] == "s" and word[:-1] in known.nouns and not is_general(known.nouns[word[:-1]]):
            yield known.nouns[word[:-1]], word, False


@lru_cache(maxsize=1 << 14)
def occupation_values(text: str) -> tuple[str, ...]:
    """Of a cell, which may list several. In "jazz guitarist" the noun decides, and in "sales" the plain word."""
    found = list(occupations_in(text))
    nouns = [concept for concept, _, named in found if named]
    # "Nursing manager" says more by its first word.
    hints = [concept for concept, _, named in found if not named and all(map(is_general, nouns))]
    return tuple(dict.fromkeys(nouns + hints)) or (plain(text),)


def is_general(value: str) -> bool:
    """Whether it goes with any line of work, as "manager" and "professor" do."""
    return lexicon().lineage.get(value, ("",))[-1] == "any"


@lru_cache(maxsize=1 << 12)
def names_a_person(text: str) -> bool:
    """As "dentist" does. "Dental" does not, and a "publisher" may be a firm."""
    return any(named and words not in word_class("firm too") for _, words, named in occupations_in(text))


def holds_office(text: str) -> bool:
    return any("politics" in lexicon().lineage.get(value, ()) for value in occupation_values(text))


def usual_noun(concept: str, *, japanese: bool) -> str:
    """Empty for a trade, such as "sushi", that has no noun for a person."""
    return _usual_nouns().get((concept, japanese), "")


@cache
def _usual_nouns() -> dict[tuple[str, bool], str]:
    return {(concept, not noun.isascii()): noun for noun, concept in reversed(lexicon().nouns.items())}


@lru_cache(maxsize=1 << 12)
def spelt_out(text: str) -> str:
    """Makes "Lieutenant Colonel" of "Lt. Col."."""
    long_forms = {row[0]: row[1] for row in table("abbreviations.tsv")}
    return " ".join(long_forms.get(plain(word), word) for word in text.split())


@lru_cache(maxsize=1 << 14)
def same_occupation(one: str, other: str) -> Match:
    lineage = lexicon().lineage
    mine, theirs = lineage.get(one), lineage.get(other)
    if not mine or not theirs:
        return Match("agrees", 0.7) if one == other else UNKNOWN
    if mine[-2] == "role" or theirs[-2] == "role":
        return Match("agrees", 0.3) if one == other else UNKNOWN
    if one == other:
        return Match("agrees", 0.5 if mine[-1] == "any" else 0.7)
    if one in theirs or other in mine:
        return Match("agrees", 0.5)
    roots = {mine[-2], theirs[-2]}
    if len(roots) == 1:
        return Match("conflicts", 0.3) if mine[-1] == "apart" else Match("agrees", 0.3)
    if "academic" in roots:
        if roots & {"science", "humanities", "education"}:
            return Match("agrees", 0.25)
        return Match("conflicts", 0.4) if roots & {"sport", "trade", "food", "screen", "sales", "safety"} else UNKNOWN
    # Anyone may write a book, teach or stand for office, and performers cross over.
    often_both = roots & {"writing", "education", "politics", "military", "nobility"} or roots in (
        {"music", "screen"},
        {"science", "technology"},
        {"science", "health"},
    )
    return Match("conflicts", 0.3 if often_both else 0.7)
