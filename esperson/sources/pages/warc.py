"""The HTML and text pages of a web archive."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.dates import parse_date
from esperson.sources.formats import Format, format_by_content
from esperson.sources.ids import address_id
from esperson.sources.streams import Stream, read_whole
from esperson.text.decoding import decode
from esperson.values import Page, Problem

_HTML_TYPES = ("text/html", "application/xhtml+xml")
_MOST_TRAILING_NEWLINES = 8


def warc_pages(stream: Stream, file: str, limits: Limits) -> Iterator[Page | Problem]:
    """Requests, redirects, error pages, images and the like are not pages."""
    records = WARCIterator(stream)
    whole = whole_bytes = 0
    # warcio stops in silence, or with one of these, at a record that is damaged. Counting bytes shows both.
    with suppress(ArchiveLoadFailed, AttributeError, EOFError):
        for record in records:
            where = f"{file}:record {whole + 1}"
            item: Page | Problem | None
            try:
                item = _page(record, limits)
            except InputError as error:
                item = Problem(where, str(error))
            end = records.get_record_offset() + records.get_record_length()
            if not record.rec_headers.get_header("Content-Length") or record.raw_stream.limit:
                break
            whole, whole_bytes = whole + 1, end
            if records.err_count:
                records.err_count = 0
                item = Problem(where, "The record is not as long as its header says. Get an unedited copy of it.")
            if item:
                yield item
    if stream.size - whole_bytes > _MOST_TRAILING_NEWLINES or (stream.size and not whole):
        raise InputError(f"The archive is damaged or cut short from record {whole + 1} on. Get a whole copy of it.")


def _page(record: Any, limits: Limits) -> Page | None:
    url = record.rec_headers.get_header("WARC-Target-URI", "")
    if record.rec_type not in ("response", "resource", "conversion") or not url.lower().startswith("http"):
        return None
    if record.http_headers and not record.http_headers.get_statuscode().startswith("2"):
        return None
    headers = record.http_headers or record.rec_headers
    media_type = headers.get_header("Content-Type", "").partition(";")[0].strip().lower()
    if media_type not in (*_HTML_TYPES, "text/plain", "") or url.endswith("/robots.txt"):
        return None
    content = read_whole(record.content_stream(), limits)
    captured = record.rec_headers.get_header("WARC-Date")
    date = parse_date(captured) if captured else None
    if media_type in _HTML_TYPES or format_by_content(content[:1024]) is Format.HTML:
        return Page(address_id(url), url, html=content, date=date)
    return Page(address_id(url), url, text=decode(content), date=date)
