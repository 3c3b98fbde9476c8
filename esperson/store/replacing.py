"""Swaps a new index in for a live one, in one step and only if it is whole."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from esperson.errors import ConflictError, EngineError, EspersonError, NotFoundError
from esperson.store.engine import Engine
from esperson.store.indices import Index, IndexKind, Indices
from esperson.values import Json

_OF_ONE_INDEX = ("model_", "in_use_at", "blocks", "replaces")


@contextmanager
def replacement(
    engine: Engine, kind: IndexKind, collection: str, expected: Callable[[], int], meta: Json | None = None
) -> Iterator[Index]:
    """A draft that takes the live index's place, if the block ends well and leaves `expected()` documents in it."""
    indices = Indices(engine)
    before = indices.find(kind, collection, any_format=True)
    with indices.draft(kind, collection, meta) as new:
        yield new
        engine.refresh(new.name)
        if (held := engine.count(new.name)) != (wanted := expected()):
            raise EngineError(
                f"The new index has {held:,} of the {wanted:,} {kind} of {collection!r}, so the old one was kept. "
                "Check the cluster's health, then run again."
            )
        _swap(engine, before or indices.ensure(kind, collection, meta), new)


@contextmanager
def rebuilt(engine: Engine, old: Index) -> Iterator[Index]:
    """A replacement with all of `old`'s documents. It is given up if `old` changes meanwhile, so no write is lost."""
    before = _versions(engine, old)
    meta = {key: value for key, value in old.meta.items() if not key.startswith(_OF_ONE_INDEX)}
    with replacement(engine, old.kind, old.collection, lambda: engine.count(old.name), meta) as new:
        yield new
        # Whoever discards the draft lifts the block, even if this process is dead by then.
        Indices(engine).note(new, blocks=old.name)
        engine.request("PUT", f"/{old.name}/_block/write")
        if _versions(engine, old) != before:
            raise ConflictError(
                f"The {old.kind} of {old.collection!r} changed during the rebuild, "
                "so they were left as they are. Run it again when nothing else is writing."
            )


def _versions(engine: Engine, index: Index) -> int:
    """A number that any write or deletion changes."""
    engine.refresh(index.name)
    hits = engine.scan(index.name, {"_source": False, "seq_no_primary_term": True}, batch=5000)
    return sum(hash((hit["_id"], hit["_seq_no"], hit["_primary_term"])) for hit in hits)


def _swap(engine: Engine, old: Index, new: Index) -> None:
    actions: list[Json] = [
        {"remove": {"index": new.name, "alias": new.alias}},
        {"add": {"index": new.name, "alias": old.alias}},
        {"remove_index": {"index": old.name}},
    ]
    Indices(engine).note(new, replaces=old.name)
    try:
        engine.request("POST", "/_aliases", {"actions": actions})
    except EspersonError as error:
        live = Indices(engine).find(old.kind, old.collection, any_format=True)
        if live and live.name == new.name:  # only the answer was lost
            return
        if not isinstance(error, NotFoundError):
            raise
        raise ConflictError(
            f"Another job replaced or deleted the {old.kind} of {old.collection!r} meanwhile, and its result stands. "
            "Run this one again if it should win."
        ) from None
