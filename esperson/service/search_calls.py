"""The calls that group and link."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from esperson.api.client import Esperson
from esperson.api.search.choices import grouping, meta_pairs
from esperson.errors import InputError
from esperson.grouping.results import Group, Groups
from esperson.linking.results import LinkedText
from esperson.linking.settings import LinkingSettings
from esperson.service import jobs, parameters
from esperson.service.bodies import read_search_body
from esperson.service.lanes import Lane
from esperson.service.parameters import Collection, Lang, MethodName, Name, Strictness
from esperson.service.searching import Searching
from esperson.values import Filters

router = APIRouter(tags=["Group and link"])

Threshold = Annotated[float | None, Query(description="The lowest confidence that links a record.")]


@dataclass(frozen=True, slots=True)
class SearchResponse:
    """All that the engine answered, plus `groups`. Each hit has the id of its group as `_group`."""

    took: int
    hits: dict[str, Any]
    groups: tuple[Group, ...]
    groups_total: int
    aggregations: dict[str, Any] | None = None


@router.get("/collections/{collection}/search", response_model=Groups)
async def search(
    request: Request,
    collection: Collection,
    name: Annotated[str | None, Query(description="The name to search for.", examples=["Dana Whitlock"])] = None,
    record: Annotated[str | None, Query(description="In place of `name`: find the pages about this record.")] = None,
    query: Annotated[str, Query(description="Extra words that a hit must have.")] = "",
    site: Annotated[str | None, Query(description="Only this site and its subdomains.")] = None,
    since: Annotated[str | None, Query(description="Only pages of this date or later.")] = None,
    until: Annotated[str | None, Query(description="Only pages of this date or earlier.")] = None,
    meta: Annotated[list[str] | None, Query(description="Only pages with this metadata, as KEY=VALUE.")] = None,
    size: Annotated[int | None, Query(description="How many hits to group. Else ESPERSON_SIZE.")] = None,
    offset: Annotated[int, Query(description="The `next` of an earlier answer, for the hits after it.")] = 0,
    method: MethodName = "default",
    strictness: Strictness = 0,
    threshold: Threshold = None,
) -> Response:
    """Find the pages that name someone, grouped by individual."""
    if (name is None) == (record is None):
        raise InputError("Give either `name` or `record` in the query string.")
    if offset and record is not None:
        raise InputError("`offset` pages through the hits for a name. For more of a record's, raise `size`.")
    searching: Searching = request.app.state.searching
    filters = Filters(query, site, since, until, meta_pairs(meta or ()))
    options = {
        "collection": collection,
        "filters": filters,
        "size": size,
        "method": grouping(method, strictness, threshold),
    }
    if record is None:
        return await searching.run(request, Esperson.search, name=name, offset=offset, **options)
    return await searching.run(request, Esperson.search_record, record_id=record, **options)


@router.post("/collections/{collection}/_search", response_model=SearchResponse, openapi_extra=parameters.SEARCH_BODY)
async def search_with_body(
    request: Request,
    collection: Collection,
    name: Name,
    method: MethodName = "default",
    strictness: Strictness = 0,
    threshold: Threshold = None,
) -> Response:
    """Run an ordinary search, and add the groups of its top hits, whichever page of them it asks for."""
    searching: Searching = request.app.state.searching
    settings = grouping(method, strictness, threshold)
    body = await read_search_body(request, request.app.state.esperson.settings.limits)
    return await searching.run(
        request, Esperson.search_body, name=name, body=body, collection=collection, method=settings
    )


@router.post("/group", response_model=Groups, openapi_extra=parameters.PAGES)
async def group(
    request: Request, name: Name, method: MethodName = "default", strictness: Strictness = 0, lang: Lang = None
) -> Response:
    """Group exactly these pages, given in order of rank, and keep nothing."""
    lane: Lane = request.app.state.reading
    settings = grouping(method, strictness)
    return await lane.run(request, jobs.group, name=name, method=settings, language=lang)


@router.post("/collections/{collection}/link", response_model=list[LinkedText], openapi_extra=parameters.TEXTS)
async def link(
    request: Request,
    collection: Collection,
    method: MethodName = "default",
    threshold: Threshold = None,
    lang: Lang = None,
) -> Response:
    """Link each mention in the texts to one of the collection's records, or to none."""
    lane: Lane = request.app.state.reading
    settings = LinkingSettings.of(method)
    if threshold is not None:
        settings = replace(settings, threshold=threshold)
    return await lane.run(request, jobs.link, stoppable=True, collection=collection, method=settings, language=lang)
