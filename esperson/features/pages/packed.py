"""The packed form of a page, which is all that a search reads.

A page is cut into parts of a few thousand characters, and each part is packed alone. A search reads the first part,
and others only if the name is not in that one, so a very long page costs little more than a short one.
"""

import struct
import threading
import zlib
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple, Self

import numpy as np
import orjson
import zstandard
from numpy.typing import NDArray

from esperson.features.embedding import VECTOR_SIZE

PART_FIELDS = 16
"""A document has this many fields for its later parts, which take them in turn. A search asks for them one by one."""

_STEM_LETTERS = 7
_COLUMN_TYPES = tuple(map(np.dtype, ("<u4", "<u2", "u1", "u1", "u1", "u1")))
_SIZES = struct.Struct("<IIII")
_thread = threading.local()


class FeatureKind(IntEnum):
    WORD = 0
    PROPER_WORD = 1  # capitalised inside a sentence
    NUMBER = 2
    YEAR = 3
    KANJI_PAIR = 4
    KEYWORD = 5
    PERSON = 6
    ORGANISATION = 7
    LOCATION = 8
    TITLE = 9  # any other proper name: a work, an event, a product
    # The rest belong to the page as a whole. Their `start` is an index into its labels.
    CONTACT = 10
    LINK = 11
    SITE_LINK = 12  # a link within the page's own site
    ADDRESS = 13
    SITE = 14
    FOLDER = 15
    PATH_WORD = 16


class Features(NamedTuple):
    """A row for each occurrence. `start` and `length` count characters, `rarity` is in bits, and `flr` in tenths."""

    key: NDArray[np.uint32]
    start: NDArray[np.uint16]
    length: NDArray[np.uint8]
    kind: NDArray[np.uint8]
    rarity: NDArray[np.uint8]
    flr: NDArray[np.uint8]

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]]) -> Self:
        table = np.array(rows, np.int64).reshape(-1, len(_COLUMN_TYPES))
        columns: list[NDArray[Any]] = [table[:, at].astype(kind) for at, kind in enumerate(_COLUMN_TYPES)]
        return cls(*columns)


class Heading(NamedTuple):
    """What is shown of a hit, and how many parts its page has."""

    url: str = ""
    title: str = ""
    snippet: str = ""
    parts: int = 1
    date: str | None = None


class Part(NamedTuple):
    """A stretch of a page's text, with its features. Only the first has the `heading` and the page-wide features.

    `sentences` are where sentences start. Each of the `passages`, a start and an end, has a row in `vectors`.
    `page_starts` are the offsets at which a PDF's pages start, each with its number. `indexed_at` is not packed.
    """

    text: str = ""
    features: Features = Features.of([])
    heading: Heading = Heading()
    number: int = 0
    japanese: bool = False
    labels: Sequence[str] = ()
    sentences: NDArray[np.uint16] = np.zeros(0, "<u2")
    passages: Sequence[Sequence[int]] = ()
    vectors: NDArray[np.int8] = np.zeros((0, VECTOR_SIZE), np.int8)
    page_starts: Sequence[Sequence[int]] = ()
    indexed_at: int = 0


def key_of(identity: str) -> int:
    return zlib.crc32(identity.encode())


def identity_of(folded: str) -> str:
    """What makes a word or phrase the same feature as another. A word is cut short, so that its forms meet."""
    if not (folded.isascii() and folded.isalpha()):
        return folded
    is_plural = len(folded) > 3 and folded.endswith("s") and not folded.endswith("ss")
    return (folded[:-1] if is_plural else folded)[:_STEM_LETTERS]


def pack(part: Part) -> bytes:
    head = orjson.dumps((tuple(part.heading), part.number, part.japanese, part.labels, part.passages, part.page_starts))
    text = part.text.encode()
    # Gaps compress to a fraction of what offsets would. They wrap round where the page-wide features begin.
    gaps = np.diff(part.features.start, prepend=np.uint16(0))
    arrays = *part.features._replace(start=gaps), part.sentences, part.vectors
    sizes = _SIZES.pack(len(head), len(text), len(gaps), len(part.sentences))
    # A block for each kind of data lets each have its own code table.
    writer = zstandard.ZstdCompressor(6).compressobj(len(sizes + head + text) + sum(each.nbytes for each in arrays))
    keys, *columns, vectors = (each.tobytes() for each in arrays)
    blocks = sizes + head + text, keys, b"".join(columns), vectors
    flush = zstandard.COMPRESSOBJ_FLUSH_BLOCK
    return b"".join(writer.compress(block) + writer.flush(flush) for block in blocks if block) + writer.flush()


def unpack(packed: bytes, indexed_at: int = 0) -> Part:
    if not hasattr(_thread, "decompressor"):
        _thread.decompressor = zstandard.ZstdDecompressor()
    data = _thread.decompressor.decompress(packed)
    head, text_bytes, rows, sentences = _SIZES.unpack_from(data)
    at = _SIZES.size + head
    heading, number, japanese, labels, passages, page_starts = orjson.loads(data[_SIZES.size : at])
    text = data[at : at + text_bytes].decode()
    # Copying the rest frees the text's bytes.
    data, at, columns = data[at + text_bytes :], 0, []
    for kind in _COLUMN_TYPES:
        columns.append(np.frombuffer(data, kind, rows, at))
        at += rows * kind.itemsize
    columns[1] = np.add.accumulate(columns[1], dtype=np.uint16)
    starts = np.frombuffer(data, _COLUMN_TYPES[1], sentences, at)
    vectors = np.frombuffer(data, np.int8, -1, at + starts.nbytes).reshape(-1, VECTOR_SIZE)
    features, shown = Features(*columns), Heading(*heading)
    return Part(text, features, shown, number, japanese, labels, starts, passages, vectors, page_starts, indexed_at)


def featureless(heading: Heading) -> Part:
    """Stands in for a hit that has no features yet, so that it is still returned."""
    return Part(heading=heading)


def field_of(number: int) -> int:
    """Which of the `PART_FIELDS` holds a later part."""
    return (number - 1) % PART_FIELDS


def part_term(word: str, field: int) -> str:
    """Says in the index that a part in this field has this word."""
    return f"{word} {field}"
