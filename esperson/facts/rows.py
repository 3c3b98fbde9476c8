"""The facts of a record: from its columns, whatever their headers, its keys, its description and its remarks."""

import re

from esperson.facts.entities import entity_named
from esperson.facts.fields import field_statements, kind_of_header, labelled_fields
from esperson.facts.occupations import names_a_person, occupations_in
from esperson.facts.organisations import has_legal_form, is_organisation
from esperson.facts.pages import facts_at
from esperson.facts.places import is_place, places_in
from esperson.facts.statements import Statement
from esperson.facts.values import ORGANISATION, PERSON, Fact
from esperson.facts.vocabulary import ascii_words, plain, word_class
from esperson.text.folding import has_japanese
from esperson.text.keys import keys_of
from esperson.values import Language, Record

DESCRIPTION, NAME = "description", "name"

_READ_CHARACTERS, _LONGEST_CELL = 400, 300
_SUBJECT_END = re.compile(r" ?[(（]| (?:is|was|are|were) (?:an?|the|one)\b|と?は")
_LONGEST_NOTE = 160
_SUBJECT_CHARACTERS = 200
_OF_PEOPLE = frozenset({"born", "died", "age", "gender", "school", "birthplace", "employer"})
_SHOP_ENDING = re.compile(r"[店屋亭館堂軒]$")


def facts_of(record: Record) -> list[Fact]:
    """The first is the kind of entity, if the row shows it."""
    facts = _stated(record)
    entity = _entity(record, facts)
    facts = [fact for fact in facts if fact.kind != "entity"]
    language: Language = "ja" if has_japanese(record.name) else "en"
    for column, values in record.keys.items():
        for value in values:
            keys = keys_of(Record("", "", keys={column: (value,)}), language)
            facts += (Fact("contact", value, key, column=column) for key in keys)
    return [entity, *facts] if entity else facts


def kind_of(record: Record) -> str | None:
    """A person, an organisation, a place or a work, if the row shows it."""
    entity = _entity(record, _stated(record))
    return entity.value if entity else None


def _stated(record: Record) -> list[Fact]:
    facts: list[Fact] = []
    for header, cell in record.columns.items():
        kind = kind_of_header(header)
        if kind == "note":
            facts += _prose(record.name, cell, header)
        elif kind not in ("ignored", "name", "contact") and len(cell) <= _LONGEST_CELL:
            facts += (Fact(*each[:3], column=header, sure=each.sure) for each in _cell(kind, cell) if each.value)
    if record.description:
        facts += _prose(record.name, record.description, DESCRIPTION)
    return facts


def _cell(kind: str, cell: str) -> list[Statement]:
    if kind == "postcode":
        return [Statement("other", cell, plain(cell))]
    if kind not in ("", "type"):
        return field_statements(kind, cell)
    # Under a header that says nothing, the value may.
    if typed := field_statements(kind, cell):
        return typed
    if is_place(cell):
        return field_statements("place", cell)
    if any(named and plain(cell).endswith(plain(text)) for _, text, named in occupations_in(cell)):
        return field_statements("occupation", cell)
    return [Statement("other", cell, plain(cell))] if any(map(str.isalpha, cell)) else []


def _prose(name: str, prose: str, column: str) -> list[Fact]:
    """It may name its subject, as an encyclopedia does, or only go on from the name: "Nurse in Omaha; DOB 1984"."""
    prose = prose[:_READ_CHARACTERS]
    ends = _subject_ends(name, prose)
    # The name is stood in for, so that none of its own words is read as a title.
    found = [fact for end in ends for fact in facts_at(f"{'名' if has_japanese(name) else 'X'}{prose[end:]}", 0, 1)]
    for sentence in re.split(r"(?<=[a-z]{3})\. |; |。|\n", prose)[:8] if not ends else ():
        if has_japanese(sentence):
            found += facts_at(f"名は{sentence}", 0, 1)
        else:
            found += facts_at(f"X, {sentence}", 0, 1) or facts_at(f"X {sentence[:1].lower()}{sentence[1:]}", 0, 1)
    for part in re.split(r"[;；\n。]", prose) if re.search(r"[:：]|[DP]OB|Gender|ationality", prose) else ():
        for statements, _, _ in labelled_fields(part, 0, len(part), None):
            found += (Fact(*each[:3]) for each in statements if each.value)
    if not ends:
        found = [fact._replace(sure=fact.value == PERSON) if fact.kind == "entity" else fact for fact in found]
        said = " ".join([name, *(fact.text for fact in found)])
        places = places_in(prose) if len(prose) < _LONGEST_NOTE else ()
        found += (Fact("place", text, value, sure=False) for text, value in places if text not in said)
    distinct = {(fact.kind, fact.value): fact for fact in reversed(found)}
    return [fact._replace(quote="", column=column) for fact in reversed(distinct.values())]


def _subject_ends(name: str, prose: str) -> list[int]:
    """Where the subject of the opening sentence may end, if it is the record. It is often fuller than the name."""
    opening = prose[:_SUBJECT_CHARACTERS]
    if has_japanese(name):
        is_named = name.replace(" ", "")[:2] in opening[:30].replace(" ", "")
        return [end.start()] if is_named and (end := _SUBJECT_END.search(opening)) else []
    words = name.split()
    at = opening.find(words[-1]) if words else -1
    # The first word tells "Ann Lee" from "Lee Holdings" and "Wife of Bo Lee".
    if at < 0 or not (words[0].strip(",") in opening or (at == 0 and _SUBJECT_END.match(opening, len(words[-1])))):
        return []
    if not word_class("relative").isdisjoint(ascii_words(opening[: opening.find(words[0])])[:3]):
        return []
    ends = {found.end() for found in re.finditer(rf"{re.escape(words[-1])}\b", opening)}
    return sorted(ends | {found.start() for found in _SUBJECT_END.finditer(opening, at)})[:5]


def _entity(record: Record, facts: list[Fact]) -> Fact | None:
    def entity(value: str, column: str, *, sure: bool = True) -> Fact:
        return Fact("entity", value, value, column=column, sure=sure)

    if has_legal_form(record.name):
        return entity(ORGANISATION, NAME)
    stated = next((fact for fact in facts if fact.kind == "entity"), None)
    # A person's account may be of the type "business".
    if stated and (stated.sure or not any(fact.kind in ("born", "gender") for fact in facts)):
        return entity(stated.value, stated.column, sure=stated.sure)
    if job := next((fact for fact in facts if fact.kind == "occupation" and names_a_person(fact.text)), None):
        # Under "category", a dentist may be a practice.
        is_job = job.column == DESCRIPTION or kind_of_header(job.column) in ("occupation", "note")
        if is_job or not (is_organisation(record.name) or any(occupations_in(record.name))):
            return entity(PERSON, job.column, sure=is_job and not is_organisation(record.name))
        return entity(ORGANISATION, job.column, sure=False)
    if is_organisation(record.name) or (len(record.name) > 3 and _SHOP_ENDING.search(record.name)):
        return entity(entity_named(record.name) or ORGANISATION, NAME, sure=False)
    if personal := next((fact for fact in facts if fact.kind in _OF_PEOPLE), None):
        return entity(PERSON, personal.column, sure=personal.kind != "employer")
    # The headers show as much where the values are not understood.
    headers = {kind_of_header(header): header for header in record.columns}
    if kind := next((kind for kind in headers if kind in _OF_PEOPLE or kind == "occupation"), None):
        return entity(PERSON, headers[kind], sure=False)
    return entity(ORGANISATION, headers["trade"], sure=False) if "trade" in headers else None
