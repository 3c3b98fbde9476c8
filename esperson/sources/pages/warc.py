"""The HTML, text and PDF pages of a web archive."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import brotli
import zstandard
from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.dates import parse_date
from esperson.sources.formats import Format, format_by_content, is_whole_html
from esperson.sources.ids import address_id
from esperson.sources.streams import Stream, check_page_size, read_whole
from esperson.text.decoding import decode, decode_markup
from esperson.values import Page, Problem

_HTML_TYPES = ("text/html", "application/xhtml+xml")
_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)
_MOST_TRAILING_NEWLINES = 8


def warc_pages(stream: Stream, file: str, limits: Limits, encoding: str | None) -> Iterator[Page | Problem]:
    """Requests, redirects, error pages, images and the like are not pages."""
    records = WARCIterator(stream)
    whole = whole_bytes = 0
    # warcio stops in silence, or with one of these, at a record that is damaged. Counting bytes shows both.
    with suppress(ArchiveLoadFailed, AttributeError, EOFError):
        for record in records:
            where = f"{file}:record {whole + 1}"
            item: Page | Problem | None
            try:
                item = _page(record, limits, encoding)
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


def _page(record: Any, limits: Limits, encoding: str | None) -> Page | None:
    url = record.rec_headers.get_header("WARC-Target-URI", "")
    if record.rec_type not in ("response", "resource", "conversion") or not url.lower().startswith("http"):
        return None
    if record.http_headers and not record.http_headers.get_statuscode().startswith("2"):
        return None
    content_type = (record.http_headers or record.rec_headers).get_header("Content-Type", "")
    media_type = content_type.partition(";")[0].strip().lower()
    if media_type not in (*_HTML_TYPES, "text/plain", "application/pdf", "") or url.endswith("/robots.txt"):
        return None
    content = _payload(record, limits)
    captured = record.rec_headers.get_header("WARC-Date")
    page = Page(address_id(url), url, captured=parse_date(captured) if captured else None)
    charset = stated[1] if (stated := _CHARSET.search(content_type)) else encoding
    head = content[:1024]
    if format_by_content(head) is Format.PDF:
        from esperson.sources.documents.pdf import read_pdf

        pdf = read_pdf(content, limits)
        return replace(page, title=pdf.title, text=pdf.text, date=pdf.date)
    if media_type in _HTML_TYPES or is_whole_html(head) or (not media_type and format_by_content(head) is Format.HTML):
        return replace(page, html=decode_markup(content, charset) if charset else content)
    return replace(page, text=decode(content, charset))


def _payload(record: Any, limits: Limits) -> bytes:
    """warcio undoes chunks, gzip and deflate."""
    packing = record.http_headers.get_header("Content-Encoding", "").strip().lower() if record.http_headers else ""
    if packing not in ("br", "zstd"):
        return read_whole(record.content_stream(), limits)
    record.http_headers.remove_header("Content-Encoding")
    packed = read_whole(record.content_stream(), limits)
    try:
        if packing == "zstd":
            return read_whole(zstandard.ZstdDecompressor().stream_reader(packed, read_across_frames=True), limits)
        unpacker = brotli.Decompressor()
        content: bytes = unpacker.process(packed, output_buffer_limit=limits.page_bytes + 1)
    except (brotli.error, zstandard.ZstdError):
        return packed  # browser-based crawlers store what was unpacked, and keep the header
    check_page_size(len(content), limits)
    if not unpacker.is_finished():
        raise InputError("The compressed page is cut short. Crawl it again.")
    return content
