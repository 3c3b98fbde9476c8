"""A noun phrase that says what someone is, such as "a retired Welsh rugby player" or "Senior Research Fellow"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from esperson.facts.entities import entity_named
from esperson.facts.occupations import (
    is_general,
    lexicon,
    may_name_an_occupation,
    noun_at,
    occupation_values,
    occupations_in,
)
from esperson.facts.organisations import is_organisation
from esperson.facts.places import is_place, nationality_value
from esperson.facts.statements import Statement, statement
from esperson.facts.values import ORGANISATION, PERSON
from esperson.facts.vocabulary import word_class

ABBREVIATION = (
    r"(?:(?:[A-Z]\.){2,}|(?:St|Mt|Mr|Mrs|Ms|Dr|Lt|Col|Gen|Rev|Prof|Sen|Rep|Gov|Capt|Sgt|Asst|Assoc|Dept|Univ)\.)"
)
WORD = rf"(?:{ABBREVIATION}|[^\W_]++(?:['’&][^\W_]++)*+)"
_WORD = re.compile(WORD)
_ARTICLES = frozenset({"a", "an", "the", "our", "his", "her", "their"})
_OPENING_ARTICLES = tuple(f"{article} " for article in _ARTICLES)
_AGENT_ENDINGS = ("er", "tor", "sor", "ist", "ician", "smith", "wright")
_MOST_MODIFIERS, _MOST_SHOWN = 7, 2


class Role(NamedTuple):
    """What the phrase says, and where it starts and ends."""

    statements: tuple[Statement, ...]
    start: int
    end: int


class _Words(NamedTuple):
    phrase: str
    spans: list[tuple[int, int]]
    written: list[str]
    lower: list[str]

    def between(self, first: int, after: int) -> str:
        return self.phrase[self.spans[first][0] : self.spans[after - 1][1]] if after > first else ""


def _words(phrase: str) -> _Words:
    spans = [found.span() for found in _WORD.finditer(phrase)]
    written = [phrase[start:end] for start, end in spans]
    return _Words(phrase, spans, written, [word.lower().replace(".", "") for word in written])


@lru_cache(maxsize=1 << 12)
def opening_role(phrase: str) -> Role | None:
    """The role that a run of words after a name starts with."""
    # Most runs are no role, and this shows it sooner.
    if not phrase.lower().startswith(_OPENING_ARTICLES) and not may_name_an_occupation(phrase):
        return None
    words = _words(phrase)
    lower = words.lower
    first = int(bool(lower) and lower[0] in _ARTICLES)
    stops, relatives = word_class("function"), word_class("relative")
    at = first
    while at < min(len(lower), first + _MOST_MODIFIERS) and not noun_at(lower, at)[1]:
        if lower[at] in relatives:
            return None
        if lower[at] in stops and not (first and at > first and lower[at] == "and"):
            break
        at += 1
    if at == len(lower) or not noun_at(lower, at)[1]:
        return (_thing(words) or _unlisted(words)) if first and at > first else None
    after = _end_of_nouns(lower, at)
    if (
        first
        and (thing := _thing(words))
        and thing.end > words.spans[after - 1][1]
        and thing.statements[0].value != PERSON
    ):
        return thing
    if not _is_whole(words, first, at, after):
        return None
    return Role(tuple(_statements(words, first, at, after)), 0, words.spans[after - 1][1])


@lru_cache(maxsize=1 << 12)
def closing_role(phrase: str) -> Role | None:
    """The role that a run of words before a name ends with."""
    words = _words(phrase)
    lower, after = words.lower, len(words.lower)
    at = next((at for at in range(max(after - 3, 0), after) if at + noun_at(lower, at)[1] == after), None)
    if at is None:
        return None
    first = at
    while first and at - first < _MOST_MODIFIERS and _modifies(words, first - 1, at):
        first -= 1
    # In a headline every word has a capital, so that capitals mark no employer.
    named = words.written[at].islower() or any(word.islower() for word in words.written[:first]) or after - first < 3
    return Role(
        tuple(_statements(words, first, at, after, named=named, before=True)), words.spans[first][0], len(phrase)
    )


def _modifies(words: _Words, at: int, noun: int) -> bool:
    word = words.lower[at]
    if word in word_class("function") or word in word_class("relative"):
        return False
    return _is_common(word) or (words.written[at][0].isupper() and not words.written[min(at + 1, noun)].isdigit())


def _is_common(word: str) -> bool:
    return word in word_class("modifier") or word in word_class("praise") or word in lexicon().nouns


def _end_of_nouns(lower: Sequence[str], at: int) -> int:
    """An assistant is an occupation too, but not in "Assistant Research Professor"."""
    after = at + noun_at(lower, at)[1]
    for start in range(after, min(after + 3, len(lower))):
        if noun_at(lower, start)[1]:
            return _end_of_nouns(lower, start)
        is_prefix = lower[after - 1] in word_class("modifier") and lower[start] not in word_class("function")
        if lower[start] not in word_class("modifier") and not is_prefix:
            break
    return after


def _end_of_phrase(lower: Sequence[str], at: int) -> int:
    """A participle ends it in "a bank based in Oslo", but not in "a state-owned bank"."""
    stops = word_class("function")
    for end in range(at, len(lower)):
        is_last = end + 1 == len(lower) or lower[end + 1] in stops
        if lower[end] in stops or (
            is_last and lower[end].endswith(("ed", "ing", "ten", "own")) and not entity_named(lower[end])
        ):
            return end
    return len(lower)


def _is_whole(words: _Words, first: int, at: int, after: int) -> bool:
    """Not the next person's title or surname, as in "Ann Lee, Professor Bo Chan and Mary Baker"."""
    written, lower = words.written, words.lower
    if written[at][0].isupper() and lower[at] in word_class("surname") and after == at + 1 and at > first:
        return _is_common(lower[at - 1]) or bool(nationality_value(lower[at - 1]))
    if after == len(lower) or lower[after] in word_class("function"):
        return True
    if written[after].islower():
        return bool(first) or lower[after].endswith(("ed", "ing")) or lower[after] == "emeritus"
    rest = words.between(after, len(lower))
    return is_organisation(rest) or is_place(rest) or not rest[0].isalpha() or (rest.isupper() and " " not in rest)


def _thing(words: _Words) -> Role | None:
    """Such as "a family winery", or "a media and information firm"."""
    after = _end_of_phrase(words.lower, 2)
    if (
        words.lower[after : after + 1] == ["and"]
        and not entity_named(words.lower[after - 1])
        and not noun_at(words.lower, after - 1)[1]
    ):
        after = _end_of_phrase(words.lower, after + 1)
    phrase = words.between(1, after)
    if not (entity := entity_named(phrase)) or not words.written[after - 1].islower():
        return None
    trades = (
        Statement("occupation", text, concept)
        for concept, text, named in occupations_in(phrase)
        if not named and entity == ORGANISATION
    )
    genders = (
        Statement("gender", phrase, each) for each in ("male", "female") if words.lower[after - 1] in word_class(each)
    )
    return Role((Statement("entity", phrase, entity), *trades, *genders), 0, words.spans[after - 1][1])


def _unlisted(words: _Words) -> Role | None:
    """No list has every occupation, but most end as "farrier" and "puppetmaker" do."""
    after = _end_of_phrase(words.lower, 2)
    head = words.written[after - 1]
    is_calling = words.lower[0] in ("a", "an") and head.islower() and len(head) > 5 and head.endswith(_AGENT_ENDINGS)
    if not is_calling or head in word_class("no calling") or head in word_class("relative") or after > 4:
        return None
    return Role((Statement("occupation", head, head, sure=False),), 0, words.spans[after - 1][1])


def _statements(
    words: _Words, first: int, at: int, after: int, *, named: bool = True, before: bool = False
) -> Iterator[Statement]:
    """The occupation, and what its modifiers say: "Boston lawyer", "Welsh poet", "Acme chairman"."""
    written, lower = words.written, words.lower
    shown, start = first, first
    while start < at:
        end = start + 1
        if written[start][0].isupper() and not _is_common(lower[start]):
            while end < at and written[end][0].isupper() and (written[at].islower() or not _is_common(lower[end])):
                end += 1
            name = words.between(start, end).removesuffix("'s").removesuffix("’s")
            if said := _proper_modifier(
                name, is_name=named and (before or written[at].islower()) and "and" not in lower[first:at]
            ):
                yield said
            if said or before:
                shown = end
        elif lower[start] in word_class("praise") or lower[start] in ("and", "yearold") or lower[start][0].isdigit():
            shown = end
        start = end
    text = words.between(max(shown, at - _MOST_SHOWN), after)
    values = occupation_values(words.between(at, after))
    if all(map(is_general, values)):
        values = occupation_values(text)
    yield from (Statement("occupation", text, value) for value in values)


def _proper_modifier(name: str, *, is_name: bool) -> Statement | None:
    if people := nationality_value(name):
        return Statement("nationality", name, people)
    if is_place(name):
        return statement("place", name)
    if is_organisation(name) or (name.isupper() and 2 < len(name) < 6):
        return statement("employer", name)
    if name.rpartition(" ")[2].lower() in word_class("creed") or name.endswith(("ied", "ted", "sed")):
        return None
    return statement("employer", name, sure=False) if is_name else None
