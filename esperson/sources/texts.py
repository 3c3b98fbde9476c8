"""Streams the texts to link. Nothing here moves a character, since offsets count in the text as it was given."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.fields import json_object, string_field
from esperson.sources.formats import Format, format_by_content, format_by_name
from esperson.sources.ids import content_id
from esperson.sources.json_rows import json_rows
from esperson.sources.markup import blank_markup
from esperson.sources.streams import SURROGATE, existing, label, naming, open_stream, past_limit, text_blocks
from esperson.values import Problem, Span, Text


def read_texts(path: Path, limits: Limits) -> Iterator[Text | Problem]:
    """One text for a plain text or HTML file, and one for each row of JSON Lines."""
    return _texts(existing([path])[0], limits)


def text_from_json(data: object, limits: Limits) -> Text:
    fields = json_object(data, "text", limits)
    field = "html" if fields.get("text") is None else "text"
    if fields.get(field) is None:
        raise InputError('There is nothing to link. Put the content in "text" or "html".')
    content = string_field(fields, field)
    _check_length(len(content), limits)
    mentions = fields.get("mentions")
    if not isinstance(mentions, list | None):
        raise InputError('"mentions" is not a list. Write it as [{"start": 0, "end": 4}], or leave it out.')
    return Text(
        string_field(fields, "id") or content_id(content),
        blank_markup(content) if field == "html" else content,
        None if mentions is None else tuple(_span(mention, len(content)) for mention in mentions),
    )


def _texts(path: Path, limits: Limits) -> Iterator[Text | Problem]:
    with naming(path), open_stream(path, limits) as stream:
        blocks = text_blocks(stream)
        first = next(blocks, "")
        formats = format_by_name(path), format_by_content(first)
        if Format.JSON in formats:
            yield from json_rows(chain([first], blocks), label(path), limits, lambda data: text_from_json(data, limits))
            return
        content = ""
        for block in chain([first], blocks):
            content += SURROGATE.sub("\ufffd", block)
            _check_length(len(content), limits)
        yield Text(Path(label(path)).name, blank_markup(content) if Format.HTML in formats else content)


def _check_length(length: int, limits: Limits) -> None:
    if length > limits.text_characters:
        raise past_limit("The text", limits, "text_characters", "Split it")


def _span(mention: object, length: int) -> Span:
    start, end = (_offset(mention, name) for name in ("start", "end"))
    if not 0 <= start < end <= length:
        raise InputError(
            f"The mention from {start} to {end} is empty, or outside the text's {length} characters. "
            "Count Unicode code points from 0, and leave the end out."
        )
    return Span(start, end)


def _offset(mention: object, name: str) -> int:
    written = string_field(mention, name).strip() if isinstance(mention, dict) else ""
    try:
        return int(written)
    except ValueError:
        raise InputError(f'A mention has no whole number as "{name}". Write it as {{"start": 0, "end": 4}}.') from None
