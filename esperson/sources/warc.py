"""The HTML and text pages of a web archive."""

from collections.abc import Iterator
from typing import Any

from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed

from esperson.decoding import decode
from esperson.errors import InputError
from esperson.settings import MIB, Limits
from esperson.sources.dates import parse_date
from esperson.sources.formats import Format, format_by_content
from esperson.sources.ids import address_id
from esperson.sources.streams import Stream, read_whole
from esperson.values import Page, Problem

_HTML_TYPES = ("text/html", "application/xhtml+xml")


def warc_pages(stream: Stream, file: str, limits: Limits) -> Iterator[tuple[str, Page | Problem]]:
    """Each page with its place. Requests, redirects, error pages, images and the like are not pages."""
    number = 0
    try:
        for number, record in enumerate(WARCIterator(stream), 1):
            where = f"{file}:record {number}"
            try:
                if page := _page(record, limits):
                    yield where, page
            except InputError as error:
                yield where, Problem(where, str(error))
    # warcio raises AttributeError for a response without an address, and EOFError for one without headers.
    except (ArchiveLoadFailed, AttributeError, EOFError):
        raise InputError(f"The archive is not valid WARC from record {number + 1} on. Get a whole copy.") from None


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
    while record.raw_stream.read(MIB):
        pass
    if getattr(record.raw_stream, "limit", 0):
        raise InputError(f"The archive ends in the middle of {url}. Get a whole copy of it.")
    captured = record.rec_headers.get_header("WARC-Date")
    date = parse_date(captured) if captured else None
    if media_type in _HTML_TYPES or format_by_content(content[:1024]) is Format.HTML:
        return Page(address_id(url), url, html=content, date=date)
    return Page(address_id(url), url, text=decode(content), date=date)
