"""What the last finished run found for each record, so that the next can say what changed."""

from collections.abc import Collection, Mapping, Sequence
from hashlib import blake2b

from esperson.errors import InputError
from esperson.store import bulk
from esperson.store.engine import Engine
from esperson.store.saved import SavedRows
from esperson.values import Json, Report


class ScreeningStore:
    """Each `viewer` sees other pages, and so has rows of their own. A record without hits has none."""

    def __init__(self, engine: Engine, index: str, viewer: str = "") -> None:
        self._engine, self._index, self._viewer = engine, index, viewer

    def pages(self, records: Sequence[str] | None) -> dict[str, list[Json]]:
        """The pages that matched or were possible, for each of these records that has a row, or for all."""
        if records is None:
            body = {"query": {"term": {"viewer": self._viewer}}, "_source": ["record", "pages"]}
            rows = [hit["_source"] for hit in self._engine.scan(self._index, body)]
        else:
            rows = list(self._engine.get(self._index, list(map(self._id, records)), _source="record,pages").values())
        return {row["record"]: row["pages"] for row in rows}

    def replace(self, rows: Mapping[str, Json | None]) -> None:
        """By record. None deletes its row."""
        writes = (
            bulk.Write(self._id(record), row and {**row, "record": record, "viewer": self._viewer})
            for record, row in rows.items()
        )
        report = Report()
        bulk.write(self._engine, self._index, writes, report)
        self._engine.refresh(self._index)
        if report.problems:
            raise InputError(f"The run could not be remembered. {report.problems[0].cause}")

    def delete(self, records: Collection[str]) -> None:
        """Every viewer's rows."""
        rows = SavedRows(self._engine, self._index)
        rows.delete(rows.having("record", list(records)))

    def _id(self, record: str) -> str:
        return blake2b(f"{self._viewer}\0{record}".encode(), digest_size=16).hexdigest()
