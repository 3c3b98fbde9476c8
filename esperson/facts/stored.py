"""Facts as the fields that pages, records and saved groups are stored with, for Kibana and for users' own queries."""

from collections.abc import Iterable

from esperson.facts.dates import date_value
from esperson.facts.occupations import spelt_out
from esperson.facts.pages import facts_at
from esperson.facts.places import short_place

_FIELDS = {"occupation": "occupations", "employer": "employers", "place": "places", "school": "schools"}
_MOST_MENTIONS = 25


def stored_fields(facts: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """From each fact's kind and text. One wording stands for many, so that a chart of the commonest means something."""
    fields: dict[str, list[str]] = {}
    for kind, text in facts:
        if (value := _wording(kind, text)) and value not in fields.setdefault(_FIELDS.get(kind, kind), []):
            fields[_FIELDS.get(kind, kind)].append(value)
    return fields


def page_fields(text: str, people: Iterable[tuple[int, int]], date: str | None) -> dict[str, list[str]]:
    """What a page states of the first people whom it names."""
    facts = (fact for start, end in sorted(people)[:_MOST_MENTIONS] for fact in facts_at(text, start, end, date))
    return stored_fields((fact.kind, fact.text) for fact in facts if fact.sure)


def _wording(kind: str, text: str) -> str:
    if kind in ("born", "died"):
        return date_value(text)
    if kind == "occupation":
        return spelt_out(text).lower()
    return short_place(text) if kind == "place" else text if kind in _FIELDS else ""
