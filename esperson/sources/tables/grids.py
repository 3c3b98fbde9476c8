"""A table's rows of cells, and the header among the first of them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from esperson.errors import InputError
from esperson.sources.tables.headers import OF_SUBJECT, meaning_of
from esperson.sources.tables.roles import NAME_ROLES, VALUE, Choices, places_of

Row = tuple[int, list[str] | InputError]
"""The line on which a row starts, with its stripped cells or the reason why it has none."""

ROWS_SEARCHED_FOR_HEADER = 50
_SAMPLE_ROWS = 500
_MOST_COLUMNS = 16_384
_YEAR = re.compile(r"(?:19|20)\d\d(?:\W\d\d){0,2}")
_WIDEST_CAPTION = 2  # as in "Company,Acme" above the table


class Header(NamedTuple):
    """`known` counts the cells that have a role. `line` is 0 for a table that has no header."""

    has_name: bool
    known: int
    filled: int
    line: int
    cells: list[str]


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
    numbered = any(role in (*NAME_ROLES, "organisation") and wanted.isdecimal() for role, wanted in choices.columns)
    best, above = None, 0
    for line, cells in readable if choices.header is not False else ():
        row, is_sure = _as_header(line, cells, choices)
        # Below a row that is as wide, "Acme,Company,Email" is more likely data.
        if row.has_name and (is_sure or above < row.filled) and (best is None or _outranks(row, is_sure, best)):
            best = row
        above = row.filled
    return best or _unnamed_header(readable, choices, numbered)


def _as_header(line: int, cells: list[str], choices: Choices) -> tuple[Header, bool]:
    chosen = [role for role, wanted in choices.columns if not wanted.isdecimal() and places_of(wanted, cells)]
    meanings = [meaning for meaning in map(meaning_of, filter(None, cells)) if meaning]
    roles = [*chosen, *(meaning.role for meaning in meanings)]
    plain_name = any(meaning.role in NAME_ROLES and meaning.tier <= OF_SUBJECT for meaning in meanings)
    # With "1,Ann Lee,Cork", choosing "Ann Lee" must not make a header of her row.
    is_data = _has_values(cells) and not plain_name and not choices.header
    has_name = not is_data and any(role in (*NAME_ROLES, "organisation") for role in roles)
    is_sure = bool(chosen) or (plain_name and (len(roles) > 1 or not _has_values(cells)))
    return Header(has_name, len(roles), sum(map(bool, cells)), line, cells), is_sure


def _has_values(cells: Sequence[str]) -> bool:
    """A year or a day may head a column."""
    return any(VALUE.fullmatch(cell) and not _YEAR.fullmatch(cell) for cell in cells)


def _outranks(row: Header, is_sure: bool, best: Header) -> bool:
    if row.filled >= 2 * best.filled and (is_sure or not _has_values(row.cells)):
        return True
    is_caption = best.filled <= _WIDEST_CAPTION or best.known == 1
    return is_sure and is_caption and row.filled >= best.filled and (row.known, row.filled) > (best.known, best.filled)


def _unnamed_header(rows: list[tuple[int, list[str]]], choices: Choices, numbered: bool) -> Header:
    """The first full row, if it can be a header. Otherwise none."""
    most = max((sum(map(bool, cells)) for _, cells in rows), default=0)
    if not most:
        return Header(False, 0, 0, 0, [])
    line, cells = next((line, cells) for line, cells in rows if 2 * sum(map(bool, cells)) > most)
    width = max(len(cells) for _, cells in rows)
    below = [each for its_line, each in rows if its_line > line and len(each) == len(cells)]
    heads_values = not _has_values(cells) and any(
        cell and below and all(VALUE.fullmatch(each[place]) for each in below) and not any(map(str.isdigit, cell))
        for place, cell in enumerate(cells)
    )
    if choices.header or (choices.header is None and (heads_values or not (numbered or _has_values(cells)))):
        return Header(numbered, 0, most, line, cells)
    return Header(numbered, 0, most, 0, [""] * width)
