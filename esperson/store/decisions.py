"""Reviewers' decisions, a document each. Unlike all else that is stored, they cannot be made again."""

from collections.abc import Callable, Collection, Iterator, Sequence
from urllib.parse import quote

from esperson.errors import ConflictError, InputError, NotFoundError
from esperson.store import bulk
from esperson.store.engine import Engine
from esperson.values import Json, Report

_VALUES_AT_ONCE = 10_000
_USUALLY_AT_MOST = 2000


class DecisionStore:
    """Writes are seen by searches only after `refresh`."""

    def __init__(self, engine: Engine, index: str) -> None:
        self._engine, self._index = engine, index

    def all(self) -> Iterator[Json]:
        return (hit["_source"] for hit in self._engine.scan(self._index, {}))

    def get(self, ids: Sequence[str]) -> dict[str, Json]:
        return self._engine.get(self._index, ids)

    def touching(self, pages: Collection[str] = (), records: Collection[str] = ()) -> Iterator[Json]:
        """The decisions that name any of these pages or records. Among very many, one may come twice."""
        wanted = {"pages": list(pages), "others": list(pages), "record": list(records)}
        for start in range(0, max(len(pages), len(records)), _VALUES_AT_ONCE):
            any_ = [{"terms": {field: ids[start : start + _VALUES_AT_ONCE]}} for field, ids in wanted.items()]
            body = {"query": {"bool": {"filter": {"bool": {"should": any_}}}}}
            hits = self._engine.search(self._index, {**body, "size": _USUALLY_AT_MOST})["hits"]["hits"]
            whole = hits if len(hits) < _USUALLY_AT_MOST else self._engine.scan(self._index, body)
            yield from (hit["_source"] for hit in whole)

    def add(self, decisions: Sequence[Json]) -> None:
        self._write([bulk.Write(each["id"], each) for each in decisions])

    def delete(self, ids: Collection[str]) -> None:
        self._write([bulk.Write(id_, None) for id_ in ids])

    def change(self, id_: str, changed: Callable[[Json], Json | None]) -> None:
        """Rewrite a decision, or delete it for None. What someone else does to it meanwhile is not overwritten."""
        path = f"/{self._index}/_doc/{quote(id_, safe='')}"
        while True:
            stored = self._engine.request("POST", f"/{self._index}/_mget", {"ids": [id_]})["docs"][0]
            if not stored.get("found"):
                return
            version = {"if_seq_no": stored["_seq_no"], "if_primary_term": stored["_primary_term"]}
            new = changed(stored["_source"])
            try:
                self._engine.request("PUT" if new else "DELETE", path, new, **version)
            except (ConflictError, NotFoundError):
                continue
            return

    def refresh(self) -> None:
        self._engine.refresh(self._index)

    def _write(self, writes: Sequence[bulk.Write]) -> None:
        report = Report()
        bulk.write(self._engine, self._index, writes, report)
        if report.problems:
            raise InputError(f"The decision {report.problems[0].where} was not saved. {report.problems[0].cause}")
