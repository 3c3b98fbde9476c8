"""Index names, templates and aliases.

A collection has one alias per kind of data, `PREFIX-KIND-COLLECTION`, over one index,
`PREFIX.KIND.COLLECTION.vFORMAT.GENERATION`. The dots keep half-built indices out of Kibana's `PREFIX-KIND-*`.
"""

import re
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import Literal

from esperson.errors import ConflictError, EspersonError, ForbiddenError, InputError, NotFoundError
from esperson.store import drafts
from esperson.store.engine import Engine
from esperson.store.faults import ShardUnavailableError
from esperson.store.templates import create_index, template
from esperson.values import Json, Language

IndexKind = Literal["pages", "records", "groups", "links", "decisions", "screenings"]

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_FIRST_GENERATION = "0"
_noting = threading.Lock()


@dataclass(frozen=True, slots=True)
class Index:
    """One kind of a collection's data. `meta` holds its format version, and what else its writer noted."""

    name: str
    alias: str
    kind: IndexKind
    collection: str
    meta: Json


def checked_name(name: str, what: str = "collection name") -> str:
    if not _NAME.fullmatch(name):
        raise InputError(f"{name!r} cannot be a {what}. Use up to 64 lower-case letters, digits, '-' and '_'.")
    return name


class Indices:
    """The indices under one prefix. Only those that esperson made are ever written to or deleted."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._prefix = checked_name(engine.settings.prefix, "prefix")

    def alias(self, kind: IndexKind, collection: str) -> str:
        return f"{self._prefix}-{kind}-{checked_name(collection)}"

    def find(self, kind: IndexKind, collection: str, *, any_format: bool = False) -> Index | None:
        return self.find_all(collection, (kind,), any_format=any_format).get(kind)

    def find_all(
        self, collection: str, kinds: Sequence[IndexKind], *, any_format: bool = False
    ) -> dict[IndexKind, Index]:
        """Those of the kinds that the collection has, in one round trip."""
        aliases = {kind: self.alias(kind, collection) for kind in kinds}
        found: dict[IndexKind, Index] = {}
        for name, meta in self._describe(",".join(aliases.values())).items():
            kind = meta.get("kind", "")
            if kind not in aliases or kind in found or meta["collection"] != collection:
                raise ConflictError(
                    f"The name {' or '.join(aliases.values())} belongs to an index that esperson did not make, {name}. "
                    "Choose another collection name, or set ESPERSON_PREFIX."
                )
            found[kind] = Index(name, aliases[kind], kind, collection, meta)
            if not any_format:
                _check_format(found[kind])
        return found

    def ensure(self, kind: IndexKind, collection: str, meta: Json | None = None) -> Index:
        """The live index, ready for use. It is made with `meta` if there is none."""
        if not (index := self.find(kind, collection)):
            # Two first writers pick the same name, so the cluster lets only one of them make it.
            self._create(kind, collection, _FIRST_GENERATION, meta, self.alias(kind, collection))
        if index := index or self.find(kind, collection):
            return self._started(index)
        raise ConflictError(
            f"An index for the {kind} of {collection!r} exists without its alias. Choose another collection name."
        )

    def note(self, index: Index, **entries: object) -> None:
        """Add entries to an index's `meta`."""
        with _noting:
            meta = {**self._describe(index.name).get(index.name, index.meta), **entries}
            self._engine.request("PUT", f"/{index.name}/_mapping", {"_meta": {"esperson": meta}})

    def claim_model(self, index: Index, language: Language, model: str) -> None:
        """Note which model makes a language's features in this index, and refuse any other."""
        entry = f"model_{language}"
        if entry not in index.meta:
            index.meta.update(self._describe(index.name).get(index.name, {}))
        if entry not in index.meta:
            self.note(index, **{entry: model})
            index.meta[entry] = model
        if index.meta[entry] != model:
            raise ConflictError(
                f"The {index.kind} of {index.collection!r} were read by the model {index.meta[entry]}, not by {model}. "
                f"Set ESPERSON_MODEL_{language.upper()} to that one, "
                f"or run `esperson collections rebuild {index.collection}`."
            )

    @contextmanager
    def draft(self, kind: IndexKind, collection: str, meta: Json | None = None) -> Iterator[Index]:
        """A private index under its own alias. It is deleted on the way out, unless it was published."""
        self.sweep()
        generation = drafts.new_generation()
        alias = f"{self._prefix}.draft.{generation}"
        try:
            index = self._create(kind, checked_name(collection), generation, meta, alias)
            with drafts.heartbeat(partial(self.note, index)):
                yield self._started(index)
        finally:
            # If the cluster is out of reach now, a later sweep clears the draft.
            with suppress(EspersonError):
                for name, noted in self._describe(alias).items():
                    self._discard(name, noted)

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

    def sweep(self) -> bool:
        """Discard the drafts that a crashed process left, if this user may. False if there were none."""
        with suppress(ForbiddenError, NotFoundError):
            found = self._describe(f"{self._prefix}.draft.*")
            abandoned = {name: meta for name, meta in found.items() if meta and drafts.is_abandoned(name, meta)}
            for name, meta in abandoned.items():
                self._discard(name, meta)
            return bool(abandoned)
        return False

    def drafts(self) -> list[Json]:
        """The `meta` of each index that is temporary, or still being built."""
        return [meta for meta in self._describe(f"{self._prefix}.draft.*").values() if meta]

    def _create(self, kind: IndexKind, collection: str, generation: str, meta: Json | None, alias: str) -> Index:
        source = template(kind)
        body = source["template"]
        meta = {**(meta or {}), "format": source["version"], "kind": kind, "collection": collection}
        meta["made_at"] = time.time_ns() // 1000  # a collection that is deleted and made again gets the same name
        body["mappings"]["_meta"] = {"esperson": meta}
        name = f"{self._prefix}.{kind}.{collection}.v{source['version']}.{generation}"
        # If it exists, another first writer made it, or a try of ours whose answer was lost.
        with suppress(ConflictError):
            create_index(self._engine, name, {**body, "aliases": {alias: {}}})
        return Index(name, alias, kind, collection, meta)

    def _started(self, index: Index) -> Index:
        deadline = time.monotonic() + self._engine.settings.timeout / 2
        while True:
            try:
                self._engine.search(index.alias, {"size": 0, "track_total_hits": False})
            except ShardUnavailableError:
                if time.monotonic() > deadline:
                    raise
            else:
                return index

    def _discard(self, draft: str, meta: Json) -> None:
        if "replaces" in meta:
            # A swap that got no answer may still be in the master's queue. This change waits behind it.
            self._engine.request("PUT", f"/{draft}/_mapping", {"_meta": {"esperson": {**meta, "replaces": None}}})
            if draft not in self._describe(f"{self._prefix}.draft.*"):
                return
        if blocked := meta.get("blocks"):
            with suppress(NotFoundError):
                self._engine.request("PUT", f"/{blocked}/_settings", {"index.blocks.write": False})
        self._delete(draft)

    def _describe(self, pattern: str) -> dict[str, Json]:
        """esperson's meta, by index. It is empty for someone else's index."""
        wanted = "*.mappings._meta.esperson,*.settings.index.uuid,*.aliases"
        found = self._engine.request("GET", f"/{pattern}", ignore_unavailable=True, filter_path=wanted)
        return {name: about.get("mappings", {}).get("_meta", {}).get("esperson", {}) for name, about in found.items()}

    def _delete(self, name: str) -> None:
        self._engine.request("DELETE", f"/{name}", ignore_unavailable=True)


def _check_format(index: Index) -> None:
    stored, current = index.meta["format"], _format(index.kind)
    if stored != current:
        remedy = "Upgrade esperson" if stored > current else f"Run `esperson collections rebuild {index.collection}`"
        raise ConflictError(
            f"The {index.kind} of {index.collection!r} are in format {stored}, "
            f"and this esperson uses {current}. {remedy}."
        )


@cache
def _format(kind: IndexKind) -> int:
    return int(template(kind)["version"])
