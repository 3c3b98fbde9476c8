"""Index names, templates and aliases.

A collection has one alias per kind of data, `PREFIX-KIND-COLLECTION`, over one index,
`PREFIX.KIND.COLLECTION.vFORMAT.GENERATION`. The dots keep half-built indices out of Kibana's `PREFIX-KIND-*`.
"""

import os
import re
import secrets
import socket
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import orjson
import psutil

from esperson.errors import ConflictError, EspersonError, InputError, NotFoundError
from esperson.store.engine import Engine
from esperson.values import Json

Kind = Literal["pages", "records", "groups", "links"]

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_DRAFT = re.compile(r"\.(?P<started>\d+)-(?P<host>[0-9a-f]+)-(?P<process>\d+)-[0-9a-f]+$")
_ABANDONED_AFTER_SECONDS = 7 * 24 * 3600
_FIRST_GENERATION = "0"


@dataclass(frozen=True, slots=True)
class Index:
    """One kind of a collection's data. `meta` holds its format version, and what else its writer noted."""

    name: str
    alias: str
    kind: Kind
    collection: str
    meta: Json


def template(kind: Kind) -> Json:
    package = Path(__file__).parents[1]
    # A wheel holds the folder inside the package, and a checkout beside it.
    folder = (
        package / "index_templates" if (package / "index_templates").is_dir() else package.parent / "index_templates"
    )
    loaded: Json = orjson.loads((folder / f"{kind}.json").read_bytes())
    return loaded


def checked_name(name: str, what: str = "collection name") -> str:
    if not _NAME.fullmatch(name):
        raise InputError(f"{name!r} cannot be a {what}. Use up to 64 lower-case letters, digits, '-' and '_'.")
    return name


class Indices:
    """The indices under one prefix. Only those that esperson made are ever written to or deleted."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._prefix = checked_name(engine.settings.prefix, "prefix")

    def alias(self, kind: Kind, collection: str) -> str:
        return f"{self._prefix}-{kind}-{checked_name(collection)}"

    def find(self, kind: Kind, collection: str, *, any_format: bool = False) -> Index | None:
        alias = self.alias(kind, collection)
        found = self._describe(alias)
        if not found:
            return None
        (name, meta), *others = found.items()
        if others or meta.get("kind") != kind or meta.get("collection") != collection:
            raise ConflictError(
                f"The name {alias} belongs to an index that esperson did not make. "
                "Choose another collection name, or set ESPERSON_PREFIX."
            )
        if not any_format and meta["format"] != (current := template(kind)["version"]):
            remedy = (
                "Upgrade esperson" if meta["format"] > current else f"Run `esperson collections rebuild {collection}`"
            )
            raise ConflictError(
                f"The {kind} of {collection!r} are in format {meta['format']}, and this esperson uses {current}. {remedy}."
            )
        return Index(name, alias, kind, collection, meta)

    def ensure(self, kind: Kind, collection: str, meta: Json | None = None) -> Index:
        """The live index, made with `meta` if there is none."""
        if index := self.find(kind, collection):
            return index
        # Two first writers pick the same name, so the cluster lets only one of them make it.
        with suppress(ConflictError):
            self._create(kind, collection, _FIRST_GENERATION, meta, self.alias(kind, collection))
        if index := self.find(kind, collection):
            return index
        raise ConflictError(
            f"An index for the {kind} of {collection!r} exists without its alias. Choose another collection name."
        )

    def note(self, index: Index, **entries: object) -> None:
        """Add entries to an index's `meta`."""
        meta = {**self._describe(index.name).get(index.name, index.meta), **entries}
        self._engine.request("PUT", f"/{index.name}/_mapping", {"_meta": {"esperson": meta}})

    @contextmanager
    def draft(self, kind: Kind, collection: str, meta: Json | None = None) -> Iterator[Index]:
        """A private index under its own alias. It is deleted on the way out, unless it was published."""
        self.sweep()
        generation = f"{int(time.time())}-{_this_host()}-{os.getpid()}-{secrets.token_hex(3)}"
        index = self._create(kind, checked_name(collection), generation, meta, f"{self._prefix}.draft.{generation}")
        try:
            yield index
        finally:
            # If the cluster is out of reach now, a later sweep clears the draft.
            with suppress(EspersonError):
                if self._describe(index.alias):
                    self._delete(index.name)

    @contextmanager
    def replacement(self, kind: Kind, collection: str, meta: Json | None = None) -> Iterator[Index]:
        """A draft that takes the live index's place, in one step, if the block ends without an error."""
        before = self.find(kind, collection, any_format=True)
        with self.draft(kind, collection, meta) as index:
            yield index
            self._engine.refresh(index.name)
            actions: list[Json] = [
                {"remove": {"index": index.name, "alias": index.alias}},
                {"add": {"index": index.name, "alias": self.alias(kind, collection)}},
                {"remove_index": {"index": (before or self.ensure(kind, collection, meta)).name}},
            ]
            try:
                self._engine.request("POST", "/_aliases", {"actions": actions})
            except NotFoundError:
                raise ConflictError(
                    f"Another job replaced or deleted the {kind} of {collection!r} meanwhile, and its result stands. "
                    "Run this one again if it should win."
                ) from None

    def live(self) -> list[Index]:
        return [
            Index(name, self.alias(meta["kind"], meta["collection"]), meta["kind"], meta["collection"], meta)
            for name, meta in sorted(self._describe(f"{self._prefix}-*").items())
            if name.startswith(f"{self._prefix}.") and meta
        ]

    def delete(self, collection: str) -> bool:
        """Delete all of a collection's indices, drafts included. False if it had none."""
        found = self._describe(f"{self._prefix}.*.{checked_name(collection)}.v*")
        ours = [name for name, meta in found.items() if meta.get("collection") == collection]
        for name in ours:
            self._delete(name)
        return bool(ours)

    def sweep(self) -> None:
        """Delete the drafts that a crashed process left."""
        for name, meta in self._describe(f"{self._prefix}.draft.*").items():
            if meta and (draft := _DRAFT.search(name)) and _is_abandoned(draft):
                self._delete(name)

    def _create(self, kind: Kind, collection: str, generation: str, meta: Json | None, alias: str) -> Index:
        source = template(kind)
        body, settings = source["template"], self._engine.settings
        meta = {**(meta or {}), "format": source["version"], "kind": kind, "collection": collection}
        body["mappings"]["_meta"] = {"esperson": meta}
        body["aliases"] = {alias: {}}
        body.setdefault("settings", {})["number_of_shards"] = settings.shards
        if settings.replicas is None:
            body["settings"]["auto_expand_replicas"] = "0-1"
        else:
            body["settings"]["number_of_replicas"] = settings.replicas
        name = f"{self._prefix}.{kind}.{collection}.v{source['version']}.{generation}"
        self._engine.request("PUT", f"/{name}", body)
        return Index(name, alias, kind, collection, meta)

    def _describe(self, pattern: str) -> dict[str, Json]:
        """esperson's meta, by index. It is empty for someone else's index."""
        try:
            found = self._engine.request(
                "GET", f"/{pattern}", filter_path="*.mappings._meta.esperson,*.settings.index.uuid"
            )
        except NotFoundError:
            return {}
        return {name: about.get("mappings", {}).get("_meta", {}).get("esperson", {}) for name, about in found.items()}

    def _delete(self, name: str) -> None:
        self._engine.request("DELETE", f"/{name}", ignore_unavailable=True)


def _this_host() -> str:
    # Containers may share a host name, but not the start time of their first process.
    first = min(psutil.pids())
    return f"{zlib.crc32(f'{socket.gethostname()} {round(psutil.Process(first).create_time(), -1)}'.encode()):x}"


def _is_abandoned(draft: re.Match[str]) -> bool:
    if draft["host"] == _this_host():
        return not psutil.pid_exists(int(draft["process"]))
    return time.time() - int(draft["started"]) > _ABANDONED_AFTER_SECONDS
