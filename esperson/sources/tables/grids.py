"""A table's rows of cells, and the header among the first of them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from esperson.errors import InputError
from esperson.sources.tables.headers import GUESSED, OF_SUBJECT, SUBJECT_ALONE, meaning_of
from esperson.sources.tables.roles import NAME_ROLES, VALUE, Choices, places_of

Row = tuple[int, list[str] | InputError]
"""The line on which a row starts, with its stripped cells or the reason why it has none."""

ROWS_SEARCHED_FOR_HEADER = 50
_SAMPLE_ROWS = 500
_MOST_COLUMNS = 16_384
_YEAR = re.compile(r"(?:19|20)\d\d(?:\W\d\d){0,2}")
_NAMING = (*NAME_ROLES, "organisation")
_ALSO_VALUES = ("first", "last", "given", "family")
_WIDEST_CAPTION = 2  # as in "Company,Acme" above the table


class Header(NamedTuple):
    """`known` counts the cells that have a role. `line` is 0 for a table that has no header."""

    has_name: bool
    known: int
    filled: int
    line: int
    cells: list[str]
    is_sure: bool = False


class Grid(NamedTuple):
    """`sample` has the first good rows, as wide as the header. `rows` has all that stand below the header."""

    header: Header
    sample: list[list[str]]
    rows: Iterator[Row]


def grid_under(header: Header, rows: Iterator[Row]) -> Grid:
    first, width = list(islice(rows, _SAMPLE_ROWS)), len(header.cells)
    good = (cells for _, cells in first if isinstance(cells, list) and any(cells) and cells != header.cells)
    return Grid(header, [(cells + [""] * width)[:width] for cells in good], chain(first, rows))


def find_header(rows: Iterable[Row], choices: Choices) -> Header:
    """The first row that names a column of names, unless it is only a caption above the real header."""
    readable = [(line, cells) for line, cells in rows if isinstance(cells, list) and len(cells) <= _MOST_COLUMNS]
    numbered = any(role in _NAMING and wanted.isdecimal() for role, wanted in choices.columns)
    best, above = None, 0
    for number, (line, cells) in enumerate(readable if choices.header is not False else ()):
        row = _as_header(line, cells, choices)
        # A row such as "Acme,Company,Email" has words that could be headers, and must be told by what is round it.
        if row.has_name and not row.is_sure:
            is_data = above >= row.filled > 1 or (numbered and not choices.header and not _heads(cells, choices))
            row = row._replace(has_name=not is_data and not _is_like_rows(cells, readable[number + 1 :]))
        # Titles are narrower than the table, and a row of group headings comes alone.
        as_wide = sum(sum(map(bool, each)) >= row.filled for _, each in readable[:number]) if row.has_name else 0
        if as_wide > 1 and (numbered or row.filled > _WIDEST_CAPTION) and 2 * row.known <= row.filled:
            row = row._replace(has_name=False)
        if row.has_name and (best is None or _outranks(row, best)):
            best = row
        above = row.filled
    return best or _unnamed_header(readable, choices, numbered)


def _as_header(line: int, cells: list[str], choices: Choices) -> Header:
    chosen = [role for role, wanted in choices.columns if not wanted.isdecimal() and places_of(wanted, cells)]
    meanings = [(meaning, place) for place, cell in enumerate(cells) if cell and (meaning := meaning_of(cell))]
    names = [(meaning, place) for meaning, place in meanings if meaning.role in _NAMING]
    known = len(chosen) + len(meanings)
    # Alone, "Customer" and "First" are as often values.
    names = [
        (meaning, place)
        for meaning, place in names
        if known > 1 or place == 0 or (meaning.tier != SUBJECT_ALONE and cells[place].lower() not in _ALSO_VALUES)
    ]
    plain = [cells[place] for meaning, place in names if meaning.role in NAME_ROLES and meaning.tier <= OF_SUBJECT]
    is_plain = len(plain) > 1 or any(cell.lower() not in _ALSO_VALUES for cell in plain)
    # With "1,Ann Lee,Cork", choosing "Ann Lee" must not make a header of her row.
    is_data = _has_values(cells) and not (is_plain or choices.header or any(place == 0 for _, place in names))
    has_name = not is_data and (bool(names) or any(role in _NAMING for role in chosen))
    is_sure = bool(chosen) or (is_plain and (known > 1 or not _has_values(cells)))
    return Header(has_name, known, sum(map(bool, cells)), line, cells, is_sure)


def _heads(cells: list[str], choices: Choices) -> bool:
    """Whether a column that was chosen by its number has a known header in this row."""
    return any(meaning_of(cells[places[0]]) for places in choices.found_in(cells).values())


def _has_values(cells: Sequence[str]) -> bool:
    """A year or a day may head a column."""
    return any(VALUE.fullmatch(cell) and not _YEAR.fullmatch(cell) for cell in cells)


def _is_like_rows(cells: list[str], below: list[tuple[int, list[str]]]) -> bool:
    """Whether its header-like words stand above more such words, as in a column of "Person" and "Company"."""
    places = [place for place, cell in enumerate(cells) if (its := meaning_of(cell)) and its.role in _NAMING]
    values = [each[place] for _, each in below if len(each) == len(cells) and each != cells for place in places]
    return 2 * sum(bool((its := meaning_of(value)) and its.tier < GUESSED) for value in values) > len(values)


def _outranks(row: Header, best: Header) -> bool:
    if row.filled >= 2 * best.filled and (row.is_sure or not _has_values(row.cells)):
        return True
    is_caption = best.filled <= _WIDEST_CAPTION or best.known == 1
    is_better = (row.known, row.filled, row.is_sure) > (best.known, best.filled, best.is_sure)
    return row.is_sure and is_caption and row.filled >= best.filled and is_better


def _unnamed_header(rows: list[tuple[int, list[str]]], choices: Choices, numbered: bool) -> Header:
    """The first full row, if it can be a header. Otherwise none."""
    most = max((sum(map(bool, cells)) for _, cells in rows), default=0)
    if not most:
        return Header(False, 0, 0, 0, [])
    line, cells = next((line, cells) for line, cells in rows if 2 * sum(map(bool, cells)) > most)
    width = max(len(cells) for _, cells in rows)
    below = [each for its_line, each in rows if its_line > line and len(each) == len(cells)]
    heads_values = not _has_values(cells) and any(
        below and all(VALUE.fullmatch(each[place]) for each in below)
        for place, cell in enumerate(cells)
        if cell and (meaning_of(cell) or "".join(cells).islower())
    )
    if choices.header or (choices.header is None and (heads_values or not (numbered or _has_values(cells)))):
        return Header(numbered, 0, most, line, cells)
    return Header(numbered, 0, most, 0, [""] * width)
