"""Moves the ends of a mention to where the name begins and ends. The model takes in too much, or too little."""

import re
from collections.abc import Collection, Iterator

import regex

from esperson.names import lexicon, parse_name
from esperson.names.boundaries import is_part_of_a_longer_name
from esperson.names.comparison import looks_personal
from esperson.names.organisations import is_distinctive, standard_words
from esperson.names.parsing import JAPANESE_LEGAL_FORM
from esperson.names.personal import is_title
from esperson.names.runs import SUFFIX, WORD
from esperson.text.rarity import word_rarity
from esperson.values import Span

# Pictures, and phone numbers, are in no name.
_NO_NAME = regex.compile(
    r"(?:[\p{Extended_Pictographic}--[☆★♪®©™]]|[+(（]?\d(?:[-‐−－ー().（） ]{0,2}\d){8,14})", regex.V1
)
_CORE = regex.compile(r"(?:the )?([\p{L}\p{N}](?:.*[\p{L}\p{N}\p{M}])?)", regex.DOTALL)
_POSSESSIVE = re.compile(r"\s*['’]s$")
_OPENING, _CLOSING = "(（「『【", ")）」』】"
_GENERATION_OR_NUMBER = regex.compile(rf",? {SUFFIX}(?:(?<=r)\.)?| (?:VI{{1,3}}|IX|XI{{0,3}})\b")
_AFTER_A_COMMA = regex.compile(rf", ({WORD})(?! \p{{Lu}}\p{{Ll}})")
_MARK_OF_A_SIBLING = regex.compile(
    r"(?: (?<word>\p{Lu}\p{Ll}*+|[IVX]{2,6}+|\d{1,2}+|(?<=Fund |Series )\d{4})){1,3}(?=[,.;)](?:\s|$)|$| L[LPt.])"
)
# But "Newark, N.J." is a town and its state.
_INITIALS_AFTER = regex.compile(r", (?!U\.[SK]\.|D\.C\.|N\.[CDHJMY]\.)\p{Lu}\.(?:[ -]?\p{Lu}\.){0,2}+(?! ?\p{Lu})")
_LEGAL_FORM_BEFORE = regex.compile(r'(?r)(?<!\p{L})\p{Lu}{2,4} (?<quote>["“«])?')
_JAPANESE_LEGAL_FORM_BEFORE = regex.compile(f"(?r){JAPANESE_LEGAL_FORM.pattern}")
_CAPITALISED_AFTER = regex.compile(r"(,? \p{Lu}\p{L}*(?:\.\p{L})*){1,3}")
_WORD_BEFORE = regex.compile(rf"(?r)(?<!\p{{L}})({WORD})([ -])")
_OF_A_PLACE = r"\p{Han}\p{Katakana}ー\p{Latin}\d"
# 高崎店 is a branch, but 開店, 人気店 and ラーメン店 are plain words.
_BRANCH = regex.compile(
    rf"[ \u3000]?[{_OF_A_PLACE}][{_OF_A_PLACE}のがヶ]{{0,14}}?"
    r"(?<![閉開来入出当同各全売書支飲食人気名門の茶理肉司]|メン)店(?!\p{Han})"
)
_IS_KANJI = regex.compile(r"\p{Han}").match
_EVERYDAY_BITS = 16


def trimmed(text: str, entity: Span) -> Iterator[Span]:
    """The names in one of the model's entities, without pictures, phones, punctuation, "the" and "'s"."""
    cuts = [
        entity.start,
        *(at for found in _NO_NAME.finditer(text, max(0, entity.start - 15), entity.end + 15) for at in found.span()),
        entity.end,
    ]
    for start, end in zip(cuts[::2], cuts[1::2], strict=True):
        start, end = max(start, entity.start), min(end, entity.end)
        if start < end and (core := _CORE.search(text, start, end)) and any(map(str.isalpha, core[1])):
            written = _POSSESSIVE.sub("", core[1])
            is_open = sum(map(written.count, _OPENING)) > sum(map(written.count, _CLOSING))
            end = core.start(1) + len(written)
            yield Span(core.start(1), end + (is_open and text.startswith(tuple(_CLOSING), end)))


def without_a_word_before(text: str, entity: Span, known: Collection[Span]) -> Span:
    """The model reads "Call Robin Ashby" as a name. `known` are the spans that are records' names."""
    first, _, rest = text[entity.start : entity.end].partition(" ")
    inner = Span(entity.start + len(first) + 1, entity.end)
    if " " not in rest or inner not in known or entity in known or not looks_personal(parse_name(rest)):
        return entity
    word = first.lower().rstrip(".:")
    is_plain = word_rarity(word, "en") < _EVERYDAY_BITS and len(word) > 1 and not _may_begin_a_name(word)
    return inner if is_plain or is_title(word) else entity


def completed(text: str, span: Span) -> Span:
    """With what makes it another name: Jr., III, South, a given name before a hyphen, a kanji more, or a branch."""
    start, end = span.start, span.end
    if not text[start:end].isascii() and parse_name(text[start:end]).japanese:
        return _completed_in_japanese(text, start, end)
    if " " in text[start:end] and (after := _GENERATION_OR_NUMBER.match(text, end)):
        end = after.end()
    end = _end_in_latin_letters(text, start, end)
    if before := _WORD_BEFORE.match(text, max(0, start - 30), start):
        word = before[1].lower()
        if lexicon.is_given_name(word) if before[2] == "-" else word in lexicon.listed("directions"):
            start = before.start()
    return _with_a_legal_form_before(text, start, end)


def _with_a_legal_form_before(text: str, start: int, end: int) -> Span:
    if before := _LEGAL_FORM_BEFORE.match(text, max(0, start - 7), start):
        longer = parse_name(text[before.start() : end])
        if longer.kind == "organisation" and longer.words == parse_name(text[start:end]).words:
            return Span(before.start(), end + bool(before["quote"] and text.startswith(tuple('"”»'), end)))
    return Span(start, end)


def _end_in_latin_letters(text: str, start: int, end: int) -> int:
    """After the given name of "MOSS, Ida", or after a company's number, direction and legal form."""
    name = parse_name(text[start:end])
    if len(name.words) == 1 and (initials := _INITIALS_AFTER.match(text, end)):
        return initials.end()
    if len(name.words) == 1 and name.text.isupper() and (given := _AFTER_A_COMMA.match(text, end)):
        is_turned = lexicon.is_given_name(given[1].lower()) and lexicon.is_western_family_name(name.words[0])
        return given.end() if is_turned else end
    if (mark := _MARK_OF_A_SIBLING.match(text, end)) and not looks_personal(name):
        marks = standard_words(tuple(word.lower() for word in mark.captures("word")))
        # What "a bank in Leeds" is said of runs up to its comma.
        is_described = text.startswith((", a ", ", an "), mark.end()) and not any(map(is_title, marks))
        end = mark.end() if is_described or (len(name.words) > 1 and not any(map(is_distinctive, marks))) else end
    if words := _CAPITALISED_AFTER.match(text, end):
        own = parse_name(text[start:end]).words
        for at in reversed(words.ends(1)):
            if (longer := parse_name(text[start:at])).kind == "organisation" and longer.words == own:
                return at
    return end


def _completed_in_japanese(text: str, start: int, end: int) -> Span:
    is_personal = looks_personal(parse_name(text[start:end]))
    # In 青葉株式会社山本太一, the legal form is his employer's.
    if not is_personal and (before := _JAPANESE_LEGAL_FORM_BEFORE.match(text, max(0, start - 6), start)):
        start = before.start()
    elif after := JAPANESE_LEGAL_FORM.match(text, end):
        return Span(start, after.end())
    if is_personal and is_part_of_a_longer_name(text, start, end):
        is_before = start and _IS_KANJI(text, start - 1) and not is_part_of_a_longer_name(text[start:], 0, end - start)
        return Span(start - 1, end) if is_before else Span(start, end + 1)
    if text[end - 1] != "店" and (branch := _BRANCH.match(text, end)):
        return Span(start, branch.end())
    return Span(start, end)


def _may_begin_a_name(word: str) -> bool:
    return lexicon.is_given_name(word) or not is_distinctive(standard_words((word,))[0])
