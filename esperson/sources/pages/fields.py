"""One page, from its JSON or from its own file."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.dates import parse_date
from esperson.sources.fields import json_object, string_field
from esperson.sources.formats import Format, format_by_content, format_by_name
from esperson.sources.ids import address_id, checked_id, content_id
from esperson.sources.streams import Stream, check_page_size, naming, open_stream, read_whole
from esperson.text.decoding import decode
from esperson.values import Json, Page

_CONTENT = ("url", "title", "snippet", "text", "html", "path")
_FIELDS = ("id", *_CONTENT, "date", "meta")
_SYNONYMS = {"link": "url", "content": "text", "body": "text"}


def page_from_json(data: object, limits: Limits) -> Page:
    """A page that carries its own content. It never makes esperson read a file."""
    fields = _page_fields(data, limits)
    if fields.get("path"):
        raise InputError('"path" is only accepted in files. Send the content as "html" or "text".')
    return _identified(_page(fields, limits))


def checked_page(page: Page, limits: Limits) -> Page:
    """A page that the caller built, held to the same rules as JSON."""
    fields: Json = {name: getattr(page, name, None) for name in _FIELDS}
    undecoded = fields.pop("html") if isinstance(page.html, bytes) else b""
    return _identified(_page(_page_fields(fields, limits), limits, undecoded))


def page_from_row(data: object, folder: Path, used: set[Path], limits: Limits) -> Page:
    """A page listed in a file in `folder`. The file that its "path" points to is added to `used`."""
    fields = _page_fields(data, limits)
    if not (relative := string_field(fields, "path")):
        return _identified(_page(fields, limits))
    with naming(Path(relative)):
        file = _target(folder, relative)
        used.add(file)
    page = _page(fields, limits)
    with naming(Path(relative)), open_stream(file, limits) as stream:
        content = page_from_file(file, stream, limits)
    return _identified(replace(page, text=page.text or content.text, html=page.html or content.html))


def page_from_file(path: Path, stream: Stream, limits: Limits) -> Page:
    """An HTML or text file, under its absolute path."""
    page_id = address_id(path.resolve().as_posix())
    content = read_whole(stream, limits)
    if Format.HTML in (format_by_name(path), format_by_content(stream.head)):
        return Page(page_id, html=content)
    return Page(page_id, text=decode(content))


def resembles_page(data: object) -> bool:
    return isinstance(data, Mapping) and any(_field_name(key) in _CONTENT for key in data)


def _field_name(key: str) -> str:
    name = key.strip().lower()
    return _SYNONYMS.get(name, name)


def _page_fields(data: object, limits: Limits) -> Json:
    """Known fields under their own names, and all others inside "meta"."""
    given = json_object(data, "page", limits)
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


def _identified(page: Page) -> Page:
    if page.id:
        return page
    derived = address_id(page.url) if page.url else content_id(page.title, page.snippet, page.text, page.html)
    return replace(page, id=derived)


def _target(folder: Path, relative: str) -> Path:
    try:
        file = (folder / relative.replace("\\", "/")).resolve()
        found = file.is_file()
    except (OSError, ValueError, RuntimeError):
        found = False
    if not found:
        raise InputError('There is no such file. Give "path" relative to the file that lists the page.')
    # A list of pages may come from someone else, and must not pull keys or passwords into an index.
    if not file.is_relative_to(folder.resolve()) and format_by_name(file) not in (Format.HTML, Format.TEXT):
        raise InputError("Outside the list's own folder, only .html and .txt files are read. Move or rename it.")
    return file
