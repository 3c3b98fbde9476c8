"""CSV files that are safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

from esperson.errors import InputError

_FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write the whole file or, if `rows` fails, leave what was there. The BOM tells Excel that it is UTF-8."""
    unfinished = path.with_name(f".{path.name}.part")
    try:
        with unfinished.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
            # Quoting all text keeps a cell whole where a semicolon is the separator.
            writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
            writer.writerow(map(_inert, header))
            writer.writerows(map(_inert, row) for row in rows)
        unfinished.replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}. Choose another path.") from None
    finally:
        if unfinished.exists():
            unfinished.unlink()


def _inert(cell: object) -> object:
    """A leading apostrophe makes a spreadsheet show the text, and not run it."""
    if isinstance(cell, str) and (cell.lstrip().startswith(_FORMULA_SIGNS) or cell.startswith(("\t", "\r"))):
        return f"'{cell}"
    return cell
