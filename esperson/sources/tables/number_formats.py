"""Numbers that Excel shows with leading zeros, as ids, phones and postcodes are. calamine gives only their values."""

import html
import io
import re
import warnings
import zipfile
from contextlib import closing
from functools import lru_cache

_FORMAT_CODE = re.compile(r'formatCode="([^"]*)"')
_PIECE = re.compile(r'"([^"]*)"|\\(.)|[_*].|\[[^\]]*\]|(.)')
_DIGIT = "\0"
# Anything else makes it a fraction, a share, an amount or a date.
_PLAIN = frozenset("-() /+")


def has_padded_numbers(workbook: bytes) -> bool:
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        styles = archive.read("xl/styles.xml") if "xl/styles.xml" in archive.namelist() else b""
    return any(_pattern(html.unescape(code)) for code in _FORMAT_CODE.findall(styles.decode(errors="replace")))


def padded_numbers(workbook: bytes) -> dict[str, dict[int, dict[int, str]]]:
    """Their text by sheet, row and column. openpyxl is ten times slower, so only such a workbook meets it."""
    import openpyxl

    shown: dict[str, dict[int, dict[int, str]]] = {}
    with (
        warnings.catch_warnings(action="ignore"),
        closing(openpyxl.load_workbook(io.BytesIO(workbook), read_only=True, data_only=True)) as book,
    ):
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs state them wrongly
            for cell in (cell for row in sheet.iter_rows() for cell in row if type(cell.value) in (int, float)):
                if 0 <= cell.value < 1e15 and cell.value % 1 == 0 and (pattern := _pattern(cell.number_format)):
                    rows = shown.setdefault(sheet.title, {})
                    rows.setdefault(cell.row, {})[cell.column] = _formatted(int(cell.value), pattern)
    return shown


@lru_cache(maxsize=256)
def _pattern(code: str) -> str:
    """The text of a format such as `"C"000-00`, with a mark for each digit. Empty for any other sort of format."""
    pattern = ""
    for quoted, escaped, bare in _PIECE.findall(code.rpartition(";")[2] if "[<" in code else code.partition(";")[0]):
        if bare not in ("", "0") and bare.isascii() and bare not in _PLAIN:
            return ""
        pattern += _DIGIT if bare == "0" else quoted or escaped or bare
    return pattern.strip() if pattern.count(_DIGIT) > 1 else ""


def _formatted(number: int, pattern: str) -> str:
    start, *rest = pattern.split(_DIGIT)
    digits = str(number).zfill(len(rest))
    extra = len(digits) - len(rest)
    return start + digits[:extra] + "".join(digit + after for digit, after in zip(digits[extra:], rest, strict=True))
