"""Index names, templates and aliases.

A collection has one alias per kind of data, `PREFIX-KIND-COLLECTION`, over one index,
`PREFIX.KIND.COLLECTION.vFORMAT.GENERATION`. The dots keep half-built indices out of Kibana's `PREFIX-KIND-*`.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import orjson

from esperson.errors import ConflictError, EspersonError, InputError, NotFoundError
from esperson.store import drafts
from esperson.store.engine import Engine
from esperson.values import Json, Language

IndexKind = Literal["pages", "records", "groups", "links"]

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_FIRST_GENERATION = "0"


@dataclass(frozen=True, slots=True)
class Index:
    """One kind of a collection's data. `meta` holds its format version, and what else its writer noted."""

    name: str
    alias: str
    kind: IndexKind
    collection: str
    meta: Json


def template(kind: IndexKind) -> Json:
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
        index = self._create(kind, checked_name(collection), generation, meta, f"{self._prefix}.draft.{generation}")
        try:
            yield index
        finally:
            # If the cluster is out of reach now, a later sweep clears the draft.
            with suppress(EspersonError):
                if self._describe(index.alias):
                    self._delete(index.name)

    @contextmanager
    def replacement(self, kind: IndexKind, collection: str, meta: Json | None = None) -> Iterator[Index]:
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

    @contextmanager
    def rebuilt(self, old: Index, meta: Json | None = None) -> Iterator[Index]:
        """A replacement made from `old`. It is given up if `old` is written to meanwhile, so no write is lost."""
        self._engine.refresh(old.name)
        writes = self._last_writes(old)
        try:
            with self.replacement(old.kind, old.collection, meta) as index:
                yield index
                self._engine.refresh(index.name)
                self._engine.request("PUT", f"/{old.name}/_block/write")
                if self._last_writes(old) != writes:
                    raise ConflictError(
                        f"The {old.kind} of {old.collection!r} changed during the rebuild, "
                        "so they were left as they are. Run it again when nothing else is writing."
                    )
        finally:
            with suppress(NotFoundError):
                self._engine.request("PUT", f"/{old.name}/_settings", {"index.blocks.write": False})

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
            if meta and drafts.is_abandoned(name):
                self._delete(name)

    def _create(self, kind: IndexKind, collection: str, generation: str, meta: Json | None, alias: str) -> Index:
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
        wanted = "*.mappings._meta.esperson,*.settings.index.uuid"
        found = self._engine.request("GET", f"/{pattern}", ignore_unavailable=True, filter_path=wanted)
        return {name: about.get("mappings", {}).get("_meta", {}).get("esperson", {}) for name, about in found.items()}

    def _last_writes(self, index: Index) -> dict[str, int]:
        statistics = self._engine.request("GET", f"/{index.name}/_stats/docs", level="shards")
        shards = statistics["indices"][index.name]["shards"]
        return {shard: max(copy["seq_no"]["max_seq_no"] for copy in copies) for shard, copies in shards.items()}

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
