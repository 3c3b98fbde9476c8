"""What sort of record it is, which sets how much a bare name says: a private person's says little."""

import re
from itertools import islice
from typing import NamedTuple

from esperson.facts import PERSON, Fact, facts_of
from esperson.facts.places import places_in
from esperson.names import Name, parse_name
from esperson.names.comparison import looks_personal
from esperson.text.terms import bits_of
from esperson.values import Record

COMMON_NOUN = "common noun"

_EVERYDAY_BITS = 17
_OPENING_CHARACTERS, _SUBJECT_CHARACTERS = 240, 120
_LIFE_DATES = re.compile(r"[(（][^。]{0,100}?(?:\d{3}|\bborn\b|生没年|生年)")


class Standing(NamedTuple):
    """A record `is_described` by prose about it. A short note is more like one more column.

    Users describe their clients too, so a person `is_private` unless the description opens as an encyclopedia's does,
    with dates in brackets. A column of birth years says nothing of fame.
    """

    facts: list[Fact]
    kind: str | None
    is_described: bool
    is_private: bool


def standing_of(record: Record) -> Standing:
    facts = facts_of(record)
    kind = facts[0].value if facts and facts[0].kind == "entity" else None
    is_person = kind == PERSON or (kind is None and _may_be_personal(parse_name(record.name)))
    if not (opening := record.description[:_OPENING_CHARACTERS]):
        return Standing(facts, kind, False, is_person)
    if _is_common_noun(record.name, opening):
        return Standing([fact for fact in facts if fact.column != "description"], COMMON_NOUN, True, False)
    subject = "".join(opening[:_SUBJECT_CHARACTERS].lower().split())
    names_it = record.name.partition(",")[0].strip().rpartition(" ")[2][:3].lower() in subject
    is_private = (kind == PERSON or (is_person and not names_it)) and not _LIFE_DATES.search(opening)
    is_described = len(opening) == _OPENING_CHARACTERS or (names_it and not is_private)
    if is_described and kind != PERSON and not record.name.isascii() and all(fact.kind != "place" for fact in facts):
        # Japanese puts where a thing is before what it is, in more ways than patterns can list.
        places = islice(places_in(opening.partition("。")[0]), 2)
        facts += (Fact("place", text, value, column="description", sure=False) for text, value in places)
    return Standing(facts, kind, is_described, is_private)


def _may_be_personal(name: Name) -> bool:
    """For a row that does not say what it is, such as a name and a city. In doubt, caution says that it is a person."""
    if looks_personal(name):
        # One kanji that is a family name begins many a shop's name too.
        return not name.japanese or len(name.words) > 1 or len(name.family[0]) > 1
    is_shaped_so = name.text.isascii() and name.text.istitle() and 1 < len(name.words) < 4
    return is_shaped_so and all(bits_of(word) > _EVERYDAY_BITS for word in name.words)


def _is_common_noun(name: str, opening: str) -> bool:
    """As in a glossary, or a list of trades: "A notary is a person who…" is about nobody."""
    return name.isascii() and any(
        f"{article} {name.lower()} " in opening and name != name.lower() for article in ("A", "An", "The", " a", " an")
    )
