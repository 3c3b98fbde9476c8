"""The one gate from bytes to text. chardet names the encoding, and a guess that may be wrong is refused."""

import codecs
import re
from collections.abc import Iterable, Iterator

import webencodings

from esperson.errors import InputError

# chardet scores a list of Spanish names a little higher as Czech, so the encodings of English and Japanese lead.
_HEAD_START = {"cp1252": 8, "cp932": 8, "euc_jis_2004": 8}
_CLEAR_LEAD = 2
_LEAST_CONFIDENCE = 0.002
# chardet scores only the start of what it is given, which must not be all scripts and styles.
_LONG_ASCII = re.compile(rb"(?<![\t-\r -~])([\t-\r -~]{4096})[\t-\r -~]+")
# Web pages often quote a few characters that were garbled long before they were saved.
_MARKUP_BYTES_PER_GARBLE = 200
_SHOWN_CHARACTERS = 16
_END_OF_FILE = b"\x1a"  # DOS wrote it, and some watch lists still do
_OPENS_WITH_TAG = re.compile(rb"(?:\xef\xbb\xbf)?\s*<[!?a-zA-Z]")
# One for one, so that no offset moves. DEL is as invisible, and passes for text.
_CONTROL_BYTES = bytes.maketrans(bytes((*range(0x09), *range(0x10, 0x1B))), b"\x7f" * 20)


def codec_named(label: str) -> str | None:
    """As browsers take the name: "latin1" is Windows-1252, and "shift_jis" has 髙. Else as Python does."""
    if (known := webencodings.lookup(label)) and known.name not in ("replacement", "x-user-defined"):
        return str(known.codec_info.name)
    try:
        b"\0\0\0\0".decode(label, "replace")
    except (LookupError, ValueError):
        return None
    return codecs.lookup(label).name


def checked_encoding(label: str | None) -> str | None:
    if label and not codec_named(label):
        raise InputError(f"There is no encoding {label!r}. Give one such as utf-8, windows-1252 or shift_jis.")
    return label


def decode(data: bytes, stated: str | None = None) -> str:
    """The text of a whole document, without its byte-order mark. Newlines are left as they are.

    `stated` is the encoding that the user or a header gave. It holds unless the bytes are plainly Unicode.
    """
    return data.decode(_encoding(data, stated), "replace")


def decode_markup(data: bytes, stated: str | None = None) -> str:
    """`decode` for HTML. Crawlers pad pages with NUL, which must not make what is plainly markup pass for binary."""
    if _OPENS_WITH_TAG.match(data):
        data = data.translate(_CONTROL_BYTES)
    return data.decode(_encoding(data, stated, is_markup=True), "replace")


class Decoder:
    """`decode` for a stream. Bytes that don't fit its `encoding` come out as lone surrogates."""

    def __init__(self, stated: str | None = None) -> None:
        self._stated = stated
        self.encoding = "ascii"

    def decode(self, blocks: Iterable[bytes]) -> Iterator[str]:
        decoder = codecs.getincrementaldecoder(self.encoding)("surrogateescape")
        for block in blocks:
            # A long table can be plain ASCII for megabytes, which says nothing about its first accent.
            if self.encoding == "ascii":
                self.encoding = _encoding(block, self._stated)
                decoder = codecs.getincrementaldecoder(self.encoding)("surrogateescape")
            elif not self._stated and not self.encoding.startswith("utf"):
                _check_legible(block, self.encoding)
            yield decoder.decode(block)
        if rest := decoder.decode(b"", final=True):
            yield rest


def _encoding(data: bytes, stated: str | None, *, is_markup: bool = False) -> str:
    import chardet  # a search imports this module, and decodes nothing

    sample = _LONG_ASCII.sub(rb"\1", data).removesuffix(_END_OF_FILE)
    guesses = chardet.detect_all(
        sample, True, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(sample) + 1, compat_names=False
    )
    scores = {name: guess["confidence"] * _HEAD_START.get(name, 1) for guess in guesses if (name := guess["encoding"])}
    if not scores:
        raise InputError(f"The content is binary ({guesses[0]['mime_type']}), not text. Export it as text first.")
    best = max(scores, key=scores.__getitem__)
    if best.startswith(("utf", "ascii")):
        return best
    if stated and (codec := codec_named(stated)):
        return codec
    text = sample.decode(best, "replace")
    for other in (name for name, score in scores.items() if score * _CLEAR_LEAD >= scores[best]):
        rival = sample.decode(other, "replace")
        # A crawled page is not worth losing for an accent, but only where the best reading swallows letters.
        if len(rival) > len(text) if is_markup else rival != text:
            raise _in_doubt(sample, best, other)
    if scores[best] < _LEAST_CONFIDENCE:
        raise _in_doubt(sample, best, "utf-8")
    _check_legible(sample, best, len(data) // _MARKUP_BYTES_PER_GARBLE if is_markup else 0)
    return best


def _check_legible(data: bytes, encoding: str, garbles: int = 0) -> None:
    from ftfy.badness import badness

    if badness(data.decode(encoding, "replace")) > garbles:
        raise _in_doubt(data, encoding, "utf-8")


def _in_doubt(data: bytes, *encodings: str) -> InputError:
    texts = [data.decode(name, "replace") for name in encodings]
    differs = next((place for place, pair in enumerate(zip(*texts, strict=False)) if len(set(pair)) > 1), 0)
    start = max(differs - _SHOWN_CHARACTERS // 2, 0)
    examples = (" ".join(text[start : start + _SHOWN_CHARACTERS].split()) for text in texts)
    readings = " and ".join(f"{example!r} as {name}" for example, name in zip(examples, encodings, strict=True))
    return InputError(
        f"The encoding is in doubt, or is not the same throughout: it reads {readings}. "
        "Give the right one with --encoding, such as utf-8, windows-1252 or shift_jis, or save the file as UTF-8."
    )
