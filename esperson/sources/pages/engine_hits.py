"""The engine's own hits as pages. Their fields are another application's, so none of them is an error."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from esperson.errors import InputError
from esperson.sources.dates import parse_date
from esperson.values import Json

_PARTS = ("_source", "fields")
_NAMES = {
    "title": ("title", "headline", "subject", "attachment.title"),
    "url": ("url", "link", "url.full"),
    "snippet": ("snippet",),
    "html": ("html",),
    "text": ("text", "content", "body", "body_content", "attachment.content"),
    "date": ("date", "published", "published_at", "@timestamp", "timestamp"),
}


def is_hit(data: object) -> bool:
    return isinstance(data, Mapping) and "_id" in data and any(isinstance(data.get(name), Mapping) for name in _PARTS)


def hits_in(data: Any) -> list[Any] | None:
    """The hits of a search response, or of its "hits" object, in rank order. None for anything else."""
    hits = getattr(data, "body", data)
    for _ in range(2):
        hits = hits.get("hits") if isinstance(hits, Mapping) else None
        if isinstance(hits, list) and all(isinstance(hit, Mapping) and "_id" in hit for hit in hits):
            return hits
    return None


def hit_fields(hit: Json) -> Json:
    """Without a field of text under a usual name, all the other strings are the text."""
    values: dict[str, list[str]] = {}
    for name in _PARTS:
        for path, value in _strings(hit.get(name)):
            values.setdefault(path.lower(), []).append(value)
    fields: Json = {
        field: "\n".join(dict.fromkeys(value for name in names for value in values.pop(name, ())))
        for field, names in _NAMES.items()
    }
    if not (fields["text"] or fields["html"]):
        fields["text"] = "\n".join(dict.fromkeys(value for held in values.values() for value in held))
    written, fields["date"] = fields["date"].partition("\n")[0], None
    with suppress(InputError):
        fields["date"] = parse_date(written)
    return {**fields, "id": hit["_id"], "url": fields["url"].partition("\n")[0], "meta": {}}


def _strings(value: object, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _strings(inner, f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        for inner in value:
            yield from _strings(inner, path)
    elif isinstance(value, str) or (isinstance(value, int) and path in _NAMES["date"]):
        yield path, str(value)
