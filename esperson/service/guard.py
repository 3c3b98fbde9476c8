"""Decides who may use the service, before any body is read."""

import ipaddress
import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from esperson.errors import EspersonError
from esperson.service.answers import OtherSiteError, TokenError, refusal
from esperson.service.origins import admitted_origin, admitting_headers

TOKEN_HEADER = "X-Esperson-Token"

PROBES = ("/healthz", "/readyz")
_PUBLIC = ("/", "/docs", "/openapi.json", *PROBES)
_PUBLIC_FOLDERS = ("/static/", "/docs/static/")
_ANYWHERE = "frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
_POLICY = f"default-src 'self'; require-trusted-types-for 'script'; {_ANYWHERE}"
_DOCS_POLICY = f"default-src 'self' 'unsafe-inline' data:; {_ANYWHERE}"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


class Guard:
    """Leaves the caller's own credentials for the cluster, or None, in the scope as `caller`."""

    def __init__(self, app: ASGIApp, token: str | None, origins: frozenset[str]) -> None:
        self._app, self._token, self._origins = app, token, origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        path, headers = scope["path"], Headers(scope=scope)
        is_public = path in _PUBLIC or path.startswith(_PUBLIC_FOLDERS)
        origin = admitted_origin(path, headers, self._origins)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = MutableHeaders(scope=message)
                added["content-security-policy"] = _DOCS_POLICY if path == "/docs" else _POLICY
                added["x-content-type-options"] = "nosniff"
                # The page's address holds the name that was searched for.
                added["referrer-policy"] = "same-origin"
                added["cache-control"] = "no-cache" if is_public else "no-store"
                if origin:
                    added.update(admitting_headers(origin, TOKEN_HEADER))
            await send(message)

        try:
            if not self._token and path not in PROBES:
                _check_host(headers)
            if origin and scope["method"] == "OPTIONS":
                return await Response(status_code=204)(scope, receive, send_guarded)
            if not (is_public or origin):
                _check_site(headers)
            if not is_public:
                scope["caller"] = self._caller(headers)
        except EspersonError as error:
            return await refusal(error)(scope, receive, send_guarded)
        return await self._app(scope, receive, send_guarded)

    def _caller(self, headers: Headers) -> str | None:
        authorization = headers.get("authorization")
        scheme, _, credentials = (authorization or "").partition(" ")
        if scheme.lower() == "bearer" and self._is_token(credentials.strip()):
            return None
        if self._token and not self._is_token(headers.get(TOKEN_HEADER, "")):
            raise TokenError(
                f"The API token is missing or wrong. Send it as `Authorization: Bearer TOKEN`, or in {TOKEN_HEADER}."
            )
        return authorization

    def _is_token(self, given: str) -> bool:
        return bool(self._token and secrets.compare_digest(given.encode(), self._token.encode()))


def _check_host(headers: Headers) -> None:
    """With no token to ask for, this stops a site that has pointed its own name at this machine."""
    host = headers.get("host", "").lower()
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    if not is_loopback(name):
        raise OtherSiteError(
            "Without an API token, the service answers only as localhost or 127.0.0.1. "
            "Use one of those, or set ESPERSON_TOKEN."
        )


def _check_site(headers: Headers) -> None:
    """Browsers say where a request comes from. Other clients say nothing, and no page can drive them."""
    if site := headers.get("sec-fetch-site"):
        is_ours = site in ("same-origin", "none")
    else:
        origin = headers.get("origin")
        is_ours = origin is None or origin.partition("://")[2] == headers.get("host")
    if not is_ours:
        raise OtherSiteError(
            "A page of another site may not use the service. Call it from a server, or proxy it under that site. "
            "For OpenRefine, name its address in ESPERSON_ORIGINS."
        )
