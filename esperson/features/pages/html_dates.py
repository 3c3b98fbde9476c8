"""The day on which a page says that it was published."""

from collections.abc import Collection, Mapping
from contextlib import suppress

from esperson.errors import InputError
from esperson.features.pages.html_schema import Item, types_of
from esperson.sources.dates import parse_date

# The names of <meta> elements, in lower case. The first that a page has wins.
_PUBLISHED = (
    *("article:published_time", "og:article:published_time", "og:published_time", "datepublished"),
    *("citation_publication_date", "citation_date", "dcterms.issued", "dc.date.issued", "dcterms.created"),
    *("dc.date.created", "parsely-pub-date", "sailthru.date", "pubdate", "publishdate", "publish_date"),
    *("publish-date", "publication_date", "published_time", "dcterms.date", "dc.date", "date"),
)
_MODIFIED = ("article:modified_time", "og:updated_time", "datemodified", "dcterms.modified", "last-modified")
# A review's date is not the page's, and a book's or a film's may be centuries older.
_PAGE_TYPES = ("Article", "Posting", "Page", "Report")
_FIRST_YEAR = "1000"


def published(meta: Mapping[str, str], items: list[Item], times: Collection[str]) -> str | None:
    """`times` are the distinct values of <time> elements. Among several, none is known to be the page's own."""
    pages = [item for item in items if any(kind.endswith(_PAGE_TYPES) for kind in types_of(item))]
    candidates = [
        *(meta.get(name) for name in _PUBLISHED[:3]),
        *(item.get("datePublished") or item.get("dateCreated") for item in pages[:3]),
        *(meta.get(name) for name in _PUBLISHED[3:]),
        *(times if len(times) == 1 else ()),
        *(item.get("dateModified") for item in pages[:3]),
        *(meta.get(name) for name in _MODIFIED),
    ]
    for written in filter(None, candidates):
        with suppress(InputError):
            day = parse_date(written[0] if isinstance(written, list) else written)
            # Both are what systems write for a date that was never set.
            if day >= _FIRST_YEAR and not day.startswith("1970-01-01"):
                return day
    return None
