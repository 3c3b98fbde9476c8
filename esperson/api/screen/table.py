"""Reads the records that are to be screened."""

from collections.abc import Iterator, Sequence
from tempfile import SpooledTemporaryFile

import orjson

from esperson.api.workers import batched
from esperson.errors import NotFoundError
from esperson.features.records.documents import GIVEN_FIELDS, record_of
from esperson.settings import MIB
from esperson.store.engine import Engine
from esperson.store.indices import Index
from esperson.values import Record

_AT_ONCE = 5000
_IN_MEMORY = 32 * MIB


def stored_records(engine: Engine, table: Index, ids: Sequence[str]) -> dict[str, Record]:
    """Those that exist, and that this engine's user may read."""
    found = (
        engine.get(table.alias, some, _source=",".join(GIVEN_FIELDS)) for some in batched(filter(None, ids), _AT_ONCE)
    )
    return {id_: record_of(id_, source) for sources in found for id_, source in sources.items()}


def chosen_records(engine: Engine, table: Index, ids: Sequence[str]) -> list[Record]:
    found = stored_records(engine, table, ids)
    if missing := [id_ for id_ in ids if id_ not in found]:
        more = f", nor {len(missing) - 1:,} more of those ids" if len(missing) > 1 else ""
        raise NotFoundError(f"The collection {table.collection!r} has no record {missing[0]!r}{more}. Check the id.")
    return [found[id_] for id_ in dict.fromkeys(ids)]


def all_records(engine: Engine, table: Index) -> tuple[int, Iterator[Record]]:
    """How many there are, and each. They are read at once, since a scroll would expire while they are screened."""
    spool, count = SpooledTemporaryFile(_IN_MEMORY), 0  # noqa: SIM115
    for hit in engine.scan(table.alias, {"_source": list(GIVEN_FIELDS)}, _AT_ONCE):
        spool.write(orjson.dumps((hit["_id"], hit["_source"]), option=orjson.OPT_APPEND_NEWLINE))
        count += 1

    def records() -> Iterator[Record]:
        with spool:
            spool.seek(0)
            yield from (record_of(*orjson.loads(line)) for line in spool)

    return count, records()
