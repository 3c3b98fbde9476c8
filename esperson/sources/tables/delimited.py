"""The rows of delimited text, and the header among a table's first rows."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.streams import check_decoded, past_limit
from esperson.sources.tables.headers import Choices, find_roles, has_name

Row = tuple[int, list[str] | InputError]
"""The line on which a row starts, with its stripped cells or the reason why it has none."""

ROWS_SEARCHED_FOR_HEADER = 50
# Tab comes first for a table of one column, in which "Smith, John" needs no quotes.
_DELIMITERS = "\t,;|"
_MOST_COLUMNS = 16_384
_KEPT_AS_TEXT = re.compile(r'^="(.*)"$')  # how exports stop Excel from dropping leading zeros


class Header(NamedTuple):
    """`fit` is greater for a row that is more surely the header."""

    fit: tuple[bool, int, int]
    line: int
    cells: list[str]


def find_header(rows: Iterable[Row], choices: Choices) -> Header:
    """The row with the most known column names, as titles and notes may stand above it."""
    best = Header((False, 0, 0), 0, [])
    for line, cells in rows:
        if isinstance(cells, list) and len(cells) <= _MOST_COLUMNS:
            roles = find_roles(cells, choices)
            fit = has_name(roles), sum(map(bool, roles.values())), sum(map(bool, cells))
            if fit > best.fit:
                best = Header(fit, line, cells)
    return best


def check_header(header: Header, choices: Choices) -> None:
    if not header.cells:
        raise InputError("The table is empty. Give it a header row with a name column.")
    check_chosen(header.cells, choices)
    if not header.fit[0]:
        raise InputError(f"No column holds names. Head one 'name', or map name to one of {_listed(header.cells)}.")


def check_chosen(headers: list[str], choices: Choices) -> None:
    if missing := choices.missing_from(headers):
        raise InputError(f"There is no column {missing[0]!r}. Choose from {_listed(headers)}.")


def _listed(headers: list[str]) -> str:
    return ", ".join(repr(header[:40]) for header in headers[:20] if header)


def delimited_table(lines: Iterator[str], choices: Choices, limits: Limits) -> tuple[Header, Iterator[Row]]:
    """The header and the rows below it, by the delimiter under which the header reads best."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.page_bytes))
    head = list(islice(lines, ROWS_SEARCHED_FOR_HEADER))
    headers = {delimiter: find_header(_rows(head, delimiter, 1, limits), choices) for delimiter in _DELIMITERS}
    delimiter = max(headers, key=lambda delimiter: headers[delimiter].fit)
    header = headers[delimiter]
    check_header(header, choices)
    rows = _rows(chain(head[header.line - 1 :], lines), delimiter, header.line, limits)
    return header, islice(rows, 1, None)


def _rows(lines: Iterable[str], delimiter: str, first_line: int, limits: Limits) -> Iterator[Row]:
    # Unless strict, one unclosed quote would silently swallow the rows after it.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = first_line
    while True:
        try:
            for cells in reader:
                yield line, _cleaned(cells)
                line = first_line + reader.line_num
            return
        except csv.Error as error:
            last = first_line + reader.line_num - 1
            yield line, _unreadable(error, f"Lines {line} to {last} were" if last > line else "The row was", limits)
            line = last + 1


def _cleaned(cells: Sequence[str]) -> list[str] | InputError:
    whole = "".join(cells)
    if not whole.isprintable():
        try:
            check_decoded(whole)
        except InputError as error:
            return error
        cells = [cell.strip("\ufeff\u200b\x00\x1a").replace("\r\n", "\n").replace("\r", "\n") for cell in cells]
    if '="' in whole:
        cells = [_KEPT_AS_TEXT.sub(r"\1", cell) for cell in cells]
    return list(map(str.strip, cells))


def _unreadable(error: csv.Error, subject: str, limits: Limits) -> InputError:
    if "field limit" in str(error):
        return past_limit(f"{subject} not read, as a cell", limits, "page_bytes", "Look for an unclosed quote")
    return InputError(f'{subject} not read, as a quote is unclosed or misplaced. Within quotes, write " as "".')
