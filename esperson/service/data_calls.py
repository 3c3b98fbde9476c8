"""The calls that add, show and delete pages, records and collections."""

from fastapi import APIRouter, Request, Response

from esperson.api.ingest import collections
from esperson.api.search.page_features import PageFeatures
from esperson.errors import NotFoundError
from esperson.service import jobs, parameters
from esperson.service.answers import answer
from esperson.service.lanes import Lane
from esperson.service.parameters import Collection, Columns, Id, Lang, Overwrite, Replace, esperson_for
from esperson.values import Record, Report

router = APIRouter(prefix="/collections", tags=["Pages and records"])


@router.get("", response_model=list[collections.Collection])
def list_collections(request: Request) -> Response:
    """Each collection's name and size, as far as the caller may read it."""
    return answer(esperson_for(request).collections())


@router.delete("/{collection}", status_code=204)
def delete_collection(request: Request, collection: Collection) -> None:
    """Delete a collection, and all that was derived from it. An index that it was built from is left alone."""
    esperson_for(request).delete_collection(collection)


@router.post("/{collection}/pages", response_model=Report, openapi_extra=parameters.PAGES)
async def add_pages(
    request: Request, collection: Collection, overwrite: Overwrite = False, lang: Lang = None
) -> Response:
    """Add or update pages. They are searchable when this answers, and `problems` names those left out."""
    lane: Lane = request.app.state.writing
    return await lane.run(request, jobs.add_pages, collection=collection, overwrite=overwrite, language=lang)


@router.get("/{collection}/pages/{id:path}", response_model=PageFeatures)
def show_page(request: Request, collection: Collection, id: Id) -> Response:
    """The entities, keywords and links that were found in a page."""
    return answer(esperson_for(request).page(id, collection=collection))


@router.delete("/{collection}/pages/{id:path}", response_model=Report)
def delete_page(request: Request, collection: Collection, id: Id) -> Response:
    """Delete a page, and all that was derived from it."""
    return _deleted(esperson_for(request).delete_pages([id], collection=collection), f"page {id!r}")


@router.post("/{collection}/records", response_model=Report, openapi_extra=parameters.RECORDS)
async def add_records(
    request: Request,
    collection: Collection,
    columns: Columns,
    replace: Replace = False,
    lang: Lang = None,
) -> Response:
    """Add records, or update those with the same id. `problems` names those left out."""
    lane: Lane = request.app.state.writing
    return await lane.run(request, jobs.add_records, collection=collection, replace=replace, language=lang, **columns)


@router.get("/{collection}/records/{id:path}", response_model=Record)
def show_record(request: Request, collection: Collection, id: Id) -> Response:
    """A record as it was understood."""
    return answer(esperson_for(request).record(id, collection=collection))


@router.delete("/{collection}/records/{id:path}", response_model=Report)
def delete_record(request: Request, collection: Collection, id: Id) -> Response:
    """Delete a record, and all that was derived from it."""
    return _deleted(esperson_for(request).delete_records([id], collection=collection), f"record {id!r}")


def _deleted(report: Report, what: str) -> Response:
    if not report.deleted:
        raise NotFoundError(f"The collection has no {what}. Check the id.")
    return answer(report)
