"""What a reader sees on an HTML page: its title, text and links. Also the date and address that its markup gives."""

import re
from dataclasses import dataclass
from itertools import chain
from urllib.parse import unquote

from esperson.features.pages.html_dates import published
from esperson.features.pages.html_parsing import parsed
from esperson.features.pages.html_repair import INVISIBLE
from esperson.features.pages.html_schema import json_ld_items, labelled_lines
from esperson.text.urls import absolute_url, normalise_url


@dataclass(frozen=True, slots=True)
class Content:
    """`text` has a line for each block. `links` are normalised, distinct and in the page's order."""

    title: str
    text: str
    links: tuple[str, ...]
    emails: tuple[str, ...]
    date: str | None = None
    canonical: str = ""


_EMAIL = re.compile(r"[^\s@<>]+@[\w-]+(?:\.[\w-]+)+")


def read_html(html: str | bytes, url: str) -> Content:
    """Read a page that was found at `url`, which may be empty."""
    page = parsed(html)
    # Without a base, the relative link "notes.me" would pass for a host.
    base = absolute_url(page.base, url or "about:blank") or url or "about:blank"
    stated = (each for each in (page.canonical, page.meta.get("og:url")) if each and normalise_url(each, base))
    items = [*(item for script in page.scripts for item in json_ld_items(script)), *page.microdata.items]
    links = (normalise_url(target, base) for target in page.targets if not target.startswith("#"))
    lines = map(_tidy, chain([page.meta.get("description", "")], page.lines(), labelled_lines(items)))
    return Content(
        title=_tidy("".join(page.title)),
        text="\n".join(filter(None, lines)),
        links=tuple(dict.fromkeys(filter(None, links))),
        emails=tuple(dict.fromkeys(email for target in page.targets for email in _emails(target))),
        date=published(page.meta, items, page.times),
        canonical=next((absolute_url(each, base) for each in stated), ""),
    )


def _tidy(line: str) -> str:
    return " ".join(INVISIBLE.sub("", line).split())


def _emails(target: str) -> list[str]:
    if target[:7].lower() != "mailto:":
        return []
    addresses = re.split(r"[,;\s<>]", unquote(target[7:].partition("?")[0]).lower().lstrip("/"))
    return list(filter(_EMAIL.fullmatch, addresses))
