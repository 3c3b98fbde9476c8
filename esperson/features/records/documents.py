"""A record as it is stored, with everything that is derived from it alone."""

from esperson.facts import Fact
from esperson.facts.stored import stored_fields
from esperson.features.records.lookups import name_fields
from esperson.features.records.nicknames import nicknames_of
from esperson.features.records.standing import standing_of
from esperson.names import parse_name
from esperson.names.aliases import record_names
from esperson.names.parsing import bracketed
from esperson.text.folding import has_japanese, language_of
from esperson.text.keys import URL, urls_in
from esperson.text.terms import context_in
from esperson.text.urls import host_of
from esperson.values import Json, Language, Record

GIVEN_FIELDS = ("name", "aliases", "readings", "description", "parent", "given_keys", "columns")

_CONTACTS = ("phone", "email", "url")


def record_document(record: Record, assumed: Language | None) -> Json:
    """Empty fields are left out, since most rows of most tables have little but a name."""
    codes = (value for kind, values in record.keys.items() if kind not in _CONTACTS for value in values)
    prose = "\n".join((*bracketed(record.name), *record.columns.values(), *codes, record.description)).strip()
    language = _language(record, prose, assumed)
    nicknames = nicknames_of(record)
    facts, kind, is_described, is_private = standing_of(record)
    name = record_names(record.name, (*record.aliases, *record.readings), kind)
    mined = [parse_name(nickname) for nickname in nicknames]
    document = name_fields((name, *name.aliases), mined, described=bool(record.description), japanese=language == "ja")
    context = context_in(prose)
    keys = sorted({fact.value for fact in facts if fact.kind == "contact"})
    document |= stored_fields((fact.kind, fact.text) for fact in facts)
    links = sorted({key.removeprefix(URL) for key in _urls(keys, prose)}) if keys or "." in prose else []
    optional = {
        "aliases": record.aliases,
        "readings": record.readings,
        "description": record.description,
        "parent": record.parent,
        "given_keys": record.keys and dict(record.keys),
        "columns": record.columns and dict(record.columns),
        "described": is_described,
        "private": is_private,
        "facts": [(fact.kind, fact.text, fact.value, fact.column, fact.sure) for fact in facts],
        "kind": kind,
        "nicknames": nicknames,
        "keys": keys,
        "links": links,
        "hosts": links and sorted(set(map(host_of, links))),
        "context": context.terms,
        "rarities": context.rarities,
        "phrases": context.phrases,
    }
    document.update({field: value for field, value in optional.items() if value}, name=record.name, language=language)
    return document


def record_of(id_: str, source: Json) -> Record:
    return Record(
        id_,
        source["name"],
        tuple(source.get("aliases", ())),
        tuple(source.get("readings", ())),
        source.get("description", ""),
        source.get("parent"),
        {kind: tuple(values) for kind, values in source.get("given_keys", {}).items()},
        source.get("columns", {}),
    )


def stored_facts(source: Json) -> list[Fact]:
    return [
        Fact(kind, text, value, "", "", column, sure) for kind, text, value, column, sure in source.get("facts", ())
    ]


def _language(record: Record, prose: str, assumed: Language | None) -> Language:
    if record.description:
        return language_of(record.description[:1000])
    return "ja" if has_japanese(record.name) or has_japanese(prose) else assumed or "en"


def _urls(keys: list[str], prose: str) -> list[str]:
    return [key for key in keys if key.startswith(URL)] + [key.value for key in urls_in(prose)]
