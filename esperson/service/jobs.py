"""The calls, as a worker process does them: from the bytes of the body to the bytes of the answer."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import orjson

from esperson.api.client import Esperson
from esperson.errors import InputError
from esperson.grouping.results import Groups
from esperson.linking.results import LinkedText
from esperson.service.bodies import Batch, Body
from esperson.settings import Settings
from esperson.values import Problem, Report

Work = Callable[..., object]
"""Takes an `Esperson`, then the request's body if it has one, then its own options."""

_PROBLEMS_SHOWN = 5


def in_worker(settings: Settings, caller: str | None, work: Work, /, *body: Body, **options: Any) -> bytes:
    own = _esperson(settings)
    return orjson.dumps(work(own if caller is None else own.as_caller(caller), *body, **options))


def prepare_to_search() -> bytes:
    """Nothing is left to do: to be given this job, a worker has imported what a search needs."""
    return b""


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
