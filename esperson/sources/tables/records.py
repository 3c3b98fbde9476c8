"""Streams records from CSV, TSV, Excel and JSON Lines."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.fields import json_object, scalar_text
from esperson.sources.formats import Format, format_by_content, format_by_name
from esperson.sources.ids import content_id
from esperson.sources.json_rows import json_rows
from esperson.sources.streams import check_page_size, existing, label, lines, naming, open_stream, text_blocks
from esperson.sources.tables.delimited import Header, Row, check_chosen, delimited_table
from esperson.sources.tables.headers import Choices
from esperson.sources.tables.layout import Layout
from esperson.sources.tables.workbooks import is_workbook, workbook_tables
from esperson.values import Json, Problem, Record


def read_records(
    paths: Iterable[Path], limits: Limits, *, columns: Mapping[str, str] | None = None, keys: Sequence[str] = ()
) -> Iterator[Record | Problem]:
    """Every row of the files. `columns` maps a role to its header, and `keys` names further unique columns.

    A bad row is a `Problem`. A file that cannot be read to its end raises, so that it is never taken for a whole table.
    """
    return _Reading(Choices(tuple((columns or {}).items()), tuple(keys)), limits).records(existing(paths))


def record_from_json(data: object, limits: Limits) -> Record:
    record = _from_fields(json_object(data, "record", limits), Choices(), limits)
    return record if record.id else replace(record, id=_derived_id(record))


class _Reading:
    """One pass over the files, which remembers the ids that it has met."""

    def __init__(self, choices: Choices, limits: Limits) -> None:
        self._choices = choices
        self._limits = limits
        self._ids: set[str] = set()
        self._copies: Counter[str] = Counter()

    def records(self, paths: list[Path]) -> Iterator[Record | Problem]:
        for path in paths:
            with naming(path), open_stream(path, self._limits) as stream:
                if is_workbook(stream):
                    for sheet, header, rows in workbook_tables(stream, self._choices, self._limits):
                        yield from self._table(f"{label(path)}[{sheet}]", header, rows)
                elif Format.JSON in (format_by_name(path), format_by_content(stream.head)):
                    yield from self._objects(label(path), text_blocks(stream))
                else:
                    text = lines(text_blocks(stream), self._limits)
                    yield from self._table(label(path), *delimited_table(text, self._choices, self._limits))

    def _objects(self, file: str, blocks: Iterator[str]) -> Iterator[Record | Problem]:
        names: dict[str, object] = {}

        def build(data: object) -> Record:
            fields = json_object(data, "record", self._limits)
            names.update(dict.fromkeys(fields))
            return self._identified(_from_fields(fields, self._choices, self._limits))

        item = None
        for item in json_rows(blocks, file, self._limits, build):
            yield item
        if item is None:
            raise InputError("The file is empty. Write one record on each line.")
        # Any row may leave a field out, so only the end of the file shows that a chosen one is misspelt.
        check_chosen(list(names), self._choices)

    def _table(self, file: str, header: Header, rows: Iterator[Row]) -> Iterator[Record | Problem]:
        layout = Layout(header.cells, self._choices, self._limits)
        width = len(header.cells)
        for line, cells in rows:
            try:
                if isinstance(cells, InputError):
                    raise cells
                if not any(cells) or cells == header.cells:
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


def _from_fields(fields: Json, choices: Choices, limits: Limits) -> Record:
    if isinstance(fields.get("columns"), dict):
        fields = fields.pop("columns") | fields
    if isinstance(fields.get("keys"), dict):
        keys = fields.pop("keys")
        fields, choices = keys | fields, replace(choices, keys=(*choices.keys, *keys))
    cells = list(map(_cell, fields.values()))
    check_page_size(sum(map(len, cells)), limits)
    return _layout(tuple(fields), choices, limits).record(cells)


_layout = lru_cache(maxsize=256)(Layout)


def _cell(value: object) -> str:
    if isinstance(value, dict | list):
        return "\n".join(filter(None, map(_cell, value.values() if isinstance(value, dict) else value)))
    return "" if value is None else scalar_text(value).strip()
