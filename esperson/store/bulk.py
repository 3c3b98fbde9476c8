"""Bulk writes that retry what the cluster was too busy for, split what is too large, and account for every item."""

import math
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Literal, NamedTuple

import orjson

from esperson.errors import BusyError
from esperson.store.engine import Engine
from esperson.store.faults import RequestTooLargeError, WriteBlockError, translate
from esperson.store.indices import Indices
from esperson.values import Json, Problem, Progress, Report

_BATCH_BYTES = 4 * 1024 * 1024
_BATCH_ITEMS = 5000
_BATCH_SECONDS = 2.0
_RETRY_PAUSES = (0.1, 0.3, 1.0, 2.0, 4.0, 8.0, 15.0)
_MARGIN = 0.75
_ANSWER_FIELDS = "errors,items.*.status,items.*.error"

Change = Literal["added", "updated", "unchanged"]


class Write(NamedTuple):
    """A document to store under an id, perhaps already as JSON. A `source` of None deletes it."""

    id: str
    source: Json | bytes | None
    change: Change | None = None


class _Item(NamedTuple):
    id: str
    lines: bytes
    change: Change | None


def write(
    engine: Engine,
    target: str,
    writes: Iterable[Write],
    report: Report,
    progress: Progress | None = None,
) -> None:
    """Apply the writes in order, counting them in `report`. One batch travels while the next is made.

    `target` is an alias, so that one that was deleted meanwhile is an error and does not come back as a bare index.
    """

    def settle(sent: Future[Report]) -> None:
        outcome = sent.result()
        report.written += outcome.written
        report.added += outcome.added
        report.updated += outcome.updated
        report.unchanged += outcome.unchanged
        report.deleted += outcome.deleted
        report.problems += outcome.problems
        if progress:
            progress(outcome.written + outcome.deleted + len(outcome.problems))

    sender = _Sender(engine, target)
    with ThreadPoolExecutor(1, "bulk") as thread:
        travelling: Future[Report] | None = None
        for batch in _batches(writes):
            if travelling:
                settle(travelling)
            travelling = thread.submit(sender.send, batch, Report())
        if travelling:
            settle(travelling)


def _batches(writes: Iterable[Write]) -> Iterator[list[_Item]]:
    batch: list[_Item] = []
    size, due = 0, time.monotonic() + _BATCH_SECONDS
    for id_, source, change in writes:
        if source is None:
            lines = b'{"delete":{"_id":%b}}\n' % orjson.dumps(id_)
        else:
            document = source if isinstance(source, bytes) else orjson.dumps(source)
            lines = b'{"index":{"_id":%b}}\n%b\n' % (orjson.dumps(id_), document)
        batch.append(_Item(id_, lines, change))
        size += len(lines)
        # The deadline bounds the work that an interrupted run has to do again.
        if size >= _BATCH_BYTES or len(batch) >= _BATCH_ITEMS or time.monotonic() > due:
            yield batch
            batch, size, due = [], 0, time.monotonic() + _BATCH_SECONDS
    if batch:
        yield batch


class _Sender:
    """Remembers the size that was refused, so that later batches are split before they travel."""

    def __init__(self, engine: Engine, target: str) -> None:
        self._engine, self._target = engine, target
        self._refused_bytes = math.inf

    def send(self, batch: list[_Item], report: Report) -> Report:
        size = sum(len(item.lines) for item in batch)
        if size < self._refused_bytes * _MARGIN or len(batch) == 1:
            try:
                return self._until_taken(batch, report)
            except RequestTooLargeError as error:
                if len(batch) == 1:
                    report.problems.append(Problem(batch[0].id, str(error)))
                    return report
                self._refused_bytes = size
        half = len(batch) // 2
        return self.send(batch[half:], self.send(batch[:half], report))

    def _until_taken(self, batch: list[_Item], report: Report) -> Report:
        for pause in (0.0, *_RETRY_PAUSES):
            time.sleep(pause)
            path, body = f"/{self._target}/_bulk", [item.lines for item in batch]
            try:
                answer = self._engine.request(
                    "POST", path, body, divisible=len(body) > 1, require_alias=True, filter_path=_ANSWER_FIELDS
                )
                if not (batch := _count(batch, answer["items"], report)):
                    return report
            except BusyError:
                continue
            except WriteBlockError:
                # A rebuild that was killed leaves its block, which goes with its draft.
                if not Indices(self._engine).sweep():
                    raise
        raise BusyError("The cluster kept refusing writes as too busy. Run again later: what was written is kept.")


def _count(batch: list[_Item], outcomes: list[Json], report: Report) -> list[_Item]:
    """Count each item's outcome, and return the items to send again."""
    again: dict[str, _Item] = {}
    for item, entry in zip(batch, outcomes, strict=True):
        # A later write to the same id supersedes one that is waiting for a retry.
        again.pop(item.id, None)
        ((action, outcome),) = entry.items()
        if "error" not in outcome:
            report.written += action == "index"
            report.added += item.change == "added"
            report.updated += item.change == "updated"
            report.unchanged += item.change == "unchanged"
            report.deleted += action == "delete" and outcome["status"] == 200
            continue
        error = translate(outcome["status"], outcome)
        if isinstance(error, BusyError):
            again[item.id] = item
        elif outcome["status"] == 400:
            report.problems.append(Problem(item.id, str(error)))
        else:
            raise error
    return list(again.values())
