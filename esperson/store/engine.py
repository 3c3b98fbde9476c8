"""Requests to the cluster. A partial answer is an error."""

import time
from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from typing import Any, Self, TypeVar
from urllib.parse import urlencode

import orjson

from esperson.errors import EngineError, EspersonError, InputError
from esperson.settings import Settings
from esperson.store.addresses import authorization_of
from esperson.store.faults import (
    RequestTooLargeError,
    ShardUnavailableError,
    UnsupportedError,
    translate,
    whole_answer,
)
from esperson.store.transport import Locate, Transport, compressed
from esperson.values import Json

MAX_CLAUSES = 1024
"""Hosted clusters refuse a query with more."""

_SCROLL_LIFE = "10m"
_SCAN_PASSES = 4
_NOT_UNDERSTOOD = (400, 415, 500)
_SHARD_START_PAUSES = (0.05, 0.15, 0.4, 0.9)

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_halves(send: Callable[[Sequence[Item]], list[Result]], items: Sequence[Item]) -> list[Result]:
    """`send` all the items, in as many requests as the size limit of the cluster or its proxy calls for."""
    try:
        return send(items) if items else []
    except RequestTooLargeError:
        if len(items) == 1:
            raise
    return in_halves(send, items[: len(items) // 2]) + in_halves(send, items[len(items) // 2 :])


class Engine:
    """One cluster, as one user."""

    def __init__(self, settings: Settings, locate: Locate | None = None) -> None:
        self.settings = settings
        self._transport = Transport(settings, locate)
        self._headers = {"accept": "application/json", **authorization_of(settings)}
        self.address = self._transport.address

    def close(self) -> None:
        self._transport.close()

    def as_caller(self, authorization: str) -> Self:
        """The same cluster, reached with someone else's `Authorization` header in place of ours."""
        other = copy(self)
        other._headers = {**self._headers, "authorization": authorization}
        return other

    def request(
        self,
        method: str,
        path: str,
        body: Json | Sequence[Json | bytes] | None = None,
        *,
        resend: bool = True,
        divisible: bool = False,
        **params: Any,
    ) -> Any:
        """Send a request. A sequence as the body is sent as newline-delimited JSON, and bytes in it as they are.

        If it is refused as too large, it is compressed, unless it is `divisible` by the caller.
        """
        headers, data = self._headers, None
        if isinstance(body, Mapping):
            headers, data = {**headers, "content-type": "application/json"}, _dumped(body)
        elif body is not None:
            headers, data = {**headers, "content-type": "application/x-ndjson"}, b"".join(map(_dumped, body))
        query = urlencode({name: str(each).lower() if type(each) is bool else each for name, each in params.items()})
        target = f"{path}?{query}" if query else path
        status, content = self._transport.send(method, target, data, headers, resend)
        if status == 413 and not divisible:
            # A proxy's limit is on the bytes that travel.
            again = self._transport.send(method, target, *compressed(data, headers), resend)
            status, content = (status, content) if again[0] in _NOT_UNDERSTOOD else again
        try:
            answer = orjson.loads(content)
        except orjson.JSONDecodeError:  # such as a proxy's sign-in page
            raise translate(status, None) from None
        if status >= 300:
            raise translate(status, answer)
        return answer

    def health(self) -> Json:
        """Serverless tells neither its `status` nor its `number_of_nodes`, so they are None there."""
        try:
            health: Json = self.request("GET", "/_cluster/health")
        except UnsupportedError:
            health = {"cluster_name": self.request("GET", "/")["cluster_name"], "status": None, "number_of_nodes": None}
        return health

    def search(self, index: str, body: Json, **params: Any) -> Json:
        params = {"allow_partial_search_results": False, **_whole_pattern(index), **params}
        return _patiently(lambda: whole_answer(self.request("POST", f"/{index}/_search", body, **params)))

    def msearch(self, index: str, bodies: Sequence[Json], **params: Any) -> list[Json]:
        """Several searches in one round trip."""

        def send(some: Sequence[Json]) -> list[Json]:
            lines = [line for body in some for line in (_whole_pattern(index), body)]
            answer = self.request("POST", f"/{index}/_msearch", lines, divisible=len(some) > 1, **params)
            return list(map(whole_answer, answer["responses"]))

        return _patiently(lambda: in_halves(send, bodies))

    def scan(self, index: str, body: Json, batch: int = 1000) -> Iterator[Json]:
        """Every hit of a search, once. Scrolling is the one way that all supported servers share.

        When the answer to a step is lost on its way, a retry by us or by a proxy gets the step after it. So the hits
        are counted, and if some are missing the search is run again for those, which then come last. So in a search
        with its own `sort`, a lost answer is an error.
        """
        given = array("q")
        for _ in range(_SCAN_PASSES):
            earlier, read, total = set(given), 0, 0
            for hits in self._scroll(index, body, batch):
                read, total = read + len(hits["hits"]), hits["total"]["value"]
                for hit in hits["hits"]:
                    if (key := hash((hit["_index"], hit["_id"], hit.get("_routing")))) not in earlier:
                        given.append(key)
                        yield hit
            if read == total:
                return
        raise EngineError(
            f"Only {read:,} of {total:,} documents of {index} arrived, since answers were lost on the way. "
            "Check the network and the time limit of the cluster's proxy, then run again."
        )

    def get(self, index: str, ids: Sequence[str], **params: Any) -> dict[str, Json]:
        """The `_source` of each id that exists. Sees writes that no refresh has shown yet."""

        def send(some: Sequence[str]) -> list[Json]:
            answer = self.request("POST", f"/{index}/_mget", {"ids": list(some)}, divisible=True, **params)
            documents: list[Json] = answer["docs"]
            for document in documents:
                if "error" in document:
                    raise translate(403 if "security_exception" in str(document["error"]) else 503, document)
            return documents

        documents = _patiently(lambda: in_halves(send, ids))
        return {document["_id"]: document.get("_source", {}) for document in documents if document["found"]}

    def count(self, index: str, query: Json | None = None) -> int:
        body = {"size": 0, "track_total_hits": True, "query": query or {"match_all": {}}}
        return int(self.search(index, body)["hits"]["total"]["value"])

    def refresh(self, index: str) -> None:
        self.request("POST", f"/{index}/_refresh")

    def _scroll(self, index: str, body: Json, batch: int) -> Iterator[Json]:
        """The `hits` object of each step."""
        whole = {"sort": ["_doc"], **body, "size": batch, "track_total_hits": True}
        answer = self.search(index, whole, scroll=_SCROLL_LIFE)
        total = answer["hits"]["total"]
        left = total["value"]
        try:
            while hits := answer["hits"]["hits"]:
                yield {"hits": hits, "total": total}
                if not (left := left - len(hits)):
                    return
                step = {"scroll": _SCROLL_LIFE, "scroll_id": answer["_scroll_id"]}
                answer = whole_answer(self.request("POST", "/_search/scroll", step, resend="sort" not in body))
        finally:
            with suppress(EspersonError, KeyError):
                self.request("DELETE", "/_search/scroll", {"scroll_id": answer["_scroll_id"]})


def _dumped(value: Json | bytes) -> bytes:
    try:
        return value if isinstance(value, bytes) else orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)
    except orjson.JSONEncodeError as error:
        raise InputError(f"A value cannot be sent to the cluster: {error}. Check its type and encoding.") from None


def _whole_pattern(index: str) -> Json:
    """By default a pattern passes over its closed indices, and one that matches nothing finds nothing."""
    return {"expand_wildcards": "open,closed", "allow_no_indices": False} if "*" in index else {}


def _patiently(read: Callable[[], Result]) -> Result:
    """An index can be found a moment before its shards have started."""
    for pause in _SHARD_START_PAUSES:
        with suppress(ShardUnavailableError):
            return read()
        time.sleep(pause)
    return read()
