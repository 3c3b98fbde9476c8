"""Requests to the cluster. Client errors are translated here, and a partial answer is an error."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from typing import Any, Self

import elastic_transport
from elasticsearch import ApiError

from esperson.errors import (
    AuthenticationError,
    BusyError,
    ConflictError,
    EngineError,
    EspersonError,
    ForbiddenError,
    InputError,
    LimitError,
    NotFoundError,
)
from esperson.settings import Settings
from esperson.store.transport import addresses, build_client
from esperson.values import Json

MAX_CLAUSES = 1024
"""Hosted clusters refuse a query with more."""

_SCROLL_LIFE = "10m"


class Engine:
    """One cluster, as one user."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._client = build_client(settings)
        self.address = ", ".join(addresses(settings)) or "the cloud deployment"

    def close(self) -> None:
        self._client.close()

    def as_caller(self, authorization: str) -> Self:
        """The same cluster, reached with someone else's `Authorization` header in place of ours."""
        other = copy(self)
        other._client = self._client.options(headers={"authorization": authorization})
        return other

    def request(self, method: str, path: str, body: Json | Sequence[Json | bytes] | None = None, **params: Any) -> Any:
        """Send a request. A sequence as the body is sent as newline-delimited JSON."""
        headers = {"accept": "application/json"}
        if body is not None:
            headers["content-type"] = "application/json" if isinstance(body, Mapping) else "application/x-ndjson"
        try:
            answer = self._client.perform_request(method, path, params=params, headers=headers, body=body).body
        except ApiError as error:
            raise translate(error.meta.status, error.body) from None
        except elastic_transport.TransportError as error:
            raise self._unreachable(error) from None
        if isinstance(answer, str):  # such as a proxy's sign-in page
            raise self._unreachable(elastic_transport.SerializationError("not JSON"))
        return answer

    def health(self) -> Json:
        health: Json = self.request("GET", "/_cluster/health")
        return health

    def search(self, index: str, body: Json, **params: Any) -> Json:
        return _whole(self.request("POST", f"/{index}/_search", body, allow_partial_search_results=False, **params))

    def msearch(self, index: str, bodies: Sequence[Json], **params: Any) -> list[Json]:
        """Several searches in one round trip."""
        if not bodies:
            return []
        lines = [line for body in bodies for line in ({}, body)]
        return [_whole(answer) for answer in self.request("POST", f"/{index}/_msearch", lines, **params)["responses"]]

    def scan(self, index: str, body: Json, batch: int = 1000) -> Iterator[Json]:
        """Every hit of a search, from one snapshot. Scrolling is the one way that all supported servers share."""
        answer = self.search(index, {"sort": ["_doc"], **body, "size": batch}, scroll=_SCROLL_LIFE)
        try:
            while hits := answer["hits"]["hits"]:
                yield from hits
                step = {"scroll": _SCROLL_LIFE, "scroll_id": answer["_scroll_id"]}
                answer = _whole(self.request("POST", "/_search/scroll", step))
        finally:
            with suppress(EspersonError, KeyError):
                self.request("DELETE", "/_search/scroll", {"scroll_id": answer["_scroll_id"]})

    def get(self, index: str, ids: Sequence[str], **params: Any) -> dict[str, Json]:
        """The `_source` of each id that exists. Sees writes that no refresh has shown yet."""
        if not ids:
            return {}
        documents = self.request("POST", f"/{index}/_mget", {"ids": list(ids)}, **params)["docs"]
        for document in documents:
            if "error" in document:
                raise translate(503, document)
        return {document["_id"]: document.get("_source", {}) for document in documents if document["found"]}

    def count(self, index: str, query: Json | None = None) -> int:
        body = {"size": 0, "track_total_hits": True, "query": query or {"match_all": {}}}
        return int(self.search(index, body)["hits"]["total"]["value"])

    def refresh(self, index: str) -> None:
        self.request("POST", f"/{index}/_refresh")

    def _unreachable(self, error: elastic_transport.TransportError) -> EngineError:
        if isinstance(error, elastic_transport.TlsError):
            return EngineError(
                f"The TLS connection to {self.address} could not be verified. Check the host name, and that the "
                "cluster speaks https. If it has its own certificate authority, set ESPERSON_CA_FILE."
            )
        if isinstance(error, elastic_transport.ConnectionTimeout):
            return EngineError(
                f"{self.address} did not answer within {self.settings.timeout:g} s. "
                "Try again, or raise ESPERSON_TIMEOUT."
            )
        if isinstance(error, elastic_transport.SerializationError):
            return EngineError(f"{self.address} did not answer as Elasticsearch does. Check ESPERSON_URL.")
        return EngineError(
            f"Cannot reach {self.address}. Check that the cluster is running, and the scheme and port in ESPERSON_URL."
        )


def translate(status: int, body: Any) -> EspersonError:
    """The error for a failed request, search or bulk item."""
    if not isinstance(body, dict) or not isinstance(body.get("error"), dict):
        kind, reason = "", f"HTTP status {status}"
    else:
        cause = (body["error"].get("root_cause") or [body["error"]])[0]
        kind, reason = cause.get("type", ""), cause.get("reason") or cause.get("type", "")
    if status == 401:
        return AuthenticationError(
            "The cluster did not accept the credentials. "
            "Check ESPERSON_API_KEY, or ESPERSON_USERNAME and ESPERSON_PASSWORD."
        )
    if kind == "cluster_block_exception":
        return EngineError(
            f"The index is blocked: {reason} A nearly full disk does this: free some space, "
            "or lift the block (index.blocks.*), then run again."
        )
    if status == 403:
        return ForbiddenError(f"The cluster refused: {reason}. Grant the privileges in docs/cluster.md.")
    if kind == "index_not_found_exception":
        return NotFoundError(f"The cluster has {reason}. Check the name.")
    if status == 409 or kind == "resource_already_exists_exception":
        return ConflictError(f"The cluster refused: {reason}.")
    if status == 429:
        return BusyError(f"The cluster is too busy: {reason}. Try again later.")
    if status == 413:
        return LimitError("The cluster refused a request as too large. Raise its http.max_content_length.")
    if status == 400 and kind:
        return InputError(f"The cluster refused the request: {reason}")
    if not kind and status < 429:
        return EngineError(f"The server answered with {reason}, not as Elasticsearch does. Check ESPERSON_URL.")
    return EngineError(f"The cluster could not do the work: {reason}. Check its health, then try again.")


def _whole(answer: Json) -> Json:
    if "error" in answer:
        raise translate(answer.get("status", 503), answer)
    if answer.get("timed_out"):
        raise EngineError("The search timed out in the cluster, so its result is incomplete. Try again.")
    shards = answer.get("_shards", {})
    if shards.get("failed") or shards.get("successful", 0) < shards.get("total", 0):
        raise EngineError("Some shards did not answer, so the result is incomplete. Check the cluster's health.")
    return answer
