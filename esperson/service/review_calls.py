"""The calls that record and manage reviewers' decisions."""

from functools import partial
from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Query, Request, Response

from esperson.errors import InputError
from esperson.review.decisions import Decision, DecisionKind
from esperson.service.answers import answer
from esperson.service.bodies import JSON, JSON_LINES, check_count, read_batch, read_json
from esperson.service.parameters import Collection, Id, esperson_for
from esperson.values import Json, Report

router = APIRouter(prefix="/collections/{collection}", tags=["Screen and review"])

_ANONYMOUS = "anonymous"
_TEXT = {"type": "string"}


def _body(subject: str, example: str) -> Json:
    fields = {subject: _TEXT, "pages": {"type": "array", "items": _TEXT}, "note": _TEXT}
    fields["by"] = _TEXT | {"description": "Who decided. With credentials for the cluster, it is their user."}
    schema = {"type": "object", "properties": fields, "required": [subject, "pages"], "additionalProperties": False}
    content = {JSON: {"schema": schema, "example": {subject: example, "pages": ["page-01", "page-02"]}}}
    return {"requestBody": {"required": True, "content": content}}


_ABOUT_A_RECORD, _ABOUT_A_NAME = _body("record", "0187"), _body("name", "Dana Whitlock")
_EXPORTED = {
    JSON: {"schema": {"type": "array", "items": {"$ref": "#/components/schemas/Decision"}}},
    JSON_LINES: {"schema": _TEXT | {"description": "What `esperson review export` writes."}},
}


@router.post("/confirm", response_model=Decision, openapi_extra=_ABOUT_A_RECORD)
async def confirm(request: Request, collection: Collection) -> Response:
    """These pages are about the record. A decision that contradicts an earlier one gets 409."""
    return await _decide(request, collection, "confirm", "record")


@router.post("/reject", response_model=Decision, openapi_extra=_ABOUT_A_RECORD)
async def reject(request: Request, collection: Collection) -> Response:
    """These pages are not about the record."""
    return await _decide(request, collection, "reject", "record")


@router.post("/merge", response_model=Decision, openapi_extra=_ABOUT_A_NAME)
async def merge(request: Request, collection: Collection) -> Response:
    """These pages are about one bearer of the name."""
    return await _decide(request, collection, "merge", "name")


@router.post("/split", response_model=Decision, openapi_extra=_ABOUT_A_NAME)
async def split(request: Request, collection: Collection) -> Response:
    """These pages are about someone other than the rest of their group."""
    return await _decide(request, collection, "split", "name")


@router.get("/decisions", response_model=list[Decision])
def list_decisions(
    request: Request,
    collection: Collection,
    record: Annotated[str | None, Query(description="Only those about this record.")] = None,
    name: Annotated[str | None, Query(description="Only those about this name, in any spelling.")] = None,
    page: Annotated[str | None, Query(description="Only those about this page.")] = None,
) -> Response:
    """The decisions, oldest first. This is also their export."""
    return answer(esperson_for(request).decisions(collection=collection, record=record, name=name, page=page))


@router.post(
    "/decisions", response_model=Report, openapi_extra={"requestBody": {"required": True, "content": _EXPORTED}}
)
async def import_decisions(request: Request, collection: Collection) -> Response:
    """Add exported decisions. `problems` names those left out."""
    esperson = esperson_for(request)
    batch, limits = await read_batch(request, esperson.settings.limits), esperson.settings.limits
    return await to_thread.run_sync(
        lambda: answer(esperson.import_decisions(batch.items("decision", limits), collection=collection))
    )


@router.delete("/decisions/{id:path}", response_model=Decision)
def undo(request: Request, collection: Collection, id: Id) -> Response:
    """Delete a decision. The answer can be imported, to make it again."""
    return answer(esperson_for(request).undo([id], collection=collection)[0])


async def _decide(request: Request, collection: str, kind: DecisionKind, subject: str) -> Response:
    esperson = esperson_for(request)
    body = await read_json(request, esperson.settings.limits)
    if not (
        isinstance(body, dict)
        and body.keys() <= {subject, "pages", "note", "by"}
        and isinstance(body.get(subject), str)
        and isinstance(body.get("pages"), list)
    ):
        raise InputError(
            f'The body cannot be used. Write it as {{"{subject}": "…", "pages": ["…"]}}, and add only "note" and "by".'
        )
    check_count(len(body["pages"]), esperson.settings.limits)
    options = {"collection": collection, "note": body.get("note", ""), "by": body.get("by") or _ANONYMOUS}
    return answer(await to_thread.run_sync(partial(getattr(esperson, kind), body[subject], body["pages"], **options)))
