"""The calls that screen a table."""

from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import chain, islice
from time import monotonic
from typing import TYPE_CHECKING, Annotated

import orjson
from anyio import CancelScope, to_thread
from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse

from esperson.api.screen.report import MEDIA_TYPES, ReportFormat, write_report
from esperson.errors import EspersonError
from esperson.screening.results import Screening, ScreeningStatus
from esperson.service.answers import Error, Failure, answer
from esperson.service.bodies import JSON_LINES
from esperson.service.parameters import Collection, MethodName, esperson_for

if TYPE_CHECKING:
    from esperson.api.screen.run import Run

router = APIRouter(prefix="/collections/{collection}/screen", tags=["Screen and review"])

Statuses = Annotated[list[ScreeningStatus] | None, Query(description="Only the results with this status. Repeatable.")]

_SECONDS_A_CHUNK = 0.05


@dataclass(frozen=True, slots=True)
class _Asked:
    request: Request
    collection: Collection
    record: Annotated[list[str] | None, Query(description="Only this record. Repeatable.")] = None
    new: Annotated[bool, Query(description="Only what changed since the last finished run.")] = False
    size: Annotated[int | None, Query(description="The most hits to read for a record. Else 1,000.")] = None
    method: MethodName = "default"

    def run(self, *, remember: bool) -> "Run":
        return esperson_for(self.request).screen(
            self.record, collection=self.collection, new=self.new, size=self.size, method=self.method, remember=remember
        )


Asked = Annotated[_Asked, Depends()]


@router.get("", response_model=list[Screening])
def screen(asked: Asked, status: Statuses = None) -> Response:
    """Each record's status and pages. It writes nothing. With `Accept: application/x-ndjson`, lines are streamed."""
    return _results(asked.request, asked.run(remember=False), status)


@router.post("", response_model=list[Screening])
def run_screening(asked: Asked, status: Statuses = None) -> Response:
    """The same, as a run: once it has finished, `new` compares with it."""
    return _results(asked.request, asked.run(remember=True), status)


@router.get(
    "/report", response_class=Response, responses={200: {"content": {kind: {} for kind in MEDIA_TYPES.values()}}}
)
def screening_report(
    asked: Asked, format: Annotated[ReportFormat, Query(description="The kind of file.")] = "html"
) -> Response:
    """The results as one file to download. It writes nothing."""
    run, file = asked.run(remember=False), BytesIO()
    write_report(file, format, contents := run.contents(list(run)))
    disposition = f'attachment; filename="screening-{asked.collection}-{contents.made.date()}.{format}"'
    return Response(file.getvalue(), media_type=MEDIA_TYPES[format], headers={"content-disposition": disposition})


def _results(request: Request, run: "Run", statuses: list[ScreeningStatus] | None) -> Response:
    results = (each for each in run if not statuses or each.status in statuses)
    if JSON_LINES in request.headers.get("accept", ""):
        # A refusal comes with the first result, while the answer can still have its status.
        chunks = _chunks(chain(list(islice(results, 1)), results))
        response: Response = StreamingResponse(_sent(chunks, run), media_type=JSON_LINES)
    else:
        response = answer(list(results))
    response.headers["x-total-count"] = str(run.records)
    return response


def _chunks(results: Iterator[Screening]) -> Iterator[bytes]:
    """Records without hits come by the thousand, and are sent together."""
    lines, sent = [], monotonic()
    try:
        for result in results:
            lines.append(orjson.dumps(result, option=orjson.OPT_APPEND_NEWLINE))
            if result.total or monotonic() - sent > _SECONDS_A_CHUNK:
                yield b"".join(lines)
                lines, sent = [], monotonic()
    except EspersonError as error:
        lines.append(orjson.dumps(Failure(Error(error.code, str(error))), option=orjson.OPT_APPEND_NEWLINE))
    yield b"".join(lines)


async def _sent(chunks: Iterator[bytes], run: "Run") -> AsyncIterator[bytes]:
    """A run whose client has left is stopped, and so is not remembered."""
    try:
        while (chunk := await to_thread.run_sync(next, chunks, None)) is not None:
            yield chunk
    finally:
        with CancelScope(shield=True):
            await to_thread.run_sync(run.close)
