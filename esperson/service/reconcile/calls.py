"""The protocol's calls."""

from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse

from esperson.api.link.reconciliation import Reconciler
from esperson.errors import InputError
from esperson.service.answers import answer
from esperson.service.bodies import check_count, read_form
from esperson.service.parameters import Collection, Id, esperson_for
from esperson.service.reconcile import answers
from esperson.service.reconcile.messages import EXTENSION, QUERIES, parsed

router = APIRouter(prefix="/collections/{collection}/reconcile", tags=["OpenRefine"])

Prefix = Annotated[str, Query(description="What has been typed so far.")]
Cursor = Annotated[int, Query(ge=0, le=1000, description="How many suggestions to skip.")]

_SUGGESTIONS = 10
_FORM = {"type": "object", "properties": {"queries": {"type": "string"}, "extend": {"type": "string"}}}


@router.get("")
def reconcile(
    request: Request,
    collection: Collection,
    queries: Annotated[str | None, Query(description="A batch of queries, as JSON.")] = None,
    extend: Annotated[str | None, Query(description="A data extension query, as JSON.")] = None,
) -> Response:
    """The service's manifest, or the answer to `queries` or `extend`."""
    reconciler, limits = _reconciler(request, collection), esperson_for(request).settings.limits
    if queries is not None:
        batch = parsed(QUERIES, queries, "queries")
        check_count(len(batch), limits)
        return answer(answers.results(reconciler, batch))
    if extend is not None:
        wanted = parsed(EXTENSION, extend, "extend")
        check_count(len(wanted.ids), limits)
        return answer(answers.extended(reconciler, wanted))
    return answer(answers.manifest(collection, str(request.url.replace(query=""))))


@router.post("", openapi_extra={"requestBody": {"content": {"application/x-www-form-urlencoded": {"schema": _FORM}}}})
async def reconcile_form(request: Request, collection: Collection) -> Response:
    """The same, with `queries` or `extend` in a form."""
    form = await read_form(request, esperson_for(request).settings.limits)
    if not form.keys() & {"queries", "extend"}:
        raise InputError("The form has neither `queries` nor `extend`. Send one of them.")
    return await to_thread.run_sync(reconcile, request, collection, form.get("queries"), form.get("extend"))


@router.get("/suggest/entity")
def suggest_records(request: Request, collection: Collection, prefix: Prefix = "", cursor: Cursor = 0) -> Response:
    """Records whose name begins so."""
    found = _reconciler(request, collection).starting_with(prefix, cursor, _SUGGESTIONS)
    return answer({"result": list(map(answers.entity, found))})


@router.get("/suggest/property")
def suggest_columns(request: Request, collection: Collection, prefix: Prefix = "", cursor: Cursor = 0) -> Response:
    """Columns whose header holds this."""
    found = [each for each in _reconciler(request, collection).headers() if prefix.casefold() in each.casefold()]
    return answer({"result": list(map(answers.named_property, found[cursor : cursor + _SUGGESTIONS]))})


@router.get("/properties")
def propose_columns(
    request: Request, collection: Collection, limit: Annotated[int | None, Query(ge=0)] = None
) -> Response:
    """The columns that can be added to a reconciled table."""
    headers = _reconciler(request, collection).headers()[:limit]
    return answer({"type": answers.RECORD_TYPE["id"], "properties": list(map(answers.named_property, headers))})


@router.get("/records/{id:path}", response_class=HTMLResponse)
def preview_record(request: Request, collection: Collection, id: Id) -> Response:
    """A record as a small web page."""
    return HTMLResponse(answers.preview(esperson_for(request).record(id, collection=collection)))


def _reconciler(request: Request, collection: str) -> Reconciler:
    return Reconciler(esperson_for(request).workspace, collection)
