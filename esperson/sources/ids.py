"""Ids that fit the engine, and are the same on every run."""

import re
from hashlib import blake2b

from esperson.errors import InputError

_LONGEST_ID_BYTES = 512
_ROUNDED_NUMBER = re.compile(r"\d[.,]\d+E\+\d+")


def checked_id(given: str) -> str:
    """The user's own id, which is never altered."""
    if len(given) > _LONGEST_ID_BYTES // 4 and len(given.encode()) > _LONGEST_ID_BYTES:
        raise InputError(f"The id is longer than the engine's {_LONGEST_ID_BYTES} bytes. Shorten it.")
    if "E+" in given and _ROUNDED_NUMBER.fullmatch(given):
        raise InputError(f"The id {given} was rounded as a number, and has lost digits. Export the ids as text.")
    return given


def address_id(address: str) -> str:
    """A URL or path as an id. If it does not fit, its start and a hash of the whole."""
    fitting = address.encode(errors="replace")[:_LONGEST_ID_BYTES]
    if fitting.decode(errors="ignore") == address:
        return address
    suffix = f"#{content_id(address)}"
    return fitting[: _LONGEST_ID_BYTES - len(suffix)].decode(errors="ignore") + suffix


def content_id(*parts: str | bytes) -> str:
    digest = blake2b(digest_size=10)
    for part in parts:
        digest.update(part.encode(errors="surrogatepass") if isinstance(part, str) else part)
        digest.update(b"\0")
    return digest.hexdigest()
