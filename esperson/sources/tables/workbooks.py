"""The sheets of an Excel workbook."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from esperson.errors import InputError
from esperson.settings import MIB, Limits
from esperson.sources.fields import scalar_text
from esperson.sources.formats import OLD_OFFICE, ZIP
from esperson.sources.streams import Stream, check_expansion, past_limit
from esperson.sources.tables.grids import Row
from esperson.sources.tables.number_formats import has_padded_numbers, padded_numbers

_FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]{0,100}(?<!/)>""")
_BYTES_PER_CELL = 4
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, KeyError, TypeError, SyntaxError)


class Sheet(NamedTuple):
    """`shown` has the text of the numbers that are shown with leading zeros, by row and column from 1."""

    name: str
    is_visible: bool
    cells: CalamineSheet
    shown: dict[int, dict[int, str]]

    def rows(self) -> Iterator[Row]:
        if self.cells.start is None:
            return
        for number, values in enumerate(self.cells.iter_rows(), 1):
            cells = [scalar_text(value).strip() for value in values]
            for column, text in self.shown.get(number, {}).items():
                cells[column - 1 - self.cells.start[1]] = text
            yield number, cells


def is_workbook(stream: Stream) -> bool:
    return stream.head.startswith((ZIP, OLD_OFFICE))


def read_sheets(stream: Stream, limits: Limits) -> list[Sheet]:
    data = stream.readall()
    try:
        if data.startswith(ZIP):
            _check_size(data, limits)
        shown = padded_numbers(data) if data.startswith(ZIP) and has_padded_numbers(data) else {}
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            return [
                Sheet(
                    sheet.name,
                    sheet.visible == SheetVisibleEnum.Visible,
                    workbook.get_sheet_by_name(sheet.name, load_merged_cells=False),
                    shown.get(sheet.name, {}),
                )
                for sheet in workbook.sheets_metadata
                if sheet.typ == SheetTypeEnum.WorkSheet
            ]
    except (CalamineError, *_DAMAGE) as error:
        raise InputError(f"The workbook cannot be read ({error}). Save it as .xlsx, without a password.") from None


def _check_size(data: bytes, limits: Limits) -> None:
    """calamine fills the whole rectangle around a sheet's cells, and ends the process if memory runs out."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_expansion(len(data), sum(part.file_size for part in archive.infolist()), limits)
        cells = 0
        for part in archive.infolist():
            with archive.open(part) as content:
                cells += _rectangle(iter(lambda: content.read(MIB), b""))
            if cells * _BYTES_PER_CELL > max(len(data) * limits.decompressed_ratio, limits.page_bytes):
                remedy = "Delete the stray cells far below or beside the table"
                raise past_limit(f"A workbook that spans {cells:,} cells", limits, "decompressed_ratio", remedy)


def _rectangle(blocks: Iterator[bytes]) -> int:
    height = width = 0
    overlap = b""
    for block in blocks:
        if cells := _FILLED_CELL.findall(overlap + block):
            columns, rows = zip(*cells, strict=True)
            height = max(height, *map(int, set(rows)))
            width = max(width, *map(_column_number, set(columns)))
        overlap = block[-200:]
    return height * width


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))
