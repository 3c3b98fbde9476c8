"""The one gate from bytes to text."""

import codecs
import re
from collections.abc import Iterable, Iterator

import chardet

from esperson.errors import InputError

_SAME_IN_EVERY_ENCODING = re.compile(rb"[\t\n\r -~]*")


def decode(data: bytes) -> str:
    """The text of a whole document, without its byte-order mark. Newlines are left as they are."""
    return data.decode(_encoding(data), "replace")


def decode_blocks(blocks: Iterable[bytes]) -> Iterator[str]:
    """`decode` for a stream. Bytes that don't fit its encoding come out as lone surrogates."""
    decoder = None
    for block in blocks:
        # A long table can be plain ASCII for megabytes, which says nothing about its first accent.
        if decoder is None and not _SAME_IN_EVERY_ENCODING.fullmatch(block):
            decoder = codecs.getincrementaldecoder(_encoding(block))("surrogateescape")
        yield decoder.decode(block) if decoder else block.decode()
    if decoder:
        yield decoder.decode(b"", final=True)


def _encoding(data: bytes) -> str:
    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
    )
    if found["encoding"] is None:
        raise InputError(f"The content is not text but {found['mime_type']}. Convert it to HTML or plain text.")
    return found["encoding"]
