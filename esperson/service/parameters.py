"""Parameters that several calls share, and the descriptions of the bodies that they read for themselves."""

from difflib import get_close_matches
from functools import cache
from typing import Annotated

from fastapi import Depends, FastAPI, Path, Query, Request

from esperson.api.client import Esperson
from esperson.api.ingest.choices import column_roles
from esperson.errors import InputError
from esperson.service.bodies import JSON, JSON_LINES
from esperson.values import Json, Language, Method

Collection = Annotated[str, Path(description="The collection's name.", examples=["default"])]
Id = Annotated[str, Path(description="The id, as answers give it. This form encodes it for the address.")]
Name = Annotated[str, Query(description="The name whose bearers are told apart.", examples=["Dana Whitlock"])]
MethodName = Annotated[Method, Query(description="`paper` follows the published method.")]
Strictness = Annotated[float, Query(ge=-1, le=1, description="Lower for fewer groups, higher for purer ones.")]
Lang = Annotated[Language | None, Query(description="The language to assume where the script does not show it.")]
Overwrite = Annotated[bool, Query(description="Replace what is stored under an id, however unlike the new item it is.")]
Replace = Annotated[bool, Query(description="Swap the whole table for these, in one step or not at all.")]


def _columns(
    column: Annotated[list[str] | None, Query(description="A column's role, as ROLE=HEADER or ROLE=NUMBER.")] = None,
    key: Annotated[list[str] | None, Query(description="A further column whose values identify a record.")] = None,
) -> Json:
    return {"columns": column_roles(column or ()), "keys": key or ()}


Columns = Annotated[Json, Depends(_columns)]


def esperson_for(request: Request) -> Esperson:
    """With the caller's own permissions, if the request has credentials for the cluster."""
    own: Esperson = request.app.state.esperson
    return own if (caller := request.scope["caller"]) is None else own.as_caller(caller)


async def refuse_unread(request: Request) -> None:
    """To pass over a misspelt filter, or one of two values, would answer another question than was asked."""
    if not (given := request.query_params):
        return
    known = _query_parameters(request.app, request.scope["route"].name)
    for name in given:
        if name not in known:
            near = "".join(f" Did you mean {each!r}?" for each in get_close_matches(name.lower(), known, 1))
            raise InputError(f"This call has no parameter {name!r}.{near} It takes {', '.join(known) or 'none'}.")
        if not known[name] and len(given.getlist(name)) > 1:
            raise InputError(f"The parameter {name!r} takes one value. Give it once.")


@cache
def _query_parameters(app: FastAPI, call: str) -> dict[str, bool]:
    """The names that /docs lists for the call, and whether each may be repeated."""
    return {
        each["name"]: any(kind.get("type") == "array" for kind in each["schema"].get("anyOf", [each["schema"]]))
        for path in app.openapi()["paths"].values()
        for operation in path.values()
        if operation["operationId"] == call
        for each in operation.get("parameters", ())
        if each["in"] == "query"
    }


def _strings(*names: str) -> Json:
    return {name: {"type": "string"} for name in names}


def _batch(description: str, properties: Json, example: Json, required: tuple[str, ...] = ()) -> Json:
    item = {"type": "object", "description": description, "properties": properties}
    items = {"type": "array", "items": item | ({"required": list(required)} if required else {})}
    lines = {"type": "string", "description": "The same objects, one a line."}
    content = {JSON: {"schema": items, "example": [example]}, JSON_LINES: {"schema": lines}}
    return {"requestBody": {"required": True, "content": content}}


PAGES = _batch(
    "A page. Any one content field is enough. `date` and `meta` can be filtered on.",
    _strings("id", "url", "title", "snippet", "text", "html", "date") | {"meta": {"type": "object"}},
    {"id": "p1", "url": "https://example.org/trio", "title": "Jazz on Friday", "text": "Dana Whitlock plays piano."},
)
RECORDS = _batch(
    "A record. Other fields are kept, and count as context.",
    _strings("id", "name", "description", "phone", "email", "url")
    | {"aliases": {"type": "array", "items": {"type": "string"}}},
    {"id": "0187", "name": "Dana Whitlock", "description": "A jazz pianist from New Orleans."},
    required=("name",),
)
_SPAN = {"type": "object", "properties": {"start": {"type": "integer"}, "end": {"type": "integer"}}}
TEXTS = _batch(
    "A text. Offsets count Unicode code points. Without `mentions`, esperson finds them.",
    _strings("id", "text") | {"mentions": {"type": "array", "items": _SPAN | {"required": ["start", "end"]}}},
    {"id": "t1", "text": "Jazz pianist Dana Whitlock has a new album."},
    required=("text",),
)
_SEARCH = {
    "type": "object",
    "description": "An Elasticsearch search body, without scripts or references to other indices.",
    "properties": {
        **{name: {"type": "object"} for name in ("query", "post_filter", "aggs", "highlight")},
        **{name: {"type": "integer", "minimum": 0} for name in ("from", "size")},
    },
}
_EXAMPLE = {"query": {"match_phrase": {"text": "Dana Whitlock"}}, "size": 10}
SEARCH_BODY = {"requestBody": {"content": {JSON: {"schema": _SEARCH, "example": _EXAMPLE}}}}
