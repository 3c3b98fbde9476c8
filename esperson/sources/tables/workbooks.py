"""The tables of an Excel workbook."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from esperson.errors import InputError
from esperson.settings import MIB, Limits
from esperson.sources.fields import scalar_text
from esperson.sources.streams import Stream, check_expansion, past_limit
from esperson.sources.tables.delimited import ROWS_SEARCHED_FOR_HEADER, Header, Row, check_header, find_header
from esperson.sources.tables.headers import Choices

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]{0,100}(?<!/)>""")
_BYTES_PER_CELL = 4


def is_workbook(stream: Stream) -> bool:
    return stream.head.startswith((_ZIP, _OLD_EXCEL))


def workbook_tables(stream: Stream, choices: Choices, limits: Limits) -> Iterator[tuple[str, Header, Iterator[Row]]]:
    """The name, header and rows of each visible sheet that has the columns. Other sheets hold notes or totals."""
    best = Header((False, 0, 0), 0, [])
    found = False
    for sheet in _sheets(stream.readall(), limits):
        header = find_header(islice(_rows(sheet), ROWS_SEARCHED_FOR_HEADER), choices)
        best = max(best, header)
        if header.fit[0] and not choices.missing_from(header.cells):
            found = True
            yield sheet.name, header, islice(_rows(sheet), header.line, None)
    if not found:
        check_header(best, choices)


def _sheets(data: bytes, limits: Limits) -> Iterator[CalamineSheet]:
    try:
        if data.startswith(_ZIP):
            _check_size(data, limits)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            for sheet in workbook.sheets_metadata:
                if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
                    yield workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError(f"The workbook cannot be read ({error}). Save it as .xlsx, without a password.") from None


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is not None:
        for number, cells in enumerate(sheet.iter_rows(), 1):
            yield number, [scalar_text(cell).strip() for cell in cells]


def _check_size(data: bytes, limits: Limits) -> None:
    """calamine fills the whole rectangle around a sheet's cells, and ends the process if memory runs out."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_expansion(len(data), sum(part.file_size for part in archive.infolist()), limits)
        for part in archive.infolist():
            with archive.open(part) as content:
                cells = _rectangle(iter(lambda: content.read(MIB), b""))
            if cells * _BYTES_PER_CELL > max(len(data) * limits.decompressed_ratio, limits.page_bytes):
                remedy = "Delete the stray cells far below or beside the table"
                raise past_limit(f"A sheet that spans {cells:,} cells", limits, "decompressed_ratio", remedy)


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
