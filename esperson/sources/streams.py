"""Files, uploads and stdin as bytes, text blocks and lines: unzipped, and within the limits."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from esperson.errors import InputError, LimitError
from esperson.settings import MIB, Limits
from esperson.text.decoding import Decoder
from esperson.values import File

Input: TypeAlias = Path | File

STDIN = Path("-")
SURROGATE = re.compile("[\ud800-\udfff]")
_HEAD_BYTES = 4096
_LONGEST_LABEL = 500
_HARMLESS_BYTES = 4 * MIB
# A page just past the limit is refused alone. Only a line far past it, which may never end, stops the file.
_PAGES_IN_LONGEST_LINE = 4


def past_limit(what: str, limits: Limits, limit: str, remedy: str) -> LimitError:
    """The refusal of `what`, which names the variable behind the field `limit`."""
    variable = f"ESPERSON_LIMIT_{limit.upper()}"
    return LimitError(f"{what} is past the limit {variable}={getattr(limits, limit)}. {remedy}, or raise the limit.")


def existing(sources: Iterable[Input]) -> list[Input]:
    """The distinct sources, once all of them are known to exist."""
    distinct: dict[Input, Input] = {}
    for source in sources:
        if isinstance(source, File):
            distinct[source] = source
        elif (path := Path(source)) == STDIN or os.path.exists(path):  # noqa: PTH110 (Path's fails on a long name)
            distinct.setdefault(path.resolve(), path)
        else:
            raise InputError(f"{label(path)[:_LONGEST_LABEL]} does not exist. Check the path.")
    return list(distinct.values())


def label(source: Input) -> str:
    """How messages name a file."""
    name = source.name if isinstance(source, File) else str(source)
    return "stdin" if source == STDIN else SURROGATE.sub("\ufffd", name)


@contextmanager
def naming(source: Input) -> Iterator[None]:
    """Add the file's name to errors about it."""
    try:
        yield
    except InputError as error:
        error.args = (f"{label(source)}: {error}",)
        raise


def check_expansion(packed: int, unpacked: int, limits: Limits) -> None:
    """Small files may expand by any ratio: they do no harm, and repetitive ones compress very well."""
    if unpacked > max(packed * limits.decompressed_ratio, _HARMLESS_BYTES):
        raise past_limit("The size when decompressed", limits, "decompressed_ratio", "Unpack the file first")


class Stream(io.RawIOBase):
    """Bytes that are counted as they are read. `head` holds the first of them, to tell the format by."""

    def __init__(self, source: Any, check_size: Callable[[int], None] | None = None) -> None:
        self._source = source
        self._check_size = check_size
        self.size = 0
        self.head = self._unread = self._take(_HEAD_BYTES)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data, self._unread = self._unread[: len(buffer)], self._unread[len(buffer) :]
        data += self._take(len(buffer) - len(data))
        buffer[: len(data)] = data
        return len(data)

    def _take(self, count: int) -> bytes:
        try:
            data: bytes = self._source.read(count)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"The file is damaged or cut short ({error}). Get a whole copy of it.") from None
        self.size += len(data)
        if self._check_size:
            self._check_size(self.size)
        return data


def _opened(source: Input) -> AbstractContextManager[BinaryIO]:
    if isinstance(source, File):
        return io.BytesIO(source.content)
    try:
        return nullcontext(sys.stdin.buffer) if source == STDIN else source.open("rb")
    except OSError as error:
        raise InputError(f"The file cannot be opened ({error.strerror}). Name a file that you can read.") from None


@contextmanager
def open_stream(source: Input, limits: Limits) -> Iterator[Stream]:
    with _opened(source) as file:
        packed = Stream(file)
        if packed.head.startswith(b"\x1f\x8b"):
            yield Stream(gzip.GzipFile(fileobj=packed), lambda size: check_expansion(packed.size, size, limits))
        else:
            yield packed


def read_whole(stream: io.RawIOBase | BinaryIO, limits: Limits) -> bytes:
    """All of one page."""
    data = bytearray()
    while block := stream.read(MIB // 16):
        data += block
        check_page_size(len(data), limits)
    return bytes(data)


def check_page_size(size: int, limits: Limits) -> None:
    if size > limits.page_bytes:
        raise past_limit("The size", limits, "page_bytes", "Split the content")


def text_blocks(stream: Stream, decoder: Decoder | None = None) -> Iterator[str]:
    reader = io.BufferedReader(stream)
    try:
        # Blocks end with a line where they can, so that the encoding is not judged on half a character.
        yield from (decoder or Decoder()).decode(iter(lambda: reader.read(MIB) + reader.readline(MIB), b""))
    except UnicodeError as error:
        raise InputError(f"The file is damaged or cut short ({error}). Save it again as UTF-8.") from None


def lines(blocks: Iterable[str], limits: Limits) -> Iterator[str]:
    """Lines with their endings, which may be LF, CRLF or CR."""
    unfinished: list[str] = []
    for block in blocks:
        # A CR at the very end may be half of a CRLF.
        end = max(block.rfind("\n"), block.rfind("\r", 0, -1)) + 1
        if end:
            yield from io.StringIO("".join([*unfinished, block[:end]]), newline="")
            unfinished.clear()
        unfinished.append(block[end:])
        check_item_size(sum(map(len, unfinished)), limits)
    yield from io.StringIO("".join(unfinished), newline="")


def check_item_size(size: int, limits: Limits) -> None:
    if size > limits.page_bytes * _PAGES_IN_LONGEST_LINE:
        raise past_limit("The rest was not read, as one line", limits, "page_bytes", "Put each item on its own line")


def check_decoded(text: str) -> None:
    if not text.isascii() and SURROGATE.search(text):
        raise InputError("The line is in another encoding than the rest of the file. Save the file again as UTF-8.")
