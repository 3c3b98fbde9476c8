"""The rows of delimited text."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.streams import check_decoded, past_limit
from esperson.sources.tables.grids import ROWS_SEARCHED_FOR_HEADER, Grid, Header, Row, find_header, grid_under
from esperson.sources.tables.roles import Choices

# Tab comes first for a table of one column, in which "Smith, John" needs no quotes.
_DELIMITERS = "\t,;|"
_KEPT_AS_TEXT = re.compile(r'^="(.*)"$')  # how exports stop Excel from dropping leading zeros
_CUT_OFF = "The file ends within this row, so it may be cut short. Get a whole copy, or add a line break."


def delimited_table(lines: Iterator[str], choices: Choices, limits: Limits) -> Grid:
    """The header and the rows below it, by the delimiter under which the header reads best."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.page_bytes))
    head = list(islice(lines, ROWS_SEARCHED_FOR_HEADER))
    headers = {delimiter: find_header(_rows(head, delimiter, 1, limits), choices) for delimiter in _DELIMITERS}
    delimiter = max(headers, key=lambda delimiter: _fit(headers[delimiter]))
    header = headers[delimiter]
    start = max(header.line, 1)
    rows = _rows(chain(head[start - 1 :], lines), delimiter, start, limits, len(header.cells))
    return grid_under(header, islice(rows, bool(header.line), None))


def _fit(header: Header) -> tuple[int, ...]:
    return header.has_name, header.known, header.filled


def _rows(lines: Iterable[str], delimiter: str, first_line: int, limits: Limits, width: int = 0) -> Iterator[Row]:
    latest = ""

    def watched() -> Iterator[str]:
        nonlocal latest
        for latest in lines:  # noqa: UP028 (the loop is what sets it)
            yield latest

    # Unless strict, one unclosed quote would silently swallow the rows after it.
    reader = csv.reader(watched(), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = first_line
    while True:
        try:
            for cells in reader:
                is_cut = len(cells) < width and not latest.endswith(("\n", "\r")) and latest.strip("\x1a\0 \t")
                yield line, InputError(_CUT_OFF) if is_cut else _cleaned(cells)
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
