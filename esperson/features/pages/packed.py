"""The packed form of a page's features, which is all that a search reads.

A page is cut into parts of a few thousand characters, and each part is packed alone. A search reads the first part
and those that hold the name, so a very long page costs little more than a short one.
"""

import struct
import threading
import zlib
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
import orjson
import zstandard
from numpy.typing import NDArray


class FeatureKind(IntEnum):
    WORD = 0
    KEYWORD = 1
    PERSON = 2
    ORGANISATION = 3
    LOCATION = 4
    TITLE = 5  # any other proper name: a work, an event, a product
    # The rest belong to the page as a whole. Their `position` is an index into its labels.
    CONTACT = 6
    LINK = 7
    SITE_LINK = 8  # a link within the page's own site
    ADDRESS = 9
    SITE = 10
    FOLDER = 11
    PATH_WORD = 12


FEATURE = np.dtype(
    [("key", "<u4"), ("position", "<u2"), ("length", "u1"), ("kind", "u1"), ("rarity", "u1"), ("flr", "u1")]
)
"""One occurrence. `position` and `length` count tokens, `rarity` is in bits, and `flr` is in tenths."""

_SIZES = struct.Struct("<IIII")
_thread = threading.local()


class Heading(NamedTuple):
    """What is shown of a hit, and how many parts its page has."""

    url: str = ""
    title: str = ""
    snippet: str = ""
    parts: int = 1
    date: str | None = None


class Part(NamedTuple):
    """A packed part, cut into its sections. They stay bytes so that many parts can become one array at once."""

    heading: bytes
    tokens: bytes
    features: bytes
    compressed: bytes


class Wording(NamedTuple):
    """A part's text, where each token starts in it, and the labels of the page-wide features."""

    text: str
    starts: Sequence[int]
    packed_labels: bytes

    @property
    def labels(self) -> list[str]:
        return self.packed_labels.decode().split("\n")


def key_of(folded: str) -> int:
    """A feature's identity, whatever its kind."""
    return zlib.crc32(folded.encode())


def token_codes(keys: Sequence[int]) -> NDArray[np.uint16]:
    """Sixteen bits are enough to find a name, since its tokens must all match in a row."""
    return np.asarray(keys, np.uint32).astype("<u2")


def pack(
    heading: Heading | None,
    text: str,
    token_keys: Sequence[int],
    starts: Sequence[int],
    features: NDArray[np.void],
    labels: Sequence[str],
) -> bytes:
    head = orjson.dumps(tuple(heading)) if heading else b""
    tokens, occurrences = token_codes(token_keys).tobytes(), features.tobytes()
    # Gaps compress to a fraction of what offsets would.
    gaps = np.diff(np.asarray(starts, np.int64), prepend=0).astype("<u2").tobytes()
    wording = zstandard.compress(b"%b%b\0%b" % (gaps, text.encode(), "\n".join(labels).encode()), 6)
    sections = head, tokens, occurrences, wording
    return _SIZES.pack(*map(len, sections)) + b"".join(sections)


def unpack(packed: bytes) -> Part:
    head, tokens, features, _ = _SIZES.unpack_from(packed)
    first = _SIZES.size + head
    second = first + tokens
    third = second + features
    return Part(packed[_SIZES.size : first], packed[first:second], packed[second:third], packed[third:])


def heading_of(part: Part) -> Heading:
    return Heading(*orjson.loads(part.heading))


def wording_of(part: Part) -> Wording:
    if not hasattr(_thread, "decompressor"):
        _thread.decompressor = zstandard.ZstdDecompressor()
    data = _thread.decompressor.decompress(part.compressed)
    text, _, labels = data[len(part.tokens) :].rpartition(b"\0")
    starts = np.frombuffer(data, "<u2", len(part.tokens) // 2).cumsum(dtype=np.uint16)
    return Wording(text.decode(), starts.data, labels)


def featureless(heading: Heading) -> Part:
    """Stands in for a hit that has no features yet, so that it is still returned."""
    return unpack(pack(heading, "", [], [], np.empty(0, FEATURE), []))
