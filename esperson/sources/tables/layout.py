"""Turns the cells of one row into a record."""

import re
from collections import Counter
from collections.abc import Sequence

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.ids import checked_id
from esperson.sources.streams import past_limit
from esperson.sources.tables.headers import Choices, find_roles, places_of
from esperson.text.folding import has_japanese, tokens
from esperson.values import Record

# A comma parts no names, because of "Smith, John" and "Acme, Inc.".
_BETWEEN_VALUES = re.compile(r"[\r\n|;｜；、]")
_BETWEEN_KEYS = {
    "phone": re.compile(r"[\r\n|｜；、]|[;,/](?=\s*[+(]?\d(?:[ ().-]*\d){8})"),
    "email": re.compile(r"[\r\n|;,｜；、]"),
    "url": re.compile(r"[\r\n|｜；、]|[;,\s](?=https?:|www\.)"),
}
_BLANKS = re.compile("[\x00-\x20\x7f-\xa0\u200b\ufeff]+")
# What people and exports write in a cell that has no value. "Nan" and "Na" are names.
_NO_VALUE = frozenset(("", "-", "－", "—", "N/A", "n/a", "#N/A", "NULL", "null", "None", "NaN", "nan", "\\N", "なし"))
_ABSENT = -1  # the place of the empty cell that is added to every row


class Layout:
    """Where each part of a record stands, worked out once for all rows under these headers."""

    def __init__(self, headers: Sequence[str], choices: Choices, limits: Limits) -> None:
        roles = find_roles(headers, choices)
        place = {role: places[0] for role, places in roles.items() if places}
        self._limits = limits
        self.has_id = "id" in place
        self._id, self._name, self._description, self._parent = (
            place.get(role, _ABSENT) for role in ("id", "name", "description", "parent")
        )
        self._name_parts = [place.get(role, _ABSENT) for role in ("first_name", "middle_name", "last_name")]
        self._has_name_parts = set(self._name_parts) != {_ABSENT}
        self._aliases = roles.get("aliases", [])
        self._readings = roles.get("reading", [])
        self._reading_parts = [place[role] for role in ("last_reading", "first_reading") if role in place]
        self._keys = {kind: roles[kind] for kind in _BETWEEN_KEYS if kind in roles}
        known_keys = {place for places in self._keys.values() for place in places}
        for key in choices.keys:
            if places := [place for place in places_of(key, headers) if place not in known_keys]:
                self._keys[key] = [*self._keys.get(key, []), *places]
        used = {place for places in (*roles.values(), *self._keys.values()) for place in places}
        self._others = [(header, place) for place, header in enumerate(_distinct(headers)) if place not in used]

    def record(self, cells: list[str]) -> Record:
        """`cells` are stripped, one for each header. The record's id is empty if the row has none."""
        cells = [*cells, ""]
        name = self._joined_name(cells) if self._has_name_parts else cells[self._name]
        if not name.isprintable():
            name = _BLANKS.sub(" ", name).strip()
        if not name:
            raise InputError("The name is missing. Fill it in, or remove the row.")
        if len(name) > self._limits.name_characters:
            raise past_limit("The name", self._limits, "name_characters", "Shorten it")
        readings = _values(cells, self._readings, _BETWEEN_VALUES) if self._readings else ()
        if self._reading_parts and (reading := " ".join(cells[place] for place in self._reading_parts).strip()):
            readings = (*readings, reading)
        keys = {}
        for kind, places in self._keys.items():
            if values := _values(cells, places, _BETWEEN_KEYS.get(kind, _BETWEEN_VALUES)):
                keys[kind] = values
        columns = {}
        for header, place in self._others:
            if cells[place]:
                columns[header] = cells[place]
        return Record(
            checked_id(cells[self._id]),
            name,
            _values(cells, self._aliases, _BETWEEN_VALUES),
            readings,
            cells[self._description],
            None if cells[self._parent] in _NO_VALUE else cells[self._parent],
            keys,
            columns,
        )

    def _joined_name(self, cells: list[str]) -> str:
        name = cells[self._name]
        first, middle, last = (cells[place] for place in self._name_parts)
        # Beside "surname" alone, "name" may hold the whole name or only the given name.
        if name and (first or set(tokens(last)) <= set(tokens(name))):
            return name
        parts = [first or name, middle, last]
        return " ".join(filter(None, [last, *parts[:2]] if has_japanese(last) else parts))


def _values(cells: list[str], places: list[int], separator: re.Pattern[str]) -> tuple[str, ...]:
    values: list[str] = []
    for place in places:
        if cells[place] not in _NO_VALUE:
            values += separator.split(cells[place])
    return tuple(dict.fromkeys(filter(None, map(str.strip, values)))) if values else ()


def _distinct(headers: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for number, header in enumerate(headers, 1):
        name = " ".join(header.split()) or f"column {number}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names
