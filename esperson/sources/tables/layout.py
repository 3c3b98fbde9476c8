"""Turns the cells of one row into a record."""

import re
from collections import Counter
from collections.abc import Sequence

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.ids import checked_id
from esperson.sources.streams import past_limit
from esperson.sources.tables.headers import KEY_ROLES
from esperson.sources.tables.roles import NAME_ROLES, Choices, Sample, find_roles, places_of
from esperson.text.folding import has_japanese, tokens
from esperson.values import Column, Record

# A comma parts no names, because of "Smith, John" and "Acme, Inc.". Google's exports part values by ":::".
_BETWEEN_VALUES = re.compile(r"[\r\n|;｜；、]|:::")
_BETWEEN_KEYS = {
    "phone": re.compile(r"[\r\n|｜；、]|:::|[;,/](?=\s*[+(]?\d(?:[ ().-]*\d){8})"),
    "email": re.compile(r"[\r\n|;,｜；、]|:::"),
    "url": re.compile(r"[\r\n|｜；、]|:::|[;,\s](?=https?:|www\.)"),
}
_BLANKS = re.compile("(?:\x1b\\[[0-9;]*m|[\x00-\x20\x7f-\xa0\u200b\ufeff])+")  # with a terminal's colour codes
# What people and exports write in a cell that has no value. "Nan", "Na" and "Null" are names.
_NO_VALUE = frozenset(("-", "－", "—", "-0-", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "\\N", "0/0/00"))
# These are answers in some columns, but never a key or an alias.
_NONE = frozenset(("", "None", "none", "なし", "無し"))
_ABSENT = -1  # the place of the empty cell that is added to every row


class Layout:
    """Where each part of a record stands, worked out once for all rows under these headers."""

    def __init__(self, headers: Sequence[str], choices: Choices, limits: Limits, sample: Sample = ()) -> None:
        roles = find_roles(headers, choices, sample)
        place = {role: places[0] for role, places in roles.items()}
        self._limits = limits
        self.has_id = "id" in place
        self.has_name = any(role in place for role in NAME_ROLES)
        self._id, self._name, self._organisation, self._description, self._parent = (
            place.get(role, _ABSENT) for role in ("id", "name", "organisation", "description", "parent")
        )
        self._name_parts = [place.get(role, _ABSENT) for role in ("first_name", "middle_name", "last_name", "suffix")]
        self._has_name_parts = set(self._name_parts) != {_ABSENT}
        self._has_surnames = _has_surnames(sample, self._name, self._name_parts[2])
        self._aliases = roles.get("aliases", [])
        self._readings = roles.get("reading", [])
        self._reading_parts = [place[role] for role in ("last_reading", "first_reading") if role in place]
        keys = {kind: roles[kind] for kind in KEY_ROLES if kind in roles}
        names = _distinct(headers)
        role_at = {place: role for role, places in roles.items() for place in places}
        for key in choices.keys:
            for its_place in places_of(key, headers):
                if role_at.get(its_place) not in KEY_ROLES:
                    keys.setdefault(names[its_place] if key.isdecimal() else key, []).append(its_place)
                    role_at.setdefault(its_place, "key")
        self._keys = [(kind, places, _BETWEEN_KEYS.get(kind, _BETWEEN_VALUES)) for kind, places in keys.items()]
        self.columns = tuple(Column(name, role_at.get(place, "context")) for place, name in enumerate(names))
        kept = ("context", "organisation")
        self._others = [(each.header, place) for place, each in enumerate(self.columns) if each.role in kept]

    def record(self, given: list[str]) -> Record:
        """`given` has a stripped cell for each header. The record's id is empty if the row has none."""
        cells = [*given, ""] if _NO_VALUE.isdisjoint(given) else self._emptied(given)
        name = self._joined_name(cells) if self._has_name_parts else cells[self._name]
        if not name:
            # An address book has rows for firms among those for people.
            name, cells[self._organisation] = cells[self._organisation], ""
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
        for kind, places, separator in self._keys:
            if values := _values(cells, places, separator):
                keys[kind] = values
        columns = {}
        for header, place in self._others:
            if cells[place]:
                columns[header] = cells[place]
        return Record(
            checked_id(cells[self._id]),
            name,
            _values(cells, self._aliases, _BETWEEN_VALUES) if self._aliases else (),
            readings,
            cells[self._description],
            None if cells[self._parent] in _NONE else cells[self._parent],
            keys,
            columns,
        )

    def _emptied(self, given: list[str]) -> list[str]:
        cells = ["" if cell in _NO_VALUE else cell for cell in (*given, "")]
        first, _, last, _ = self._name_parts
        if last != _ABSENT and given[last] == "NULL" and cells[first].isupper():
            cells[last] = "NULL"  # a surname, in a list that is all in capitals
        return cells

    def _joined_name(self, cells: list[str]) -> str:
        name = cells[self._name]
        first, middle, last, suffix = (cells[place] for place in self._name_parts)
        if name and (first or self._is_whole(name, last)):
            parts = [name]
        else:
            parts = [last, first or name, middle] if has_japanese(last) else [first or name, middle, last]
        name = " ".join(filter(None, parts))
        return name if not name or _holds(name, suffix) or has_japanese(suffix) else f"{name} {suffix}"

    def _is_whole(self, name: str, surname: str) -> bool:
        if not _holds(name, surname):
            return False
        if not has_japanese(surname) or len(name.split()) > 1:
            return True
        # 森一 may be a given name, even beside the surname 森.
        return len(name) > 2 if self._has_surnames is None else self._has_surnames


def _holds(name: str, part: str) -> bool:
    if not part:
        return True
    whole, own = tokens(name), tokens(part)
    if has_japanese(part):
        return whole[: len(own)] == own
    return set(own) <= set(whole)


def _has_surnames(sample: Sample, name: int, surname: int) -> bool | None:
    """Beside a surname alone, "name" may hold the whole name or only the given name. Most rows show which."""
    pairs = [(row[name], row[surname]) for row in sample if _ABSENT not in (name, surname) and row[surname]]
    whole = sum(_holds(*pair) for pair in pairs)
    return 2 * whole > len(pairs) if len(pairs) > 1 else None


def _values(cells: list[str], places: list[int], separator: re.Pattern[str]) -> tuple[str, ...]:
    if len(places) == 1 and not separator.search(cell := cells[places[0]]):
        return () if cell in _NONE else (cell,)
    values = (value.strip() for place in places for value in separator.split(cells[place]))
    return tuple(dict.fromkeys(value for value in values if value not in _NONE))


def _distinct(headers: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for number, header in enumerate(headers, 1):
        name = " ".join(header.split()) or f"column {number}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names
