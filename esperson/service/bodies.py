"""Reads request bodies, within the limits."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

import orjson
from fastapi import Request

from esperson.errors import InputError, LimitError
from esperson.service.answers import MediaTypeError
from esperson.settings import MIB, Limits
from esperson.sources.pages.engine_hits import hits_in
from esperson.sources.streams import past_limit

JSON = "application/json"
JSON_LINES = "application/x-ndjson"

# A search body is parsed beside other searches, so a huge one would stall them.
_SEARCH_BYTES = 4 * MIB
_BOM = b"\xef\xbb\xbf"


@dataclass(frozen=True, slots=True)
class Body:
    """It stays bytes until a worker process has it."""

    content: bytes


@dataclass(frozen=True, slots=True)
class Batch(Body):
    """A JSON array, or JSON Lines."""

    in_lines: bool

    def items(self, kind: str, limits: Limits, *, or_strings: bool = False) -> list[Any]:
        """Objects only, since `Esperson` takes a string for the path of a file."""
        if self.in_lines:
            lines = [(number, line) for number, line in enumerate(self.content.splitlines(), 1) if line.strip()]
            check_count(len(lines), limits)
            items = [_parsed(line, f"Line {number}") for number, line in lines]
        elif isinstance(items := _listed(_parsed(self.content, "The body"), kind), list):
            check_count(len(items), limits)
        else:
            raise InputError(f"The body is not a list. Send [{{...}}, {{...}}], with an object for each {kind}.")
        for number, item in enumerate(items, 1):
            if not (isinstance(item, dict) or (or_strings and isinstance(item, str))):
                raise InputError(f"Item {number} is not a JSON object. Write each {kind} as {{...}}.")
        return items


def _listed(body: Any, kind: str) -> Any:
    """The engine's answer to a search stands for its hits."""
    hits = hits_in(body) if kind == "page" else None
    return body if hits is None else hits


async def read_batch(request: Request, limits: Limits) -> Batch:
    in_lines = _media_type(request) in (JSON_LINES, "application/jsonl")
    if not in_lines:
        _check_is_json(request)
    return Batch(await _read(request, limits.request_bytes, _too_large(limits)), in_lines)


async def read_declared(request: Request, limits: Limits, media_type: str) -> bytes:
    if _media_type(request) != media_type:
        raise MediaTypeError(f"The body is of another type. Send `Content-Type: {media_type}`.")
    return await _read(request, limits.request_bytes, _too_large(limits))


async def read_search_body(request: Request, limits: Limits) -> Any:
    too_large = LimitError(f"A search body may have {_SEARCH_BYTES // MIB} MiB. Shorten it.")
    most, error = min((_SEARCH_BYTES, too_large), (limits.request_bytes, _too_large(limits)), key=lambda pair: pair[0])
    if not (content := await _read(request, most, error)):
        return {}
    _check_is_json(request)
    return _parsed(content, "The body")


async def read_json(request: Request, limits: Limits) -> Any:
    _check_is_json(request)
    return _parsed(await _read(request, limits.request_bytes, _too_large(limits)), "The body")


async def read_form(request: Request, limits: Limits) -> dict[str, str]:
    if _media_type(request) != "application/x-www-form-urlencoded":
        raise MediaTypeError("The body is not a form. Send `Content-Type: application/x-www-form-urlencoded`.")
    return dict(parse_qsl((await _read(request, limits.request_bytes, _too_large(limits))).decode(errors="replace")))


async def _read(request: Request, most: int, too_large: LimitError) -> bytes:
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    chunks, size = [], 0
    async for chunk in request.stream():
        if (size := size + len(chunk)) > most:
            raise too_large
        chunks.append(chunk)
    return b"".join(chunks).removeprefix(_BOM)


def _media_type(request: Request) -> str:
    if request.headers.get("content-encoding", "identity") != "identity":
        raise MediaTypeError("The body is compressed. Send it as it is, without Content-Encoding.")
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


def _check_is_json(request: Request) -> None:
    # A form on another site can send no JSON type, which is a second guard beside the Origin header.
    if (kind := _media_type(request)) != JSON and not kind.endswith("+json"):
        raise MediaTypeError(f"The body is not declared as JSON. Send `Content-Type: {JSON}`.")


def _parsed(content: bytes, what: str) -> Any:
    try:
        return orjson.loads(content)
    except orjson.JSONDecodeError as error:
        raise InputError(
            f"{what} is not JSON in UTF-8: {error}. Correct it. JSON Lines need `Content-Type: {JSON_LINES}`."
        ) from None


def _too_large(limits: Limits) -> LimitError:
    return past_limit("The request", limits, "request_bytes", "Send less at once")


def check_count(count: int, limits: Limits) -> None:
    if count > limits.batch:
        raise past_limit(f"A batch of {count:,}", limits, "batch", "Send fewer at once")
