"""One page, from its JSON."""

from collections.abc import Mapping
from dataclasses import replace

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.dates import parse_date
from esperson.sources.fields import json_object, string_field
from esperson.sources.ids import address_id, checked_id, content_id
from esperson.sources.pages.engine_hits import hit_fields, is_hit
from esperson.sources.streams import check_page_size
from esperson.values import Json, Page

_CONTENT = ("url", "title", "snippet", "text", "html", "path")
_FIELDS = ("id", *_CONTENT, "date", "meta")
_SYNONYMS = {"link": "url", "content": "text", "body": "text"}


def page_from_json(data: object, limits: Limits) -> Page:
    """A page that carries its own content. It never makes esperson read a file."""
    fields = _page_fields(data, limits)
    if fields.get("path"):
        raise InputError('"path" is only accepted in files. Send the content as "html" or "text".')
    return identified(_page(fields, limits))


def checked_page(page: Page, limits: Limits) -> Page:
    """A page that the caller built, held to the same rules as JSON."""
    fields: Json = {name: getattr(page, name, None) for name in _FIELDS}
    captured = parse_date(page.captured) if page.captured else None
    undecoded = fields.pop("html") if isinstance(page.html, bytes) else b""
    return replace(identified(_page(_page_fields(fields, limits), limits, undecoded)), captured=captured)


def page_from_row(data: object, limits: Limits) -> tuple[Page, str]:
    """A page that is listed in a file, and the "path" of its content. With a path, it may have no id yet."""
    fields = _page_fields(data, limits)
    page, path = _page(fields, limits), string_field(fields, "path")
    return page if path else identified(page), path


def resembles_page(data: object) -> bool:
    return is_hit(data) or (isinstance(data, Mapping) and any(_field_name(key) in _CONTENT for key in data))


def _field_name(key: str) -> str:
    name = key.strip().lower()
    return _SYNONYMS.get(name, name)


def _page_fields(data: object, limits: Limits) -> Json:
    """Known fields under their own names, and all others inside "meta"."""
    given = json_object(data, "page", limits)
    if is_hit(given):
        return hit_fields(given)
    fields: Json = {name: given.pop(name) for name in _FIELDS if name in given}
    for key, value in list(given.items()):
        if (name := _field_name(key)) in _FIELDS and name not in fields and isinstance(value, str | int | float):
            fields[name] = given.pop(key)
    if not isinstance(meta := fields.get("meta") or {}, dict):
        raise InputError('"meta" is not an object. Write it as {"key": "value"}.')
    return {**fields, "meta": given | meta}


def _page(fields: Json, limits: Limits, undecoded: bytes = b"") -> Page:
    url, title, snippet, text, html, _ = content = [string_field(fields, name) for name in _CONTENT]
    if not (any(content) or undecoded):
        raise InputError('The page is empty. Give it one of "text", "html", "snippet", "title" and "url".')
    check_page_size(sum(len(part.encode()) for part in content) + len(undecoded), limits)
    date = string_field(fields, "date").strip()
    page_id = checked_id(string_field(fields, "id").strip())
    return Page(
        page_id,
        url.strip(),
        title,
        snippet,
        text,
        undecoded or html,
        parse_date(date) if date else None,
        fields["meta"],
    )


def identified(page: Page) -> Page:
    if page.id:
        return page
    derived = address_id(page.url) if page.url else content_id(page.title, page.snippet, page.text, page.html)
    return replace(page, id=derived)
