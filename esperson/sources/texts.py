"""Streams the texts to link. Nothing here moves a character, since offsets count in the text as it was given."""

from collections.abc import Iterable, Iterator, Mapping

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.dates import parse_date
from esperson.sources.fields import json_object, string_field
from esperson.sources.formats import Format, format_by_content, format_of, suffix_of
from esperson.sources.ids import content_id
from esperson.sources.markup import blank_markup
from esperson.sources.pages.files import Item, PageReader, file_id
from esperson.sources.streams import SURROGATE, Input, Stream, existing, past_limit, text_blocks
from esperson.text.decoding import Decoder, decode_markup
from esperson.values import Json, Page, Problem, Span, Text


def read_texts(
    sources: Iterable[Input], limits: Limits, *, encoding: str | None = None, skipped: list[Problem] | None = None
) -> Iterator[Text | Problem]:
    """A text for each page that `read_pages` finds, under the same id. A JSON row may also give its mentions."""
    items = _TextReader(limits, encoding, skipped).items(existing(sources))
    return (_text_of(item, limits) if isinstance(item, Page) else item for item in items)


class _TextReader(PageReader):
    def format(self, file: Input, stream: Stream) -> Format:
        holds_rows = suffix_of(file) == ".txt" and format_by_content(stream.head) is Format.JSON
        return Format.JSON if holds_rows else format_of(file, stream.head)

    def whole_file(self, file: Input, kind: Format, stream: Stream) -> Iterable[Item]:
        if kind is not Format.TEXT:
            return super().whole_file(file, kind, stream)
        content = ""
        for block in text_blocks(stream, Decoder(self.encoding)):
            content += SURROGATE.sub("\ufffd", block)
            _check_length(len(content), self.limits)
        return [Text(file_id(file), content)]

    def row(self, listing: Input, data: object) -> list[Item]:
        if isinstance(data, Mapping) and any(data.get(name) is not None for name in ("text", "html", "mentions")):
            return [text_from_json(data, self.limits)]
        return super().row(listing, data)


def _text_of(page: Page, limits: Limits) -> Text | Problem:
    try:
        html = decode_markup(page.html) if isinstance(page.html, bytes) else page.html
        _check_length(len(page.text or html), limits)
    except InputError as error:
        return Problem(page.id, str(error))
    content = page.text or blank_markup(html) or "\n".join(filter(None, (page.title, page.snippet)))
    return Text(page.id, content, file=page.file, date=page.date or page.captured)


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
        date=_date(fields),
    )


def _date(fields: Json) -> str | None:
    """It only helps to judge ages, so a text whose date cannot be read is linked without it."""
    try:
        return parse_date(written) if (written := string_field(fields, "date")) else None
    except InputError:
        return None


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
