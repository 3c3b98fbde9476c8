"""The calls that screen a table."""

from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import orjson
from anyio import CancelScope, to_thread
from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse
from starlette.requests import ClientDisconnect

from esperson.api.screen.report import MEDIA_TYPES, ReportFormat, write_report
from esperson.errors import EspersonError
from esperson.screening.results import STATUSES, Screening, ScreeningStatus
from esperson.service.answers import Error, Failure, answer
from esperson.service.bodies import JSON_LINES
from esperson.service.parameters import Collection, MethodName, esperson_for

if TYPE_CHECKING:
    from esperson.api.screen.run import Run

router = APIRouter(prefix="/collections/{collection}/screen", tags=["Screen and review"])

Statuses = Annotated[list[ScreeningStatus] | None, Query(description="Only the results with this status. Repeatable.")]

_RESULTS_AT_ONCE = 1000


@dataclass(frozen=True, slots=True)
class _Asked:
    request: Request
    collection: Collection
    record: Annotated[list[str] | None, Query(description="Only this record. Repeatable.")] = None
    new: Annotated[bool, Query(description="Only what changed since the last finished run.")] = False
    size: Annotated[int | None, Query(description="The most hits to read for a record. Else 1,000.")] = None
    method: MethodName = "default"

    async def run(self, *, remember: bool) -> "Run":
        screen = partial(esperson_for(self.request).screen, self.record, collection=self.collection, new=self.new)
        return await to_thread.run_sync(partial(screen, size=self.size, method=self.method, remember=remember))


Asked = Annotated[_Asked, Depends()]


@router.get("", response_model=list[Screening])
async def screen(asked: Asked, status: Statuses = None) -> Response:
    """Each record's status and pages. It writes nothing. With `Accept: application/x-ndjson`, lines are streamed."""
    return await _results(asked.request, await asked.run(remember=False), status or STATUSES)


@router.post("", response_model=list[Screening])
async def run_screening(asked: Asked, status: Statuses = None) -> Response:
    """The same, as a run: once it has finished, `new` compares with it."""
    return await _results(asked.request, await asked.run(remember=True), status or STATUSES)


@router.get(
    "/report", response_class=Response, responses={200: {"content": {kind: {} for kind in MEDIA_TYPES.values()}}}
)
async def screening_report(
    asked: Asked, format: Annotated[ReportFormat, Query(description="The kind of file.")] = "html"
) -> Response:
    """The results as one file to download. It writes nothing."""
    run, file = await asked.run(remember=False), BytesIO()
    contents = run.contents([each async for some in _while_wanted(asked.request, run, STATUSES) for each in some])
    await to_thread.run_sync(write_report, file, format, contents)
    disposition = f'attachment; filename="screening-{asked.collection}-{contents.made.date()}.{format}"'
    return Response(file.getvalue(), media_type=MEDIA_TYPES[format], headers={"content-disposition": disposition})


async def _results(request: Request, run: "Run", statuses: Sequence[str]) -> Response:
    results = _while_wanted(request, run, statuses)
    if JSON_LINES in request.headers.get("accept", ""):
        # A refusal comes with the first results, while the answer can still have its status.
        response: Response = StreamingResponse(_lines(await anext(results, []), results), media_type=JSON_LINES)
    else:
        response = answer([each async for some in results for each in some])
    response.headers["x-total-count"] = str(run.records)
    return response


async def _while_wanted(request: Request, run: "Run", statuses: Sequence[str]) -> AsyncGenerator[list[Screening], None]:
    """A run whose client has left is stopped. Were it remembered, nobody would ever see its new pages."""
    try:
        while not await request.is_disconnected():
            if not (some := await to_thread.run_sync(_next_results, run)):
                return
            yield [each for each in some if each.status in statuses]
        raise ClientDisconnect
    finally:
        with CancelScope(shield=True):
            await to_thread.run_sync(run.close)


def _next_results(run: "Run") -> list[Screening]:
    """Records without hits come by the thousand, and are sent together."""
    results = []
    for result in islice(run, _RESULTS_AT_ONCE):
        results.append(result)
        if result.total:
            break
    return results


async def _lines(first: list[Screening], rest: AsyncGenerator[list[Screening], None]) -> AsyncIterator[bytes]:
    try:
        async with aclosing(rest):
            yield _as_lines(first)
            async for some in rest:
                yield _as_lines(some)
    except EspersonError as error:
        yield _as_lines([Failure(Error(error.code, str(error)))])
    except ClientDisconnect:
        return


def _as_lines(values: Sequence[object]) -> bytes:
    return b"".join(orjson.dumps(each, option=orjson.OPT_APPEND_NEWLINE) for each in values)
