"""The one gate from bytes to text."""

import codecs
import re
from collections.abc import Iterable, Iterator

import chardet

from esperson.errors import InputError

_TELLING_BYTE = re.compile(rb"[\x00\x1b\x80-\xff]")  # NUL points to UTF-16, and ESC to ISO-2022
# Among all encodings, a list of Spanish names in Windows-1252 is mostly taken for Czech. So a file that declares
# no charset is read as one of those that English and Japanese are saved in.
_UNDECLARED = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp932", "euc_jis_2004", "iso2022_jp_2"),
)
_DECLARATION = re.compile(rb"(?:charset|encoding)\s*=", re.IGNORECASE)
_HEAD_BYTES = 4096


def decode(data: bytes) -> str:
    """The text of a whole document, without its byte-order mark. Newlines are left as they are."""
    return data.decode(_encoding(data), "replace")


def decode_blocks(blocks: Iterable[bytes]) -> Iterator[str]:
    """`decode` for a stream. Bytes that don't fit its encoding come out as lone surrogates."""
    decoder = None
    for block in blocks:
        # A long table can be plain ASCII for megabytes, which says nothing about its first accent.
        if decoder is None and _TELLING_BYTE.search(block):
            decoder = codecs.getincrementaldecoder(_encoding(block))("surrogateescape")
        yield decoder.decode(block) if decoder else block.decode()
    if decoder:
        yield decoder.decode(b"", final=True)


def _encoding(data: bytes) -> str:
    # chardet weighs only the start of what it is given, which must not be all ASCII scripts and styles.
    if (telling := _TELLING_BYTE.search(data)) and telling.start() > _HEAD_BYTES:
        data = data[:_HEAD_BYTES] + data[telling.start() :]
    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        include_encodings=None if _DECLARATION.search(data, 0, _HEAD_BYTES) else _UNDECLARED,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
    )
    if found["encoding"] is None:
        raise InputError(f"The content is binary ({found['mime_type']}), not text. Export it as text first.")
    return found["encoding"]
