"""The people and organisations that a page describes in schema.org's terms, as labelled lines of its text."""

import html
import json
import re
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from esperson.text import word_lists

Item = dict[str, Any]

_LABELS = {
    "Also known as": ("alternateName", "legalName"),
    "Occupation": ("jobTitle", "hasOccupation"),
    "Employer": ("worksFor", "affiliation"),
    "Born": ("birthDate",),
    "Birthplace": ("birthPlace",),
    "Died": ("deathDate",),
    "Gender": ("gender",),
    "Nationality": ("nationality",),
    "School": ("alumniOf",),
    "Address": ("address", "homeLocation", "workLocation"),
    "Phone": ("telephone",),
    "Email": ("email",),
    "Website": ("url", "sameAs"),
}
_ADDRESS_PARTS = ("streetAddress", "addressLocality", "addressRegion", "postalCode", "addressCountry")
_NAME_PARTS = ("givenName", "additionalName", "familyName")
_ORGANISATION_ENDINGS = ("Organization", "Business", "Store", "Shop", "Agency", "School", "Salon", "Clinic")
_VOCABULARY = re.compile(r"^(?:https?://(?:www\.)?schema\.org/|schema:|mailto:|tel:)", re.IGNORECASE)
_WRAPPING = re.compile(r"^[^\[{]*(?:\[CDATA\[[^\[{]*)?")
_VALUE_ATTRIBUTES = ("content", "datetime", "href")
_ADDRESS_PROPERTIES = frozenset(("url", "sameAs", "email", "telephone", "gender"))
_LONGEST_VALUE = 200
_MOST_VALUES = 8
_MOST_PIECES = 40
_DEEPEST_VALUE = 2
_MOST_LINES = 2000


def json_ld_items(script: str) -> list[Item]:
    """Every object in a script, outermost first. A broken script has none, as for a search engine."""
    try:
        waiting = [json.JSONDecoder(strict=False).raw_decode(_WRAPPING.sub("", script, count=1))[0]]
    except (ValueError, RecursionError):
        return []
    for value in waiting:
        if isinstance(value, dict | list):
            waiting += value.values() if isinstance(value, dict) else value
    return [value for value in waiting if isinstance(value, dict)]


@dataclass(slots=True)
class _OpenElement:
    """An item, or else the properties of `owner` whose text starts at the piece `start`."""

    depth: int
    owner: Item
    properties: list[str]
    start: int = 0


class Microdata:
    """Collects `itemscope` elements in the shape that JSON-LD has. `pieces` is the page's text so far."""

    def __init__(self, pieces: list[str]) -> None:
        self.items: list[Item] = []
        self.open: list[_OpenElement] = []
        self._pieces = pieces

    def start(self, attributes: Mapping[str, str], depth: int) -> None:
        owner = self.open[-1].owner if self.open else {}
        properties = attributes.get("itemprop", "").split()
        value: Item | str | None
        if "itemscope" in attributes:
            value = {"@type": attributes.get("itemtype", "").split()}
            self.items.append(value)
            self.open.append(_OpenElement(depth, value, []))
        else:
            # Authors put "name" on a link, and mean its text.
            names = _VALUE_ATTRIBUTES if _ADDRESS_PROPERTIES.issuperset(properties) else _VALUE_ATTRIBUTES[:2]
            if not (value := next(filter(None, map(attributes.get, names)), None)):
                self.open.append(_OpenElement(depth, owner, properties, len(self._pieces)))
                return
        for name in properties:
            owner.setdefault(name, []).append(value)

    def end(self, depth: int) -> None:
        while self.open and self.open[-1].depth >= depth:
            element = self.open.pop()
            pieces = self._pieces[element.start : element.start + _MOST_PIECES]
            text = "".join(piece[: 2 * _LONGEST_VALUE] for piece in pieces).lstrip(" |")
            for name in element.properties:
                element.owner.setdefault(name, []).append(text)


def labelled_lines(items: list[Item]) -> list[str]:
    """As "Ann Lee | Type: Person | Occupation: painter". One line each, so that no label strays to another name."""
    named = {item["@id"]: item for item in items if isinstance(item.get("@id"), str) and len(item) > 2}
    described = (
        (item, kind) for item in items for kind in islice(filter(_is_person_or_organisation, types_of(item)), 1)
    )
    return list(dict.fromkeys(filter(None, (_line(*each, named) for each in islice(described, _MOST_LINES)))))


def types_of(item: Item) -> list[str]:
    return list(_texts(item.get("@type"), {}))


def _line(item: Item, kind: str, named: Mapping[str, Item]) -> str:
    name = next(_texts(item.get("name"), named), "") or " ".join(_parts(item, _NAME_PARTS, named))
    fields = [
        (label, value)
        for label, properties in _LABELS.items()
        for value in list(dict.fromkeys(_parts(item, properties, named)))[:_MOST_VALUES]
        if label != "Website" or value.startswith("http")
    ]
    # A publisher's name and addresses on the web stand on each page of its site, and say nothing of this one.
    if not name or not any(kind == "Person" or label != "Website" for label, _ in fields):
        return ""
    return " | ".join([name, f"Type: {kind}", *(f"{label}: {value}" for label, value in fields)])


def _is_person_or_organisation(kind: str) -> bool:
    listed = word_lists.words("esperson.features", "schema_organisations.txt")
    return kind == "Person" or kind in listed or kind.endswith(_ORGANISATION_ENDINGS)


def _parts(
    item: Mapping[str, Any], properties: Iterable[str], named: Mapping[str, Item], depth: int = 0
) -> Iterator[str]:
    for name in properties:
        if name in item:
            yield from _texts(item[name], named, depth)


def _texts(value: object, named: Mapping[str, Item], depth: int = 0) -> Iterator[str]:
    if isinstance(value, str | int):
        text = " ".join(html.unescape(str(value)[: 10 * _LONGEST_VALUE]).replace("|", " ").split())
        if 0 < len(text) <= _LONGEST_VALUE:
            yield _VOCABULARY.sub("", text).encode(errors="replace").decode()  # JSON may hold half a character
    elif isinstance(value, list):
        for each in value[: 1 if depth else _MOST_VALUES]:
            yield from () if isinstance(each, list) else _texts(each, named, depth)
    elif depth < _DEEPEST_VALUE and isinstance(value, dict):
        item = ChainMap(value, named.get(id_, {}) if isinstance(id_ := value.get("@id"), str) else {})
        address = ", ".join(dict.fromkeys(_parts(item, _ADDRESS_PARTS, named, depth + 1)))
        # A role wraps the real value in a property of the same name.
        inner = _parts(item, ("name", "@value", "address", "worksFor", "alumniOf", "roleName"), named, depth + 1)
        if text := address or next(inner, ""):
            yield text
