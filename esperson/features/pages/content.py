"""What is kept of a page, once its markup has been read."""

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from esperson.features.pages.html import Content, read_html
from esperson.text.urls import normalise_url
from esperson.values import Page

_URL_IN_TEXT = re.compile(r"https?://[!#-&(-;=?-~]{4,2000}")
_HIGHLIGHT = re.compile(r"</?(?:b|em|mark|strong)>", re.IGNORECASE)
# Only with its semicolon, so that "R&D" and "?a=1&copy=2" stay. Feeds often escape twice.
_REFERENCE = re.compile(r"&(?:amp;)*(#\d{1,7};|#x[0-9a-f]{1,6};|[a-z][a-z0-9]{1,31};)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class PageContent:
    """All that is kept of a page. Its features can be made again from this alone."""

    id: str
    url: str = ""
    title: str = ""
    snippet: str = ""
    text: str = ""
    links: Sequence[str] = ()
    emails: Sequence[str] = ()
    date: str | None = None
    meta: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, page: Page) -> Self:
        """What the user gave wins over what the markup says."""
        markup = read_html(page.html, page.url) if page.html else Content("", "", (), ())
        canonical = normalise_url(markup.canonical) or ""
        # Many sites name their home page as the canonical address of every page, which would make them all one.
        url = page.url or (markup.canonical if "/" in canonical or "?" in canonical else "")
        written = (normalise_url(each.rstrip(".,;:)")) for each in _URL_IN_TEXT.findall(page.text))
        links = [*markup.links, *written, canonical if canonical != normalise_url(url) else ""]
        return cls(
            page.id,
            url,
            _unescaped(page.title) or markup.title,
            _unescaped(page.snippet),
            page.text or markup.text,
            list(dict.fromkeys(filter(None, links))),
            list(markup.emails),
            page.date or markup.date or page.captured,
            page.meta,
        )


def _unescaped(text: str) -> str:
    """Search engines and feeds hand out titles and snippets as HTML."""
    return _REFERENCE.sub(lambda found: html.unescape(f"&{found[1]}"), _HIGHLIGHT.sub("", text))
