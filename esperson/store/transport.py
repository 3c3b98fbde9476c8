"""Builds the `elasticsearch` client, so that it also speaks to Elasticsearch 8 and to OpenSearch."""

import ssl
from base64 import b64encode
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import orjson
from elastic_transport import HttpHeaders, Urllib3HttpNode
from elastic_transport._node import NodeApiResponse
from elasticsearch import Elasticsearch
from elasticsearch.serializer import JsonSerializer, NdjsonSerializer

from esperson.errors import InputError
from esperson.settings import Settings

_CONNECTIONS_PER_NODE = 40


class _AnyServerNode(Urllib3HttpNode):
    """Sends plain media types, and supplies the product header that OpenSearch lacks."""

    def perform_request(  # type: ignore[override]
        self, method: str, target: str, body: bytes | None = None, headers: HttpHeaders | None = None, **options: Any
    ) -> NodeApiResponse:
        plain = HttpHeaders(headers or {})
        for name in ("accept", "content-type"):
            if name in plain:
                plain[name] = plain[name].replace("vnd.elasticsearch+", "").partition(";")[0]
        response = super().perform_request(method, target, body, plain, **options)
        response.meta.headers["x-elastic-product"] = "Elasticsearch"
        response.meta.headers.pop("warning", None)
        return response


class _Json(JsonSerializer):
    def json_dumps(self, data: Any) -> bytes:
        return orjson.dumps(data)

    def json_loads(self, data: bytes) -> Any:
        return orjson.loads(data)


class _Ndjson(NdjsonSerializer):
    json_dumps = _Json.json_dumps


def addresses(settings: Settings) -> list[str]:
    """The cluster's URLs without any credentials in them, safe to show."""
    shown = []
    for url in _urls(settings):
        scheme, _, rest = url.partition("://")
        shown.append(f"{scheme}://{rest.rpartition('@')[2].partition('?')[0]}")
    return shown


def build_client(settings: Settings) -> Elasticsearch:
    options: dict[str, Any] = {
        "node_class": _AnyServerNode,
        "serializers": {"application/json": _Json(), "application/x-ndjson": _Ndjson()},
        "request_timeout": settings.timeout,
        "connections_per_node": _CONNECTIONS_PER_NODE,
        "retry_on_status": (502, 504),
        "meta_header": False,
        **credentials_of(settings),
    }
    if settings.ca_file and all(url.startswith("https") for url in _urls(settings)):
        options["ca_certs"] = checked_ca_file(settings.ca_file)
    try:
        if not settings.url:
            return Elasticsearch(cloud_id=settings.cloud_id, **options)
        return Elasticsearch([_with_port(url) for url in addresses(settings)], **options)
    except ValueError:
        # The client's own message would repeat the value, and with it any password.
        raise _bad_address(settings) from None


def checked_ca_file(file: Path) -> str:
    try:
        ssl.create_default_context(cafile=file)
    except OSError:
        raise InputError(f"Cannot read a PEM certificate from {file}. Correct ESPERSON_CA_FILE.") from None
    return str(file)


def _urls(settings: Settings) -> list[str]:
    urls = [url.strip() for url in (settings.url or "").split(",") if url.strip()]
    if not all(url.startswith(("http://", "https://")) for url in urls):
        raise _bad_address(settings)
    return urls


def _bad_address(settings: Settings) -> InputError:
    if not settings.url:
        return InputError("The cloud id cannot be read. Copy ESPERSON_CLOUD_ID again from the deployment's page.")
    return InputError(
        "The cluster's URL cannot be read. Write it like https://localhost:9200, "
        "and give credentials in ESPERSON_API_KEY, or ESPERSON_USERNAME and ESPERSON_PASSWORD."
    )


def _with_port(url: str) -> str:
    parts = urlsplit(url)
    port = 443 if parts.scheme == "https" else 80
    return url if parts.port else parts._replace(netloc=f"{parts.netloc}:{port}").geturl()


def credentials_of(settings: Settings) -> dict[str, Any]:
    if settings.api_key:
        key = settings.api_key.strip()
        if not (key.isascii() and key.isprintable()):
            raise InputError("The API key has characters that no key has. Copy ESPERSON_API_KEY again.")
        return {"api_key": tuple(key.split(":", 1)) if ":" in key else key}
    if settings.username:
        return _basic_auth(settings.username, settings.password or "")
    for url in _urls(settings):
        if login := url.partition("://")[2].rpartition("@")[0]:
            username, _, password = login.partition(":")
            return _basic_auth(unquote(username), unquote(password))
    return {}


def _basic_auth(username: str, password: str) -> dict[str, Any]:
    # Given a pair, the client takes ASCII only. The cluster reads UTF-8.
    return {"basic_auth": b64encode(f"{username}:{password}".encode(errors="surrogateescape")).decode()}
