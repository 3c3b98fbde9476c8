"""The one opening for other sites: the pages of an origin that the user has named may reconcile."""

import re

from starlette.datastructures import Headers

from esperson.errors import InputError

_ORIGIN = re.compile(r"https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::\d+)?(?=/|$)")
_RECONCILING = re.compile(r"/v1/collections/[^/]+/reconcile(?:/|$)")


def named_origins(listed: str) -> frozenset[str]:
    origins = frozenset(each.strip().rstrip("/") for each in listed.lower().split(",") if each.strip())
    for origin in origins:
        if not _ORIGIN.fullmatch(origin):
            raise InputError(f"{origin!r} is not an origin. Write each of ESPERSON_ORIGINS like http://127.0.0.1:3333.")
    return origins


def admitted_origin(path: str, headers: Headers, named: frozenset[str]) -> str | None:
    """A frame or a followed link sends no Origin, but a page can only hide its Referer, not forge it."""
    sender = _ORIGIN.match(headers.get("origin") or headers.get("referer", ""))
    return sender[0] if sender and sender[0] in named and _RECONCILING.match(path) else None


def admitting_headers(origin: str, token_header: str) -> dict[str, str]:
    return {
        "access-control-allow-origin": origin,
        "access-control-allow-headers": f"Authorization, {token_header}",
        "content-security-policy": f"default-src 'none'; frame-ancestors {origin}",
    }
