"""One spelling for each web address, so that two links to a page compare equal."""

import re
from contextlib import suppress
from urllib.parse import quote, unquote_to_bytes, urljoin

_ABSOLUTE = re.compile(
    r"""(https?):/+ (?:[^/?\#]*@)?
    ([\w.-]+ | \[[0-9a-f:.]+\]) (?::(\d{0,5}))?
    (/[^?\#]*)? (?:\?([^\#]*))? (?:\#.*)?""",
    re.IGNORECASE | re.VERBOSE,
)
_SCHEME = re.compile(r"[a-z][a-z0-9+-]*:(?!\d+(?:/|$))", re.IGNORECASE)
_BARE_HOST = re.compile(r"(?:[\w-]+\.)+(?!(?:[sx]?html?|php|aspx?|txt)\b)[^\W\d_]{2,}(?:[:/?#]|$)", re.IGNORECASE)
_INDEX_PAGE = re.compile(r"/(?:index|default)\.(?:[sx]?html?|php|aspx?|jsp|cfm|cgi)$", re.IGNORECASE)
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/]*", re.IGNORECASE)
_TRACKING = re.compile(
    r"(?:utm_\w*|(?:fb|g|d|ms|y|tw|tt)clid|[gw]braid|mc_[ce]id|igshid|_ga|_gl|_hsenc|_hsmi|mkt_tok|phpsessid|jsessionid)"
    r"(?:=|$)",
    re.IGNORECASE,
)
_NEEDS_NO_ESCAPE = re.compile(r"[\w.~!$&'()*+,;=:@/?-]*", re.ASCII)
# Unescaping a delimiter, or the escape character itself, would change what the address means.
_ESCAPED_DELIMITER = re.compile(r"(%(?:2[356BF]|3[BDF]))", re.IGNORECASE)
_DEFAULT_PORTS = {"http": "80", "https": "443"}
_LONGEST_URL = 2048


def normalise_url(url: str, base: str = "") -> str | None:
    """An address as "example.org/a/b?x=1", or None if it is broken or not http(s).

    A relative `url` is resolved against `base`. Without a base, "example.org/a" counts as a web address.
    """
    if len(url) > _LONGEST_URL or not (parts := _ABSOLUTE.fullmatch(absolute_url(url, base))):
        return None
    scheme, host, port, path, query = parts.groups("")
    if not (host := _host(host)):
        return None
    if port and port != _DEFAULT_PORTS[scheme.lower()]:
        host = f"{host}:{port}"
    query = "&".join(pair for pair in query.split("&") if pair and not _TRACKING.match(pair)) if query else ""
    return host + _path(path) + (f"?{_escaped(query)}" if query else "")


def host_of(normalised: str) -> str:
    """The host of a normalised address, without its port."""
    host = normalised.partition("/")[0].partition("?")[0]
    return host if host.endswith("]") else host.rsplit(":", 1)[0]


def absolute_url(url: str, base: str = "") -> str:
    """Where a browser on the page `base` would go. Empty if that cannot be told."""
    url = url.strip().replace("\\", "/")
    if not url.isprintable():
        url = "".join(filter(str.isprintable, url))
    if _SCHEME.match(url):
        return url
    if url.startswith("//"):
        return f"http:{url}"
    if not base:
        return f"http://{url}" if _BARE_HOST.match(url) else ""
    if len(base) > _LONGEST_URL:
        return ""
    try:
        return urljoin(absolute_url(base), url)
    except ValueError:
        return ""


def _host(host: str) -> str:
    if not host.isascii():
        with suppress(UnicodeError):
            host = host.encode("idna").decode()
    return host.lower().strip(".").removeprefix("www.")


def _path(path: str) -> str:
    path = _escaped(_SESSION_IN_PATH.sub("", path))
    if "/." in path:
        segments: list[str] = []
        for segment in path.split("/")[1:]:
            if segment == "..":
                del segments[-1:]
            elif segment != ".":
                segments.append(f"/{segment}")
        path = "".join(segments)
    return _INDEX_PAGE.sub("", path.rstrip("/")).rstrip("/")


def _escaped(part: str) -> str:
    if _NEEDS_NO_ESCAPE.fullmatch(part):
        return part
    return "".join(
        piece.upper() if place % 2 else quote(unquote_to_bytes(piece), safe="!$&'()*+,;=:@/?")
        for place, piece in enumerate(_ESCAPED_DELIMITER.split(part))
    )
