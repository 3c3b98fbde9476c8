"""Bulk writes that retry what the cluster was too busy for, and account for every item."""

import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import orjson

from esperson.errors import BusyError
from esperson.store.engine import Engine, translate
from esperson.values import Json, Problem, Progress, Report

_BATCH_BYTES = 4 * 1024 * 1024
_BATCH_ITEMS = 5000
_BATCH_SECONDS = 2.0
_RETRY_PAUSES = (0.1, 0.3, 1.0, 2.0, 4.0, 8.0, 15.0)
_ANSWER_FIELDS = "errors,items.*.status,items.*.error"


class Write(NamedTuple):
    """A document to store under an id, perhaps already as JSON. A `source` of None deletes it."""

    id: str
    source: Json | bytes | None


class _Item(NamedTuple):
    id: str
    lines: bytes


def write(
    engine: Engine,
    target: str,
    writes: Iterable[Write],
    report: Report,
    progress: Progress | None = None,
    *,
    is_alias: bool = True,
) -> None:
    """Apply the writes in order, counting them in `report`. One batch travels while the next is made.

    With `is_alias`, a target that was deleted meanwhile is an error. Otherwise the cluster would make a bare index.
    """

    def settle(sent: Future[Report]) -> None:
        outcome = sent.result()
        report.written += outcome.written
        report.deleted += outcome.deleted
        report.problems += outcome.problems
        if progress:
            progress(outcome.written + outcome.deleted + len(outcome.problems))

    with ThreadPoolExecutor(1, "bulk") as sender:
        travelling: Future[Report] | None = None
        for batch in _batches(writes):
            if travelling:
                settle(travelling)
            travelling = sender.submit(_send, engine, target, batch, is_alias)
        if travelling:
            settle(travelling)


def _batches(writes: Iterable[Write]) -> Iterator[list[_Item]]:
    batch: list[_Item] = []
    size, due = 0, time.monotonic() + _BATCH_SECONDS
    for id_, source in writes:
        if source is None:
            lines = b'{"delete":{"_id":%b}}\n' % orjson.dumps(id_)
        else:
            document = source if isinstance(source, bytes) else orjson.dumps(source)
            lines = b'{"index":{"_id":%b}}\n%b\n' % (orjson.dumps(id_), document)
        batch.append(_Item(id_, lines))
        size += len(lines)
        # The deadline bounds the work that an interrupted run has to do again.
        if size >= _BATCH_BYTES or len(batch) >= _BATCH_ITEMS or time.monotonic() > due:
            yield batch
            batch, size, due = [], 0, time.monotonic() + _BATCH_SECONDS
    if batch:
        yield batch


def _send(engine: Engine, target: str, batch: list[_Item], is_alias: bool) -> Report:
    report = Report()
    for pause in (0.0, *_RETRY_PAUSES):
        time.sleep(pause)
        body = [b"".join(item.lines for item in batch)]
        try:
            answer = engine.request(
                "POST", f"/{target}/_bulk", body, require_alias=is_alias, filter_path=_ANSWER_FIELDS
            )
        except BusyError:
            continue
        if not (batch := _count(batch, answer["items"], report)):
            return report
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
