"""A labelled value, be it a row's cell or a page's "Occupation: nurse"."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache

from esperson.facts.addresses import address_value
from esperson.facts.dates import date_value, dates_in
from esperson.facts.entities import entity_named
from esperson.facts.occupations import names_a_person, occupation_values, occupations_in
from esperson.facts.places import country_value, is_place, is_region, nationality_value, place_value
from esperson.facts.statements import Statement, age, statement
from esperson.facts.values import ORGANISATION, PERSON
from esperson.facts.vocabulary import entries, plain, table, word_class

_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_LABEL = r"[^\W\d](?:[^\W\d]|[ .'’/-]){0,24}?"
_LABELLED = re.compile(
    rf"[ \t\u3000|;,.、・*•-]{{0,6}}(?:({_LABEL}) ?[:：|\t]\s?(?:\| )?|【({_LABEL})】"
    r"|(?:[Aa]lt\. )?(DOB|POB|Gender|[Nn]ationality|citizen) "
    r"|([^\W\0-\xff]{2,5})[ \u3000])[ \t\u3000]*"
    rf"([^\n|;；【]{{1,160}}?)"
    r"(?=[\n|;；【]|\.?$| ?\.\.\.|(?<=[a-z0-9]{4})\. |[,.、]? (?:[A-Z][a-z-]+(?: of [Bb]irth)?|DOB|POB):)"
)
_MAY_BE_LABELLED = re.compile(r"[:|\t]|[^\0-\xff]|OB |ender |ity |zen ")
_NOTHING = frozenset(
    {"", "na", "n a", "none", "null", "nan", "unknown", "not known", "tbd", "other", "不明", "なし", "その他"}
)
_SEVERAL = re.compile(r"\s*(?:;|\||\bor\b)\s*")
_CALLING = re.compile(r"(?i)(?:an? |the )")
_MOST_FIELDS = 20
_MOST_SKIPPED = 2
_LONGEST_JOB_TITLE = 6


@cache
def _headers() -> dict[str, str]:
    return {plain(header): kind for kind, headers in table("headers.tsv") for header in entries(headers)}


@lru_cache(maxsize=1 << 12)
def kind_of_label(label: str) -> str:
    """Only the labels that are listed, since a page has a colon after anything."""
    return _headers().get(plain(label), "")


@lru_cache(maxsize=1 << 12)
def kind_of_header(header: str) -> str:
    """Also of headers such as "employer_name" and "placeOfBirth". "" if it says nothing."""
    words = plain(_CAMEL.sub(" ", header[:200]).replace(".", " "))
    if kind := _headers().get(words):
        return kind
    if not word_class("someone else").isdisjoint(words.split()) or re.search("配偶者|保証人|緊急|担当|紹介者", words):
        return "ignored"
    padded = f" {words} "
    held = [each for each in _headers() if (f" {each} " if each.isascii() else each) in padded]
    kinds = {_headers()[each] for each in held}
    if "born" in kinds and kinds & {"place", "country", "birthplace"}:
        return "birthplace"
    if dates := kinds & {"born", "died"}:
        return "ignored" if "place" in kinds else min(dates)
    # The last noun is the head, as in "company city", unless it is only "name".
    heads = [each for each in held if _headers()[each] != "name"] or held
    return _headers()[max(heads, key=lambda each: (padded.rfind(each) + len(each), len(each)))] if heads else ""


def field_statements(kind: str, value: str, date: str | None = None) -> list[Statement]:
    """What a value says under a header of this kind."""
    value = value.strip()
    if plain(value) in _NOTHING or plain(value).startswith("none "):
        return []
    if kind in ("born", "died"):
        return list(_dates(kind, value))
    if kind == "age":
        years = re.match(r"\d{1,3}(?!\d)", unicodedata.normalize("NFKC", value))
        return [age(years[0], date)] if years else []
    if kind == "gender":
        return [Statement(kind, value, each) for each in ("male", "female") if plain(value) in word_class(each)]
    if kind == "type":
        return list(_type(value))
    if kind in ("occupation", "trade"):
        if plain(value) in word_class("title"):
            return field_statements("gender", value)
        return [Statement("occupation", value, each) for each in occupation_values(value)]
    return [each for part in _SEVERAL.split(value) if part for each in _named(kind, part)]


def _named(kind: str, value: str) -> Iterator[Statement]:
    if kind in ("employer", "school", "birthplace"):
        yield statement(kind, value)
    elif kind == "nationality":
        yield Statement(kind, value, nationality_value(value) or country_value(value))
    elif kind == "country":
        yield Statement("place", value, country_value(value))
    elif kind in ("place", "address"):
        street = address_value(value)
        if street:
            yield Statement("address", value, street)
        # A short state in a cell of its own is written in any case.
        yield Statement("place", value, place_value(value.upper() if len(value) == 2 and value.isascii() else value))


def _dates(kind: str, value: str) -> Iterator[Statement]:
    """The cell may hold a place as well, or instead: "1951, Bremerton, WA"."""
    found = list(dates_in(value))
    rest = value[found[-1].end() :] if found else value
    place = re.sub(r"(?i)^(?:[\s,|]|in |at:? )+|\(.*", "", rest).strip()
    placed = kind == "born" and bool(place) and (is_place(place) or is_region(place.rpartition(", ")[2]))
    if not placed and (whole := date_value(value)):
        yield Statement(kind, found[0][0] if len(found) == 1 and len(rest) > 3 else value, whole)
    else:
        yield from (statement(kind, each[0]) for each in found)
    if placed:
        yield statement("birthplace", place)


@lru_cache(maxsize=1 << 10)
def _type(value: str) -> list[Statement]:
    words = _CAMEL.sub(" ", value)
    found = [Statement("occupation", text, concept) for concept, text, _ in occupations_in(words)]
    if entity := entity_named(words):
        return [Statement("entity", value, entity, sure=entity == PERSON), *(found if entity == ORGANISATION else ())]
    return found


def labelled_fields(text: str, at: int, limit: int, date: str | None) -> Iterator[tuple[list[Statement], int, int]]:
    """The fields that follow one another from here on, each with its start and end. Another name ends them."""
    if not _MAY_BE_LABELLED.search(text, at, at + 36):
        return
    skipped = 0
    for _ in range(_MOST_FIELDS):
        found = _LABELLED.match(text, at + text.startswith("\n", at), limit)
        kind = kind_of_label(found[1] or found[2] or found[3] or found[4]) if found else ""
        if not found or kind == "name":
            return
        skipped += not kind
        # Without its colon, an unknown label is more likely the next person's name.
        if skipped > _MOST_SKIPPED or not (kind or re.search("[:：】]", text[found.start() : found.start(5)])):
            return
        at = found.end()
        if kind == "occupation" and plain(found[1] or "") == "title" and not _is_job_title(found[5]):
            continue
        value = (
            found[5][len(article[0]) :] if kind == "occupation" and (article := _CALLING.match(found[5])) else found[5]
        )
        if statements := field_statements(kind, value, date):
            yield statements, found.start(), at


def _is_job_title(value: str) -> bool:
    """On a page, "Title" is as often that of a book or a picture."""
    return len(value.split()) <= _LONGEST_JOB_TITLE and names_a_person(value)
