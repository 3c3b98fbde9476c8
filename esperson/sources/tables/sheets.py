"""Which sheets of a workbook hold records. No sheet is left out without a word."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from esperson.errors import InputError
from esperson.sources.tables.grids import ROWS_SEARCHED_FOR_HEADER, Grid, find_header, grid_under
from esperson.sources.tables.headers import KEY_ROLES, OF_SUBJECT, meaning_of, plain
from esperson.sources.tables.roles import Choices, listed, no_name_column
from esperson.sources.tables.workbooks import Sheet
from esperson.values import Problem

_PERSONAL_NAME = re.compile(r"(?:[A-ZÀ-Þ][\w'’.-]*,? ){1,3}[A-ZÀ-Þ][\w'’.-]+|[一-龥々]{1,3}\s[一-龥々ぁ-ん]{1,3}")
_REMEDY = 'Head its column of names "name", or choose the sheets to read with --sheet.'


def data_sheets(
    sheets: list[Sheet], file: str, choices: Choices, wanted: Sequence[str], skipped: list[Problem]
) -> Iterator[tuple[str, Grid | InputError]]:
    """Where each table of records is, with its rows or the reason why they cannot be read."""
    names = [sheet.name for sheet in sheets]
    if missing := [name for name in wanted if name.casefold() not in map(str.casefold, names)]:
        raise InputError(f"There is no sheet {missing[0]!r}. Choose from {listed(names)}.")
    filled = [(sheet, grid) for sheet in sheets if (grid := _grid(sheet, choices)).header.cells]
    grids = {}
    for sheet, grid in filled:
        where = f"{file}[{sheet.name}]"
        if reason := _reason_to_skip(sheet, [other for each, other in filled if each is not sheet], wanted):
            skipped.append(Problem(where, reason))
        else:
            grids[where] = grid
    tables = [grid.header.cells for grid in grids.values() if grid.header.has_name]
    if not tables:
        widest = max(grids.values(), key=lambda grid: grid.header.filled, default=None)
        if widest and widest.header.line:
            choices.check(widest.header.cells)
        raise no_name_column(widest.header.cells, widest.sample) if widest else no_name_column([], [])
    choices.check([header for headers in tables for header in headers])
    for where, grid in grids.items():
        if grid.header.has_name:
            yield where, grid
        elif wanted or _resembles_records(grid, tables):
            yield where, InputError(f"The sheet seems to hold records, but no column is known to be names. {_REMEDY}")
        else:
            skipped.append(Problem(where, "The sheet has no column of names."))


def _grid(sheet: Sheet, choices: Choices) -> Grid:
    header = find_header(islice(sheet.rows(), ROWS_SEARCHED_FOR_HEADER), choices)
    return grid_under(header, islice(sheet.rows(), header.line, None))


def _reason_to_skip(sheet: Sheet, others: list[Grid], wanted: Sequence[str]) -> str | None:
    if wanted:
        return None if sheet.name.casefold() in map(str.casefold, wanted) else "The sheet was not chosen."
    if not sheet.is_visible:
        return "The sheet is hidden. Name it with --sheet to read it."
    rows = [cells for _, cells in islice(sheet.rows(), 4 * ROWS_SEARCHED_FOR_HEADER) if isinstance(cells, list)]
    for column in islice(zip(*rows, strict=True), 4):
        values = {plain(cell) for cell in column if cell}
        if any(_lists_headers(values, other.header.cells) for other in others):
            return "The sheet describes the columns of another. Name it with --sheet if it holds records."
    return None


def _lists_headers(values: set[str], headers: list[str]) -> bool:
    """As a data dictionary does, down one of its first columns."""
    theirs = {plain(header) for header in headers if header}
    shared = len(values & theirs)
    return shared >= 2 and 2 * shared >= min(len(theirs), len(values))


def _resembles_records(grid: Grid, tables: list[list[str]]) -> bool:
    """Unlike notes and totals, it has an id or a key, most of a table's headers, or a column of people's names."""
    headers = {plain(header) for header in grid.header.cells if header}
    meanings = filter(None, map(meaning_of, grid.header.cells))
    columns = ([cell for cell in column if cell] for column in zip(*grid.sample, strict=True))
    return bool(grid.sample) and (
        any(meaning.role in ("id", *KEY_ROLES) and meaning.tier <= OF_SUBJECT for meaning in meanings)
        or any(_is_like(headers, {plain(header) for header in table if header}) for table in tables)
        or any(
            3 * sum(_PERSONAL_NAME.fullmatch(cell) is not None for cell in cells) > 2 * len(cells) for cells in columns
        )
    )


def _is_like(headers: set[str], others: set[str]) -> bool:
    shared = len(headers & others)
    return 2 * shared > len(headers) or (shared > 0 and len(headers) == len(others) == shared + 1)
