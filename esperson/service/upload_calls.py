"""The calls that take files as people save them. Those that write are PUT, which no form on another site can send."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from esperson.service import uploads
from esperson.service.lanes import Lane
from esperson.service.parameters import Collection, Columns, Lang, Overwrite, Replace
from esperson.service.uploads import FORM, Preview, read_upload
from esperson.values import Json, Report

router = APIRouter(tags=["Pages and records"])

_FILES = {"type": "object", "properties": {"file": {"type": "array", "items": {"type": "string", "format": "binary"}}}}
_FORM = {"requestBody": {"required": True, "content": {FORM: {"schema": _FILES}}}}

Encoding = Annotated[str | None, Query(description="The files' text encoding, where it is in doubt.")]


def _table_options(
    columns: Columns,
    header: Annotated[bool | None, Query(description="Whether the table has a header, where that is in doubt.")] = None,
    sheet: Annotated[list[str] | None, Query(description="Only this worksheet. Repeatable.")] = None,
    encoding: Encoding = None,
) -> Json:
    return columns | {"header": header, "sheets": sheet or (), "encoding": encoding}


TableOptions = Annotated[Json, Depends(_table_options)]


@router.put("/collections/{collection}/uploads/pages", response_model=Report, openapi_extra=_FORM)
async def upload_pages(
    request: Request, collection: Collection, overwrite: Overwrite = False, encoding: Encoding = None, lang: Lang = None
) -> Response:
    """Add or update pages from files, which are read as a folder would be. A file's name is its page's id."""
    lane: Lane = request.app.state.writing
    options: Json = {"collection": collection, "overwrite": overwrite, "encoding": encoding, "language": lang}
    return await lane.run(request, uploads.add_pages, read=read_upload, **options)


@router.put("/collections/{collection}/uploads/records", response_model=Report, openapi_extra=_FORM)
async def upload_records(
    request: Request,
    collection: Collection,
    table: TableOptions,
    replace: Replace = False,
    overwrite: Overwrite = False,
    lang: Lang = None,
) -> Response:
    """Add or update records from CSV, Excel or JSON Lines files. `tables` says which column got which role."""
    lane: Lane = request.app.state.writing
    options: Json = table | {"collection": collection, "replace": replace, "overwrite": overwrite, "language": lang}
    return await lane.run(request, uploads.add_records, read=read_upload, **options)


@router.post("/preview", response_model=Preview, openapi_extra=_FORM)
async def preview_records(request: Request, table: TableOptions) -> Response:
    """Show how a table would be read, and keep nothing."""
    lane: Lane = request.app.state.reading
    return await lane.run(request, uploads.preview, read=read_upload, **table)
