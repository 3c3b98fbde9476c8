"""Files that are written whole, stay as private as they were, and are safe to open in a spreadsheet."""

import codecs
import csv
import os
import re
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO

from esperson.errors import InputError

_FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
# What a terminal would obey when the file is printed, and what turns the direction of the text round.
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_LONE_RETURN = re.compile(r"\r(?!\n)")


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write the whole file or, if `rows` fails, leave what was there."""
    with replacing(path) as file:
        write_rows(file, header, rows)


def write_rows(file: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """The BOM tells Excel that it is UTF-8. Quoting all text keeps a cell whole where a semicolon is the separator."""
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(inert, header))
    writer.writerows(map(inert, row) for row in rows)


def inert(cell: object) -> object:
    """Text without control characters. A leading apostrophe makes a spreadsheet show it, and not run it."""
    if not isinstance(cell, str):
        return cell
    text = _LONE_RETURN.sub("\n", _CONTROL.sub(" ", cell))
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) or text.startswith(("\t", "\r")) else text


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once the block has ended well, with the old one's permissions."""
    try:
        old = path.stat() if path.exists() else None
        if old and not stat.S_ISREG(old.st_mode):
            with path.open("wb") as pipe:
                yield pipe
        else:
            yield from _replacement(path.resolve(), old)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}. Choose another path.") from None


def _replacement(path: Path, old: os.stat_result | None) -> Iterator[BinaryIO]:
    unfinished = path.with_name(f".{token_hex(8)}.part")
    try:
        with open(unfinished, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if old else 0o666)) as file:
            yield file
        if old:
            _copy_permissions(old, unfinished)
        unfinished.replace(path)
    finally:
        with suppress(OSError):
            unfinished.unlink()


def _copy_permissions(old: os.stat_result, path: Path) -> None:
    mode = stat.S_IMODE(old.st_mode)
    if path.stat().st_gid != old.st_gid:
        try:
            os.chown(path, -1, old.st_gid)
        except PermissionError:
            mode &= ~stat.S_IRWXG  # they were meant for another group
    path.chmod(mode)
