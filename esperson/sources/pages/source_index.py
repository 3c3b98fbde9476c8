"""Documents of a user's own index, as pages."""

from dataclasses import astuple, dataclass
from typing import Self

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.ids import content_id
from esperson.sources.streams import check_page_size
from esperson.values import Json, Language, Page, Problem


@dataclass(frozen=True, slots=True)
class SourceIndex:
    """An index, alias, data stream or pattern that esperson reads and never writes to, and its fields.

    `html` holds markup, where `text` holds plain text. `timestamp` changes whenever its document does.
    """

    index: str
    text: tuple[str, ...] = ()
    html: str | None = None
    title: str | None = None
    url: str | None = None
    date: str | None = None
    timestamp: str | None = None
    language: Language | None = None

    @classmethod
    def noted_in(cls, meta: Json) -> Self | None:
        """The source of the collection whose pages have this `meta`."""
        noted = meta.get("source")
        return cls(**{**noted, "text": tuple(noted["text"])}) if noted else None

    @property
    def searched(self) -> list[str]:
        return [field for field in (*self.text, self.html, self.title) if field]

    @property
    def heading(self) -> list[str]:
        return [field for field in (self.title, self.url) if field]

    @property
    def content(self) -> list[str]:
        """The fields that features are made from."""
        return list(dict.fromkeys(self.searched + self.heading))


def field_text(hit: Json, *fields: str | None) -> str:
    """The values of a hit's fields, one a line."""
    held = hit.get("fields", {})
    return "\n".join(str(value) for field in fields for value in held.get(field, ()))


def version_of(hit: Json, source: SourceIndex) -> Json:
    """Metadata that differs when the document must be read again. It is empty if only the content can tell."""
    # A field that is both the date and the timestamp may come back twice.
    stamp = max(field_text(hit, source.timestamp).split("\n"))
    return {"version": content_id(stamp, repr(astuple(source)))} if stamp else {}


def page_from_document(hit: Json, source: SourceIndex, limits: Limits) -> Page | Problem:
    """The id is the document's own. A document with no content is an empty page, which replaces what it held."""
    title, text, html = field_text(hit, source.title), field_text(hit, *source.text), field_text(hit, source.html)
    try:
        check_page_size(sum(len(part.encode()) for part in (title, text, html)), limits)
    except InputError as error:
        return Problem(hit["_id"], str(error))
    url, date = (field_text(hit, field).partition("\n")[0] for field in (source.url, source.date))
    return Page(hit["_id"], url, title, "", text, html, date or None, version_of(hit, source))
