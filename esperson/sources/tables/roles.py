"""Which column plays each role, from what the user chose, the headers and the first rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from esperson.errors import InputError
from esperson.sources.tables.headers import (
    GUESSED,
    MANY_COLUMNS,
    OF_FIRM,
    OF_SUBJECT,
    PLAIN,
    ROLES,
    SUBJECT_ALONE,
    Meaning,
    meaning_of,
    plain,
)

NAME_ROLES = ("name", "first_name", "last_name")
VALUE = re.compile(r"\W*\d[\d\W]*|\S+@\S+|https?:\S+|\d{4}-\d\d-\d\d.*")
"""A cell that is neither a name nor a header."""

Roles = dict[str, list[int]]
Sample = Sequence[Sequence[str]]
_Found = list[tuple[Meaning, int]]
_NAME_PARTS = ("first_name", "middle_name", "last_name", "suffix")


class ColumnError(InputError):
    """The user must say which of `headers` is meant."""

    def __init__(self, message: str, headers: Sequence[str]) -> None:
        super().__init__(message)
        self.headers = list(headers)


@dataclass(frozen=True, slots=True)
class Choices:
    """What the user said about the columns: the header or number for a role, and those of further unique keys."""

    columns: tuple[tuple[str, str], ...] = ()
    keys: tuple[str, ...] = ()
    header: bool | None = None

    def __post_init__(self) -> None:
        if unknown := [role for role, _ in self.columns if role not in ROLES]:
            raise InputError(f"A column cannot have the role {unknown[0]!r}. Choose from {', '.join(ROLES)}.")
        counts = Counter(role for role, _ in set(self.columns) if role not in (*MANY_COLUMNS, "context"))
        if repeated := [role for role, count in counts.items() if count > 1]:
            raise InputError(f"Only one column can have the role {repeated[0]!r}. Choose one.")

    def found_in(self, headers: Sequence[str]) -> Roles:
        roles: Roles = {}
        for role, wanted in self.columns:
            if places := places_of(wanted, headers):
                roles.setdefault(role, []).append(places[0])
        return roles

    def check(self, headers: Sequence[str]) -> None:
        for wanted in (*(wanted for _, wanted in self.columns), *self.keys):
            if not places_of(wanted, headers):
                raise ColumnError(f"There is no column {wanted!r}. Choose from {listed(headers)}.", headers)


def listed(headers: Sequence[str]) -> str:
    return ", ".join(repr(header[:40]) for header in list(dict.fromkeys(headers))[:40] if header)


def no_name_column(headers: Sequence[str], sample: Sample) -> InputError:
    if not headers:
        return InputError("The table is empty. Give it a header row with a name column.")
    if any(headers):
        choices = f"Choose one of {listed(headers)} with --column name=HEADER. If that row is data, give"
    else:
        first = ", ".join(f"{number} is {cell[:40]!r}" for number, cell in enumerate(sample[0][:12], 1))
        choices = f"The table seems to have no header. In its first row, column {first}. Give"
    return ColumnError(f"No column holds names. {choices} the column's number, as in --column name=2.", headers)


def places_of(wanted: str, headers: Sequence[str]) -> list[int]:
    """The column with a number, counted from 1, or those under a header in any case, width or spacing."""
    if wanted.isdecimal() and len(wanted) < 6 and 0 < int(wanted) <= len(headers):
        return [int(wanted) - 1]
    exact = [place for place, header in enumerate(headers) if header == wanted]
    return exact or [place for place, header in enumerate(headers) if plain(header) == plain(wanted)]


def find_roles(headers: Sequence[str], choices: Choices, sample: Sample = ()) -> Roles:
    """The places of the columns that play each role. It raises where two could as well be the name."""
    roles = choices.found_in(headers)
    taken = {place for places in roles.values() for place in places}
    found: defaultdict[str, _Found] = defaultdict(list)
    for place, header in enumerate(headers):
        if place not in taken and (meaning := meaning_of(header)) and meaning.role not in roles:
            found[meaning.role].append((meaning, place))
    owner = _add_names(roles, found, headers, sample)
    is_firm = not any(role in roles for role in NAME_ROLES)
    for role in ROLES:
        if role != "id" and role not in (*NAME_ROLES, *_NAME_PARTS) and found[role]:
            # Beside a person's name, a firm's switchboard and reading are not that person's.
            own = [each for each in found[role] if is_firm or each[0].tier != OF_FIRM or not found["organisation"]]
            roles[role] = [place for _, place in (own if role in MANY_COLUMNS else [min(own)])]
    if is_firm and "organisation" in roles:
        roles["name"] = roles.pop("organisation")
        owner = (meaning_of(headers[roles["name"][0]]) or Meaning("")).owner
    if ids := _ids(found["id"], owner, "organisation" in roles, sample):
        roles["id"] = ids[:1]
    roles["label"] = [place for _, place in found["label"]]
    return {role: places for role, places in roles.items() if places and role != "context"}


def _add_names(roles: Roles, found: defaultdict[str, _Found], headers: Sequence[str], sample: Sample) -> str:
    """Give the roles of the name and its parts, and say whose they are."""
    chosen = [meaning_of(headers[roles[role][0]]) or Meaning("") for role in NAME_ROLES if role in roles]
    names = [each for role in NAME_ROLES for each in found[role] if not _holds_values(each, sample)]
    if "name" in roles or not (chosen or names):
        return chosen[0].owner if chosen else ""
    owner = chosen[0].owner if chosen else _owner(names, found["organisation"], headers)
    # Beside "Surname", "Client Name" is the same person's. Beside "Name", "Contact Surname" is somebody else's.
    is_whole = any(meaning.owner == owner for meaning, _ in found["name"])
    for role in _NAME_PARTS if chosen else ("name", *_NAME_PARTS):
        own = [each for each in found[role] if each[0].owner == owner]
        if not own and not is_whole:
            own = [each for each in found[role] if each[0].tier <= (PLAIN if owner else OF_SUBJECT)]
        if own and (role != "name" or min(own) in names):
            roles[role] = [min(own)[1]]
    return owner


def _owner(names: _Found, organisations: _Found, headers: Sequence[str]) -> str:
    """Whose name the surest headers give."""
    tier = min(meaning.tier for meaning, _ in names)
    rivals: dict[str, tuple[Meaning, int]] = {}
    for meaning, place in names:
        if meaning.tier == tier:
            rivals.setdefault(meaning.owner, (meaning, place))
    (owner, (meaning, _)), *others = rivals.items()
    doubts_firm = tier == GUESSED and meaning.role == "name" and organisations
    if not others and not doubts_firm:
        return owner
    options = [(each.role, headers[place]) for each, place in rivals.values()]
    options += [("name", headers[place]) for _, place in organisations[:1] if doubts_firm]
    remedy = " or ".join(f'--column {role}="{header}"' for role, header in options[:5])
    raise ColumnError(
        f"The name could be in any of {listed([each for _, each in options])}. Choose one, with {remedy}.", headers
    )


def _holds_values(column: tuple[Meaning, int], sample: Sample) -> bool:
    """As "Customer" may hold numbers, and "Contact" phones."""
    cells = [row[column[1]] for row in sample if row[column[1]]] if column[0].tier >= SUBJECT_ALONE else []
    return 2 * sum(VALUE.fullmatch(cell) is not None for cell in cells) > len(cells)


def _ids(found: _Found, owner: str, has_employer: bool, sample: Sample) -> list[int]:
    """Best first. Where the header leaves doubt, the first rows must each have their own value."""

    def is_id(meaning: Meaning, place: int) -> bool:
        if meaning.tier <= OF_SUBJECT and (not owner or meaning.owner in ("", owner)):
            return True
        if meaning.tier == OF_FIRM and has_employer and meaning.owner != "user":
            return False
        if meaning.tier == GUESSED and not (sample and (place == 0 or (owner and meaning.owner == owner))):
            return False
        values = [row[place] for row in sample]
        return all(values) and len(set(values)) == len(values)

    ranked = sorted(found, key=lambda each: (each[0].tier > PLAIN, each[0].owner != owner, each[0].tier, each[1]))
    return [place for meaning, place in ranked if is_id(meaning, place)]
