"""Saved groups and links, as flat rows. They are deleted by id, since not every server can delete by query."""

from collections.abc import Iterator, Mapping, Sequence

from esperson.errors import InputError
from esperson.store import bulk
from esperson.store.engine import Engine
from esperson.values import Json, Report

_VALUES_AT_ONCE = 10_000


class SavedRows:
    def __init__(self, engine: Engine, index: str) -> None:
        self._engine, self._index = engine, index

    def replace(self, field: str, values: Sequence[str], rows: Mapping[str, Json]) -> None:
        """Put `rows` in place of those that have one of the values. The old go last, so a failure loses none."""
        outdated = [bulk.Write(row["_id"], None) for row in self._having(field, values) if row["_id"] not in rows]
        if not (rows or outdated):
            return
        report = Report()
        bulk.write(self._engine, self._index, [*(bulk.Write(*row) for row in rows.items()), *outdated], report)
        self._engine.refresh(self._index)
        if report.problems:
            raise InputError(f"{len(report.problems):,} of the rows could not be saved. {report.problems[0].cause}")

    def delete(self, field: str, values: Sequence[str]) -> None:
        self.replace(field, values, {})

    def groups_with(self, field: str, values: Sequence[str]) -> list[str]:
        return sorted({row["_source"]["group"] for row in self._having(field, values, ["group"])})

    def records(self) -> set[str]:
        """The ids of all records that rows are linked to."""
        body = {"query": {"exists": {"field": "record"}}, "_source": ["record"]}
        return {row["_source"]["record"] for row in self._engine.scan(self._index, body)}

    def _having(self, field: str, values: Sequence[str], wanted: Sequence[str] = ()) -> Iterator[Json]:
        # Rows of a job that was killed before its own refresh must be found too.
        self._engine.refresh(self._index)
        for start in range(0, len(values), _VALUES_AT_ONCE):
            query = {"terms": {field: values[start : start + _VALUES_AT_ONCE]}}
            yield from self._engine.scan(self._index, {"query": query, "_source": wanted or False})
