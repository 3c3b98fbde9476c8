"""Finds where a text has a name that was searched for, and how it is written there."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import regex

from esperson.names import lexicon
from esperson.names.boundaries import end_of_given_name, is_part_of_a_longer_name
from esperson.names.comparison import are_in_conflict, compare, may_be_personal
from esperson.names.forms import usual_surnames
from esperson.names.page_keys import spelt_out
from esperson.names.parsing import Name, parse_name
from esperson.names.romanisation import origin_of, romanised_key
from esperson.names.scripts import romaji_of
from esperson.names.search_forms import search_forms
from esperson.names.surroundings import NameAround, Written
from esperson.names.words import is_cyrillic, split_words, without_umlauts
from esperson.text.folding import KANJI_VARIANTS, fold_token, has_japanese

_PREFIXED = re.compile("(vander|van|von|della|del|de|di|da|du|la|le|mac|mc|al|el)(.{4,})")
# Two romanisations of a word begin with letters of one of these groups: Chiba and Tiba, Qasim and Kassem.
_LIKE_INITIALS = ("AEIOUYJ", "CKQGHX", "CST", "DGJZ", "FHP", "OVW")
_IS_LETTER = regex.compile(r"[[\p{L}\p{N}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}ー]]", regex.V1).match
_FOLDED_CHARACTERS = (
    *range(0x30, 0x250),
    *range(0x370, 0x530),
    *range(0x1E00, 0x1F00),
    *range(0x3041, 0x30FF),
    *range(0xFF10, 0xFF9E),
)
_UNSEEN = "[\u00ad\u0300-\u036f\u200b-\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef'’ʼ]*"


class MentionFinder:
    """Make one for a search, and call it on each hit's text."""

    def __init__(self, name: Name) -> None:
        self._names = names = [name._replace(aliases=()), *name.aliases]
        names += [parse_name(romaji) for each in names if (romaji := _in_romaji(each))]
        people = [each for each in names if not each.japanese and (may_be_personal(each) or len(each.words) == 1)]
        self._around = NameAround(people)
        spelt = {*people, *(parse_name(spelt_out(each.text)) for each in people)}
        surnames = {word for each in spelt for word in (*usual_surnames(each), *self._turned(each))}
        surnames |= {f"{found[1]} {found[2]}" for word in surnames if (found := _PREFIXED.fullmatch(word))}
        phrases = {each for other in names if other not in people for each in search_forms(other).phrases}
        # A name in Cyrillic is romanised, so its family name does not find it.
        phrases |= {
            each
            for other in people
            if is_cyrillic(other.text)
            for each in search_forms(other).phrases
            if not each.isascii()
        }
        self._surname, self._phrase = _pattern(surnames), _pattern(phrases)
        self._family_name = _pattern({" ".join(each.family[0]) for each in names if each.japanese and each.given})
        romanised = [
            (origin, word)
            for each in people
            if (origin := origin_of((*each.given, *each.middle, *each.family)))
            for word in (*usual_surnames(each), *self._turned(each))
        ]
        self._romanised = {(origin, romanised_key(word, origin)) for origin, word in romanised}
        self._may_be_respelt = _words_beginning_like({word for _, word in romanised})

    def __call__(self, text: str, *, surnames: bool = False) -> list[Written]:
        """In order. A family name that stands alone is given if the text has nothing more, or with `surnames`."""
        found = [*self._phrases(text), *self._people(text, _spans(self._surname, text))]
        if self._romanised and not any(each.name.given for each in found):
            found += self._people(text, self._respelt(text))
        whole = [each for each in found if not (each.loose and len(each.name.words) == 1)]
        if self._family_name and (surnames or not whole):
            found += self._japanese_surnames(text)
        found = _without_overlaps(found if surnames or not whole else whole)
        return [each._replace(name=self._with_other_names(each.name)) for each in found] if self._names[1:] else found

    def _with_other_names(self, written: Name) -> Name:
        """Someone who is sought as Pike and as Vance bears both, so pages that write one each do not conflict."""
        others = tuple(each for each in self._names if compare(written, each).conflicts)
        return written._replace(aliases=others) if len(others) < len(self._names) else written

    @staticmethod
    def _turned(name: Name) -> tuple[str, ...]:
        """What else may be its family name, if it was given with that first."""
        is_open = name.given and not name.ordered and not lexicon.is_given_name(name.given[0])
        return ("".join(name.given),) if is_open and len(name.given[0]) > 1 else ()

    def _people(self, text: str, surnames: Iterator[tuple[int, int]]) -> Iterator[Written]:
        for start, end in surnames:
            if found := self._around.at(text, start, end):
                yield found

    def _phrases(self, text: str) -> Iterator[Written]:
        for start, end in _spans(self._phrase, text):
            if not has_japanese(written := text[start:end]):
                yield Written(start, end, parse_name(written))
            elif not is_part_of_a_longer_name(text, start, end):
                if is_surname := fold_token(written) in lexicon.japanese_family_names():
                    end = end_of_given_name(text, end)
                is_full = text[start:end] != written
                yield Written(
                    start, end, parse_name(text[start:end], "person" if is_full else None), is_surname and not is_full
                )

    def _japanese_surnames(self, text: str) -> Iterator[Written]:
        for start, end in _spans(self._family_name, text):
            if end_of_given_name(text, end) == end and not is_part_of_a_longer_name(text, start, end):
                yield Written(start, end, parse_name(text[start:end]), loose=True)

    def _respelt(self, text: str) -> Iterator[tuple[int, int]]:
        origins = {origin for origin, _ in self._romanised}
        for word in self._may_be_respelt.finditer(text):
            if (words := split_words(word[0].removesuffix("'s").removesuffix("’s"))) and any(
                (origin, romanised_key(words[-1], origin)) in self._romanised for origin in origins
            ):
                yield word.span()


def usual_form(mentions: Sequence[Written]) -> Written | None:
    """The one that stands for a page: the fullest way that it writes its commonest name."""
    if len(mentions) < 2:
        return mentions[0] if mentions else None
    counts = Counter(each.name for each in mentions)
    firsts = {each.name: each for each in reversed(mentions)}
    commonest = max(counts, key=lambda name: (not firsts[name].loose, counts[name], -firsts[name].start))
    fitting = [name for name in counts if name is commonest or not are_in_conflict(name, commonest)]
    # A page that names both John Smith Jr. and Sr. is about neither more than the other.
    if any(are_in_conflict(one, other) for at, one in enumerate(fitting) for other in fitting[:at]):
        return firsts[commonest]
    return firsts[max(fitting, key=lambda name: (not firsts[name].loose, _detail(name), name is commonest))]


def _in_romaji(name: Name) -> str:
    """For a reading in kana, the given name first."""
    words = [romaji_of(word) for word in name.words]
    return " ".join(words[::-1]).title() if len(words) == 2 and all(words) else ""


def _detail(name: Name) -> int:
    return len("".join(name.middle)) + len(name.generation) + len(name.family)


def _spans(pattern: re.Pattern[str] | None, text: str) -> Iterator[tuple[int, int]]:
    """Of the matches that are whole words."""
    for found in pattern.finditer(text) if pattern else ():
        start, end = found.span()
        starts_inside = start and _IS_LETTER(text, start - 1) and _IS_LETTER(text, start)
        if not starts_inside and not (_IS_LETTER(text, end) and _IS_LETTER(text, end - 1)):
            yield start, end


def _without_overlaps(found: list[Written]) -> list[Written]:
    kept: list[Written] = []
    for each in sorted(found, key=lambda each: (each.start, -each.end)):
        if not kept or each.start >= kept[-1].end:
            kept.append(each)
    return kept


def _pattern(phrases: set[str]) -> re.Pattern[str] | None:
    """Matches each folded phrase in every way that a text may write it."""
    choices, initials = [], set()
    for phrase in sorted(filter(str.strip, phrases | set(map(without_umlauts, phrases))), key=len, reverse=True):
        words = [_UNSEEN.join(map(_letter, word)) for word in phrase.split()]
        initial = _letter(phrase.lstrip()[0])
        rest = f"{_UNSEEN}[^\\w。\n]{{0,3}}".join(words).removeprefix(initial)
        choices.append(f"(?<={initial})" + rest.replace(_letter("s") + _UNSEEN + _letter("s"), "(?:[sSśš]{2}|ß)"))
        initials.add(initial[1:-1])
    # A pattern that opens with one set of letters is sought twice as quickly as one that opens with choices.
    return re.compile(f"[{''.join(sorted(initials))}](?:{'|'.join(choices)})[\u0300-\u036f]*") if choices else None


def _words_beginning_like(words: set[str]) -> re.Pattern[str]:
    """Capitalised words only. Romanising every word of a page would take a third of a search."""
    initials = {word[0].upper() for word in words if word[0].isalpha()}
    letters = "".join(initials.union(*(group for group in _LIKE_INITIALS if not initials.isdisjoint(group))))
    return re.compile(rf"[{letters}À-ÞĀ-žЀ-Я](?<![A-Za-z].)(?:['’\u00ad]?[A-Za-zÀ-ž\u0300-\u036fЀ-џ])+")


def _letter(folded: str) -> str:
    return f"[{re.escape(_unfolded().get(folded, '') + folded)}]"


@cache
def _unfolded() -> dict[str, str]:
    """For each folded character, the characters that fold to it."""
    found: dict[str, str] = defaultdict(str)
    for character in (*map(chr, _FOLDED_CHARACTERS), *KANJI_VARIANTS):
        if character.isalnum():
            found[fold_token(character)] += character
    return found
