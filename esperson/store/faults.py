"""The cluster's refusals and partial answers, as errors that name the remedy."""

from typing import Any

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
from esperson.values import Json


class ShardUnavailableError(EngineError):
    """A shard is lost, or has not started yet."""


class WriteBlockError(EngineError):
    """Someone has blocked the writes to an index."""


class UnsupportedError(EngineError):
    """The cluster does not offer this API."""


class RequestTooLargeError(LimitError):
    """The cluster, or a proxy in front of it, takes no request of this size."""


_SHARD_FAULTS = ("no_shard_available_action", "illegal_index_shard_state", "shard_not_found", "missing shards")


def translate(status: int, body: Any) -> EspersonError:
    """The error for a failed request, search or bulk item."""
    if not isinstance(body, dict) or not isinstance(body.get("error"), dict):
        return _by_status(status, "", f"HTTP status {status}")
    cause = (body["error"].get("root_cause") or [body["error"]])[0]
    kind, reason = cause.get("type", ""), cause.get("reason") or cause.get("type", "")
    whole = str(body["error"])
    if kind == "cluster_block_exception":
        return _blocked(reason)
    if kind == "index_closed_exception":
        return EngineError(
            f"The index {cause.get('index')} is closed, so the result would be incomplete. Open it, or delete it."
        )
    if "search.allow_expensive_queries" in whole:
        return EngineError(
            f"The cluster refused the search: {reason} "
            "Have its administrator set search.allow_expensive_queries to true, or leave out that kind of query."
        )
    if any(fault in whole for fault in _SHARD_FAULTS) or (status == 503 and "all shards failed" in whole):
        return ShardUnavailableError(f"A shard is not available: {reason}. Check the cluster's health, then try again.")
    if kind == "api_not_available_exception":
        return UnsupportedError(f"The cluster refused: {reason}.")
    if kind == "index_not_found_exception":
        return NotFoundError(f"The cluster has {reason}. Check the name.")
    return _by_status(status, kind, reason)


def whole_answer(answer: Json) -> Json:
    """A search's answer, if every shard of every cluster gave its part."""
    if "error" in answer:
        raise translate(answer.get("status", 503), answer)
    if answer.get("timed_out"):
        raise EngineError("The search timed out in the cluster, so its result is incomplete. Try again.")
    shards, clusters = answer.get("_shards", {}), answer.get("_clusters", {})
    if shards.get("failed") or shards.get("successful", 0) < shards.get("total", 0):
        raise ShardUnavailableError(
            "Some shards did not answer, so the result is incomplete. Check the cluster's health."
        )
    if clusters.get("successful", 0) < clusters.get("total", 0):
        raise EngineError(
            "A remote cluster did not answer, so the result is incomplete. Check it with GET _remote/info."
        )
    return answer


def _blocked(reason: str) -> EngineError:
    if "(api)" not in reason:
        remedy = "Free some disk space" if "disk" in reason else "Check the cluster's health"
        return EngineError(f"The index is blocked: {reason} {remedy}, then run again.")
    return WriteBlockError(
        f"The index is blocked: {reason} A rebuild does this while it ends. If none is running, "
        "lift the block (index.blocks.*). Then run again."
    )


def _by_status(status: int, kind: str, reason: str) -> EspersonError:
    if status == 401:
        return AuthenticationError(
            "The cluster did not accept the credentials. "
            "Check ESPERSON_API_KEY, or ESPERSON_USERNAME and ESPERSON_PASSWORD."
        )
    if status == 403:
        return ForbiddenError(f"The cluster refused: {reason}. Grant the privileges in docs/cluster.md.")
    if status == 409 or kind == "resource_already_exists_exception":
        return ConflictError(f"The cluster refused: {reason}.")
    if status == 429:
        return BusyError(f"The cluster is too busy: {reason}. Try again later.")
    if status == 413:
        return RequestTooLargeError(
            "The request to the cluster was refused as too large. "
            "Raise the limit of its proxy (client_max_body_size in nginx), or its own http.max_content_length."
        )
    if status == 400 and kind:
        return InputError(f"The cluster refused the request: {reason}")
    if not kind and status < 429:
        return EngineError(f"The server answered with {reason}, not as Elasticsearch does. Check ESPERSON_URL.")
    return EngineError(f"The cluster could not do the work: {reason}. Check its health, then try again.")
