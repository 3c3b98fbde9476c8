"""Streams records from CSV, TSV, Excel, JSON Lines, dictionaries and data frames."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Any

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.fields import json_object, scalar_text
from esperson.sources.formats import Format, format_by_content, format_by_name
from esperson.sources.frames import frame_rows
from esperson.sources.ids import content_id
from esperson.sources.json_rows import json_rows
from esperson.sources.streams import Input, check_page_size, existing, label, lines, naming, open_stream, text_blocks
from esperson.sources.tables.delimited import delimited_table
from esperson.sources.tables.grids import Grid, Header, grid_under
from esperson.sources.tables.layout import Layout
from esperson.sources.tables.roles import Choices, no_name_column
from esperson.sources.tables.sheets import data_sheets
from esperson.sources.tables.workbooks import is_workbook, read_sheets
from esperson.text.decoding import Decoder, checked_encoding
from esperson.values import Column, Problem, Record, Table

_LAYOUTS_REPORTED = 1000


def read_records(paths: Iterable[Input], limits: Limits) -> Iterator[Record | Problem]:
    return RecordReader(limits).files(paths)


class RecordReader:
    """One load. `columns` maps a role to a header or a number, and `keys` names further unique columns.

    A bad row is a `Problem`. A file that cannot be read to its end raises, so that it is never taken for a whole table.
    `tables` and `skipped` fill as it reads.
    """

    def __init__(
        self,
        limits: Limits,
        *,
        columns: Mapping[str, str | int | Sequence[str | int]] | None = None,
        keys: Sequence[str | int] = (),
        header: bool | None = None,
        sheets: Sequence[str] = (),
        encoding: str | None = None,
    ) -> None:
        roles = tuple((role, each) for role, wanted in (columns or {}).items() for each in _strings(wanted))
        self._choices = Choices(roles, _strings(keys), header)
        self._sheets = _strings(sheets)
        self._encoding = checked_encoding(encoding)
        self._limits = limits
        self._ids: set[str] = set()
        self._copies: Counter[str] = Counter()
        self._fields: dict[Layout, None] = {}
        self.tables: list[Table] = []
        self.skipped: list[Problem] = []

    def files(self, sources: Iterable[Input]) -> Iterator[Record | Problem]:
        """A source that does not exist raises before anything is read."""
        return chain.from_iterable(map(self._file, existing(sources)))

    def frame(self, frame: Any) -> Iterator[Record | Problem]:
        headers, values = frame_rows(frame)
        rows = ((number, list(map(_cell, row))) for number, row in enumerate(values, 1))
        grid = grid_under(Header(True, 0, 0, 1, headers), rows)
        self._choices.check(headers)
        return self._table("DataFrame", grid)

    def from_json(self, data: object) -> Record:
        """One object. After the last, call `end_objects`."""
        fields, choices = json_object(data, "record", self._limits), self._choices
        if isinstance(fields.get("columns"), dict):
            fields = fields.pop("columns") | fields
        if isinstance(fields.get("keys"), dict):
            keys = fields.pop("keys")
            fields, choices = keys | fields, replace(choices, keys=(*choices.keys, *keys))
        cells = list(map(_cell, fields.values()))
        check_page_size(sum(map(len, cells)), self._limits)
        layout = _layout(tuple(fields), choices, self._limits)
        if len(self._fields) < _LAYOUTS_REPORTED:
            self._fields[layout] = None
        return self._identified(layout.record(cells))

    def end_objects(self, where: str, encoding: str | None = None) -> None:
        """Any object may leave a field out, so only the last shows that a chosen one is misspelt."""
        columns: dict[Column, None] = {column: None for layout in self._fields for column in layout.columns}
        if self._fields:
            self.tables.append(Table(where, tuple(columns), encoding))
            if len(self._fields) < _LAYOUTS_REPORTED:
                self._choices.check([column.header for column in columns])
        self._fields = {}

    def _file(self, source: Input) -> Iterator[Record | Problem]:
        file, decoder = label(source), Decoder(self._encoding)
        with naming(source), open_stream(source, self._limits) as stream:
            if is_workbook(stream):
                sheets = read_sheets(stream, self._limits)
                for where, grid in data_sheets(sheets, file, self._choices, self._sheets, self.skipped):
                    yield from self._table(where, grid) if isinstance(grid, Grid) else [Problem(where, str(grid))]
            elif Format.JSON in (format_by_name(source), format_by_content(stream.head)):
                item = None
                for item in json_rows(text_blocks(stream, decoder), file, self._limits, self.from_json):
                    yield item
                if item is None:
                    raise InputError("The file is empty. Write one record on each line.")
                self.end_objects(file, decoder.encoding)
            else:
                grid = delimited_table(lines(text_blocks(stream, decoder), self._limits), self._choices, self._limits)
                if grid.header.cells and (grid.header.line or grid.header.has_name):
                    self._choices.check(grid.header.cells)
                yield from self._table(file, grid, decoder.encoding)
                self.tables[-1] = replace(self.tables[-1], encoding=decoder.encoding)

    def _table(self, file: str, grid: Grid, encoding: str | None = None) -> Iterator[Record | Problem]:
        headers = grid.header.cells
        layout = Layout(headers, self._choices, self._limits, grid.sample)
        if not (layout.has_name and grid.header.has_name):
            raise no_name_column(headers, grid.sample)
        self.tables.append(Table(file, layout.columns, encoding))
        width = len(headers)
        for line, cells in grid.rows:
            try:
                if isinstance(cells, InputError):
                    raise cells
                if not any(cells) or cells == headers:
                    continue
                if len(cells) != width:
                    cells = _fitted(cells, width)
                record = layout.record(cells)
                if layout.has_id and not record.id:
                    raise InputError("The id is missing. Fill it in, or remove the row.")
                yield self._identified(record)
            except InputError as error:
                yield Problem(f"{file}:{line}", str(error))

    def _identified(self, record: Record) -> Record:
        if not record.id:
            # Two rows that read the same may well be two namesakes, so both are kept.
            derived = _derived_id(record)
            self._copies[derived] += 1
            record = replace(record, id=derived if (copy := self._copies[derived]) == 1 else f"{derived}-{copy}")
        if record.id in self._ids:
            raise InputError(f"An earlier row has the id {record.id!r}. Give each record its own id.")
        self._ids.add(record.id)
        return record


def _strings(given: str | int | Sequence[str | int]) -> tuple[str, ...]:
    return tuple(map(str, [given] if isinstance(given, str | int) else given))


def _fitted(cells: list[str], width: int) -> list[str]:
    if any(cells[width:]):
        raise InputError(
            f"The row has {len(cells)} cells, and the header {width}. Put quotes around cells that hold the delimiter."
        )
    return cells[:width] + [""] * (width - len(cells))


def _derived_id(record: Record) -> str:
    keys = sorted(value for values in record.keys.values() for value in values)
    context = sorted(record.columns.values())
    return content_id(record.name, *record.aliases, *record.readings, record.description, *keys, *context)


_layout = lru_cache(maxsize=_LAYOUTS_REPORTED)(Layout)


def _cell(value: object) -> str:
    if isinstance(value, dict | list):
        return "\n".join(filter(None, map(_cell, value.values() if isinstance(value, dict) else value)))
    return "" if value is None else scalar_text(value).strip()
