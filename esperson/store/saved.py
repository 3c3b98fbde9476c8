"""Saved groups and links, as flat rows. They are deleted by id, since not every server can delete by query."""

from collections.abc import Iterable, Mapping, Sequence

from esperson.errors import InputError
from esperson.store import bulk
from esperson.store.engine import Engine
from esperson.values import Json, Report

_VALUES_AT_ONCE = 1000


class SavedRows:
    def __init__(self, engine: Engine, index: str) -> None:
        self._engine, self._index = engine, index

    def having(self, field: str, values: Sequence[str], wanted: Sequence[str] = ()) -> dict[str, Json]:
        """The `wanted` fields of the rows that have one of the values, by id."""
        chunks = (values[start : start + _VALUES_AT_ONCE] for start in range(0, len(values), _VALUES_AT_ONCE))
        return self._found([{"terms": {field: chunk}} for chunk in chunks], wanted)

    def linked(self) -> dict[str, Json]:
        """The rows that name a record."""
        return self._found([{"exists": {"field": "record"}}], ("record", "record_name", "group"))

    def replace(self, outdated: Iterable[str], rows: Mapping[str, Json]) -> None:
        """Put `rows` in place of those with these ids. The old go last, so a failure loses none."""
        writes = [bulk.Write(*row) for row in rows.items()] + [
            bulk.Write(id_, None) for id_ in outdated if id_ not in rows
        ]
        if not writes:
            return
        report = Report()
        bulk.write(self._engine, self._index, writes, report)
        self._engine.refresh(self._index)
        if report.problems:
            raise InputError(f"{len(report.problems):,} of the rows could not be saved. {report.problems[0].cause}")

    def delete(self, ids: Iterable[str]) -> None:
        self.replace(ids, {})

    def delete_groups(self, rows: Mapping[str, Json]) -> None:
        """Delete the whole group of each row, since its label and evidence may quote any of its pages."""
        self.delete(self.having("group", sorted({row["group"] for row in rows.values()})))

    def _found(self, queries: Sequence[Json], wanted: Sequence[str]) -> dict[str, Json]:
        if queries:
            # Rows of a job that was killed before its own refresh must be found too.
            self._engine.refresh(self._index)
        bodies = ({"query": query, "_source": wanted or False} for query in queries)
        return {hit["_id"]: hit.get("_source", {}) for body in bodies for hit in self._engine.scan(self._index, body)}
