"""The slow calls, as a worker process does them: from the bytes of the body to the bytes of the answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import orjson

from esperson.api.client import Esperson
from esperson.errors import InputError
from esperson.grouping.results import Groups
from esperson.linking.results import LinkedText
from esperson.service.bodies import Batch
from esperson.settings import Settings
from esperson.values import Problem, Report

Work = Callable[..., object]
"""Takes an `Esperson` and a `Batch`, then its own options."""

_PROBLEMS_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Job:
    work: Work
    options: dict[str, Any]
    batch: Batch
    settings: Settings
    caller: str | None

    def run(self) -> bytes:
        own = _esperson(self.settings)
        esperson = own if self.caller is None else own.as_caller(self.caller)
        return orjson.dumps(self.work(esperson, self.batch, **self.options))


def add_pages(esperson: Esperson, batch: Batch, **options: Any) -> Report:
    return _of_some_use(esperson.index(_some(esperson, batch, "page"), **options))


def add_records(esperson: Esperson, batch: Batch, **options: Any) -> Report:
    return _of_some_use(esperson.load_records(_some(esperson, batch, "record"), **options))


def group(esperson: Esperson, batch: Batch, **options: Any) -> Groups:
    found = esperson.rerank(batch.items("page", esperson.settings.limits), **options)
    if found.problems and not found.groups:
        raise _all_failed(found.problems)
    return found


def link(esperson: Esperson, batch: Batch, **options: Any) -> list[LinkedText]:
    return esperson.link(batch.items("text", esperson.settings.limits, or_strings=True), **options)


@cache
def _esperson(settings: Settings) -> Esperson:
    return Esperson(settings)


def _some(esperson: Esperson, batch: Batch, kind: str) -> list[Any]:
    if items := batch.items(kind, esperson.settings.limits):
        return items
    raise InputError(f"The body is empty. Send one {kind} or more.")


def _of_some_use(report: Report) -> Report:
    if report.problems and not (report.written or report.unchanged):
        raise _all_failed(report.problems)
    return report


def _all_failed(problems: Sequence[Problem]) -> InputError:
    shown = " ".join(f"{problem.where}: {problem.cause}" for problem in problems[:_PROBLEMS_SHOWN])
    return InputError(f"Nothing in the batch can be used. {shown}")
